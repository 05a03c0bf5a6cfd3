use std::borrow::Cow;
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::bands::{self, Band, Bands, Consumer, Stream};
use crate::files::Error;
use crate::files::codecs::PngRows;
use crate::files::storage::{Out, Staged};
use crate::foundation::{Grid, Region, Size};
use crate::generation::{Channels, Generator, Solution};
use crate::preview::{Look, Viewer};

/// Writes a lit picture of a landscape, as the editor shows it. Never overwrites `sources`.
pub fn render(
    solution: &Solution,
    sources: &[PathBuf],
    target: &Path,
    size: Size,
    look: Look,
    progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<(), Error> {
    let generator = &Generator::of(solution, size)?;
    let stream = Stream {
        generator,
        region: size.into(),
        channels: Channels::PICTURE,
        margin: shadow_reach(generator),
        pool: &bands::pool(None, target)?,
    };
    Staged::alone(target, sources, |staged| {
        let write = |out: &mut Out, bands: Bands| write_lit(out, bands, generator, size, look);
        stream.run(vec![Consumer::writing(staged, write)], progress)
    })
}

/// The longest shadow, in samples.
pub(super) fn shadow_reach(generator: &Generator) -> i32 {
    (128.0 / generator.sampling().spacing_px()).clamp(128.0, f64::from(Stream::WIDEST_MARGIN))
        as i32
}

/// The bands have colours, water, and a margin of [`shadow_reach`].
pub(super) fn write_lit(
    out: &mut Out,
    bands: Bands,
    generator: &Generator,
    size: Size,
    look: Look,
) -> io::Result<()> {
    let (viewer, reach) = (Viewer::new(generator), shadow_reach(generator));
    PngRows::rgb(out, size, |rows| {
        bands.each(|band| rows.write(draw(&viewer, look, band, reach).cells().as_flattened()))
    })
}

fn draw(viewer: &Viewer, look: Look, band: &Band, reach: i32) -> Grid<[u8; 3]> {
    const PIECE_WIDTH: i32 = 1024;
    let region = band.region;
    let surface = band.around(reach, |land| Cow::Owned(land.surface()));
    let piece = |left: i32| {
        let piece = Region::new(left..left + PIECE_WIDTH, region.rows()).intersection(region);
        viewer.picture(look, &band.land.reframed(piece), &surface, piece, reach)
    };
    let columns = region.columns().into_par_iter();
    let pieces: Vec<_> = columns.step_by(PIECE_WIDTH as usize).map(piece).collect();
    let mut picture = Grid::filled(region, [0; 3]);
    for piece in &pieces {
        picture.paste(piece);
    }
    picture
}

/// Writes a picture as a PNG. Never overwrites `sources`.
pub fn save_picture(
    picture: &Grid<[u8; 3]>,
    sources: &[PathBuf],
    target: &Path,
) -> Result<(), Error> {
    Staged::alone(target, sources, |staged| {
        staged.fill(|out| PngRows::whole(out, picture))
    })
}
