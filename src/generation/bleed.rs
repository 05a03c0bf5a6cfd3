//! Step 2: each terrain's mask is blurred, and the results are divided by their sum.

use std::ops::Range;

use super::coverage::{self, coverage};
use super::crumble::CrumbledMap;
use crate::foundation::blur::{self, Kernel};
use crate::foundation::spline::{self, Resampler};
use crate::foundation::{Grid, Region, Sampling};
use crate::model::Terrain;

/// One terrain's share of each sample. It is zero outside the grid.
pub struct Weights<'a> {
    pub terrain: &'a Terrain,
    pub grid: Grid<f32>,
}

impl Weights<'_> {
    /// Each row of `region` where the terrain has weight: its y, its columns and their weights.
    pub fn spans(&self, region: Region) -> impl Iterator<Item = (i32, Range<i32>, &[f32])> {
        let region = region.intersection(self.grid.region());
        region
            .rows()
            .filter(move |_| !region.is_empty())
            .filter_map(move |y| {
                let (columns, weights) = trim(region.left, self.grid.span(y, region.columns()))?;
                Some((y, columns, weights))
            })
    }
}

/// Cuts the zeros off both ends of weights that start at column `left`, if anything is left.
pub fn trim(left: i32, weights: &[f32]) -> Option<(Range<i32>, &[f32])> {
    let first = weights.iter().position(|weight| *weight > 0.0)?;
    let end = weights.iter().rposition(|weight| *weight > 0.0)? + 1;
    Some((left + first as i32..left + end as i32, &weights[first..end]))
}

/// The blur, in variance, that keeps a grid with this spacing from missing thin features.
pub fn prefilter_variance(spacing: f64) -> f64 {
    0.16 * (spacing * spacing - 1.0).max(0.0)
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
    Outline,
}

impl<'a, 's> Bleed<'a, 's> {
    pub fn new(map: &'a CrumbledMap, sampling: &'s Sampling) -> Self {
        Self { map, sampling }
    }

    /// How far a terrain's weight can spread: its bleed, and the filters that resample it.
    pub fn reach_px(bleed_px: f64, spacing_px: f64) -> f64 {
        bleed_px + 6.0 * spacing_px.max(1.0)
    }

    /// The terrains with any weight in `region`, in their order. At each sample they sum to 1.
    pub fn weights(&self, region: Region) -> Vec<Weights<'a>> {
        let near = self.terrains_near(region);
        if let [terrain] = near[..] {
            return vec![Weights {
                terrain,
                grid: Grid::filled(region, 1.0),
            }];
        }
        let mut all: Vec<Weights> = (near.into_iter())
            .filter_map(|terrain| {
                Some(Weights {
                    terrain,
                    grid: self.blurred(terrain, region)?,
                })
            })
            .collect();
        let mut total = Grid::filled(region, 0.0);
        for Weights { grid, .. } in &all {
            for y in grid.region().rows() {
                let totals = total.span_mut(y, grid.region().columns());
                totals
                    .iter_mut()
                    .zip(grid.row(y))
                    .for_each(|(total, weight)| *total += weight);
            }
        }
        for Weights { grid, .. } in &mut all {
            for y in grid.region().rows() {
                let totals = total.span(y, grid.region().columns());
                grid.row_mut(y)
                    .iter_mut()
                    .zip(totals)
                    .for_each(|(weight, total)| *weight /= total);
            }
        }
        all
    }

    fn terrains_near(&self, region: Region) -> Vec<&'a Terrain> {
        let landscape = self.map.landscape();
        let terrains = &landscape.description.terrains;
        let reach_px = |terrain: &Terrain| {
            let bleed_px = Self::reach_px(terrain.edge.bleed_px, self.sampling.spacing_px());
            (bleed_px + terrain.edge.crumble_px).ceil() as i32
        };
        let pixels = self.sampling.pixels_under(region);
        let within = |reach_px| landscape.map.terrains_near(pixels.expanded(reach_px));
        let candidates = within(terrains.iter().map(reach_px).max().unwrap_or(0));
        let is_near =
            |t: &&Terrain| candidates.contains(t.id) && within(reach_px(t)).contains(t.id);
        terrains.iter().filter(is_near).collect()
    }

    /// The terrain's blurred mask, over the part of `region` where it may not be zero.
    fn blurred(&self, terrain: &Terrain, region: Region) -> Option<Grid<f32>> {
        match self.method(terrain.edge.bleed_px) {
            Method::Direct(kernel) => {
                let mask = coverage(self.map, terrain.id, region.expanded(kernel.reach()), 1);
                let region = occupied(&mask)?
                    .expanded(kernel.reach())
                    .intersection(region);
                Some(kernel.blur(&mask, region))
            }
            Method::Interpolated { node_cells, kernel } => {
                let (mask, resampler) = self.nodes(terrain, region, node_cells, kernel.reach())?;
                Some(resampler.resample(&kernel.blur(&mask, resampler.nodes())))
            }
            Method::Outline => {
                let kernel = Kernel::gaussian(1.2, 3);
                let (mask, resampler) = self.nodes(terrain, region, 1, kernel.reach())?;
                let rounded = kernel.blur(&mask, resampler.nodes());
                let kept = |x, y| keep_side(rounded[(x, y)], mask[(x, y)] > 0.5);
                let mut weights = resampler.resample(&Grid::from_fn(resampler.nodes(), kept));
                weights
                    .cells_mut()
                    .iter_mut()
                    .for_each(|weight| *weight = sharpen(*weight));
                Some(weights)
            }
        }
    }

    /// The mask on a grid of nodes, with `margin` to blur in, and what reads the samples off it.
    fn nodes(
        &self,
        terrain: &Terrain,
        region: Region,
        node_cells: i32,
        margin: i32,
    ) -> Option<(Grid<f32>, Resampler)> {
        let node_spacing_px = f64::from(node_cells * self.map.stride_px());
        let resampler = Resampler::new(self.sampling, region, node_spacing_px);
        let mask = coverage(
            self.map,
            terrain.id,
            resampler.nodes().expanded(margin),
            node_cells,
        );
        let resampler = resampler.touching(occupied(&mask)?.expanded(margin))?;
        Some((mask, resampler))
    }

    fn method(&self, bleed_px: f64) -> Method {
        /// A smaller radius hardly blurs the map's pixels at all.
        const SOFTEST_HARD_EDGE: f64 = 2.0;
        // In the map's cells from here on.
        let radius = bleed_px / f64::from(self.map.stride_px());
        let spacing = self.sampling.spacing_px() / f64::from(self.map.stride_px());
        if spacing < 1.0 && radius < SOFTEST_HARD_EDGE {
            return Method::Outline;
        }
        let coarsest = (radius / blur::MIN_NODES_PER_RADIUS)
            .max(spacing / 2.0)
            .max(1.0);
        let node_cells = (blur::power_of_two_below(coarsest) as i32).min(coverage::MAX_NODE_CELLS);
        if node_cells == 1 && self.sampling.is_anchored_at(self.map.stride_px()) {
            return Method::Direct(Kernel::with_radius(radius));
        }
        let node = f64::from(node_cells);
        let sigma = radius / blur::SIGMAS_PER_RADIUS;
        let variance = sigma * sigma + prefilter_variance(spacing);
        let remaining =
            (variance - coverage::variance(node_cells)) / (node * node) - spline::VARIANCE;
        let sigma_nodes = remaining.max(0.0).sqrt();
        let reach = if radius >= blur::MIN_NODES_PER_RADIUS * node {
            // Sharing cells and the spline reach three nodes, less two cells, between them.
            ((blur::SIGMAS_PER_RADIUS * variance.sqrt() + 2.0) / node) as i32 - 3
        } else {
            (blur::SIGMAS_PER_RADIUS * sigma_nodes).ceil() as i32
        };
        Method::Interpolated {
            node_cells,
            kernel: Kernel::gaussian(sigma_nodes, reach),
        }
    }
}

/// The box around all that is not zero.
fn occupied(mask: &Grid<f32>) -> Option<Region> {
    let region = mask.region();
    let in_row = |y| Some(Region::new(trim(region.left, mask.row(y))?.0, y..y + 1));
    region.rows().filter_map(in_row).reduce(Region::union)
}

/// Pushes a pixel that rounding took across the outline back to its side, so thin lines survive.
fn keep_side(rounded: f32, is_inside: bool) -> f32 {
    if (rounded > 0.5) == is_inside {
        rounded
    } else {
        (0.5 + 2.5 * (0.5 - rounded)).clamp(0.0, 1.0)
    }
}

/// Narrows a rounded mask's edge to about one map pixel.
fn sharpen(rounded: f32) -> f32 {
    let t = ((rounded - 0.35) / 0.3).clamp(0.0, 1.0);
    // Where several terrains meet, none may reach a half; the faint cube still decides among them.
    t * t * (3.0 - 2.0 * t) + 0.001 * rounded * rounded * rounded
}
