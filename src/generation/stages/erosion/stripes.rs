//! Stripes along a direction that changes from place to place.
//!
//! One set of stripes would shear apart as it turned. So each cell of a jittered grid has its own,
//! pinned at its centre, and a sample blends those of the nine cells around it.

use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::foundation::curve::whole_below;
use crate::foundation::noise::{Basis, scramble, signed};
use crate::foundation::simd::{LANES, Lanes, load, vectorised};

/// A cell's side, in wavelengths.
const CELL_WAVES: f32 = 0.72;
/// How far a centre is jittered, in cells. Jitter plus reach must not exceed 1.5, or 3 x 3 cells would not suffice.
const JITTER: f32 = 0.28;
const REACH: f32 = 1.5 - JITTER;

pub struct Stripes {
    key: u64,
    /// How far each cell's stripes are shifted at random, in turns. Without that, cells in a row reinforce stripes along the axes.
    most_phase: f32,
    cells_per_px: f64,
    left: i32,
    /// Each cell with samples in it, and where those end.
    runs: Vec<(i64, usize)>,
    /// How far east of its cell's middle each sample is.
    easts: Vec<f32>,
    /// For three rows of three cells: how far east and south of the centre each sample is, if it
    /// lies on the middle line of that row, and the cell's phase.
    centres: [[[Vec<f32>; 3]; 3]; 3],
    middle_row: Option<i64>,
    blends: Vec<Blend>,
    /// What [`Self::row`] returns.
    waves: [Vec<Lanes>; 2],
}

impl Stripes {
    pub fn new(
        key: u64,
        basis: Basis,
        wavelength_px: f64,
        columns: Range<i32>,
        x_px: impl Fn(i32) -> f64,
    ) -> Self {
        let cells_per_px = 1.0 / (wavelength_px * f64::from(CELL_WAVES));
        let cell_at = |x| locate(x_px(x) * cells_per_px, key as u16);
        let (cells, easts): (Vec<i64>, _) = columns.clone().map(cell_at).unzip();
        let runs = cells.chunk_by(PartialEq::eq).scan(0, |end, run| {
            *end += run.len();
            Some((run[0], *end))
        });
        Self {
            key,
            most_phase: if basis == Basis::Classic { 0.0 } else { 0.5 },
            cells_per_px,
            left: columns.start,
            runs: runs.collect(),
            easts,
            centres: std::array::from_fn(|_| {
                std::array::from_fn(|_| std::array::from_fn(|_| vec![0.0; columns.len() + LANES]))
            }),
            middle_row: None,
            blends: Vec::new(),
            waves: Default::default(),
        }
    }

    /// The stripes' height, and its downward slope to the right of the direction `along`, both in -1..1.
    /// `offsets_px` displaces the stripes sideways.
    pub fn row(
        &mut self,
        y_px: f64,
        columns: Range<i32>,
        along: [&[f32]; 2],
        offsets_px: &[f32],
    ) -> [&[f32]; 2] {
        let (row, south_of_middle) = locate(y_px * self.cells_per_px, (self.key >> 16) as u16);
        self.move_to(row);
        let (skipped, count) = ((columns.start - self.left) as usize, columns.len());
        let waves_per_px = self.cells_per_px as f32 * CELL_WAVES;
        let blocks = count.div_ceil(LANES);
        self.blends.clear();
        let rows_south = [1.0, 0.0, -1.0].map(|rows| south_of_middle + rows);
        let [cosines, sines] = &mut self.waves;
        cosines.resize(blocks, [0.0; LANES]);
        sines.resize(blocks, [0.0; LANES]);
        vectorised!(simd => {
            for x in (0..count).step_by(LANES) {
                let along = [load(simd, &along[0][x..]), load(simd, &along[1][x..])];
                let shift = load(simd, &offsets_px[x..]) * waves_per_px + 0.25;
                self.blends.push(Blend::new(along, shift));
            }
            // A cell at a time, so that memory is read in order.
            for (cells, rows_south) in self.centres.iter().zip(rows_south) {
                for [easts, souths, phases] in cells {
                    let centres = [&easts[skipped..], &souths[skipped..], &phases[skipped..]];
                    add_cell(simd, &mut self.blends, centres, rows_south);
                }
            }
            // In a loop of their own, the slow divisions overlap.
            for ((cosine, sine), blend) in cosines.iter_mut().zip(&mut *sines).zip(&self.blends) {
                [*cosine, *sine] = blend.strengthened(simd);
            }
        });
        let (cosines, sines) = (cosines.as_flattened(), sines.as_flattened());
        [&cosines[..count], &sines[..count]]
    }

    fn move_to(&mut self, middle_row: i64) {
        let fresh = match self.middle_row.replace(middle_row) {
            Some(row) if row == middle_row => return,
            Some(row) if row + 1 == middle_row => 2..3,
            _ => 0..3,
        };
        self.centres.rotate_left(1);
        for index in fresh {
            let row_key = scramble(self.key ^ (middle_row + index as i64) as u64);
            let centre = |cell: i64| {
                let random = scramble(row_key ^ cell as u64);
                [
                    JITTER * signed(random),
                    JITTER * signed(random >> 16),
                    self.most_phase * signed(random >> 32),
                ]
            };
            vectorised!(simd => for ([easts, souths, phases], step) in self.centres[index].iter_mut().zip([-1_i8, 0, 1]) {
                let mut start = 0;
                for &(cell, end) in &self.runs {
                    let [east, south, phase] = centre(cell + i64::from(step));
                    // What goes past the end of a run is written over by the next.
                    for x in (start..end).step_by(LANES) {
                        (load(simd, &self.easts[x..]) - (f32::from(step) + east)).store_slice(&mut easts[x..][..LANES]);
                        f32x16::splat(simd, -south).store_slice(&mut souths[x..][..LANES]);
                        f32x16::splat(simd, phase).store_slice(&mut phases[x..][..LANES]);
                    }
                    start = end;
                }
            });
        }
    }
}

/// Adds one of [`Stripes::centres`] to a row of samples, which lie `rows_south` of its middle line.
#[inline(always)]
fn add_cell<S: Simd>(
    simd: S,
    blends: &mut [Blend],
    [easts, souths, phases]: [&[f32]; 3],
    rows_south: f32,
) {
    let offsets = easts
        .as_chunks::<LANES>()
        .0
        .iter()
        .zip(souths.as_chunks::<LANES>().0);
    for (blend, ((east, south), phase)) in blends.iter_mut().zip(offsets.zip(phases.as_chunks().0))
    {
        blend.add(
            simd,
            [load(simd, east), load(simd, south) + rows_south],
            phase,
        );
    }
}

/// One vector of samples: how their stripes lie, and the sums of the cells' stripes so far.
#[derive(Default)]
#[repr(align(32))]
struct Blend {
    along: [Lanes; 2],
    /// A phase, in turns.
    shift: Lanes,
    cosine: Lanes,
    sine: Lanes,
    weight: Lanes,
}

impl Blend {
    #[inline(always)]
    fn new<S: Simd>([east, south]: [f32x16<S>; 2], shift: f32x16<S>) -> Self {
        Self {
            along: [east.to_array(), south.to_array()],
            shift: shift.to_array(),
            ..Self::default()
        }
    }

    /// Adds one cell's stripes, given the samples' offsets from its centre, and its phase.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, [east, south]: [f32x16<S>; 2], phase: &Lanes) {
        let room = REACH * REACH - (east * east + south * south);
        let is_reached = room.simd_gt(0.0);
        if !is_reached.any_true() {
            return;
        }
        let weight = is_reached.select(room * room, f32x16::splat(simd, 0.0));
        let across = south * load(simd, &self.along[0]) - east * load(simd, &self.along[1]);
        let turns = across * CELL_WAVES + (load(simd, &self.shift) + load(simd, phase));
        let turns = turns - turns.round_ties_even();
        (load(simd, &self.cosine) + weight * sine(0.25 - turns.abs()))
            .store_array(&mut self.cosine);
        (load(simd, &self.sine) + weight * sine(turns)).store_array(&mut self.sine);
        (load(simd, &self.weight) + weight).store_array(&mut self.weight);
    }

    /// Out-of-phase stripes cancel, so the sum is normalised. The gain is capped, to avoid spikes.
    #[inline(always)]
    fn strengthened<S: Simd>(&self, simd: S) -> [Lanes; 2] {
        let (cosine, sine) = (load(simd, &self.cosine), load(simd, &self.sine));
        let length = (cosine * cosine + sine * sine).sqrt();
        let least = load(simd, &self.weight) * 0.3;
        let scale = 1.0 / length.simd_gt(least).select(length, least);
        // A triangle wave in place of the cosine gives gullies straight sides.
        let triangle = cosine * (scale * length / (cosine.abs() + sine.abs() + 1e-12));
        [triangle.to_array(), (sine * scale).to_array()]
    }
}

/// The cell that a position is in, and how far past its middle. `shift` keeps the octaves' grids from aligning.
fn locate(position: f64, shift: u16) -> (i64, f32) {
    let position = position + 1.0 + f64::from(shift) / 65_536.0;
    let cell = whole_below(position);
    (cell, (position - cell as f64 - 0.5) as f32)
}

/// Two parabolas close to the sine of a turn in -0.5..0.5.
#[inline(always)]
fn sine<S: Simd>(turns: f32x16<S>) -> f32x16<S> {
    turns * (8.0 - 16.0 * turns.abs())
}
