//! Indexed TIFFs, as land-cover maps often are.
//!
//! The `tiff` crate refuses them, but reads the same bytes as grey, and the greys are the indices.

use std::io::{BufReader, Cursor};
use std::path::Path;

use image::{DynamicImage, RgbImage};
use tiff::TiffError;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{PhotometricInterpretation, Tag};

use super::{check_size, unreadable};
use crate::files::Error;
use crate::files::storage::open_file;
use crate::foundation::Size;

/// The picture, or `None` for a TIFF of another kind.
pub fn read(path: &Path) -> Result<Option<DynamicImage>, Error> {
    let failed = |error: TiffError| unreadable(path, &error);
    let file = open_file(path).map_err(Error::io("read", path))?;
    let mut header = Decoder::new(BufReader::new(file)).map_err(failed)?;
    let kind = header.find_tag_unsigned(Tag::PhotometricInterpretation);
    if kind.map_err(failed)? != Some(PhotometricInterpretation::RGBPalette.to_u16()) {
        return Ok(None);
    }
    let (width, height) = header.dimensions().map_err(failed)?;
    check_size(path, Size::new(width, height))?;
    let palette = header.get_tag_u16_vec(Tag::ColorMap).map_err(failed)?;
    let directory = header.ifd_pointer().map_or(0, |pointer| pointer.0 as usize);

    let advice = "this kind of indexed TIFF is not read; save it as a PNG";
    let unsupported = || Error::invalid(path, advice);
    let mut bytes = std::fs::read(path).map_err(Error::io("read", path))?;
    relabel_as_grey(&mut bytes, directory, PhotometricInterpretation::RGBPalette)
        .ok_or_else(unsupported)?;
    let mut limits = Limits::default();
    limits.decoding_buffer_size = Size::new(width, height).area();
    let decoder = Decoder::new(Cursor::new(bytes)).map_err(failed)?;
    let mut decoder = decoder.with_limits(limits);
    let tiff::ColorType::Gray(bits @ (1 | 2 | 4 | 8)) = decoder.colortype().map_err(failed)? else {
        return Err(unsupported());
    };
    let DecodingResult::U8(packed) = decoder.read_image().map_err(failed)? else {
        return Err(unsupported());
    };
    let (bits, colours) = (usize::from(bits), 1 << bits);
    let row_bytes = (width as usize * bits).div_ceil(8);
    if palette.len() != 3 * colours || packed.len() < row_bytes * height as usize {
        return Err(unsupported());
    }
    let image = RgbImage::from_fn(width, height, |x, y| {
        let bit = x as usize * bits;
        let byte = usize::from(packed[y as usize * row_bytes + bit / 8]);
        let index = (byte >> (8 - bits - bit % 8)) % colours;
        // All the reds come first, then the greens, then the blues.
        image::Rgb([0, 1, 2].map(|channel| (palette[channel * colours + index] >> 8) as u8))
    });
    Ok(Some(image.into()))
}

/// Patches the directory's `PhotometricInterpretation` (tag 262) from `kind` to `BlackIsZero`.
pub fn relabel_as_grey(
    bytes: &mut [u8],
    directory: usize,
    kind: PhotometricInterpretation,
) -> Option<()> {
    let (is_little_endian, is_big_tiff) =
        (bytes.starts_with(b"II"), bytes.get(2..4)?.contains(&43));
    let number = |value: u64, length: usize| {
        if is_little_endian {
            value.to_le_bytes()[..length].to_vec()
        } else {
            value.to_be_bytes()[8 - length..].to_vec()
        }
    };
    let (header, word) = if is_big_tiff { (8, 8) } else { (2, 4) };
    let prefix = [number(262, 2), number(3, 2), number(1, word)].concat();
    let entry = |value: u16| [prefix.clone(), number(value.into(), 2)].concat();
    let (old, new) = (entry(kind.to_u16()), entry(1));
    let mut entries = bytes
        .get_mut(directory.checked_add(header)?..)?
        .chunks_exact_mut(4 + 2 * word);
    entries.find(|found| found.starts_with(&old))?[..new.len()].copy_from_slice(&new);
    Some(())
}
