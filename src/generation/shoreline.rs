//! Moves the edge of the water, and lays terrains over a patch, where the ground has been reshaped.

use super::masks::bleed::{Bleed, Weights, occupied};
use super::stage::{Inputs, Patch};
use crate::foundation::curve::smoothstep;
use crate::foundation::{Grid, Sampling};
use crate::model::{Description, Terrain};

/// Tells wet from dry, with a narrow ramp between them that keeps a shore from looking stepped.
#[derive(Clone, Copy)]
pub struct Waterline {
    ramp: f32,
}

impl Waterline {
    pub fn new(description: &Description, sampling: &Sampling) -> Self {
        let spacing_m = sampling.spacing_px() * description.cell_size_m;
        Self {
            ramp: ((0.03 * spacing_m).min(0.3) / description.span.length_m()) as f32,
        }
    }

    /// From 0 where `upper` is no higher than `lower`, to 1 where it clearly is.
    pub fn above(self, upper: f32, lower: f32) -> f32 {
        smoothstep((upper - lower) / self.ramp)
    }
}

impl<'a> Patch<'a> {
    /// Turns a share of each sample's water into the ground that lies beneath it.
    pub fn dry_out(&mut self, inputs: &'a Inputs, sampling: &Sampling, dried: &Grid<f32>) {
        let Some(water) = &mut self.land.water else {
            return;
        };
        let freed = dried.zip_map(water, |dried, wet| dried * wet.share);
        let Some(within) = occupied(&freed) else {
            return;
        };
        water.update(dried, |mut wet, dried| {
            (wet.share, wet.depth) = (wet.share * (1.0 - dried), wet.depth * (1.0 - dried));
            wet
        });
        for outline in self
            .outlines
            .iter_mut()
            .filter(|each| each.terrain.kind.water().is_some())
        {
            outline
                .grid
                .update(dried, |share, dried| share * (1.0 - dried));
        }
        for mut ground in Bleed::new(&inputs.ground, sampling).weights(within) {
            ground.grid.update(&freed, |weight, freed| weight * freed);
            self.outlines.push(ground);
        }
    }

    /// Gives `terrain` a share of each sample, at the cost of all that shows there.
    pub fn overlay(&mut self, terrain: &'a Terrain, shares: &Grid<f32>) {
        if let Some(within) = occupied(shares) {
            for outline in &mut self.outlines {
                outline.grid.update(shares, |own, over| own * (1.0 - over));
            }
            let grid = shares.reframed(within);
            self.outlines.push(Weights { terrain, grid });
        }
    }
}
