//! Reads a text file of any length, a word or a line at a time.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::files::storage::open_file;

pub struct Words {
    pub input: BufReader<Box<dyn Read>>,
    word: Vec<u8>,
}

impl Words {
    /// Longer than any number, and short enough to quote in a message.
    const LONGEST: usize = 48;
    const LONGEST_LINE: usize = 1024;

    /// For text that bytes may follow.
    pub fn of_bytes(path: &Path) -> io::Result<Self> {
        Ok(Self::new(open_file(path)?))
    }

    pub fn of_text(path: &Path) -> io::Result<Self> {
        Ok(Self::new(
            DecodeReaderBytesBuilder::new().build(open_file(path)?),
        ))
    }

    fn new(input: impl Read + 'static) -> Self {
        Self {
            input: BufReader::new(Box::new(input)),
            word: Vec::new(),
        }
    }

    /// Takes the next word and the one space after it, since what follows may be data. Empty at the end.
    pub fn next(&mut self) -> io::Result<Cow<'_, str>> {
        self.until(Self::LONGEST, |byte| byte.is_ascii_whitespace())
    }

    /// The next line that is not empty. Empty at the end.
    pub fn line(&mut self) -> io::Result<Cow<'_, str>> {
        self.until(Self::LONGEST_LINE, |byte| b"\r\n".contains(&byte))
    }

    fn until(&mut self, longest: usize, is_end: impl Fn(u8) -> bool) -> io::Result<Cow<'_, str>> {
        self.word.clear();
        while let Some(byte) = (&mut self.input).bytes().next().transpose()? {
            if byte == b'#' {
                self.skip_line()?;
            } else if !is_end(byte) && self.word.len() < longest {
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

/// A number, with a decimal point or a decimal comma.
pub fn number(word: &str) -> Option<f64> {
    word.parse()
        .or_else(|_| word.replacen(',', ".", 1).parse())
        .ok()
}
