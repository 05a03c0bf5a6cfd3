//! One octave of a noise, between the nearest rows of its lattice.

use fearless_simd::{Simd, SimdBase, f32x16, u8x64};

use super::{Basis, Noise, scramble};
use crate::foundation::curve::whole_below;
use crate::foundation::simd::{LANES, Lanes, bytes_of_lane, vectorised};

pub struct Octave {
    basis: Basis,
    key: u64,
    strength: f32,
    y_axis: LatticeAxis,
    /// The lattice columns under the samples.
    lattice_columns: Vec<u64>,
    blocks: Vec<Block>,
    /// The gradients' x and y components at each lattice column, or its value alone, padded by one vector.
    gradients: [Vec<f32>; 2],
    /// The first of the cached lattice rows: two for gradients, and four for values. They are kept in a ring.
    north_row: Option<u64>,
    /// What each part of [`Block::expanded`] is multiplied by, at the current sample row.
    weights: [f32; 4],
}

/// One vector of samples, and where they lie between the lattice columns.
#[derive(Clone, Default)]
#[repr(C, align(64))]
struct Block {
    /// The noise along each cached lattice row. With gradients, its slope southward follows each.
    expanded: [Lanes; 4],
    /// What the west x, west y, east x and east y of the gradients are multiplied by, or the four values.
    factors: [Lanes; 4],
    /// For each sample, the swizzle indices of its western gradient, relative to `first`. The
    /// eastern gradient follows it.
    picks: [[u8; 4]; LANES],
    /// An index into `lattice_columns`.
    first: usize,
    /// Whether the gradients span more than one vector, as when the noise is finer than the
    /// samples.
    is_sparse: bool,
}

impl Octave {
    /// `xs_px` are the samples' places in the noise.
    pub fn new(noise: &Noise, index: u32, cell_px: f64, xs_px: &[f64]) -> Self {
        let key = scramble(noise.key ^ u64::from(index));
        // A lattice of values must be finer than one of gradients to give features of the same size.
        let (cell_px, gain, taps) = match noise.basis {
            Basis::Classic => (cell_px, 1.0, 2),
            Basis::Isotropic => (0.53 * cell_px, 0.8, 4),
        };
        let x_axis = LatticeAxis::new(cell_px, key as u32);
        let mut lattice_columns: Vec<u64> = Vec::new();
        let mut blocks = vec![Block::default(); xs_px.len().div_ceil(LANES)];
        let mut last_west = None;
        vectorised!(
            for (block, xs_px) in blocks.iter_mut().zip(xs_px.chunks(LANES)) {
                let mut ways = [0.0; LANES];
                for (lane, (x_px, way)) in xs_px.iter().zip(&mut ways).enumerate() {
                    let west;
                    (west, *way) = x_axis.locate(*x_px);
                    if last_west.replace(west) != Some(west) {
                        let ahead = lattice_columns.last().map(|last| last.wrapping_sub(west));
                        let known = ahead
                            .filter(|ahead| *ahead < taps)
                            .map_or(0, |ahead| ahead + 1);
                        lattice_columns.extend((known..taps).map(|tap| west.wrapping_add(tap)));
                    }
                    if lane == 0 {
                        block.first = lattice_columns.len() - taps as usize;
                    }
                    let pick = lattice_columns.len() - taps as usize - block.first;
                    block.is_sparse = pick >= LANES;
                    block.picks[lane] = bytes_of_lane(pick);
                }
                for (lane, t) in ways.into_iter().enumerate() {
                    let eased = ease(t);
                    let factors = match noise.basis {
                        Basis::Classic => {
                            [t * (1.0 - eased), 1.0 - eased, (t - 1.0) * eased, eased]
                        }
                        Basis::Isotropic => spline(t),
                    };
                    for (all, factor) in block.factors.iter_mut().zip(factors) {
                        all[lane] = factor;
                    }
                }
            }
        );
        Self {
            basis: noise.basis,
            key,
            strength: gain * noise.strength(index),
            y_axis: LatticeAxis::new(cell_px, (key >> 32) as u32),
            gradients: [(); 2].map(|()| vec![0.0; lattice_columns.len() + LANES]),
            lattice_columns,
            blocks,
            north_row: None,
            weights: Default::default(),
        }
    }

    #[inline(always)]
    pub fn move_to<S: Simd>(&mut self, simd: S, noise: &Noise, y_px: f64) {
        let (row, t) = self.y_axis.locate(y_px);
        let behind = self
            .north_row
            .replace(row)
            .map_or(u64::MAX, |north| row.wrapping_sub(north));
        if self.basis == Basis::Isotropic {
            for step in 4 - behind.min(4)..4 {
                self.expand_values(simd, row.wrapping_add(step));
            }
            for (step, weight) in spline(t).into_iter().enumerate() {
                self.weights[(row as usize).wrapping_add(step) & 3] = weight * self.strength;
            }
            return;
        }
        for step in 2 - behind.min(2)..2 {
            self.expand_gradients(simd, noise, row.wrapping_add(step));
        }
        let south = ease(t) * self.strength;
        let north = self.strength - south;
        let weights = self.weights.as_chunks_mut().0;
        weights[row as usize & 1] = [north, north * t];
        weights[!row as usize & 1] = [south, south * (t - 1.0)];
    }

    /// The octave's values for one block of the current row.
    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, block: usize) -> f32x16<S> {
        let ([a, b, c, d], weights) = (&self.blocks[block].expanded, self.weights);
        (f32x16::load_array_ref(simd, a) * weights[0]
            + f32x16::load_array_ref(simd, b) * weights[1])
            + (f32x16::load_array_ref(simd, c) * weights[2]
                + f32x16::load_array_ref(simd, d) * weights[3])
    }

    #[inline(always)]
    fn expand_values<S: Simd>(&mut self, simd: S, row: u64) {
        let values = &mut self.gradients[0];
        Noise::values(self.key, &self.lattice_columns, row, values);
        for block in &mut self.blocks {
            let mut sum = f32x16::splat(simd, 0.0);
            for tap in 0..4 {
                sum += block.pick(simd, &values[tap..])
                    * f32x16::load_array_ref(simd, &block.factors[tap]);
            }
            sum.store_array(&mut block.expanded[row as usize & 3]);
        }
    }

    #[inline(always)]
    fn expand_gradients<S: Simd>(&mut self, simd: S, noise: &Noise, row: u64) {
        noise.gradients(&self.lattice_columns, row, &mut self.gradients);
        for block in &mut self.blocks {
            for (axis, gradients) in self.gradients.iter().enumerate() {
                let west = block.pick(simd, gradients)
                    * f32x16::load_array_ref(simd, &block.factors[axis]);
                let east = block.pick(simd, &gradients[1..])
                    * f32x16::load_array_ref(simd, &block.factors[2 + axis]);
                (west + east).store_array(&mut block.expanded[2 * (row as usize & 1) + axis]);
            }
        }
    }
}

impl Block {
    /// Gathers each sample's western gradient.
    #[inline(always)]
    fn pick<S: Simd>(&self, simd: S, gradients: &[f32]) -> f32x16<S> {
        let gradients = &gradients[self.first..];
        if self.is_sparse {
            return f32x16::load_array(simd, self.pick_one_by_one(gradients));
        }
        f32x16::from_slice(simd, &gradients[..LANES])
            .swizzle_dyn(u8x64::from_slice(simd, self.picks.as_flattened()))
    }

    #[cold]
    #[inline(never)]
    fn pick_one_by_one(&self, gradients: &[f32]) -> Lanes {
        self.picks.map(|bytes| gradients[usize::from(bytes[0] / 4)])
    }
}

struct LatticeAxis {
    cells_per_px: f64,
    shift: f64,
}

impl LatticeAxis {
    fn new(cell_px: f64, random: u32) -> Self {
        // Gradient noise is zero on its lattice, so the lattice is kept off whole pixels.
        let fraction = 0.3 + 0.4 * f64::from(random >> 16) / 65_536.0;
        Self {
            cells_per_px: 1.0 / cell_px,
            shift: f64::from(random as u16) + fraction,
        }
    }

    /// The lattice line before a position, and how far past it that is.
    #[inline]
    fn locate(&self, position_px: f64) -> (u64, f32) {
        let position = position_px * self.cells_per_px + self.shift;
        let line = whole_below(position);
        (line as u64, (position - line as f64) as f32)
    }
}

#[inline]
fn ease(t: f32) -> f32 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

/// The weights of a cubic B-spline's four taps.
#[inline]
fn spline(t: f32) -> [f32; 4] {
    let outer = |t: f32| t * t * t / 6.0;
    let inner = |t: f32| (4.0 + t * t * (3.0 * t - 6.0)) / 6.0;
    [outer(1.0 - t), inner(t), inner(1.0 - t), outer(t)]
}
