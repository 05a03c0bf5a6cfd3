//! The peak memory of large exports, on Linux. `docs/speed.md` has the method and the figures.

mod common;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use common::{Outcome, landbrush};

fn main() -> Outcome {
    if common::arguments().is_none() {
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let xml = common::new("island", "1025", scratch.path())?;
    println!("| `island` with | Peak | Against the first | Time |\n|---|---|---|---|");
    let mut first_mb = None;
    for flags in [
        "--size 4097 --height gray16 --with weight",
        "--size 8193 --height gray16 --with weight",
        "--size 16385 --height gray16 --with weight",
        "--size 8193 --with normal,splat,weight,types,slope,occlusion,water,relief,scatter",
        "--size 8129 --preset unreal",
    ] {
        let (out, start) = (tempfile::tempdir()?, Instant::now());
        let peak_mb = peak_mb(
            landbrush()
                .arg("build")
                .arg(&xml)
                .args(flags.split(' '))
                .arg("--out")
                .arg(out.path()),
        )?;
        let ratio = peak_mb / *first_mb.get_or_insert(peak_mb);
        println!(
            "| `{flags}` | {peak_mb:.0} MB | {ratio:.1} | {:.0} s |",
            start.elapsed().as_secs_f64()
        );
    }
    Ok(())
}

/// The kernel keeps the high-water mark, so no peak falls between two readings.
fn peak_mb(command: &mut Command) -> Outcome<f64> {
    let (mut child, mut peak_kib) = (
        command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?,
        None,
    );
    while child.try_wait()?.is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let mark = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .trim()
                .strip_suffix(" kB")?
                .parse::<f64>()
                .ok()
        });
        peak_kib = mark.or(peak_kib);
        std::thread::sleep(Duration::from_millis(5));
    }
    if !child.wait()?.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok(peak_kib.ok_or("this system has no /proc to read the memory from")? * 1024.0 / 1e6)
}
