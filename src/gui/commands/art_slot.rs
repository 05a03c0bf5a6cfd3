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
        let stem = files::stem_of(path).to_lowercase();
        let has = |starts: &[&str]| {
            stem.split(|c: char| !c.is_alphabetic())
                .skip(1)
                .chain([&*stem].into_iter().filter(|stem| starts.contains(stem)))
                .any(|word| starts.contains(&word))
        };
        let slot = match self {
            Self::Picture(name, _) if has(&["normal", "normalgl", "nor", "nrm"]) => {
                Self::Picture(name.clone(), MaterialMap::Normal)
            }
            Self::Picture(name, _) if has(&["roughness", "rough"]) => {
                Self::Picture(name.clone(), MaterialMap::Roughness)
            }
            Self::Picture(..) | Self::Model(_) => self.clone(),
        };
        files::ends_in(path, self.extensions()).then_some(slot)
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
