//! What a file is to be opened as.

use std::path::Path;

use super::codecs::heightmap::{Container, Format};
use super::codecs::picture;
use super::storage::read_at_most;
use super::{HEIGHTMAP_EXTENSIONS, PICTURE_EXTENSIONS, ends_in};
use crate::model::xml;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Landscape,
    /// A drawing, or a heightmap.
    Picture,
    /// An elevation file, an archive, or a folder of tiles.
    Heightmap,
}

impl FileKind {
    /// By its content where that tells, and else by its name.
    pub fn of(path: &Path) -> Self {
        let is_headerless = Container::named_by(path)
            .is_some_and(|container| !container.has_header())
            || ends_in(path, &["bil", "flt"]);
        let start = read_at_most(path, 1 << 14).unwrap_or_default();
        let is_numbers = matches!(
            Container::signed_by(&start),
            Some(Container::Pgm | Container::Exr)
        );
        if !xml::files_named_in(&start).is_empty() {
            Self::Landscape
        } else if is_headerless || is_numbers || (path.is_dir() && !ends_in(path, &["xml"])) {
            Self::Heightmap
        } else if picture::is_signed(path) || ends_in(path, PICTURE_EXTENSIONS) {
            Self::Picture
        } else if ends_in(path, HEIGHTMAP_EXTENSIONS) || Format::is_elevation(path) {
            Self::Heightmap
        } else {
            Self::Landscape
        }
    }
}
