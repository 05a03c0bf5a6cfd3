//! The Virtual Terrain Project's `.bt`: a header, and then columns from the west, each from the south.

use std::path::Path;

use super::lines::{Lines, Sample, field};
use crate::files::Error;
use crate::files::codecs::heightmap::crs::Crs;
use crate::files::codecs::heightmap::samples::Decoded;
use crate::files::codecs::heightmap::{Window, geo, sidecars};
use crate::files::storage::read_at_most;
use crate::foundation::{LengthUnit, ScaleOffset, Size};

pub const SIGNATURE: &[u8] = b"binterr1.";
const HEADER_BYTES: u64 = 256;

pub fn read(path: &Path, window: Window) -> Result<Decoded, Error> {
    let header = &read_at_most(path, HEADER_BYTES).map_err(Error::io("read", path))?;
    let word = |at| i16::from_le_bytes(field(header, at));
    let [width, height] = [10, 14].map(|at| u32::from_le_bytes(field(header, at)));
    let size = Size::new(width, height);
    let picker = window
        .on(size)
        .map_err(Error::about(path))?
        .reversed([false, true]);
    let sample = match (word(18), word(20)) {
        (2, _) => Sample::SignedWord,
        (4, 0) => Sample::SignedLong,
        (4, _) => Sample::Float,
        (bytes, _) => {
            return Err(Error::invalid(
                path,
                format!("its samples take {bytes} bytes, and must take 2 or 4"),
            ));
        }
    };
    let lines = Lines {
        are_columns: true,
        ..Lines::packed(sample, HEADER_BYTES, height)
    };
    let [west, east, south, north] =
        [28, 36, 44, 52].map(|at| f64::from_le_bytes(field(header, at)));
    let crs = sidecars::crs(path)
        .filter(|_| word(60) != 0)
        .unwrap_or_else(|| match word(22) {
            0 => Crs::geographic(),
            2 => Crs::local(LengthUnit::FOOT),
            3 => Crs::local(LengthUnit::SURVEY_FOOT),
            _ => Crs::local(LengthUnit::METRE),
        });
    let step = [
        (east - west) / f64::from(width),
        (north - south) / f64::from(height),
    ];
    let geo = geo::Tags::north_up(step, [west, north], crs);
    let mut decoded = Decoded::heights(
        lines.read(path, &picker)?,
        Some(i16::MIN.into()),
        geo,
        picker,
    );
    // Earlier versions leave the vertical scale at 0.
    let metres = f64::from(f32::from_le_bytes(field(header, 62)));
    decoded.tags.scale_offset =
        (metres > 0.0 && metres.is_finite()).then(|| ScaleOffset::new(0.0, metres, 1.0));
    Ok(decoded)
}
