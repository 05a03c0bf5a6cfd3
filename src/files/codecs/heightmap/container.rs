use std::path::Path;

use crate::foundation::HeightEncoding::{
    self, Float, Gray8, Gray16, Mapbox, Raw16, Rgb24, RgbSum, Terrarium,
};

/// A kind of file that holds heights, and that is written as well as read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Png,
    Pgm,
    Tiff,
    Exr,
    R16,
    R32,
    /// Samples of any kind, with no header.
    Raw,
    /// SRTM: whole metres, signed and big-endian.
    Hgt,
}

impl Container {
    pub const EXTENSIONS: &[&str] = &[
        "png", "pgm", "tif", "tiff", "exr", "r16", "raw", "r32", "hgt",
    ];

    pub fn named_by(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Self::Png,
            "pgm" => Self::Pgm,
            "tif" | "tiff" => Self::Tiff,
            "exr" => Self::Exr,
            "r16" => Self::R16,
            "r32" => Self::R32,
            "raw" => Self::Raw,
            "hgt" => Self::Hgt,
            _ => return None,
        })
    }

    pub fn signed_by(start: &[u8]) -> Option<Self> {
        match start {
            [b'P', b'2' | b'5', ..] | [0xef, 0xbb, 0xbf, b'P', ..] => Some(Self::Pgm),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Self::Tiff),
            [0x76, 0x2f, 0x31, 0x01, ..] => Some(Self::Exr),
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            _ => None,
        }
    }

    /// The container that an export uses for `encoding`.
    pub fn usual_for(encoding: HeightEncoding) -> Self {
        match encoding {
            Raw16 => Self::R16,
            Float => Self::Exr,
            Rgb24 | Gray16 | Terrarium | Mapbox | RgbSum | Gray8 => Self::Png,
        }
    }

    /// The encodings that it can hold, the default first.
    pub fn encodings(self) -> &'static [HeightEncoding] {
        match self {
            Self::Png => &[Rgb24, Terrarium, Mapbox, RgbSum, Gray8, Gray16],
            Self::Pgm => &[Gray16, Gray8],
            Self::Tiff => &[Float, Gray16, Gray8],
            Self::Exr | Self::R32 | Self::Hgt => &[Float],
            Self::R16 => &[Raw16, Gray16],
            Self::Raw => &[Raw16, Gray16, Gray8, Float],
        }
    }

    pub fn has_header(self) -> bool {
        matches!(self, Self::Png | Self::Pgm | Self::Tiff | Self::Exr)
    }
}
