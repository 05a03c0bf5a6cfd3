//! The command line. It knows nothing of the editor but when one is asked for.

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};

use crate::editing::{Scale, Template};
use crate::files::{self, Error, Export, LandscapeFile, Warning};
use crate::foundation::{HeightEncoding, Size};
use crate::generation::{Light, Look, ShallowWater};
use crate::model::parameter;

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
    let result = match arguments.command {
        None => return Outcome::Edit(arguments.file),
        Some(Command::New(new)) => new.run(),
        Some(Command::Check { file }) => check(&file),
        Some(Command::Build(build)) => build.run(),
        Some(Command::Render(render)) => render.run(),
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
    /// A landscape to open in the editor
    #[arg(value_name = "FILE.xml")]
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Make a landscape: its XML and its terrain map
    New(New),
    /// Read a landscape and report what is wrong with it
    Check {
        /// The landscape
        #[arg(value_name = "FILE.xml")]
        file: PathBuf,
    },
    /// Write a landscape's heights, texture and manifest
    Build(Build),
    /// Draw a lit picture of a landscape, without a GPU
    Render(Render),
}

#[derive(Args)]
struct New {
    /// The file to make; its map goes beside it
    #[arg(value_name = "FILE.xml", value_parser = |text: &str| with_extension(text, "xml"))]
    file: PathBuf,
    /// What it starts as
    #[arg(
        long,
        value_name = "NAME",
        default_value = Template::default().name(), ignore_case = true)]
    #[arg(value_parser = one_of(&Template::ALL, Template::name, Template::words))]
    template: Template,
    /// The map's size in pixels [default: 1025]
    #[arg(long, value_name = "N|WxH")]
    size: Option<SizeArgument>,
    /// Another number gives another world
    #[arg(long, value_name = "N", default_value_t, allow_negative_numbers = true, value_parser = seeds())]
    seed: i64,
    /// Metres along the map's longer side [default: 10000]
    #[arg(long, value_name = "METRES", value_parser = |text: &str| metres(text, &Scale::METRES))]
    width: Option<f64>,
    /// Metres from the sea to the highest that land can reach [default: a tenth of the width]
    #[arg(long, value_name = "METRES", value_parser = |text: &str| metres(text, &Scale::METRES))]
    peak: Option<f64>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl New {
    fn run(self) -> Result<(), Error> {
        let size = self
            .size
            .map_or(Template::DEFAULT_SIZE, |size| size.for_map(Size::new(1, 1)));
        if !size.is_within(Size::MAX_MAP_SIDE) {
            let message = format!(
                "a map of {size} is not possible: its sides must be from 1 to {}",
                Size::MAX_MAP_SIDE
            );
            return Err(Error::invalid(&self.file, message));
        }
        if self.file.exists() && !self.force {
            return Err(Error::invalid(
                &self.file,
                "it exists already; add --force to replace it",
            ));
        }
        let folder = files::folder_of(&self.file);
        std::fs::create_dir_all(folder).map_err(Error::io("make the folder", folder))?;
        let mut scale = self.width.map_or_else(Scale::default, Scale::natural);
        scale.peak_m = self.peak.unwrap_or(scale.peak_m);
        let file =
            LandscapeFile::save_as(&self.file, &self.template.landscape(size, self.seed, scale))?;
        warn(&file);
        list(&file.sources());
        Ok(())
    }
}

fn check(path: &Path) -> Result<(), Error> {
    let file = open(path)?;
    let landscape = file.landscape();
    let (size, description) = (landscape.size(), &landscape.description);
    let (cell_m, span) = (description.cell_size_m, description.span);
    say(&format!(
        "{size} pixels of {cell_m} m, heights from {} to {} m",
        span.min_m, span.max_m
    ));
    let counts = landscape.map.counts();
    for terrain in &description.terrains {
        let count = counts[terrain.id.index()];
        let percent = 100.0 * count as f64 / size.area() as f64;
        let name = terrain.name.replace(char::is_control, " ");
        say(&format!(
            "{} {percent:>5.1}% {count:>9} px  {name}",
            terrain.map_colour
        ));
    }
    Ok(())
}

#[derive(Args)]
struct Build {
    /// The landscape
    #[arg(value_name = "FILE.xml")]
    file: PathBuf,
    #[arg(long, value_name = "DIR")]
    #[arg(
        help = "The folder to write to [default: beside the XML; STEM_native there with --size or --height]"
    )]
    out: Option<PathBuf>,
    /// Samples along the longer side; the land is generated anew at that size [default: the map's]
    #[arg(long, value_name = "N|WxH")]
    size: Option<SizeArgument>,
    /// How the heights are stored [default: rgb24]
    #[arg(long, value_name = "ENCODING", ignore_case = true)]
    #[arg(value_parser = one_of(&HeightEncoding::ALL, HeightEncoding::name, HeightEncoding::words))]
    height: Option<HeightEncoding>,
    /// How many threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Build {
    fn run(self) -> Result<(), Error> {
        let file = open(&self.file)?;
        let mut export = Export::new(&file).size(output_size(self.size, &file));
        if let Some(folder) = self.out {
            export = export.folder(folder);
        } else if self.size.is_some() || self.height.is_some() {
            export = export.folder(Export::usual_folder(file.path()));
        }
        if let Some(threads) = self.threads.map(usize::from).and_then(NonZeroUsize::new) {
            export = export.threads(threads);
        }
        list(
            &export
                .heights(self.height.unwrap_or_default())
                .run(progress_bar())?,
        );
        Ok(())
    }
}

#[derive(Args)]
struct Render {
    /// The landscape
    #[arg(value_name = "FILE.xml")]
    file: PathBuf,
    /// The picture to write
    #[arg(value_name = "OUT.png", value_parser = |text: &str| with_extension(text, "png"))]
    out: PathBuf,
    /// Pixels along the longer side [default: the map's]
    #[arg(long, value_name = "N|WxH")]
    size: Option<SizeArgument>,
    /// Where the sun stands: degrees clockwise from north, and above the horizon [default: 305,40]
    #[arg(long, value_name = "AZIMUTH,ELEVATION", value_parser = sun)]
    sun: Option<Light>,
    /// Draw a contour line at every multiple of this height
    #[arg(long, value_name = "METRES", value_parser = |text: &str| metres(text, &Look::CONTOURS_M))]
    contours: Option<f64>,
}

impl Render {
    fn run(self) -> Result<(), Error> {
        let file = open(&self.file)?;
        files::render(
            &file,
            &self.out,
            output_size(self.size, &file),
            Look {
                light: self.sun.unwrap_or_default(),
                contours_m: self.contours,
                ..Look::default()
            },
            progress_bar(),
        )?;
        list(&[self.out]);
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum SizeArgument {
    LongerSide(u32),
    Exact(Size),
}

impl SizeArgument {
    fn for_map(self, map: Size) -> Size {
        match self {
            Self::LongerSide(side) => map.with_longer_side(side),
            Self::Exact(size) => size,
        }
    }
}

impl std::str::FromStr for SizeArgument {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| {
            let side = text.trim().parse().ok().filter(|side| *side > 0);
            side.ok_or("write one side, like 2049, or a width and a height, like 2049x1025")
        };
        match text.split_once(['x', 'X', '×']) {
            Some((width, height)) => Ok(Self::Exact(Size::new(side(width)?, side(height)?))),
            None => side(text).map(Self::LongerSide),
        }
    }
}

fn output_size(argument: Option<SizeArgument>, file: &LandscapeFile) -> Size {
    let map = file.landscape().size();
    argument.map_or(map, |size| size.for_map(map))
}

fn one_of<T: Copy + Send + Sync>(
    options: &'static [T],
    name: fn(T) -> &'static str,
    words: fn(T) -> (&'static str, &'static str),
) -> impl TypedValueParser<Value = T> {
    let values = options.iter().map(|&option| {
        let (label, help) = words(option);
        PossibleValue::new(name(option)).help(format!("{label}: {help}"))
    });
    PossibleValuesParser::new(values).try_map(move |text| {
        let chosen = options
            .iter()
            .find(|&&option| name(option).eq_ignore_ascii_case(&text));
        chosen.copied().ok_or("not one of the choices")
    })
}

/// A mistyped command would otherwise pass for a file to edit.
fn refuse_mistyped_command() {
    let Some(first) = std::env::args_os()
        .nth(1)
        .filter(|first| !Path::new(first).exists())
    else {
        return;
    };
    let (first, mut cli) = (first.to_string_lossy(), Arguments::command());
    let names = cli.get_subcommands().map(clap::Command::get_name);
    let nearest = names
        .map(|name| (strsim::damerau_levenshtein(&first, name), name))
        .min();
    if let Some((1..=2, name)) = nearest {
        let message = format!("there is no command or file called {first}; did you mean {name}?");
        cli.error(clap::error::ErrorKind::InvalidSubcommand, message)
            .exit();
    }
}

fn seeds() -> clap::builder::RangedI64ValueParser {
    let allowed = parameter::SEED.allowed;
    clap::value_parser!(i64).range(*allowed.start() as i64..=*allowed.end() as i64)
}

fn sun(text: &str) -> Result<Light, &'static str> {
    let degrees = |text: &str| text.trim().parse::<f32>().ok();
    let angles = text
        .split_once(',')
        .and_then(|(azimuth, elevation)| degrees(azimuth).zip(degrees(elevation)));
    let (azimuth_degrees, elevation_degrees) = angles
        .filter(|(azimuth, elevation)| {
            (0.0..=360.0).contains(azimuth) && Light::ELEVATIONS.contains(elevation)
        })
        .ok_or("write an azimuth from 0 to 360 and an elevation from 5 to 90, like 305,40")?;
    Ok(Light {
        azimuth_degrees,
        elevation_degrees,
        ..Light::default()
    })
}

fn metres(text: &str, allowed: &RangeInclusive<f64>) -> Result<f64, String> {
    let metres = text
        .trim()
        .parse()
        .ok()
        .filter(|metres| allowed.contains(metres));
    metres.ok_or_else(|| {
        format!(
            "write a number of metres from {} to {}",
            allowed.start(),
            allowed.end()
        )
    })
}

fn with_extension(text: &str, extension: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let fits = path
        .extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension));
    if fits {
        Ok(path)
    } else {
        Err(format!("the name must end in .{extension}"))
    }
}

fn open(path: &Path) -> Result<LandscapeFile, Error> {
    let file = LandscapeFile::open(path).inspect(warn)?;
    if let Some(shallow) = ShallowWater::of(file.landscape()) {
        complain("warning", &Warning::new(file.path(), shallow.to_string()));
    }
    Ok(file)
}

/// Draws on standard error if that is a terminal, and clears itself when dropped.
fn progress_bar() -> impl FnMut(f32) -> ControlFlow<()> {
    let style = ProgressStyle::with_template("{bar:40} {percent}%, {eta} left");
    let bar =
        ProgressBar::new(1000).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    move |share| {
        bar.set_position((share * 1000.0) as u64);
        ControlFlow::Continue(())
    }
}

fn warn(file: &LandscapeFile) {
    file.warnings()
        .iter()
        .for_each(|warning| complain("warning", warning));
}

fn list(paths: &[PathBuf]) {
    for path in paths {
        say(&files::shown(path).to_string());
    }
}

// `println!` would panic on a closed pipe, as in `landbrush check … | head -1`.
fn say(line: &str) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

fn complain(severity: &str, message: &dyn std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{severity}: {message}");
}
