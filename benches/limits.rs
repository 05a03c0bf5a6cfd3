//! Runs the program on inputs past each limit and at it, on Linux, with 1 GB of address space.
//!
//! `cargo bench --bench limits`. `docs/speed.md` has the figures.

mod common;

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use common::{Outcome, watch};

fn main() -> Outcome {
    if common::arguments().is_none() {
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    write_inputs(folder)?;
    println!("| Input | Outcome | Time | Peak |\n|---|---|---|---|");
    for (input, arguments, is_valid) in [
        ("A map 16,386 wide", "build wide.xml", false),
        (
            "A PNG that claims 60,000 x 60,000",
            "import claims.png out.xml",
            false,
        ),
        (
            "A PGM that claims the same",
            "convert claims.pgm out.png",
            false,
        ),
        (
            "A RAW file of 20,000 x 20,000",
            "convert huge.r16 out.png",
            false,
        ),
        ("An output of 65,538", "build dot.xml --size 65538", false),
        ("256 terrains", "build crowd.xml", false),
        ("XML of 5 MB", "build long.xml", false),
        ("XML 100,000 deep", "build deep.xml", false),
        ("A bleed of 1,001", "build wider.xml", false),
        ("A bleed of `inf`", "build endless.xml", false),
        (
            "255 terrains, all in each 16 x 16 of 512 x 512",
            "build many.xml",
            true,
        ),
        (
            "Every radius at 1,000, on 1024 x 1024",
            "build widest.xml",
            true,
        ),
        ("A map of 1 x 1", "build dot.xml", true),
        ("A map of 16,384 x 1", "build line.xml", true),
    ] {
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
        if status.code() != Some(i32::from(!is_valid)) {
            return Err(format!("{input}: {status}").into());
        }
        let peak = peak_mb
            .filter(|_| is_valid)
            .map_or(String::new(), |peak| format!("{peak:.0} MB"));
        println!(
            "| {input} | {} | {:.2} s | {peak} |",
            if is_valid { "built" } else { "refused" },
            start.elapsed().as_secs_f64()
        );
    }
    Ok(())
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
