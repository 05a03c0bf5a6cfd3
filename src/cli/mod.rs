//! The command line. It does not depend on the GUI, and only reports when the editor should open.

mod build;
mod console;
mod convert;
mod import;
mod input;
mod interrupt;
mod landscapes;
mod mesh;
mod render;
mod values;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use self::build::Build;
use self::console::complain;
use self::convert::Convert;
use self::import::Import;
use self::landscapes::{New, check};
use self::mesh::Mesh;
use self::render::Render;

/// What is left to do once the arguments have been acted on.
pub enum Outcome {
    /// The command has run.
    Exit(ExitCode),
    /// Open the editor, on this file if there is one.
    Edit(Option<PathBuf>),
}

/// Acts on the process's arguments.
#[must_use]
pub fn run() -> Outcome {
    refuse_mistyped_command();
    let arguments = Arguments::parse();
    interrupt::listen();
    let result = match arguments.command {
        None => return Outcome::Edit(arguments.file),
        Some(Command::New(new)) => new.run(),
        Some(Command::Import(import)) => import.run(),
        Some(Command::Check { file }) => check(&file),
        Some(Command::Build(build)) => build.run(),
        Some(Command::Render(render)) => render.run(),
        Some(Command::Convert(convert)) => convert.run(),
        Some(Command::Mesh(mesh)) => mesh.run(),
    };
    Outcome::Exit(result.map_or_else(|error| fail(&error), |()| ExitCode::SUCCESS))
}

/// Reports an error, and gives the exit code for bad input.
pub fn fail(error: &dyn std::fmt::Display) -> ExitCode {
    complain("error", error);
    ExitCode::FAILURE
}

/// Paint what the land is, and get a heightfield and a world texture.
///
/// With no command, it opens the editor. Only the editor needs a display.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A landscape, a drawing or a heightmap to open in the editor
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Make a landscape: its XML and its terrain map
    New(New),
    /// Make a landscape from a drawing, whose colours become terrains, or from a heightmap
    Import(Import),
    /// Read a landscape and report what is wrong with it
    Check {
        /// The landscape
        #[arg(value_name = "FILE.xml")]
        file: PathBuf,
    },
    /// Write a landscape's heights, texture and other layers, for an engine or a loader of your own
    Build(Build),
    /// Draw a lit picture of a landscape or a heightmap, without a GPU
    Render(Render),
    /// Write a heightmap in another encoding or kind of file
    Convert(Convert),
    /// Write a landscape or a heightmap as a GLB, OBJ or STL mesh
    Mesh(Mesh),
}

/// Suggests the nearest command for a typo, which would otherwise be taken as a file to edit.
fn refuse_mistyped_command() {
    let first = std::env::args_os().nth(1);
    let Some(first) = first.filter(|first| !Path::new(first).exists()) else {
        return;
    };
    let (first, mut cli) = (first.to_string_lossy(), Arguments::command());
    let names = cli.get_subcommands().map(clap::Command::get_name);
    let nearest = names
        .map(|name| (strsim::damerau_levenshtein(&first, name), name))
        .min();
    if let Some((1..=2, name)) = nearest {
        let message = format!("there is no command or file called {first}; did you mean {name}?");
        cli.error(ErrorKind::InvalidSubcommand, message).exit();
    }
}

/// Exits with clap's usage error, for arguments that do not go together.
fn refuse(message: &str) -> ! {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{message}\n")).exit()
}
