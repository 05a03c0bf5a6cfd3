//! What the user authored: the description, its XML, the terrain map and the sculpt layer.
//!
//! It knows neither history nor generated data.

mod art;
mod change;
mod description;
mod export;
mod ground;
mod image;
mod kind;
mod landscape;
mod links;
mod markup;
mod materials;
mod numbers;
pub mod parameter;
mod path;
mod placed;
mod point;
mod scatter;
mod sculpt;
mod survey;
mod terrain;
mod terrain_map;
mod texture;
mod tracing;
pub mod xml;

pub use art::{MaterialArt, MaterialMap, NameKey, ObjectKind};
pub use change::Change;
pub use description::{Description, Streams};
pub use export::{ExportSettings, Layer, Preset};
pub use image::{HeightImage, ImageFile, Placement};
pub use kind::{TerrainKind, Water, WaterKind};
pub use landscape::{Landscape, MapLayer, PerLayer};
pub use markup::Markup;
pub use materials::Materials;
pub use numbers::Numbers;
pub use path::{Crossing, OnCurve, Path, PathPoint};
pub use placed::{LakeLevel, PlacedObject};
pub use point::Point;
pub use scatter::{ProxyShape, Scatter};
pub use sculpt::{Sculpt, SculptMap, SculptPart};
pub use survey::{Sounding, Survey};
pub use terrain::{Edge, Height, Landform, Terrain, TerrainId, TerrainSet};
pub use terrain_map::{Chunk, TerrainMap};
pub use texture::{
    Colour, ColourRange, Measure, Noisy, Pattern, Ranged, Texture, Weighted, WeightedColour,
};
pub use tracing::{Tracing, TracingPicture};
