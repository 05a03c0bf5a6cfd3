//! Netpbm's grey pictures, as text (P2) or as bytes (P5).
//!
//! The `image` crate's reader does not serve: it rescales samples to 8 or 16 bits, turns one that is
//! above the stated maximum into white without a word, and refuses a byte order mark or a comment among the samples.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::samples::Samples;
use crate::files::Error;
use crate::files::codecs::picture;
use crate::files::storage::disk::open_file;
use crate::foundation::{Grid, Size};

pub fn read(path: &Path) -> Result<Samples, Error> {
    let invalid = |message: String| Error::invalid(path, message);
    let unreadable = Error::io("read", path);
    let mut words = Words {
        input: BufReader::new(open_file(path).map_err(&unreadable)?),
        word: Vec::new(),
    };
    let is_text = match words
        .next()
        .map_err(&unreadable)?
        .trim_start_matches('\u{feff}')
    {
        "P2" => true,
        "P5" => false,
        _ => {
            return Err(invalid(
                "this is not a PGM picture, which starts with P2 or P5".to_owned(),
            ));
        }
    };
    let mut header = |what: &str| {
        let word = words.next().map_err(&unreadable)?;
        word.parse::<u32>().map_err(|_| {
            invalid(format!(
                "its {what} is {word:?}, and must be a whole number"
            ))
        })
    };
    let size = Size::new(header("width")?, header("height")?);
    picture::check_size(path, size)?;
    let white = header("largest value")?;
    let white = u16::try_from(white)
        .ok()
        .filter(|white| *white > 0)
        .ok_or_else(|| {
            invalid(format!(
                "its largest value is {white}, and must be from 1 to 65535"
            ))
        })?;

    let mut values = Vec::new();
    if is_text {
        while values.len() < size.area() {
            match &*words.next().map_err(&unreadable)? {
                "" => break,
                word => values.push(word.parse::<u32>().map_err(|_| {
                    invalid(format!(
                        "sample {} is {word:?}, and must be a whole number",
                        values.len() + 1
                    ))
                })? as f32),
            }
        }
    } else {
        let (width, mut bytes) = (if white > 255 { 2 } else { 1 }, Vec::new());
        words
            .input
            .take((width * size.area()) as u64)
            .read_to_end(&mut bytes)
            .map_err(&unreadable)?;
        values.extend(bytes.chunks_exact(width).map(|sample| {
            sample
                .iter()
                .fold(0.0, |high, low| 256.0 * high + f32::from(*low))
        }));
    }
    if values.len() < size.area() {
        return Err(invalid(format!(
            "it ends after {} samples, and {size} needs {}",
            values.len(),
            size.area()
        )));
    }
    if let Some(value) = values.iter().find(|value| **value > f32::from(white)) {
        return Err(invalid(format!(
            "it holds {value}, but says that its largest value is {white}"
        )));
    }
    Ok(Samples::Grey {
        values: Grid::from_cells(size.into(), values),
        white,
    })
}

struct Words {
    input: BufReader<File>,
    word: Vec<u8>,
}

impl Words {
    /// No number is this long, and a message may quote it.
    const LONGEST: usize = 24;

    /// Takes the next word and the one space after it, since what follows may be data. Empty at the end.
    fn next(&mut self) -> io::Result<std::borrow::Cow<'_, str>> {
        self.word.clear();
        while let Some(byte) = (&mut self.input).bytes().next().transpose()? {
            if byte == b'#' {
                self.skip_line()?;
            } else if !byte.is_ascii_whitespace() && self.word.len() < Self::LONGEST {
                self.word.push(byte);
                continue;
            }
            if !self.word.is_empty() {
                break;
            }
        }
        Ok(String::from_utf8_lossy(&self.word))
    }

    fn skip_line(&mut self) -> io::Result<()> {
        loop {
            let buffer = self.input.fill_buf()?;
            let end = buffer.iter().position(|byte| b"\r\n".contains(byte));
            let length = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(length);
            if end.is_some() || length == 0 {
                return Ok(());
            }
        }
    }
}
