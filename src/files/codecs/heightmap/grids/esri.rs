//! Esri's grids: text (`.asc`), and bytes with a `.hdr` beside them (`.bil`, `.flt`). They share their keywords.

use std::collections::HashMap;
use std::path::Path;

use super::lines::{Lines, Sample};
use crate::files::codecs::heightmap::samples::Decoded;
use crate::files::codecs::heightmap::words::{Words, number};
use crate::files::codecs::heightmap::{Window, geo, sidecars};
use crate::files::{Error, Warning, ends_in, name_of};
use crate::foundation::{DecodeOptions, Grid, Size};

/// Those that a text grid may have.
const KEYWORDS: [&str; 11] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];
const MOST_HEADER_LINES: usize = 200;

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS
        .iter()
        .any(|known| word.eq_ignore_ascii_case(known))
}

pub fn read_text(path: &Path, window: Window) -> Result<Decoded, Error> {
    let (failed, invalid) = (Error::io("read", path), Error::about(path));
    let (mut words, mut header) = (Words::of_text(path).map_err(&failed)?, Header::default());
    let mut word = words.next().map_err(&failed)?.into_owned();
    while is_keyword(&word) {
        header.set(&word, &words.next().map_err(&failed)?);
        word = words.next().map_err(&failed)?.into_owned();
    }
    let size = header.size().map_err(&invalid)?;
    let picker = window.on(size).map_err(&invalid)?;
    // Each value takes two bytes at least, so a header alone cannot claim memory.
    let length = path.metadata().map_err(&failed)?.len();
    if length < size.area() as u64 {
        return Err(invalid(format!(
            "it is cut short: {length} bytes cannot hold {size} values"
        )));
    }
    let mut values = Grid::filled(picker.size().into(), 0.0);
    let (mut first, width) = (Some(word), size.width as usize);
    for index in 0..width * picker.area.bottom as usize {
        let word = match first.take() {
            Some(word) => word.into(),
            None => words.next().map_err(&failed)?,
        };
        let (x, y) = ((index % width) as i32, (index / width) as i32);
        if word.is_empty() {
            return Err(invalid(format!(
                "it ends after {index} values, and {size} needs {}",
                size.area()
            )));
        } else if let Some(at) = picker.target(0, x).zip(picker.target(1, y)) {
            let value = number(&word).or(word.eq_ignore_ascii_case("null").then_some(f64::NAN));
            values[at] = value.ok_or_else(|| {
                invalid(format!(
                    "value {} of row {} is {word:?}, and must be a number",
                    x + 1,
                    y + 1
                ))
            })? as f32;
        }
    }
    // A wrong `ncols` would shear the land.
    if picker.area.bottom as u32 == size.height && number(&words.next().map_err(&failed)?).is_some()
    {
        return Err(invalid(format!(
            "it has more values than the {size} that its header gives"
        )));
    }
    let geo = header.place(path, size).map_err(&invalid)?;
    Ok(Decoded::heights(
        values,
        header.void().map_err(&invalid)?,
        geo,
        picker,
    ))
}

pub fn read_bytes(
    path: &Path,
    options: &DecodeOptions,
    window: Window,
    warnings: &mut Vec<Warning>,
) -> Result<Decoded, Error> {
    let Some(hdr) = sidecars::beside(path, "hdr") else {
        let name = name_of(&path.with_extension("hdr"));
        return Err(Error::invalid(
            path,
            format!("its header, {name}, is not beside it"),
        ));
    };
    let (failed, invalid) = (Error::io("read", &hdr), Error::about(&hdr));
    let (mut words, mut header) = (Words::of_text(&hdr).map_err(&failed)?, Header::default());
    for _ in 0..MOST_HEADER_LINES {
        let line = words.line().map_err(&failed)?;
        let mut parts = line.split_whitespace();
        header.set(
            parts.next().unwrap_or_default(),
            parts.next().unwrap_or_default(),
        );
    }
    if header.text("envi").is_some() {
        return Err(invalid(format!(
            "an ENVI header is not read; {}",
            crate::files::codecs::heightmap::TRANSLATE
        )));
    }
    let size = header.size().map_err(&invalid)?;
    let picker = window.on(size).map_err(Error::about(path))?;
    let (lines, bands) = header.lines(path, size, options).map_err(&invalid)?;
    let expected = lines.start + lines.line_stride * u64::from(size.height);
    for (is_doubtful, doubt) in [
        (
            header.text("byteorder").is_none() && lines.sample.bytes() > 1,
            "its header has no BYTEORDER, so it is taken to be big-endian, as GDAL takes it; if the land is noise, add the line BYTEORDER I",
        ),
        (
            bands > 1 && options.channel.is_none(),
            "the first of its bands is taken for the heights (--channel chooses)",
        ),
        (
            bands == 1
                && path
                    .metadata()
                    .is_ok_and(|file| file.len() >= expected + lines.line_stride),
            "it is longer than its header says, so NCOLS, NROWS or NBITS may be wrong",
        ),
    ] {
        warnings.extend(is_doubtful.then(|| Warning::new(path, doubt)));
    }
    let (void, geo) = (
        header.void().map_err(&invalid)?,
        header.place(path, size).map_err(&invalid)?,
    );
    let mut decoded = Decoded::heights(lines.read(path, &picker)?, void, geo, picker);
    decoded.tags.channels = (1..=bands)
        .filter(|_| bands > 1)
        .map(|band| band.to_string())
        .collect();
    Ok(decoded)
}

/// Keywords and their values, in lower case.
#[derive(Default)]
struct Header(HashMap<String, String>);

impl Header {
    fn set(&mut self, keyword: &str, value: &str) {
        self.0.insert(keyword.to_lowercase(), value.to_lowercase());
    }

    fn text(&self, keyword: &str) -> Option<&str> {
        self.0.get(keyword).map(String::as_str)
    }

    /// The value of the first of `keywords` that it has.
    fn number(&self, keywords: &[&str]) -> Result<Option<f64>, String> {
        let found = keywords
            .iter()
            .find_map(|keyword| Some((keyword, self.text(keyword)?)));
        let parsed = found.map(|(keyword, text)| {
            number(text).ok_or_else(|| format!("its {keyword} is {text:?}, and must be a number"))
        });
        parsed.transpose()
    }

    fn count(&self, keyword: &str) -> Result<Option<u32>, String> {
        match self.number(&[keyword])? {
            Some(count) if count.fract() != 0.0 || !(0.0..=u32::MAX.into()).contains(&count) => {
                Err(format!(
                    "its {keyword} is {count:e}, and must be a whole number up to {}",
                    u32::MAX
                ))
            }
            count => Ok(count.map(|count| count as u32)),
        }
    }

    fn size(&self) -> Result<Size, String> {
        let side = |keyword| {
            self.count(keyword)?
                .ok_or_else(|| format!("its header has no {keyword}"))
        };
        Ok(Size::new(side("ncols")?, side("nrows")?))
    }

    fn void(&self) -> Result<Option<f64>, String> {
        if self.text("nodata_value") == Some("null") {
            Ok(None)
        } else {
            self.number(&["nodata_value", "nodata"])
        }
    }

    fn place(&self, path: &Path, size: Size) -> Result<geo::Tags, String> {
        let [across, down] = [["xdim", "dx", "cellsize"], ["ydim", "dy", "cellsize"]]
            .map(|keywords| self.number(&keywords));
        let Some((across, down)) = across?.zip(down?) else {
            return Ok(sidecars::world_file(path).unwrap_or_default());
        };
        let west = self
            .number(&["ulxmap", "xllcenter"])?
            .map(|middle| middle - across / 2.0);
        let south = self
            .number(&["yllcenter"])?
            .map(|middle| middle - down / 2.0);
        let south = south.or(self.number(&["yllcorner"])?).unwrap_or(0.0);
        let north = self
            .number(&["ulymap"])?
            .map_or(south + down * f64::from(size.height), |middle| {
                middle + down / 2.0
            });
        let west = west.or(self.number(&["xllcorner"])?).unwrap_or(0.0);
        Ok(geo::Tags::north_up(
            [across, down],
            [west, north],
            sidecars::crs(path).unwrap_or_default(),
        ))
    }

    /// The layout of the band that is asked for, and how many there are.
    fn lines(
        &self,
        path: &Path,
        size: Size,
        options: &DecodeOptions,
    ) -> Result<(Lines, u64), String> {
        let (is_flt, kind) = (
            ends_in(path, &["flt"]),
            self.text("pixeltype").unwrap_or_default(),
        );
        let is_float = kind.starts_with("float") || (is_flt && kind.is_empty());
        let is_signed = kind.starts_with("signed")
            || (kind.is_empty() && self.void()?.is_some_and(|void| void < 0.0));
        let bands = u64::from(self.count("nbands")?.unwrap_or(1).clamp(1, 1000));
        let implied = path
            .metadata()
            .map_or(1, |file| file.len() / (bands * size.area() as u64));
        let sample = match (
            self.count("nbits")?.map_or(8 * implied, u64::from),
            is_signed,
        ) {
            (32, _) if is_float => Sample::Float,
            (64, _) => Sample::Double,
            (8, false) => Sample::Byte,
            (8, true) => Sample::SignedByte,
            (16, false) => Sample::Word,
            (16, true) => Sample::SignedWord,
            (32, false) => Sample::Long,
            (32, true) => Sample::SignedLong,
            (bits, _) => {
                return Err(format!(
                    "samples of {bits} bits are not read; they must have 8, 16, 32 or 64"
                ));
            }
        };
        let band = options
            .channel
            .as_deref()
            .map_or(Some(1), |band| band.trim().parse().ok());
        let band = band.filter(|band| (1..=bands).contains(band));
        let before = band
            .ok_or_else(|| format!("it has no such band; they are numbered from 1 to {bands}"))?
            - 1;
        let mut lines = Lines::packed(
            sample,
            self.count("skipbytes")?.unwrap_or(0).into(),
            size.width,
        );
        lines.big_endian = self
            .text("byteorder")
            .is_none_or(|order| order.starts_with('m'));
        let row = self
            .count("bandrowbytes")?
            .map_or(0, u64::from)
            .max(lines.line_stride);
        let total_row = self
            .count("totalrowbytes")?
            .map_or(0, u64::from)
            .max(bands * row);
        let named = ["bsq", "bip"]
            .into_iter()
            .find(|layout| ends_in(path, &[layout]));
        let (band_stride, line_stride, interleaved) = match self.text("layout").or(named) {
            Some("bsq") => (row * u64::from(size.height), row, 1),
            Some("bip") => (lines.sample_stride, total_row, bands),
            _ => (row, total_row, 1),
        };
        lines.start += before * band_stride;
        lines.line_stride = line_stride;
        lines.sample_stride *= interleaved;
        Ok((lines, bands))
    }
}
