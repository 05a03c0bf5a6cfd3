//! Cubic B-spline interpolation: its slope is continuous, and it never overshoots.

use std::ops::Range;

use super::{Grid, Region, Sampling};

/// The spline blurs a little: this is its variance, in nodes squared.
pub const VARIANCE: f64 = 1.0 / 3.0;

/// Reads a grid of nodes at the samples of one region.
pub struct Resampler {
    region: Region,
    columns: Vec<Taps>,
    rows: Vec<Taps>,
}

/// The four nodes that make one sample, along one axis.
#[derive(Clone, Copy)]
struct Taps {
    first: i32,
    weights: [f32; 4],
}

impl Resampler {
    /// For nodes that lie every `node_spacing_px` from the map's corner. `region` is not empty.
    pub fn new(sampling: &Sampling, region: Region, node_spacing_px: f64) -> Self {
        let taps = |position_px: f64| Taps::at(position_px / node_spacing_px);
        Self {
            region,
            columns: region.columns().map(|x| taps(sampling.x_px(x))).collect(),
            rows: region.rows().map(|y| taps(sampling.y_px(y))).collect(),
        }
    }

    /// The nodes that it reads.
    pub fn nodes(&self) -> Region {
        let read = |taps: &[Taps]| taps[0].first..taps[taps.len() - 1].first + 4;
        Region::new(read(&self.columns), read(&self.rows))
    }

    /// Narrowed to the samples that read any of `nodes`, if there are any.
    pub fn touching(&self, nodes: Region) -> Option<Self> {
        let touching = |taps: &[Taps], nodes: Range<i32>| {
            let start = taps.partition_point(|taps| taps.first + 4 <= nodes.start);
            start..taps.partition_point(|taps| taps.first < nodes.end)
        };
        let columns = touching(&self.columns, nodes.columns());
        let rows = touching(&self.rows, nodes.rows());
        let from = |start: i32, r: &Range<usize>| start + r.start as i32..start + r.end as i32;
        let region = Region::new(
            from(self.region.left, &columns),
            from(self.region.top, &rows),
        );
        (!region.is_empty()).then(|| Self {
            region,
            columns: self.columns[columns].to_vec(),
            rows: self.rows[rows].to_vec(),
        })
    }

    /// `nodes` must cover [`Self::nodes`].
    pub fn resample(&self, nodes: &Grid<f32>) -> Grid<f32> {
        let node_rows = self.nodes().rows();
        let mut widened = Grid::filled(Region::new(self.region.columns(), node_rows.clone()), 0.0);
        for y in node_rows {
            let row = nodes.row(y);
            for (out, taps) in widened.row_mut(y).iter_mut().zip(&self.columns) {
                let read = &row[(taps.first - nodes.region().left) as usize..][..4];
                *out = taps.sum([read[0], read[1], read[2], read[3]]);
            }
        }
        let mut samples = Grid::filled(self.region, 0.0);
        for (y, taps) in self.region.rows().zip(&self.rows) {
            let out = samples.row_mut(y);
            let read = [0, 1, 2, 3].map(|dy| &widened.row(taps.first + dy)[..out.len()]);
            for (x, out) in out.iter_mut().enumerate() {
                *out = taps.sum([read[0][x], read[1][x], read[2][x], read[3][x]]);
            }
        }
        samples
    }
}

impl Taps {
    fn at(position: f64) -> Self {
        let node = position.floor();
        let (after, before) = (position - node, 1.0 - (position - node));
        let outer = |t: f64| t * t * t / 6.0;
        let inner = |t: f64| (4.0 + t * t * (3.0 * t - 6.0)) / 6.0;
        let weights = [outer(before), inner(after), inner(before), outer(after)];
        Self {
            first: node as i32 - 1,
            weights: weights.map(|weight| weight as f32),
        }
    }

    fn sum(self, nodes: [f32; 4]) -> f32 {
        let weights = self.weights;
        (nodes[0] * weights[0] + nodes[1] * weights[1])
            + (nodes[2] * weights[2] + nodes[3] * weights[3])
    }
}
