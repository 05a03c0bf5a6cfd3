//! From the XML to finished files.

use std::path::{Path, PathBuf};
use std::process::Command;

use landbrush::Landscape;
use landbrush::internal::{mirrored, save};

use crate::common::{Outcome, landbrush, new, peak_mb, percentile, python, seconds};
use crate::{RUNS, Target, row};

pub fn run(example: &Landscape, scratch: &Path) -> Outcome {
    let copies = |name: &str, columns, rows| -> Outcome<PathBuf> {
        save(&mirrored(example, columns, rows), &scratch.join(name))?;
        Ok(scratch.join(name))
    };
    let (ours, theirs) = (scratch.join("ours"), scratch.join("theirs"));
    let build = |xml: &Path, flags: &[&str]| {
        let mut command = landbrush();
        command
            .arg("build")
            .arg(xml)
            .arg("--out")
            .arg(&ours)
            .args(flags);
        command
    };
    let large = copies("large.xml", 4, 4)?;
    let mut baseline = python("baseline.py");
    baseline.arg(&large).arg(&theirs);
    let mut commands = [
        baseline,
        build(&large, &[]),
        build(&new("island", "4096", scratch)?, &[]),
        build(&copies("small.xml", 2, 2)?, &[]),
        build(&copies("tenfold.xml", 8, 5)?, &[]),
        build(&large, &["--threads", "1"]),
        build(&large, &["--threads", "2"]),
        side_by_side(&large, scratch),
    ];
    let [baseline, classic, island, small, tenfold, one, two, pair] = medians(&mut commands)?;

    let against = |ours: f64, theirs: f64| format!("{ours:.2} s against {theirs:.2} s");
    row(
        "The example at 4096, against `baseline.py`",
        &against(classic, baseline),
        baseline / classic,
        Target::AtLeast(18.0),
    );
    if cfg!(target_os = "linux") {
        let (theirs, ours) = (peak_mb(&mut commands[0])?, peak_mb(&mut commands[1])?);
        row(
            "Its peak memory",
            &format!("{ours:.0} MB against {theirs:.0} MB"),
            theirs / ours,
            Target::Fraction(5.0),
        );
    }
    for part in ["height", "texture"] {
        let [ours, theirs] = [&ours, &theirs].map(|folder| {
            folder
                .join(format!("large_{part}.png"))
                .metadata()
                .map(|file| file.len() as f64 / 1e6)
        });
        let (ours, theirs) = (ours?, theirs?);
        row(
            &format!("Its {part} file"),
            &format!("{ours:.1} MB against {theirs:.1} MB"),
            ours / theirs,
            Target::AtMost(1.2),
        );
    }
    row(
        "`island` at 4096, against that baseline",
        &against(island, baseline),
        baseline / island,
        Target::AtLeast(5.0),
    );
    row(
        "Time a pixel at 10 times the area",
        &against(tenfold, small),
        tenfold / small / 10.0,
        Target::AtMost(1.2),
    );
    // Two cores of one machine are seldom worth twice one, so the measure is what two separate builds get from them.
    row(
        "2 threads' speed-up, as a share of that of two builds side by side",
        &format!("{:.2} against {:.2}", one / two, 2.0 * one / pair),
        pair / (2.0 * two),
        Target::AtLeast(0.85),
    );
    Ok(())
}

fn side_by_side(xml: &Path, scratch: &Path) -> Command {
    let (mut command, build) = (Command::new("sh"), r#""$0" build "$1" --threads 1 --out"#);
    command.arg("-c").arg(format!(
        r#"{build} "$2/left" & {build} "$2/right" && wait $!"#
    ));
    command.arg(landbrush().get_program()).arg(xml).arg(scratch);
    command
}

/// They run in turns, so that a busy spell on the machine slows them all.
pub fn medians<const N: usize>(commands: &mut [Command; N]) -> Outcome<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..RUNS {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            times.push(seconds(command)?);
        }
    }
    Ok(times.map(|mut times| percentile(&mut times, 50)))
}
