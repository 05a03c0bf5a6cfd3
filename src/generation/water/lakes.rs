use super::runs::Area;
use super::solve::{Neighbour, Survey};

/// The level of the sea that a lake touches; else the low point of its shore; else of its ground.
pub fn level(lake: &Area, survey: &mut Survey) -> f32 {
    let (mut seas, mut shore) = (Vec::new(), Vec::new());
    for (x, y) in lake.rim(survey.bounds()) {
        match survey.neighbour(x, y) {
            Neighbour::Sea(level) => seas.push(level),
            Neighbour::Dry => shore.push((x, y)),
            Neighbour::Inland => {}
        }
    }
    seas.into_iter()
        .reduce(f32::min)
        .or_else(|| {
            shore
                .into_iter()
                .map(|(x, y)| survey.ground(x, y))
                .reduce(f32::min)
        })
        .unwrap_or_else(|| {
            lake.pixels()
                .map(|(x, y)| survey.ground(x, y))
                .fold(1.0, f32::min)
        })
}
