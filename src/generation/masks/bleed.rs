//! The weights of terrains: each terrain's mask is blurred, and the results are divided by their sum.

use std::ops::Range;

use super::coverage::{self, coverage};
use super::crumble::CrumbledMap;
use super::outline::Outline;
use super::shore::ShoreGrid;
use crate::foundation::blur::{self, Kernel};
use crate::foundation::curve::{lerp, smoothstep};
use crate::foundation::simd::{LANES, lanes_above_zero, vectorised};
use crate::foundation::spline::Resampler;
use crate::foundation::{Grid, Region, Sampling};
use crate::model::{Terrain, TerrainId, TerrainSet};

/// One terrain's share of each sample. It is zero outside the grid.
#[derive(Clone)]
pub struct Weights<'a> {
    pub terrain: &'a Terrain,
    pub grid: Grid<f32>,
}

/// A row's y, some of its columns, and their weights.
pub type Span<'a> = (i32, Range<i32>, &'a [f32]);

impl Weights<'_> {
    pub fn at(&self, (x, y): (i32, i32)) -> f32 {
        if self.grid.region().contains(x, y) {
            self.grid[(x, y)]
        } else {
            0.0
        }
    }

    /// Each sample where the terrain has weight, with that weight.
    pub fn samples(&self) -> impl Iterator<Item = ((i32, i32), f32)> {
        self.spans(self.grid.region())
            .flat_map(|(y, columns, weights)| {
                columns.map(move |x| (x, y)).zip(weights.iter().copied())
            })
            .filter(|(_, weight)| *weight > 0.0)
    }

    /// Each row of `region` where the terrain has weight.
    pub fn spans(&self, region: Region) -> impl Iterator<Item = Span<'_>> {
        let region = region.intersection(self.grid.region());
        let rows = region.rows().filter(move |_| !region.is_empty());
        rows.filter_map(move |y| {
            let (columns, weights) = trim(region.left, self.grid.span(y, region.columns()))?;
            Some((y, columns, weights))
        })
    }
}

/// Cuts the zeros off both ends of weights that start at column `left`, if anything is left.
pub fn trim(left: i32, weights: &[f32]) -> Option<(Range<i32>, &[f32])> {
    let is_weight = |weight: &f32| *weight > 0.0;
    let ((blocks, tail), (head, last_blocks)) = (weights.as_chunks(), weights.as_rchunks());
    let (first, last) = vectorised!(simd => {
        let weighted = |(index, block)| {
            let lanes = lanes_above_zero(simd, block);
            (lanes != 0).then_some((LANES * index, lanes))
        };
        let first = blocks.iter().enumerate().find_map(weighted);
        (first, last_blocks.iter().enumerate().rev().find_map(weighted))
    });
    let first = match first {
        Some((start, lanes)) => start + lanes.trailing_zeros() as usize,
        None => weights.len() - tail.len() + tail.iter().position(is_weight)?,
    };
    let end = 1 + match last {
        Some((start, lanes)) => head.len() + start + lanes.ilog2() as usize,
        None => head.iter().rposition(is_weight)?,
    };
    Some((left + first as i32..left + end as i32, &weights[first..end]))
}

/// The variance of the anti-aliasing blur that keeps a grid with this spacing from missing thin features.
fn prefilter_variance(spacing: f64) -> f64 {
    0.16 * (spacing * spacing - 1.0).max(0.0)
}

/// How far the colours and depths of two waters blend where they meet.
pub const MOUTH_PX: f64 = 20.0;

/// How far a terrain's weight or its bank spreads from its cells, the filters that resample it included.
pub fn spread_px(terrain: &Terrain, spacing_px: f64, stride_px: i32) -> f64 {
    let blurred_px = |bleed_px: f64| {
        // A blur that runs on nodes reads up to four nodes past its radius.
        let radius_px = (bleed_px * bleed_px + 9.0 * prefilter_variance(spacing_px)).sqrt();
        radius_px + (2.0 * spacing_px).max(6.0 * f64::from(stride_px))
    };
    if terrain.kind.keeps_outline() {
        let shore = ShoreGrid::new(terrain.edge.bleed_px, stride_px);
        shore.reach_px().max(blurred_px(MOUTH_PX))
    } else {
        blurred_px(terrain.edge.bleed_px)
    }
}

pub struct Bleed<'a, 's> {
    map: &'a CrumbledMap,
    sampling: &'s Sampling,
}

/// How one terrain's mask gets from the map's cells to the samples.
enum Method {
    /// The cells are the samples.
    Direct(Kernel),
    /// Blurred on nodes this many cells apart, then interpolated.
    Interpolated { node_cells: i32, kernel: Kernel },
    /// A hard edge on samples finer than the map, where its pixels would show as stairs.
    Outline(Outline),
}

impl<'a, 's> Bleed<'a, 's> {
    pub fn new(map: &'a CrumbledMap, sampling: &'s Sampling) -> Self {
        Self { map, sampling }
    }

    /// Whether a terrain may have a weight or a bank in `region`.
    pub fn reaches(&self, id: TerrainId, region: Region) -> bool {
        let pixels = self.sampling.pixels_under(region);
        let terrain = self.map.description().terrain(id);
        let around = terrain.map(|terrain| pixels.expanded(self.reach_px(terrain)));
        around.is_some_and(|around| self.map.painted().holds(id, around))
    }

    /// How far from its paint a terrain may have a weight or a bank.
    fn reach_px(&self, terrain: &Terrain) -> i32 {
        let spread_px = spread_px(terrain, self.sampling.spacing_px(), self.map.stride_px());
        (spread_px + terrain.edge.crumble_px).ceil() as i32
    }

    /// The terrains with any weight in `region`, in their order. At each sample they sum to 1.
    pub fn weights(&self, region: Region) -> Vec<Weights<'a>> {
        self.weights_among(region, |_| true)
    }

    /// The weights of the terrains that pass a test. They sum to 1, or to 0 where all are far off.
    pub fn weights_among(
        &self,
        region: Region,
        test: impl Fn(&Terrain) -> bool,
    ) -> Vec<Weights<'a>> {
        let mut near = self.terrains_near(region);
        if let [terrain] = near[..]
            && test(terrain)
        {
            let grid = Grid::filled(region, 1.0);
            return vec![Weights { terrain, grid }];
        }
        near.retain(|terrain| test(terrain));
        let blurred = |terrain: &'a Terrain| {
            let grid = self.blurred(terrain.id.into(), terrain.edge.bleed_px, region)?;
            Some(Weights { terrain, grid })
        };
        let mut all: Vec<Weights> = near.into_iter().filter_map(blurred).collect();
        let total = total(&all, region);
        for Weights { grid, .. } in &mut all {
            grid.update(&total, |weight, total| {
                weight / total.max(f32::MIN_POSITIVE)
            });
        }
        for index in 0..all.len() {
            let terrain = all[index].terrain;
            if terrain.edge.cliff > 0.0 && all.len() > 1 {
                let mut inside = Grid::filled(region, 0.0);
                self.outline(terrain.id.into(), region)
                    .inspect(|outline| inside.paste(outline));
                // Its blurred mask is about a half on its border, so the apron falls from full height there.
                let (apron, mask) = (
                    terrain.edge.apron as f32,
                    all[index].grid.zip_map(&total, |own, total| own * total),
                );
                inside.update(&mask, move |inside, mask| {
                    inside.max(apron * smoothstep(2.4 * mask))
                });
                pull_towards(&mut all, index, &inside, terrain.edge.cliff as f32);
            }
        }
        all
    }

    pub fn sampling(&self) -> &'s Sampling {
        self.sampling
    }

    /// The share of each sample that lies within some terrains, with no bleed.
    pub fn outline(&self, terrains: TerrainSet, region: Region) -> Option<Grid<f32>> {
        let coverage = self.blurred(terrains, 0.0, region)?;
        // Snaps both ends, so that despite rounding the inside is exactly 1 and the outside 0.
        Some(coverage.map(|share| ((share - 0.002) / 0.996).clamp(0.0, 1.0)))
    }

    /// The terrains that may have a weight in `region`, in their order.
    pub fn terrains_near(&self, region: Region) -> Vec<&'a Terrain> {
        let terrains = &self.map.description().terrains;
        let reach_px = |terrain| self.reach_px(terrain);
        let pixels = self.sampling.pixels_under(region);
        let within = |reach_px| self.map.painted().terrains_near(pixels.expanded(reach_px));
        let candidates = within(terrains.iter().map(reach_px).max().unwrap_or(0));
        let is_near =
            |t: &&'a Terrain| candidates.contains(t.id) && within(reach_px(t)).contains(t.id);
        terrains.iter().filter(is_near).collect()
    }

    /// The blurred mask of some terrains, over the part of `region` where it may not be zero.
    pub fn blurred(
        &self,
        terrains: TerrainSet,
        bleed_px: f64,
        region: Region,
    ) -> Option<Grid<f32>> {
        match self.method(bleed_px) {
            Method::Direct(kernel) => {
                let mask = coverage(self.map, terrains, region.expanded(kernel.reach()), 1);
                let nonzero = occupied(&mask)?.expanded(kernel.reach());
                Some(kernel.blur(&mask, nonzero.intersection(region)))
            }
            Method::Interpolated { node_cells, kernel } => {
                let (mask, resampler) = self.nodes(terrains, region, node_cells, kernel.reach())?;
                Some(resampler.resample(&kernel.blur(&mask, resampler.nodes())))
            }
            Method::Outline(outline) => {
                let kernel = Outline::rounding();
                let (mask, resampler) = self.nodes(terrains, region, 1, kernel.reach())?;
                let rounded = kernel.blur(&mask, resampler.nodes());
                let kept = |x, y| outline.keep_side(rounded[(x, y)], mask[(x, y)] > 0.5);
                let mut weights = resampler.resample(&Grid::from_fn(resampler.nodes(), kept));
                for weight in weights.cells_mut() {
                    *weight = outline.sharpen(*weight);
                }
                Some(weights)
            }
        }
    }

    /// The mask on a grid of nodes, with `margin` to blur in, and the resampler from those nodes to the samples.
    fn nodes(
        &self,
        terrains: TerrainSet,
        region: Region,
        node_cells: i32,
        margin: i32,
    ) -> Option<(Grid<f32>, Resampler)> {
        let node_spacing_px = f64::from(node_cells * self.map.stride_px());
        let resampler = Resampler::new(self.sampling, region, node_spacing_px);
        let nodes = resampler.nodes().expanded(margin);
        let mask = coverage(self.map, terrains, nodes, node_cells);
        let resampler = resampler.touching(occupied(&mask)?.expanded(margin))?;
        Some((mask, resampler))
    }

    fn method(&self, bleed_px: f64) -> Method {
        // In the map's cells from here on.
        let radius = bleed_px / f64::from(self.map.stride_px());
        let spacing = self.sampling.spacing_px() / f64::from(self.map.stride_px());
        if spacing < 1.0 && radius < Outline::WIDEST_BLEED_PX {
            return Method::Outline(Outline::new(radius));
        }
        let coarsest = blur::coarsest_nodes(radius).max(spacing / 2.0).max(1.0);
        let node_cells = (blur::power_of_two_below(coarsest) as i32).min(coverage::MAX_NODE_CELLS);
        if node_cells == 1 && self.sampling.is_anchored_at(self.map.stride_px()) {
            return Method::Direct(Kernel::with_radius(radius));
        }
        let kernel = Kernel::for_nodes(radius, prefilter_variance(spacing), node_cells);
        Method::Interpolated { node_cells, kernel }
    }
}

/// The sum of some weights, whose grids lie within `region`.
pub fn total(all: &[Weights], region: Region) -> Grid<f32> {
    let mut total = Grid::filled(region, 0.0);
    for Weights { grid, .. } in all {
        total.update(grid, |total, weight| total + weight);
    }
    total
}

/// Moves one terrain's weight towards `target` by `strength`, and scales the others to make up the rest.
pub fn pull_towards(all: &mut [Weights], index: usize, target: &Grid<f32>, strength: f32) {
    let mut own = Grid::filled(target.region(), 0.0);
    own.paste(&std::mem::replace(
        &mut all[index].grid,
        Grid::filled(Region::default(), 0.0),
    ));
    let mut factors = total(all, target.region());
    let outputs = own.cells_mut().iter_mut().zip(factors.cells_mut());
    for ((own, others), target) in outputs.zip(target.cells()) {
        if *others > 1e-20 {
            let was_present = *own > 0.0;
            *own = lerp(*own, *target, strength);
            // Where this terrain has no weight, the others must stay bit-identical.
            *others = if was_present || *own > 0.0 {
                (1.0 - *own) / *others
            } else {
                1.0
            };
        } else {
            *others = 1.0;
        }
    }
    for Weights { grid, .. } in all.iter_mut() {
        grid.update(&factors, |share, factor| share * factor);
    }
    all[index].grid = own;
}

/// How much of a cliff the ground is at each sample, if any terrain of `ground` has one.
pub fn cliffs(ground: &[Weights], region: Region) -> Option<Grid<f32>> {
    let has_cliff = ground.iter().any(|each| each.terrain.edge.cliff > 0.0);
    has_cliff.then(|| mixed(ground, region, |terrain| terrain.edge.cliff))
}

/// One of the terrains' numbers, mixed by their weights.
pub fn mixed(all: &[Weights], region: Region, number: impl Fn(&Terrain) -> f64) -> Grid<f32> {
    let mut sum = Grid::filled(region, 0.0);
    for Weights { terrain, grid } in all {
        let number = number(terrain) as f32;
        sum.update(grid, move |sum, weight| sum + weight * number);
    }
    sum
}

/// The bounding box of the non-zero values.
pub fn occupied(mask: &Grid<f32>) -> Option<Region> {
    let region = mask.region();
    let in_row = |y| Some(Region::new(trim(region.left, mask.row(y))?.0, y..y + 1));
    region.rows().filter_map(in_row).reduce(Region::union)
}
