//! The materials' pictures and the objects' models: the user's where they can be read, and else the built-in ones.

use std::path::Path;

use image::DynamicImage;
use strum::VariantArray;

use super::codecs::mesh::model;
use super::codecs::picture;
use super::{Error, Warning};
use crate::art::{MaterialPictures, Prop, Recipe};
use crate::foundation::Rgb;
use crate::model::{Description, MaterialArt, MaterialMap, Materials};

/// All that a material's pictures are made from.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialSource {
    pub recipe: Recipe,
    pub art: MaterialArt,
    /// A material of the user's own name borrows a recipe, and gets this colour.
    pub colour: Option<Rgb>,
}

impl MaterialSource {
    pub fn all(description: &Description, materials: &Materials) -> Vec<Self> {
        let sources = materials.list().iter().map(|material| Self {
            recipe: Recipe::like(&material.name, material.colour),
            art: description.material_art(&material.name),
            colour: Some(material.colour)
                .filter(|_| !Materials::STANDARD.contains(&&*material.name)),
        });
        sources.collect()
    }

    pub fn size_m(&self) -> f64 {
        self.art.size_m.unwrap_or(self.recipe.size_m())
    }

    /// Whether its albedo is the user's, untinted. It reads that picture, because a built-in one stands in for a bad one.
    pub fn keeps_own_colours(&self) -> bool {
        let albedo = self.art.pictures[MaterialMap::Albedo].as_deref();
        self.art.has_own_colours() && albedo.is_some_and(|path| read_picture(path).is_ok())
    }

    /// The pictures, and whether the albedo is the user's. Built-in ones are `side` wide.
    pub fn pictures(&self, side: u32, warnings: &mut Vec<Warning>) -> (MaterialPictures, bool) {
        let mut own = |map| usable(self.art.pictures[map].as_deref()?, read_picture, warnings);
        let albedo = own(MaterialMap::Albedo);
        let is_own = albedo.is_some();
        // The built-in cracks would not lie on the user's, so their albedo starts flat.
        let mut pictures = albedo.map_or_else(
            || self.recipe.pictures(side),
            |own| MaterialPictures::of_albedo(own.into_rgb8()),
        );
        if let Some(colour) = self.colour.filter(|_| !is_own) {
            pictures.tint(colour.channels().into());
        }
        if let Some(normal) = own(MaterialMap::Normal) {
            pictures.normal = normal.into_rgb8();
        }
        if let Some(roughness) = own(MaterialMap::Roughness) {
            pictures.roughness = roughness.into_luma8();
        }
        (pictures, is_own)
    }
}

/// The model, and the bytes of its file.
pub fn user_model(path: &Path, warnings: &mut Vec<Warning>) -> Option<(Prop, Vec<u8>)> {
    usable(path, model::read, warnings)
}

/// Reads all of a landscape's pictures and models, to say which cannot be used.
pub fn art_faults(description: &Description) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for art in &description.materials {
        for path in MaterialMap::VARIANTS
            .iter()
            .filter_map(|map| art.pictures[*map].as_deref())
        {
            usable(path, read_picture, &mut warnings);
        }
    }
    for path in description.model_files() {
        user_model(path, &mut warnings);
    }
    warnings
}

pub fn missing(path: &Path) -> Option<Warning> {
    (!path.exists()).then(|| stand_in(path, "it is missing"))
}

fn stand_in(path: &Path, cause: &str) -> Warning {
    Warning::new(path, format!("{cause}; the built-in one stands in"))
}

fn usable<T>(
    path: &Path,
    read: fn(&Path) -> Result<T, Error>,
    warnings: &mut Vec<Warning>,
) -> Option<T> {
    let read = missing(path).map_or_else(
        || read(path).map_err(|error| stand_in(path, &error.cause_text())),
        Err,
    );
    read.map_err(|warning| {
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    })
    .ok()
}

fn read_picture(path: &Path) -> Result<DynamicImage, Error> {
    Ok(picture::read_within(path, picture::MOST_ART_SIDE, "a material picture")?.0)
}
