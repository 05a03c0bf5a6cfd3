//! The ground terrains' own heights, mixed by their weights and then smoothed.

mod image;
mod landform;
pub mod rise;
mod smooth;

use std::sync::{Arc, Mutex, PoisonError};

use self::image::ImageRows;
use self::landform::LandformRows;
use self::rise::Rises;
use self::smooth::Smoothing;
use crate::foundation::{Grid, Region, Sampling};
use crate::generation::footprint::{Reach, Resolution};
use crate::generation::masks::bleed::{Bleed, Weights};
use crate::generation::noises::Anchor;
use crate::generation::stage::{Earlier, Edit, Inputs, Patch, Request, Stage};
use crate::model::{Description, Terrain};

pub struct Ground {
    rises: Rises,
    /// For each grid that has been asked for: the output's, and the coarser ones of later stages.
    smoothings: Mutex<Vec<(Sampling, Arc<Smoothing>)>>,
}

impl Stage for Ground {
    fn new(inputs: &Inputs) -> Self {
        Self {
            rises: Rises::new(&inputs.landscape, inputs.stride_px()),
            smoothings: Mutex::default(),
        }
    }

    fn margin_px(description: &Description, _: Resolution) -> f64 {
        description.smoothing_px
    }

    fn reach(terrain: &Terrain, resolution: Resolution) -> Reach {
        Reach {
            rise_px: rise::reach_px(terrain, resolution.stride_px),
            ..Reach::of_weight(terrain, resolution)
        }
    }

    fn inherit(&mut self, old: Self, edit: &Edit) {
        self.rises.inherit(old.rises, edit.invalidation);
    }

    fn run<'a>(&self, request: Request, earlier: Earlier<'a>) -> Patch<'a> {
        let (sampling, region, inputs) = (request.sampling, request.region, earlier.inputs);
        let (heights, ground) = match &*self.smoothing(inputs, sampling) {
            Smoothing::Narrow(kernel) => {
                let needed = region.expanded(kernel.reach());
                let (mixed, weights) =
                    self.mixed(inputs, sampling, needed.intersection(sampling.bounds()));
                (kernel.blur(&mixed.reframed(needed), region), weights)
            }
            Smoothing::Wide(wide) => (
                wide.heights(sampling, region, &|cells, region| {
                    self.mixed(inputs, cells, region).0
                }),
                Bleed::new(&inputs.ground, sampling).weights(region),
            ),
        };
        Patch {
            ground,
            ..Patch::new(heights)
        }
    }
}

impl Ground {
    fn smoothing(&self, inputs: &Inputs, sampling: &Sampling) -> Arc<Smoothing> {
        let lock = self.smoothings.lock();
        let mut all = lock.unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = all.iter().find(|(own, _)| own == sampling) {
            return known.clone();
        }
        let radius_px = inputs.description().smoothing_px;
        let new = Arc::new(Smoothing::new(radius_px, sampling, inputs.stride_px()));
        all.push((*sampling, new.clone()));
        new
    }

    fn mixed<'a>(
        &self,
        inputs: &'a Inputs,
        sampling: &Sampling,
        region: Region,
    ) -> (Grid<f32>, Vec<Weights<'a>>) {
        let description = inputs.description();
        let all = Bleed::new(&inputs.ground, sampling).weights(region);
        let mut mixed = Grid::filled(region, 0.0);
        for weights in &all {
            let (height, within) = (&weights.terrain.height, weights.grid.region());
            if let Some(image) = &height.image {
                let mut rows = ImageRows::new(image, description.span, sampling, within.columns());
                for (y, columns, weights) in weights.spans(region) {
                    let inputs = weights.iter().zip(rows.row(y, columns.clone()));
                    let sums = mixed.span_mut(y, columns);
                    for (mixed, (weight, height)) in sums.iter_mut().zip(inputs) {
                        *mixed += weight * height;
                    }
                }
                continue;
            }
            let middle = f64::midpoint(height.bottom, height.top) as f32;
            let swing = ((height.top - height.bottom) / 2.0) as f32;
            let rise = self.rises.rise(weights.terrain, sampling, within);
            let noises = LandformRows::noises(height, Anchor::of(description));
            let mut rows = LandformRows::new(height, &noises, sampling, within.columns());
            let beneath = description.first_image().filter(|_| height.is_on_image);
            let mut beneath = beneath
                .map(|image| ImageRows::new(image, description.span, sampling, within.columns()));
            // On an image, the noise is scaled by the headroom between the image's height and 1.
            let relief = swing / (1.0 - height.bottom as f32).max(1e-6);
            for (y, columns, weights) in weights.spans(region) {
                let rise = rise.as_ref().map(|rise| rise.span(y, columns.clone()));
                let inputs = weights.iter().zip(rows.row(y, columns.clone(), rise));
                let cells = mixed.span_mut(y, columns.clone()).iter_mut().zip(inputs);
                if let Some(beneath) = &mut beneath {
                    for ((mixed, (weight, noise)), base) in cells.zip(beneath.row(y, columns)) {
                        *mixed += weight * (base + (1.0 - base) * relief * (1.0 + noise));
                    }
                } else {
                    for (mixed, (weight, noise)) in cells {
                        *mixed += weight * (middle + swing * noise);
                    }
                }
            }
        }
        (mixed, all)
    }
}
