//! Times a full build against `baseline.py`, and brush dabs against full builds.
//!
//! `cargo bench --bench speed [-- LANDSCAPE.xml | eroded]`. `docs/speed.md` has the method.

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
    let given = std::env::args_os()
        .skip(1)
        .find(|argument| argument != "--bench");
    println!(
        "{} threads\n\n| Work | Time | Ratio |\n|---|---|---|",
        rayon::current_num_threads()
    );
    match given {
        Some(name) if name == "eroded" => eroded(scratch.path()),
        Some(xml) => classic(Path::new(&xml), scratch.path()),
        None => {
            classic(&new("classic", "4096", scratch.path())?, scratch.path())?;
            eroded(scratch.path())
        }
    }
}

fn landbrush() -> Command {
    Command::new(env!("CARGO_BIN_EXE_landbrush"))
}

fn new(template: &str, size: &str, scratch: &Path) -> Result<PathBuf, Box<dyn Error>> {
    let xml = scratch.join(format!("{template}.xml"));
    seconds(
        landbrush()
            .arg("new")
            .arg(&xml)
            .args(["--template", template, "--size", size]),
    )?;
    Ok(xml)
}

fn build_seconds(xml: &Path, scratch: &Path) -> Result<f64, Box<dyn Error>> {
    seconds(
        landbrush()
            .arg("build")
            .arg(xml)
            .arg("--out")
            .arg(scratch.join("ours")),
    )
}

fn classic(xml: &Path, scratch: &Path) -> Result<(), Box<dyn Error>> {
    let python = std::env::var_os("PYTHON").unwrap_or_else(|| OsString::from("python3"));
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/baseline.py");

    // In turns, so that a busy spell on the machine slows both.
    let (mut baselines, mut builds) = (Vec::new(), Vec::new());
    for _ in 0..BUILDS {
        baselines.push(seconds(
            Command::new(&python)
                .arg(&script)
                .arg(xml)
                .arg(scratch.join("theirs")),
        )?);
        builds.push(build_seconds(xml, scratch)?);
    }
    let (baseline, build) = (percentile(&mut baselines, 50), percentile(&mut builds, 50));
    let landscape = LandscapeFile::open(xml)?.landscape().clone();
    println!(
        "| `baseline.py`, {} | {baseline:.2} s | |",
        landscape.size()
    );
    println!(
        "| `landbrush build` | {build:.2} s | {:.1} times as fast |",
        baseline / build
    );

    let mut painting = Painting::new(&landscape, 64);
    let timed_dab = |index: u32| {
        painting.pick(place(index + 1, &landscape));
        painting.dab(place(index, &landscape))
    };
    report(
        "64-pixel dab, whole reach",
        timed(timed_dab).iter().map(|dab| dab[1]),
        build,
    );
    Ok(())
}

fn eroded(scratch: &Path) -> Result<(), Box<dyn Error>> {
    let xml = new("island", "2048", scratch)?;
    let builds = (0..BUILDS).map(|_| build_seconds(&xml, scratch));
    let build = percentile(&mut builds.collect::<Result<Vec<_>, _>>()?, 50);
    let landscape = LandscapeFile::open(xml)?.landscape().clone();
    println!(
        "| `landbrush build` of `island`, {} | {build:.2} s | |",
        landscape.size()
    );

    let mut painting = Painting::new(&landscape, 64);
    painting.pick_highest();
    let dabs = timed(|index| {
        painting
            .dab(place(index, &landscape))
            .inspect(|_| painting.undo())
    });
    report(
        "Dab of mountains, tiles under it",
        dabs.iter().map(|dab| dab[0]),
        build,
    );
    report(
        "Dab of mountains, whole reach",
        dabs.iter().map(|dab| dab[1]),
        build,
    );
    Ok(())
}

/// Evenly spread over the map, in no regular grid.
fn place(index: u32, landscape: &Landscape) -> (f64, f64) {
    let along = |step: f64, side: u32| (f64::from(index) * step).fract() * f64::from(side - 1);
    (
        along(0.754_877_666, landscape.size().width),
        along(0.569_840_291, landscape.size().height),
    )
}

/// A dab on its own terrain changes nothing, and does not count.
fn timed(dab: impl FnMut(u32) -> Option<[f64; 2]>) -> Vec<[f64; 2]> {
    (1..=100 * DABS)
        .filter_map(dab)
        .take(DABS as usize)
        .collect()
}

fn report(work: &str, seconds: impl Iterator<Item = f64>, build: f64) {
    let mut seconds: Vec<f64> = seconds.collect();
    for (name, rank) in [("median", 50), ("95th percentile", 95)] {
        let dab = percentile(&mut seconds, rank);
        println!(
            "| {work}, {name} | {:.1} ms | 1/{:.1} of the build |",
            dab * 1000.0,
            build / dab
        );
    }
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
