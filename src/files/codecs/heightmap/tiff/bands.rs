//! The samples of a TIFF: any one band, and its mask.

use std::io::{Cursor, Read, Seek};
use std::path::Path;

use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{PhotometricInterpretation, Tag};
use tiff::{TiffFormatError, TiffResult};

use super::compression::Foreign;
use crate::files::codecs::heightmap::window::Picker;
use crate::files::codecs::picture::palette_tiff::relabel_as_grey;
use crate::foundation::{Grid, Region, Size};

pub struct Bands<R: Read + Seek> {
    input: Decoder<R>,
    picker: Picker,
    limits: Limits,
    pub count: usize,
}

impl<R: Read + Seek> Bands<R> {
    pub fn new(mut input: Decoder<R>, picker: Picker) -> Self {
        let area = picker
            .whole
            .area()
            .min((Size::MAX_MAP_SIDE as usize).pow(2));
        let mut limits = Limits::default();
        // Enough for four bands of doubles in one strip.
        limits.decoding_buffer_size = limits.decoding_buffer_size.max(32 * area);
        limits.intermediate_buffer_size = limits.decoding_buffer_size;
        Self {
            count: input.get_tag_unsigned(Tag::SamplesPerPixel).unwrap_or(1),
            input: input.with_limits(limits.clone()),
            limits,
            picker,
        }
    }

    /// Extra samples are the last bands, and those of kinds 1 and 2 are alpha.
    pub fn alpha_band(&mut self) -> Option<usize> {
        let extra = self.input.get_tag_u16_vec(Tag::ExtraSamples).ok()?;
        let index = extra.iter().position(|kind| matches!(kind, 1 | 2))?;
        Some(self.count.checked_sub(extra.len())? + index)
    }

    /// A sparse file leaves out the strips or tiles that hold only `blank`.
    pub fn read(&mut self, band: usize, blank: f32) -> TiffResult<Grid<f32>> {
        let input = &mut self.input;
        let lengths = input
            .get_tag_u64_vec(Tag::TileByteCounts)
            .or_else(|_| input.get_tag_u64_vec(Tag::StripByteCounts))?;
        let is_planar = input.get_tag_unsigned(Tag::PlanarConfiguration).ok() == Some(2_u16);
        let is_packed = input.get_tag_unsigned(Tag::BitsPerSample).ok() == Some(1_u16);
        let (across, down) = input.chunk_dimensions();
        let across = across.clamp(1, self.picker.whole.width);
        let down = down.clamp(1, self.picker.whole.height);
        let chunks_a_plane = self.picker.whole.width.div_ceil(across) as usize
            * self.picker.whole.height.div_ceil(down) as usize;
        let (first_chunk, place) = if is_planar {
            (band * chunks_a_plane, 0)
        } else {
            (0, band)
        };

        let (whole, across, down) = (Region::from(self.picker.whole), across as i32, down as i32);
        let corners = whole.rows().step_by(down as usize).flat_map(|top| {
            let lefts = whole.columns().step_by(across as usize);
            lefts.map(move |left| (left, top))
        });
        let mut values = Grid::filled(self.picker.size().into(), blank);
        let foreign = Foreign::of(input)?;
        for ((index, length), (left, top)) in (0..).zip(lengths).skip(first_chunk).zip(corners) {
            let region = Region::new(left..left + across, top..top + down).intersection(whole);
            if length > 0 && self.picker.wants(region) {
                // The tiles of a later plane come with their padding rows.
                let (chunk, (width, rows)) = match &foreign {
                    Some(foreign) => foreign.read(input, index, length, &self.limits)?,
                    None => (input.read_chunk(index)?, input.chunk_data_dimensions(index)),
                };
                let region = Region::new(left..left + width as i32, region.rows());
                let cells = match chunk {
                    DecodingResult::U8(packed) if is_packed => Some(bits(&packed, width as usize)),
                    chunk => as_floats(&chunk, width as usize * rows as usize, place),
                };
                let mut cells = (cells.filter(|cells| cells.len() >= region.area()))
                    .ok_or(TiffFormatError::InconsistentSizesEncountered)?;
                cells.truncate(region.area());
                self.picker
                    .put(&Grid::from_cells(region, cells), &mut values);
            }
        }
        Ok(values)
    }

    /// GDAL's internal mask is a later image in the file, where 0 is a void.
    pub fn read_mask(mut self, path: &Path) -> TiffResult<Option<Grid<f32>>> {
        const MASK: PhotometricInterpretation = PhotometricInterpretation::TransparencyMask;
        for index in 1.. {
            if !self.input.more_images() || self.input.next_image().is_err() {
                break;
            }
            let kind = self.input.get_tag_unsigned(Tag::PhotometricInterpretation);
            if kind.ok() == Some(MASK.to_u16())
                && self.input.dimensions()? == (self.picker.whole.width, self.picker.whole.height)
            {
                let mut bytes = std::fs::read(path)?;
                let directory = self.input.ifd_pointer().map_or(0, |at| at.0 as usize);
                relabel_as_grey(&mut bytes, directory, MASK).ok_or(TiffFormatError::InvalidTag)?;
                let mut relabelled = Decoder::new(Cursor::new(bytes))?;
                relabelled.seek_to_image(index)?;
                return Bands::new(relabelled, self.picker).read(0, 0.0).map(Some);
            }
        }
        Ok(None)
    }
}

/// Rows of `width` bits, each starting on a byte.
fn bits(packed: &[u8], width: usize) -> Vec<f32> {
    let rows = packed.chunks_exact(width.div_ceil(8).max(1));
    rows.flat_map(|row| (0..width).map(|x| f32::from(row[x / 8] >> (7 - x % 8) & 1)))
        .collect()
}

/// Band `place` of `count` interleaved pixels.
fn as_floats(decoded: &DecodingResult, count: usize, place: usize) -> Option<Vec<f32>> {
    fn every<T: Copy>(
        all: &[T],
        [count, place]: [usize; 2],
        convert: fn(T) -> f32,
    ) -> Option<Vec<f32>> {
        let bands = all.len().checked_div(count).filter(|n| *n > place)?;
        let pixels = all.chunks_exact(bands);
        Some(pixels.map(|pixel| convert(pixel[place])).collect())
    }

    let which = [count, place];
    match decoded {
        DecodingResult::U8(all) => every(all, which, f32::from),
        DecodingResult::I8(all) => every(all, which, f32::from),
        DecodingResult::U16(all) => every(all, which, f32::from),
        DecodingResult::I16(all) => every(all, which, f32::from),
        DecodingResult::F16(all) => every(all, which, f32::from),
        DecodingResult::F32(all) => every(all, which, |value| value),
        DecodingResult::U32(all) => every(all, which, |value| value as f32),
        DecodingResult::I32(all) => every(all, which, |value| value as f32),
        DecodingResult::U64(all) => every(all, which, |value| value as f32),
        DecodingResult::I64(all) => every(all, which, |value| value as f32),
        DecodingResult::F64(all) => every(all, which, |value| value as f32),
    }
}
