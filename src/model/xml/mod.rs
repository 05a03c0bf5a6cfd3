//! The landscape file: bytes to text, text to a tree, the tree to a description, and back.

mod art;
mod element;
mod export;
mod image;
mod output;
mod places;
mod read;
#[cfg(test)]
mod tests;
mod text;
mod tracing;
mod tree;
mod version;
mod write;

use std::sync::Arc;

pub use image::NamedImage;
pub use read::{Parsed, files_named_in, read};
pub use text::decode;
pub use tracing::NamedTracing;
pub use write::write;

use super::{ImageFile, PerLayer};

/// The largest file that is read.
pub const MAX_BYTES: usize = 4 << 20;

const ROOT: &str = "equislandscape";

/// The pictures that a landscape file names, as it writes them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapNames {
    /// Empty for a layer that has no picture.
    pub layers: PerLayer<String>,
    pub sculpt: places::SculptNames,
    /// For writing: the tracing's picture.
    pub tracing: String,
    /// For writing: each `image`.
    pub images: Vec<(Arc<ImageFile>, String)>,
}

/// Something wrong in a file: an error if reading stops, else a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
}

impl Fault {
    fn new(line: usize, message: impl Into<String>) -> Self {
        Self {
            line,
            message: message.into(),
        }
    }
}

/// Users' text as a message may quote it: short, and with no control characters.
fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let printable = |c: char| if c.is_control() { '\u{fffd}' } else { c };
    let mut excerpt: String = text.chars().take(LONGEST).map(printable).collect();
    if text.chars().nth(LONGEST).is_some() {
        excerpt.push('…');
    }
    excerpt
}

#[cfg(test)]
impl From<&str> for MapNames {
    fn from(shown: &str) -> Self {
        Self {
            layers: PerLayer::from_array([shown.to_owned(), String::new()]),
            ..Self::default()
        }
    }
}
