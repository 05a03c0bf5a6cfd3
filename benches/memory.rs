//! The peak memory of large exports, on Linux. `docs/speed.md` has the method and the figures.

mod common;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use common::{Outcome, landbrush, peak_mb};

fn main() -> Outcome {
    if common::arguments().is_none() {
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let xml = common::new("island", "1025", scratch.path())?;
    println!("| `island` with | Peak | Against the first | Time |\n|---|---|---|---|");
    let mut first_mb = None;
    let mut row = |name: &str, command: &mut Command| -> Outcome {
        let (out, start) = (tempfile::tempdir()?, Instant::now());
        let peak_mb = peak_mb(command.current_dir(&out))?;
        let ratio = peak_mb / *first_mb.get_or_insert(peak_mb);
        println!(
            "| {name} | {peak_mb:.0} MB | {ratio:.1} | {:.1} s |",
            start.elapsed().as_secs_f64()
        );
        Ok(())
    };
    let build = |xml: &Path, flags: &str| {
        let mut command = landbrush();
        command
            .arg("build")
            .arg(xml)
            .args(flags.split(' '))
            .args(["--out", "."]);
        command
    };
    for flags in [
        "--size 4097 --height gray16 --with weight",
        "--size 8193 --height gray16 --with weight",
        "--size 16385 --height gray16 --with weight",
        "--size 8193 --with normal,splat,weight,types,slope,occlusion,water,relief,scatter",
        "--size 8129 --preset unreal",
    ] {
        row(&format!("`{flags}`"), &mut build(&xml, flags))?;
    }
    for file in ["land.glb", "land.stl"] {
        row(
            &format!("`mesh {file} --blocks --size 2049`"),
            landbrush()
                .arg("mesh")
                .arg(&xml)
                .args([file, "--blocks", "--size", "2049"]),
        )?;
    }
    // The second side gives ten times the area.
    for side in [1025, 3241] {
        let xml = worked(side, scratch.path())?;
        for size in [side, 4 * side] {
            row(
                &format!("sculpting and roads, on a map of {side}, built at {size}"),
                &mut build(&xml, &format!("--size {size} --height gray16")),
            )?;
        }
    }
    Ok(())
}

/// `island`, sculpted all over, with 25 graded roads.
fn worked(side: u32, scratch: &Path) -> Outcome<PathBuf> {
    let xml = common::new("island", &side.to_string(), scratch)?;
    let wave = |px: u32| (40.0 * f64::from(px) / f64::from(side)).sin();
    let metres = image::RgbImage::from_fn(side, side, |x, y| {
        let [_, terrarium @ ..] =
            ((256.0 * (32_768.0 + 5.0 * wave(x) * wave(y))) as u32).to_be_bytes();
        terrarium.into()
    });
    metres.save(scratch.join("sculpt.png"))?;
    let mut places = String::from(r#"<sculpt metres="sculpt.png"/>"#);
    for road in 0..25 {
        let [x, y] = [road % 5, road / 5].map(|step| side * (2 + step) / 8);
        write!(
            places,
            r#"<path terrain="Road" width="6" maxgrade="10"><point x="{x}" y="{y}"/><point x="{}" y="{}"/></path>"#,
            x + side / 12,
            y + side / 24
        )?;
    }
    let end = "</equislandscape>";
    let worked = xml.with_file_name("worked.xml");
    std::fs::write(
        &worked,
        std::fs::read_to_string(&xml)?.replace(end, &(places + end)),
    )?;
    Ok(worked)
}
