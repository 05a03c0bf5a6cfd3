//! A heightmap's stored values, before they are converted to metres.

use std::path::{Path, PathBuf};

use image::DynamicImage;

use super::archive::Member;
use super::format::{self, Format};
use super::grids::{binary_terrain, esri, terragen, xyz};
use super::samples::{Decoded, Samples, Tags, is_deep, is_grey};
use super::{Container, Window, exr, pgm, raw, sidecars, tiff};
use crate::files::codecs::{Listed, picture};
use crate::files::{Error, Warning, name_of};
use crate::foundation::{DecodeOptions, Grid, HeightEncoding, ScaleOffset, Size};

#[derive(Clone)]
pub struct Stored {
    pub(super) path: PathBuf,
    /// Every file that it was read from.
    pub(super) sources: Vec<PathBuf>,
    /// Its size before it was cropped or thinned.
    pub whole: Size,
    /// Whether a copy of the file at `path`, with nothing beside it, gives the same samples.
    pub(super) is_verbatim: bool,
    pub(super) spacing_m: Option<[f64; 2]>,
    pub(super) samples: Samples,
    pub(super) tags: Tags,
    /// What a manifest beside it says, if that fits the file.
    pub(super) listed: Option<Listed>,
    pub(super) warnings: Vec<Warning>,
}

impl Stored {
    pub(super) fn of_member(
        member: &Member,
        options: &DecodeOptions,
        window: Window,
    ) -> Result<Self, Error> {
        let read = Self::of_file(&member.path, &member.path, options, window);
        if member.folder.is_none() {
            return read;
        }
        let mut stored = read.map_err(|error| error.within(&member.source))?;
        for warning in &mut stored.warnings {
            warning.path.clone_from(&member.name);
        }
        Ok(Self {
            path: member.name.clone(),
            sources: vec![member.source.clone()],
            is_verbatim: false,
            ..stored
        })
    }

    pub(super) fn of_file(
        path: &Path,
        name: &Path,
        options: &DecodeOptions,
        window: Window,
    ) -> Result<Self, Error> {
        let manifest = Listed::beside(name);
        let listed = manifest.clone().ok().flatten();
        let (format, mut warnings) = (Format::of(path, name, options)?, Vec::new());
        let Decoded {
            samples,
            mut tags,
            picker,
        } = decode(path, format, options, window, listed, &mut warnings)?;
        let mut warn = |message: &str| warnings.push(Warning::new(name, message));
        if !picker.keeps_all() {
            let corner = [picker.area.left, picker.area.top].map(f64::from);
            tags.geo = tags.geo.part(corner.into(), picker.step);
        }
        let (spacing, world_file) = (
            tags.geo.spacing(picker.size()),
            sidecars::world_file_of(name),
        );
        // A saved landscape has its own spacing, and its author saw these warnings on import.
        if !options.is_saved {
            spacing.doubt.into_iter().for_each(&mut warn);
            if let Some(file) = world_file.as_ref().filter(|_| !tags.geo.is_placed()) {
                warn(&format!(
                    "its world file, {}, is not six numbers, and is not used",
                    name_of(file)
                ));
            }
            if let Some(file) =
                sidecars::beside(path, "prj").filter(|_| sidecars::crs(path).is_none())
            {
                warn(&format!(
                    "{} is not a coordinate system in WKT 1, and is not used",
                    name_of(&file)
                ));
            }
        }
        if !tags.is_raw && (options.big_endian || options.raw_size.is_some()) {
            warn("it has a header, so the size or the byte order that was given is not used");
        }
        if options.channel.is_some()
            && (matches!(samples, Samples::Picture(_))
                || !matches!(
                    format,
                    Format::Own(Container::Exr | Container::Tiff) | Format::EsriBytes
                ))
        {
            warn("it has no channels to choose from, so the one that was given is not used");
        }
        let has_own_format = format::foreign(name, &[]).is_some()
            || Format::of(path, name, &DecodeOptions::default()).is_ok_and(|own| own != format);
        if tags.is_raw && !options.is_saved && has_own_format {
            warn(
                "it is read as bare samples, though it has a format of its own, so its heights are likely to be wrong (--from and --raw-size say so; leave them out)",
            );
        }
        if let Samples::Picture(image) = &samples {
            tags.mask = transparency(image);
        }
        tags.mask
            .take_if(|mask| !mask.cells().contains(&true) || !mask.cells().contains(&false));
        if let Some(unit) = options.unit {
            // A TIFF's reader has applied it, in place of the file's own unit.
            if format != Format::Own(Container::Tiff) || tags.scale_offset.is_none() {
                tags.scale_offset = Some(
                    tags.scale_offset
                        .unwrap_or(ScaleOffset::METRES)
                        .stretched(unit.0, 0.0),
                );
            }
            tags.is_in_metres = !matches!(&samples, Samples::Picture(image) if !is_grey(image));
        }

        let fits = |listed: &Listed| listed.size == picker.whole && samples.may_be(listed.encoding);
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
            sources: vec![name.to_owned()],
            whole: picker.whole,
            is_verbatim: matches!(format, Format::Own(_))
                && picker.keeps_all()
                && (options.is_saved || world_file.is_none()),
            spacing_m: listed
                .filter(fits)
                .map(|listed| [listed.spacing_m * f64::from(picker.step); 2])
                .or(spacing.metres),
            listed: listed.filter(fits),
            samples,
            tags,
            warnings,
        })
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

fn decode(
    path: &Path,
    format: Format,
    options: &DecodeOptions,
    window: Window,
    listed: Option<Listed>,
    warnings: &mut Vec<Warning>,
) -> Result<Decoded, Error> {
    let beside = || sidecars::world_file(path).filter(|_| !options.is_saved);
    let (samples, mut tags) = match format {
        Format::EsriText => return esri::read_text(path, window),
        Format::EsriBytes => return esri::read_bytes(path, options, window, warnings),
        Format::Xyz => return xyz::read(path, window, warnings),
        Format::BinaryTerrain => return binary_terrain::read(path, window),
        Format::Terragen => return terragen::read(path, window),
        Format::Zip | Format::Gzip => {
            return Err(Error::invalid(
                path,
                "an archive inside another is not read; unpack the outer one first",
            ));
        }
        Format::Own(Container::Tiff) => {
            return tiff::read(path, options, window, beside(), warnings);
        }
        Format::Own(Container::Pgm) => (pgm::read(path)?, Tags::default()),
        Format::Own(Container::Exr) => exr::read(path, options, warnings)?,
        Format::Own(Container::Png) => (
            Samples::Picture(picture::read_image(path)?.0),
            Tags::default(),
        ),
        Format::Own(container) => {
            return raw::read(path, container, options, window, listed, warnings);
        }
    };
    tags.geo = beside().unwrap_or_default();
    let picker = window.on(samples.size()).map_err(Error::about(path))?;
    let reversed = tags.geo.turn_north_up(picker.whole);
    if reversed.contains(&true) {
        warnings.push(Warning::new(
            path,
            "it is flipped so that north is up, as its world file asks",
        ));
    }
    let picker = picker.reversed(reversed);
    Ok(Decoded {
        samples: samples.picked(&picker),
        tags,
        picker,
    })
}

fn transparency(image: &DynamicImage) -> Option<Grid<bool>> {
    let region = Size::new(image.width(), image.height()).into();
    let is_clear = |x, y| image::GenericImageView::get_pixel(image, x as u32, y as u32)[3] == 0;
    image.has_alpha().then(|| Grid::from_fn(region, is_clear))
}
