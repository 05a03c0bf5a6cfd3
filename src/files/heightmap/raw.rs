//! Samples with no header: RAW, and SRTM's `.hgt`.

use std::path::Path;

use super::stored::{Samples, Tags};
use super::{Container, geo};
use crate::files::manifest::Listed;
use crate::files::{Error, Warning, picture};
use crate::foundation::{Grid, HeightEncoding, Reading, Size};

#[derive(Clone, Copy, PartialEq)]
enum Sample {
    Byte,
    Word,
    SignedWord,
    Float,
}

impl Sample {
    fn bytes(self) -> u64 {
        match self {
            Self::Byte => 1,
            Self::Word | Self::SignedWord => 2,
            Self::Float => 4,
        }
    }

    fn read(self, bytes: &[u8], big_endian: bool) -> f32 {
        let bits = bytes
            .iter()
            .fold(0, |high, low| high << 8 | u32::from(*low));
        let bits = if big_endian {
            bits
        } else {
            bits.swap_bytes() >> (32 - 8 * bytes.len())
        };
        match self {
            Self::Byte | Self::Word => bits as f32,
            Self::SignedWord => f32::from(bits as i16),
            Self::Float => f32::from_bits(bits),
        }
    }
}

pub fn read(
    path: &Path,
    container: Container,
    reading: Reading,
    listed: Option<Listed>,
    warnings: &mut Vec<Warning>,
) -> Result<(Samples, Tags), Error> {
    let sample = match (container, reading.encoding) {
        (Container::Hgt, _) => Sample::SignedWord,
        (Container::R32, _) | (Container::Raw, Some(HeightEncoding::Float)) => Sample::Float,
        (Container::Raw, Some(HeightEncoding::Gray8)) => Sample::Byte,
        _ => Sample::Word,
    };
    let length = path.metadata().map_err(Error::io("read", path))?.len();
    let listed = listed.filter(|listed| bytes_of(listed.size, sample) == length);
    let size = fitting_size(
        reading.raw_size.or(listed.map(|listed| listed.size)),
        length,
        sample,
    )
    .map_err(|problem| Error::invalid(path, problem))?;
    picture::check_size(path, size)?;

    let mut bytes = std::fs::read(path).map_err(Error::io("read", path))?;
    // Another program may be writing it.
    bytes.resize(length as usize, 0);
    let big_endian = reading.big_endian || container == Container::Hgt;
    let samples = |big_endian| {
        bytes
            .chunks_exact(sample.bytes() as usize)
            .map(move |bytes| sample.read(bytes, big_endian))
    };
    if sample == Sample::Word
        && roughness(samples(big_endian)) > 1000.0 + 8.0 * roughness(samples(!big_endian))
    {
        warnings.push(Warning::new(
            path,
            "it looks like noise, and is far smoother in the other byte order (--big-endian)",
        ));
    }
    let mut values = Grid::from_cells(size.into(), samples(big_endian).collect());
    if listed.is_some_and(|listed| listed.is_south_first) {
        values.cells_mut().reverse();
        values
            .cells_mut()
            .chunks_mut(size.width as usize)
            .for_each(<[f32]>::reverse);
    }
    let tags = Tags {
        is_raw: true,
        ..Tags::default()
    };
    Ok(match sample {
        Sample::Byte => (Samples::Grey { values, white: 255 }, tags),
        Sample::Word => (
            Samples::Grey {
                values,
                white: u16::MAX,
            },
            tags,
        ),
        Sample::Float => (Samples::Numbers(values), tags),
        Sample::SignedWord => (
            Samples::Numbers(values),
            Tags {
                is_in_metres: true,
                void: Some(f64::from(i16::MIN)),
                spacing_m: geo::srtm_spacing_m(path, size),
                ..tags
            },
        ),
    })
}

fn bytes_of(size: Size, sample: Sample) -> u64 {
    (u64::from(size.width) * u64::from(size.height)).saturating_mul(sample.bytes())
}

/// The size that was stated, or else the square, if a file of `length` bytes is that.
fn fitting_size(stated: Option<Size>, length: u64, sample: Sample) -> Result<Size, String> {
    let root = ((length / sample.bytes()).isqrt() as u32).max(1);
    let size = stated.unwrap_or(Size::new(root, root));
    let (expected, bits) = (bytes_of(size, sample), 8 * sample.bytes());
    if expected == length {
        return Ok(size);
    }
    let found =
        format!("it is {length} bytes long, but {size} samples of {bits} bits take {expected}");
    if let Some(stated) = stated {
        let is_bytes = sample != Sample::Byte && bytes_of(stated, Sample::Byte) == length;
        return Err(if is_bytes {
            format!("{found}; a .raw of that length has 8-bit samples (--from gray8)")
        } else {
            found
        });
    }
    let (count, larger) = (length / sample.bytes(), Size::new(root + 1, root + 1));
    let shorter = (2..=u64::from(root))
        .rev()
        .find(|shorter| count.is_multiple_of(*shorter) && length.is_multiple_of(sample.bytes()));
    let guess = shorter
        .map(|shorter| format!(", such as {} x {shorter}", count / shorter))
        .unwrap_or_default();
    Err(format!(
        "{found}, and {larger} take {}; if it is not square, give its width and height{guess} (--raw-size WxH)",
        bytes_of(larger, sample)
    ))
}

/// The mean step from one sample to the next.
fn roughness(samples: impl ExactSizeIterator<Item = f32> + Clone) -> f64 {
    let count = samples.len() as f64;
    samples
        .clone()
        .zip(samples.skip(1))
        .map(|(a, b)| f64::from((a - b).abs()))
        .sum::<f64>()
        / count
}
