//! `OpenEXR` pictures.

use std::io::{self, Seek, Write};
use std::path::Path;

use exr::block::writer::ChunksWriter;
use exr::block::{BlockIndex, UncompressedBlock};
use exr::meta::attribute::{ChannelDescription, LineOrder, SampleType, Text};
use exr::meta::{BlockDescription, MetaData, header::Header};
use exr::prelude::{Compression, ReadChannels, ReadLayers, ReadSpecificChannel, Vec2};

use super::feed::Sink;
use super::samples::{Samples, Tags};
use crate::files::codecs::picture;
use crate::files::{Error, Warning};
use crate::foundation::{DecodeOptions, Grid, Size};

pub fn read(
    path: &Path,
    options: &DecodeOptions,
    warnings: &mut Vec<Warning>,
) -> Result<(Samples, Tags), Error> {
    let unreadable = |cause| {
        let message = format!("this is not a readable EXR picture ({cause})");
        Error::invalid(path, message)
    };
    let meta = MetaData::read_from_file(path, false).map_err(unreadable)?;
    let size_of = |size: Vec2<usize>| Size::new(size.0 as u32, size.1 as u32);
    for header in &meta.headers {
        picture::check_size(path, size_of(header.layer_size))?;
    }
    let mut names: Vec<String> = Vec::new();
    for channel in meta.headers.iter().flat_map(|header| &header.channels.list) {
        let name = channel.name.to_string();
        if !names.contains(&name) {
            names.push(name);
        }
    }
    // Channels are in the order of their names, so alpha is often the first.
    let rank = |name: &&String| match name.rsplit('.').next() {
        Some("R") => 0,
        Some("Y") => 1,
        Some("A") => 3,
        _ => 2,
    };
    let usual = (names.iter().min_by_key(rank))
        .ok_or_else(|| Error::invalid(path, "it has no channels"))?;
    let listed = names.join(", ").replace(char::is_control, " ");
    let chosen = match &options.channel {
        Some(asked) => {
            let in_any_case = || names.iter().find(|name| name.eq_ignore_ascii_case(asked));
            let exact = names.iter().find(|name| *name == asked);
            let found = exact.or_else(in_any_case);
            found.ok_or_else(|| {
                Error::invalid(path, format!("it has no such channel, only {listed}"))
            })?
        }
        None if options.is_saved => usual,
        None => {
            let for_heights = names.iter().filter(|name| is_named_for_heights(name));
            let evident = for_heights.min_by_key(rank);
            let is_plain = |name: &String| ["R", "G", "B", "Y", "A"].contains(&name.as_str());
            if evident.is_none() && names.len() > 1 && !names.iter().all(is_plain) {
                let usual = usual.replace(char::is_control, " ");
                let doubt = format!(
                    "of its channels ({listed}), {usual} is taken for the heights (--channel chooses)"
                );
                warnings.push(Warning::new(path, doubt));
            }
            evident.unwrap_or(usual)
        }
    };
    let read_channel = |name: &str| {
        let image = exr::prelude::read()
            .no_deep_data()
            .largest_resolution_level()
            .specific_channels()
            .required(Text::new_or_none(name).unwrap_or_default())
            .collect_pixels(
                |size, _| Grid::filled(size_of(size).into(), f32::NAN),
                |values: &mut Grid<f32>, at, (value,): (f32,)| {
                    values[(at.0 as i32, at.1 as i32)] = value;
                },
            )
            .first_valid_layer()
            .all_attributes()
            .from_file(path);
        image
            .map(|image| image.layer_data.channel_data.pixels)
            .map_err(unreadable)
    };
    let values = read_channel(chosen)?;
    let has_alpha = chosen != "A" && names.iter().any(|name| name == "A");
    let alpha = has_alpha.then(|| read_channel("A")).transpose()?;
    let tags = Tags {
        mask: (alpha.filter(|alpha| alpha.region() == values.region()))
            .map(|alpha| alpha.map(|share| share <= 0.0)),
        channel_to_save: (chosen != usual).then(|| chosen.clone()),
        channels: if names.len() > 1 { names } else { Vec::new() },
        ..Tags::default()
    };
    Ok((Samples::Numbers(values), tags))
}

/// Such as `height`, `Elevation` or `heightmap.R`.
fn is_named_for_heights(channel: &str) -> bool {
    const NAMES: [&str; 6] = [
        "height",
        "heights",
        "heightmap",
        "heightfield",
        "elevation",
        "altitude",
    ];
    let is_one = |part: &str| NAMES.iter().any(|name| part.eq_ignore_ascii_case(name));
    channel.split('.').any(is_one)
}

/// Writes the same float to R, G and B, because some engines do not read a grey EXR.
pub fn write(
    out: impl Write + Seek + Send,
    size: Size,
    stored: impl Fn(f32) -> f32 + Sync,
    feed: impl FnOnce(&mut Sink) -> io::Result<()>,
) -> io::Result<()> {
    let compression = Compression::ZIP16;
    let width = size.width as usize;
    let channels = ["B", "G", "R"].map(|name| ChannelDescription::new(name, SampleType::F32, true));
    let dimensions = (width, size.height as usize);
    let (blocks, order) = (BlockDescription::ScanLines, LineOrder::Increasing);
    let mut header = Header::new("height".into(), dimensions, channels.into_iter().collect())
        .with_encoding(compression, blocks, order);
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
