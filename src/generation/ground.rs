//! Steps 2 to 4: the ground terrains' heights, mixed by weight and smoothed.

use super::bleed::{Bleed, Weights};
use super::crumble::CrumbledMap;
use super::image::ImageRows;
use super::landform::LandformRows;
use super::reach::Effect;
use super::rise::Rises;
use super::smooth::Smoothing;
use crate::foundation::{Grid, Region, Sampling};
use crate::model::{Description, Landscape};

pub struct Ground {
    map: CrumbledMap,
    rises: Rises,
}

/// A grid that the ground is read on: the output's, or a coarser one that a later step needs.
pub struct Lattice {
    pub sampling: Sampling,
    smoothing: Smoothing,
}

impl Ground {
    pub fn new(landscape: &Landscape, stride_px: i32) -> Self {
        Self {
            map: CrumbledMap::new(landscape, &landscape.ground, stride_px),
            rises: Rises::new(landscape, stride_px),
        }
    }

    pub fn inherit(&mut self, old: Self, effect: &Effect) {
        self.map.inherit(old.map, effect);
        self.rises.inherit(old.rises, effect);
    }

    pub fn description(&self) -> &Description {
        self.map.description()
    }

    pub fn lattice(&self, sampling: Sampling) -> Lattice {
        let smoothing = Smoothing::new(
            self.description().smoothing_px,
            &sampling,
            self.map.stride_px(),
        );
        Lattice {
            sampling,
            smoothing,
        }
    }

    /// A lattice of nodes that lie `node_px` apart.
    pub fn nodes(&self, node_px: f64) -> Lattice {
        self.lattice(Sampling::anchored(self.map.painted().size(), node_px))
    }

    /// The heights in `region`, which is on the map, and weights that cover it.
    pub fn heights(&self, lattice: &Lattice, region: Region) -> (Grid<f32>, Vec<Weights<'_>>) {
        let sampling = &lattice.sampling;
        match &lattice.smoothing {
            Smoothing::Narrow(kernel) => {
                let needed = region.expanded(kernel.reach());
                let (mixed, weights) = self.mixed(sampling, needed.intersection(sampling.bounds()));
                (kernel.blur(&mixed.reframed(needed), region), weights)
            }
            Smoothing::Wide(wide) => (
                wide.heights(sampling, region, &|cells, region| {
                    self.mixed(cells, region).0
                }),
                Bleed::new(&self.map, sampling).weights(region),
            ),
        }
    }

    fn mixed(&self, sampling: &Sampling, region: Region) -> (Grid<f32>, Vec<Weights<'_>>) {
        let all = Bleed::new(&self.map, sampling).weights(region);
        let mut mixed = Grid::filled(region, 0.0);
        for weights in &all {
            let (height, within) = (&weights.terrain.height, weights.grid.region());
            if let Some(image) = &height.image {
                let mut rows =
                    ImageRows::new(image, self.description().span, sampling, within.columns());
                for (y, columns, weights) in weights.spans(region) {
                    let inputs = weights.iter().zip(rows.row(y, columns.clone()));
                    for (mixed, (weight, height)) in
                        mixed.span_mut(y, columns).iter_mut().zip(inputs)
                    {
                        *mixed += weight * height;
                    }
                }
                continue;
            }
            let middle = f64::midpoint(height.bottom, height.top) as f32;
            let swing = ((height.top - height.bottom) / 2.0) as f32;
            let rise = self.rises.rise(weights.terrain, sampling, within);
            let noises =
                LandformRows::noises(height, super::noises::Anchor::of(self.description()));
            let mut rows = LandformRows::new(height, &noises, sampling, within.columns());
            let beneath = self
                .description()
                .first_image()
                .filter(|_| height.is_on_image);
            let mut beneath = beneath.map(|image| {
                ImageRows::new(image, self.description().span, sampling, within.columns())
            });
            // Its relief shrinks with the room that is left under the ceiling.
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
