//! One octave of a noise, between the nearest rows of its lattice.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16, u8x32};

use super::{Basis, Noise, scramble};
use crate::foundation::curve::{whole_below, whole_part};
use crate::foundation::simd::{LANES, Lanes, bytes_of_lane, vectorised};

/// Samples are gathered half a vector at a time, since AVX2 has no wider shuffle.
const HALF: usize = LANES / 2;

pub struct Octave {
    basis: Basis,
    key: u64,
    strength: f32,
    y_axis: LatticeAxis,
    /// The lattice columns under the samples.
    lattice_columns: Vec<u64>,
    blocks: Vec<Block>,
    /// One for each block. Kept apart from `blocks`, so that each row reads contiguous memory.
    expanded: Vec<Expanded>,
    /// The gradients' x and y components at each lattice column, or its value alone, padded by one vector.
    gradients: [Vec<f32>; 2],
    /// The first of the cached lattice rows: two for gradients, and four for values. They are kept in a ring.
    north_row: Option<u64>,
    /// What each part of [`Expanded`] is multiplied by, at the current sample row.
    weights: [f32; 4],
}

/// One vector of the noise along each cached lattice row. With gradients, its slope southward follows each.
#[derive(Clone, Default)]
#[repr(align(32))]
struct Expanded([Lanes; 4]);

/// One vector of samples, and where they lie between the lattice columns.
struct Block {
    /// What the west x, west y, east x and east y of the gradients are multiplied by, or the four values.
    factors: [Lanes; 4],
    halves: [Gather; 2],
}

/// Where half a vector of samples find their western gradients. The eastern gradient follows each.
struct Gather {
    /// An index into `lattice_columns`.
    first: usize,
    /// For each sample, the swizzle indices of its gradient, relative to `first`.
    picks: [[u8; 4]; HALF],
    /// Whether the gradients span more than half a vector, as when the noise is finer than the samples.
    is_sparse: bool,
}

impl Octave {
    /// `xs_px` are the samples' places in the noise, from west to east.
    pub fn new(noise: &Noise, index: u32, cell_px: f64, xs_px: &[[f64; LANES]]) -> Self {
        let key = scramble(noise.key ^ u64::from(index));
        // A lattice of values must be finer than one of gradients to give features of the same size.
        let (cell_px, gain, taps) = match noise.basis {
            Basis::Classic => (cell_px, 1.0, 2),
            Basis::Isotropic => (0.53 * cell_px, 0.8, 4),
        };
        let x_axis = LatticeAxis::new(cell_px, key as u32);
        let mut lattice_columns = Vec::with_capacity(LANES * (xs_px.len() + 1));
        let mut blocks = Vec::with_capacity(xs_px.len());
        vectorised!(for xs_px in xs_px {
            let (mut wests, mut ways) = ([[0.0; HALF]; 2], [0.0; LANES]);
            let located = wests.as_flattened_mut().iter_mut().zip(&mut ways);
            for ((west, way), x_px) in located.zip(xs_px) {
                let position = x_axis.position(*x_px);
                *west = position.floor();
                *way = (position - *west) as f32;
            }
            blocks.push(Block {
                factors: match noise.basis {
                    Basis::Classic => for_lanes(ways, gradient_factors),
                    Basis::Isotropic => for_lanes(ways, spline),
                },
                halves: [
                    Gather::new(wests[0], taps, &mut lattice_columns),
                    Gather::new(wests[1], taps, &mut lattice_columns),
                ],
            });
        });
        Self {
            basis: noise.basis,
            key,
            strength: gain * noise.strength(index),
            y_axis: LatticeAxis::new(cell_px, (key >> 32) as u32),
            gradients: [(); 2].map(|()| vec![0.0; lattice_columns.len() + LANES]),
            lattice_columns,
            expanded: vec![Expanded::default(); blocks.len()],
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

    /// Adds the octave's values for some blocks of the current row.
    #[inline(always)]
    pub fn add_to<S: Simd>(&self, simd: S, blocks: Range<usize>, sums: &mut [Lanes]) {
        let weights = self.weights;
        for (Expanded([a, b, c, d]), sum) in self.expanded[blocks].iter().zip(sums) {
            let value = (f32x16::load_array_ref(simd, a) * weights[0]
                + f32x16::load_array_ref(simd, b) * weights[1])
                + (f32x16::load_array_ref(simd, c) * weights[2]
                    + f32x16::load_array_ref(simd, d) * weights[3]);
            (f32x16::load_array_ref(simd, sum) + value).store_array(sum);
        }
    }

    #[inline(always)]
    fn expand_values<S: Simd>(&mut self, simd: S, row: u64) {
        let values = &mut self.gradients[0];
        Noise::values(self.key, &self.lattice_columns, row, values);
        for (block, Expanded(expanded)) in self.blocks.iter().zip(&mut self.expanded) {
            let mut sum = f32x16::splat(simd, 0.0);
            for tap in 0..4 {
                sum += block.pick(simd, &values[tap..])
                    * f32x16::load_array_ref(simd, &block.factors[tap]);
            }
            sum.store_array(&mut expanded[row as usize & 3]);
        }
    }

    #[inline(always)]
    fn expand_gradients<S: Simd>(&mut self, simd: S, noise: &Noise, row: u64) {
        noise.gradients(&self.lattice_columns, row, &mut self.gradients);
        for (block, Expanded(expanded)) in self.blocks.iter().zip(&mut self.expanded) {
            for (axis, gradients) in self.gradients.iter().enumerate() {
                let west = block.pick(simd, gradients)
                    * f32x16::load_array_ref(simd, &block.factors[axis]);
                let east = block.pick(simd, &gradients[1..])
                    * f32x16::load_array_ref(simd, &block.factors[2 + axis]);
                (west + east).store_array(&mut expanded[2 * (row as usize & 1) + axis]);
            }
        }
    }
}

impl Block {
    /// Gathers each sample's western gradient.
    #[inline(always)]
    fn pick<S: Simd>(&self, simd: S, gradients: &[f32]) -> f32x16<S> {
        let [low, high] = &self.halves;
        low.pick(simd, gradients)
            .combine(high.pick(simd, gradients))
    }
}

impl Gather {
    /// `wests` are the samples' lattice columns, in order. Adds the `taps` columns from each to `columns`.
    #[inline(always)]
    fn new(wests: [f64; HALF], taps: u64, columns: &mut Vec<u64>) -> Self {
        // Returns the index of `west`.
        let mut include = |west: f64, count: u64| {
            let west = west as i64 as u64;
            let ahead = columns.last().map(|last| last.wrapping_sub(west));
            let known = ahead
                .filter(|ahead| *ahead < taps)
                .map_or(0, |ahead| ahead + 1);
            columns.extend((known..count).map(|step| west.wrapping_add(step)));
            columns.len() - count as usize
        };
        let (span, mut picks) = (wests[HALF - 1] - wests[0], [[0; 4]; HALF]);
        debug_assert!(span >= 0.0);
        let is_sparse = span >= HALF as f64;
        let first = include(wests[0], if is_sparse { taps } else { span as u64 + taps });
        if is_sparse {
            picks = wests.map(|west| bytes_of_lane(include(west, taps) - first));
        } else {
            for (pick, west) in picks.iter_mut().zip(wests) {
                *pick = bytes_of_lane(whole_part((west - wests[0]) as f32) as usize);
            }
        }
        Self {
            first,
            picks,
            is_sparse,
        }
    }

    #[inline(always)]
    fn pick<S: Simd>(&self, simd: S, gradients: &[f32]) -> f32x8<S> {
        let gradients = &gradients[self.first..];
        if self.is_sparse {
            return f32x8::load_array(simd, self.pick_one_by_one(gradients));
        }
        f32x8::from_slice(simd, &gradients[..HALF])
            .swizzle_dyn(u8x32::from_slice(simd, self.picks.as_flattened()))
    }

    #[cold]
    #[inline(never)]
    fn pick_one_by_one(&self, gradients: &[f32]) -> [f32; HALF] {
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

    /// In lattice cells.
    #[inline]
    fn position(&self, position_px: f64) -> f64 {
        position_px * self.cells_per_px + self.shift
    }

    /// The lattice line before a position, and how far past it that is.
    #[inline]
    fn locate(&self, position_px: f64) -> (u64, f32) {
        let position = self.position(position_px);
        let line = whole_below(position);
        (line as u64, (position - line as f64) as f32)
    }
}

/// Each of the four factors, for every lane.
#[inline(always)]
fn for_lanes(ways: Lanes, factors: impl Fn(f32) -> [f32; 4]) -> [Lanes; 4] {
    let mut all = [[0.0; LANES]; 4];
    for (lane, way) in ways.into_iter().enumerate() {
        [all[0][lane], all[1][lane], all[2][lane], all[3][lane]] = factors(way);
    }
    all
}

#[inline]
fn gradient_factors(t: f32) -> [f32; 4] {
    let eased = ease(t);
    [t * (1.0 - eased), 1.0 - eased, (t - 1.0) * eased, eased]
}

#[inline]
fn ease(t: f32) -> f32 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

/// The weights of a cubic B-spline's four taps.
#[inline]
fn spline(t: f32) -> [f32; 4] {
    let outer = |t: f32| t * t * t;
    let inner = |t: f32| 4.0 + t * t * (3.0 * t - 6.0);
    let mut weights = [outer(1.0 - t), inner(t), inner(1.0 - t), outer(t)];
    // In a loop, the four divisions become one instruction.
    for weight in &mut weights {
        *weight /= 6.0;
    }
    weights
}
