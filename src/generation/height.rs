//! Step 3: each terrain's noise is mixed by weight.

use super::bleed::Weights;
use super::noises::{self, Role};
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
