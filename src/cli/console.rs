//! What the commands print.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};

use crate::files::{self, Error, LandscapeFile, Warning};
use crate::generation::{ShallowWater, Solution, problems};

/// Opens a landscape, and prints its warnings.
pub fn open(path: &Path) -> Result<LandscapeFile, Error> {
    LandscapeFile::open(path).inspect(|file| warn_about(file, &Solution::new(file.landscape())))
}

pub fn warn_about(file: &LandscapeFile, solution: &Solution) {
    warn(file.warnings());
    let shallow = ShallowWater::of(solution).map(|shallow| shallow.to_string());
    for problem in shallow.into_iter().chain(problems(solution)) {
        complain("warning", &Warning::new(file.path(), problem));
    }
}

/// Draws on standard error if that is a terminal, and clears itself when dropped.
pub fn progress_bar() -> impl FnMut(f32) -> ControlFlow<()> {
    let style = ProgressStyle::with_template("{bar:40} {percent}%, {eta} left");
    let bar =
        ProgressBar::new(1000).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    move |share| {
        bar.set_position((share * 1000.0) as u64);
        ControlFlow::Continue(())
    }
}

pub fn warn(warnings: &[Warning]) {
    for warning in warnings {
        complain("warning", warning);
    }
}

/// Leaves out what was said when `file` was opened.
pub fn warn_further(file: &LandscapeFile, mut warnings: Vec<Warning>) {
    warnings.retain(|warning| !file.warnings().contains(warning));
    warn(&warnings);
}

pub fn list(paths: &[PathBuf]) {
    for path in paths {
        say(&files::shown(path).to_string());
    }
}

// `println!` would panic on a closed pipe, as in `landbrush check … | head -1`.
pub fn say(line: &str) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

pub fn complain(severity: &str, message: &dyn std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{severity}: {message}");
}
