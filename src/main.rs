//! The `landbrush` program: the command line, and the editor when no command is given.

use std::path::Path;
use std::process::ExitCode;

use landbrush::internal::cli::{self, Outcome};

fn main() -> ExitCode {
    match cli::run() {
        Outcome::Exit(code) => code,
        Outcome::Edit(file) => edit(file.as_deref()),
    }
}

#[cfg(feature = "gui")]
fn edit(file: Option<&Path>) -> ExitCode {
    landbrush::internal::run_editor(file)
        .map_or_else(|error| cli::fail(&error), |()| ExitCode::SUCCESS)
}

#[cfg(not(feature = "gui"))]
fn edit(_file: Option<&Path>) -> ExitCode {
    cli::fail(&"this build has no editor (the gui feature is off); see landbrush --help")
}
