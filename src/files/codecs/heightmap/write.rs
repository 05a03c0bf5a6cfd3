//! Heights in any encoding and any container, a band at a time. None carries a gamma or a colour profile.

use std::io::{self, Seek, Write};

use rayon::prelude::*;
use tiff::encoder::colortype::{Gray8, Gray16, Gray32Float};

use super::feed::{Feed, Sink};
use super::{Container, geo};
use crate::files::codecs::PngRows;
use crate::foundation::simd::vectorised;
use crate::foundation::{HeightEncoding, HeightSpan, ScaleOffset, Size};

pub struct HeightWriter {
    pub container: Container,
    /// One that the container holds.
    pub encoding: HeightEncoding,
    pub range: HeightSpan,
    pub size: Size,
    /// Converts the input values to metres.
    pub scale_offset: ScaleOffset,
    pub geo_tags: geo::Tags,
}

impl HeightWriter {
    /// For heights from 0 to 1, in the usual container.
    pub fn for_land(encoding: HeightEncoding, range: HeightSpan, size: Size) -> Self {
        Self {
            container: Container::usual_for(encoding),
            encoding,
            range,
            size,
            scale_offset: ScaleOffset::across(range, 1.0),
            geo_tags: geo::Tags::default(),
        }
    }

    pub fn write(
        &self,
        mut out: impl Write + Seek + Send,
        feed: impl FnOnce(&mut Sink) -> io::Result<()>,
    ) -> io::Result<()> {
        let (size, encoding) = (self.size, self.encoding);
        let metres = |value| self.scale_offset.metres(value);
        let steps = self.scale_offset.onto(encoding.scale_offset(self.range));
        let step = |value| {
            let step = encoding.nearest_step(steps(value));
            step.ok_or_else(|| self.misfit(value))
        };
        let byte = |value| step(value).map(|step| [step as u8]);
        let word = |value| step(value).map(|step| (step as u16).to_be_bytes());
        let float = |value| metres(value) as f32;
        // A georeferenced grey TIFF would be read back as metres.
        let unplaced = &geo::Tags::default();
        match (self.container, encoding) {
            (Container::Exr, _) => super::exr::write(out, size, float, feed),
            (Container::Tiff, HeightEncoding::Float) => {
                let sample = |value| Ok(float(value));
                super::tiff::write::<Gray32Float>(out, size, &self.geo_tags, sample, feed)
            }
            (Container::Tiff, HeightEncoding::Gray8) => {
                let sample = |value| Ok(step(value)? as u8);
                super::tiff::write::<Gray8>(out, size, unplaced, sample, feed)
            }
            (Container::Tiff, _) => {
                let sample = |value| Ok(step(value)? as u16);
                super::tiff::write::<Gray16>(out, size, unplaced, sample, feed)
            }
            (Container::Png, HeightEncoding::Gray8) => PngRows::gray8(out, size, |rows| {
                write_samples(feed, byte, |bytes| rows.write(bytes))
            }),
            (Container::Png, HeightEncoding::Gray16) => PngRows::gray16(out, size, |rows| {
                write_samples(feed, word, |bytes| rows.write(bytes))
            }),
            (Container::Png, HeightEncoding::Rgb24) => PngRows::rgb(out, size, |rows| {
                feed(&mut |band| rows.write(self.rgb24(band)?.as_flattened()))
            }),
            (Container::Png, _) => PngRows::rgb(out, size, |rows| {
                let pixel = |value| Ok(encoding.pixel(step(value)?));
                write_samples(feed, pixel, |bytes| rows.write(bytes))
            }),
            (container, _) => {
                if container == Container::Pgm {
                    let Size { width, height } = size;
                    write!(out, "P5\n{width} {height}\n{}\n", encoding.top_step())?;
                }
                let write = |bytes: &[u8]| out.write_all(bytes);
                match (container, encoding) {
                    (Container::Hgt, _) => {
                        write_samples(feed, |value| whole_metres(metres(value)), write)
                    }
                    (_, HeightEncoding::Float) => {
                        write_samples(feed, |value| Ok(float(value).to_le_bytes()), write)
                    }
                    (_, HeightEncoding::Gray8) => write_samples(feed, byte, write),
                    (Container::Pgm, _) => write_samples(feed, word, write),
                    _ => {
                        write_samples(feed, |value| Ok((step(value)? as u16).to_le_bytes()), write)
                    }
                }
            }
        }
    }

    /// Every save writes this encoding, so it has its own loop, with no early exit so that it vectorises.
    fn rgb24(&self, band: &[f32]) -> io::Result<Vec<[u8; 3]>> {
        const RGB24: HeightEncoding = HeightEncoding::Rgb24;
        const PART: usize = 1 << 15;
        let steps = self.scale_offset.onto(RGB24.scale_offset(self.range));
        let mut pixels = vec![[0; 3]; band.len()];
        let encode = |(pixels, values): (&mut [[u8; 3]], &[f32])| {
            let all_fit = vectorised!(pixels.iter_mut().zip(values).fold(
                true,
                |all_fit, (pixel, value)| {
                    let step = RGB24.nearest_step(steps(*value));
                    *pixel = RGB24.pixel(step.unwrap_or(0));
                    all_fit & step.is_some()
                }
            ));
            let is_misfit = |value: &&f32| RGB24.nearest_step(steps(**value)).is_none();
            if all_fit {
                None
            } else {
                values.iter().find(is_misfit).copied()
            }
        };
        let misfit = pixels
            .par_chunks_mut(PART)
            .zip(band.par_chunks(PART))
            .find_map_first(encode);
        misfit.map_or(Ok(pixels), |value| Err(self.misfit(value)))
    }

    /// Checks the extremes before writing, so that an error names an extreme and not the first misfit.
    pub fn check(&self, extremes: [f32; 2]) -> io::Result<()> {
        let encoding = self.encoding;
        let steps = self.scale_offset.onto(encoding.scale_offset(self.range));
        let is_misfit = |value: &f32| {
            encoding != HeightEncoding::Float && encoding.nearest_step(steps(*value)).is_none()
        };
        let misfit = extremes.into_iter().find(is_misfit);
        misfit.map_or(Ok(()), |value| Err(self.misfit(value)))
    }

    #[cold]
    fn misfit(&self, value: f32) -> io::Error {
        let encoding = self.encoding;
        let [lowest, highest] = [0, encoding.top_step()]
            .map(|step| encoding.scale_offset(self.range).metres(step as f32));
        let found = self.scale_offset.metres(value);
        let advice =
            if encoding.is_scaled() || (encoding == HeightEncoding::Rgb24 && found < lowest) {
                "widen the range"
            } else {
                "use gray16, raw16 or float"
            };
        io::Error::other(format!(
            "there is a height of {found:.2} m, and {encoding} holds only {lowest:.2} to {highest:.2} m here; {advice}"
        ))
    }
}

fn write_samples<const N: usize>(
    feed: impl Feed,
    encode: impl Fn(f32) -> io::Result<[u8; N]> + Sync,
    mut write: impl FnMut(&[u8]) -> io::Result<()> + Send,
) -> io::Result<()> {
    feed(&mut |band| {
        let mut samples = vec![[0; N]; band.len()];
        for (sample, value) in samples.iter_mut().zip(band) {
            *sample = encode(*value)?;
        }
        write(samples.as_flattened())
    })
}

/// An `.hgt` sample. -32768 is reserved for voids.
fn whole_metres(metres: f64) -> io::Result<[u8; 2]> {
    if metres.round().abs() > f64::from(i16::MAX) {
        return Err(io::Error::other(format!(
            "there is a height of {metres:.2} m, and .hgt holds only -32767 to 32767 m"
        )));
    }
    Ok((metres.round() as i16).to_be_bytes())
}
