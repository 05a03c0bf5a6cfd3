//! Times a full build against `baseline.py`, and a brush dab against that build.
//!
//! `cargo bench --bench speed [-- LANDSCAPE.xml]`. `docs/speed.md` has the method.

use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use landbrush::internal::Painting;
use landbrush::{Landscape, LandscapeFile};

const BUILDS: usize = 3;
const DABS: u32 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let landbrush = || Command::new(env!("CARGO_BIN_EXE_landbrush"));
    let given = std::env::args_os()
        .skip(1)
        .find(|argument| argument != "--bench")
        .map(PathBuf::from);
    let xml = given
        .clone()
        .unwrap_or_else(|| scratch.path().join("island.xml"));
    if given.is_none() {
        seconds(landbrush().arg("new").arg(&xml).args([
            "--template",
            "classic",
            "--size",
            "4096",
        ]))?;
    }
    let python = std::env::var_os("PYTHON").unwrap_or_else(|| OsString::from("python3"));
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/baseline.py");

    // In turns, so that a busy spell on the machine slows both.
    let (mut baselines, mut builds) = (Vec::new(), Vec::new());
    for _ in 0..BUILDS {
        baselines.push(seconds(
            Command::new(&python)
                .arg(&script)
                .arg(&xml)
                .arg(scratch.path().join("theirs")),
        )?);
        builds.push(seconds(
            landbrush()
                .arg("build")
                .arg(&xml)
                .arg("--out")
                .arg(scratch.path().join("ours")),
        )?);
    }
    let (baseline, build) = (percentile(&mut baselines, 50), percentile(&mut builds, 50));
    let file = LandscapeFile::open(&xml)?;
    let mut dabs = dab_seconds(file.landscape());

    println!(
        "{} pixels, {} threads\n",
        file.landscape().size(),
        rayon::current_num_threads()
    );
    println!("| Work | Time | Ratio |\n|---|---|---|");
    println!("| `baseline.py` | {baseline:.2} s | |");
    println!(
        "| `landbrush build` | {build:.2} s | {:.1} times as fast |",
        baseline / build
    );
    for (name, rank) in [("median", 50), ("95th percentile", 95)] {
        let dab = percentile(&mut dabs, rank);
        println!(
            "| 64-pixel dab, {name} | {:.1} ms | 1/{:.0} of the build |",
            dab * 1000.0,
            build / dab
        );
    }
    Ok(())
}

/// For each dab: from the press until every lit tile in its reach is ready, at full resolution.
fn dab_seconds(landscape: &Landscape) -> Vec<f64> {
    let size = landscape.size();
    let mut painting = Painting::new(landscape, 64);
    // Evenly spread over the map, in no regular grid.
    let place = |index: u32| {
        let along = |step: f64, side: u32| (f64::from(index) * step).fract() * f64::from(side - 1);
        (
            along(0.754_877_666, size.width),
            along(0.569_840_291, size.height),
        )
    };
    let timed_dab = |index: u32| {
        painting.pick(place(index + 1));
        let start = Instant::now();
        // A dab on its own terrain changes nothing, and does not count.
        painting
            .dab(place(index))
            .then(|| start.elapsed().as_secs_f64())
    };
    (1..=100 * DABS)
        .filter_map(timed_dab)
        .take(DABS as usize)
        .collect()
}

fn seconds(command: &mut Command) -> Result<f64, Box<dyn Error>> {
    let start = Instant::now();
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!(
            "{command:?} failed: {}",
            String::from_utf8_lossy(&output.stderr)
        )
        .into());
    }
    Ok(start.elapsed().as_secs_f64())
}

fn percentile(values: &mut [f64], rank: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values
        .get(values.len() * rank / 100)
        .copied()
        .unwrap_or(f64::NAN)
}
