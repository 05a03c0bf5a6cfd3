//! The small files beside a heightmap that say where it lies.

use std::path::{Path, PathBuf};

use super::crs::Crs;
use super::geo;
use super::words::{Words, number};
use crate::files::storage::{read_at_most, sources};
use crate::files::{folder_of, name_of};

/// The file with the same stem and this extension, in any letter case.
pub fn beside(path: &Path, extension: &str) -> Option<PathBuf> {
    sources::in_any_case(folder_of(path), &name_of(&path.with_extension(extension)))
}

/// The coordinate system in a `.prj`.
pub fn crs(path: &Path) -> Option<Crs> {
    let bytes = read_at_most(&beside(path, "prj")?, 1 << 16).ok()?;
    Crs::from_wkt(&encoding_rs::UTF_8.decode(&bytes).0)
}

/// The world file of `a.tif` is `a.tfw`, `a.tifw` or `a.wld`.
pub fn world_file_of(path: &Path) -> Option<PathBuf> {
    let own = path.extension()?.to_str()?;
    let short = format!("{}{}w", own.chars().next()?, own.chars().last()?);
    [&short, &format!("{own}w"), "wld"]
        .into_iter()
        .find_map(|extension| beside(path, extension))
}

/// The place that a world file gives, if there is one with six numbers.
pub fn world_file(path: &Path) -> Option<geo::Tags> {
    let (mut words, mut numbers) = (Words::of_text(&world_file_of(path)?).ok()?, [0.0; 6]);
    for value in &mut numbers {
        *value = number(&words.next().ok()?).filter(|value| value.is_finite())?;
    }
    // It places the middle of the first sample, and not its corner.
    let place = glam::DAffine2::from_cols_array(&numbers)
        * glam::DAffine2::from_translation(glam::DVec2::splat(-0.5));
    Some(geo::Tags::placed(place, crs(path).unwrap_or_default()))
}
