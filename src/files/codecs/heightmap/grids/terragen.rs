//! Terragen's `.ter`: named chunks, the last of which has the rows, from the south.

use std::path::Path;

use super::lines::{Lines, Sample, field};
use crate::files::Error;
use crate::files::codecs::heightmap::samples::Decoded;
use crate::files::codecs::heightmap::{Window, geo};
use crate::files::storage::read_at_most;
use crate::foundation::{ScaleOffset, Size};

pub const SIGNATURE: &[u8] = b"TERRAGENTERRAIN ";

pub fn read(path: &Path, window: Window) -> Result<Decoded, Error> {
    let header = &read_at_most(path, 256).map_err(Error::io("read", path))?;
    let (mut at, mut size, mut metres) = (SIGNATURE.len(), Size::new(0, 0), [30.0; 3]);
    loop {
        let count = u32::from(u16::from_le_bytes(field(header, at + 4)));
        match &field(header, at) {
            b"SIZE" => size = Size::new(count + 1, count + 1),
            b"XPTS" => size.width = count,
            b"YPTS" => size.height = count,
            b"SCAL" => {
                metres =
                    [4, 8, 12].map(|from| f64::from(f32::from_le_bytes(field(header, at + from))));
                at += 8;
            }
            b"CRAD" | b"CRVM" => {}
            b"ALTW" => break,
            _ => {
                return Err(Error::invalid(
                    path,
                    "this Terragen terrain is damaged: it has no ALTW chunk of heights",
                ));
            }
        }
        at += 8;
    }
    let [scale, base] = [4, 6].map(|from| f64::from(i16::from_le_bytes(field(header, at + from))));
    if !(metres[2] > 0.0 && metres[2].is_finite() && scale > 0.0) {
        return Err(Error::invalid(path, "its vertical scale is not above 0"));
    }
    let picker = window
        .on(size)
        .map_err(Error::about(path))?
        .reversed([false, true]);
    let values =
        Lines::packed(Sample::SignedWord, at as u64 + 8, size.width).read(path, &picker)?;
    // Every value is a height, so the one that usually marks voids is moved out of the way.
    let values = values.map(|value| value + 32_768.0);
    let mut decoded = Decoded::heights(
        values,
        None,
        geo::Tags::spaced([metres[0], metres[1]]),
        picker,
    );
    decoded.tags.scale_offset = Some(ScaleOffset::new(
        (base - scale / 2.0) * metres[2],
        scale * metres[2],
        65_536.0,
    ));
    Ok(decoded)
}
