//! Each material's share of the samples: the weights that mix the colours, summed by material.

use crate::foundation::{Grid, Region};
use crate::generation::masks::bleed::Span;
use crate::model::Materials;

pub struct MaterialSums<'a> {
    materials: &'a Materials,
    region: Region,
    sums: Vec<Option<Grid<f32>>>,
}

impl<'a> MaterialSums<'a> {
    pub fn new(materials: &'a Materials, region: Region) -> Self {
        Self {
            materials,
            region,
            sums: vec![None; materials.list().len()],
        }
    }

    pub fn add(&mut self, material: &str, spans: &[Span]) {
        let sums = self.sums[self.materials.index_of(material)]
            .get_or_insert_with(|| Grid::filled(self.region, 0.0));
        for (y, columns, weights) in spans {
            for (sum, weight) in sums.span_mut(*y, columns.clone()).iter_mut().zip(*weights) {
                *sum += weight;
            }
        }
    }

    /// The running total is rounded, and not each weight, so they always come to 255.
    pub fn into_weights(mut self) -> Vec<Option<Grid<u8>>> {
        let mut total = Grid::filled(self.region, 0.0);
        for sums in self.sums.iter_mut().flatten() {
            total = total.zip_map(sums, |before, own| before + own);
            sums.clone_from(&total);
        }
        let mut before = Grid::filled(self.region, 0_u8);
        let mut weights = |so_far: Grid<f32>| {
            let so_far = so_far.zip_map(&total, |so_far, total| {
                if total > 0.0 {
                    (so_far / total * 255.0 + 0.5) as u8
                } else {
                    255
                }
            });
            let own = so_far.zip_map(&before, u8::saturating_sub);
            before = so_far;
            own
        };
        let sums = self.sums.into_iter();
        sums.map(|sums| sums.map(&mut weights)).collect()
    }
}
