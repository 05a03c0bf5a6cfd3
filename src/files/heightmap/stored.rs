//! A heightmap as its file has it, before anything is said about metres.

use std::io::Read;
use std::path::{Path, PathBuf};

use image::DynamicImage;

use super::{Container, exr, geo, pgm, raw, tiff};
use crate::files::journal::open_file;
use crate::files::manifest::Listed;
use crate::files::{Error, PICTURE_EXTENSIONS, Warning, picture};
use crate::foundation::{Gauge, Grid, HeightEncoding, Reading, Size};

#[derive(Clone)]
pub struct Stored {
    pub(super) path: PathBuf,
    pub(super) samples: Samples,
    pub(super) tags: Tags,
    /// What a manifest beside it says, if that fits the file.
    pub(super) listed: Option<Listed>,
    pub(super) warnings: Vec<Warning>,
}

#[derive(Clone)]
pub enum Samples {
    Picture(DynamicImage),
    Grey { values: Grid<f32>, white: u16 },
    Numbers(Grid<f32>),
}

/// What a file says about its samples.
#[derive(Clone, Default)]
pub struct Tags {
    pub is_raw: bool,
    pub is_in_metres: bool,
    pub void: Option<f64>,
    pub gauge: Option<Gauge>,
    pub spacing_m: Option<[f64; 2]>,
    pub geo: geo::Tags,
}

impl Stored {
    /// The range and the encoding of `reading` may still change, unless the file has no header.
    pub fn read(path: &Path, reading: Reading) -> Result<Self, Error> {
        Self::read_as(path, path, reading)
    }

    /// Reads `path` as if it were called `name`, which it will be once a save is finished.
    pub fn read_as(path: &Path, name: &Path, reading: Reading) -> Result<Self, Error> {
        let mut start = Vec::new();
        open_file(path)
            .and_then(|file| file.take(4).read_to_end(&mut start))
            .map_err(Error::io("read", path))?;
        let listed = Listed::beside(name);
        let mut warnings = Vec::new();
        let (samples, tags) = match Self::container(name, &start, reading) {
            Some(Container::Pgm) => (pgm::read(path)?, Tags::default()),
            Some(Container::Exr) => (exr::read(path)?, Tags::default()),
            Some(Container::Tiff) => tiff::read(path, reading.nodata, &mut warnings)?,
            Some(Container::Png) => (
                Samples::Picture(picture::read_image(path)?.0),
                Tags::default(),
            ),
            Some(container) => raw::read(path, container, reading, listed, &mut warnings)?,
            None => {
                let kinds = "PNG, PGM, TIFF, EXR, .r16, .raw, .r32 or .hgt";
                return Err(Error::invalid(
                    path,
                    format!(
                        "this is not a heightmap, which is {kinds}; for 16-bit samples with no header, say so (--from raw16)"
                    ),
                ));
            }
        };
        if !tags.is_raw && (reading.big_endian || reading.raw_size.is_some()) {
            warnings.push(Warning::new(
                name,
                "it has a header, so the size or the byte order that was given is not used",
            ));
        }
        // A file of another size or kind is no longer the one that the manifest means.
        let listed = listed
            .filter(|listed| listed.size == samples.size() && samples.may_be(listed.encoding));
        Ok(Self {
            path: name.to_owned(),
            samples,
            tags,
            listed,
            warnings,
        })
    }

    /// `Png` stands for any picture.
    fn container(path: &Path, start: &[u8], reading: Reading) -> Option<Container> {
        let named = Container::named_by(path);
        let is_picture = path.extension().is_some_and(|found| {
            PICTURE_EXTENSIONS
                .iter()
                .any(|known| found.eq_ignore_ascii_case(known))
        });
        let is_said_raw =
            reading.raw_size.is_some() || reading.encoding == Some(HeightEncoding::Raw16);
        // Samples with no header can start with anything.
        (named.filter(|container| !container.has_header()))
            .or((is_said_raw && named.is_none() && !is_picture).then_some(Container::Raw))
            .or(Container::signed_by(start))
            .or(named)
            .or(is_picture.then_some(Container::Png))
    }

    /// None for a picture in colour, which could be any of several.
    pub fn evident_encoding(&self) -> Option<HeightEncoding> {
        let grey = |is_deep| {
            if is_deep {
                HeightEncoding::Gray16
            } else {
                HeightEncoding::Gray8
            }
        };
        match &self.samples {
            _ if self.tags.is_in_metres => Some(HeightEncoding::Float),
            Samples::Numbers(_) => Some(HeightEncoding::Float),
            Samples::Grey {
                white: u16::MAX, ..
            } if self.tags.is_raw => Some(HeightEncoding::Raw16),
            Samples::Grey { white, .. } => Some(grey(*white > 255)),
            Samples::Picture(image) => is_grey(image).then(|| grey(is_deep(image))),
        }
    }

    /// Whether somebody has to say what its encoding is.
    pub fn is_ambiguous(&self) -> bool {
        self.listed.is_none() && self.evident_encoding().is_none()
    }
}

impl Samples {
    fn size(&self) -> Size {
        match self {
            Self::Picture(image) => Size::new(image.width(), image.height()),
            Self::Grey { values, .. } | Self::Numbers(values) => values.region().size(),
        }
    }

    fn may_be(&self, encoding: HeightEncoding) -> bool {
        match self {
            Self::Picture(image) => {
                encoding.is_rgb() == image.color().has_color()
                    && (encoding == HeightEncoding::Gray16) == is_deep(image)
            }
            Self::Grey { .. } => encoding.is_scaled(),
            Self::Numbers(_) => encoding == HeightEncoding::Float,
        }
    }

    /// Its values in an encoding, and which of them is white if they are grey.
    pub fn into_values(self, encoding: HeightEncoding) -> Result<(Grid<f32>, Option<f64>), String> {
        let region = self.size().into();
        let grid = |cells: Vec<f32>| Grid::from_cells(region, cells);
        match self {
            Self::Picture(image) if encoding.is_rgb() => Ok((
                grid(
                    image
                        .into_rgb8()
                        .pixels()
                        .map(|pixel| encoding.step(pixel.0) as f32)
                        .collect(),
                ),
                None,
            )),
            Self::Picture(DynamicImage::ImageLuma8(image)) => Ok((
                grid(image.iter().map(|grey| f32::from(*grey)).collect()),
                Some(255.0),
            )),
            Self::Picture(DynamicImage::ImageLuma16(image)) => Ok((
                grid(image.iter().map(|grey| f32::from(*grey)).collect()),
                Some(65_535.0),
            )),
            Self::Picture(image) if is_deep(&image) => Ok((
                grid(
                    image
                        .into_rgb16()
                        .pixels()
                        .map(|pixel| f32::from(pixel[0]))
                        .collect(),
                ),
                Some(65_535.0),
            )),
            Self::Picture(image) => Ok((
                grid(
                    image
                        .into_rgb8()
                        .pixels()
                        .map(|pixel| f32::from(pixel[0]))
                        .collect(),
                ),
                Some(255.0),
            )),
            Self::Grey { values, white } if !encoding.is_rgb() => {
                Ok((values, Some(f64::from(white))))
            }
            Self::Numbers(values) if encoding == HeightEncoding::Float => Ok((values, None)),
            Self::Grey { .. } => Err(format!(
                "it has one value a sample, and {encoding} needs a picture in colour"
            )),
            Self::Numbers(_) => Err(format!(
                "it holds plain numbers, so its encoding is float, and not {encoding}"
            )),
        }
    }
}

fn is_deep(image: &DynamicImage) -> bool {
    image.color().bytes_per_pixel() > image.color().channel_count()
}

/// A paint program may leave the channels of a grey a step or two apart.
fn is_grey(image: &DynamicImage) -> bool {
    !image.color().has_color()
        || image::GenericImageView::pixels(image).all(
            |(_, _, image::Rgba([red, green, blue, _]))| {
                red.max(green).max(blue) - red.min(green).min(blue) <= 2
            },
        )
}
