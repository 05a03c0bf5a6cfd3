//! TIFF pictures and `GeoTIFF` elevation models.

use std::fs::File;
use std::io::{self, BufReader, Seek, Write};
use std::path::Path;

use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::encoder::{TiffEncoder, TiffValue, colortype::ColorType};
use tiff::tags::{PhotometricInterpretation, Tag};
use tiff::{TiffError, TiffResult};

use super::geo;
use super::stored::{Samples, Tags};
use super::write::{BAND_ROWS, Feed};
use crate::files::journal::open_file;
use crate::files::{Error, picture};
use crate::foundation::{Gauge, Grid, Size};

const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// A placed 16-bit picture with values above this has been scaled to white, since no land is so high.
const HIGHEST_LAND_M: f32 = 9000.0;

type Input = Decoder<BufReader<File>>;

pub fn read(path: &Path) -> Result<(Samples, Tags), Error> {
    let unreadable = |cause: TiffError| {
        Error::invalid(
            path,
            format!("this is not a readable TIFF picture ({cause})"),
        )
    };
    let file = open_file(path).map_err(Error::io("read", path))?;
    let mut input = Decoder::new(BufReader::new(file)).map_err(unreadable)?;
    let (width, height) = input.dimensions().map_err(unreadable)?;
    let size = Size::new(width, height);
    picture::check_size(path, size)?;
    let mut geo = geo_tags(&mut input);
    let mut tags = Tags {
        spacing_m: geo.spacing_m(size),
        ..Tags::default()
    };

    let mut number = |tag| input.find_tag_unsigned::<u16>(tag).ok().flatten();
    let is_grey = number(Tag::PhotometricInterpretation)
        .is_some_and(|kind| kind <= PhotometricInterpretation::BlackIsZero.to_u16());
    let bits = input
        .get_tag_u16_vec(Tag::BitsPerSample)
        .ok()
        .and_then(|bits| bits.first().copied())
        .unwrap_or(1);
    if bits < 8 || (!is_grey && bits <= 16) {
        return Ok((Samples::Picture(picture::read_image(path)?.0), tags));
    }

    tags.void = input
        .get_tag_ascii_string(Tag::GdalNodata)
        .ok()
        .and_then(|text| text.trim().parse().ok());
    let metadata = input
        .get_tag_ascii_string(GDAL_METADATA)
        .unwrap_or_default();
    let [scale, offset] = ["scale", "offset"].map(|role| band_number(&metadata, role));
    let gauge = Gauge::new(
        offset.unwrap_or(0.0),
        scale.filter(|scale| *scale > 0.0).unwrap_or(1.0),
        1.0,
    );
    let gauge =
        Some(gauge.stretched(geo.height_unit_m(), 0.0)).filter(|gauge| *gauge != Gauge::METRES);

    let mut limits = Limits::default();
    // Enough for four bands of doubles, or for one tile that is larger than the picture.
    limits.decoding_buffer_size = limits.decoding_buffer_size.max(32 * size.area());
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    let decoded = input.with_limits(limits).read_image().map_err(unreadable)?;
    let (white, is_whole) = match decoded {
        DecodingResult::U8(_) => (Some(255), true),
        DecodingResult::U16(_) => (Some(u16::MAX), true),
        DecodingResult::F16(_) | DecodingResult::F32(_) | DecodingResult::F64(_) => (None, false),
        _ => (None, true),
    };
    let mut cells = first_band(&decoded, size)
        .filter(|_| bits.is_power_of_two())
        .ok_or_else(|| {
            Error::invalid(
                path,
                format!("a TIFF of {bits} bits a sample is not read; use 8, 16, 32 or 64"),
            )
        })?;
    if geo.is_south_up() {
        cells = cells.rchunks(width as usize).flatten().copied().collect();
        geo.turn_over(size);
    }
    let is_too_high = |value: &f32| *value > HIGHEST_LAND_M && Some(f64::from(*value)) != tags.void;
    tags.is_in_metres = gauge.is_some()
        || match white {
            Some(255) => false,
            Some(_) => geo.is_placed() && !cells.iter().any(is_too_high),
            None => is_whole,
        };
    let values = Grid::from_cells(size.into(), cells);
    let samples = match white {
        Some(white) => Samples::Grey { values, white },
        None => Samples::Numbers(values),
    };
    Ok((samples, Tags { gauge, geo, ..tags }))
}

fn geo_tags(input: &mut Input) -> geo::Tags {
    geo::Tags {
        pixel_scale: input
            .get_tag_f64_vec(Tag::ModelPixelScaleTag)
            .unwrap_or_default(),
        tie_points: input
            .get_tag_f64_vec(Tag::ModelTiepointTag)
            .unwrap_or_default(),
        transformation: input
            .get_tag_f64_vec(Tag::ModelTransformationTag)
            .unwrap_or_default(),
        keys: input
            .get_tag_u16_vec(Tag::GeoKeyDirectoryTag)
            .unwrap_or_default(),
        doubles: input
            .get_tag_f64_vec(Tag::GeoDoubleParamsTag)
            .unwrap_or_default(),
        text: input
            .get_tag_ascii_string(Tag::GeoAsciiParamsTag)
            .unwrap_or_default(),
    }
}

/// GDAL writes a band's scale as `<Item … role="scale">0.1</Item>`.
fn band_number(metadata: &str, role: &str) -> Option<f64> {
    let (_, rest) = metadata.split_once(&format!("role=\"{role}\">"))?;
    rest.split('<')
        .next()?
        .trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

fn first_band(decoded: &DecodingResult, size: Size) -> Option<Vec<f32>> {
    fn every<T: Copy>(all: &[T], count: usize, convert: fn(T) -> f32) -> Option<Vec<f32>> {
        let bands = Some(all.len() / count).filter(|bands| *bands > 0)?;
        Some(
            all.iter()
                .step_by(bands)
                .take(count)
                .copied()
                .map(convert)
                .collect(),
        )
    }
    let count = size.area();
    match decoded {
        DecodingResult::U8(all) => every(all, count, f32::from),
        DecodingResult::I8(all) => every(all, count, f32::from),
        DecodingResult::U16(all) => every(all, count, f32::from),
        DecodingResult::I16(all) => every(all, count, f32::from),
        DecodingResult::F16(all) => every(all, count, f32::from),
        DecodingResult::F32(all) => every(all, count, |value| value),
        DecodingResult::U32(all) => every(all, count, |value| value as f32),
        DecodingResult::I32(all) => every(all, count, |value| value as f32),
        DecodingResult::U64(all) => every(all, count, |value| value as f32),
        DecodingResult::I64(all) => every(all, count, |value| value as f32),
        DecodingResult::F64(all) => every(all, count, |value| value as f32),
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
            (Tag::GeoDoubleParamsTag, &geo.doubles),
        ] {
            if !numbers.is_empty() {
                tags.write_tag::<&[f64]>(tag, numbers)?;
            }
        }
        if !geo.keys.is_empty() {
            tags.write_tag::<&[u16]>(Tag::GeoKeyDirectoryTag, &geo.keys)?;
        }
        if !geo.text.is_empty() && geo.text.is_ascii() {
            tags.write_tag(Tag::GeoAsciiParamsTag, geo.text.as_str())?;
        }
        feed(&mut |band| {
            band.chunks(size.width as usize * BAND_ROWS)
                .try_for_each(|strip| {
                    let strip: Vec<_> = strip
                        .iter()
                        .map(|value| sample(*value))
                        .collect::<io::Result<_>>()?;
                    image.write_strip(&strip).map_err(failed)
                })
        })?;
        image.finish()
    };
    write().map_err(failed)
}
