//! Cubic B-spline interpolation: its slope is continuous, and it never overshoots.

use std::ops::Range;

use fearless_simd::{SimdBase, f32x16, u8x64};

use super::simd::{LANES, bytes_of_lane, load, vectorised};
use super::{Grid, Region, Sampling};

/// The spline blurs a little: this is its variance, in nodes squared.
pub const VARIANCE: f64 = 1.0 / 3.0;

/// Interpolates a grid of nodes at the samples of one region.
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
        let widened = self.widened(nodes);
        let mut samples = Grid::filled(self.region, 0.0);
        vectorised!(for (y, &taps) in self.region.rows().zip(&self.rows) {
            let out = samples.row_mut(y);
            let read = |dy| &widened.row(taps.first + dy)[..out.len()];
            let read = [read(0), read(1), read(2), read(3)];
            for (x, out) in out.iter_mut().enumerate() {
                *out = taps.sum([read[0][x], read[1][x], read[2][x], read[3][x]]);
            }
        });
        samples
    }

    /// The horizontal pass: each row of nodes at the samples' columns, padded to whole vectors.
    fn widened(&self, nodes: &Grid<f32>) -> Grid<f32> {
        let Region { left, .. } = self.region;
        let width = self.columns.len().next_multiple_of(LANES) as i32;
        let mut widened = Grid::filled(Region::new(left..left + width, self.nodes().rows()), 0.0);
        let rows = widened.region().rows();
        vectorised!(simd => for (columns, x) in self.columns.chunks(LANES).zip((left..).step_by(LANES)) {
            let first = columns[0].first;
            let read = |y| &nodes.cells()[nodes.offset(first, y)..];
            if columns[columns.len() - 1].first - first >= LANES as i32 {
                // The nodes are denser than the samples, so these taps span more than one vector.
                for y in rows.clone() {
                    for (out, taps) in widened.span_mut(y, x..x + LANES as i32).iter_mut().zip(columns) {
                        let read = &read(y)[(taps.first - first) as usize..];
                        *out = taps.sum([read[0], read[1], read[2], read[3]]);
                    }
                }
                continue;
            }
            let (mut picks, mut weights) = ([[0; 4]; LANES], [[0.0; LANES]; 4]);
            for (lane, taps) in columns.iter().enumerate() {
                picks[lane] = bytes_of_lane((taps.first - first) as usize);
                (0..4).for_each(|tap| weights[tap][lane] = taps.weights[tap]);
            }
            let picks = u8x64::from_slice(simd, picks.as_flattened());
            for y in rows.clone() {
                let mut parts = [f32x16::splat(simd, 0.0); 4];
                for (tap, part) in parts.iter_mut().enumerate() {
                    *part = load(simd, &read(y)[tap..]).swizzle_dyn(picks) * f32x16::load_array(simd, weights[tap]);
                }
                ((parts[0] + parts[1]) + (parts[2] + parts[3])).store_slice(widened.span_mut(y, x..x + LANES as i32));
            }
        });
        widened
    }
}

impl Taps {
    fn at(position: f64) -> Self {
        let node = super::curve::whole_below(position) as f64;
        let (after, before) = (position - node, 1.0 - (position - node));
        let outer = |t: f64| t * t * t / 6.0;
        let inner = |t: f64| (4.0 + t * t * (3.0 * t - 6.0)) / 6.0;
        let weights = [outer(before), inner(after), inner(before), outer(after)];
        Self {
            first: node as i32 - 1,
            weights: weights.map(|weight| weight as f32),
        }
    }

    #[inline]
    fn sum(self, nodes: [f32; 4]) -> f32 {
        let weights = self.weights;
        (nodes[0] * weights[0] + nodes[1] * weights[1])
            + (nodes[2] * weights[2] + nodes[3] * weights[3])
    }
}
