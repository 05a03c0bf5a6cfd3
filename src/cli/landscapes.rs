//! `new`, `check` and `build`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::{list, open, progress_bar, say, warn};
use super::values::{SizeArgument, encodings, metres, one_of, output_size, seeds, with_extension};
use crate::editing::{Scale, Template};
use crate::files::{self, Error, Export, LandscapeFile};
use crate::foundation::{HeightEncoding, Size};

#[derive(Args)]
pub struct New {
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
    pub fn run(self) -> Result<(), Error> {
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
        warn(file.warnings());
        list(&file.sources());
        Ok(())
    }
}

pub fn check(path: &Path) -> Result<(), Error> {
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
pub struct Build {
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
    #[arg(value_parser = encodings())]
    height: Option<HeightEncoding>,
    /// How many threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Build {
    pub fn run(self) -> Result<(), Error> {
        let file = open(&self.file)?;
        let mut export = Export::new(&file).size(output_size(self.size, file.landscape()));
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
