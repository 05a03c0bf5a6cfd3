//! A picture that may be a drawing, or a heightmap.

use std::path::Path;

use image::{ColorType, ImageFormat};

use super::manifest::Listed;
use super::picture;
use crate::files::{Error, ends_in};
use crate::foundation::{Grid, Picture, Size};
use crate::model::TracingPicture;

pub struct Sketch {
    pub pixels: Picture,
    /// Whether it is a heightmap, if its format or a file beside it settles that.
    holds_heights: Option<bool>,
}

impl Sketch {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let (image, format) = picture::read_image(path)?;
        let is_deep = matches!(
            image.color(),
            ColorType::L16 | ColorType::La16 | ColorType::Rgb32F | ColorType::Rgba32F
        );
        let holds_heights = match format {
            _ if is_deep || matches!(Listed::beside(path), Ok(Some(_))) => Some(true),
            Some(ImageFormat::Gif) => Some(false),
            _ if ends_in(path, &["svg"]) => Some(false),
            _ => None,
        };
        let size = Size::new(image.width(), image.height());
        let pixels = Grid::from_cells(
            size.into(),
            bytemuck::cast_vec(image.into_rgba8().into_raw()),
        );
        Ok(Self {
            pixels,
            holds_heights,
        })
    }

    /// None if it is more likely a heightmap.
    pub fn unless_heights(path: &Path) -> Result<Option<Self>, Error> {
        // A TIFF of numbers, or one that is too large for a picture, is better read as a ground.
        if super::heightmap::is_elevation_tiff(path) {
            return Ok(None);
        }
        Ok(Some(Self::read(path)?).filter(|sketch| {
            !sketch
                .holds_heights
                .unwrap_or_else(|| sketch.looks_like_heights())
        }))
    }

    /// Smooth shades of grey, or the colours of an encoding, whose red is its highest byte.
    fn looks_like_heights(&self) -> bool {
        let stride = (self.pixels.cells().len() / 200_000) | 1;
        let pairs = || {
            self.pixels
                .cells()
                .windows(2)
                .step_by(stride)
                .filter(|pair| pair[0][3] >= 128)
        };
        let share = |test: &dyn Fn([u8; 4], [u8; 4]) -> bool| {
            pairs().filter(|pair| test(pair[0], pair[1])).count() as f64
                / pairs().count().max(1) as f64
        };
        let histograms = [0, 1, 2].map(|channel| {
            let mut counts = [0_usize; 256];
            pairs().for_each(|pair| counts[usize::from(pair[0][channel])] += 1);
            counts
        });
        let [reds, greens, blues] =
            histograms.map(|counts| counts.iter().filter(|count| **count > 0).count());
        if share(&|[red, green, blue, _], _| red.abs_diff(green).max(green.abs_diff(blue)) <= 2)
            > 0.999
        {
            let is_inked = share(&|own, next| own[1].abs_diff(next[1]) > 40) > 0.002
                && share(&|own, _| own[1] > 170) > 0.6;
            // Apart from a background, a drawing is mostly of a few greys, even as a JPEG.
            let mut counts = histograms[1];
            counts.sort_unstable_by(|a, b| b.cmp(a));
            return !is_inked
                && 10 * counts[1..9].iter().sum::<usize>() < 9 * counts[1..].iter().sum::<usize>();
        }
        reds <= 40
            && (blues > 100 || (greens > 100 && share(&|own, _| own[0] > 0) > 0.5))
            && share(&|own, next| own[0].abs_diff(next[0]) <= 1) > 0.97
    }
}

pub fn tracing_picture(path: &Path) -> Result<TracingPicture, Error> {
    Ok(TracingPicture::new(&Sketch::read(path)?.pixels))
}
