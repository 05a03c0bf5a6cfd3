//! The user's own pictures and models. They are links to files: in memory as whole paths, and in the XML from its folder.

use std::path::PathBuf;

use enum_map::EnumMap;

use super::{Markup, ProxyShape};

/// What a `<material>` says of the material with its name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MaterialArt {
    pub name: String,
    pub pictures: EnumMap<MaterialMap, Option<PathBuf>>,
    /// The ground that one picture covers. With none, it is that of the built-in pictures.
    pub size_m: Option<f64>,
    /// Whether the user's albedo takes its colour from the world texture, as the built-in ones do.
    pub is_tinted: bool,
    pub markup: Markup,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum, strum::VariantArray, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum MaterialMap {
    Albedo,
    Normal,
    Roughness,
}

/// The scattered or placed objects of one name and shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ObjectKind {
    pub name: String,
    pub shape: ProxyShape,
    /// The first that any object of that name has, since the exported list tells objects apart by name alone.
    pub model: Option<PathBuf>,
}

/// Stands for an object's name where there are too many objects to keep a text with each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NameKey(u32);

impl NameKey {
    pub fn of(name: &str) -> Self {
        Self(crc32fast::hash(name.as_bytes()))
    }
}

impl MaterialArt {
    /// The most that a landscape has.
    pub const MOST: usize = 255;

    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    /// Whether the user's albedo shows in its own colours, in place of the world texture's.
    pub fn has_own_colours(&self) -> bool {
        self.pictures[MaterialMap::Albedo].is_some() && !self.is_tinted
    }
}

impl ObjectKind {
    /// The most model files that a landscape names.
    pub const MOST_MODELS: usize = 100;
}
