//! For this package's own program and benchmarks. It may change in any release.

mod preview;

use std::path::Path;
use std::time::Instant;

pub use self::preview::Preview;
use crate::editing::import::{Drawing, Import, Reach, Scribble, tinted};
use crate::editing::reshape;
use crate::files::{Error, Heightmap, LandscapeFile, PngRows, Sketch};
use crate::foundation::{DecodeOptions, Heightfield, Size};
use crate::generation::{Cancel, DrainagePass, Passes, WholeMapPass};
#[cfg(feature = "gui")]
pub use crate::gui::{App, run as run_editor};
use crate::model::{Landscape, TerrainMap};

pub mod cli {
    pub use crate::cli::{Outcome, fail, run};
}

/// # Errors
/// If it cannot be read without being told how.
pub fn open_heightmap(path: &Path) -> Result<Heightfield, Error> {
    Ok(Heightmap::open(path, &DecodeOptions::default())?.field)
}

/// # Errors
/// If it cannot be written.
pub fn save(landscape: &Landscape, path: &Path) -> Result<(), Error> {
    LandscapeFile::save_as(path, landscape).map(drop)
}

/// The seconds until the first draft of drainage, and until the whole result with its streams, from no caches.
#[must_use]
pub fn drainage_seconds(landscape: &Landscape) -> Option<[f64; 2]> {
    let (start, cancel, mut pass) = (Instant::now(), Cancel::default(), DrainagePass::default());
    pass.solve(landscape, &cancel)?;
    let drafted = start.elapsed();
    let drainage = pass.solve(landscape, &cancel)?;
    Passes::default().solve(&(landscape.clone(), drainage), &cancel)?;
    Some([drafted, start.elapsed()].map(|time| time.as_secs_f64()))
}

/// The seconds until the dialog's picture shows each of some short scribbles. They use three terrains in turn, ten at a time.
///
/// # Errors
/// If the picture cannot be read.
pub fn scribble_seconds(
    path: &Path,
    places: impl Iterator<Item = [f64; 2]>,
) -> Result<Vec<f64>, Error> {
    let picture = Sketch::read(path)?.pixels;
    let (drawing, shown) = (
        Drawing::of(&picture, None),
        picture.reduced(Drawing::SHOWN_SIDE),
    );
    let mut import = Import::proposed(&drawing);
    let (kinds, areas) = (import.kinds(&drawing), drawing.areas());
    let timed = places.enumerate().map(|(index, [x, y])| {
        import.scribbles.truncate(index % 10);
        import.scribbles.push(Scribble {
            kind: index as u8 % 3,
            points: vec![[x, y], [x + 0.08, y + 0.03]],
            reach: [Reach::ToInk, Reach::AcrossInk][index % 2],
        });
        let start = Instant::now();
        std::hint::black_box(tinted(&shown, &kinds, &import, areas));
        start.elapsed().as_secs_f64()
    });
    Ok(timed.collect())
}

/// Our own PNG encoder, for RGB pixels.
///
/// # Errors
/// If `pixels` does not fill `size`.
pub fn png(pixels: &[u8], size: Size) -> std::io::Result<Vec<u8>> {
    let mut file = Vec::new();
    PngRows::rgb(&mut file, size, |rows| rows.write(pixels))?;
    Ok(file)
}

/// So many copies side by side, each the mirror image of the one before.
#[must_use]
pub fn mirrored(landscape: &Landscape, columns: u32, rows: u32) -> Landscape {
    let Size { width, height } = landscape.size();
    let folded = |at: i32, side: u32| {
        let at = at % (2 * side as i32);
        at.min(2 * side as i32 - 1 - at)
    };
    landscape.with_layers(|map| {
        TerrainMap::from_fn(Size::new(columns * width, rows * height), |x, y| {
            map.get(folded(x, width), folded(y, height))
        })
    })
}

/// With its east and south edges continued to `size`.
#[must_use]
pub fn extended(landscape: &Landscape, size: Size) -> Landscape {
    reshape::reframed(landscape, size.into(), None)
}
