//! Netpbm's grey pictures, as text (P2) or as bytes (P5).
//!
//! The `image` crate's reader is unsuitable: it rescales samples to 8 or 16 bits, silently clamps those
//! above the stated maximum, and refuses a byte order mark or a comment among the samples.

use std::io::Read;
use std::path::Path;

use super::samples::Samples;
use super::words::Words;
use crate::files::Error;
use crate::files::codecs::picture;
use crate::foundation::{Grid, Size};

pub fn read(path: &Path) -> Result<Samples, Error> {
    let invalid = Error::about(path);
    let unreadable = Error::io("read", path);
    let mut words = Words::of_bytes(path).map_err(&unreadable)?;
    let magic = words.next().map_err(&unreadable)?;
    let is_text = match magic.trim_start_matches('\u{feff}') {
        "P2" => true,
        "P5" => false,
        _ => {
            let message = "this is not a PGM picture, which starts with P2 or P5";
            return Err(Error::invalid(path, message));
        }
    };
    let not_a_number =
        |what: &str, word: &str| invalid(format!("{what} is {word:?}, and must be a whole number"));
    let mut header = |what: &str| {
        let word = words.next().map_err(&unreadable)?;
        word.parse::<u32>().map_err(|_| not_a_number(what, &word))
    };
    let size = Size::new(header("its width")?, header("its height")?);
    picture::check_size(path, size)?;
    let white = header("its largest value")?;
    let Ok(white @ 1..) = u16::try_from(white) else {
        let message = format!("its largest value is {white}, and must be from 1 to 65535");
        return Err(invalid(message));
    };

    let mut values = Vec::new();
    if is_text {
        while values.len() < size.area() {
            let word = words.next().map_err(&unreadable)?;
            if word.is_empty() {
                break;
            }
            let fault = |_| not_a_number(&format!("sample {}", values.len() + 1), &word);
            values.push(word.parse::<u32>().map_err(fault)? as f32);
        }
    } else {
        let (width, mut bytes) = (if white > 255 { 2 } else { 1 }, Vec::new());
        let mut samples = words.input.take((width * size.area()) as u64);
        samples.read_to_end(&mut bytes).map_err(&unreadable)?;
        let append = |high: f32, low: &u8| 256.0 * high + f32::from(*low);
        let value = |sample: &[u8]| sample.iter().fold(0.0, append);
        values.extend(bytes.chunks_exact(width).map(value));
    }
    let (found, needed) = (values.len(), size.area());
    if found < needed {
        let message = format!("it ends after {found} samples, and {size} needs {needed}");
        return Err(invalid(message));
    }
    if let Some(value) = values.iter().find(|value| **value > f32::from(white)) {
        let message = format!("it holds {value}, but says that its largest value is {white}");
        return Err(invalid(message));
    }
    let values = Grid::from_cells(size.into(), values);
    Ok(Samples::Grey { values, white })
}
