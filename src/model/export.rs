//! How a landscape is to be exported. It is saved with it, and changes nothing about the land.

use std::collections::BTreeSet;

use super::Markup;
use crate::foundation::{AskedSize, HeightEncoding, Size};

/// Settings that are `None` are chosen by the preset.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExportSettings {
    /// `None` acts like the native preset, without its import instructions.
    pub preset: Option<Preset>,
    pub size: Option<AskedSize>,
    /// The longer side of the texture, the normal map and the splat maps.
    pub texture_side: Option<u32>,
    pub encoding: Option<HeightEncoding>,
    /// Layers to write in addition to the preset's.
    pub layers: BTreeSet<Layer>,
    pub triangles: Option<u32>,
    /// Columns and rows.
    pub tiles: Option<Size>,
    pub print_width_mm: Option<u32>,
    /// Relative to the XML.
    pub folder: Option<String>,
    pub markup: Markup,
}

impl ExportSettings {
    pub fn is_for(&self, preset: Preset) -> bool {
        self.preset.unwrap_or_default() == preset
    }

    /// Whether drainage must be solved for its layers, even if the land has none.
    pub fn wants_flow(&self) -> bool {
        self.layers.iter().any(|layer| layer.needs_drainage())
    }
}

/// The program that an export is for. It displays as its name on the command line.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::Display,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Preset {
    /// A game's own loader.
    #[default]
    Native,
    /// Unity's terrain.
    Unity,
    /// Unreal's landscape.
    Unreal,
    /// `Terrain3D` in Godot.
    Godot,
    /// `HTerrain` in Godot.
    HTerrain,
    /// A mesh for Blender, the web, Bevy, or Godot with no plugin.
    Gltf,
    /// A solid for a 3D printer.
    Print,
}

/// Something that an export can write besides the heights and the texture.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::Display,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Layer {
    /// A normal map.
    Normal,
    /// RGBA pictures with a material's weight in each channel.
    Splat,
    /// A grey picture of each material's weight.
    Weight,
    /// The terrain that shows most at each sample.
    Types,
    /// The slope, from flat to vertical.
    Slope,
    /// Ambient occlusion: how much of the sky each sample sees.
    Occlusion,
    /// A mask of the water, and the height of its surface.
    Water,
    /// A shaded relief image.
    Relief,
    /// Where each object stands, as CSV.
    Scatter,
    /// The land as a GLB.
    Mesh,
    /// The line of each road and river path as JSON, and the bridges as a mesh.
    Paths,
    /// The area that drains through each sample.
    Flow,
    /// Scree, fans, valley floors and beaches.
    Sediment,
    /// How much water gathers at each sample.
    Wetness,
    /// Each material's albedo, normal and roughness, as pictures that tile.
    Materials,
    /// A GLB for each kind of object.
    Models,
}
