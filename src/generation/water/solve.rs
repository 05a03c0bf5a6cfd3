//! The one pass over the whole map: the levels of its lakes and rivers, from the uneroded ground.

use std::collections::{BTreeSet, HashMap};

use rayon::prelude::*;

use super::river::{self, Contact};
use super::runs::{Area, Run};
use super::{Levels, Waters, culverts, depth, lakes, sea_level};
use crate::foundation::{Grid, Region};
use crate::generation::crumble::CrumbledMap;
use crate::generation::ground::{Ground, Lattice};
use crate::generation::reach::Effect;
use crate::model::{Chunk, Landscape, Terrain, Water, WaterKind};

/// A river of more pixels is traced on larger squares, or it would take too much memory.
const MOST_RIVER_SQUARES: usize = 2_000_000;

/// Whether any lake or river is painted.
fn has_inland_water(landscape: &Landscape) -> bool {
    let painted = landscape.map.terrains_near(landscape.map.bounds());
    painted.overlaps(
        landscape
            .description
            .waters_of(&[WaterKind::Lake, WaterKind::River]),
    )
}

/// Runs on this thread alone.
pub fn solve(landscape: &Landscape) -> Levels {
    solve_again(landscape, None).0
}

/// The same levels, with what is still true of an earlier solve's survey, and a survey for the next.
pub fn solve_again(landscape: &Landscape, earlier: Option<Survey>) -> (Levels, Option<Survey>) {
    let Some(mut survey) = Survey::new(landscape) else {
        return (Levels::default(), None);
    };
    if let Some(earlier) = earlier {
        survey.inherit(earlier);
    }
    let levels = levels(&mut survey);
    survey.heights = HashMap::new();
    (levels, Some(survey))
}

/// The same levels, with the ground worked out on rayon's threads. These take up other jobs meanwhile,
/// so none of those may wait for the result.
pub fn solve_in_parallel(landscape: &Landscape) -> Levels {
    Survey::new(landscape).map_or_else(Levels::default, |mut survey| {
        survey.look_ahead();
        levels(&mut survey)
    })
}

fn levels(survey: &mut Survey) -> Levels {
    let (map, description) = (&survey.shown, survey.shown.description());
    let [lakes, rivers] =
        [WaterKind::Lake, WaterKind::River].map(|kind| description.waters_of(&[kind]));
    let (waters, roads) = (description.waters(), description.those(Terrain::is_road));
    let lines = description.those(Terrain::is_drawn_as_line);
    let in_lakes = culverts::between(map, lakes, lines, lakes);
    let rivers = Area::all(
        map,
        rivers,
        &culverts::between(map, rivers, roads, waters),
        &in_lakes,
    );
    let lakes = Area::all(map, lakes, &in_lakes, &BTreeSet::new());
    let mut lake_levels: Vec<f32> = lakes
        .iter()
        .map(|lake| lakes::level(lake, survey))
        .collect();

    // A lake that a river joins to the sea cannot lie below it.
    let mut tidal = Levels::default();
    for river in &rivers {
        if let Some(sea) = survey.lowest_sea(river) {
            tidal.add_flat(river, sea);
        }
    }
    let tidal = tidal.sorted();
    for (lake, level) in lakes.iter().zip(&mut lake_levels) {
        *level = lake
            .rim(survey.bounds())
            .into_iter()
            .filter_map(|(x, y)| tidal.at(x, y))
            .fold(*level, f32::max);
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
        trace(river, survey, &lakes, &mut levels);
    }
    levels.sorted()
}

/// Adds the surface of one river to `levels`.
fn trace(river: &Area, survey: &mut Survey, lakes: &Levels, levels: &mut Levels) {
    let (mut side, mut squares) = (1, river.in_squares(1));
    while squares.pixel_count() > MOST_RIVER_SQUARES {
        side += 1;
        squares = river.in_squares(side);
    }
    let index_at = squares.numbering();
    let index_at = |x, y| index_at(x, y).expect("every pixel is in a square");
    let mut found: Vec<Option<river::Pixel>> = vec![None; squares.pixel_count()];
    for Run { y, columns } in &river.0 {
        let (first, first_index) = (
            columns.start / side,
            index_at(columns.start / side, y / side),
        );
        for x in columns.clone() {
            let (pixel, square) = (
                survey.river_pixel(x, *y, lakes),
                &mut found[first_index + (x / side - first) as usize],
            );
            *square = Some(square.map_or(pixel, |others| others.merged(pixel)));
        }
    }
    let found: Vec<_> = found.into_iter().flatten().collect();
    let surface = river::levels(&squares, &found);
    levels.add_sloping(river, side, |x, y| surface[index_at(x, y)]);
}

/// What lies on and under the pixels of a map.
pub struct Survey {
    landscape: Landscape,
    shown: CrumbledMap,
    ground: Ground,
    seas: Waters,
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

    /// Nothing, if there is no level to solve.
    fn new(landscape: &Landscape) -> Option<Self> {
        if !has_inland_water(landscape) {
            return None;
        }
        let ground = Ground::new(landscape, 1);
        let mut waters = vec![None; 256];
        for terrain in &landscape.description.terrains {
            waters[terrain.id.index()] = terrain.kind.water().cloned();
        }
        Some(Self {
            landscape: landscape.clone(),
            shown: CrumbledMap::new(landscape, &landscape.map, 1),
            seas: Waters::seas(&landscape.description),
            pixels: ground.nodes(1.0),
            ground,
            heights: HashMap::new(),
            waters,
        })
    }

    fn inherit(&mut self, old: Self) {
        let effect = Effect::between(&old.landscape, &self.landscape);
        if effect.keeps_borders() {
            self.shown.inherit(old.shown, &effect);
            self.ground.inherit(old.ground, &effect);
            self.seas.inherit(old.seas, &effect);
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
        let heights = if let Some(known) = self.heights.get(&place) {
            known
        } else {
            let heights = self.heights_of(place);
            self.heights.entry(place).or_insert(heights)
        };
        heights[(x, y)].clamp(0.0, 1.0)
    }

    fn heights_of(&self, place: (i32, i32)) -> Grid<f32> {
        let (mut heights, _) = self
            .ground
            .heights(&self.pixels, self.shown.painted().chunk_region(place));
        // Or a lake by the coast would stand on a pedestal.
        self.seas
            .shape_banks(&self.shown, &self.pixels.sampling, &mut heights);
        heights
    }

    /// Works out the chunks that a river or a lake's shore runs through, which are most of those that are read.
    fn look_ahead(&mut self) {
        let description = self.shown.description();
        let lakes = description.waters_of(&[WaterKind::Lake]);
        let inland = description.waters_of(&[WaterKind::Lake, WaterKind::River]);
        let is_read = |&(column, row): &(i32, i32)| {
            let near = (self.shown).terrains_near(self.shown.painted().chunk_region((column, row)));
            let here = || self.shown.chunk(column, row).terrains();
            near.overlaps(inland)
                && here().any(|id| inland.contains(id))
                && !here().all(|id| lakes.contains(id))
        };
        let places: Vec<_> = self.bounds().squares(Chunk::SIDE).points().collect();
        self.heights = (places.into_par_iter().filter(is_read))
            .take_any(Self::MOST_CHUNKS / 2)
            .map(|place| (place, self.heights_of(place)))
            .collect();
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
