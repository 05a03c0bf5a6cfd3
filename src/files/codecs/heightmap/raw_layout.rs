//! The layout of a headerless file, and a guess at it: the layout that gives the smoothest terrain.

use std::fmt;

use super::grids::lines::Sample;
use crate::foundation::Size;

#[derive(Clone, Copy, PartialEq)]
pub struct RawLayout {
    pub sample: Sample,
    pub big_endian: bool,
    pub size: Size,
}

impl RawLayout {
    /// Noise scores near 3, and land of more than a few samples a side far less.
    const ROUGHEST_LAND: f64 = 1.0;

    pub fn length(self) -> u64 {
        (u64::from(self.size.width) * u64::from(self.size.height))
            .saturating_mul(self.sample.bytes() as u64)
    }

    fn value(self, bytes: &[u8], index: usize) -> f32 {
        self.sample
            .value(&bytes[index * self.sample.bytes()..], self.big_endian)
    }

    /// The layout that gives the smoothest terrain, if any is smooth enough. The first of `samples` is favoured.
    pub fn guess(bytes: &[u8], samples: &[Sample]) -> Option<Self> {
        // A penalty for the other types, since 16-bit data read as bytes can score as well.
        const UNLIKELY: f64 = 1.4;
        let layouts = samples.iter().flat_map(|&sample| {
            let widths = 2..=Size::MAX_MAP_SIDE;
            let count = bytes.len() / sample.bytes();
            let sizes = widths.map(move |width| Size::new(width, (count / width as usize) as u32));
            sizes.flat_map(move |size| {
                [false, true].map(|big_endian| Self {
                    sample,
                    big_endian,
                    size,
                })
            })
        });
        let scored = layouts
            .filter(|layout| {
                layout.length() == bytes.len() as u64 && layout.size.is_within(Size::MAX_MAP_SIDE)
            })
            .filter_map(|layout| {
                let roughness = layout.roughness(bytes)?;
                let is_favoured = layout.sample == samples[0];
                let penalty = if is_favoured { 1.0 } else { UNLIKELY };
                (roughness < Self::ROUGHEST_LAND).then_some((layout, roughness * penalty))
            });
        Some(scored.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }

    /// Another layout, if it gives far smoother terrain than this one.
    pub fn better(self, bytes: &[u8], samples: &[Sample]) -> Option<Self> {
        let other = Self::guess(bytes, samples).filter(|other| *other != self)?;
        (self.roughness(bytes)? > 3.0 * other.roughness(bytes)?).then_some(other)
    }

    /// The differences between neighbouring samples, relative to the mean absolute deviation. `None` if
    /// the samples are too few or all equal.
    fn roughness(self, bytes: &[u8]) -> Option<f64> {
        const PROBES: usize = 4096;
        let width = self.size.width as usize;
        let cells = self.size.area().checked_sub(width)?;
        // A golden-ratio sequence spreads the probes evenly, whatever the width.
        let places = (0..PROBES.min(cells))
            .map(|probe| ((probe as f64 * 0.618_033_988_749_895).fract() * cells as f64) as usize);
        let probes: Vec<[f64; 3]> = places
            .map(|index| {
                [index, index + 1, index + width].map(|index| f64::from(self.value(bytes, index)))
            })
            .filter(|probe| probe.iter().all(|v| v.abs() < f64::from(f32::MAX) / 2.0))
            .collect();
        let is_absurd =
            |probe: &&[f64; 3]| probe[0] != 0.0 && !(1e-12..1e9).contains(&probe[0].abs());
        if probes.iter().filter(is_absurd).count() > probes.len() / 20 {
            return Some(f64::INFINITY);
        }
        let mean = probes.iter().map(|probe| probe[0]).sum::<f64>() / probes.len() as f64;
        let spread: f64 = probes.iter().map(|probe| (probe[0] - mean).abs()).sum();
        let steps: f64 = probes
            .iter()
            .map(|[here, east, south]| (here - east).abs() + (here - south).abs())
            .sum();
        (probes.len() >= 32 && spread > 0.0).then(|| steps / spread)
    }
}

/// As a hint, with the flags that read it.
impl fmt::Display for RawLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, from) = match self.sample {
            Sample::Byte => ("8-bit samples", "--from gray8 "),
            Sample::Word => ("16-bit samples", "--from raw16 "),
            Sample::SignedWord => ("16-bit samples", ""),
            _ => ("32-bit floats", "--from float "),
        };
        let is_swapped = self.big_endian && self.sample != Sample::SignedWord;
        let (order, flag) = if is_swapped {
            (", in big-endian byte order", " --big-endian")
        } else {
            ("", "")
        };
        let Size { width, height } = self.size;
        write!(
            f,
            "it looks like {} {kind}{order} ({from}--raw-size {width}x{height}{flag})",
            self.size
        )
    }
}
