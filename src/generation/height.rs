//! Steps 3 and 4: each terrain's noise is mixed by weight, and the result is smoothed.

use super::bleed::{Weights, prefilter_variance};
use super::noises::{self, Role};
use crate::foundation::blur::{self, Kernel};
use crate::foundation::spline::{self, Resampler};
use crate::foundation::{Grid, Region, Sampling};

pub fn mix(all: &[Weights], seed: i64, sampling: &Sampling, region: Region) -> Grid<f32> {
    let mut mixed = Grid::filled(region, 0.0);
    for weights in all {
        let height = &weights.terrain.height;
        let middle = f64::midpoint(height.bottom, height.top) as f32;
        let swing = ((height.top - height.bottom) / 2.0) as f32;
        let scale = if swing > 0.0 { height.scale } else { 0.0 };
        let noise = noises::scaled(seed, Role::Height, scale, height.offset);
        let mut rows = noise.rows(sampling, weights.grid.region().columns());
        for (y, columns, weights) in weights.spans(region) {
            let inputs = weights.iter().zip(rows.row(y, columns.clone()));
            for (mixed, (weight, noise)) in mixed.span_mut(y, columns).iter_mut().zip(inputs) {
                *mixed += weight * (middle + swing * noise);
            }
        }
    }
    mixed
}

/// The `hfsmooth` blur for one output.
///
/// A narrow one runs on the output's own samples. For a wide one, heights are mixed and blurred on
/// a coarser working grid, anchored to the map, and then interpolated.
pub struct Smoothing {
    output: Sampling,
    working: Sampling,
    kernel: Kernel,
}

impl Smoothing {
    pub fn new(radius_px: f64, output: Sampling) -> Self {
        let node_px = Self::working_spacing_px(radius_px, output.spacing_px());
        let radius = radius_px / node_px;
        if node_px <= output.spacing_px() {
            return Self {
                output,
                working: output,
                kernel: Kernel::with_radius(radius),
            };
        }
        let sigma = radius / blur::SIGMAS_PER_RADIUS;
        let already = spline::VARIANCE + prefilter_variance(node_px) / (node_px * node_px);
        // The spline and the prefilter reach the last three nodes.
        let kernel = Kernel::gaussian((sigma * sigma - already).sqrt(), radius as i32 - 3);
        Self {
            output,
            working: Sampling::anchored(output.map_size(), node_px),
            kernel,
        }
    }

    pub fn working_spacing_px(radius_px: f64, output_spacing_px: f64) -> f64 {
        let coarsest_px = radius_px / blur::MIN_NODES_PER_RADIUS;
        if coarsest_px < 2.0 * output_spacing_px {
            output_spacing_px
        } else {
            blur::power_of_two_below(coarsest_px)
        }
    }

    /// Where heights are to be mixed.
    pub fn working_sampling(&self) -> &Sampling {
        &self.working
    }

    /// The working samples that `region` of the output needs.
    pub fn source(&self, region: Region) -> Region {
        let nodes = self
            .resampler(region)
            .map_or(region, |resampler| resampler.nodes());
        nodes
            .expanded(self.kernel.reach())
            .intersection(self.working.bounds())
    }

    /// `mixed` covers [`Self::source`].
    pub fn smooth(&self, mixed: &Grid<f32>, region: Region) -> Grid<f32> {
        let blurred = |nodes: Region| {
            self.kernel
                .blur(&mixed.reframed(nodes.expanded(self.kernel.reach())), nodes)
        };
        let mut heights = match self.resampler(region) {
            Some(resampler) => resampler.resample(&blurred(resampler.nodes())),
            None => blurred(region),
        };
        // Rounding can stray past either end.
        heights
            .cells_mut()
            .iter_mut()
            .for_each(|height| *height = height.clamp(0.0, 1.0));
        heights
    }

    fn resampler(&self, region: Region) -> Option<Resampler> {
        (self.working != self.output)
            .then(|| Resampler::new(&self.output, region, self.working.spacing_px()))
    }
}
