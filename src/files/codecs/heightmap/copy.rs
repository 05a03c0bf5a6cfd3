//! The copy of a heightmap that a landscape keeps.

use std::path::Path;
use std::sync::Arc;

use super::feed::BAND_ROWS;
use super::{Container, HeightWriter, Heightmap, geo};
use crate::files::Error;
use crate::foundation::{DecodeOptions, HeightEncoding, HeightSpan};
use crate::model::{HeightImage, ImageFile, Placement};

impl Heightmap {
    /// Whether a landscape keeps the bytes of its file, and not a rewritten one.
    pub fn is_verbatim(&self) -> bool {
        self.is_verbatim
    }

    /// As a terrain's heights, stretched so that its range becomes `range`.
    pub fn into_image(mut self, range: HeightSpan) -> Result<HeightImage, Error> {
        let (mut stretch, mut offset_m) = self.range.stretch_to(range);
        if self.is_scaled() {
            // Change the range that it is decoded with, so that no stretch or offset needs saving.
            (self.field.scale_offset, self.options.range) =
                (self.field.scale_offset.spanning(range), Some(range));
            (stretch, offset_m) = (1.0, 0.0);
        }
        let path = self.path.clone();
        Ok(HeightImage {
            placement: Placement::default(),
            file: self.into_file(&path)?,
            stretch,
            offset_m,
        })
    }

    /// `content` is the path that holds its bytes, which is a staged file during an unfinished save.
    pub fn into_file(self, content: &Path) -> Result<Arc<ImageFile>, Error> {
        if !self.is_verbatim {
            return self.rewritten();
        }
        let mut bytes = std::fs::read(content).map_err(Error::io("read", &self.path))?;
        if self.is_south_first {
            // A copy will have no manifest to give the row order, so store it north first.
            let row = (bytes.len() / self.field.size().height as usize).max(1);
            bytes = bytes.rchunks(row).flatten().copied().collect();
        }
        let extension = self
            .path
            .extension()
            .and_then(|extension| extension.to_str());
        let extension =
            extension.filter(|extension| extension.chars().all(|c| c.is_ascii_alphanumeric()));
        let extension = extension.unwrap_or("dat").to_ascii_lowercase();
        Ok(Arc::new(ImageFile::new(
            self.sources,
            (bytes, extension),
            self.options,
            self.field,
        )))
    }

    /// As one plain PNG or TIFF, so that a saved landscape's land never depends on how it was joined, cut or smoothed.
    fn rewritten(self) -> Result<Arc<ImageFile>, Error> {
        let (container, encoding, extension) = if self.encoding.is_scaled() {
            (Container::Png, HeightEncoding::Gray16, "png")
        } else {
            (Container::Tiff, HeightEncoding::Float, "tif")
        };
        let (field, range) = (self.field, self.options.range.unwrap_or(self.range));
        let writer = HeightWriter {
            container,
            encoding,
            range,
            size: field.size(),
            scale_offset: field.scale_offset,
            geo_tags: geo::Tags::default(),
        };
        let failed = Error::io("make a temporary copy of", &self.path);
        let copy = tempfile::Builder::new()
            .suffix(&format!(".{extension}"))
            .tempfile()
            .map_err(&failed)?;
        let mut bands = field
            .values
            .cells()
            .chunks(BAND_ROWS * field.size().width as usize);
        writer
            .write(copy.as_file(), |sink| bands.try_for_each(sink))
            .map_err(&failed)?;
        drop(field);
        // Reading it back gives the very heights that opening the saved landscape will.
        let options = DecodeOptions {
            encoding: Some(encoding),
            range: Some(range),
            is_saved: true,
            ..DecodeOptions::default()
        };
        Self {
            sources: self.sources,
            ..Self::open(copy.path(), &options)?
        }
        .into_file(copy.path())
    }
}
