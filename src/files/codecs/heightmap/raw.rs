//! Samples with no header: RAW, and SRTM's `.hgt`.

use std::path::Path;

use super::grids::lines::{Lines, Sample};
use super::raw_layout::RawLayout;
use super::samples::{Decoded, Samples, Tags};
use super::{Container, Window, geo};
use crate::files::codecs::Listed;
use crate::files::{Error, Warning};
use crate::foundation::{DecodeOptions, HeightEncoding, Size};

pub fn read(
    path: &Path,
    container: Container,
    options: &DecodeOptions,
    window: Window,
    listed: Option<Listed>,
    warnings: &mut Vec<Warning>,
) -> Result<Decoded, Error> {
    // The assumed sample type first, then the alternatives for a hint.
    let samples: &[Sample] = match (container, options.encoding) {
        (Container::Hgt, _) => &[Sample::SignedWord],
        (Container::R32, _) | (Container::Raw, Some(HeightEncoding::Float)) => &[Sample::Float],
        (Container::Raw, Some(HeightEncoding::Gray8)) => &[Sample::Byte],
        (Container::Raw, _) => &[Sample::Word, Sample::Float, Sample::Byte],
        _ => &[Sample::Word],
    };
    let length = path.metadata().map_err(Error::io("read", path))?.len();
    let sized = |size| RawLayout {
        sample: samples[0],
        big_endian: options.big_endian || container == Container::Hgt,
        size,
    };
    let listed = listed.filter(|listed| sized(listed.size).length() == length);
    let stated = options.raw_size.or(listed.map(|listed| listed.size));
    let layout = sized(stated.unwrap_or_else(|| usual_size(length, samples[0])));
    if layout.length() != length {
        let hint = hint(path, samples)
            .unwrap_or_else(|| "give its width and height (--raw-size WxH)".to_owned());
        let (size, bits, expected) = (layout.size, 8 * layout.sample.bytes(), layout.length());
        let problem = format!(
            "it is {length} bytes long, but {size} samples of {bits} bits take {expected}; {hint}"
        );
        return Err(Error::invalid(path, problem));
    }
    let size = layout.size;
    let is_south_first = listed.is_some_and(|listed| listed.is_south_first);
    let picker = window
        .on(size)
        .map_err(Error::about(path))?
        .reversed([false, is_south_first]);
    if !options.is_saved
        && listed.is_none()
        && size.is_within(Size::MAX_MAP_SIDE)
        && window != Window::corner()
    {
        let mut bytes = std::fs::read(path).map_err(Error::io("read", path))?;
        // Another program may be writing it.
        bytes.resize(length as usize, 0);
        if let Some(better) = layout.better(&bytes, samples) {
            let message = format!("read as {size} samples it is far rougher than land; {better}");
            warnings.push(Warning::new(path, message));
        }
    }
    let lines = Lines {
        big_endian: layout.big_endian,
        ..Lines::packed(layout.sample, 0, size.width)
    };
    let values = lines.read(path, &picker)?;
    let tags = Tags {
        is_raw: true,
        is_south_first,
        ..Tags::default()
    };
    let (samples, tags) = match layout.sample {
        Sample::Byte => (Samples::Grey { values, white: 255 }, tags),
        Sample::Word => {
            let white = u16::MAX;
            (Samples::Grey { values, white }, tags)
        }
        Sample::SignedWord => {
            let geo = geo::Tags::of_srtm_tile(path, size).unwrap_or_default();
            let tags = Tags {
                is_in_metres: true,
                void: Some(f64::from(i16::MIN)),
                geo,
                ..tags
            };
            (Samples::Numbers(values), tags)
        }
        _ => (Samples::Numbers(values), tags),
    };
    Ok(Decoded {
        samples,
        tags,
        picker,
    })
}

/// The size that a file's length implies: a square, or a high-latitude SRTM tile with fewer columns.
fn usual_size(length: u64, sample: Sample) -> Size {
    let count = length / sample.bytes() as u64;
    let side = (count.isqrt() as u32).max(1);
    let narrow = [3601, 1201].map(|rows| Size::new((count / u64::from(rows)) as u32, rows));
    let fits = |size: &Size| {
        sample == Sample::SignedWord
            && size.area() as u64 == count
            && (2..size.height).contains(&size.width)
    };
    let narrow = narrow.into_iter().find(fits);
    narrow.unwrap_or(Size::new(side, side))
}

/// Suggests flags for reading a headerless file, if some layout makes it look like terrain.
pub fn hint(path: &Path, samples: &[Sample]) -> Option<String> {
    let longest = 4 * u64::from(Size::MAX_MAP_SIDE).pow(2);
    path.metadata().ok().filter(|file| file.len() <= longest)?;
    RawLayout::guess(&std::fs::read(path).ok()?, samples).map(|layout| layout.to_string())
}
