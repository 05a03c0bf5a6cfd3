//! A heightmap's stored values, before they are converted to metres.

use std::path::{Path, PathBuf};

use image::DynamicImage;

use super::raw_layout::Sample;
use super::samples::{Samples, Tags, is_deep, is_grey};
use super::{Container, exr, pgm, raw, tiff};
use crate::files::codecs::{Listed, picture};
use crate::files::storage::read_at_most;
use crate::files::{Error, PICTURE_EXTENSIONS, Warning};
use crate::foundation::{DecodeOptions, Grid, HeightEncoding, ScaleOffset, Size};

#[derive(Clone)]
pub struct Stored {
    pub(super) path: PathBuf,
    pub(super) samples: Samples,
    pub(super) tags: Tags,
    /// What a manifest beside it says, if that fits the file.
    pub(super) listed: Option<Listed>,
    pub(super) warnings: Vec<Warning>,
}

impl Stored {
    /// It can be decoded later with another range or encoding, unless the file has no header.
    pub fn read(path: &Path, options: &DecodeOptions) -> Result<Self, Error> {
        Self::read_as(path, path, options)
    }

    /// Reads `path` as if it were called `name`, which it will be once a save is finished.
    pub fn read_as(path: &Path, name: &Path, options: &DecodeOptions) -> Result<Self, Error> {
        let start = read_at_most(path, 4).map_err(Error::io("read", path))?;
        let manifest = Listed::beside(name);
        let listed = manifest.clone().ok().flatten();
        let mut warnings = Vec::new();
        let container =
            Self::container(name, &start, options).ok_or_else(|| unknown_format(path))?;
        let (samples, mut tags) = match container {
            Container::Pgm => (pgm::read(path)?, Tags::default()),
            Container::Exr => exr::read(path, options, &mut warnings)?,
            Container::Tiff => tiff::read(path, options, &mut warnings)?,
            Container::Png => {
                let (image, _) = picture::read_image(path)?;
                (Samples::Picture(image), Tags::default())
            }
            Container::R16 | Container::R32 | Container::Raw | Container::Hgt => {
                raw::read(path, container, options, listed, &mut warnings)?
            }
        };
        let mut warn = |message: &str| warnings.push(Warning::new(name, message));
        if !tags.is_raw && (options.big_endian || options.raw_size.is_some()) {
            warn("it has a header, so the size or the byte order that was given is not used");
        }
        if options.channel.is_some()
            && (matches!(samples, Samples::Picture(_))
                || !matches!(container, Container::Exr | Container::Tiff))
        {
            warn("it has no channels to choose from, so the one that was given is not used");
        }
        if let Some(format) = foreign_format(name).filter(|_| tags.is_raw && !options.is_saved) {
            warn(&format!(
                "it is read as bare samples, which {format} is not, so its heights are likely to be wrong; {TRANSLATE}"
            ));
        }
        if let Samples::Picture(image) = &samples {
            tags.mask = transparency(image);
        }
        tags.mask
            .take_if(|mask| !mask.cells().contains(&true) || !mask.cells().contains(&false));
        if let Some(unit) = options.unit {
            tags.scale_offset
                .get_or_insert(ScaleOffset::METRES.stretched(unit.0, 0.0));
            tags.is_in_metres = !matches!(&samples, Samples::Picture(image) if !is_grey(image));
        }

        let fits =
            |listed: &Listed| listed.size == samples.size() && samples.may_be(listed.encoding);
        let problem = match manifest {
            Ok(Some(listed)) if !fits(&listed) => {
                Some("its manifest lists a file of another size or kind".to_owned())
            }
            other => other.err(),
        };
        if let Some(problem) =
            problem.filter(|_| options.encoding.is_none() || options.range.is_none())
        {
            warn(&format!(
                "{problem}, so its encoding, range, spacing and row order are not known from there"
            ));
        }
        Ok(Self {
            path: name.to_owned(),
            listed: listed.filter(fits),
            samples,
            tags,
            warnings,
        })
    }

    /// `Png` stands for any picture.
    fn container(path: &Path, start: &[u8], options: &DecodeOptions) -> Option<Container> {
        let named = Container::named_by(path);
        let is_picture = crate::files::ends_in(path, PICTURE_EXTENSIONS);
        let is_said_raw =
            options.raw_size.is_some() || options.encoding == Some(HeightEncoding::Raw16);
        // Samples with no header can start with anything.
        (named.filter(|container| !container.has_header()))
            .or((is_said_raw && named.is_none() && !is_picture).then_some(Container::Raw))
            .or(Container::signed_by(start))
            .or(named)
            .or(is_picture.then_some(Container::Png))
    }

    pub fn channels(&self) -> &[String] {
        &self.tags.channels
    }

    /// The encoding that the samples imply. `None` for a colour picture, which could have any of several.
    pub fn evident_encoding(&self) -> Option<HeightEncoding> {
        use HeightEncoding::{Gray8, Gray16};
        let grey = |is_deep| if is_deep { Gray16 } else { Gray8 };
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

    /// Whether the user must choose its encoding.
    pub fn is_ambiguous(&self) -> bool {
        self.listed.is_none() && self.evident_encoding().is_none()
    }
}

const TRANSLATE: &str = "make a GeoTIFF of it with GDAL: gdal_translate IN OUT.tif";

/// The name of an unsupported elevation format, by its extension.
fn foreign_format(path: &Path) -> Option<&'static str> {
    Some(match path.extension()?.to_ascii_lowercase().to_str()? {
        "asc" => "an Esri ASCII grid",
        "xyz" => "an XYZ grid",
        "bil" | "bip" | "bsq" | "flt" | "hdr" => "an Esri raster",
        "adf" => "an Esri binary grid",
        "bt" => "a Binary Terrain file",
        "ter" => "a Terragen terrain",
        "dem" => "a USGS DEM",
        "dt0" | "dt1" | "dt2" => "a DTED tile",
        "grd" | "nc" => "a NetCDF or Surfer grid",
        "hf2" | "hfz" => "an HF2 heightfield",
        "img" => "an Erdas or PDS image",
        "vrt" => "a GDAL virtual raster",
        _ => return None,
    })
}

fn unknown_format(path: &Path) -> Error {
    let message = if let Some(format) = foreign_format(path) {
        format!("{format} is not read; {TRANSLATE}")
    } else if crate::files::ends_in(path, &["zip", "gz", "7z"]) {
        "this is an archive; unpack it first".to_owned()
    } else {
        let hint = raw::hint(path, &[Sample::Word, Sample::Float, Sample::Byte]);
        let hint = hint.map_or(String::new(), |hint| format!("; with no header, {hint}"));
        format!(
            "this is not a heightmap, which is PNG, PGM, TIFF, EXR, .r16, .raw, .r32 or .hgt{hint}"
        )
    };
    Error::invalid(path, message)
}

fn transparency(image: &DynamicImage) -> Option<Grid<bool>> {
    let region = Size::new(image.width(), image.height()).into();
    let is_clear = |x, y| image::GenericImageView::get_pixel(image, x as u32, y as u32)[3] == 0;
    image.has_alpha().then(|| Grid::from_fn(region, is_clear))
}
