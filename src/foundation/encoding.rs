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
}

impl std::fmt::Display for HeightEncoding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

impl HeightEncoding {
    pub(crate) const ALL: [Self; 4] = [Self::Rgb24, Self::Gray16, Self::Raw16, Self::Float];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rgb24 => "rgb24",
            Self::Gray16 => "gray16",
            Self::Raw16 => "raw16",
            Self::Float => "float",
        }
    }

    /// Its label and its help.
    pub(crate) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Rgb24 => (
                "RGB PNG",
                "256 R + G + B / 255 metres above the world's floor",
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
            Self::Rgb24 | Self::Gray16 => "png",
            Self::Raw16 => "r16",
            Self::Float => "exr",
        }
    }

    /// The nearest `rgb24` pixel to a height above the minimum, if there is one.
    pub(crate) fn rgb24(above_min_m: f64) -> Option<[u8; 3]> {
        const TOP_STEP: u32 = 65_536 * 255;
        let steps = (above_min_m * 255.0 + 0.5) as u32;
        if steps >= TOP_STEP {
            // Only the very top needs a blue of 255.
            return (steps == TOP_STEP).then_some([255; 3]);
        }
        let whole_m = steps / 255;
        Some([(whole_m >> 8) as u8, whole_m as u8, (steps % 255) as u8])
    }

    /// The nearest `gray16` or `raw16` value to a height in 0..=1.
    pub(crate) fn sixteen_bits(height: f32) -> u16 {
        (f64::from(height) * 65_535.0 + 0.5) as u16
    }
}

/// The metres at heights 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeightSpan {
    pub min_m: f64,
    pub max_m: f64,
}

impl HeightSpan {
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
        fn sixteen_bits_come_back_within_half_a_step(height in 0.0..=1.0_f32) {
            let stored = f64::from(HeightEncoding::sixteen_bits(height));
            prop_assert!((stored - f64::from(height) * 65_535.0).abs() <= 0.5);
        }
    }
}
