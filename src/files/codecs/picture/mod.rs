//! Terrain maps as picture files.

mod layered;
pub mod palette_tiff;
mod svg;

use std::io::{self, BufRead, BufReader, Cursor, Seek};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::png_rows::PngRows;
use crate::files::Error;
use crate::files::storage::{open_file, read_at_most};
use crate::foundation::{Region, Rgb, Size};
use crate::model::{Chunk, Description, TerrainMap};

/// The kinds of picture that a terrain map may be.
pub const EXTENSIONS: &[&str] = &[
    "png", "bmp", "gif", "jpg", "jpeg", "tga", "tif", "tiff", "webp", "kra", "ora", "psd", "psb",
    "svg",
];

/// The longest side of a material's or a model's picture.
pub const MOST_ART_SIDE: u32 = 8192;

pub struct Picture {
    pub pixels: Pixels,
    pub is_png: bool,
}

/// Eight-bit RGB or RGBA, as decoded.
pub struct Pixels {
    pub size: Size,
    channels: usize,
    bytes: Vec<u8>,
}

impl Pixels {
    /// Red, green, blue and alpha.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> [u8; 4] {
        let index = y as usize * self.size.width as usize + x as usize;
        let pixel = &self.bytes[index * self.channels..][..self.channels];
        let alpha = pixel.get(3).copied().unwrap_or(255);
        [pixel[0], pixel[1], pixel[2], alpha]
    }

    /// Whether part of a row is all of one colour.
    pub fn is_even(&self, y: i32, columns: std::ops::Range<i32>) -> bool {
        let start = y as usize * self.size.width as usize + columns.start as usize;
        let bytes = &self.bytes[start * self.channels..][..columns.len() * self.channels];
        bytes[self.channels..] == bytes[..bytes.len() - self.channels]
    }

    /// The colour at the nearest pixel of the picture.
    pub fn colour(&self, x: i32, y: i32) -> Rgb {
        let (x, y) = Region::from(self.size).nearest(x, y);
        let [red, green, blue, _] = self.get(x, y);
        Rgb([red, green, blue])
    }
}

impl From<DynamicImage> for Pixels {
    fn from(image: DynamicImage) -> Self {
        let size = Size::new(image.width(), image.height());
        let (channels, bytes) = if image.has_alpha() {
            (4, image.into_rgba8().into_raw())
        } else {
            (3, image.into_rgb8().into_raw())
        };
        Self {
            size,
            channels,
            bytes,
        }
    }
}

pub fn read(path: &Path) -> Result<Picture, Error> {
    let (image, format) = read_image(path)?;
    Ok(Picture {
        pixels: image.into(),
        is_png: format == Some(ImageFormat::Png),
    })
}

/// The pixels as they are stored, whatever the file says of gamma or profiles.
pub fn read_image(path: &Path) -> Result<(DynamicImage, Option<ImageFormat>), Error> {
    read_within(path, Size::MAX_MAP_SIDE, "a map")
}

/// The same for `what`, whose sides are at most `most` long.
pub fn read_within(
    path: &Path,
    most: u32,
    what: &str,
) -> Result<(DynamicImage, Option<ImageFormat>), Error> {
    let failed = Error::io("read", path);
    let check = |size| check_sides(path, size, most, what);
    let (image, format) = match Signed::of(path) {
        Some(Signed::Painting) => (
            decode(
                Cursor::new(layered::merged_png(path)?),
                Some(ImageFormat::Png),
                path,
                check,
            )?,
            None,
        ),
        Some(Signed::Psd) => (layered::psd(path, check)?, None),
        Some(Signed::Svg) => (svg::read(path, check)?, None),
        Some(Signed::Foreign(name)) => {
            return Err(Error::invalid(
                path,
                format!("{name} is not read; export a PNG from the program that made it"),
            ));
        }
        None if crate::files::ends_in(path, &["svg"]) => (svg::read(path, check)?, None),
        signed => {
            // TGA has no signature.
            let format = if let Some(Signed::Plain(format)) = signed {
                Some(format)
            } else {
                ImageFormat::from_path(path).ok()
            };
            let file = BufReader::new(open_file(path).map_err(&failed)?);
            if format == Some(ImageFormat::Jpeg)
                && !is_whole_jpeg(&std::fs::read(path).map_err(&failed)?)
            {
                return Err(Error::invalid(path, "this JPEG is cut short"));
            }
            let indexed = if format == Some(ImageFormat::Tiff) {
                palette_tiff::read(path)?
            } else {
                None
            };
            (
                indexed.map_or_else(|| decode(file, format, path, check), Ok)?,
                format,
            )
        }
    };
    check(Size::new(image.width(), image.height()))?;
    Ok((image, format))
}

/// Whether its content is that of a picture, even of one that is not read.
pub fn is_signed(path: &Path) -> bool {
    Signed::of(path).is_some()
}

/// The kind of picture that a file's content shows it to be.
enum Signed {
    Plain(ImageFormat),
    /// KRA or ORA.
    Painting,
    Psd,
    Svg,
    Foreign(&'static str),
}

impl Signed {
    fn of(path: &Path) -> Option<Self> {
        let start = read_at_most(path, 32).ok()?;
        let foreign = [
            (0, &b"gimp xcf"[..], "a GIMP file"),
            (0, b"%PDF", "a PDF"),
            (0, b"CSFCHUNK", "a Clip Studio file"),
            (4, b"ftyp", "a HEIC or AVIF picture"),
            (4, b"\xe0\xa5", "an Aseprite file"),
        ];
        let foreign = foreign.into_iter().find(|(at, signature, _)| {
            start
                .get(*at..)
                .is_some_and(|rest| rest.starts_with(signature))
        });
        match (image::guess_format(&start), foreign) {
            (Ok(format), _) if format.reading_enabled() => Some(Self::Plain(format)),
            _ if crate::files::ends_in(path, &["tga"]) => None,
            (_, Some((.., name))) => Some(Self::Foreign(name)),
            _ if start.starts_with(b"8BPS") => Some(Self::Psd),
            _ if start.starts_with(b"PK") => layered::is_painting(path).then_some(Self::Painting),
            _ => svg::is_svg(path).then_some(Self::Svg),
        }
    }
}

/// Whether the palette has an invalid length, on which the `png` crate would panic.
pub fn has_broken_palette(png: &png::Info) -> bool {
    let is_broken = |palette: &[u8]| !palette.len().is_multiple_of(3) || palette.len() > 3 * 256;
    png.color_type == png::ColorType::Indexed && png.palette.as_deref().is_some_and(is_broken)
}

/// Whether a JPEG has its end marker. The decoder would silently fill a truncated one with grey.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    // Skip the header segments, which can hold a thumbnail with its own end marker.
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let [0xff, kind @ 0xc0..=0xfe, high, low, ..] = *rest
        && kind != START_OF_SCAN
    {
        let length = 2 + usize::from(u16::from_be_bytes([high, low]));
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|marker| marker == [0xff, 0xd9])
}

fn decode(
    mut input: impl BufRead + Seek,
    format: Option<ImageFormat>,
    path: &Path,
    check: impl Fn(Size) -> Result<(), Error>,
) -> Result<DynamicImage, Error> {
    let unreadable = |error: ImageError| unreadable(path, &error);
    // The decoder reports any other error below.
    if format == Some(ImageFormat::Png)
        && png::Decoder::new(&mut input)
            .read_info()
            .is_ok_and(|png| has_broken_palette(png.info()))
    {
        return Err(Error::invalid(path, "this PNG's palette is damaged"));
    }
    input.rewind().map_err(Error::io("read", path))?;
    let mut reader = ImageReader::new(input);
    if let Some(format) = format {
        reader.set_format(format);
    }
    let mut limits = image::Limits::default();
    // Enough for the largest map at 16 bits with alpha.
    limits.max_alloc = Some(9 * u64::from(Size::MAX_MAP_SIDE).pow(2));
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    check(Size::new(width, height))?;
    let orientation = decoder.orientation();
    let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    if let Ok(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    Ok(image)
}

pub fn check_size(path: &Path, size: Size) -> Result<(), Error> {
    check_sides(path, size, Size::MAX_MAP_SIDE, "a map")
}

fn check_sides(path: &Path, size: Size, most: u32, what: &str) -> Result<(), Error> {
    if size.is_within(most) {
        return Ok(());
    }
    let message = format!("the picture is {size}; {what}'s sides must be from 1 to {most}");
    Err(Error::invalid(path, message))
}

pub fn unreadable(path: &Path, cause: &dyn std::error::Error) -> Error {
    let kinds = "PNG, BMP, GIF, JPEG, TGA, TIFF, WebP, KRA, ORA, PSD or SVG";
    let message = format!("this is not a readable {kinds} picture ({cause})");
    Error::invalid(path, message)
}

/// The map as an RGB PNG, which every paint program can edit.
pub fn encode(map: &TerrainMap, description: &Description) -> io::Result<Vec<u8>> {
    let palette = description.palette();
    let mut bytes = Vec::new();
    PngRows::rgb(&mut bytes, map.size(), |rows| {
        for band in map.bounds().squares(Chunk::SIDE).rows() {
            let band = Region::new(map.bounds().columns(), map.chunk_region((0, band)).rows());
            let colours = map.pixels(band).map(|id| palette[id.index()].0);
            rows.write(colours.cells().as_flattened())?;
        }
        Ok(())
    })?;
    Ok(bytes)
}
