use super::runs::Area;
use super::sampler::{GroundSampler, Wetness};

/// The level of the sea that a lake touches; else the low point of its shore; else of its ground.
pub fn level(lake: &Area, ground: &mut GroundSampler) -> f32 {
    let (mut seas, mut shore) = (Vec::new(), Vec::new());
    for (x, y) in lake.rim(ground.shared.map().cells()) {
        match ground.shared.wetness(x, y) {
            Wetness::Sea(level) => seas.push(level),
            Wetness::Dry => shore.push((x, y)),
            Wetness::Inland => {}
        }
    }
    seas.into_iter()
        .reduce(f32::min)
        .or_else(|| {
            shore
                .into_iter()
                .map(|(x, y)| ground.height(x, y))
                .reduce(f32::min)
        })
        .unwrap_or_else(|| {
            lake.pixels()
                .map(|(x, y)| ground.height(x, y))
                .fold(1.0, f32::min)
        })
}
