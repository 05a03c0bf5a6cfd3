//! The pictures that a landscape's layers are saved as.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use enum_map::EnumMap;

use crate::files::codecs::{PngRows, picture, sculpt};
use crate::files::stem_of;
use crate::files::storage::Stamp;
use crate::model::{Landscape, MapLayer, SculptMap, SculptPart, TerrainMap, TracingPicture};

/// What a picture is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum)]
pub enum Role {
    Map(MapLayer),
    Sculpt(SculptPart),
    Tracing,
}

/// A role that needs no picture has none.
pub type Pictures = EnumMap<Role, Option<PictureFile>>;

impl Role {
    /// The usual name of its picture, or from `number` 2 on, one for when that is taken.
    pub fn file_name(self, xml: &Path, number: usize) -> String {
        let number = if number == 1 {
            String::new()
        } else {
            number.to_string()
        };
        format!("{}_{}{number}.png", stem_of(xml), self.suffix())
    }

    /// What messages call its picture.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Map(MapLayer::Shown) => "map",
            Self::Map(MapLayer::Ground) => "ground map",
            Self::Sculpt(SculptPart::Metres) => "sculpt picture",
            Self::Sculpt(SculptPart::Hold) => "hold picture",
            Self::Sculpt(SculptPart::Clear) => "clearing picture",
            Self::Tracing => "tracing picture",
        }
    }

    /// What follows the landscape's name in its picture's.
    fn suffix(self) -> &'static str {
        match self {
            Self::Map(MapLayer::Shown) => "map",
            Self::Map(MapLayer::Ground) => "ground",
            Self::Sculpt(SculptPart::Metres) => "sculpt",
            Self::Sculpt(SculptPart::Hold) => "hold",
            Self::Sculpt(SculptPart::Clear) => "clear",
            Self::Tracing => "tracing",
        }
    }

    pub fn is_needed(self, landscape: &Landscape) -> bool {
        match self {
            Self::Map(MapLayer::Shown) => true,
            Self::Map(MapLayer::Ground) => landscape.ground != landscape.map,
            Self::Sculpt(SculptPart::Metres) => !landscape.sculpt.parts().is_empty(),
            Self::Sculpt(part) => landscape.sculpt.parts().contains(part),
            Self::Tracing => landscape.description.tracing.is_some(),
        }
    }

    pub fn content(self, landscape: &Landscape) -> Content {
        match self {
            Self::Map(layer) => Content::Terrains(landscape.layers()[layer].clone()),
            Self::Sculpt(_) => Content::Sculpt(landscape.sculpt.clone()),
            Self::Tracing => (landscape.description.tracing.as_ref())
                .map_or(Content::Outdated, |tracing| {
                    Content::Tracing(tracing.picture.clone())
                }),
        }
    }

    pub fn encode(self, landscape: &Landscape) -> io::Result<Vec<u8>> {
        match self {
            Self::Map(layer) => picture::encode(landscape.layers()[layer], &landscape.description),
            Self::Sculpt(part) => sculpt::encode(&landscape.sculpt, part),
            Self::Tracing => {
                let mut png = Vec::new();
                if let Some(pixels) = landscape
                    .description
                    .tracing
                    .as_ref()
                    .map(|tracing| &tracing.picture.pixels)
                {
                    PngRows::rgba(&mut png, pixels.region().size(), |rows| {
                        rows.write(pixels.cells().as_flattened())
                    })?;
                }
                Ok(png)
            }
        }
    }
}

/// A picture that was read or written.
#[derive(Clone, Debug)]
pub struct PictureFile {
    /// As the XML names it.
    pub reference: String,
    pub path: PathBuf,
    pub stamp: Stamp,
    pub is_png: bool,
    /// Whether writing it again would lose nothing, as it would the soft edges of a map.
    pub is_exact: bool,
    pub content: Content,
}

/// The layer that a picture was made from.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Terrains(TerrainMap),
    Sculpt(SculptMap),
    Tracing(Arc<TracingPicture>),
    /// The landscape no longer uses the picture.
    Outdated,
}
