//! The user's own pictures and models. They are links to files: in memory as whole paths, and in the XML from its folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use enum_map::EnumMap;

use super::{Description, Markup, ProxyShape};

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

impl Description {
    pub fn material_art(&self, name: &str) -> MaterialArt {
        let given = self.materials.iter().find(|art| art.name == name);
        given.cloned().unwrap_or_else(|| MaterialArt::named(name))
    }

    /// An element that would say nothing is left out.
    pub fn set_material_art(&mut self, art: MaterialArt) {
        let position = self.materials.iter().position(|old| old.name == art.name);
        let position = position.unwrap_or(self.materials.len());
        self.materials.retain(|old| old.name != art.name);
        if art != MaterialArt::named(&art.name) {
            self.materials.insert(position, art);
        }
    }

    /// The name, shape and own model of each scatter, and then of each placed object.
    pub fn figures(&self) -> impl Iterator<Item = (&str, ProxyShape, Option<&Path>)> {
        let scatters = self.terrains.iter().flat_map(|terrain| &terrain.scatters);
        let placed = self
            .objects
            .iter()
            .map(|own| (&*own.name, own.shown_shape(), own.model.as_deref()));
        scatters
            .map(|own| (&*own.name, own.shown_shape(), own.model.as_deref()))
            .chain(placed)
    }

    pub fn model_of(&self, name: &str) -> Option<&Path> {
        let scatters = self.terrains.iter().flat_map(|terrain| &terrain.scatters);
        let placed = self.objects.iter().map(|own| (&own.name, &own.model));
        let mut all = scatters.map(|own| (&own.name, &own.model)).chain(placed);
        all.find_map(|(own, model)| model.as_deref().filter(|_| own == name))
    }

    pub fn object_kinds(&self) -> Vec<ObjectKind> {
        let (mut models, mut seen) = (HashMap::new(), std::collections::HashSet::new());
        let mut kinds = Vec::new();
        for (name, shape, model) in self.figures() {
            if let Some(model) = model {
                models.entry(name).or_insert(model);
            }
            if seen.insert((name, shape)) {
                kinds.push((name, shape));
            }
        }
        let kind = |(name, shape): (&str, _)| ObjectKind {
            name: name.to_owned(),
            shape,
            model: models.get(name).map(PathBuf::from),
        };
        kinds.into_iter().map(kind).collect()
    }

    /// Gives every scatter and placed object of a name this model.
    pub fn set_model(&mut self, name: &str, model: Option<&Path>) {
        self.each_model(|own, slot| {
            if own == name {
                *slot = model.map(PathBuf::from);
            }
        });
    }

    /// Each model file, once.
    pub fn model_files(&self) -> Vec<&Path> {
        let scatters = self.terrains.iter().flat_map(|terrain| &terrain.scatters);
        let models = scatters
            .map(|own| &own.model)
            .chain(self.objects.iter().map(|own| &own.model));
        let mut files: Vec<&Path> = models.filter_map(Option::as_deref).collect();
        files.sort_unstable();
        files.dedup();
        files
    }

    /// The materials' pictures, and the models.
    pub fn art_files(&self) -> Vec<&Path> {
        let pictures = self.materials.iter().flat_map(|art| art.pictures.values());
        pictures
            .filter_map(Option::as_deref)
            .chain(self.model_files())
            .collect()
    }

    /// Changes the path of every picture and model.
    pub fn relink(&mut self, change: impl Fn(&Path) -> PathBuf) {
        let files = self.art_files().into_iter();
        let changed: HashMap<PathBuf, PathBuf> =
            files.map(|old| (old.to_owned(), change(old))).collect();
        if changed.is_empty() {
            return;
        }
        let relink =
            |slot: &mut Option<PathBuf>| *slot = slot.as_ref().map(|old| changed[old].clone());
        self.materials
            .iter_mut()
            .flat_map(|art| art.pictures.values_mut())
            .for_each(relink);
        self.each_model(|_, slot| relink(slot));
    }

    fn each_model(&mut self, visit: impl Fn(&str, &mut Option<PathBuf>)) {
        for scatter in self
            .terrains
            .iter_mut()
            .flat_map(|terrain| &mut terrain.scatters)
        {
            visit(&scatter.name, &mut scatter.model);
        }
        for object in self.objects_mut() {
            visit(&object.name, &mut object.model);
        }
    }
}
