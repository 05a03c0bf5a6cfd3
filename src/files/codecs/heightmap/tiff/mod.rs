//! TIFF pictures and `GeoTIFF` elevation models.

mod bands;
mod compression;
mod gdal_metadata;

use std::cell::LazyCell;
use std::fs::File;
use std::io::{self, BufReader, Seek, Write};
use std::path::Path;

use tiff::decoder::Decoder;
use tiff::encoder::{TiffEncoder, TiffValue, colortype::ColorType};
use tiff::tags::{PhotometricInterpretation, SampleFormat, Tag};
use tiff::{TiffError, TiffResult};

use self::bands::Bands;
use self::gdal_metadata::BandMetadata;
use super::crs::Crs;
use super::feed::{BAND_ROWS, Feed};
use super::samples::{Decoded, Samples, Tags};
use super::{Window, geo, voids};
use crate::files::codecs::picture;
use crate::files::storage::open_file;
use crate::files::{Error, Warning};
use crate::foundation::{DecodeOptions, NoData, ScaleOffset, Size};

const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// A georeferenced 16-bit picture with values above this is normalised, since no land is so high.
const HIGHEST_LAND_M: f32 = 9000.0;

type Input = Decoder<BufReader<File>>;

/// `world_file` places it if its own tags do not.
pub fn read(
    path: &Path,
    options: &DecodeOptions,
    window: Window,
    world_file: Option<geo::Tags>,
    warnings: &mut Vec<Warning>,
) -> Result<Decoded, Error> {
    let unreadable = |cause: TiffError| {
        let message = format!("this is not a readable TIFF picture ({cause})");
        Error::invalid(path, message)
    };
    let file = open_file(path).map_err(Error::io("read", path))?;
    let mut input = Decoder::new(BufReader::new(file)).map_err(unreadable)?;
    let (width, height) = input.dimensions().map_err(unreadable)?;
    let size = Size::new(width, height);
    let mut geo = geo_tags(&mut input).or_placed_by(world_file);
    let as_stored = geo.clone();
    let picker = window.on(size).map_err(Error::about(path))?;
    let turned = picker.reversed(geo.turn_north_up(size));
    // The author of a saved landscape saw these warnings on import.
    let mut doubt =
        |message: &str| warnings.extend((!options.is_saved).then(|| Warning::new(path, message)));
    if path.with_added_extension("msk").is_file() {
        doubt(
            "the mask in the .msk file beside it is not read; bring it inside with gdal_translate --config GDAL_TIFF_INTERNAL_MASK YES IN OUT.tif",
        );
    }

    let sample_type = SampleType::of(&mut input).map_err(Error::about(path))?;
    compression::check(&mut input, sample_type.is_some()).map_err(Error::about(path))?;
    let Some(SampleType {
        kind,
        format,
        white,
    }) = sample_type
    else {
        // A picture's rows stay in the order that a paint program shows.
        let samples = Samples::Picture(picture::read_image(path)?.0).picked(&picker);
        return Ok(Decoded {
            samples,
            tags: Tags {
                geo: as_stored,
                ..Tags::default()
            },
            picker,
        });
    };
    let void = input.get_tag_ascii_string(Tag::GdalNodata).ok();
    let void = void.and_then(|text| text.trim().parse().ok());
    let metadata = input
        .get_tag_ascii_string(GDAL_METADATA)
        .unwrap_or_default();
    let mut bands = Bands::new(input, turned);
    let (band, channels) =
        choose_band(&mut bands, options, kind, &mut doubt).map_err(Error::about(path))?;
    let metadata = BandMetadata::read(&metadata, band).map_err(Error::about(path))?;
    let (scale_offset, unit_to_save) = metadata.scale_offset(&as_stored, options, &mut doubt);

    let blank = void.unwrap_or(0.0) as f32;
    let values = bands.read(band, blank).map_err(unreadable)?;
    let opacity = match bands.alpha_band().filter(|alpha| *alpha != band) {
        _ if options.is_saved && !options.is_masked => Ok(None),
        Some(alpha) => bands.read(alpha, 0.0).map(Some),
        None => bands.read_mask(path),
    };
    let opacity = opacity.map_err(unreadable)?;
    let mask = opacity.map(|opacity| opacity.map(|value| value <= 0.0));

    let sentinel =
        LazyCell::new(|| voids::high_sentinel(&values).filter(|_| options.nodata == NoData::Usual));
    let is_too_high = |at| {
        let value = Some(f64::from(values[at]));
        values[at] > HIGHEST_LAND_M
            && ![void, options.nodata.value(), *sentinel].contains(&value)
            && !mask.as_ref().is_some_and(|mask| mask[at])
    };
    let is_in_metres = scale_offset != ScaleOffset::METRES
        || match white {
            Some(255) => false,
            Some(_) => geo.is_placed() && !values.region().points().any(is_too_high),
            None => {
                format != SampleFormat::IEEEFP
                    || metadata.unit.is_some()
                    || geo.crs.height_unit().is_some()
            }
        };
    let samples = match white {
        Some(white) => Samples::Grey { values, white },
        None => Samples::Numbers(values),
    };
    let tags = Tags {
        is_in_metres,
        void,
        mask,
        scale_offset: Some(scale_offset)
            .filter(|scale_offset| *scale_offset != ScaleOffset::METRES || options.unit.is_some()),
        unit_to_save,
        channels,
        channel_to_save: options.channel.clone().filter(|_| band > 0),
        geo,
        ..Tags::default()
    };
    Ok(Decoded {
        samples,
        tags,
        picker: turned,
    })
}

/// Whether it is a TIFF with samples that no drawing has: deep ones, or grey ones with a place on Earth.
pub fn is_elevation_tiff(path: &Path) -> bool {
    let input = open_file(path)
        .ok()
        .and_then(|file| Decoder::new(BufReader::new(file)).ok());
    input.is_some_and(|mut input| match SampleType::of(&mut input) {
        Ok(None) => false,
        Ok(Some(SampleType {
            white: Some(255), ..
        })) => geo_tags(&mut input).is_placed(),
        Ok(Some(_)) | Err(_) => true,
    })
}

struct SampleType {
    kind: Option<PhotometricInterpretation>,
    format: SampleFormat,
    /// The value of white, if the samples can be greys.
    white: Option<u16>,
}

impl SampleType {
    /// None for a picture in colour, or of under 8 bits.
    fn of(input: &mut Input) -> Result<Option<Self>, String> {
        let mut number = |tag| input.get_tag_u16_vec(tag).ok()?.first().copied();
        let kind =
            number(Tag::PhotometricInterpretation).and_then(PhotometricInterpretation::from_u16);
        let bits = number(Tag::BitsPerSample).unwrap_or(1);
        let format =
            number(Tag::SampleFormat).map_or(SampleFormat::Uint, SampleFormat::from_u16_exhaustive);
        let largest = if bits == 8 { 255 } else { u16::MAX };
        let white = (format == SampleFormat::Uint && bits <= 16).then_some(largest);
        let is_inverted = kind == Some(PhotometricInterpretation::WhiteIsZero);
        let is_grey = is_inverted || kind == Some(PhotometricInterpretation::BlackIsZero);
        if bits < 8 || (white.is_some() && !is_grey) {
            Ok(None)
        } else if !bits.is_power_of_two() {
            Err(format!(
                "a TIFF of {bits} bits a sample is not read; use 8, 16, 32 or 64"
            ))
        } else if is_inverted && white.is_none() {
            Err("it holds numbers, but says that white is zero; save it with black as zero".into())
        } else {
            Ok(Some(Self {
                kind,
                format,
                white,
            }))
        }
    }
}

/// The index of the height band, and the band numbers to offer if there is a choice.
fn choose_band(
    bands: &mut Bands<BufReader<File>>,
    options: &DecodeOptions,
    kind: Option<PhotometricInterpretation>,
    doubt: &mut impl FnMut(&str),
) -> Result<(usize, Vec<String>), String> {
    let (count, alpha) = (bands.count, bands.alpha_band());
    let numbers: Vec<String> = (0..count)
        .filter(|band| Some(*band) != alpha)
        .map(|band| (band + 1).to_string())
        .collect();
    let band = if let Some(asked) = &options.channel {
        let number = asked.trim().parse().ok();
        let number = number.filter(|number| (1..=count).contains(number));
        number.ok_or_else(|| format!("it has no such band; they are numbered from 1 to {count}"))?
            - 1
    } else {
        if numbers.len() > 1 && kind != Some(PhotometricInterpretation::RGB) {
            doubt(&format!(
                "the first of its {count} bands is taken for the heights (--channel chooses)"
            ));
        }
        0
    };
    let choices = Some(numbers).filter(|numbers| numbers.len() > 1);
    Ok((band, choices.unwrap_or_default()))
}

fn geo_tags(input: &mut Input) -> geo::Tags {
    let keys = input.get_tag_u16_vec(Tag::GeoKeyDirectoryTag);
    let text = input.get_tag_ascii_string(Tag::GeoAsciiParamsTag);
    let mut doubles = |tag| input.get_tag_f64_vec(tag).unwrap_or_default();
    geo::Tags {
        pixel_scale: doubles(Tag::ModelPixelScaleTag),
        tie_points: doubles(Tag::ModelTiepointTag),
        transformation: doubles(Tag::ModelTransformationTag),
        crs: Crs {
            keys: keys.unwrap_or_default(),
            doubles: doubles(Tag::GeoDoubleParamsTag),
            text: text.unwrap_or_default(),
        },
    }
}

pub fn write<C: ColorType + Send>(
    out: impl Write + Seek + Send,
    size: Size,
    geo: &geo::Tags,
    sample: impl Fn(f32) -> io::Result<C::Inner> + Sync,
    feed: impl Feed,
) -> io::Result<()>
where
    [C::Inner]: TiffValue,
{
    let failed = |error| match error {
        TiffError::IoError(error) => error,
        other => io::Error::other(other),
    };
    let write = || -> TiffResult<()> {
        let mut file = TiffEncoder::new(out)?;
        let mut image = file.new_image::<C>(size.width, size.height)?;
        image.rows_per_strip(BAND_ROWS as u32)?;
        let tags = image.encoder();
        for (tag, numbers) in [
            (Tag::ModelPixelScaleTag, &geo.pixel_scale),
            (Tag::ModelTiepointTag, &geo.tie_points),
            (Tag::ModelTransformationTag, &geo.transformation),
            (Tag::GeoDoubleParamsTag, &geo.crs.doubles),
        ] {
            if !numbers.is_empty() {
                tags.write_tag::<&[f64]>(tag, numbers)?;
            }
        }
        if !geo.crs.keys.is_empty() {
            tags.write_tag::<&[u16]>(Tag::GeoKeyDirectoryTag, &geo.crs.keys)?;
        }
        if !geo.crs.text.is_empty() && geo.crs.text.is_ascii() {
            tags.write_tag(Tag::GeoAsciiParamsTag, geo.crs.text.as_str())?;
        }
        if C::SAMPLE_FORMAT == [SampleFormat::IEEEFP] {
            let unit = r#"<GDALMetadata><Item name="UNITTYPE" sample="0" role="unittype">metre</Item></GDALMetadata>"#;
            tags.write_tag(GDAL_METADATA, unit)?;
        }
        feed(&mut |band| {
            for strip in band.chunks(size.width as usize * BAND_ROWS) {
                let strip: io::Result<Vec<_>> = strip.iter().map(|value| sample(*value)).collect();
                image.write_strip(&strip?).map_err(failed)?;
            }
            Ok(())
        })?;
        image.finish()
    };
    write().map_err(failed)
}
