//! The finished ground and water along the paths, before any path has shaped them.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use crate::foundation::curve::lerp;
use crate::foundation::{Region, Sampling, Size};
use crate::generation::footprint::Staleness;
use crate::generation::global::Cancel;
use crate::generation::invalidation::Invalidation;
use crate::generation::land::Land;
use crate::generation::pipeline::{self, Pipeline};
use crate::generation::solved::Solved;
use crate::generation::stage::{Edit, Request};
use crate::generation::stages::water::Waters;
use crate::model::{Landscape, Point};

/// How far beyond a path's edge the ground is read.
pub const MARGIN_PX: i32 = 8;

/// Nodes along a block's side. Each block has one more, which it shares with the next.
const SIDE: i32 = 64;

pub struct GroundCache {
    pipeline: Pipeline,
    solved: Solved,
    sampling: Sampling,
    blocks: HashMap<(i32, i32), Land>,
}

/// The ground at one point. Heights are from 0 to 1.
#[derive(Clone, Copy)]
pub struct Sounding {
    pub ground: f32,
    /// The level of the water there.
    pub water: Option<f32>,
}

/// On a large map the ground is read more coarsely, which limits the memory.
fn node_px(map: Size) -> f64 {
    match map.longer_side() {
        ..=2049 => 1.0,
        2050..=8193 => 2.0,
        _ => 4.0,
    }
}

/// Tells where the ground that is read may have changed.
pub fn staleness<'a>(invalidation: &'a Invalidation) -> Staleness<'a> {
    let edit = Edit::new(invalidation, pipeline::through::<Waters>(), 1);
    edit.staleness(node_px(invalidation.states[1].size()))
}

impl GroundCache {
    /// It reuses what is still valid of `old`.
    pub fn new(landscape: &Landscape, solved: &Solved, old: Option<Self>) -> Self {
        let mut pipeline = Pipeline::new(pipeline::through::<Waters>(), landscape, Some(solved), 1);
        let sampling = pipeline.inputs.nodes(node_px(landscape.size()));
        let mut blocks = HashMap::new();
        if let Some(old) = old.filter(|old| old.sampling == sampling) {
            let before = old.pipeline.inputs.landscape.clone();
            let moved = solved.moved_since(&old.solved);
            let invalidation = Invalidation::between(&before, landscape).with(moved);
            pipeline.inherit(old.pipeline, &invalidation);
            let stale = staleness(&invalidation);
            blocks = old.blocks;
            blocks.retain(|_, block| !stale.touches(sampling.pixels_under(block.region())));
        }
        Self {
            pipeline,
            solved: solved.clone(),
            sampling,
            blocks,
        }
    }

    pub fn landscape(&self) -> &Landscape {
        &self.pipeline.inputs.landscape
    }

    /// Generates the blocks that `areas` touch, in parallel.
    pub fn prefetch(&mut self, areas: impl Iterator<Item = Point>, cancel: &Cancel) -> Option<()> {
        /// Blocks that no path needs now are kept up to this many, for a point that is dragged to and fro.
        const SPARE: usize = 256;
        let needed: HashSet<_> = areas.map(|point| self.locate(point).0).collect();
        if self.blocks.len() > needed.len() + SPARE {
            self.blocks.retain(|place, _| needed.contains(place));
        }
        let missing: Vec<_> = needed
            .into_iter()
            .filter(|place| !self.blocks.contains_key(place))
            .collect();
        let generate = |(column, row): (i32, i32)| {
            cancel.check()?;
            let own = Region::square(column, row, SIDE);
            let nodes = own
                .union(own.moved(1, 1))
                .intersection(self.sampling.bounds());
            Some((
                (column, row),
                self.pipeline.run(Request::heights(&self.sampling, nodes)),
            ))
        };
        let fresh: Vec<_> = missing.into_par_iter().filter_map(generate).collect();
        self.blocks.extend(fresh);
        cancel.check()
    }

    /// The block that holds a point, and its position in nodes. Off the map, the edge repeats.
    fn locate(&self, point: Point) -> ((i32, i32), [f64; 2]) {
        let last = self.sampling.bounds().size().extent_m(1.0);
        let place = [(point.x, 0), (point.y, 1)]
            .map(|(px, axis)| (px / self.sampling.spacing_px()).clamp(0.0, last[axis]));
        ((place[0] as i32 / SIDE, place[1] as i32 / SIDE), place)
    }

    /// `point` has been prefetched.
    pub fn sounding(&self, point: Point) -> Sounding {
        let (block, place) = self.locate(point);
        let land = &self.blocks[&block];
        let corners = land.heights.corners_around(place);
        let between = |[nw, ne, sw, se]: [f32; 4]| {
            let [east, south] = place.map(|at| at.fract() as f32);
            lerp(lerp(nw, ne, east), lerp(sw, se, east), south)
        };
        let water = land.water.as_ref().and_then(|water| {
            let wets = corners.map(|at| water[at]);
            let share = between(wets.map(|wet| wet.share));
            (share > 0.15).then(|| between(wets.map(|wet| wet.share * wet.level)) / share)
        });
        Sounding {
            ground: between(corners.map(|at| land.heights[at])),
            water,
        }
    }
}
