//! Gaussian blurs.
//!
//! Each output is a sum in a fixed order, with no running state, so tiling never changes it. A wide
//! blur stays cheap by running on a coarser grid, which a spline then interpolates.

use fearless_simd::{Simd, SimdBase, f32x16};

use super::curve::smoothstep;
use super::simd::{LANES, vectorised};
use super::{Grid, Region, spline};

/// A blur's radius is this many standard deviations.
const SIGMAS_PER_RADIUS: f64 = 3.0;

/// The fewest nodes per radius that keep a blurred step edge within 2% of the true one.
const MIN_NODES_PER_RADIUS: f64 = 12.0;

/// The spacing of the coarsest nodes that a blur of `radius` may run on: a power of two, or zero.
pub fn coarsest_nodes(radius: f64) -> f64 {
    // Above a spacing of four cells, nodes are so few that doubling them for accuracy costs
    // nothing.
    power_of_two_below((radius / MIN_NODES_PER_RADIUS).min(4.0).max(radius / 24.0))
}

/// The largest power of two that is at most `value`, which must not be negative.
pub fn power_of_two_below(value: f64) -> f64 {
    const EXPONENT_BITS: u64 = 0x7ff << 52;
    f64::from_bits(value.to_bits() & EXPONENT_BITS)
}

/// The centre tap of a symmetric filter, and those on one side of it.
#[derive(Clone, Debug)]
pub struct Kernel(Vec<f32>);

impl Kernel {
    /// A Gaussian of `radius` nodes.
    pub fn with_radius(radius: f64) -> Self {
        Self::gaussian(radius / SIGMAS_PER_RADIUS, radius as i32)
    }

    /// The kernel for a blur of `radius` cells, widened by `extra_variance`, on nodes `node_cells`
    /// apart. It leaves out the variance that downsampling and spline upsampling add.
    pub fn for_nodes(radius: f64, extra_variance: f64, node_cells: i32) -> Self {
        /// The share of its variance that a Gaussian keeps when it is cut off at its radius.
        const KEPT: f64 = 0.973;
        let node = f64::from(node_cells);
        let variance = radius * radius / (SIGMAS_PER_RADIUS * SIGMAS_PER_RADIUS) + extra_variance;
        let downsampling = (node * node - 1.0) / 6.0;
        let remaining =
            ((KEPT * variance - downsampling) / (node * node) - spline::VARIANCE).max(0.0);
        let reach = if radius >= MIN_NODES_PER_RADIUS * node {
            // Downsampling and the spline together reach three nodes less two cells.
            ((SIGMAS_PER_RADIUS * variance.sqrt() + 2.0) / node) as i32 - 3
        } else {
            (SIGMAS_PER_RADIUS * remaining.sqrt()).ceil() as i32
        };
        Self::with_variance(remaining, reach)
    }

    /// Cutting a Gaussian off narrows it, so this searches for the sigma that makes up for that.
    fn with_variance(variance: f64, reach: i32) -> Self {
        let (mut low, mut high) = (0.0, variance.sqrt() + 1.0);
        for _ in 0..16 {
            let sigma = f64::midpoint(low, high);
            let taps = (0..).zip(Self::gaussian(sigma, reach).0);
            let found: f64 = taps
                .map(|(i, tap)| 2.0 * f64::from(i * i) * f64::from(tap))
                .sum();
            if found < variance {
                low = sigma;
            } else {
                high = sigma;
            }
        }
        Self::gaussian(high, reach)
    }

    /// A Gaussian of `sigma` nodes, cut off after `reach` of them.
    pub fn gaussian(sigma: f64, reach: i32) -> Self {
        let tap = |i: i32| libm::exp(-f64::from(i * i) / (2.0 * sigma * sigma));
        let taps: Vec<f64> = std::iter::once(1.0).chain((1..=reach).map(tap)).collect();
        let total = 2.0 * taps.iter().sum::<f64>() - 1.0;
        Self(taps.iter().map(|tap| (tap / total) as f32).collect())
    }

    /// A flat-topped kernel that falls smoothly to zero near `radius` nodes. It is not normalised.
    pub fn plateau(radius: f64) -> Self {
        let tap =
            |i: i32| smoothstep(((radius + 1.0 - f64::from(i)) / (0.4 * radius + 1.0)) as f32);
        Self((0..=radius.ceil() as i32).map(tap).collect())
    }

    /// It sharpens by as much as the B-spline blurs, so that the spline then passes through the nodes.
    pub fn spline_inverse() -> Self {
        let root = 3.0_f32.sqrt();
        let mut taps: Vec<f32> = std::iter::successors(Some(root), |tap| Some(tap * (root - 2.0)))
            .take(7)
            .collect();
        taps[0] = 1.0 - 2.0 * taps[1..].iter().sum::<f32>();
        Self(taps)
    }

    pub fn reach(&self) -> i32 {
        self.0.len() as i32 - 1
    }

    /// Blurs `region` of `source`, which must extend [`Self::reach`] beyond it.
    pub fn blur(&self, source: &Grid<f32>, region: Region) -> Grid<f32> {
        let reach = self.reach();
        if reach == 0 {
            return Grid::filled(region, ()).zip_map(source, |(), value| value * self.0[0]);
        }
        // `vertical` is padded so that whole vectors can be read.
        let width = region.expanded(reach).width();
        let mut vertical = vec![0.0; width + 2 * LANES];
        let mut blurred = Grid::filled(region, 0.0);
        vectorised!(simd => for y in region.rows() {
            let corner = source.offset(region.left - reach, y - reach);
            self.sum(simd, &mut vertical[..width], &source.cells()[corner..], source.region().width());
            self.sum(simd, blurred.row_mut(y), &vertical, 1);
        });
        blurred
    }

    /// Convolves `values`. The first output's first tap is at index 0, and taps are `stride` apart.
    #[inline(always)]
    fn sum<S: Simd>(&self, simd: S, out: &mut [f32], values: &[f32], stride: usize) {
        let (centre, count) = (self.reach() as usize * stride, out.len());
        let taps = || (stride..).step_by(stride).zip(&self.0[1..]);
        if values.len() < 2 * (centre + LANES) {
            for (at, out) in (centre..).zip(out) {
                *out = taps().fold(values[at] * self.0[0], |sum, (away, tap)| {
                    sum + (values[at - away] + values[at + away]) * tap
                });
            }
            return;
        }
        // Two vectors at a time, to hide the additions' latency. The last pair overlaps the one
        // before.
        for start in (0..count)
            .step_by(2 * LANES)
            .map(|start| start.min(count.saturating_sub(2 * LANES)))
        {
            let at = centre + start;
            let [mut first, mut second] = pair(simd, &values[at..]);
            (first, second) = (first * self.0[0], second * self.0[0]);
            for (away, &tap) in taps() {
                let (before, after) = (
                    pair(simd, &values[at - away..]),
                    pair(simd, &values[at + away..]),
                );
                first += (before[0] + after[0]) * tap;
                second += (before[1] + after[1]) * tap;
            }
            if count < 2 * LANES {
                out.copy_from_slice(&[first.to_array(), second.to_array()].as_flattened()[..count]);
            } else {
                first.store_slice(&mut out[start..][..LANES]);
                second.store_slice(&mut out[start + LANES..][..LANES]);
            }
        }
    }
}

#[inline(always)]
fn pair<S: Simd>(simd: S, values: &[f32]) -> [f32x16<S>; 2] {
    let (first, second) = values[..2 * LANES].split_at(LANES);
    [
        f32x16::from_slice(simd, first),
        f32x16::from_slice(simd, second),
    ]
}

/// The cells that contribute to `nodes`, which lie `node_cells` apart.
pub fn cells_feeding(nodes: Region, node_cells: i32) -> Region {
    let feeding = |r: std::ops::Range<i32>| (r.start - 1) * node_cells + 1..r.end * node_cells;
    Region::new(feeding(nodes.columns()), feeding(nodes.rows()))
}

/// Downsamples `cells` to `nodes` with a tent filter. `cells` covers [`cells_feeding`].
pub fn shared_between_nodes(cells: &Grid<f32>, nodes: Region, node_cells: i32) -> Grid<f32> {
    let share = |away: i32| (node_cells - away.abs()) as f32 / (node_cells * node_cells) as f32;
    let tent = Kernel((0..node_cells).map(share).collect());
    let mut vertical = vec![0.0; cells.region().width()];
    let mut shared = Grid::filled(nodes, 0.0);
    for y in nodes.rows() {
        let corner = cells.offset(cells.region().left, y * node_cells - tent.reach());
        vectorised!(simd => tent.sum(simd, &mut vertical, &cells.cells()[corner..], cells.region().width()));
        let windows = vertical
            .windows(2 * node_cells as usize - 1)
            .step_by(node_cells as usize);
        for (node, window) in shared.row_mut(y).iter_mut().zip(windows) {
            *node = (1 - node_cells..)
                .zip(window)
                .map(|(dx, cell)| share(dx) * cell)
                .sum();
        }
    }
    shared
}
