//! Fractal noise, evaluated by rows.
//!
//! Along one lattice row, all that varies with x can be worked out once. Each sample between two
//! such rows then costs four multiplies an octave, some thirty times less than a call for each point.

mod octave;

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use noise::permutationtable::{NoiseHasher, PermutationTable};

use self::octave::Octave;
use super::simd::{LANES, Lanes, vectorised};
use super::{Grid, Region, Sampling};

/// A field of noise over the whole map.
pub struct Noise {
    key: u64,
    permutation: [u8; 256],
    first_cell_px: f64,
    max_octaves: u32,
    /// The persistence: each octave's amplitude relative to the one before.
    roughness: f32,
    /// Where in the field the map's corner lies.
    origin_px: [f64; 2],
    basis: Basis,
}

/// What each octave is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Basis {
    /// Perlin's gradient noise, which has faint streaks along both axes.
    #[default]
    Classic,
    /// A cubic B-spline through random values. Its kernel is nearly round, so it favours no direction.
    Isotropic,
}

/// Unit vectors, evenly around the circle.
static GRADIENTS: LazyLock<[[f32; 2]; 256]> = LazyLock::new(|| {
    std::array::from_fn(|i| {
        let (sin, cos) = libm::sincos((i as f64 + 0.5) * std::f64::consts::TAU / 256.0);
        [cos as f32, sin as f32]
    })
});

/// Shuffling takes as long as a small region's noise, so each thread remembers the last tables.
fn permutation(seed: u32) -> [u8; 256] {
    thread_local! {
        static TABLES: RefCell<HashMap<u32, [u8; 256]>> = RefCell::default();
    }
    TABLES.with_borrow_mut(|tables| {
        if tables.len() > 512 {
            tables.clear();
        }
        *tables.entry(seed).or_insert_with(|| {
            let table = PermutationTable::new(seed);
            std::array::from_fn(|i| table.hash(&[i as isize]) as u8)
        })
    })
}

impl Noise {
    /// Past this many, an octave is too faint to show.
    pub const ALL_OCTAVES: u32 = 24;
    const USUAL_ROUGHNESS: f32 = 0.5;

    /// Different `keys` give unrelated fields.
    pub fn new(keys: &[u64], first_cell_px: f64, max_octaves: u32) -> Self {
        let key = mixed(keys);
        Self {
            key,
            permutation: permutation(key as u32),
            first_cell_px,
            max_octaves,
            roughness: Self::USUAL_ROUGHNESS,
            origin_px: [0.0; 2],
            basis: Basis::Classic,
        }
    }

    /// Sets the persistence, which must be below 1. The total variance stays the same.
    pub fn with_roughness(self, roughness: f32) -> Self {
        Self { roughness, ..self }
    }

    pub fn with_basis(self, basis: Basis) -> Self {
        Self { basis, ..self }
    }

    pub fn with_origin(self, origin_px: [f64; 2]) -> Self {
        Self { origin_px, ..self }
    }

    fn strength(&self, octave: u32) -> f32 {
        let variance = |roughness: f32| 1.0 / (1.0 - roughness * roughness);
        let first = (variance(Self::USUAL_ROUGHNESS) / variance(self.roughness)).sqrt();
        (0..octave).fold(first, |strength, _| strength * self.roughness)
    }

    /// A reader for rows within `columns`, with the octaves that `sampling` can show.
    pub fn rows<'a>(&'a self, sampling: &'a Sampling, columns: Range<i32>) -> NoiseRows<'a> {
        let spacing_px = sampling.spacing_px();
        let in_noise = |x| sampling.x_px(x) + self.origin_px[0];
        // The last block is filled up with its last sample.
        let block = |left: i32| {
            std::array::from_fn(|lane| in_noise((left + lane as i32).min(columns.end - 1)))
        };
        let xs_px: Vec<[f64; LANES]> = columns.clone().step_by(LANES).map(block).collect();
        let octaves = (0..self.max_octaves)
            .map(|index| (index, self.first_cell_px / f64::from(1 << index)))
            // Octaves past the Nyquist limit are dropped, except the first while samples are under
            // 2 pixels apart.
            .take_while(|&(index, cell_px)| {
                cell_px >= 2.0 * spacing_px || (index == 0 && spacing_px < 2.0)
            })
            .map(|(index, cell_px)| Octave::new(self, index, cell_px, &xs_px))
            .collect();
        NoiseRows {
            noise: self,
            sampling,
            left: columns.start,
            octaves,
            sum: vec![[0.0; LANES]; columns.len().div_ceil(LANES)],
        }
    }

    /// The noise at every sample of `region`, spread over -1..1.
    pub fn grid(&self, sampling: &Sampling, region: Region) -> Grid<f32> {
        let mut rows = self.rows(sampling, region.columns());
        let mut cells = Vec::with_capacity(region.area());
        region
            .rows()
            .for_each(|y| cells.extend_from_slice(rows.row(y, region.columns())));
        Grid::from_cells(region, cells)
    }

    /// The east and south parts of the gradients at these columns of one lattice row.
    fn gradients(&self, columns: &[u64], row: u64, [easts, souths]: &mut [Vec<f32>; 2]) {
        let directions = &*GRADIENTS;
        let step = |state: u8, byte: u8| self.permutation[usize::from(state ^ byte)];
        let (mut square, mut salt) = (None, [0; 8]);
        for ((&column, east), south) in columns.iter().zip(easts).zip(souths) {
            // The permutation repeats every 256 cells, so each 256 x 256 square gets its own salt.
            if square.replace(column >> 8) != Some(column >> 8) {
                salt = scramble(scramble(self.key ^ (row >> 8)) ^ (column >> 8)).to_le_bytes();
            }
            let hash = step(
                step(step(salt[0], column as u8), row as u8 ^ salt[1]),
                salt[2],
            );
            [*east, *south] = directions[usize::from(hash)];
        }
    }

    /// The values from -1 to 1 at these columns of one lattice row.
    #[inline(always)]
    fn values(key: u64, columns: &[u64], row: u64, values: &mut [f32]) {
        let salt = scramble(key ^ row) as u32;
        for (column, value) in columns.iter().zip(values) {
            // Chris Wellons's `lowbias32`, since 32 bits vectorise.
            let bits = (*column as u32).wrapping_add(salt);
            let bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
            let bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
            *value = (bits as i32) as f32 / 2_147_483_648.0;
        }
    }
}

/// Reads one noise field. Fastest from north to south.
pub struct NoiseRows<'a> {
    noise: &'a Noise,
    sampling: &'a Sampling,
    left: i32,
    octaves: Vec<Octave>,
    /// In whole blocks of lanes.
    sum: Vec<Lanes>,
}

impl NoiseRows<'_> {
    pub fn origin_px(&self) -> [f64; 2] {
        self.noise.origin_px
    }

    /// Whether the sampling is fine enough to resolve any octave.
    pub fn shows(&self) -> bool {
        !self.octaves.is_empty()
    }

    /// The noise along part of a row, spread over -1..1.
    pub fn row(&mut self, y: i32, columns: Range<i32>) -> &[f32] {
        self.shaped(y, columns, spread)
    }

    /// The plain sum of the octaves along part of a row.
    pub fn sum(&mut self, y: i32, columns: Range<i32>) -> &[f32] {
        self.shaped(y, columns, |sum| sum)
    }

    fn shaped(&mut self, y: i32, columns: Range<i32>, shape: impl Fn(f32) -> f32) -> &[f32] {
        let y_px = self.sampling.y_px(y) + self.noise.origin_px[1];
        let skipped = (columns.start - self.left) as usize;
        let blocks = skipped / LANES..(skipped + columns.len()).div_ceil(LANES);
        let sums = &mut self.sum[blocks.clone()];
        vectorised!(simd => {
            for octave in &mut self.octaves {
                octave.move_to(simd, self.noise, y_px);
            }
            sums.fill([0.0; LANES]);
            for octave in &self.octaves {
                octave.add_to(simd, blocks.clone(), sums);
            }
            for value in sums.as_flattened_mut() {
                *value = shape(*value);
            }
        });
        &self.sum.as_flattened()[skipped..][..columns.len()]
    }
}

/// An S-curve close to tanh(2 sum). It flattens at 1.5; at the usual roughness, no sum passes 1.42.
#[inline]
pub fn spread(sum: f32) -> f32 {
    let x = 2.0 * sum.clamp(-1.5, 1.5);
    x * (27.0 + x * x) / (27.0 + 9.0 * x * x)
}

/// Hashes `keys` into one.
pub fn mixed(keys: &[u64]) -> u64 {
    keys.iter().fold(0, |mixed, key| scramble(mixed ^ key))
}

/// The `SplitMix64` step.
#[inline]
pub fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// The low sixteen bits as a number in -1..1.
#[inline]
pub fn signed(bits: u64) -> f32 {
    f32::from(bits as i16) / 32_768.0
}
