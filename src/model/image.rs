//! Heights that come from a heightmap, and not from noise.

use std::path::PathBuf;
use std::sync::Arc;

use crate::foundation::{DecodeOptions, HeightSpan, Heightfield, ScaleOffset};

/// A heightmap's metres, times `stretch`, plus `offset_m`.
#[derive(Clone, Debug, PartialEq)]
pub struct HeightImage {
    pub file: Arc<ImageFile>,
    pub stretch: f64,
    pub offset_m: f64,
    pub placement: Placement,
}

/// Where an image lies on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// For x and for y: the positions of its first and last sample, as fractions of the map.
    pub ends: [[f64; 2]; 2],
    /// Whether its rows run down the map, and not across.
    pub is_transposed: bool,
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            ends: [[0.0, 1.0]; 2],
            is_transposed: false,
        }
    }
}

impl HeightImage {
    pub fn scale_offset(&self) -> ScaleOffset {
        let stored = self.file.field.scale_offset;
        stored.stretched(self.stretch, self.offset_m)
    }

    /// Its lowest and highest points, which may be the same.
    pub fn extremes(&self) -> HeightSpan {
        let scale_offset = self.scale_offset();
        let [min_m, max_m] = self.file.extremes.map(|value| scale_offset.metres(value));
        HeightSpan { min_m, max_m }
    }

    /// Multiplies its metres by `factor`, and then raises them, as far as the format allows.
    pub fn stretch_by(&mut self, factor: f64, offset_m: f64) {
        self.stretch = super::parameter::IMAGE_STRETCH.clamp(self.stretch * factor);
        self.offset_m = super::parameter::IMAGE_OFFSET.clamp(self.offset_m * factor + offset_m);
    }
}

/// A heightmap as it was read.
pub struct ImageFile {
    /// The files that it was read from: one, or several tiles.
    pub sources: Vec<PathBuf>,
    /// The file's contents, so that it can be saved with the landscape even if the original is
    /// gone.
    pub bytes: Vec<u8>,
    /// For a file of those bytes. It says how one with no header is laid out.
    pub extension: String,
    pub options: DecodeOptions,
    pub field: Heightfield,
    /// The minimum and maximum of its stored values.
    pub extremes: [f32; 2],
}

impl ImageFile {
    pub fn new(
        sources: Vec<PathBuf>,
        (bytes, extension): (Vec<u8>, String),
        options: DecodeOptions,
        field: Heightfield,
    ) -> Self {
        Self {
            extremes: field.values.extremes(),
            sources,
            bytes,
            extension,
            options,
            field,
        }
    }
}

impl PartialEq for ImageFile {
    /// Landscapes are compared every frame, so pointers are compared before bytes.
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.options == other.options && self.bytes == other.bytes)
    }
}

impl std::fmt::Debug for ImageFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ImageFile")
            .field("sources", &self.sources)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
