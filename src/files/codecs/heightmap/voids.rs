//! Which samples of a heightmap are voids.

use super::Heightmap;
use super::samples::Tags;
use crate::foundation::{
    DecodeOptions, Grid, HeightEncoding, HeightSpan, NoData, ScaleOffset, voids,
};

/// SRTM's no-data value. Many files derived from SRTM use it without a tag.
pub const USUAL_VOID: f64 = -32_768.0;
/// Other common no-data values. They can be real heights, so they count only as outliers.
const SENTINELS: [f64; 10] = [
    -999_999.0, -99_999.0, -32_767.0, -10_000.0, -9999.0, -999.0, 9999.0, 32_767.0, 65_535.0,
    99_999.0,
];

/// Fills the voids, and returns warnings and the large voids at the edge. A detected no-data value or mask is recorded in `options`.
pub fn fill(
    values: &mut Grid<f32>,
    encoding: HeightEncoding,
    tags: &Tags,
    options: &mut DecodeOptions,
) -> Result<(Vec<String>, Option<Grid<bool>>), &'static str> {
    // For these two encodings, no-data values are given in metres and not in raw steps.
    let in_steps = matches!(encoding, HeightEncoding::Terrarium | HeightEncoding::Mapbox);
    let scale_offset = if in_steps {
        encoding.scale_offset(Heightmap::USUAL_RANGE)
    } else {
        ScaleOffset::METRES
    };
    let as_stored = |value: f64| {
        let stored = ScaleOffset::METRES.onto(scale_offset)(value as f32);
        (if in_steps { stored.round() } else { stored }) as f32
    };
    let (mut notes, mut untagged) = (Vec::new(), Vec::new());

    for value in values.cells_mut() {
        if value.abs() > HeightSpan::LIMIT_M as f32 {
            *value = f32::NAN;
        }
    }
    if options.nodata != NoData::None {
        for void in tags.void.into_iter().chain(options.nodata.value()) {
            clear(values, as_stored(void));
        }
        let uses_mask = options.is_masked || !options.is_saved;
        if let Some(mask) = tags.mask.as_ref().filter(|_| uses_mask) {
            values.update(
                mask,
                |value, is_void| if is_void { f32::NAN } else { value },
            );
            options.is_masked = true;
        }
        untagged.extend(clear(values, as_stored(USUAL_VOID)).then_some(USUAL_VOID));
    }
    if options.nodata != NoData::None
        && !options.is_saved
        && (in_steps || encoding == HeightEncoding::Float)
    {
        for Outlier { value, gap, rest } in outliers(values, scale_offset) {
            if SENTINELS.contains(&value) && options.nodata == NoData::Usual {
                clear(values, as_stored(value));
                options.nodata = NoData::Value(value);
                untagged.push(value);
            } else if SENTINELS.contains(&value) || gap > 3.0 * rest {
                let value = value as f32;
                notes.push(format!("{value} lies far from all its other values; if it marks voids, say so (--nodata {value})"));
            }
        }
    }

    let count = values.cells().iter().filter(|value| value.is_nan()).count();
    if count == values.cells().len() {
        return Err("it holds no heights: every sample is a void");
    }
    let outside = (count > 0 && !options.is_saved)
        .then(|| voids::at_the_edge(values))
        .flatten();
    voids::fill(values);
    let what = match count {
        0 => return Ok((notes, None)),
        1 => "1 void was".to_owned(),
        _ => format!("{count} voids were"),
    };
    let doubt = match untagged[..] {
        [] if options.is_masked => {
            "; what is transparent or masked out is a void (--nodata none keeps it)".to_owned()
        }
        [] => String::new(),
        [.., value] => format!(
            "; {value} was taken for a void, though the file does not say so (--nodata none keeps it)"
        ),
    };
    notes.insert(0, format!("{what} filled from the heights around{doubt}"));
    Ok((notes, outside))
}

/// The highest value, if it is one that usually marks voids and lies far above the rest.
pub fn high_sentinel(values: &Grid<f32>) -> Option<f64> {
    let outliers = outliers(values, ScaleOffset::METRES);
    let mut far = outliers.into_iter().map(|outlier| outlier.value);
    far.rfind(|value| *value > 0.0 && SENTINELS.contains(value))
}

/// Replaces `void` with NaN, and returns whether it occurred.
#[expect(clippy::float_cmp, reason = "a void is marked by one exact value")]
fn clear(values: &mut Grid<f32>, void: f32) -> bool {
    let voids = values.cells_mut().iter_mut().filter(|v| **v == void);
    voids.map(|value| *value = f32::NAN).count() > 0
}

/// The lowest or the highest value, where it is far from the next.
struct Outlier {
    value: f64,
    gap: f64,
    /// From the lowest of the others to the highest.
    rest: f64,
}

fn outliers(values: &Grid<f32>, scale_offset: ScaleOffset) -> Vec<Outlier> {
    const LEAST_GAP: f64 = 200.0;
    let extremes_between = |above: f32, below: f32| {
        let inside = values.cells().iter().filter(|&&v| above < v && v < below);
        inside.fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], value| {
            [low.min(*value), high.max(*value)]
        })
    };
    let ends = extremes_between(f32::NEG_INFINITY, f32::INFINITY);
    let inner = extremes_between(ends[0], ends[1]).map(|value| scale_offset.metres(value));
    let outlier = |end: usize| Outlier {
        value: scale_offset.metres(ends[end]),
        gap: (scale_offset.metres(ends[end]) - inner[end]).abs(),
        rest: inner[1] - inner[0],
    };
    let is_far = |outlier: &Outlier| outlier.gap > LEAST_GAP && outlier.rest > 0.0;
    [0, 1].map(outlier).into_iter().filter(is_far).collect()
}
