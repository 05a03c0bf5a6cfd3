//! `new` and `check`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::{list, open, say, warn, warn_further};
use super::values::{metres, one_of, seeds, with_extension};
use crate::editing::{Scale, Template};
use crate::files::{self, Error, Export, LandscapeFile, Warning};
use crate::foundation::{AskedSize, Size};
use crate::model::Landscape;

#[derive(Args)]
pub struct New {
    #[command(flatten)]
    destination: Destination,
    /// What it starts as
    #[arg(
        long,
        value_name = "NAME",
        default_value = Template::default().name(), ignore_case = true)]
    #[arg(value_parser = one_of(&Template::ALL, Template::name, Template::words))]
    template: Template,
    /// The map's size in pixels [default: 1025]
    #[arg(long, value_name = "N|WxH")]
    size: Option<AskedSize>,
    /// Another number gives another world
    #[arg(long, value_name = "N", default_value_t, allow_negative_numbers = true, value_parser = seeds())]
    seed: i64,
    #[command(flatten)]
    world: World,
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
            return Err(Error::invalid(&self.destination.file, message));
        }
        self.destination.check()?;
        let landscape =
            self.template
                .landscape(size, self.seed, self.world.scale_or(self.template.scale()));
        self.destination.save(&landscape, None)
    }
}

/// Where a new landscape goes.
#[derive(Args)]
pub struct Destination {
    /// The file to make; its map goes beside it
    #[arg(value_name = "FILE.xml", value_parser = |text: &str| with_extension(text, "xml"))]
    pub file: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    pub force: bool,
}

impl Destination {
    pub fn check(&self) -> Result<(), Error> {
        if self.file.exists() && !self.force {
            let message = "it exists already; add --force to replace it";
            return Err(Error::invalid(&self.file, message));
        }
        Ok(())
    }

    /// Saves the landscape, without ever overwriting `picture`.
    pub fn save(&self, landscape: &Landscape, picture: Option<&Path>) -> Result<(), Error> {
        let folder = files::folder_of(&self.file);
        std::fs::create_dir_all(folder).map_err(Error::io("make the folder", folder))?;
        let file = LandscapeFile::save_as_sparing(&self.file, landscape, picture)?;
        warn(file.warnings());
        let (mut written, image) = (file.sources(), landscape.description.first_image());
        written.retain(|path| image.is_none_or(|image| !image.file.sources.contains(path)));
        list(&written);
        Ok(())
    }
}

/// How large a new landscape is.
#[derive(Args)]
pub struct World {
    /// Metres along the map's longer side [default: 10000; 250 for the arena, 900000 for the continent; a heightmap's own]
    #[arg(long, value_name = "METRES", value_parser = |text: &str| metres(text, &Scale::METRES))]
    width: Option<f64>,
    /// Metres from the sea to the highest that land can reach [default: a tenth of the width, up to 9000; 6000 for the continent]
    #[arg(long, value_name = "METRES", value_parser = |text: &str| metres(text, &Scale::METRES))]
    peak: Option<f64>,
}

impl World {
    /// For a world that has a scale of its own, of which only what was given changes.
    pub fn stretched(&self, own: Scale) -> Scale {
        Scale {
            width_m: self.width.unwrap_or(own.width_m),
            peak_m: self.peak.unwrap_or(own.peak_m),
        }
    }

    pub fn scale_or(&self, usual: Scale) -> Scale {
        let natural = self.width.map_or(usual, Scale::natural);
        Scale {
            peak_m: self.peak.unwrap_or(natural.peak_m),
            ..natural
        }
    }
}

pub fn check(path: &Path) -> Result<(), Error> {
    let file = open(path)?;
    warn_further(&file, files::art_faults(&file.landscape().description));
    if let Some(Err(error)) = Export::again(&file).map(|export| export.plan()) {
        let message = format!("its <export> cannot be built: {error}");
        warn(&[Warning::new(path, message)]);
    }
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
        let colour = terrain.map_colour;
        say(&format!("{colour} {percent:>5.1}% {count:>9} px  {name}"));
    }
    let [paths, objects, lakes] = [
        description.paths.len(),
        description.objects.len(),
        description.lakes.len(),
    ];
    if paths + objects + lakes > 0 {
        say(&format!(
            "besides the painting: paths {paths}, placed objects {objects}, lake levels {lakes}"
        ));
    }
    Ok(())
}
