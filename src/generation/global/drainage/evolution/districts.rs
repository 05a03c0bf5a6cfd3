//! Traits of the ground that hold for a few valleys and then change, so that no one texture covers every slope.

use super::level::{Level, Varying};
use crate::foundation::Grid;
use crate::foundation::curve::smoothstep;

/// From -1 where a few large valleys part long slopes, to 1 where many gullies part small spurs.
pub fn dissection(level: &Level) -> Grid<f32> {
    let noise = level.noise(Varying::Dissection, 3.0, 2, 0.4);
    noise.map(|noise| (1.8 * noise).clamp(-1.0, 1.0))
}

/// From 0 where the rock is bare and crisp, to 1 where it lies under hummocks of its own debris.
pub fn mantle(level: &Level) -> Grid<f32> {
    let noise = level.noise(Varying::Mantle, 3.5, 3, 0.35);
    noise.map(|noise| smoothstep(0.6 + 2.5 * noise))
}
