//! Reads the water and the uneroded ground at single pixels.

use std::collections::HashMap;

use rayon::prelude::*;

use crate::foundation::{Grid, Region};
use crate::generation::drainage::VALLEY_FLOOR;
use crate::generation::footprint::Staleness;
use crate::generation::global::Cancel;
use crate::generation::invalidation::Invalidation;
use crate::generation::levels::sea_level;
use crate::generation::masks::bleed::Weights;
use crate::generation::masks::crumble::CrumbledMap;
use crate::generation::masks::sculpting::Correction;
use crate::generation::pipeline::{self, Pipeline};
use crate::generation::stage::{Edit, Registration, Request};
use crate::generation::stages::banks::Banks;
use crate::model::{Chunk, Landscape, Water, WaterKind};

/// Includes the sea's banks, or a lake by the coast would lie high above the ground around it.
fn stages() -> &'static [Registration] {
    pipeline::through::<Banks>()
}

/// Tells where the ground that is sampled may have changed.
pub fn staleness<'a>(invalidation: &'a Invalidation) -> Staleness<'a> {
    Edit::new(invalidation, stages(), 1).staleness(1.0)
}

/// By the column and row of each chunk.
type Heights = HashMap<(i32, i32), Grid<f32>>;

/// The pipeline and the prefetched heights, shared by all threads.
pub struct MapSampler {
    pipeline: Pipeline,
    heights: Heights,
    /// At each terrain id's index.
    waters: Vec<Option<Water>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wetness {
    Dry,
    /// With its level.
    Sea(f32),
    Inland,
}

impl MapSampler {
    /// 32 MB.
    const MOST_CHUNKS: usize = 2048;

    /// It reuses what is still valid of `old`.
    pub fn new(landscape: &Landscape, old: Option<Self>) -> Self {
        let mut waters = vec![None; 256];
        for terrain in &landscape.description.terrains {
            waters[terrain.id.index()] = terrain.kind.water().cloned();
        }
        let mut pipeline = Pipeline::new(stages(), landscape, None, 1);
        let mut heights = Heights::new();
        if let Some(old) = old {
            let before = old.pipeline.inputs.landscape.clone();
            let invalidation = Invalidation::between(&before, landscape);
            pipeline.inherit(old.pipeline, &invalidation);
            let stale = staleness(&invalidation);
            heights = old.heights;
            heights
                .retain(|_, chunk| invalidation.keeps_borders() && !stale.touches(chunk.region()));
        }
        Self {
            pipeline,
            heights,
            waters,
        }
    }

    pub fn map(&self) -> &CrumbledMap {
        &self.pipeline.inputs.shown
    }

    pub fn water(&self, x: i32, y: i32) -> Option<&Water> {
        self.waters[self.map().get(x, y).index()].as_ref()
    }

    pub fn wetness(&self, x: i32, y: i32) -> Wetness {
        self.water(x, y).map_or(Wetness::Dry, |water| {
            sea_level(water, self.map().description()).map_or(Wetness::Inland, Wetness::Sea)
        })
    }

    fn correction(&self, x: i32, y: i32) -> Correction {
        let landscape = &self.pipeline.inputs.landscape;
        Correction::new(landscape.sculpt.get(x, y), landscape.description.span)
    }

    /// The lowest dry ground in `pixels` that is held, or 1. No bank can raise that, so water must stay below it.
    pub fn held_ceiling(&self, pixels: Region) -> f32 {
        if !self
            .pipeline
            .inputs
            .landscape
            .sculpt
            .summary_near(pixels)
            .moves_ground()
        {
            return 1.0;
        }
        let dry = pixels.points().filter(|&(x, y)| self.water(x, y).is_none());
        let held = dry.filter_map(|(x, y)| self.correction(x, y).firm_height());
        held.fold(1.0, f32::min).max(0.0)
    }

    /// Generates, in parallel, the chunks that a river or a lake's shore runs through. Few others are read.
    pub fn prefetch(&mut self, cancel: &Cancel) {
        let map = self.map();
        let lakes = map.description().waters_of(&[WaterKind::Lake]);
        let inland = super::inland_waters(map.description());
        let is_needed = |&(column, row): &(i32, i32)| {
            let region = map.painted().chunk_region((column, row));
            let here = || map.chunk(column, row).terrains();
            cancel.check().is_some()
                && !self.heights.contains_key(&(column, row))
                && map.terrains_near(region).overlaps(inland)
                && here().any(|id| inland.contains(id))
                && !here().all(|id| lakes.contains(id))
        };
        let places: Vec<_> = map.cells().squares(Chunk::SIDE).points().collect();
        let fresh: Vec<_> = (places.into_par_iter().filter(is_needed))
            .take_any(Self::MOST_CHUNKS - self.heights.len())
            .map(|place| (place, self.generate(place)))
            .collect();
        self.heights.extend(fresh);
    }

    fn generate(&self, place: (i32, i32)) -> Grid<f32> {
        let region = self.map().painted().chunk_region(place);
        let sampling = self.pipeline.inputs.nodes(1.0);
        let patch = self.pipeline.patch(Request::heights(&sampling, region));
        let (mut heights, description) = (patch.land.heights, self.map().description());
        // Drainage will cut a valley for the water, so it lies where that valley's floor will be.
        let (painted, sea) = (
            heights.clone(),
            description.span.height(description.sea_level_m()),
        );
        for Weights { terrain, grid } in &patch.ground {
            let own = &terrain.height;
            if terrain.is_drained() && own.image.is_none() && !own.is_on_image {
                // A plain, whose relief is small against its height, has shallow valleys.
                let relief = ((own.top - own.bottom) / (own.top - sea).max(1e-9)).min(1.0);
                let (base, cut) = (
                    (own.bottom + (sea - own.bottom) * relief) as f32,
                    (1.0 - VALLEY_FLOOR) * own.drainage as f32,
                );
                let cuts = grid.zip_map(&painted.reframed(grid.region()), |weight, height| {
                    weight * cut * (height - base).max(0.0)
                });
                heights.update(&cuts, |height, cut| height - cut);
            }
        }
        heights
    }
}

/// One thread's view of the ground. It generates the chunks that were not prefetched.
pub struct GroundSampler<'a> {
    pub shared: &'a MapSampler,
    heights: Heights,
}

impl<'a> GroundSampler<'a> {
    /// Two rows across the widest map: 8 MB.
    const MOST_CHUNKS: usize = 514;

    pub fn new(shared: &'a MapSampler) -> Self {
        Self {
            shared,
            heights: Heights::new(),
        }
    }

    pub fn height(&mut self, x: i32, y: i32) -> f32 {
        if self.heights.len() > Self::MOST_CHUNKS {
            self.heights.clear();
        }
        let place = Chunk::place_of(x, y);
        let generate = || self.shared.generate(place);
        let chunk = match self.shared.heights.get(&place) {
            Some(prefetched) => prefetched,
            None => self.heights.entry(place).or_insert_with(generate),
        };
        self.shared
            .correction(x, y)
            .apply(chunk[(x, y)])
            .clamp(0.0, 1.0)
    }
}
