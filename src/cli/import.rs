use std::path::PathBuf;

use clap::Args;

use super::console::{say, warn};
use super::landscapes::{Destination, World};
use crate::editing::Scale;
use crate::editing::import::Import as Assignment;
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
        let assignment = Assignment {
            scale: self.world.scale_or(Scale::default()),
            ..Assignment::proposed(&drawing)
        };
        let landscape = assignment.landscape(&drawing);
        let found = drawing.swatches.len();
        if let Some(asked) = self.colours.filter(|asked| usize::from(*asked) > found) {
            let message = format!("only {found} of the {asked} colours were found");
            warn(&[Warning::new(&self.picture, message)]);
        }
        for (index, swatch) in (0..).zip(&drawing.swatches) {
            let (colour, pixels) = (swatch.colour, swatch.pixels);
            let colour = colour.map_or("clear ".to_owned(), |colour| colour.to_string());
            let terrain = landscape.description.terrain(TerrainId(index));
            let name = terrain.map_or("ink, filled from its neighbours", |terrain| &terrain.name);
            let percent = 100.0 * pixels as f64 / landscape.size().area() as f64;
            say(&format!("{colour} {percent:>5.1}% {pixels:>9} px  {name}"));
        }
        self.destination.save(&landscape, Some(&self.picture))
    }
}
