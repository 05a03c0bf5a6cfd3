use std::path::Path;

use crate::files::{self, PICTURE_EXTENSIONS};
use crate::model::{Description, MaterialMap};

/// A place for one of the user's pictures or models.
#[derive(Clone)]
pub enum ArtSlot {
    /// Of the material of this name.
    Picture(String, MaterialMap),
    /// Of the objects of this name.
    Model(String),
}

impl ArtSlot {
    pub fn extensions(&self) -> &'static [&'static str] {
        match self {
            Self::Picture(..) => PICTURE_EXTENSIONS,
            Self::Model(_) => &["glb"],
        }
    }

    /// Where a dropped file goes, if it is of the right kind. A picture's name says which of the three it is.
    pub fn for_dropped(&self, path: &Path) -> Option<Self> {
        let slot = match self {
            Self::Picture(name, map) => Self::Picture(
                name.clone(),
                Self::map_named(path).flatten().unwrap_or(*map),
            ),
            Self::Model(_) => self.clone(),
        };
        files::ends_in(path, self.extensions()).then_some(slot)
    }

    /// Whether its name says that it is one of a set's other maps, such as ambient occlusion.
    pub fn is_unused_map(path: &Path) -> bool {
        Self::map_named(path) == Some(None)
    }

    /// What the last telling word of its name says.
    #[expect(
        clippy::option_option,
        reason = "a word may name a map that has no row"
    )]
    fn map_named(path: &Path) -> Option<Option<MaterialMap>> {
        let stem = files::stem_of(path).to_lowercase();
        stem.rsplit(|c: char| !c.is_alphabetic())
            .find_map(|word| match word {
                "albedo" | "color" | "colour" | "basecolor" | "diff" | "diffuse" => {
                    Some(Some(MaterialMap::Albedo))
                }
                "normal" | "normalgl" | "nor" | "nrm" => Some(Some(MaterialMap::Normal)),
                "roughness" | "rough" => Some(Some(MaterialMap::Roughness)),
                "ao" | "ambientocclusion" | "arm" | "disp" | "displacement" | "height"
                | "metallic" | "metalness" | "normaldx" | "dx" => Some(None),
                _ => None,
            })
    }

    pub fn fill(&self, description: &mut Description, path: Option<&Path>) {
        match self {
            Self::Picture(name, map) => {
                let mut art = description.material_art(name);
                art.pictures[*map] = path.map(Path::to_owned);
                description.set_material_art(art);
            }
            Self::Model(name) => description.set_model(name, path),
        }
    }
}
