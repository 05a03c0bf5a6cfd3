//! The flattened picture that Krita, `OpenRaster` and Photoshop files carry beside their layers.

use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use image::{DynamicImage, ImageBuffer};
use zip::ZipArchive;

use crate::files::Error;
use crate::files::storage::open_file;
use crate::foundation::Size;

const MERGED: &str = "mergedimage.png";

pub fn is_painting(path: &Path) -> bool {
    let archive = open_file(path)
        .ok()
        .and_then(|file| ZipArchive::new(BufReader::new(file)).ok());
    archive.is_some_and(|archive| {
        [MERGED, "maindoc.xml", "stack.xml"]
            .iter()
            .any(|name| archive.index_for_name(name).is_some())
    })
}

/// The PNG in a KRA or an ORA.
pub fn merged_png(path: &Path) -> Result<Vec<u8>, Error> {
    const MOST_BYTES: u64 = 1 << 30;
    let failed = Error::io("read", path);
    let file = BufReader::new(open_file(path).map_err(&failed)?);
    let mut archive = ZipArchive::new(file).map_err(|error| failed(error.into()))?;
    if archive.index_for_name(MERGED).is_none() {
        return Err(Error::invalid(
            path,
            "it holds no flattened picture; save it as a .kra, or export a PNG",
        ));
    }
    let entry = archive
        .by_name(MERGED)
        .map_err(|error| failed(error.into()))?;
    if entry.size() > MOST_BYTES {
        return Err(Error::invalid(
            path,
            "its flattened picture unpacks to over 1 GB, which is the limit",
        ));
    }
    let (length, mut png) = (entry.size(), Vec::new());
    entry
        .take(length + 1)
        .read_to_end(&mut png)
        .map_err(failed)?;
    Ok(png)
}

/// The crates for PSD leave out packed 16-bit files, which heightmaps are, or panic on damaged ones.
pub fn psd(path: &Path, check: impl Fn(Size) -> Result<(), Error>) -> Result<DynamicImage, Error> {
    let failed =
        |error: io::Error| Error::invalid(path, format!("this is not a readable PSD ({error})"));
    let mut input = BufReader::new(open_file(path).map_err(Error::io("read", path))?);
    let header = Header::read(&mut input).map_err(failed)?;
    check(header.size)?;
    let colours = match (header.mode, header.bits, header.channels) {
        (1, 8 | 16, 1..) => 1,
        (3, 8 | 16, 3..) => 3,
        _ => {
            return Err(Error::invalid(
                path,
                "only a grey or RGB PSD of 8 or 16 bits is read; change its mode, or export a PNG",
            ));
        }
    };
    let count = colours + usize::from(header.has_alpha && header.channels > colours);
    let (planes, area) = (
        header.planes(&mut input, count).map_err(failed)?,
        header.size.area(),
    );
    let order = (0..area).flat_map(|pixel| (0..count).map(move |plane| plane * area + pixel));
    let Size { width, height } = header.size;
    let image = if header.bits == 8 {
        let samples = order.map(|index| planes[index]).collect();
        match count {
            1 => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLuma8),
            2 => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA8),
            3 => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgb8),
            _ => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba8),
        }
    } else {
        let samples = order
            .map(|index| u16::from_be_bytes(planes.as_chunks().0[index]))
            .collect();
        match count {
            1 => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLuma16),
            2 => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA16),
            3 => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgb16),
            _ => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba16),
        }
    };
    image.ok_or_else(|| failed(io::ErrorKind::UnexpectedEof.into()))
}

struct Header {
    size: Size,
    channels: usize,
    bits: u64,
    mode: u64,
    /// Whether the channel after the colours is transparency, and not a saved selection.
    has_alpha: bool,
    /// A PSB has wider lengths.
    is_large: bool,
}

impl Header {
    /// Leaves `input` at the flattened picture.
    fn read(input: &mut (impl Read + Seek)) -> io::Result<Self> {
        input.seek_relative(4)?;
        let is_large = number(input, 2)? == 2;
        input.seek_relative(6)?;
        let (channels, height, width) = (number(input, 2)?, number(input, 4)?, number(input, 4)?);
        let (bits, mode) = (number(input, 2)?, number(input, 2)?);
        let palette = number(input, 4)?;
        input.seek_relative(palette as i64)?;
        let mut resources = Vec::new();
        let length = number(input, 4)?;
        input.take(length).read_to_end(&mut resources)?;
        // The fifth byte of resource 1057 says whether the picture is real, or only a white stand-in.
        if resources
            .windows(17)
            .any(|bytes| bytes.starts_with(b"8BIM\x04\x21\0\0") && bytes[16] == 0)
        {
            return Err(io::Error::other(
                "it holds no flattened picture; save it with Maximize Compatibility on",
            ));
        }
        let word = if is_large { 8 } else { 4 };
        let (layers, start) = (number(input, word)?, input.stream_position()?);
        // A negative count of layers says so.
        let has_alpha =
            layers >= word as u64 + 2 && number(input, word)? > 0 && number(input, 2)? >= 0x8000;
        input.seek(io::SeekFrom::Start(start.saturating_add(layers)))?;
        Ok(Self {
            size: Size::new(width as u32, height as u32),
            channels: channels as usize,
            bits,
            mode,
            has_alpha,
            is_large,
        })
    }

    /// The first `count` channels, one after another.
    fn planes(&self, input: &mut (impl Read + Seek), count: usize) -> io::Result<Vec<u8>> {
        let (length, mut planes) = (
            count * self.size.area() * self.bits as usize / 8,
            Vec::new(),
        );
        match number(input, 2)? {
            0 => drop(input.take(length as u64).read_to_end(&mut planes)?),
            // PackBits, after the length of each row.
            1 => {
                input.seek_relative(
                    i64::from(self.size.height)
                        * self.channels as i64
                        * if self.is_large { 4 } else { 2 },
                )?;
                while planes.len() < length {
                    match number(input, 1)? {
                        literal @ ..128 => drop(input.take(literal + 1).read_to_end(&mut planes)?),
                        128 => {}
                        run => planes
                            .resize(planes.len() + 257 - run as usize, number(input, 1)? as u8),
                    }
                }
            }
            _ => {
                return Err(io::Error::other(
                    "its compression is not read; export a PNG",
                ));
            }
        }
        if planes.len() < length {
            Err(io::Error::other("it is cut short"))
        } else {
            Ok(planes)
        }
    }
}

/// A big-endian number of `bytes` bytes.
fn number(input: &mut impl Read, bytes: usize) -> io::Result<u64> {
    let mut buffer = [0; 8];
    input
        .read_exact(&mut buffer[8 - bytes..])
        .map_err(|_| io::Error::other("it is cut short"))?;
    Ok(u64::from_be_bytes(buffer))
}
