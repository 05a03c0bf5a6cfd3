//! Binary samples in lines of equal length, of which only those that are kept are read.

use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use crate::files::Error;
use crate::files::codecs::heightmap::window::Picker;
use crate::files::storage::open_file;
use crate::foundation::Grid;

/// A type of sample.
#[derive(Clone, Copy, PartialEq)]
pub enum Sample {
    Byte,
    SignedByte,
    Word,
    SignedWord,
    Long,
    SignedLong,
    Float,
    Double,
}

impl Sample {
    pub fn bytes(self) -> usize {
        match self {
            Self::Byte | Self::SignedByte => 1,
            Self::Word | Self::SignedWord => 2,
            Self::Long | Self::SignedLong | Self::Float => 4,
            Self::Double => 8,
        }
    }

    /// The one that `bytes` start with.
    pub fn value(self, bytes: &[u8], big_endian: bool) -> f32 {
        let bytes = &bytes[..self.bytes()];
        let bits = bytes
            .iter()
            .fold(0, |high, low| high << 8 | u64::from(*low));
        let bits = if big_endian {
            bits
        } else {
            bits.swap_bytes() >> (64 - 8 * bytes.len())
        };
        match self {
            Self::Byte | Self::Word | Self::Long => bits as f32,
            Self::SignedByte => f32::from(bits as i8),
            Self::SignedWord => f32::from(bits as i16),
            Self::SignedLong => bits as i32 as f32,
            Self::Float => f32::from_bits(bits as u32),
            Self::Double => f64::from_bits(bits) as f32,
        }
    }
}

/// Where a file's samples are, in bytes.
pub struct Lines {
    pub sample: Sample,
    pub big_endian: bool,
    pub start: u64,
    pub sample_stride: u64,
    pub line_stride: u64,
    pub are_columns: bool,
}

impl Lines {
    /// Little-endian rows of `length` samples, with nothing between them.
    pub fn packed(sample: Sample, start: u64, length: u32) -> Self {
        let sample_stride = sample.bytes() as u64;
        Self {
            sample,
            big_endian: false,
            start,
            sample_stride,
            line_stride: sample_stride * u64::from(length),
            are_columns: false,
        }
    }

    pub fn read(&self, path: &Path, picker: &Picker) -> Result<Grid<f32>, Error> {
        let failed = Error::io("read", path);
        let (along, across) = (
            usize::from(self.are_columns),
            usize::from(!self.are_columns),
        );
        let [length, count] = [along, across].map(|axis| u64::from(picker.whole.sides()[axis]));
        let line_bytes = (length - 1) * self.sample_stride + self.sample.bytes() as u64;
        let needed = self.start + (count - 1) * self.line_stride + line_bytes;
        let mut file = open_file(path).map_err(&failed)?;
        let found = file.metadata().map_err(&failed)?.len();
        if found < needed {
            let message = format!(
                "it is cut short: it is {found} bytes long, but {} samples take {needed}",
                picker.whole
            );
            return Err(Error::invalid(path, message));
        }
        let (kept, mut line) = (picker.size(), vec![0; line_bytes as usize]);
        let mut values = Grid::filled(kept.into(), 0.0);
        for index in 0..kept.sides()[across] as i32 {
            let start = self.start + picker.source(across, index) as u64 * self.line_stride;
            file.seek(SeekFrom::Start(start)).map_err(&failed)?;
            file.read_exact(&mut line).map_err(&failed)?;
            for place in 0..kept.sides()[along] as i32 {
                let bytes =
                    &line[picker.source(along, place) as usize * self.sample_stride as usize..];
                let at = if self.are_columns {
                    (index, place)
                } else {
                    (place, index)
                };
                values[at] = self.sample.value(bytes, self.big_endian);
            }
        }
        Ok(values)
    }
}

/// `N` bytes of a header, or zeros where it has ended.
pub fn field<const N: usize>(header: &[u8], at: usize) -> [u8; N] {
    let bytes = header.get(at..).and_then(<[u8]>::first_chunk);
    bytes.copied().unwrap_or([0; N])
}
