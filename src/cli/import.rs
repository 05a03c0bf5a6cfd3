use std::path::PathBuf;

use clap::Args;

use super::console::{say, warn};
use super::landscapes::{Destination, World};
use crate::editing::import::Import as Meanings;
use crate::files::{Error, Sketch, Warning};
use crate::model::{Drawing, TerrainId};

#[derive(Args)]
pub struct Import {
    /// The drawing: PNG, JPEG, BMP, GIF, TGA, TIFF or WebP
    #[arg(value_name = "PICTURE")]
    picture: PathBuf,
    #[command(flatten)]
    destination: Destination,
    /// How many colours it was drawn with, ink included [default: as many as it seems to have]
    #[arg(long, alias = "colors", value_name = "N", value_parser = clap::value_parser!(u8).range(1..=Drawing::MOST_COLOURS as i64))]
    colours: Option<u8>,
    #[command(flatten)]
    world: World,
}

impl Import {
    pub fn run(self) -> Result<(), Error> {
        self.destination.check()?;
        let drawing = Sketch::read(&self.picture)?.drawing(self.colours.map(usize::from));
        let landscape = Meanings {
            scale: self.world.scale(),
            ..Meanings::proposed(&drawing)
        }
        .landscape(&drawing);
        if let Some(asked) = self
            .colours
            .filter(|asked| usize::from(*asked) > drawing.swatches.len())
        {
            warn(&[Warning::new(
                &self.picture,
                format!(
                    "only {} of the {asked} colours were found",
                    drawing.swatches.len()
                ),
            )]);
        }
        for (index, swatch) in (0..).zip(&drawing.swatches) {
            let colour = swatch
                .colour
                .map_or("clear ".to_owned(), |colour| colour.to_string());
            let name = landscape
                .description
                .terrain(TerrainId(index))
                .map_or("ink, filled from its neighbours", |terrain| &terrain.name);
            say(&format!(
                "{colour} {:>5.1}% {:>9} px  {name}",
                100.0 * swatch.pixels as f64 / landscape.size().area() as f64,
                swatch.pixels
            ));
        }
        self.destination.save(&landscape, Some(&self.picture))
    }
}
