//! One octave of a noise, between two rows of its lattice.

use fearless_simd::{Simd, SimdBase, f32x16, u8x64};

use super::{Noise, scramble};
use crate::foundation::curve::whole_below;
use crate::foundation::simd::{LANES, Lanes, bytes_of_lane, vectorised};

pub struct Octave {
    strength: f32,
    y_axis: LatticeAxis,
    /// The lattice columns under the samples.
    lattice_columns: Vec<u64>,
    blocks: Vec<Block>,
    /// The gradients' x and y components at each lattice column, padded by one vector.
    gradients: [Vec<f32>; 2],
    /// The northern of the two cached lattice rows. A row's parity is its index in the cache.
    north_row: Option<u64>,
    /// The interpolation weights of each cached row's value and slope, at the current sample row.
    weights: [[f32; 2]; 2],
}

/// One vector of samples, and where they lie between the lattice columns.
#[derive(Clone, Default)]
#[repr(C, align(64))]
struct Block {
    /// For two lattice rows: the noise there, and its slope southward.
    expanded: [[Lanes; 2]; 2],
    /// What the west x, west y, east x and east y of the gradients are multiplied by.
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
                        if lattice_columns.last() != Some(&west) {
                            lattice_columns.push(west);
                        }
                        lattice_columns.push(west.wrapping_add(1));
                    }
                    if lane == 0 {
                        block.first = lattice_columns.len() - 2;
                    }
                    let pick = lattice_columns.len() - 2 - block.first;
                    block.is_sparse = pick >= LANES;
                    block.picks[lane] = bytes_of_lane(pick);
                }
                let [west_x, west_y, east_x, east_y] = &mut block.factors;
                for (lane, t) in ways.into_iter().enumerate() {
                    let eased = ease(t);
                    (west_x[lane], west_y[lane]) = (t * (1.0 - eased), 1.0 - eased);
                    (east_x[lane], east_y[lane]) = ((t - 1.0) * eased, eased);
                }
            }
        );
        Self {
            strength: noise.strength(index),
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
            .map_or(2, |north| row.wrapping_sub(north).min(2));
        for step in 2 - behind..2 {
            self.expand(simd, noise, row.wrapping_add(step));
        }
        let south = ease(t) * self.strength;
        let north = self.strength - south;
        self.weights[row as usize & 1] = [north, north * t];
        self.weights[!row as usize & 1] = [south, south * (t - 1.0)];
    }

    /// The octave's values for one block of the current row.
    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, block: usize) -> f32x16<S> {
        let [[even, even_slopes], [odd, odd_slopes]] = &self.blocks[block].expanded;
        let [of_even, of_odd] = self.weights;
        (f32x16::load_array_ref(simd, even) * of_even[0]
            + f32x16::load_array_ref(simd, even_slopes) * of_even[1])
            + (f32x16::load_array_ref(simd, odd) * of_odd[0]
                + f32x16::load_array_ref(simd, odd_slopes) * of_odd[1])
    }

    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, noise: &Noise, row: u64) {
        noise.gradients(&self.lattice_columns, row, &mut self.gradients);
        for block in &mut self.blocks {
            for (axis, gradients) in self.gradients.iter().enumerate() {
                let west = block.pick(simd, gradients)
                    * f32x16::load_array_ref(simd, &block.factors[axis]);
                let east = block.pick(simd, &gradients[1..])
                    * f32x16::load_array_ref(simd, &block.factors[2 + axis]);
                (west + east).store_array(&mut block.expanded[row as usize & 1][axis]);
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
