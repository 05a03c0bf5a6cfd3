//! Tells the format of an elevation file: by its content where that has a signature, and else by its name.

use std::path::Path;

use super::grids::lines::Sample;
use super::grids::{binary_terrain, esri, terragen, xyz};
use super::words::Words;
use super::{Container, TRANSLATE, raw, sidecars};
use crate::files::codecs::picture;
use crate::files::storage::read_at_most;
use crate::files::{Error, ends_in};
use crate::foundation::{DecodeOptions, HeightEncoding};

/// The extensions of the elevation files that are read, the likeliest to be the heights first.
pub const EXTENSIONS: &[&str] = &[
    "tif", "tiff", "hgt", "bil", "flt", "asc", "bt", "ter", "xyz", "bip", "bsq", "exr", "r32",
    "r16", "raw", "pgm", "png", "zip", "gz",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    /// One that is also written. `Png` stands for any picture.
    Own(Container),
    EsriText,
    EsriBytes,
    Xyz,
    BinaryTerrain,
    Terragen,
    Zip,
    Gzip,
}

impl Format {
    /// Of the file at `path`, as if it were called `name`.
    pub fn of(path: &Path, name: &Path, options: &DecodeOptions) -> Result<Self, Error> {
        let start = read_at_most(path, 16).map_err(Error::io("read", path))?;
        Self::find(path, name, &start, options).ok_or_else(|| unknown(path, &start))
    }

    /// Whether a file is an elevation file, even one that is not read.
    pub fn is_elevation(path: &Path) -> bool {
        let start = read_at_most(path, 16).unwrap_or_default();
        Self::find(path, path, &start, &DecodeOptions::default()).is_some()
            || foreign(path, &start).is_some()
    }

    fn find(path: &Path, name: &Path, start: &[u8], options: &DecodeOptions) -> Option<Self> {
        let named = Container::named_by(name);
        let is_said_raw =
            options.raw_size.is_some() || options.encoding == Some(HeightEncoding::Raw16);
        let may_be_raw = named.is_none()
            && !ends_in(name, picture::EXTENSIONS)
            && !ends_in(name, &["zip", "gz"]);
        let has = |extensions: &[&str]| ends_in(name, extensions);
        Some(match Container::signed_by(start) {
            // Samples with no header can start with anything.
            _ if named.is_some_and(|container| !container.has_header()) => Self::Own(named?),
            _ if is_said_raw && may_be_raw => Self::Own(Container::Raw),
            _ if has(&["bil", "bip", "bsq", "flt"]) => Self::EsriBytes,
            Some(signed) => Self::Own(signed),
            None if picture::is_signed(path) => Self::Own(Container::Png),
            None if start.starts_with(b"PK\x03\x04") => Self::Zip,
            None if start.starts_with(b"\x1f\x8b\x08") => Self::Gzip,
            None if start.starts_with(binary_terrain::SIGNATURE) => Self::BinaryTerrain,
            None if start.starts_with(terragen::SIGNATURE) => Self::Terragen,
            None => match (
                Self::of_text(path)
                    .filter(|format| *format != Self::Xyz || foreign(name, start).is_none()),
                named,
            ) {
                (Some(format), _) => format,
                (_, Some(container)) => Self::Own(container),
                _ if has(picture::EXTENSIONS) => Self::Own(Container::Png),
                _ if has(&["xyz"]) => Self::Xyz,
                _ if has(&["dem", "dat", "bin"]) && sidecars::beside(path, "hdr").is_some() => {
                    Self::EsriBytes
                }
                _ => return None,
            },
        })
    }

    fn of_text(path: &Path) -> Option<Self> {
        let mut words = Words::of_text(path).ok()?;
        let first = words
            .line()
            .ok()?
            .split_whitespace()
            .next()
            .map(esri::is_keyword);
        if first == Some(true) && !ends_in(path, &["hdr"]) {
            return Some(Self::EsriText);
        }
        let mut is_point = || words.line().is_ok_and(|line| xyz::point(&line).is_some());
        (is_point() && is_point() && is_point()).then_some(Self::Xyz)
    }
}

/// The name of an elevation format that is not read, and what to do about it.
pub fn foreign(path: &Path, start: &[u8]) -> Option<(&'static str, &'static str)> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let name = match (start, extension.to_str()?) {
        ([b'L', b'A', b'S', b'F', ..], _) => {
            return Some((
                "a LAS point cloud",
                "make a GeoTIFF of it with PDAL: pdal translate IN OUT.tif --writers.gdal.resolution=1",
            ));
        }
        (_, "7z" | "rar" | "tar" | "xz" | "bz2" | "zst") => {
            return Some(("this kind of archive", "unpack it first"));
        }
        (_, "hdr" | "prj" | "tfw") => {
            return Some(("a header by itself", "open the file that it describes"));
        }
        (_, "vrt") => {
            return Some((
                "a GDAL virtual raster",
                "open its tiles together, or make a GeoTIFF of it: gdal_translate IN OUT.tif",
            ));
        }
        ([b'C', b'D', b'F', 1 | 2 | 5, ..] | [0x89, b'H', b'D', b'F', ..], _) | (_, "nc") => {
            "a NetCDF or HDF file"
        }
        ([b'D', b'S', b'A' | b'B' | b'R', b'A' | b'B', ..], _) | (_, "grd") => "a Surfer grid",
        ([b'U', b'H', b'L', b'1', ..], _) | (_, "dt0" | "dt1" | "dt2") => "a DTED tile",
        ([b'E', b'H', b'F', b'A', ..], _) | (_, "img") => "an Erdas or PDS image",
        ([b'H', b'F', b'2', 0, ..], _) | (_, "hf2" | "hfz") => "an HF2 heightfield",
        ([b'n', b'o', b'r', b't', b'h', b':', ..], _) => "a GRASS ASCII grid",
        (_, "adf") => "an Esri binary grid",
        (_, "dem") => "a USGS DEM",
        (_, "gpkg") => "a GeoPackage",
        (_, "jp2") => "a JPEG 2000 file",
        _ => return None,
    };
    Some((name, TRANSLATE))
}

fn unknown(path: &Path, start: &[u8]) -> Error {
    let message = if let Some((format, advice)) = foreign(path, start) {
        format!("{format} is not read; {advice}")
    } else if ends_in(path, EXTENSIONS) {
        "it is empty or damaged, since it does not start as a file with this extension does"
            .to_owned()
    } else {
        let hint = raw::hint(path, &[Sample::Word, Sample::Float, Sample::Byte]);
        let hint = hint.map_or(String::new(), |hint| format!("; with no header, {hint}"));
        format!(
            "this is not a heightmap, which is one of .{}{hint}",
            EXTENSIONS.join(", .")
        )
    };
    Error::invalid(path, message)
}
