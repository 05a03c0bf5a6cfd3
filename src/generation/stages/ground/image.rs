//! The heights of a terrain with an `image`: that heightmap, stretched over the map.

use std::ops::Range;

use crate::foundation::{HeightSpan, Sampling, ScaleOffset};
use crate::model::HeightImage;

/// Reads an image's heights a row at a time, along a monotone cubic spline. That passes through every
/// sample with a continuous slope, and digs no moat at the foot of a cliff.
pub struct ImageRows<'a> {
    image: &'a HeightImage,
    span: HeightSpan,
    sampling: &'a Sampling,
    first_column: i32,
    columns: Vec<Taps>,
    heights: Vec<f32>,
}

/// The four samples that make one value, along one axis.
struct Taps {
    indices: [i32; 4],
    /// How far it lies from the second to the third.
    share: f64,
}

impl<'a> ImageRows<'a> {
    pub fn new(
        image: &'a HeightImage,
        span: HeightSpan,
        sampling: &'a Sampling,
        columns: Range<i32>,
    ) -> Self {
        let taps = |x| Taps::at(image, sampling, 0, sampling.x_px(x));
        Self {
            image,
            span,
            sampling,
            first_column: columns.start,
            columns: columns.map(taps).collect(),
            heights: Vec::new(),
        }
    }

    /// Heights in 0..=1.
    pub fn row(&mut self, y: i32, columns: Range<i32>) -> &[f32] {
        let file = &self.image.file;
        let down = Taps::at(self.image, self.sampling, 1, self.sampling.y_px(y));
        let is_transposed = self.image.placement.is_transposed;
        let sample =
            |x, y| f64::from(file.field.values[if is_transposed { (y, x) } else { (x, y) }]);
        let normalised = ScaleOffset::across(self.span, 1.0);
        let height = self.image.scale_offset().onto(normalised);
        let across = &self.columns[(columns.start - self.first_column) as usize..][..columns.len()];
        self.heights.clear();
        self.heights.extend(across.iter().map(|across| {
            let value = down.value(|y| across.value(|x| sample(x, y)));
            height(value as f32).clamp(0.0, 1.0) as f32
        }));
        &self.heights
    }
}

impl Taps {
    /// Positions outside the image are clamped to its edge.
    fn at(image: &HeightImage, sampling: &Sampling, axis: usize, position_px: f64) -> Self {
        let samples =
            image.file.field.size().sides()[axis ^ usize::from(image.placement.is_transposed)];
        let [first_px, last_px] = image.placement.ends[axis]
            .map(|share| share * f64::from(sampling.map_size().sides()[axis].max(2) - 1));
        // `max` also takes care of an image with no width.
        let position = ((position_px - first_px) * f64::from(samples - 1) / (last_px - first_px))
            .max(0.0)
            .min(f64::from(samples - 1));
        Self {
            indices: [-1, 0, 1, 2]
                .map(|offset| (position as i32 + offset).clamp(0, samples as i32 - 1)),
            share: position.fract(),
        }
    }

    fn value(&self, sample: impl Fn(i32) -> f64) -> f64 {
        let t = self.share;
        if t == 0.0 {
            return sample(self.indices[1]);
        }
        let [before, from, to, after] = self.indices.map(sample);
        let rise = to - from;
        // Steffen's slopes: the mean of the two sides, but no more than keeps the curve between its ends.
        let slope = |other: f64| {
            (rise.signum() + other.signum())
                * rise.abs().min(other.abs()).min((rise + other).abs() / 4.0)
        };
        let (start, end) = (slope(from - before), slope(after - to));
        from + t * (start + t * (3.0 * rise - 2.0 * start - end + t * (start + end - 2.0 * rise)))
    }
}
