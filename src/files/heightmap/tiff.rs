//! TIFF pictures and `GeoTIFF` elevation models.

use std::fs::File;
use std::io::{self, BufReader, Seek, Write};
use std::path::Path;

use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::encoder::{TiffEncoder, TiffValue, colortype::ColorType};
use tiff::tags::{PhotometricInterpretation, SampleFormat, Tag};
use tiff::{TiffError, TiffFormatError, TiffResult};

use super::geo;
use super::stored::{Samples, Tags};
use super::write::{BAND_ROWS, Feed};
use crate::files::journal::open_file;
use crate::files::{Error, Warning, picture};
use crate::foundation::{Gauge, Grid, NoData, Region, Size};

const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// A placed 16-bit picture with values above this has been scaled to white, since no land is so high.
const HIGHEST_LAND_M: f32 = 9000.0;

type Input = Decoder<BufReader<File>>;

pub fn read(
    path: &Path,
    nodata: NoData,
    warnings: &mut Vec<Warning>,
) -> Result<(Samples, Tags), Error> {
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
    let spacing_m = geo.spacing_m(size);
    warnings.extend(geo.doubt(size).map(|doubt| Warning::new(path, doubt)));

    let mut number = |tag| {
        input
            .get_tag_u16_vec(tag)
            .ok()
            .and_then(|numbers| numbers.first().copied())
    };
    let kind = number(Tag::PhotometricInterpretation).and_then(PhotometricInterpretation::from_u16);
    let (bits, format) = (
        number(Tag::BitsPerSample).unwrap_or(1),
        number(Tag::SampleFormat).map_or(SampleFormat::Uint, SampleFormat::from_u16_exhaustive),
    );
    let white = (format == SampleFormat::Uint && bits <= 16).then_some(if bits == 8 {
        255
    } else {
        u16::MAX
    });
    let is_inverted = kind == Some(PhotometricInterpretation::WhiteIsZero);
    if bits < 8
        || (white.is_some() && !is_inverted && kind != Some(PhotometricInterpretation::BlackIsZero))
    {
        return Ok((
            Samples::Picture(picture::read_image(path)?.0),
            Tags {
                spacing_m,
                ..Tags::default()
            },
        ));
    } else if !bits.is_power_of_two() {
        return Err(Error::invalid(
            path,
            format!("a TIFF of {bits} bits a sample is not read; use 8, 16, 32 or 64"),
        ));
    } else if is_inverted && white.is_none() {
        return Err(Error::invalid(
            path,
            "it holds numbers, but says that white is zero; save it with black as zero",
        ));
    }

    let void = input
        .get_tag_ascii_string(Tag::GdalNodata)
        .ok()
        .and_then(|text| text.trim().parse().ok());
    let gauge = gauge(&mut input, &geo).map_err(|problem| Error::invalid(path, problem))?;
    let mut values = first_band(input, size, void.unwrap_or(0.0) as f32).map_err(unreadable)?;
    let [is_mirrored, is_south_up] = geo.turn_north_up(size);
    if is_south_up {
        values.cells_mut().reverse();
    }
    if is_mirrored != is_south_up {
        values
            .cells_mut()
            .chunks_mut(width as usize)
            .for_each(<[f32]>::reverse);
    }
    let is_too_high = |value: &f32| {
        *value > HIGHEST_LAND_M
            && Some(f64::from(*value)) != void
            && nodata != NoData::Value(f64::from(*value))
    };
    let is_in_metres = gauge.is_some()
        || match white {
            Some(255) => false,
            Some(_) => geo.is_placed() && !values.cells().iter().any(is_too_high),
            None => format != SampleFormat::IEEEFP,
        };
    let samples = match white {
        Some(white) => Samples::Grey { values, white },
        None => Samples::Numbers(values),
    };
    Ok((
        samples,
        Tags {
            is_raw: false,
            is_in_metres,
            void,
            gauge,
            spacing_m,
            geo,
        },
    ))
}

/// None if its values are metres as they are.
fn gauge(input: &mut Input, geo: &geo::Tags) -> Result<Option<Gauge>, &'static str> {
    let metadata = input
        .get_tag_ascii_string(GDAL_METADATA)
        .unwrap_or_default();
    let [scale, offset] = ["scale", "offset"].map(|role| band_number(&metadata, role));
    if scale.is_some_and(|scale| scale <= 0.0) {
        return Err(
            "its band's scale is not above 0; apply it first, with gdal_translate -unscale",
        );
    }
    let gauge = Gauge::new(offset.unwrap_or(0.0), scale.unwrap_or(1.0), 1.0)
        .stretched(geo.height_unit_m(), 0.0);
    Ok(Some(gauge).filter(|gauge| *gauge != Gauge::METRES))
}

/// A sparse file leaves out the strips or tiles that hold only `blank`.
fn first_band(mut input: Input, size: Size, blank: f32) -> TiffResult<Grid<f32>> {
    let lengths = input
        .get_tag_u64_vec(Tag::TileByteCounts)
        .or_else(|_| input.get_tag_u64_vec(Tag::StripByteCounts))?;
    let mut limits = Limits::default();
    // Enough for four bands of doubles in one strip.
    limits.decoding_buffer_size = limits.decoding_buffer_size.max(32 * size.area());
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    let mut input = input.with_limits(limits);
    let (across, down) = input.chunk_dimensions();
    let (across, down) = (
        across.clamp(1, size.width) as i32,
        down.clamp(1, size.height) as i32,
    );
    let mut values = Grid::filled(size.into(), blank);
    let whole = values.region();
    let corners = whole.rows().step_by(down as usize).flat_map(|top| {
        whole
            .columns()
            .step_by(across as usize)
            .map(move |left| (left, top))
    });
    for ((index, length), (left, top)) in (0..).zip(lengths).zip(corners) {
        let region = Region::new(left..left + across, top..top + down).intersection(whole);
        if length > 0 {
            let cells = as_floats(&input.read_chunk(index)?, region.area())
                .ok_or(TiffFormatError::InconsistentSizesEncountered)?;
            values.paste(&Grid::from_cells(region, cells));
        }
    }
    Ok(values)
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

/// The first value of each of `count` samples.
fn as_floats(decoded: &DecodingResult, count: usize) -> Option<Vec<f32>> {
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
