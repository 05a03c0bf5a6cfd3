use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use glam::DVec2;

use super::console::{say, warn};
use super::input::{DecodeArguments, GroundArguments};
use super::landscapes::{Destination, World};
use super::refuse;
use super::values::take_output;
use crate::editing::import::{Doubt, Drawing, Import as Assignment, Meaning, Role};
use crate::editing::{Scale, library};
use crate::files::{Error, FileKind, Sketch, Warning};
use crate::foundation::Rgb;

#[derive(Args)]
#[command(override_usage = "landbrush import [OPTIONS] <PICTURE>... <FILE.xml>")]
pub struct Import {
    /// A drawing (PNG, JPEG, KRA, PSD, SVG and others), a heightmap or several adjoining tiles; then the XML file to make, whose map goes beside it
    #[arg(value_name = "FILES", required = true)]
    pictures: Vec<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// What the picture is [default: what it looks like]
    #[arg(long = "as", value_name = "KIND")]
    kind: Option<Kind>,
    #[command(flatten)]
    world: World,
    #[command(flatten)]
    drawing: DrawingArguments,
    #[command(flatten)]
    ground: GroundArguments,
    #[command(flatten)]
    options: DecodeArguments,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Drawing,
    Heightmap,
}

#[derive(Args)]
#[command(next_help_heading = "Reading a drawing")]
struct DrawingArguments {
    /// How many colours it was drawn with, ink included [default: as many as it seems to have]
    #[arg(long, alias = "colors", value_name = "N", value_parser = clap::value_parser!(u8).range(1..=Drawing::MOST_COLOURS as i64))]
    colours: Option<u8>,
    /// Give a colour, or `clear`, another terrain of the library, or `ink`. It can be repeated
    #[arg(long, value_name = "COLOUR=TERRAIN", value_parser = assignment)]
    map: Vec<(Option<Rgb>, Meaning)>,
    /// Crop a photograph to the page with these corners, in pixels, clockwise from the top left
    #[arg(long, value_name = "X,Y,X,Y,X,Y,X,Y", allow_hyphen_values = true, value_parser = corners)]
    corners: Option<[DVec2; 4]>,
}

impl Import {
    pub fn run(mut self) -> Result<(), Error> {
        let destination = Destination {
            file: take_output(&mut self.pictures, Some("xml")),
            force: self.force,
        };
        let (first, drawing) = (&self.pictures[0], &self.drawing);
        let is_drawing = self.kind == Some(Kind::Drawing)
            || drawing.colours.is_some()
            || drawing.corners.is_some()
            || !drawing.map.is_empty();
        let is_heightmap = self.kind == Some(Kind::Heightmap)
            || self.pictures.len() > 1
            || self.options.are_given()
            || self.ground.are_given();
        if is_drawing && is_heightmap {
            refuse(
                "--colours, --map and --corners are for one drawing, and do not go with several tiles or a heightmap's options",
            );
        }
        destination.check()?;
        let sketch = match () {
            () if is_drawing => Some(Sketch::read(first)?),
            () if is_heightmap || FileKind::of(first) == FileKind::Heightmap => None,
            () => Sketch::unless_heights(first)?,
        };
        if let Some(sketch) = sketch {
            return self.drawing(first, sketch, &destination);
        }
        let heightmap = self.options.open(&self.pictures)?;
        if !is_heightmap && heightmap.is_scaled() && FileKind::of(first) == FileKind::Picture {
            say("its greys are taken for heights; --as drawing takes them for terrains");
        }
        let mut landscape = self.ground.landscape(heightmap, true)?;
        let (size, description) = (landscape.size(), landscape.description_mut());
        self.world
            .stretched(Scale::of(description, size))
            .apply(description, size);
        let width_m = Scale::of(description, size).width_m;
        say(&format!(
            "a map of {size}, {width_m:.0} m along its longer side; --width changes that"
        ));
        destination.save(&landscape, Some(first))
    }

    fn drawing(&self, path: &Path, sketch: Sketch, destination: &Destination) -> Result<(), Error> {
        let DrawingArguments {
            colours,
            ref map,
            corners,
        } = self.drawing;
        let mut picture = sketch.pixels;
        if let Some(corners) = corners {
            let size = picture.region().size();
            let reach = DVec2::from(size.sides().map(f64::from));
            let is_near = corners
                .iter()
                .all(|corner| (*corner - reach / 2.0).abs().cmple(0.6 * reach).all());
            let page = is_near.then(|| picture.rectified(corners)).flatten();
            picture = page.ok_or_else(|| Error::invalid(path, format!("--corners must go clockwise from the top left, round a page that lies in its {size} pixels")))?;
        }
        let drawing = Drawing::of(&picture, colours.map(usize::from));
        let mut assignment = Assignment {
            scale: self.world.scale_or(Scale::default()),
            ..Assignment::proposed(&drawing)
        };
        assignment.joins_alike &= colours.is_none();
        for (colour, meaning) in map {
            for swatch in swatches_like(&drawing, *colour).map_err(Error::about(path))? {
                assignment.meanings[swatch] = *meaning;
            }
        }
        let landscape = assignment.landscape(&drawing, &picture);
        for (index, swatch) in drawing.swatches.iter().enumerate() {
            let terrain = assignment
                .id_of(index)
                .map(|id| landscape.description.terrain(id));
            let name = match terrain {
                Some(Some(terrain)) => &terrain.name,
                Some(None) => "specks, filled from their neighbours",
                None if swatch.role == Role::Margin => "margin, filled from its neighbours",
                None => "ink, filled from its neighbours",
            };
            let pixels = (swatch.share * drawing.size.area() as f64).round();
            say(&format!(
                "{:<6} {:>5.1}% {pixels:>9} px  {name}",
                colour_name(swatch.colour),
                100.0 * swatch.share
            ));
        }
        if let Some(page) = drawing.page.filter(|_| corners.is_none()) {
            let size = DVec2::from(drawing.size.sides().map(f64::from));
            let numbers = page
                .map(|corner| (DVec2::from(corner) * size).round())
                .map(|corner| format!("{},{}", corner.x, corner.y));
            say(&format!(
                "to crop it to what lies within its margin, add --corners {}",
                numbers.join(",")
            ));
        }
        let found = drawing.swatches.len();
        let shortfall = colours
            .filter(|asked| usize::from(*asked) > found)
            .map(|asked| format!("only {found} of the {asked} colours were found"));
        let doubt = assignment.doubt(&drawing).map(|doubt| match doubt {
            Doubt::OnlyLines => "it is only lines, with no colour to say what lies between them; open it in the editor, and click each area with its terrain",
            Doubt::OneTerrain => "it has become all one terrain; give its colours others with --map COLOUR=TERRAIN, ask for more with --colours, or open it in the editor and click each area",
            Doubt::NoLand => "it has become all water; say which colour is land with --map COLOUR=Plain, or open it in the editor and click each area",
        });
        for message in shortfall.as_deref().into_iter().chain(doubt) {
            warn(&[Warning::new(path, message)]);
        }
        destination.save(&landscape, Some(path))
    }
}

fn colour_name(colour: Option<Rgb>) -> String {
    colour.map_or("clear".to_owned(), |colour| colour.to_string())
}

/// The swatches of the colour that is nearest to `colour`, which may have been picked from a grainy picture.
fn swatches_like(drawing: &Drawing, colour: Option<Rgb>) -> Result<Vec<usize>, String> {
    let distances = drawing
        .swatches
        .iter()
        .map(|swatch| match swatch.colour.zip(colour) {
            // A margin often has the colour of the paper within it.
            Some((own, wanted)) if swatch.role == Role::Margin => {
                own.distance_squared(wanted) + 24 * 24
            }
            Some((own, wanted)) => own.distance_squared(wanted),
            None if swatch.colour == colour => 0,
            None => u32::MAX,
        });
    let Some(least) = distances.clone().min().filter(|least| *least < 48 * 48) else {
        let known: Vec<_> = drawing
            .swatches
            .iter()
            .map(|swatch| colour_name(swatch.colour))
            .collect();
        return Err(format!(
            "--map names {}, which is near none of its colours: {}",
            colour_name(colour),
            known.join(", ")
        ));
    };
    Ok((0..)
        .zip(distances)
        .filter(|(_, distance)| *distance == least)
        .map(|(index, _)| index)
        .collect())
}

fn assignment(text: &str) -> Result<(Option<Rgb>, Meaning), String> {
    let (colour, name) = text
        .split_once('=')
        .ok_or("write a colour and a terrain, like 9bc3e1=Plain")?;
    let colour = (!colour.trim().eq_ignore_ascii_case("clear")).then(|| colour.parse::<Rgb>());
    let names: Vec<&str> = library::description()
        .terrains
        .iter()
        .map(|kind| &*kind.name)
        .collect();
    let meaning = Meaning::named(name.trim())
        .ok_or_else(|| format!("the terrain must be ink, or one of {}", names.join(", ")))?;
    Ok((
        colour.transpose().map_err(|error| error.to_string())?,
        meaning,
    ))
}

fn corners(text: &str) -> Result<[DVec2; 4], &'static str> {
    let numbers: Option<Vec<f64>> = text
        .split([',', ' '])
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().ok())
        .collect();
    let numbers: [f64; 8] = numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or("write eight numbers: the x and the y of each corner")?;
    Ok(std::array::from_fn(|corner| {
        DVec2::from_slice(&numbers[2 * corner..])
    }))
}
