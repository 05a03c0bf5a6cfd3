//! What the user authored: the description, its XML and the terrain map.
//!
//! It knows neither history nor generated data.

mod change;
mod chunk;
mod description;
mod drawing;
mod export;
mod ground;
mod image;
mod kind;
mod landscape;
mod markup;
mod materials;
mod page;
pub mod parameter;
mod scatter;
mod terrain;
mod terrain_map;
mod texture;
pub mod xml;

pub use change::Change;
pub use chunk::Chunk;
pub use description::Description;
pub use drawing::{Drawing, Swatch};
pub use export::{ExportSettings, Layer, Preset};
pub use ground::spread;
pub use image::{HeightImage, ImageFile, Placement};
pub use kind::{TerrainKind, Water, WaterKind};
pub use landscape::Landscape;
pub use markup::Markup;
pub use materials::Materials;
pub use scatter::{ProxyShape, Scatter};
pub use terrain::{Edge, Height, Landform, Terrain, TerrainId, TerrainSet};
pub use terrain_map::TerrainMap;
pub use texture::{
    Colour, ColourRange, Measure, Noisy, Pattern, Ranged, Texture, Weighted, WeightedColour,
};
