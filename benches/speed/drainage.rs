//! The drainage pass by itself.

use std::path::Path;
use std::process::Command;

use landbrush::internal::drainage_seconds;

use crate::common::{Outcome, new, peak_mb, percentile, python};
use crate::{Target, open, row};

/// The benchmark runs itself with a landscape named in this variable, to measure the memory of one solve.
pub const SOLVED: &str = "LANDBRUSH_BENCH_SOLVE";

pub fn solve(xml: &Path) -> Outcome {
    drainage_seconds(&open(xml)?).ok_or("the solve failed")?;
    Ok(())
}

pub fn run(scratch: &Path) -> Outcome {
    let output = python("fastscape.py").output()?;
    let step: f64 = (String::from_utf8(output.stdout)?.trim().parse()).map_err(|_| {
        format!(
            "fastscape.py failed: {}",
            String::from_utf8_lossy(&output.stderr)
        )
    })?;
    println!("| One step of `fastscapelib` | {step:.2} s | | |");
    for template in ["island", "alpine"] {
        let landscape = open(&new(template, "1025", scratch)?)?;
        let runs = (0..11).map(|_| drainage_seconds(&landscape).ok_or("the solve failed"));
        let runs = runs.collect::<Result<Vec<_>, _>>()?;
        let [draft, whole] = [0, 1].map(|part| {
            percentile(
                &mut runs.iter().map(|run| run[part]).collect::<Vec<_>>(),
                50,
            )
        });
        row(
            &format!("Drainage of `{template}` at 1025"),
            &format!("{whole:.2} s"),
            whole / step,
            Target::AtMost(3.0),
        );
        row(
            "Its first draft",
            &format!("{draft:.2} s"),
            step / draft,
            Target::Fraction(3.0),
        );
    }
    // The second has the most nodes that any map can.
    for side in ["1025", "1095", "4097", "16385"]
        .into_iter()
        .filter(|_| cfg!(target_os = "linux"))
    {
        let mut own = Command::new(std::env::current_exe()?);
        own.env(SOLVED, new("island", side, scratch)?);
        let peak = peak_mb(&mut own)?;
        row(
            &format!("Peak memory of opening and solving `island` at {side}, against 300 MB"),
            &format!("{peak:.0} MB"),
            peak / 300.0,
            Target::AtMost(1.0),
        );
    }
    Ok(())
}
