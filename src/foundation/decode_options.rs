use super::{HeightEncoding, HeightSpan, LengthUnit, Size};

/// How to decode a heightmap. Options that are not set are detected from the file.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a choice of its own")]
pub struct DecodeOptions {
    pub encoding: Option<HeightEncoding>,
    pub range: Option<HeightSpan>,
    /// Whether `float` values are fractions of the range instead of metres.
    pub fractions: bool,
    pub raw_size: Option<Size>,
    pub big_endian: bool,
    pub nodata: NoData,
    /// The unit of `float` values.
    pub unit: Option<LengthUnit>,
    /// An EXR channel's name, or a TIFF band's number from 1.
    pub channel: Option<String>,
    /// Whether transparent or masked pixels are voids.
    pub is_masked: bool,
    /// Whether these options were saved with a landscape. If so, nothing is detected, so that its
    /// land stays the same, and unset options behave as in version 1 of the format.
    pub is_saved: bool,
}

impl DecodeOptions {
    /// Whether the values are normalised, so that `range` gives their metres.
    pub fn is_scaled(&self) -> bool {
        self.fractions || self.encoding.is_some_and(HeightEncoding::is_scaled)
    }
}

/// The stored value that marks a void. NaN always does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum NoData {
    /// The one that the file names, and -32768.
    #[default]
    Usual,
    None,
    /// This one, besides the usual ones.
    Value(f64),
}

impl NoData {
    pub fn value(self) -> Option<f64> {
        match self {
            Self::Value(value) => Some(value),
            Self::Usual | Self::None => None,
        }
    }
}

impl std::str::FromStr for NoData {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Self::None);
        }
        let value = text.trim().replacen(',', ".", 1).parse().ok();
        value
            .filter(|value: &f64| value.is_finite())
            .map(Self::Value)
            .ok_or("write a number, or none")
    }
}
