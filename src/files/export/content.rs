//! The kinds of file in an export, and which of them one has.

use std::collections::BTreeSet;

use strum::VariantArray;

use super::rules::{ColourMap, Rules};
use crate::model::{Landscape, Layer};

/// What one file of a tile holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Heights,
    Texture,
    ColourMap(ColourMap),
    Control,
    Normal,
    /// For four materials, from four times this index.
    Splat(usize),
    Weight(usize),
    Types,
    Slope,
    Occlusion,
    WaterMask,
    WaterSurface,
    Relief,
    Scatter,
    Mesh,
    Solid,
    WaterMesh,
}

impl Content {
    /// Whether it is made from the texture's samples, and not the heights'.
    pub fn goes_with_texture(self) -> bool {
        matches!(
            self,
            Self::Texture | Self::ColourMap(_) | Self::Normal | Self::Splat(_)
        )
    }

    pub fn is_picture(self) -> bool {
        !matches!(
            self,
            Self::Scatter | Self::Mesh | Self::Solid | Self::WaterMesh
        )
    }
}

/// In the manifest, and in most files' names.
pub fn content_name(content: Content) -> &'static str {
    match content {
        Content::Heights => "height",
        Content::Texture => "texture",
        Content::ColourMap(_) => "colourmap",
        Content::Control => "control",
        Content::Normal => "normal",
        Content::Splat(_) => "splat",
        Content::Weight(_) => "weight",
        Content::Types => "types",
        Content::Slope => "slope",
        Content::Occlusion => "occlusion",
        Content::WaterMask => "water",
        Content::WaterSurface => "water_surface",
        Content::Relief => "relief",
        Content::Scatter => "scatter",
        Content::Mesh => "mesh",
        Content::Solid => "solid",
        Content::WaterMesh => "water_mesh",
    }
}

pub fn contents(
    landscape: &Landscape,
    rules: &Rules,
    asked: &BTreeSet<Layer>,
    materials: usize,
) -> Vec<Content> {
    let description = &landscape.description;
    let painted = landscape.map.terrains_near(landscape.map.bounds());
    let mut contents = vec![Content::Heights, Content::Texture];
    contents.extend(rules.colour_map.map(Content::ColourMap));
    contents.extend(rules.has_control_map.then_some(Content::Control));
    for layer in Layer::VARIANTS
        .iter()
        .filter(|layer| asked.contains(layer) || rules.always_writes(**layer, description))
    {
        match layer {
            Layer::Normal => contents.push(Content::Normal),
            Layer::Splat => contents.extend((0..materials.div_ceil(4)).map(Content::Splat)),
            Layer::Weight => contents.extend((0..materials).map(Content::Weight)),
            Layer::Types => contents.push(Content::Types),
            Layer::Slope => contents.push(Content::Slope),
            Layer::Occlusion => contents.push(Content::Occlusion),
            Layer::Water => contents.extend([Content::WaterMask, Content::WaterSurface]),
            Layer::Relief => contents.push(Content::Relief),
            Layer::Scatter => contents.push(Content::Scatter),
            Layer::Mesh => contents.push(Content::Mesh),
        }
    }
    contents.extend(rules.is_printed.then_some(Content::Solid));
    let has_water = painted.overlaps(description.waters());
    contents.extend(
        rules
            .water_mesh_extension
            .filter(|_| has_water)
            .map(|_| Content::WaterMesh),
    );
    contents
}
