//! Gaussian blurs.
//!
//! Each output is a sum in a fixed order, with no running state, so tiling changes no bit.
//! A wide blur stays cheap by running on a coarser grid, which a spline then interpolates.

use super::{Grid, Region};

/// A blur's radius is this many standard deviations.
pub const SIGMAS_PER_RADIUS: f64 = 3.0;

/// A coarser grid must keep this many nodes within the radius to stay within 2% of a step.
pub const MIN_NODES_PER_RADIUS: f64 = 10.0;

/// The largest power of two that is at most `value`, which must be positive.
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

    /// A Gaussian of `sigma` nodes, cut off after `reach` of them.
    pub fn gaussian(sigma: f64, reach: i32) -> Self {
        let tap = |i: i32| libm::exp(-f64::from(i * i) / (2.0 * sigma * sigma));
        let taps: Vec<f64> = std::iter::once(1.0).chain((1..=reach).map(tap)).collect();
        let total = 2.0 * taps.iter().sum::<f64>() - 1.0;
        Self(taps.iter().map(|tap| (tap / total) as f32).collect())
    }

    pub fn reach(&self) -> i32 {
        self.0.len() as i32 - 1
    }

    /// Blurs `region` of `source`, which must extend [`Self::reach`] beyond it.
    pub fn blur(&self, source: &Grid<f32>, region: Region) -> Grid<f32> {
        let reach = self.reach();
        let columns = region.expanded(reach).columns();
        let mut vertical = vec![0.0; columns.len()];
        let mut blurred = Grid::filled(region, 0.0);
        for y in region.rows() {
            self.sum(&mut vertical, |dy| source.span(y + dy, columns.clone()));
            self.sum(blurred.row_mut(y), |dx| &vertical[(reach + dx) as usize..]);
        }
        blurred
    }

    fn sum<'a>(&self, out: &mut [f32], shifted: impl Fn(i32) -> &'a [f32]) {
        for (out, centre) in out.iter_mut().zip(shifted(0)) {
            *out = centre * self.0[0];
        }
        for (offset, &tap) in (1..).zip(&self.0[1..]) {
            for ((out, before), after) in out.iter_mut().zip(shifted(-offset)).zip(shifted(offset))
            {
                *out += (before + after) * tap;
            }
        }
    }
}
