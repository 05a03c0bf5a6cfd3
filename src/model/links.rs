//! Finds and changes the pictures and models that a description links to.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{Description, MaterialArt, ObjectKind, ProxyShape};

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
        let (mut models, mut seen) = (HashMap::new(), HashSet::new());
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
