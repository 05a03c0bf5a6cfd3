//! The peak memory of large exports, on Linux. `docs/speed.md` has the method and the figures.

mod common;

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
