//! Times a full build against `baseline.py`, and brush dabs against full builds.
//!
//! `cargo bench --bench speed [-- LANDSCAPE.xml | eroded]`. `docs/speed.md` has the method.

mod common;

use std::path::Path;

use common::{Outcome, landbrush, new, percentile, python, seconds};
use landbrush::internal::Painting;
use landbrush::{Landscape, LandscapeFile};

const BUILDS: usize = 3;
const DABS: u32 = 100;

fn main() -> Outcome {
    let Some(mut arguments) = common::arguments() else {
        return Ok(());
    };
    let scratch = tempfile::tempdir()?;
    println!(
        "{} threads\n\n| Work | Time | Ratio |\n|---|---|---|",
        rayon::current_num_threads()
    );
    match arguments.next() {
        Some(name) if name == "eroded" => eroded(scratch.path()),
        Some(xml) => classic(Path::new(&xml), scratch.path()),
        None => {
            classic(&new("classic", "4096", scratch.path())?, scratch.path())?;
            eroded(scratch.path())
        }
    }
}

fn build_seconds(xml: &Path, scratch: &Path) -> Outcome<f64> {
    seconds(
        landbrush()
            .arg("build")
            .arg(xml)
            .arg("--out")
            .arg(scratch.join("ours")),
    )
}

fn classic(xml: &Path, scratch: &Path) -> Outcome {
    // In turns, so that a busy spell on the machine slows both.
    let (mut baselines, mut builds) = (Vec::new(), Vec::new());
    for _ in 0..BUILDS {
        baselines.push(seconds(
            python("baseline.py").arg(xml).arg(scratch.join("theirs")),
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

fn eroded(scratch: &Path) -> Outcome {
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
