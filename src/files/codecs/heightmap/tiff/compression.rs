//! ZSTD and LZMA, which the `tiff` crate does not read in pure Rust.
//!
//! Each chunk is unpacked here and wrapped as a plain TIFF of its own, so that the crate still undoes the predictor.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::tags::{ByteOrder, Tag};
use tiff::{TiffError, TiffFormatError, TiffResult};

const ZSTD: u16 = 50_000;
const LZMA: u16 = 34_925;

/// Names a compression that is not read.
pub fn check<R: Read + Seek>(
    input: &mut Decoder<R>,
    has_plain_samples: bool,
) -> Result<(), String> {
    let name = match input.get_tag_unsigned(Tag::Compression).unwrap_or(1_u16) {
        ZSTD | LZMA if !has_plain_samples => "ZSTD or LZMA, if it is in colour,",
        34_887 => "LERC",
        34_712 | 33_003 | 33_005 => "JPEG 2000",
        50_001 => "WebP",
        50_002 | 52_546 => "JPEG XL",
        _ => return Ok(()),
    };
    Err(format!(
        "a TIFF compressed with {name} is not read; convert it with GDAL: gdal_translate -co COMPRESS=DEFLATE IN OUT.tif"
    ))
}

pub struct Foreign {
    is_zstd: bool,
    offsets: Vec<u64>,
    /// In one chunk's pixel.
    samples: u32,
    bits: u32,
    format: u32,
    predictor: u32,
}

impl Foreign {
    /// None if the crate reads the image by itself.
    pub fn of<R: Read + Seek>(input: &mut Decoder<R>) -> TiffResult<Option<Self>> {
        let mut first = |tag| {
            input
                .get_tag_u16_vec(tag)
                .ok()
                .and_then(|all| all.first().copied())
                .unwrap_or(1)
        };
        let method = first(Tag::Compression);
        if ![ZSTD, LZMA].contains(&method) {
            return Ok(None);
        }
        let samples = if first(Tag::PlanarConfiguration) == 2 {
            1
        } else {
            first(Tag::SamplesPerPixel)
        };
        Ok(Some(Self {
            is_zstd: method == ZSTD,
            samples: samples.into(),
            bits: first(Tag::BitsPerSample).into(),
            format: first(Tag::SampleFormat).into(),
            predictor: first(Tag::Predictor).into(),
            offsets: input
                .get_tag_u64_vec(Tag::TileOffsets)
                .or_else(|_| input.get_tag_u64_vec(Tag::StripOffsets))?,
        }))
    }

    /// The chunk that takes `length` bytes of the file, with its width and its rows.
    pub fn read<R: Read + Seek>(
        &self,
        input: &mut Decoder<R>,
        index: u32,
        length: u64,
        limits: &Limits,
    ) -> TiffResult<(DecodingResult, (u32, u32))> {
        let (width, rows) = input.chunk_dimensions();
        let most_rows = if input.get_chunk_type() == ChunkType::Tile {
            rows
        } else {
            rows.min(input.dimensions()?.1)
        };
        let row_bytes = (u64::from(width) * u64::from(self.samples * self.bits))
            .div_ceil(8)
            .max(1);
        let most_bytes = row_bytes.saturating_mul(most_rows.into());
        if most_bytes > (limits.decoding_buffer_size as u64).min(u32::MAX.into()) {
            return Err(TiffError::LimitsExceeded);
        }
        let is_little_endian = input.byte_order() == ByteOrder::LittleEndian;
        let offset = self
            .offsets
            .get(index as usize)
            .ok_or(TiffFormatError::InconsistentSizesEncountered)?;
        input.inner().seek(SeekFrom::Start(*offset))?;
        let (packed, mut samples) = (input.inner().take(length), Vec::new());
        let unpacked: Box<dyn Read> = if self.is_zstd {
            Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(io::Error::other)?)
        } else {
            Box::new(lzma_rust2::XzReader::new_mem_limit(
                packed,
                false,
                256 << 10,
            ))
        };
        unpacked.take(most_bytes).read_to_end(&mut samples)?;
        let rows = (samples.len() as u64 / row_bytes) as u32;
        let header = self.header([width, rows], samples.len() as u32, is_little_endian);
        let mut plain =
            Decoder::new(Cursor::new([header, samples].concat()))?.with_limits(limits.clone());
        Ok((plain.read_chunk(0)?, (width, rows)))
    }

    fn header(&self, [width, rows]: [u32; 2], length: u32, is_little_endian: bool) -> Vec<u8> {
        const ENTRIES: u16 = 10;
        const LONG: u16 = 4;
        let start = 14 + 12 * u32::from(ENTRIES);
        let entries: [_; ENTRIES as usize] = [
            (Tag::ImageWidth, width),
            (Tag::ImageLength, rows),
            (Tag::BitsPerSample, self.bits),
            (Tag::PhotometricInterpretation, 1),
            (Tag::StripOffsets, start),
            (Tag::SamplesPerPixel, self.samples),
            (Tag::RowsPerStrip, rows),
            (Tag::StripByteCounts, length),
            (Tag::Predictor, self.predictor),
            (Tag::SampleFormat, self.format),
        ];
        let short = if is_little_endian {
            u16::to_le_bytes
        } else {
            u16::to_be_bytes
        };
        let long = if is_little_endian {
            u32::to_le_bytes
        } else {
            u32::to_be_bytes
        };
        let mut header = [
            if is_little_endian { b"II" } else { b"MM" },
            &short(42)[..],
            &long(8),
            &short(ENTRIES),
        ]
        .concat();
        for (tag, value) in entries {
            header.extend(
                [
                    &short(tag.to_u16())[..],
                    &short(LONG),
                    &long(1),
                    &long(value),
                ]
                .concat(),
            );
        }
        header.extend(long(0));
        header
    }
}
