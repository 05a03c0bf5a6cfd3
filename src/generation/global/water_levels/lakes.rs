use super::runs::Area;
use super::sampler::{GroundSampler, Wetness};

/// A lake's level: that of the lowest sea it touches, else its lowest shore pixel, else its lowest ground.
pub fn level(lake: &Area, ground: &mut GroundSampler) -> f32 {
    let (mut seas, mut shore) = (Vec::new(), Vec::new());
    for (x, y) in lake.rim(ground.shared.map().cells()) {
        match ground.shared.wetness(x, y) {
            Wetness::Sea(level) => seas.push(level),
            Wetness::Dry => shore.push((x, y)),
            Wetness::Inland => {}
        }
    }
    let mut height = |(x, y)| ground.height(x, y);
    (seas.into_iter().reduce(f32::min))
        .or_else(|| shore.into_iter().map(&mut height).reduce(f32::min))
        .unwrap_or_else(|| lake.pixels().map(height).fold(1.0, f32::min))
}
