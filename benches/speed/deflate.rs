//! Our PNG compressor against the `png` crate's, on the pictures of a real build.

use std::path::Path;
use std::time::Instant;

use landbrush::Size;
use png::Compression;
use rayon::prelude::*;

use crate::RUNS;
use crate::common::{Outcome, landbrush, new, percentile, seconds};

pub fn run(scratch: &Path) -> Outcome {
    seconds(
        landbrush()
            .arg("build")
            .arg(new("island", "4096", scratch)?)
            .arg("--out")
            .arg(scratch.join("png")),
    )?;
    for entry in scratch.join("png").read_dir()? {
        let path = entry?.path();
        let Some(part) = ["height", "texture"]
            .into_iter()
            .find(|part| path.to_string_lossy().ends_with(&format!("_{part}.png")))
        else {
            continue;
        };
        let picture = image::open(&path)?.into_rgb8();
        let (width, height) = picture.dimensions();
        let ours =
            measured(|| Ok(landbrush::internal::png(&picture, Size::new(width, height))?.len()))?;
        // Separate streams cannot be joined into one PNG, so the strips are a best case.
        for (name, rows, level) in [
            ("`png` with `fdeflate`", height, Compression::Fast),
            ("`fdeflate` on strips", 16, Compression::Fast),
            ("zlib on strips", 16, Compression::Balanced),
        ] {
            let strips = picture.par_chunks(3 * (width * rows) as usize);
            let theirs = measured(|| {
                Ok(strips
                    .clone()
                    .map(|strip| encoded(strip, width, level))
                    .sum::<Result<usize, _>>()?)
            })?;
            println!(
                "| The {part} PNG, against {name} | {:.0} ms against {:.0} ms | {:.2} times as fast, {:.2} times the size | |",
                1e3 * ours.0,
                1e3 * theirs.0,
                theirs.0 / ours.0,
                ours.1 as f64 / theirs.1 as f64
            );
        }
    }
    Ok(())
}

/// The median seconds, and the bytes.
fn measured(encode: impl Fn() -> Outcome<usize>) -> Outcome<(f64, usize)> {
    let (mut times, mut bytes) = (Vec::new(), 0);
    for _ in 0..RUNS {
        let start = Instant::now();
        bytes = encode()?;
        times.push(start.elapsed().as_secs_f64());
    }
    Ok((percentile(&mut times, 50), bytes))
}

fn encoded(pixels: &[u8], width: u32, level: Compression) -> Result<usize, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, pixels.len() as u32 / (3 * width));
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(level);
    encoder.write_header()?.write_image_data(pixels)?;
    Ok(file.len())
}
