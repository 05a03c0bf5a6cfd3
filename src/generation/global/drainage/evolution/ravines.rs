//! Cuts ravines into slopes and shallow channels into plains.
//!
//! They follow the water over the weathered ground, so they wind among its hummocks and join.

use super::districts;
use super::level::{Level, Varying};
use super::march::Drained;
use super::weathering::Weathered;
use crate::foundation::Grid;
use crate::foundation::curve::{saturation, smoothstep};
use crate::foundation::whole::{blurred, combined, spread, steepness};

/// The height that each node loses.
pub fn depths(level: &Level, land: &Weathered, drained: &Drained) -> Grid<f32> {
    let (own, per_step, unit) = (&level.painted, level.step().recip(), level.unit());
    let (areas, deepest) = rayon::join(
        || drained.accumulate(level.rain()),
        || {
            combined(
                [
                    &blurred(&steepness(&land.heights), level.in_nodes(0.03)),
                    &districts::dissection(level),
                    &level.noise(Varying::Ravines, 0.35, 3, 0.6),
                    &land.alluvium,
                ],
                move |[rise, dissection, noise, buried]| {
                    let slope = (rise * per_step).min(0.7);
                    let share = smoothstep(0.65 + 0.4 * dissection + 0.4 * noise);
                    let ravine = 6.0 * slope * share * (1.0 - 0.7 * buried);
                    unit * (ravine + 0.7 * smoothstep(1.0 - slope / 0.09))
                },
            )
        },
    );
    let beds = combined(
        [&deepest, &areas, &own.troughs, &level.wet()],
        |[deepest, area, trough, wet]| {
            let power = saturation(area / 0.004);
            deepest * power * power * (1.0 - trough.max(wet))
        },
    );
    let sides = spread(&beds, 0.33 * level.step());
    let mut depths = blurred(
        &sides,
        level.in_nodes(0.0055 * level.world.coarseness.sqrt()),
    );
    depths.update(&own.strength, |depth, strength| depth * strength);
    depths
}
