//! The levels of all lakes and rivers, from the uneroded ground as it is sculpted.

mod culverts;
mod lakes;
mod river;
mod runs;
mod sampler;

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use self::river::Contact;
use self::runs::{Area, Run};
use self::sampler::{GroundSampler, MapSampler, Wetness};
use super::Cancel;
use crate::foundation::Region;
use crate::generation::invalidation::Invalidation;
use crate::generation::levels::{Levels, depth};
use crate::model::{Description, Landscape, Terrain, TerrainSet, WaterKind};

/// A river with more pixels than this is solved on a coarser grid, to limit memory.
const MOST_RIVER_SQUARES: usize = 2_000_000;

#[derive(Default)]
pub struct WaterLevels {
    sampler: Option<MapSampler>,
    /// The last levels and their landscape.
    known: Option<(Landscape, Arc<Levels>)>,
}

impl WaterLevels {
    pub fn is_needed(landscape: &Landscape) -> bool {
        let painted = landscape.map.terrains_near(landscape.map.bounds());
        painted.overlaps(inland_waters(&landscape.description))
    }

    pub fn is_outdated_by(invalidation: &Invalidation) -> bool {
        let stale = sampler::staleness(invalidation);
        let [old, new] = invalidation.states;
        let is_touched = |pixels| stale.touches(pixels) || invalidation.resculpts(pixels);
        old.description.lakes != new.description.lakes
            || old.size() != new.size()
            || [old, new]
                .into_iter()
                .flat_map(surroundings)
                .any(is_touched)
    }

    fn holds_for((old, _): &(Landscape, Arc<Levels>), new: &Landscape) -> bool {
        !Self::is_outdated_by(&Invalidation::between(old, new))
    }

    /// Takes the levels of another state, if they are those of `landscape` too.
    pub fn offer(&mut self, known: &(Landscape, Arc<Levels>), landscape: &Landscape) {
        if Self::holds_for(known, landscape) {
            self.known = Some(known.clone());
        }
    }

    /// It solves them only if the last ones are outdated.
    pub fn levels(&mut self, landscape: &Landscape, cancel: &Cancel) -> Option<Arc<Levels>> {
        let found = match self
            .known
            .as_ref()
            .filter(|known| Self::holds_for(known, landscape))
        {
            Some((_, same)) => same.clone(),
            None if Self::is_needed(landscape) => {
                let sampler = MapSampler::new(landscape, self.sampler.take());
                let sampler = self.sampler.insert(sampler);
                sampler.prefetch(cancel);
                cancel.check()?;
                levels(sampler, cancel)?.into()
            }
            None => Arc::default(),
        };
        self.known = Some((landscape.clone(), found.clone()));
        Some(found)
    }
}

fn inland_waters(description: &Description) -> TerrainSet {
    description.waters_of(&[WaterKind::Lake, WaterKind::River])
}

/// Lakes come first, because rivers run down to them.
fn levels(sampler: &MapSampler, cancel: &Cancel) -> Option<Levels> {
    let (map, description) = (sampler.map(), sampler.map().description());
    let [lakes, rivers] =
        [WaterKind::Lake, WaterKind::River].map(|kind| description.waters_of(&[kind]));
    let lines = description.those(Terrain::is_drawn_as_line);
    let roads = description.those(Terrain::is_road);
    let (in_lakes, in_rivers) = rayon::join(
        || culverts::between(map, lakes, lines, lakes),
        || culverts::between(map, rivers, roads, description.waters()),
    );
    let (lakes, rivers) = rayon::join(
        || Area::all(map, lakes, &in_lakes, &BTreeSet::new()),
        || Area::all(map, rivers, &in_rivers, &in_lakes),
    );

    // A lake that a river joins to the sea cannot lie below it.
    let with_sea_level = |river| Some((river, lowest_sea(sampler, river)?));
    let tidal = flat(rivers.iter().filter_map(with_sea_level));
    let ground = || GroundSampler::new(sampler);
    let given = lakes::given_levels(&lakes, map);
    let lake_level = |ground: &mut GroundSampler, (lake, given): (&Area, Option<f32>)| {
        cancel.check()?;
        let seas = (lake.rim(map.cells()).into_iter()).filter_map(|(x, y)| tidal.at(x, y));
        Some(seas.fold(lakes::level(lake, given, ground), f32::max))
    };
    let lake_levels: Option<Vec<_>> = lakes
        .par_iter()
        .zip(given)
        .map_init(ground, lake_level)
        .collect();
    let mut levels = flat(lakes.iter().zip(lake_levels?));

    let trace = |ground: &mut GroundSampler, river| trace(river, ground, &levels, cancel);
    let surfaces: Option<Vec<_>> = rivers.par_iter().map_init(ground, trace).collect();
    for (Run { y, columns }, level) in surfaces?.into_iter().flatten() {
        levels.add(y, columns, level);
    }
    Some(levels.sorted())
}

fn flat<'a>(areas: impl Iterator<Item = (&'a Area, f32)>) -> Levels {
    let mut levels = Levels::default();
    for (area, level) in areas {
        for run in &area.0 {
            levels.add(run.y, run.columns.clone(), level);
        }
    }
    levels.sorted()
}

/// The surface of one river, as runs of one level.
fn trace(
    river: &Area,
    ground: &mut GroundSampler,
    lakes: &Levels,
    cancel: &Cancel,
) -> Option<Vec<(Run, f32)>> {
    let (mut side, mut squares) = (1, river.in_squares(1));
    while squares.pixel_count() > MOST_RIVER_SQUARES {
        side += 1;
        squares = river.in_squares(side);
    }
    let index_at = squares.numbering();
    let index_at = |x, y| index_at(x, y).expect("every pixel is in a square");
    let mut found: Vec<Option<river::Pixel>> = vec![None; squares.pixel_count()];
    for Run { y, columns } in &river.0 {
        cancel.check()?;
        let first = columns.start / side;
        let first_index = index_at(first, y / side);
        for x in columns.clone() {
            let pixel = river_pixel(ground, x, *y, lakes);
            let square = &mut found[first_index + (x / side - first) as usize];
            *square = Some(square.map_or(pixel, |others| others.merged(pixel)));
        }
    }
    let found: Vec<_> = found.into_iter().flatten().collect();
    let surface = river::levels(&squares, &found);
    let mut runs = Vec::new();
    for &Run { y, ref columns } in &river.0 {
        for square in columns.start / side..=(columns.end - 1) / side {
            let columns = columns.start.max(square * side)..columns.end.min((square + 1) * side);
            runs.push((Run { y, columns }, surface[index_at(square, y / side)]));
        }
    }
    Some(runs)
}

/// The level of the lowest sea that `area` touches.
fn lowest_sea(sampler: &MapSampler, area: &Area) -> Option<f32> {
    let sea = |(x, y)| match sampler.wetness(x, y) {
        Wetness::Sea(level) => Some(level),
        Wetness::Dry | Wetness::Inland => None,
    };
    let rim = area.rim(sampler.map().cells());
    rim.into_iter().filter_map(sea).reduce(f32::min)
}

fn river_pixel(ground: &mut GroundSampler, x: i32, y: i32, lakes: &Levels) -> river::Pixel {
    let sampler = ground.shared;
    let around = Region::square(x, y, 1).expanded(1);
    let contact = |(x, y)| match sampler.wetness(x, y) {
        Wetness::Dry => None,
        Wetness::Sea(level) => Some(Contact {
            level,
            is_sea: true,
        }),
        Wetness::Inland => lakes.at(x, y).map(|level| Contact {
            level,
            is_sea: false,
        }),
    };
    let on_map = around.intersection(sampler.map().cells());
    let contacts = on_map.points().filter_map(contact);
    let water = sampler.water(x, y);
    river::Pixel {
        contact: contacts.min_by(|a, b| a.level.total_cmp(&b.level)),
        is_on_rim: on_map != around || on_map.points().any(|(x, y)| sampler.water(x, y).is_none()),
        depth: water.map_or(0.0, |water| depth(water, sampler.map().description())),
        ceiling: sampler.held_ceiling(on_map),
        ground: ground.height(x, y),
    }
}

/// Bounding boxes of the lakes and rivers, and their shores.
fn surroundings(landscape: &Landscape) -> impl Iterator<Item = Region> {
    const SIDE: i32 = 256;
    let inland = inland_waters(&landscape.description);
    let crumble_px = (landscape.description.terrains.iter())
        .filter(|terrain| inland.contains(terrain.id))
        .map(|terrain| terrain.edge.crumble_px)
        .fold(0.0, f64::max);
    let map = &landscape.map;
    let squares = map.bounds().squares(SIDE).points();
    squares
        .map(|(column, row)| Region::square(column, row, SIDE))
        .filter(move |&square| !inland.is_empty() && map.terrains_near(square).overlaps(inland))
        .filter_map(move |square| {
            let is_wet = |&place: &_| map.chunk(place).terrains().any(|id| inland.contains(id));
            let wet = map.places_in(square).filter(is_wet);
            let chunks = wet.map(|place| map.chunk_region(place));
            let margin_px = crumble_px as i32 + culverts::LONGEST_PX + 1;
            Some(chunks.reduce(Region::union)?.expanded(margin_px))
        })
}
