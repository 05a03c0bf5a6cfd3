//! The materials' pictures, the objects' models and the importers. All tiles share them, so they are written with the first.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{self, Cursor, Write};
use std::ops::ControlFlow;
use std::path::Path;

use image::{DynamicImage, ImageFormat};
use rayon::ThreadPool;
use strum::VariantArray;

use super::importers::Importer;
use super::layout::Tile;
use super::rules::Rules;
use super::slugs::slugs;
use crate::art::{Form, Recipe};
use crate::files::codecs::manifest::Entry;
use crate::files::codecs::mesh::glb;
use crate::files::storage::Batch;
use crate::files::{Error, MaterialSource, Warning, user_model};
use crate::model::{Description, Layer, MaterialMap, Materials, ObjectKind};

#[derive(Default)]
pub struct Assets {
    /// Each with the start of its files' names.
    materials: Vec<(MaterialSource, String)>,
    /// Each form with its file's name.
    models: Vec<(ObjectKind, Form, String)>,
    /// Whether the user's models are written anew, in the one layout that an importer can read by itself.
    rewrites_models: bool,
    /// The importers' files: each name, and its text.
    scripts: Vec<(String, String)>,
}

impl Assets {
    pub const TILE: Tile = [0, 0];
    /// With more names than this, those that have the same model share a file.
    const MOST_KINDS: usize = 1000;

    /// `asked` are the user's layers, and `lists` the names of the objects' CSV files.
    pub fn new(
        description: &Description,
        materials: &Materials,
        rules: &Rules,
        asked: &BTreeSet<Layer>,
        stem: &str,
        lists: &[String],
    ) -> Self {
        let has = |layer| asked.contains(&layer) || rules.always_writes(layer, description);
        let scripts = rules
            .importers
            .iter()
            .flat_map(|importer| importer.files(stem, lists));
        let mut assets = Self {
            rewrites_models: rules.importers.contains(&Importer::Unity),
            scripts: scripts.collect(),
            ..Self::default()
        };
        if has(Layer::Materials) {
            let slugs = slugs(materials.list().iter().map(|material| &*material.name));
            let names = slugs.iter().map(|slug| format!("{stem}_material_{slug}"));
            assets.materials = MaterialSource::all(description, materials)
                .into_iter()
                .zip(names)
                .collect();
        }
        if has(Layer::Models) {
            assets.models = Self::models(description, stem);
        }
        assets
    }

    fn models(description: &Description, stem: &str) -> Vec<(ObjectKind, Form, String)> {
        let (mut kinds, mut seen) = (description.object_kinds(), HashSet::new());
        kinds.retain(|kind| seen.insert(kind.name.clone()));
        let scatters = description
            .terrains
            .iter()
            .flat_map(|terrain| &terrain.scatters);
        let scattered: HashSet<&str> = scatters.map(|scatter| &*scatter.name).collect();
        let (mut models, mut files) = (Vec::new(), HashMap::new());
        for (kind, slug) in kinds
            .iter()
            .zip(slugs(kinds.iter().map(|kind| &*kind.name)))
        {
            let has_forms = kind.model.is_none() && scattered.contains(&*kind.name);
            let forms = Form::of(kind.shape, &kind.name).iter();
            for (number, form) in
                ["", "2", "3"]
                    .into_iter()
                    .zip(forms)
                    .take(if has_forms { 3 } else { 1 })
            {
                let own = format!("{stem}_model{number}_{slug}.glb");
                let name = if kinds.len() > Self::MOST_KINDS {
                    files.entry((*form, &kind.model)).or_insert(own).clone()
                } else {
                    own
                };
                models.push((kind.clone(), *form, name));
            }
        }
        models
    }

    /// What the manifest says of each file.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let pictures = self.materials.iter().flat_map(|(source, start)| {
            MaterialMap::VARIANTS.iter().map(move |map| Entry {
                layer: format!("material_{}", <&str>::from(map)),
                name: picture_name(start, *map),
                material: Some(source.art.name.clone()),
                size_m: Some(source.size_m()),
                ..Entry::default()
            })
        });
        let scripts = self.scripts.iter().map(|(name, _)| Entry {
            layer: "importer".to_owned(),
            name: name.clone(),
            ..Entry::default()
        });
        pictures
            .chain(self.models.iter().map(|(kind, _, name)| Entry {
                layer: "model".to_owned(),
                name: name.clone(),
                object: Some(kind.name.clone()),
                ..Entry::default()
            }))
            .chain(scripts)
    }

    /// Whether importers are to tint the file called `name`, if it is an albedo. It reads the user's picture.
    pub fn is_tinted(&self, name: &str) -> Option<bool> {
        let mut materials = self.materials.iter();
        let (source, _) =
            materials.find(|(_, start)| picture_name(start, MaterialMap::Albedo) == name)?;
        Some(!source.keeps_own_colours())
    }

    /// Returns a warning for each of the user's files that could not be used.
    pub fn write(
        &self,
        folder: &Path,
        batch: &mut Batch,
        pool: &ThreadPool,
        mut go_on: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Vec<Warning>, Error> {
        let mut warnings = Vec::new();
        let mut save = |name: &str, fill: &dyn Fn(&mut Cursor<Vec<u8>>) -> io::Result<()>| {
            let (file, mut bytes) = (batch.start(&folder.join(name))?, Cursor::default());
            file.fill(|out| fill(&mut bytes).and_then(|()| out.write_all(bytes.get_ref())))?;
            batch.finish(file);
            go_on().continue_value().ok_or(Error::Cancelled)
        };
        for (source, start) in &self.materials {
            let (pictures, _) = pool.install(|| source.pictures(Recipe::SIDE, &mut warnings));
            let maps: [DynamicImage; 3] = [
                pictures.albedo.into(),
                pictures.normal.into(),
                pictures.roughness.into(),
            ];
            for (map, picture) in MaterialMap::VARIANTS.iter().zip(maps) {
                save(&picture_name(start, *map), &|out| {
                    picture
                        .write_to(out, ImageFormat::Png)
                        .map_err(io::Error::other)
                })?;
            }
        }
        let mut written = HashSet::new();
        for (kind, form, name) in self.models.iter().filter(|(.., name)| written.insert(name)) {
            let own = kind
                .model
                .as_ref()
                .and_then(|path| user_model(path, &mut warnings));
            if let Some((_, bytes)) = own.as_ref().filter(|_| !self.rewrites_models) {
                save(name, &|out| out.write_all(bytes))?;
            } else {
                let prop = own.map_or_else(|| pool.install(|| form.fine()), |(prop, _)| prop);
                save(name, &|out| glb::write_prop(out, &prop, &kind.name))?;
            }
        }
        for (name, text) in &self.scripts {
            save(name, &|out| out.write_all(text.as_bytes()))?;
        }
        Ok(warnings)
    }
}

fn picture_name(start: &str, map: MaterialMap) -> String {
    format!("{start}_{}.png", <&str>::from(map))
}
