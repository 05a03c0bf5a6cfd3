use super::runs::Area;
use super::sampler::{GroundSampler, Wetness};
use crate::foundation::Region;
use crate::generation::levels::lake_search_px;
use crate::generation::masks::crumble::CrumbledMap;

/// For each lake, the level that the author gave it. Of several, the last counts.
pub fn given_levels(lakes: &[Area], map: &CrumbledMap) -> Vec<Option<f32>> {
    let (description, mut given) = (map.description(), vec![None; lakes.len()]);
    let search_px = lake_search_px(description);
    for setting in &description.lakes {
        let (x, y) = setting.at.pixel();
        let apart = |lake: &Area| lake.distance_within((x, y), search_px);
        let near = (0..lakes.len()).filter_map(|index| Some((apart(&lakes[index])?, index)));
        if let Some((_, index)) = near.min() {
            let level = Some(description.span.height(setting.level_m).clamp(0.0, 1.0) as f32);
            // Crumbling breaks specks off a lake's shore, and those go with it.
            let is_speck = |other: &Area| {
                let mut pixels = other.pixels();
                let is_near = pixels
                    .next()
                    .and_then(|at| lakes[index].distance_within(at, search_px))
                    .is_some();
                is_near && pixels.nth((search_px * search_px / 4) as usize).is_none()
            };
            for (other, own) in lakes.iter().zip(&mut given) {
                *own = level.filter(|_| is_speck(other)).or(*own);
            }
            given[index] = level;
        }
    }
    given
}

/// A lake's level: that of the lowest sea it touches, else the given one, else its lowest shore pixel,
/// else its lowest ground.
pub fn level(lake: &Area, given: Option<f32>, ground: &mut GroundSampler) -> f32 {
    let (sampler, mut seas, mut shore) = (ground.shared, Vec::new(), Vec::new());
    for (x, y) in lake.rim(sampler.map().cells()) {
        match sampler.wetness(x, y) {
            Wetness::Sea(level) => seas.push(level),
            Wetness::Dry => shore.push((x, y)),
            Wetness::Inland => {}
        }
    }
    if let Some(sea) = seas.into_iter().reduce(f32::min) {
        return sea;
    }
    let held = shore
        .iter()
        .map(|&(x, y)| sampler.held_ceiling(Region::square(x, y, 1)));
    let ceiling = held.fold(1.0, f32::min);
    let mut height = |(x, y)| ground.height(x, y);
    let lowest_shore = shore.into_iter().map(&mut height).reduce(f32::min);
    let terrain = lake
        .pixels()
        .next()
        .and_then(|(x, y)| sampler.map().description().terrain(sampler.map().get(x, y)));
    // Only a lake with banks can stand higher than the ground around it.
    let has_banks = terrain.is_some_and(|terrain| terrain.edge.bleed_px >= 0.5);
    let level = match (given, lowest_shore) {
        (Some(given), Some(shore)) if !has_banks => given.min(shore),
        (Some(level), _) | (None, Some(level)) => level,
        (None, None) => lake.pixels().map(height).fold(1.0, f32::min),
    };
    level.min(ceiling)
}
