//! Pictures, and parts of them, in which every pixel is exactly a map colour.

use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use png::{ColorType, Transformations};
use rayon::prelude::*;

use crate::files::codecs::picture::{Pixels, has_broken_palette};
use crate::files::storage::open_file;
use crate::foundation::{Grid, Region, Rgb, Size};
use crate::model::{Chunk, TerrainId, TerrainMap};

/// Fast path for an RGB or indexed PNG of exact map colours: classifies one band while the next is decoded.
///
/// Returns `None` for any other file and on any error, which the general decoder then reports.
pub fn exact_png(path: &Path, colours: &[Rgb]) -> Option<TerrainMap> {
    let mut decoder = png::Decoder::new(BufReader::new(open_file(path).ok()?));
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().ok()?;
    let info = reader.info();
    let size = Size::new(info.width, info.height);
    // EXIF can rotate a picture.
    let is_plain = !info.interlaced && !info.is_animated() && info.exif_metadata.is_none();
    if !is_plain || has_broken_palette(info) || !size.is_within(Size::MAX_MAP_SIDE) {
        return None;
    }
    let mut map = TerrainMap::filled(size, TerrainId::default());
    let places = map.bounds().squares(Chunk::SIDE);
    let mut next = band(&mut reader, Chunk::SIDE.min(size.height as i32) as u32);
    for row in places.rows() {
        let (pixels, first) = (next?, map.chunk_region((0, row)));
        let rows_next = Chunk::SIDE.min(map.bounds().bottom - first.bottom);
        let chunks: Option<Vec<Chunk>>;
        (next, chunks) = rayon::join(
            || band(&mut reader, rows_next as u32),
            || {
                (places.columns().into_par_iter())
                    .map(|column| map.chunk_region((column, row)))
                    .map(|region| exact_chunk(&pixels, first.top, colours, region))
                    .collect()
            },
        );
        for (column, chunk) in places.columns().zip(chunks?) {
            map.set_chunk((column, row), chunk);
        }
    }
    // Damage at the data's end shows only past the last row.
    matches!(reader.next_row(), Ok(None)).then_some(map)
}

fn band(reader: &mut png::Reader<impl BufRead + Seek>, rows: u32) -> Option<Pixels> {
    let width = reader.info().width;
    let (kind @ (ColorType::Rgb | ColorType::Rgba), png::BitDepth::Eight) =
        reader.output_color_type()
    else {
        return None;
    };
    let row_bytes = width as usize * kind.samples();
    let mut bytes = vec![0; row_bytes * rows as usize];
    for row in bytes.chunks_exact_mut(row_bytes) {
        reader.read_row(row).ok()??;
    }
    let image: image::DynamicImage = match kind {
        ColorType::Rgb => image::RgbImage::from_raw(width, rows, bytes)?.into(),
        _ => image::RgbaImage::from_raw(width, rows, bytes)?.into(),
    };
    Some(image.into())
}

/// The chunk for `region`, if every pixel there is one of `colours`. `pixels` start at the map's row `top`.
pub fn exact_chunk(pixels: &Pixels, top: i32, colours: &[Rgb], region: Region) -> Option<Chunk> {
    let mut ids = Grid::filled(region, TerrainId::default());
    let mut last = None;
    for y in region.rows() {
        let is_even = pixels.is_even(y - top, region.columns());
        for x in region.columns().take(if is_even { 1 } else { usize::MAX }) {
            let pixel @ [red, green, blue, alpha] = pixels.get(x, y - top);
            let find = || {
                let index = colours
                    .iter()
                    .position(|colour| alpha == 255 && colour.0 == [red, green, blue])?;
                Some((pixel, TerrainId(index as u8)))
            };
            last = last.filter(|(known, _)| *known == pixel).or_else(find);
            ids[(x, y)] = last?.1;
        }
        if is_even {
            ids.row_mut(y).fill(last?.1);
        }
    }
    Some(Chunk::new(ids))
}
