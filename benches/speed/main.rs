//! Times builds, dabs and sliders against `baseline.py` and against each other.
//!
//! `cargo bench --bench speed [-- EXAMPLE.xml] [builds | dabs | sliders | places | drainage | imports | tiles | frames | deflate]`. `docs/speed.md` has the method.

mod builds;
#[path = "../common/mod.rs"]
mod common;
mod deflate;
mod drainage;
#[cfg(feature = "gui")]
mod frames;
mod imports;
mod places;
mod previews;
mod tiles;

use std::path::{Path, PathBuf};

use common::{Outcome, new, percentile, python, seconds};
use landbrush::{Landscape, LandscapeFile};

/// How often each build is run.
const RUNS: usize = 5;
const PARTS: [&str; 9] = [
    "builds", "dabs", "sliders", "places", "drainage", "imports", "tiles", "frames", "deflate",
];

fn main() -> Outcome {
    if let Some(xml) = std::env::var_os(drainage::SOLVED) {
        return drainage::solve(Path::new(&xml));
    }
    let Some(arguments) = common::arguments() else {
        return Ok(());
    };
    let (named, parts): (Vec<_>, Vec<_>) = arguments
        .map(PathBuf::from)
        .partition(|argument| argument.extension().is_some());
    if let Some(unknown) = parts
        .iter()
        .find(|part| !PARTS.iter().any(|known| part.as_os_str() == *known))
    {
        return Err(format!("{} is none of {PARTS:?}", unknown.display()).into());
    }
    let is_wanted = |part: &str| parts.is_empty() || parts.contains(&part.into());
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    let example = named
        .first()
        .cloned()
        .map_or_else(|| new("classic", "1024", scratch), Ok)?;

    println!(
        "{} threads. The example is {}.\n",
        rayon::current_num_threads(),
        named
            .first()
            .map_or("the `classic` template".to_owned(), |xml| xml
                .display()
                .to_string())
    );
    println!("| Work | Measured | Ratio | Must reach |\n|---|---|---|---|");
    if is_wanted("builds") {
        builds::run(&open(&example)?, scratch)?;
    }
    if ["dabs", "sliders", "places"].into_iter().any(is_wanted) {
        let runs = (0..RUNS).map(|_| {
            seconds(
                python("baseline.py")
                    .arg(&example)
                    .arg(scratch.join("theirs")),
            )
        });
        let baseline = percentile(&mut runs.collect::<Outcome<Vec<_>>>()?, 50);
        println!("| `baseline.py` on the example | {baseline:.2} s | | |");
        if is_wanted("dabs") {
            previews::dabs(&open(&example)?, baseline, scratch)?;
        }
        if is_wanted("places") {
            places::run(baseline, scratch)?;
        }
        if is_wanted("sliders") {
            previews::sliders(&open(&example)?, baseline, scratch)?;
        }
    }
    if is_wanted("drainage") {
        drainage::run(scratch)?;
    }
    if is_wanted("imports") {
        imports::run(scratch)?;
    }
    if is_wanted("tiles") {
        let large = named.first().map_or_else(
            || new("island", "5121", scratch),
            |xml| Ok(std::path::absolute(xml)?),
        )?;
        tiles::run(&large, scratch)?;
    }
    if is_wanted("deflate") {
        deflate::run(scratch)?;
    }
    #[cfg(feature = "gui")]
    if is_wanted("frames") {
        frames::run(scratch)?;
    }
    Ok(())
}

fn open(xml: &Path) -> Outcome<Landscape> {
    Ok(LandscapeFile::open(xml)?.landscape().clone())
}

/// What a ratio must reach, and how it is written.
#[derive(Clone, Copy)]
enum Target {
    AtLeast(f64),
    AtMost(f64),
    /// The ratio is of the baseline to ours.
    Fraction(f64),
}

fn row(work: &str, measured: &str, ratio: f64, target: Target) {
    let (ratio, target, holds) = match target {
        Target::AtLeast(least) => (
            format!("{ratio:.2} times as fast"),
            format!("{least}"),
            ratio >= least,
        ),
        Target::AtMost(most) => (
            format!("{ratio:.2} times"),
            format!("{most} at most"),
            ratio <= most,
        ),
        Target::Fraction(least) => (
            format!("1/{ratio:.1}"),
            format!("1/{least}"),
            ratio >= least,
        ),
    };
    println!(
        "| {work} | {measured} | {ratio} | {target}{} |",
        if holds { "" } else { ", **missed**" }
    );
}
