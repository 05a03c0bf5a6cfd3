use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Error;
use super::bands::{self, Layer};
use super::png_rows::PngRows;
use super::staged::Staged;
use crate::foundation::{Grid, Region, Size};
use crate::generation::{Generator, Land, Look, Viewer};
use crate::model::Landscape;

/// Writes a lit picture of a landscape, as the editor shows it, over none of `sources`.
pub fn render(
    landscape: &Landscape,
    sources: &[PathBuf],
    target: &Path,
    size: Size,
    look: Look,
    progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<(), Error> {
    let generator = Generator::new(landscape, size)?;
    let staged = Staged::guarded(target, sources)?;
    let viewer = Viewer::new(&generator);
    let reach = (128.0 / generator.sampling().spacing_px())
        .clamp(128.0, f64::from(Generator::PIECE_SIDE)) as i32;
    let picture = Layer::new(&staged, |out, bands| {
        PngRows::rgb(out, size, |rows| {
            // Shadows cross from band to band, so each is drawn once the next is there.
            let mut recent: Vec<Land> = Vec::new();
            bands.each(|band| {
                recent.push(band.land.clone());
                recent.drain(..recent.len().saturating_sub(3));
                let is_last = band.region.bottom == size.height as i32;
                let ready =
                    &recent[recent.len().saturating_sub(2)..recent.len() - usize::from(!is_last)];
                ready.iter().try_for_each(|land| {
                    rows.write(
                        draw(&viewer, look, land, &recent, reach)
                            .cells()
                            .as_flattened(),
                    )
                })
            })
        })
    });
    bands::stream(&generator, None, [picture], progress)?;
    staged.publish().map(drop)
}

/// Draws one of some bands that follow each other, with shadows up to `reach` samples long.
fn draw(viewer: &Viewer, look: Look, band: &Land, bands: &[Land], reach: i32) -> Grid<[u8; 3]> {
    const PIECE_WIDTH: i32 = 1024;
    let region = band.region();
    let known = bands.iter().map(Land::region).fold(region, Region::union);
    let mut surface = Grid::filled(known, 0.0);
    for band in bands {
        surface.paste(&band.surface());
    }
    let piece = |left: i32| {
        let piece = Region::new(left..left + PIECE_WIDTH, region.rows()).intersection(region);
        viewer.picture(look, band, &surface.reframed(piece.expanded(reach)), piece)
    };
    let pieces: Vec<_> = region
        .columns()
        .into_par_iter()
        .step_by(PIECE_WIDTH as usize)
        .map(piece)
        .collect();
    let mut picture = Grid::filled(region, [0; 3]);
    for piece in &pieces {
        picture.paste(piece);
    }
    picture
}

/// Writes a finished picture, over none of `sources`.
pub fn save_picture(
    picture: &Grid<[u8; 3]>,
    sources: &[PathBuf],
    target: &Path,
) -> Result<(), Error> {
    let staged = Staged::guarded(target, sources)?;
    staged.fill(|out| PngRows::whole(out, picture))?;
    staged.publish().map(drop)
}
