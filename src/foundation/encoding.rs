//! How heights are stored in files. All of it is `f64`: `f32` cannot hold an `rgb24` step.

/// A way to store heights in a file. It displays as its name on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeightEncoding {
    /// RGB PNG: metres above the lowest height are 256 R + G + B / 255.
    #[default]
    Rgb24,
    /// 16-bit grey PNG: black is the lowest height and white the highest.
    Gray16,
    /// 16-bit little-endian RAW (`.r16`), scaled like `Gray16`.
    Raw16,
    /// 32-bit float EXR, in metres.
    Float,
    /// RGB PNG: metres are 256 R + G + B / 256 - 32768.
    Terrarium,
    /// RGB PNG: metres are (65536 R + 256 G + B) / 10 - 10000.
    Mapbox,
    /// RGB PNG: R + G + B runs from the lowest height at 0 to the highest at 765.
    RgbSum,
    /// 8-bit grey PNG, scaled like `Gray16`.
    Gray8,
}

impl std::fmt::Display for HeightEncoding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

impl HeightEncoding {
    pub(crate) const ALL: [Self; 8] = [
        Self::Rgb24,
        Self::Terrarium,
        Self::Mapbox,
        Self::RgbSum,
        Self::Gray8,
        Self::Gray16,
        Self::Raw16,
        Self::Float,
    ];
    /// The encodings that an RGB image may have.
    pub(crate) const OF_COLOURS: [Self; 5] = [
        Self::Rgb24,
        Self::Terrarium,
        Self::Mapbox,
        Self::RgbSum,
        Self::Gray8,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rgb24 => "rgb24",
            Self::Terrarium => "terrarium",
            Self::Mapbox => "mapbox",
            Self::RgbSum => "rgbsum",
            Self::Gray8 => "gray8",
            Self::Gray16 => "gray16",
            Self::Raw16 => "raw16",
            Self::Float => "float",
        }
    }

    /// The one with this name, in any letter case, and with grey spelt either way.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_ascii_lowercase().replace("grey", "gray");
        Self::ALL.into_iter().find(|known| known.name() == name)
    }

    /// Their names, for a message.
    pub(crate) fn listed(encodings: &[Self]) -> String {
        let names: Vec<_> = encodings.iter().map(|encoding| encoding.name()).collect();
        match names.split_last() {
            Some((last, others)) if !others.is_empty() => {
                format!("{} or {last}", others.join(", "))
            }
            _ => names.concat(),
        }
    }

    /// Its label and its help.
    pub(crate) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Rgb24 => (
                "RGB PNG",
                "256 R + G + B / 255 metres above the world's floor",
            ),
            Self::Terrarium => ("Terrarium PNG", "256 R + G + B / 256 - 32768 metres"),
            Self::Mapbox => ("Mapbox PNG", "(65536 R + 256 G + B) / 10 - 10000 metres"),
            Self::RgbSum => (
                "Summed RGB PNG",
                "R + G + B, from 0 at the world's floor to 765 at its ceiling",
            ),
            Self::Gray8 => (
                "8-bit PNG",
                "256 levels from the world's floor to its ceiling, so slopes show steps",
            ),
            Self::Gray16 => (
                "16-bit PNG",
                "black is the world's floor, and white its ceiling",
            ),
            Self::Raw16 => (
                "16-bit RAW",
                "scaled like the 16-bit PNG; little-endian, north row first",
            ),
            Self::Float => ("Float EXR", "32-bit metres, the same in R, G and B"),
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Raw16 => "r16",
            Self::Float => "exr",
            Self::Rgb24
            | Self::Gray16
            | Self::Terrarium
            | Self::Mapbox
            | Self::RgbSum
            | Self::Gray8 => "png",
        }
    }

    pub(crate) fn is_rgb(self) -> bool {
        matches!(
            self,
            Self::Rgb24 | Self::Terrarium | Self::Mapbox | Self::RgbSum
        )
    }

    /// Whether its values are normalised to a height range, and so give no metres by themselves.
    pub(crate) fn is_scaled(self) -> bool {
        matches!(
            self,
            Self::RgbSum | Self::Gray8 | Self::Gray16 | Self::Raw16
        )
    }

    /// The largest integer that it stores. An `f32` holds every such integer exactly.
    #[inline]
    pub(crate) fn top_step(self) -> u32 {
        match self {
            Self::Rgb24 => 65_536 * 255,
            Self::Terrarium | Self::Mapbox | Self::Float => (1 << 24) - 1,
            Self::RgbSum => 765,
            Self::Gray8 => 255,
            Self::Gray16 | Self::Raw16 => 65_535,
        }
    }

    /// The mapping from its stored values to metres, in a world with this height span.
    pub(crate) fn scale_offset(self, span: HeightSpan) -> ScaleOffset {
        match self {
            Self::Rgb24 => ScaleOffset::new(span.min_m, 1.0, 255.0),
            Self::Terrarium => ScaleOffset::new(-32_768.0, 1.0, 256.0),
            Self::Mapbox => ScaleOffset::new(-10_000.0, 1.0, 10.0),
            Self::Float => ScaleOffset::METRES,
            Self::Gray16 | Self::Raw16 | Self::RgbSum | Self::Gray8 => {
                ScaleOffset::across(span, f64::from(self.top_step()))
            }
        }
    }

    /// Rounds to the nearest step, or gives `None` if that is out of range.
    #[inline(always)]
    pub(crate) fn nearest_step(self, steps: f64) -> Option<u32> {
        /// Adding this leaves the nearest whole number in the low bits. Unlike `as`, that vectorises.
        const WHOLE: f64 = (1_u64 << 52) as f64;
        let raised = steps + 0.5;
        let nearest = raised + WHOLE;
        let step = (nearest.to_bits() as u32).wrapping_sub(u32::from(nearest - WHOLE > raised));
        (0.0..f64::from(self.top_step()) + 1.0)
            .contains(&raised)
            .then_some(step)
    }

    /// The pixel that stores a step, in an RGB encoding.
    #[inline(always)]
    pub(crate) fn pixel(self, step: u32) -> [u8; 3] {
        match self {
            // Only the very top needs a blue of 255.
            Self::Rgb24 if step == self.top_step() => [255; 3],
            Self::Rgb24 => [
                ((step / 255) >> 8) as u8,
                (step / 255) as u8,
                (step % 255) as u8,
            ],
            // Red fills first. Spread evenly, the picture would pass for an 8-bit grey one.
            Self::RgbSum => [0, 255, 510].map(|full| step.saturating_sub(full).min(255) as u8),
            Self::Gray16
            | Self::Raw16
            | Self::Float
            | Self::Terrarium
            | Self::Mapbox
            | Self::Gray8 => [(step >> 16) as u8, (step >> 8) as u8, step as u8],
        }
    }

    /// The step that a pixel stores, in an RGB encoding.
    pub(crate) fn step(self, pixel: [u8; 3]) -> u32 {
        let [red, green, blue] = pixel.map(u32::from);
        match self {
            Self::Rgb24 => (256 * red + green) * 255 + blue,
            Self::RgbSum => red + green + blue,
            Self::Gray16
            | Self::Raw16
            | Self::Float
            | Self::Terrarium
            | Self::Mapbox
            | Self::Gray8 => 65_536 * red + 256 * green + blue,
        }
    }

    /// The nearest `rgb24` pixel to a height above the minimum, if there is one.
    pub(crate) fn rgb24(above_min_m: f64) -> Option<[u8; 3]> {
        Some(Self::Rgb24.pixel(Self::Rgb24.nearest_step(above_min_m * 255.0)?))
    }
}

/// Maps stored values to metres: `zero_m + value * length_m / steps`.
///
/// The scale is kept as a fraction so that 255 steps of `rgb24` are exactly one metre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScaleOffset {
    zero_m: f64,
    length_m: f64,
    steps: f64,
}

impl ScaleOffset {
    pub const METRES: Self = Self::new(0.0, 1.0, 1.0);

    pub const fn new(zero_m: f64, length_m: f64, steps: f64) -> Self {
        Self {
            zero_m,
            length_m,
            steps,
        }
    }

    /// From the bottom of `span` at 0 to its top at `white`.
    pub fn across(span: HeightSpan, white: f64) -> Self {
        Self::new(span.min_m, span.length_m(), white)
    }

    /// Maps the same range of stored values onto another span.
    pub fn spanning(self, span: HeightSpan) -> Self {
        Self::across(span, self.steps)
    }

    pub fn metres(self, value: f32) -> f64 {
        self.zero_m + f64::from(value) * self.length_m / self.steps
    }

    pub fn step_m(self) -> f64 {
        self.length_m / self.steps
    }

    /// With its metres multiplied by `factor`, and then raised by `offset_m`.
    pub fn stretched(self, factor: f64, offset_m: f64) -> Self {
        let zero_m = self.zero_m * factor + offset_m;
        Self::new(zero_m, self.length_m * factor, self.steps)
    }

    /// A function that converts its stored values to `other`'s for the same heights.
    pub fn onto(self, other: Self) -> impl Fn(f32) -> f64 + Copy {
        let start = (self.zero_m - other.zero_m) / other.length_m * other.steps;
        let factor = self.length_m / other.length_m * other.steps / self.steps;
        move |value| start + f64::from(value) * factor
    }
}

/// The metres at heights 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeightSpan {
    pub min_m: f64,
    pub max_m: f64,
}

impl HeightSpan {
    /// No height is further from 0 than this.
    pub const LIMIT_M: f64 = 1e9;

    /// The scale and offset that map its metres onto those of `other`.
    pub fn stretch_to(self, other: Self) -> (f64, f64) {
        let factor = other.length_m() / self.length_m();
        (factor, other.min_m - self.min_m * factor)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min_m: self.min_m.min(other.min_m),
            max_m: self.max_m.max(other.max_m),
        }
    }

    pub fn length_m(self) -> f64 {
        self.max_m - self.min_m
    }

    pub fn metres(self, height: f64) -> f64 {
        self.min_m + height * self.length_m()
    }

    pub fn height(self, metres: f64) -> f64 {
        (metres - self.min_m) / self.length_m()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn rgb24_matches_its_check_values() {
        assert_eq!(HeightEncoding::rgb24(0.003_922), Some([0, 0, 1]));
        assert_eq!(HeightEncoding::rgb24(1.0), Some([0, 1, 0]));
        assert_eq!(HeightEncoding::rgb24(800.0), Some([3, 32, 0]));
        assert_eq!(HeightEncoding::rgb24(65_536.0), Some([255, 255, 255]));
        assert_eq!(HeightEncoding::rgb24(65_536.003), None);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(4096))]

        #[test]
        fn rgb24_comes_back_within_half_a_step(metres in 0.0..=65_536.0_f64) {
            let [r, g, b] = HeightEncoding::rgb24(metres).unwrap().map(f64::from);
            prop_assert!((256.0 * r + g + b / 255.0 - metres).abs() <= 0.5 / 255.0 + 1e-9);
        }

        #[test]
        fn every_step_survives_its_pixel(share in 0.0..=1.0_f64) {
            for encoding in HeightEncoding::ALL.into_iter().filter(|encoding| encoding.is_rgb()) {
                let step = (share * f64::from(encoding.top_step())) as u32;
                prop_assert_eq!(encoding.step(encoding.pixel(step)), step);
            }
        }
    }

    #[test]
    fn the_other_colour_encodings_match_their_check_values() {
        let span = HeightSpan {
            min_m: 100.0,
            max_m: 865.0,
        };
        for (encoding, pixel, metres) in [
            (HeightEncoding::Terrarium, [128, 0, 0], 0.0),
            (HeightEncoding::Terrarium, [137, 219, 68], 2_523.265_625),
            (HeightEncoding::Mapbox, [1, 134, 160], 0.0),
            (HeightEncoding::RgbSum, [1, 20, 200], 321.0),
            (HeightEncoding::Rgb24, [0, 0, 255], 101.0),
        ] {
            let found = encoding
                .scale_offset(span)
                .metres(encoding.step(pixel) as f32);
            assert!((found - metres).abs() < 1e-9, "{encoding} gives {found}");
        }
    }
}
