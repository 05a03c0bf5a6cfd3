//! File formats, written a band at a time. None carries a gamma or a colour profile.

use std::io::{self, Write};

use exr::block::writer::ChunksWriter;
use exr::block::{BlockIndex, UncompressedBlock};
use exr::meta::attribute::{ChannelDescription, LineOrder, SampleType};
use exr::meta::{BlockDescription, header::Header};
use exr::prelude::{Compression, Vec2};

use super::bands::{Bands, Out};
use super::png_rows::PngRows;
use crate::foundation::{HeightEncoding, HeightSpan, Size};

pub fn texture(out: &mut Out, size: Size, bands: Bands) -> io::Result<()> {
    PngRows::rgb(out, size, |rows| {
        bands.each(|band| rows.write(band.land.colours().as_flattened()))
    })
}

pub fn heights(
    out: &mut Out,
    size: Size,
    encoding: HeightEncoding,
    span: HeightSpan,
    bands: Bands,
) -> io::Result<()> {
    let sixteen_bits = |heights: &[f32], bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        heights
            .iter()
            .flat_map(|height| bytes(HeightEncoding::sixteen_bits(*height)))
            .collect()
    };
    match encoding {
        HeightEncoding::Rgb24 => PngRows::rgb(out, size, |rows| {
            bands.each(|band| rows.write(rgb24(band.land.heights(), span)?.as_flattened()))
        }),
        HeightEncoding::Gray16 => PngRows::gray16(out, size, |rows| {
            bands.each(|band| rows.write(&sixteen_bits(band.land.heights(), u16::to_be_bytes)))
        }),
        HeightEncoding::Raw16 => {
            bands.each(|band| out.write_all(&sixteen_bits(band.land.heights(), u16::to_le_bytes)))
        }
        HeightEncoding::Float => exr_metres(out, size, span, bands).map_err(|error| match error {
            exr::error::Error::Io(error) => error,
            other => io::Error::other(other),
        }),
    }
}

fn rgb24(heights: &[f32], span: HeightSpan) -> io::Result<Vec<[u8; 3]>> {
    let mut pixels = vec![[0; 3]; heights.len()];
    for (pixel, height) in pixels.iter_mut().zip(heights) {
        let above_min_m = f64::from(*height) * span.length_m();
        *pixel = HeightEncoding::rgb24(above_min_m).ok_or_else(|| {
            io::Error::other(format!(
                "the land rises {above_min_m:.0} m above minheight, and rgb24 holds at most 65536 m; \
                 use gray16, raw16 or float"
            ))
        })?;
    }
    Ok(pixels)
}

/// The same 32-bit metres in R, G and B, because some engines do not read a grey EXR.
fn exr_metres(out: &mut Out, size: Size, span: HeightSpan, bands: Bands) -> exr::error::UnitResult {
    let compression = Compression::ZIP16;
    let width = size.width as usize;
    let channels = ["B", "G", "R"].map(|name| ChannelDescription::new(name, SampleType::F32, true));
    let mut header = Header::new(
        "height".into(),
        (width, size.height as usize),
        channels.into_iter().collect(),
    )
    .with_encoding(
        compression,
        BlockDescription::ScanLines,
        LineOrder::Increasing,
    );
    header.own_attributes.layer_name = None;
    exr::block::write(out, [header].into_iter().collect(), true, |meta, file| {
        let rows_a_block = compression.scan_lines_per_block();
        let mut block_number = 0;
        // Bands are a whole number of blocks high.
        Ok(bands.each(|band| {
            band.land
                .heights()
                .chunks(width * rows_a_block)
                .try_for_each(|heights| {
                    let index = BlockIndex {
                        layer: 0,
                        pixel_position: Vec2(0, block_number * rows_a_block),
                        pixel_size: Vec2(width, heights.len() / width),
                        level: Vec2(0, 0),
                    };
                    let data = (heights.chunks(width).flat_map(|row| [row; 3]).flatten())
                        .flat_map(|height| (span.metres(f64::from(*height)) as f32).to_ne_bytes())
                        .collect();
                    let chunk = UncompressedBlock { index, data }.compress_to_chunk(&meta.headers);
                    block_number += 1;
                    chunk
                        .and_then(|chunk| file.write_chunk(block_number - 1, chunk))
                        .map_err(io::Error::other)
                })
        })?)
    })
}
