//! Runs the program on inputs past each limit and at it, on Linux, with 1 GB of address space.
//!
//! `cargo bench --bench limits`. `docs/speed.md` has the figures.

mod common;

use std::fmt::Write;
use std::fs;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use common::{Outcome, watch};

/// What the input is, the arguments, and what a refusal must name.
const CASES: &[(&str, &str, Option<&str>)] = &[
    ("A map 16,386 wide", "build wide.xml", Some("16385")),
    (
        "A PNG that claims 60,000 x 60,000",
        "import claims.png out.xml",
        Some("16385"),
    ),
    (
        "A PGM that claims the same",
        "convert claims.pgm out.png",
        Some("16385"),
    ),
    (
        "A RAW file of 20,000 x 20,000",
        "convert huge.r16 out.png",
        Some("16385"),
    ),
    (
        "An ASCII grid that claims 60,000 x 60,000",
        "convert claims.asc out.png",
        Some("16385"),
    ),
    (
        "A BIL that claims the same",
        "convert claims.bil out.png",
        Some("16385"),
    ),
    (
        "A BT that claims the same",
        "convert claims.bt out.png",
        Some("16385"),
    ),
    (
        "A TER that claims the same",
        "convert claims.ter out.png",
        Some("16385"),
    ),
    (
        "A PSD that claims the same",
        "import claims.psd out.xml",
        Some("16385"),
    ),
    (
        "An SVG that claims the same",
        "import claims.svg out.xml",
        Some("16385"),
    ),
    (
        "A zip that unpacks to 2.2 GB",
        "convert bomb.zip out.png",
        Some("2 GB"),
    ),
    (
        "A gzip that unpacks to 2.2 GB",
        "convert bomb.gz out.png",
        Some("2 GB"),
    ),
    (
        "That RAW file, reduced to 2049",
        "convert huge.r16 out.png --reduce 2049",
        None,
    ),
    (
        "An output of 65,538",
        "build dot.xml --size 65538",
        Some("65537"),
    ),
    ("256 terrains", "build crowd.xml", Some("255")),
    ("XML of 5 MB", "build long.xml", Some("4 MB")),
    ("XML 100,000 deep", "build deep.xml", Some("32")),
    ("A bleed of 1,001", "build wider.xml", Some("1000")),
    ("A bleed of `inf`", "build endless.xml", Some("bleed")),
    (
        "255 terrains, all in each 16 x 16 of 512 x 512",
        "build many.xml",
        None,
    ),
    (
        "Every radius at 1,000, on 1024 x 1024",
        "build widest.xml",
        None,
    ),
    ("A map of 1 x 1", "build dot.xml", None),
    ("A map of 16,384 x 1", "build line.xml", None),
];

fn main() -> Outcome {
    if common::arguments().is_none() {
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    write_inputs(folder)?;
    write_grounds(folder)?;
    println!("| Input | Outcome | Time | Peak |\n|---|---|---|---|");
    for &(input, arguments, refusal) in CASES {
        let mut command = Command::new("sh");
        command
            .current_dir(folder)
            .args([
                "-c",
                "ulimit -v 1048576 && exec \"$0\" \"$@\"",
                env!("CARGO_BIN_EXE_landbrush"),
            ])
            .args(arguments.split(' '));
        let start = Instant::now();
        let (status, peak_mb) = watch(&mut command)?;
        let seconds = start.elapsed().as_secs_f64();
        match refusal {
            None if status.success() => println!(
                "| {input} | built | {seconds:.2} s | {:.0} MB |",
                peak_mb.unwrap_or_default().ceil()
            ),
            Some(named)
                if status.code() == Some(1)
                    && String::from_utf8(command.stderr(Stdio::piped()).output()?.stderr)?
                        .contains(named) =>
            {
                println!("| {input} | refused | {seconds:.2} s | |");
            }
            _ => return Err(format!("{input}: {status}, or the wrong message").into()),
        }
    }
    Ok(())
}

fn write_grounds(folder: &Path) -> Outcome {
    let (side, header) = (60_000_u32, "ncols 60000\nnrows 60000\ncellsize 1\n");
    let [little, big] = [side.to_le_bytes(), side.to_be_bytes()];
    for (extension, bytes) in [
        ("asc", header.into()),
        ("hdr", header.into()),
        ("bil", vec![0; 8]),
        ("bt", [&b"binterr1.3"[..], &little, &little].concat()),
        (
            "ter",
            [&b"TERRAGENTERRAIN SIZE"[..], &little, b"ALTW\x01\0\0\0"].concat(),
        ),
        (
            "psd",
            [&b"8BPS\0\x01\0\0\0\0\0\0\0\x03"[..], &big, &big, &[0; 16]].concat(),
        ),
        (
            "svg",
            "<svg xmlns='http://www.w3.org/2000/svg' width='60000' height='60000'/>".into(),
        ),
    ] {
        fs::write(folder.join("claims").with_extension(extension), bytes)?;
    }
    let zeros = || io::Read::take(io::repeat(0), 2_200_000_000);
    let mut zip = zip::ZipWriter::new(fs::File::create(folder.join("bomb.zip"))?);
    zip.start_file(
        "a.hgt",
        zip::write::SimpleFileOptions::default().compression_level(Some(1)),
    )?;
    io::copy(&mut zeros(), &mut zip)?;
    zip.finish()?;
    let mut gzip = flate2::write::GzEncoder::new(
        fs::File::create(folder.join("bomb.gz"))?,
        flate2::Compression::fast(),
    );
    io::copy(&mut zeros(), &mut gzip)?;
    Ok(gzip.try_finish()?)
}

fn write_inputs(folder: &Path) -> Outcome {
    let usual = "<edge bleed='20' crumble='4'/><height scale='0.1' rise='20' erosion='1'/>";
    let widest = "<edge bleed='1000' crumble='1000'/><height scale='0.1' rise='1000' erosion='1'/>";
    for (name, (width, height), terrains, children) in [
        ("wide", (16_386, 1), 2, usual),
        ("crowd", (1, 1), 256, usual),
        ("long", (1, 1), 1, &" ".repeat(5_000_000)),
        ("deep", (1, 1), 1, &"<a>".repeat(100_000)),
        ("wider", (1, 1), 1, "<edge bleed='1001'/>"),
        ("endless", (1, 1), 1, "<edge bleed='inf'/>"),
        ("many", (512, 512), 255, usual),
        ("widest", (1024, 1024), 3, widest),
        ("dot", (1, 1), 2, usual),
        ("line", (16_384, 1), 3, usual),
    ] {
        let patch = if terrains > 3 { 1 } else { 100 };
        image::GrayImage::from_fn(width, height, |x, y| {
            [((x / patch + 16 * (y / patch)) % terrains) as u8].into()
        })
        .save(folder.join(format!("{name}.png")))?;
        let smoothing = if children == widest { 1000 } else { 2 };
        let mut text = format!("<equislandscape terrainmap='{name}.png' hfsmooth='{smoothing}'>");
        for grey in 0..terrains {
            write!(
                text,
                "<terrain name='{grey}' mapcolour='({grey},{grey},{grey})'>{children}</terrain>"
            )?;
        }
        fs::write(
            folder.join(format!("{name}.xml")),
            text + "</equislandscape>",
        )?;
    }
    png::Encoder::new(fs::File::create(folder.join("claims.png"))?, 60_000, 60_000)
        .write_header()?
        .write_chunk(png::chunk::IDAT, &[0x78, 1])?;
    fs::write(folder.join("claims.pgm"), "P5 60000 60000 65535 ")?;
    Ok(fs::File::create(folder.join("huge.r16"))?.set_len(2 * 20_000 * 20_000)?)
}
