//! Fractal gradient noise, evaluated by rows.
//!
//! Along one lattice row, all that varies with x can be worked out once. Each sample between two
//! such rows then costs four multiplies an octave, some thirty times less than a call for each point.

use std::ops::Range;
use std::sync::LazyLock;

use noise::permutationtable::{NoiseHasher, PermutationTable};

use super::curve::whole_below;
use super::{Grid, Region, Sampling};

/// A field of noise over the whole map.
pub struct Noise {
    key: u64,
    permutation: [u8; 256],
    first_cell_px: f64,
    max_octaves: u32,
    /// Each octave's strength against the one before.
    roughness: f32,
    /// Where in the field the map's corner lies.
    origin_px: [f64; 2],
}

/// Unit vectors, evenly around the circle.
static GRADIENTS: LazyLock<[[f32; 2]; 256]> = LazyLock::new(|| {
    std::array::from_fn(|i| {
        let (sin, cos) = libm::sincos((i as f64 + 0.5) * std::f64::consts::TAU / 256.0);
        [cos as f32, sin as f32]
    })
});

impl Noise {
    /// Past this many, an octave is too faint to show.
    pub const ALL_OCTAVES: u32 = 24;
    const USUAL_ROUGHNESS: f32 = 0.5;

    /// Different `keys` give unrelated fields.
    pub fn new(keys: &[u64], first_cell_px: f64, max_octaves: u32) -> Self {
        let key = mixed(keys);
        let table = PermutationTable::new(key as u32);
        let permutation = std::array::from_fn(|i| table.hash(&[i as isize]) as u8);
        Self {
            key,
            permutation,
            first_cell_px,
            max_octaves,
            roughness: Self::USUAL_ROUGHNESS,
            origin_px: [0.0; 2],
        }
    }

    /// With stronger or fainter fine octaves, and the same spread over all of them. It is below 1.
    pub fn with_roughness(self, roughness: f32) -> Self {
        Self { roughness, ..self }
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
        let octaves = (0..self.max_octaves)
            .map(|index| (index, self.first_cell_px / f64::from(1 << index)))
            // Noise finer than a pixel is still noise, until an output shrinks it away.
            .take_while(|&(index, cell_px)| {
                cell_px >= 2.0 * spacing_px || (index == 0 && spacing_px < 2.0)
            })
            .map(|(index, cell_px)| Octave::new(self, index, cell_px, sampling, columns.clone()))
            .collect();
        NoiseRows {
            noise: self,
            sampling,
            left: columns.start,
            octaves,
            sum: Vec::new(),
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

    /// The gradients at these columns of one lattice row.
    fn gradients(&self, columns: &[u64], row: u64, gradients: &mut Vec<[f32; 2]>) {
        let directions = &*GRADIENTS;
        let step = |state: u8, byte: u8| self.permutation[usize::from(state ^ byte)];
        gradients.clear();
        for run in columns.chunk_by(|a, b| a >> 8 == b >> 8) {
            // The table alone repeats every 256 cells, so each such square stirs it differently.
            let stir = scramble(scramble(self.key ^ (row >> 8)) ^ (run[0] >> 8)).to_le_bytes();
            gradients.extend(run.iter().map(|&column| {
                let hash = step(
                    step(step(stir[0], column as u8), row as u8 ^ stir[1]),
                    stir[2],
                );
                directions[usize::from(hash)]
            }));
        }
    }
}

/// Reads one noise field. Fastest from north to south.
pub struct NoiseRows<'a> {
    noise: &'a Noise,
    sampling: &'a Sampling,
    left: i32,
    octaves: Vec<Octave>,
    sum: Vec<f32>,
}

impl NoiseRows<'_> {
    pub fn origin_px(&self) -> [f64; 2] {
        self.noise.origin_px
    }

    /// Whether the samples are close enough for any octave.
    pub fn shows(&self) -> bool {
        !self.octaves.is_empty()
    }

    /// The noise along part of a row, spread over -1..1.
    pub fn row(&mut self, y: i32, columns: Range<i32>) -> &[f32] {
        self.sum(y, columns);
        for value in &mut self.sum {
            *value = spread(*value);
        }
        &self.sum
    }

    /// The plain sum of the octaves along part of a row.
    pub fn sum(&mut self, y: i32, columns: Range<i32>) -> &[f32] {
        self.sum.clear();
        self.sum.resize(columns.len(), 0.0);
        let skipped = (columns.start - self.left) as usize;
        for octave in &mut self.octaves {
            octave.add(
                self.noise,
                self.sampling.y_px(y) + self.noise.origin_px[1],
                skipped,
                &mut self.sum,
            );
        }
        &self.sum
    }
}

/// An S-curve close to tanh(2 sum). It flattens at 1.5; at the usual roughness, no sum passes 1.42.
pub fn spread(sum: f32) -> f32 {
    let x = 2.0 * sum.clamp(-1.5, 1.5);
    x * (27.0 + x * x) / (27.0 + 9.0 * x * x)
}

struct Octave {
    strength: f32,
    y_axis: LatticeAxis,
    /// The lattice columns under the samples.
    lattice_columns: Vec<u64>,
    columns: Vec<Column>,
    gradients: Vec<[f32; 2]>,
    /// Which lattice row `north` holds; `south` holds the next.
    north_row: Option<u64>,
    north: LatticeRow,
    south: LatticeRow,
}

struct Column {
    /// Where the sample's western lattice column is in `lattice_columns`; the eastern one is next.
    west: usize,
    /// What the west x, west y, east x and east y of the gradients are multiplied by.
    factors: [f32; 4],
}

/// For each sample: the noise on a lattice row, and its slope southward.
#[derive(Clone)]
struct LatticeRow {
    values: Vec<f32>,
    slopes: Vec<f32>,
}

impl Octave {
    fn new(noise: &Noise, index: u32, cell_px: f64, sampling: &Sampling, xs: Range<i32>) -> Self {
        let key = scramble(noise.key ^ u64::from(index));
        let x_axis = LatticeAxis::new(cell_px, key as u32);
        let mut lattice_columns: Vec<u64> = Vec::new();
        let columns: Vec<Column> = xs
            .map(|x| {
                let (west, t) = x_axis.locate(sampling.x_px(x) + noise.origin_px[0]);
                let east = west.wrapping_add(1);
                if !lattice_columns.ends_with(&[west, east]) {
                    if lattice_columns.last() != Some(&west) {
                        lattice_columns.push(west);
                    }
                    lattice_columns.push(east);
                }
                let eased = ease(t);
                let factors = [t * (1.0 - eased), 1.0 - eased, (t - 1.0) * eased, eased];
                Column {
                    west: lattice_columns.len() - 2,
                    factors,
                }
            })
            .collect();
        let row = LatticeRow {
            values: vec![0.0; columns.len()],
            slopes: vec![0.0; columns.len()],
        };
        Self {
            strength: noise.strength(index),
            y_axis: LatticeAxis::new(cell_px, (key >> 32) as u32),
            lattice_columns,
            columns,
            gradients: Vec::new(),
            north_row: None,
            north: row.clone(),
            south: row,
        }
    }

    fn add(&mut self, noise: &Noise, y_px: f64, skipped: usize, sum: &mut [f32]) {
        let (row, t) = self.y_axis.locate(y_px);
        if self.north_row != Some(row) {
            if self.north_row != Some(row.wrapping_sub(1)) {
                self.advance_to(noise, row);
            }
            self.advance_to(noise, row.wrapping_add(1));
            self.north_row = Some(row);
        }
        let south = ease(t) * self.strength;
        let north = self.strength - south;
        let (north_slope, south_slope) = (north * t, south * (t - 1.0));
        let rows = [
            &self.north.values,
            &self.north.slopes,
            &self.south.values,
            &self.south.slopes,
        ]
        .map(|row| &row[skipped..][..sum.len()]);
        for (x, sum) in sum.iter_mut().enumerate() {
            *sum += (rows[0][x] * north + rows[1][x] * north_slope)
                + (rows[2][x] * south + rows[3][x] * south_slope);
        }
    }

    /// Moves `south` to `north`, and expands lattice row `row` into `south`.
    fn advance_to(&mut self, noise: &Noise, row: u64) {
        std::mem::swap(&mut self.north, &mut self.south);
        noise.gradients(&self.lattice_columns, row, &mut self.gradients);
        let outputs = self.south.values.iter_mut().zip(&mut self.south.slopes);
        for ((value, slope), Column { west, factors }) in outputs.zip(&self.columns) {
            let pair = &self.gradients[*west..][..2];
            *value = pair[0][0] * factors[0] + pair[1][0] * factors[2];
            *slope = pair[0][1] * factors[1] + pair[1][1] * factors[3];
        }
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
    fn locate(&self, position_px: f64) -> (u64, f32) {
        let position = position_px * self.cells_per_px + self.shift;
        let line = whole_below(position);
        (line as u64, (position - line as f64) as f32)
    }
}

fn ease(t: f32) -> f32 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

/// One key that depends on all of `keys`.
pub fn mixed(keys: &[u64]) -> u64 {
    keys.iter().fold(0, |mixed, key| scramble(mixed ^ key))
}

/// The `SplitMix64` step.
pub fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// The low sixteen bits as a number in -1..1.
pub fn signed(bits: u64) -> f32 {
    f32::from(bits as i16) / 32_768.0
}
