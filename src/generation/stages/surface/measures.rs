//! What colours and objects go by, at each sample. Each grid is made when it is first read.

use std::cell::OnceCell;

use crate::foundation::curve::slope_degrees;
use crate::foundation::{Grid, Region, Sampling};
use crate::generation::drainage::{Maps, NodeMap};
use crate::generation::slope::Slopes;
use crate::generation::stage::Inputs;
use crate::model::Measure;

pub struct Measures<'a> {
    inputs: &'a Inputs,
    sampling: &'a Sampling,
    region: Region,
    /// Where the map goes on, these two reach a sample beyond the region.
    pub heights: &'a Grid<f32>,
    pub gullies: Option<&'a Grid<f32>>,
    gradients: OnceCell<Grid<[f32; 2]>>,
    /// At each measure's index.
    grids: [OnceCell<Grid<f32>>; 5],
}

impl<'a> Measures<'a> {
    pub fn new(
        inputs: &'a Inputs,
        sampling: &'a Sampling,
        region: Region,
        heights: &'a Grid<f32>,
        gullies: Option<&'a Grid<f32>>,
    ) -> Self {
        Self {
            inputs,
            sampling,
            region,
            heights,
            gullies,
            gradients: OnceCell::new(),
            grids: Default::default(),
        }
    }

    /// How far a range's `gullies`, `shade` or `ragged` moves a measure, at full strength.
    pub fn furthest_move(measure: Measure) -> f32 {
        match measure {
            Measure::Height => 0.2,
            Measure::Slope => 20.0,
            Measure::Wetness | Measure::Sediment | Measure::Aspect => 0.5,
        }
    }

    pub fn of(&self, measure: Measure) -> &Grid<f32> {
        let known = &self.grids[measure as usize];
        let solved = |map: fn(&Maps) -> &NodeMap| {
            let sampled = self.inputs.drainage.sample(map, self.sampling, self.region);
            sampled.unwrap_or_else(|| Grid::filled(self.region, measure.usual(0.0)))
        };
        match measure {
            Measure::Height => self.heights,
            Measure::Slope => known.get_or_init(|| {
                self.by_gradient(|[east, south]| {
                    slope_degrees((east * east + south * south).sqrt())
                })
            }),
            Measure::Wetness => known.get_or_init(|| solved(|maps| &maps.wetness)),
            Measure::Sediment => known.get_or_init(|| solved(|maps| &maps.sediment)),
            // Ground that rises to the south faces north. A gentle slope faces no way much.
            Measure::Aspect => known.get_or_init(|| {
                self.by_gradient(|[east, south]| {
                    0.5 + 0.5 * south / (east * east + south * south + 0.09).sqrt()
                })
            }),
        }
    }

    fn by_gradient(&self, value: impl Fn([f32; 2]) -> f32 + Copy) -> Grid<f32> {
        let gradients = self.gradients.get_or_init(|| {
            Slopes::new(self.inputs.description(), self.sampling).of(self.heights, self.region)
        });
        let mut values = Grid::filled(self.region, 0.0);
        values.update(gradients, move |_, gradient| value(gradient));
        values
    }
}
