//! What an export can write, one file each, and which of them one export has.

mod colour_map;
mod control;
mod drainage;
mod heights;
mod normal;
mod occlusion;
mod paths;
mod relief;
mod slope;
mod splat;
pub mod texture;
mod types;
mod water;
mod weight;

use std::collections::BTreeSet;

use strum::VariantArray;

pub use self::colour_map::COLOUR_MAP;
pub use self::control::CONTROL;
pub use self::heights::HEIGHTS;
pub use self::normal::NORMAL;
pub use self::relief::RELIEF;
pub use self::splat::SPLAT;
pub use self::texture::TEXTURE;
pub use self::types::TYPES;
pub use self::weight::WEIGHT;
use super::content::{Content, Need};
use super::rules::Rules;
use crate::model::{Landscape, Layer};

/// One [`Layer`] that the user can ask for.
pub struct Spec {
    label: &'static str,
    help: &'static str,
    /// The first file of each series, for each tile.
    contents: &'static [Content],
}

impl Layer {
    fn spec(self) -> Spec {
        match self {
            Self::Normal => normal::LAYER,
            Self::Splat => splat::LAYER,
            Self::Weight => weight::LAYER,
            Self::Types => types::LAYER,
            Self::Slope => slope::LAYER,
            Self::Occlusion => occlusion::LAYER,
            Self::Water => water::LAYER,
            Self::Relief => relief::LAYER,
            Self::Paths => paths::LAYER,
            Self::Flow => drainage::FLOW,
            Self::Sediment => drainage::SEDIMENT,
            Self::Wetness => drainage::WETNESS,
            Self::Scatter => Spec {
                label: "Objects",
                help: "where each tree, rock and placed object stands, as CSV",
                contents: &[Content::Scatter],
            },
            Self::Materials => Spec {
                label: "Materials",
                help: "each material's albedo, normal and roughness, as pictures that tile",
                contents: &[],
            },
            Self::Models => Spec {
                label: "Models",
                help: "a GLB for each kind of object, in metres, standing on its origin",
                contents: &[],
            },
            Self::Mesh => Spec {
                label: "Mesh",
                help: "the land and its texture as a GLB",
                contents: &[Content::Mesh],
            },
        }
    }

    pub(crate) fn needs_drainage(self) -> bool {
        self.spec()
            .contents
            .iter()
            .any(|content| content.needs().contains(&Need::Drainage))
    }

    /// Its label and its help.
    pub(crate) fn words(self) -> (&'static str, &'static str) {
        (self.spec().label, self.spec().help)
    }
}

pub fn contents(
    landscape: &Landscape,
    rules: &Rules,
    asked: &BTreeSet<Layer>,
    materials: usize,
) -> Vec<Content> {
    let description = &landscape.description;
    let mut contents = vec![HEIGHTS, TEXTURE];
    contents.extend(rules.colour_map.map(|_| COLOUR_MAP));
    contents.extend(rules.has_control_map.then_some(CONTROL));
    for &layer in Layer::VARIANTS {
        if asked.contains(&layer) || rules.always_writes(layer, description) {
            let firsts = layer.spec().contents.iter();
            contents.extend(firsts.flat_map(|first| first.series(materials)));
        }
    }
    contents.extend(rules.is_printed.then_some(Content::Solid));
    let painted = landscape.map.terrains_near(landscape.map.bounds());
    if (painted.overlaps(description.waters()) || description.streams.is_some())
        && rules.water_mesh_extension.is_some()
    {
        contents.push(Content::WaterMesh);
    }
    let takes_meshes = rules.water_mesh_extension.is_some() || asked.contains(&Layer::Paths);
    contents
        .extend((takes_meshes && paths::may_have_bridges(landscape)).then_some(Content::Bridges));
    contents
}
