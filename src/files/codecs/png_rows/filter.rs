//! PNG's filters, which store each byte's difference from a prediction made from its neighbours.

use super::deflate::entropy;
use crate::foundation::simd::vectorised;

/// The values are PNG's filter types.
#[derive(Clone, Copy)]
enum Filter {
    Left = 1,
    Above = 2,
    Average = 3,
    Paeth = 4,
}

/// Filters `rows`, each prefixed with the filter type. All use the filter that does best on a sample.
pub fn apply(rows: &[u8], above: &[u8], pixel_bytes: usize) -> Vec<u8> {
    const SAMPLES: usize = 8;
    const SAMPLE_BYTES: usize = 384;
    let (row_bytes, count) = (above.len(), rows.len() / above.len());
    let row = |y: usize| &rows[y * row_bytes..][..row_bytes];
    let before = |y: usize| y.checked_sub(1).map_or(above, row);
    let cost = |filter: &Filter| {
        let length = SAMPLE_BYTES.min(row_bytes);
        let mut sample = vec![0; SAMPLES * length];
        for (index, out) in sample.chunks_exact_mut(length).enumerate() {
            let x = (row_bytes - length) * index / SAMPLES;
            let y = count * (2 * index + 1) / (2 * SAMPLES);
            filter.run(&row(y)[x..], &before(y)[x..], pixel_bytes, out);
        }
        entropy(&sample)
    };
    let filter = [Filter::Above, Filter::Left, Filter::Average, Filter::Paeth]
        .into_iter()
        .min_by_key(cost)
        .unwrap_or(Filter::Paeth);
    let mut filtered = vec![filter as u8; rows.len() + count];
    for (y, out) in filtered.chunks_exact_mut(row_bytes + 1).enumerate() {
        filter.run(row(y), before(y), pixel_bytes, &mut out[1..]);
    }
    filtered
}

impl Filter {
    fn run(self, row: &[u8], above: &[u8], pixel_bytes: usize, out: &mut [u8]) {
        let rows = [row, above];
        vectorised!(match self {
            Self::Left => residuals(rows, pixel_bytes, out, |left, _, _| left),
            Self::Above => residuals(rows, pixel_bytes, out, |_, above, _| above),
            Self::Average => residuals(rows, pixel_bytes, out, |left, above, _| left
                .midpoint(above)),
            Self::Paeth => residuals(rows, pixel_bytes, out, paeth),
        });
    }
}

/// `predict` is given the bytes to the left, above, and in the corner between those.
#[inline(always)]
fn residuals(
    [row, above]: [&[u8]; 2],
    pixel_bytes: usize,
    out: &mut [u8],
    predict: impl Fn(u8, u8, u8) -> u8,
) {
    let (first, rest) = out.split_at_mut(pixel_bytes);
    for ((out, here), above) in first.iter_mut().zip(row).zip(above) {
        *out = here.wrapping_sub(predict(0, *above, 0));
    }
    let neighbours = row.iter().zip(&above[pixel_bytes..]).zip(above);
    for ((out, here), ((left, above), corner)) in
        rest.iter_mut().zip(&row[pixel_bytes..]).zip(neighbours)
    {
        *out = here.wrapping_sub(predict(*left, *above, *corner));
    }
}

/// The neighbour that is nearest to `left + above - corner`.
#[inline(always)]
fn paeth(left: u8, above: u8, corner: u8) -> u8 {
    let down = i16::from(above) - i16::from(corner);
    let across = i16::from(left) - i16::from(corner);
    let (from_left, from_above, from_corner) = (down.abs(), across.abs(), (down + across).abs());
    let other = if from_above <= from_corner {
        above
    } else {
        corner
    };
    if from_left <= from_above.min(from_corner) {
        left
    } else {
        other
    }
}
