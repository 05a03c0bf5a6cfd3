//! Opening, saving and exporting. It knows neither editing nor dialogs.

mod bands;
mod classify;
mod disk;
mod drawing;
mod error;
mod export;
mod heightmap;
mod images;
mod interrupt;
mod journal;
mod manifest;
mod mesh;
mod open;
mod palette;
mod palette_tiff;
mod picture;
mod png_rows;
mod recovery;
mod render;
mod save;
mod sources;
mod staged;
#[cfg(test)]
mod tests;
mod watch;

pub use drawing::Sketch;
pub use error::{Error, Warning};
pub use export::{Export, ExportPlan, Layout, Rules, TextureSides};
pub use heightmap::{Container, EXTENSIONS as HEIGHTMAP_EXTENSIONS, Heightmap, Stored, convert};
pub use interrupt::stop_writing;
pub use mesh::{MeshExport, MeshFormat};
pub use open::LandscapeFile;
pub use palette::save_palette;
pub use picture::EXTENSIONS as PICTURE_EXTENSIONS;
pub use recovery::{Original, RecoveryCopy};
pub use render::{render, save_picture};
pub use watch::Watch;

use std::path::Path;

/// The folder that a file is in, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Whether a file is to be opened as a landscape, and not as a picture or a heightmap.
pub fn is_landscape(path: &Path) -> bool {
    !ends_in(path, HEIGHTMAP_EXTENSIONS) && !ends_in(path, PICTURE_EXTENSIONS)
}

pub fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| {
        extensions
            .iter()
            .any(|known| found.eq_ignore_ascii_case(known))
    })
}

/// A path for a message, without the `./` that [`folder_of`] can put before it.
pub fn shown(path: &Path) -> std::path::Display<'_> {
    path.strip_prefix(".")
        .ok()
        .filter(|rest| *rest != Path::new(""))
        .unwrap_or(path)
        .display()
}

/// A file's name, for showing and for building other names.
pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}

/// A file's name without its extension.
pub fn stem_of(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
