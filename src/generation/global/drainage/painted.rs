//! Samples the painted ground and its water at every node, and keeps that from one solve to the next.

use std::sync::Arc;

use rayon::prelude::*;

use super::evolution::Painted;
use crate::foundation::curve::smoothstep;
use crate::foundation::{Grid, Region, Sampling};
use crate::generation::global::Cancel;
use crate::generation::invalidation::Invalidation;
use crate::generation::levels::{Levels, sea_level};
use crate::generation::masks::bleed::{Bleed, mixed};
use crate::generation::masks::shares;
use crate::generation::pipeline::{self, Pipeline};
use crate::generation::solved::Solved;
use crate::generation::stage::{Edit, Request};
use crate::generation::stages::banks::Banks;
use crate::model::{Landscape, WaterKind};

/// Nodes along a block's side.
const SIDE: i32 = 128;

pub struct PaintedCache {
    pipeline: Pipeline,
    sampling: Sampling,
    /// Shared with the evolution that starts from it.
    painted: Arc<Painted>,
    /// The blocks that are still to be sampled.
    stale: Vec<Region>,
}

impl PaintedCache {
    /// It reuses what is still valid of `old`.
    pub fn new(
        landscape: &Landscape,
        levels: &Arc<Levels>,
        node_px: f64,
        old: Option<Self>,
    ) -> Self {
        // So the cost follows the nodes, and not the map.
        let stride_px = (node_px as i32 / 2).max(1);
        let solved = Solved {
            levels: levels.clone(),
            ..Solved::default()
        };
        let stages = pipeline::through::<Banks>();
        let mut pipeline = Pipeline::new(stages, landscape, Some(&solved), stride_px);
        let sampling = pipeline.inputs.nodes(node_px);
        let nodes = sampling.bounds();
        let block = |(column, row)| Region::square(column, row, SIDE).intersection(nodes);
        let mut stale: Vec<_> = nodes.squares(SIDE).points().map(block).collect();
        let Some(old) = old.filter(|old| old.sampling == sampling) else {
            let blank = Grid::filled(nodes, 0.0);
            let painted = Painted {
                heights: blank.clone(),
                levels: blank.clone(),
                strength: blank.clone(),
                hardness: blank.clone(),
                troughs: blank.clone(),
                real: blank,
            };
            return Self {
                pipeline,
                sampling,
                painted: painted.into(),
                stale,
            };
        };
        let before = old.pipeline.inputs.landscape.clone();
        let moved = solved.moved_since(&Solved {
            levels: old.pipeline.inputs.levels.clone().unwrap_or_default(),
            ..Solved::default()
        });
        let invalidation = Invalidation::between(&before, landscape).with(moved);
        pipeline.inherit(old.pipeline, &invalidation);
        let staleness = Edit::new(&invalidation, stages, stride_px).staleness(node_px);
        stale.retain(|block| {
            old.stale.contains(block) || staleness.touches(sampling.pixels_under(*block))
        });
        Self {
            pipeline,
            sampling,
            painted: old.painted,
            stale,
        }
    }

    pub fn refreshed(&mut self, cancel: &Cancel) -> Option<&Arc<Painted>> {
        let sample = |block: &Region| cancel.check().map(|()| self.sample(*block));
        let fresh: Vec<_> = self
            .stale
            .par_iter()
            .with_max_len(1)
            .filter_map(sample)
            .collect();
        for block in fresh {
            self.stale.retain(|stale| *stale != block.heights.region());
            let painted = Arc::make_mut(&mut self.painted);
            painted.heights.paste(&block.heights);
            painted.levels.paste(&block.levels);
            painted.strength.paste(&block.strength);
            painted.hardness.paste(&block.hardness);
            painted.troughs.paste(&block.troughs);
            painted.real.paste(&block.real);
        }
        self.stale.is_empty().then_some(&self.painted)
    }

    fn sample(&self, block: Region) -> Painted {
        let (inputs, sampling) = (&self.pipeline.inputs, &self.sampling);
        let patch = self.pipeline.patch(Request::heights(sampling, block));
        let (mut levels, node_px) = (Grid::filled(block, Painted::DRY), sampling.spacing_px());
        let bleed = Bleed::new(&inputs.shown, sampling);
        for outline in shares::outlines(&bleed, block) {
            let Some(water) = outline.terrain.kind.water() else {
                continue;
            };
            // A river may be much narrower than a node.
            let least = if water.kind == WaterKind::River {
                0.3 / node_px as f32
            } else {
                0.6
            };
            let sea = sea_level(water, inputs.description());
            for ((x, y), _) in outline.samples().filter(|(_, share)| *share > least) {
                let pixel = (sampling.x_px(x) as i32, sampling.y_px(y) as i32);
                let level = sea.or_else(|| inputs.levels.as_ref()?.near(pixel, node_px as i32));
                levels[(x, y)] = level.map_or(levels[(x, y)], |level| level.min(levels[(x, y)]));
            }
        }
        let mut troughs = Grid::filled(block, 0.0_f32);
        for terrain in bleed
            .terrains_near(block)
            .into_iter()
            .filter(|own| own.trough() > 0.0)
        {
            if let Some(mask) = bleed.blurred(terrain.id.into(), terrain.edge.bleed_px, block) {
                let trough = terrain.trough() as f32;
                troughs.update(&mask, |most, share| {
                    most.max(trough * smoothstep(1.6 * share))
                });
            }
        }
        Painted {
            heights: patch.land.heights.map(|height| height.clamp(0.0, 1.0)),
            levels,
            strength: mixed(&patch.ground, block, |terrain| terrain.height.drainage)
                .map(|strength| strength.min(1.0)),
            hardness: mixed(&patch.ground, block, |terrain| terrain.height.hardness),
            troughs,
            real: mixed(&patch.ground, block, |terrain| {
                terrain.height.image.is_some().into()
            }),
        }
    }
}
