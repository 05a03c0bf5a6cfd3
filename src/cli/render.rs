use std::path::PathBuf;

use clap::Args;

use super::console::{list, progress_bar, say, warn, warn_about};
use super::input::{DecodeArguments, GroundArguments, Input};
use super::values::{exaggeration, metres, output_size, sun, take_output};
use crate::editing::reshape;
use crate::files::{self, Error};
use crate::foundation::{AskedSize, Size};
use crate::generation::{DrainagePass, Solution};
use crate::model::Landscape;
use crate::model::parameter::CELL_SIZE;
use crate::preview::{Light, Look};

#[derive(Args)]
#[command(override_usage = "landbrush render [OPTIONS] <FILE>... <OUT.png>")]
pub struct Render {
    /// The landscape, the heightmap or several adjoining tiles; then the PNG to write
    #[arg(value_name = "FILES", required = true)]
    files: Vec<PathBuf>,
    /// Pixels along the longer side; far below the size of a map with no drainage, it is drawn approximately [default: the map's]
    #[arg(long, value_name = "N|WxH")]
    size: Option<AskedSize>,
    /// Where the sun stands: degrees clockwise from north, and above the horizon [default: 305,40]
    #[arg(long, value_name = "AZIMUTH,ELEVATION", value_parser = sun)]
    sun: Option<Light>,
    /// Shade the land as if it were this many times as high [default: 1, or more for a world over 30 km wide]
    #[arg(long, value_name = "N", value_parser = exaggeration)]
    exaggeration: Option<f32>,
    /// Draw a contour line at every multiple of this height
    #[arg(long, value_name = "METRES", value_parser = |text: &str| metres(text, &Look::CONTOURS_M))]
    contours: Option<f64>,
    /// Metres from one pixel to the next [default: what the file says, or else what gives natural slopes]
    #[arg(long, value_name = "METRES", value_parser = |text: &str| metres(text, &CELL_SIZE.allowed))]
    spacing: Option<f64>,
    #[command(flatten)]
    ground: GroundArguments,
    #[command(flatten)]
    options: DecodeArguments,
}

impl Render {
    pub fn run(mut self) -> Result<(), Error> {
        let out = take_output(&mut self.files, Some("png"));
        files::spare_tile(&out, &self.files)?;
        let (mut landscape, sources, file) = match Input::open(&self.files, &self.options)? {
            Input::Landscape(_) if self.ground.are_given() => super::refuse(
                "--sea-level and --keep-steps are for a heightmap, and not for a landscape",
            ),
            Input::Landscape(file) => (file.landscape().clone(), file.sources(), Some(file)),
            Input::Heightmap(heightmap) => {
                let sources = heightmap.sources.clone();
                (self.ground.landscape(*heightmap, false)?, sources, None)
            }
        };
        if let Some(spacing_m) = self.spacing {
            landscape.description_mut().cell_size_m = spacing_m;
        }
        let size = output_size(self.size, &landscape);
        let coarser = coarser_map(&landscape, size);
        if let Some(coarser) = coarser {
            say(&format!(
                "drawn approximately, from the map reduced to {coarser}"
            ));
            landscape = reshape::resized(&landscape, coarser);
        }
        let solution = Solution::new(&landscape);
        match file {
            // What the land cannot give is known only at the map's own size.
            Some(file) if coarser.is_some() => warn(file.warnings()),
            Some(file) => warn_about(&file, &solution),
            None => {}
        }
        let look = Look {
            light: self.sun.unwrap_or_default(),
            contours_m: self.contours,
            exaggeration: self.exaggeration,
            ..Look::default()
        };
        if self.exaggeration.is_none() && landscape.exaggeration() > 1.0 {
            let factor = landscape.exaggeration();
            say(&format!(
                "shaded with heights exaggerated {factor} times; --exaggeration 1 is true to scale"
            ));
        }
        files::render(&solution, &sources, &out, size, look, progress_bar())?;
        list(&[out]);
        Ok(())
    }
}

/// A smaller map that gives nearly the same small picture, without solving the water of every pixel. Drainage would carve other valleys on it.
fn coarser_map(landscape: &Landscape, picture: Size) -> Option<Size> {
    let factor = 500_u32
        .div_ceil(
            picture
                .longer_side()
                .checked_sub(1)
                .filter(|spans| *spans > 0)?,
        )
        .max(2);
    let map = landscape.size();
    let is_worthwhile = picture.longer_side() <= map.longer_side() / 4 / factor
        && picture == map.with_longer_side(picture.longer_side());
    (is_worthwhile && !DrainagePass::is_needed(landscape)).then(|| {
        Size::new(
            (picture.width - 1) * factor + 1,
            (picture.height - 1) * factor + 1,
        )
    })
}
