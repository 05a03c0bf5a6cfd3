use std::ops::ControlFlow;
use std::path::Path;

use super::bands::{self, Layer};
use super::png_rows::PngRows;
use super::staged::Staged;
use super::{Error, LandscapeFile, folder_of, sources};
use crate::foundation::Size;
use crate::generation::{Generator, View, Viewer};

/// Writes a lit picture of a landscape, as the editor shows it.
pub fn render(
    file: &LandscapeFile,
    target: &Path,
    size: Size,
    progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<(), Error> {
    let generator = Generator::new(file.landscape(), size)?;
    sources::guard(target, &file.sources())?;
    let folder = folder_of(target);
    std::fs::create_dir_all(folder).map_err(Error::io("make the folder", folder))?;
    let staged = Staged::new(target)?;
    let viewer = Viewer::new(&generator);
    let picture = Layer::new(&staged, |out, bands| {
        PngRows::rgb(out, size, |rows| {
            bands.each(|band| {
                rows.write(
                    viewer
                        .picture(View::Lit, &band.land, band.region)
                        .cells()
                        .as_flattened(),
                )
            })
        })
    });
    // Light needs the slope, and so one row more on each side.
    bands::stream(&generator, 1, None, [picture], progress)?;
    staged.publish().map(drop)
}
