//! The one pass over the whole map: the levels of its lakes and rivers, from the uneroded ground.

use std::collections::HashMap;

use super::river::{self, Contact};
use super::runs::Area;
use super::{Levels, depth, lakes, sea_level};
use crate::foundation::{Grid, Region};
use crate::generation::crumble::CrumbledMap;
use crate::generation::ground::{Ground, Lattice};
use crate::model::{Chunk, Description, Landscape, TerrainSet, Water, WaterKind};

/// A river of more pixels is level like a lake, since tracing it would take too much memory.
const LARGEST_RIVER_PX: usize = 2_000_000;

fn of_kind(description: &Description, kind: WaterKind) -> TerrainSet {
    description.those(|terrain| terrain.nature.water_kind() == Some(kind))
}

/// Whether any lake or river is painted.
fn has_inland_water(landscape: &Landscape) -> bool {
    let painted = landscape.map.terrains_near(landscape.map.bounds());
    [WaterKind::Lake, WaterKind::River]
        .into_iter()
        .any(|kind| painted.overlaps(of_kind(&landscape.description, kind)))
}

/// Runs on this thread alone.
pub fn solve(landscape: &Landscape) -> Levels {
    if !has_inland_water(landscape) {
        return Levels::default();
    }
    let mut survey = Survey::new(landscape);
    let [mut lakes, rivers] = [WaterKind::Lake, WaterKind::River]
        .map(|kind| Area::all(&survey.shown, of_kind(&landscape.description, kind)));
    let (rivers, floods): (Vec<_>, Vec<_>) = rivers
        .into_iter()
        .partition(|river| river.pixel_count() <= LARGEST_RIVER_PX);
    lakes.extend(floods);
    let mut lake_levels: Vec<f32> = lakes
        .iter()
        .map(|lake| lakes::level(lake, &mut survey))
        .collect();

    // A lake that a river joins to the sea cannot lie below it.
    let lowest_seas: Vec<Option<f32>> = rivers
        .iter()
        .map(|river| survey.lowest_sea(river))
        .collect();
    for (lake, level) in lakes.iter().zip(&mut lake_levels) {
        let mut inflows = lake.rim(survey.bounds());
        inflows.retain(|&(x, y)| survey.neighbour(x, y) == Neighbour::Inland);
        for (river, sea) in rivers.iter().zip(&lowest_seas) {
            if let Some(sea) = sea.filter(|sea| sea > level)
                && inflows.iter().any(|&(x, y)| river.run_at(x, y).is_some())
            {
                *level = sea;
            }
        }
    }
    let standing = || {
        let mut levels = Levels::default();
        lakes
            .iter()
            .zip(&lake_levels)
            .for_each(|(lake, level)| levels.add_flat(lake, *level));
        levels
    };
    let (lakes, mut levels) = (standing().sorted(), standing());
    for river in &rivers {
        let pixels: Vec<river::Pixel> = river
            .pixels()
            .map(|(x, y)| survey.river_pixel(x, y, &lakes))
            .collect();
        levels.add_sloping(river, &river::levels(river, &pixels));
    }
    levels.sorted()
}

/// What lies on and under the pixels of a map.
pub struct Survey {
    shown: CrumbledMap,
    ground: Ground,
    pixels: Lattice,
    heights: HashMap<(i32, i32), Grid<f32>>,
    /// At each terrain id's index.
    waters: Vec<Option<Water>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Neighbour {
    Dry,
    Sea(f32),
    Inland,
}

impl Survey {
    /// Chunks of heights kept at once: 64 MB.
    const MOST_CHUNKS: usize = 4096;

    fn new(landscape: &Landscape) -> Self {
        let ground = Ground::new(landscape, 1);
        let mut waters = vec![None; 256];
        for terrain in &landscape.description.terrains {
            waters[terrain.id.index()] = terrain.nature.water().cloned();
        }
        Self {
            shown: CrumbledMap::new(landscape, &landscape.map, 1),
            pixels: ground.nodes(1.0),
            ground,
            heights: HashMap::new(),
            waters,
        }
    }

    pub fn bounds(&self) -> Region {
        self.shown.cells()
    }

    fn water(&self, x: i32, y: i32) -> Option<&Water> {
        self.waters[self.shown.get(x, y).index()].as_ref()
    }

    pub fn neighbour(&self, x: i32, y: i32) -> Neighbour {
        self.water(x, y).map_or(Neighbour::Dry, |water| {
            sea_level(water, self.shown.description()).map_or(Neighbour::Inland, Neighbour::Sea)
        })
    }

    pub fn ground(&mut self, x: i32, y: i32) -> f32 {
        if self.heights.len() > Self::MOST_CHUNKS {
            self.heights.clear();
        }
        let place = Chunk::place_of(x, y);
        let make = || {
            self.ground
                .heights(&self.pixels, self.shown.painted().chunk_region(place))
                .0
        };
        self.heights.entry(place).or_insert_with(make)[(x, y)].clamp(0.0, 1.0)
    }

    fn lowest_sea(&self, area: &Area) -> Option<f32> {
        let sea = |(x, y)| match self.neighbour(x, y) {
            Neighbour::Sea(level) => Some(level),
            _ => None,
        };
        area.rim(self.bounds())
            .into_iter()
            .filter_map(sea)
            .reduce(f32::min)
    }

    fn river_pixel(&mut self, x: i32, y: i32, lakes: &Levels) -> river::Pixel {
        let around = Region::square(x, y, 1).expanded(1);
        let contact = |(x, y)| match self.neighbour(x, y) {
            Neighbour::Dry => None,
            Neighbour::Sea(level) => Some(Contact {
                level,
                is_sea: true,
            }),
            Neighbour::Inland => lakes.at(x, y).map(|level| Contact {
                level,
                is_sea: false,
            }),
        };
        let on_map = around.intersection(self.bounds());
        river::Pixel {
            contact: on_map
                .points()
                .filter_map(contact)
                .min_by(|a, b| a.level.total_cmp(&b.level)),
            is_on_rim: on_map != around || on_map.points().any(|(x, y)| self.water(x, y).is_none()),
            depth: self
                .water(x, y)
                .map_or(0.0, |water| depth(water, self.shown.description())),
            ground: self.ground(x, y),
        }
    }
}
