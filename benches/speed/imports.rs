//! A photograph of a drawing: importing it, and scribbling on it.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;
use std::process::Command;

use image::codecs::jpeg::JpegEncoder;
use landbrush::internal::{Preview, scribble_seconds};

use crate::builds::medians;
use crate::common::{Outcome, landbrush, new, peak_mb, percentile};
use crate::previews::{DABS, columns, ms, place};
use crate::{Target, open, row};

/// The variable that names the program of release 0.1, to compare with.
const RELEASE: &str = "LANDBRUSH_0_1";

pub fn run(scratch: &Path) -> Outcome {
    let (island, photo) = (new("island", "1024", scratch)?, scratch.join("photo.jpg"));
    photograph(&island.with_file_name("island1024_map.png"), &photo)?;
    let import = |mut program: Command| {
        // On one thread, the time is that of the processor.
        program
            .env("RAYON_NUM_THREADS", "1")
            .arg("import")
            .arg(&photo)
            .arg(scratch.join("photo.xml"))
            .arg("--force");
        program
    };
    if let Some(release) = std::env::var_os(RELEASE) {
        let [ours, theirs] = medians(&mut [import(landbrush()), import(Command::new(release))])?;
        row(
            "A photograph of 24 megapixels, against release 0.1",
            &format!("{ours:.2} s against {theirs:.2} s"),
            theirs / ours,
            Target::Fraction(3.0),
        );
    } else {
        println!("| To compare with release 0.1, set {RELEASE} to its program | | | |");
    }
    let peak_mb = peak_mb(import(landbrush()).env_remove("RAYON_NUM_THREADS"))?;
    row(
        "Its peak memory, against 500 MB",
        &format!("{peak_mb:.0} MB"),
        peak_mb / 500.0,
        Target::AtMost(1.0),
    );

    let mut preview = Preview::new(&open(&island)?, 0);
    let dabs: Vec<_> = (1..10_000)
        .filter_map(|step| preview.dab(place(step)))
        .take(DABS / 4)
        .collect();
    let places = (0..DABS as u32)
        .map(place)
        .map(|(x, y)| [x / 1024.0, y / 1024.0]);
    let mut scribbles = scribble_seconds(&photo, places)?;
    for (name, rank) in [("median", 50), ("95th percentile", 95)] {
        let (scribble, [dab, ..]) = (percentile(&mut scribbles, rank), columns(&dabs, rank));
        row(
            &format!("A scribble on it against a dab on `island`, {name}"),
            &format!("{} against {}", ms(scribble), ms(dab)),
            scribble / dab,
            Target::AtMost(2.0),
        );
    }
    Ok(())
}

/// A terrain map with a grid on it, in a warm light that falls off, and with a camera's noise.
fn photograph(map: &Path, target: &Path) -> Outcome {
    let map = image::open(map)?.into_rgb8();
    let mut dice = 1_u32;
    let photo = image::RgbImage::from_fn(6000, 4000, |x, y| {
        let clean = if x % 500 < 6 || y % 500 < 6 {
            [40; 3]
        } else {
            map[(x * 1024 / 6000, y * 1024 / 4000)].0
        };
        image::Rgb([0, 1, 2].map(|channel| {
            dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let light = (0.95 - x as f32 / 25_000.0) * [1.0, 0.95, 0.85][channel];
            (f32::from(clean[channel]) * light + (dice >> 28) as f32 - 7.5) as u8
        }))
    });
    Ok(photo.write_with_encoder(JpegEncoder::new_with_quality(
        BufWriter::new(File::create(target)?),
        90,
    ))?)
}
