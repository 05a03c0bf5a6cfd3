//! `OpenEXR` pictures.

use std::io::{self, Seek, Write};
use std::path::Path;

use exr::block::writer::ChunksWriter;
use exr::block::{BlockIndex, UncompressedBlock};
use exr::meta::attribute::{ChannelDescription, LineOrder, SampleType};
use exr::meta::{BlockDescription, MetaData, header::Header};
use exr::prelude::{Compression, ReadChannels, ReadLayers, ReadSpecificChannel, Vec2};

use super::stored::Samples;
use super::write::Sink;
use crate::files::{Error, picture};
use crate::foundation::{Grid, Size};

pub fn read(path: &Path) -> Result<Samples, Error> {
    let unreadable = |cause| {
        Error::invalid(
            path,
            format!("this is not a readable EXR picture ({cause})"),
        )
    };
    let meta = MetaData::read_from_file(path, false).map_err(unreadable)?;
    let size_of = |size: Vec2<usize>| Size::new(size.0 as u32, size.1 as u32);
    for header in &meta.headers {
        picture::check_size(path, size_of(header.layer_size))?;
    }
    // Channels are in the order of their names, so alpha is often the first.
    let rank = |channel: &&ChannelDescription| match channel.name.to_string().rsplit('.').next() {
        Some("R") => 0,
        Some("Y") => 1,
        Some("A") => 3,
        _ => 2,
    };
    let channels = meta.headers.iter().flat_map(|header| &header.channels.list);
    let channel = channels
        .min_by_key(rank)
        .ok_or_else(|| Error::invalid(path, "it has no channels"))?;
    let image = exr::prelude::read()
        .no_deep_data()
        .largest_resolution_level()
        .specific_channels()
        .required(channel.name.clone())
        .collect_pixels(
            |size, _| Grid::filled(size_of(size).into(), f32::NAN),
            |values: &mut Grid<f32>, at, (value,): (f32,)| {
                values[(at.0 as i32, at.1 as i32)] = value;
            },
        )
        .first_valid_layer()
        .all_attributes()
        .from_file(path)
        .map_err(unreadable)?;
    Ok(Samples::Numbers(image.layer_data.channel_data.pixels))
}

/// The same 32 bits in R, G and B, because some engines do not read a grey EXR.
pub fn write(
    out: impl Write + Seek + Send,
    size: Size,
    stored: impl Fn(f32) -> f32 + Sync,
    feed: impl FnOnce(&mut Sink) -> io::Result<()>,
) -> io::Result<()> {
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
    let written = exr::block::write(out, [header].into_iter().collect(), true, |meta, file| {
        let rows_a_block = compression.scan_lines_per_block();
        let mut block_number = 0;
        Ok(feed(&mut |band| {
            band.chunks(width * rows_a_block).try_for_each(|values| {
                let index = BlockIndex {
                    layer: 0,
                    pixel_position: Vec2(0, block_number * rows_a_block),
                    pixel_size: Vec2(width, values.len() / width),
                    level: Vec2(0, 0),
                };
                let data = (values.chunks(width).flat_map(|row| [row; 3]).flatten())
                    .flat_map(|value| stored(*value).to_ne_bytes())
                    .collect();
                let chunk = UncompressedBlock { index, data }.compress_to_chunk(&meta.headers);
                block_number += 1;
                chunk
                    .and_then(|chunk| file.write_chunk(block_number - 1, chunk))
                    .map_err(io::Error::other)
            })
        })?)
    });
    written.map_err(|error| match error {
        exr::error::Error::Io(error) => error,
        other => io::Error::other(other),
    })
}
