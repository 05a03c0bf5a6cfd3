//! Stripes along a direction that changes from place to place.
//!
//! One set of stripes would shear apart as it turned. So each cell of a jittered grid has its own,
//! pinned at its centre, and a sample blends those of the nine cells around it.

use std::ops::Range;

use crate::foundation::curve::{whole_below, wrapped};
use crate::foundation::noise::{scramble, signed};

/// A cell's side, in wavelengths.
const CELL_WAVES: f32 = 0.72;
/// How far a centre strays, in cells. With its reach, that is all that nine cells allow.
const JITTER: f32 = 0.28;
const REACH: f32 = 1.5 - JITTER;

pub struct Stripes {
    key: u64,
    cells_per_px: f64,
    left: i32,
    /// Each sample's cell, and how far east of its middle the sample is.
    columns: Vec<(i64, f32)>,
    /// For three rows of three cells: how far east and south of the centre each sample is, if it
    /// lies on the middle line of that row.
    centres: [[[Vec<f32>; 2]; 3]; 3],
    middle_row: Option<i64>,
    sums: [Vec<f32>; 3],
}

impl Stripes {
    pub fn new(
        key: u64,
        wavelength_px: f64,
        columns: Range<i32>,
        x_px: impl Fn(i32) -> f64,
    ) -> Self {
        let cells_per_px = 1.0 / (wavelength_px * f64::from(CELL_WAVES));
        Self {
            key,
            cells_per_px,
            left: columns.start,
            columns: columns
                .map(|x| locate(x_px(x) * cells_per_px, key as u16))
                .collect(),
            centres: Default::default(),
            middle_row: None,
            sums: Default::default(),
        }
    }

    /// The height across the stripes, and how it falls towards the right of `along`, both in -1..1.
    /// They are moved sideways by `aside_px`.
    pub fn row(
        &mut self,
        y_px: f64,
        columns: Range<i32>,
        along: [&[f32]; 2],
        aside_px: &[f32],
    ) -> [&[f32]; 2] {
        let (row, south_of_middle) = locate(y_px * self.cells_per_px, (self.key >> 16) as u16);
        self.move_to(row);
        let (skipped, count) = ((columns.start - self.left) as usize, columns.len());
        let [cosines, sines, weights] = self.sums.each_mut().map(|sums| {
            sums.clear();
            sums.resize(count, 0.0);
            &mut sums[..count]
        });
        let [along_east, along_south] = along.map(|along| &along[..count]);
        let (aside_px, waves_per_px) = (&aside_px[..count], self.cells_per_px as f32 * CELL_WAVES);
        for (cells, rows_south) in self.centres.iter().zip([1.0, 0.0, -1.0]) {
            for centre in cells {
                let [easts, souths] = centre
                    .each_ref()
                    .map(|offsets| &offsets[skipped..][..count]);
                for x in 0..count {
                    let (east, south) = (easts[x], souths[x] + (south_of_middle + rows_south));
                    let room = REACH * REACH - (east * east + south * south);
                    let room = if room > 0.0 { room } else { 0.0 };
                    let weight = room * room;
                    let turns = wrapped(
                        (south * along_east[x] - east * along_south[x]) * CELL_WAVES
                            + (0.25 + aside_px[x] * waves_per_px),
                    );
                    cosines[x] += weight * sine(0.25 - turns.abs());
                    sines[x] += weight * sine(turns);
                    weights[x] += weight;
                }
            }
        }
        // Stripes out of step cancel, so faint ones are strengthened, short of making a spike.
        for x in 0..count {
            let length = (cosines[x] * cosines[x] + sines[x] * sines[x]).sqrt();
            let least = 0.3 * weights[x];
            let scale = 1.0 / if length > least { length } else { least };
            // A triangle for a cosine gives gullies straight sides.
            cosines[x] *= scale * length / (cosines[x].abs() + sines[x].abs() + 1e-12);
            sines[x] *= scale;
        }
        [cosines, sines]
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
            for ([easts, souths], step) in self.centres[index].iter_mut().zip([-1_i8, 0, 1]) {
                easts.clear();
                souths.clear();
                for run in self.columns.chunk_by(|a, b| a.0 == b.0) {
                    let random = scramble(row_key ^ (run[0].0 + i64::from(step)) as u64);
                    let [east, south] = [random, random >> 16].map(|bits| JITTER * signed(bits));
                    easts.extend(run.iter().map(|column| column.1 - (f32::from(step) + east)));
                    souths.extend(run.iter().map(|_| -south));
                }
            }
        }
    }
}

/// The cell that a position is in, and how far past its middle. `shift` keeps octaves out of line.
fn locate(position: f64, shift: u16) -> (i64, f32) {
    let position = position + 1.0 + f64::from(shift) / 65_536.0;
    let cell = whole_below(position);
    (cell, (position - cell as f64 - 0.5) as f32)
}

/// Two parabolas close to the sine of a turn in -0.5..0.5.
fn sine(turns: f32) -> f32 {
    turns * (8.0 - 16.0 * turns.abs())
}
