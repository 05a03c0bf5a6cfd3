//! The `landbrush` program: the command line, and the editor when no command is given.

use std::path::PathBuf;
use std::process::ExitCode;

use landbrush::internal::cli::{self, Outcome};

fn main() -> ExitCode {
    match cli::run() {
        Outcome::Exit(code) => code,
        Outcome::Edit(file) => edit(file),
    }
}

#[cfg(feature = "gui")]
fn edit(file: Option<PathBuf>) -> ExitCode {
    landbrush::internal::run_editor(file)
        .map_or_else(|error| cli::fail(&error), |()| ExitCode::SUCCESS)
}

#[cfg(not(feature = "gui"))]
fn edit(_file: Option<PathBuf>) -> ExitCode {
    cli::fail(&"this build has no editor (the gui feature is off); see landbrush --help")
}
