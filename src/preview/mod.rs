//! Pictures of the land: the editor's cache of tiles, their light, and the ways to look at them.

mod background;
mod light;
mod surveyor;
mod tile;
mod tile_cache;
mod view;

pub use light::{Light, Lighting};
pub use surveyor::Surveyor;
pub use tile::{Tile, TileContent};
pub use tile_cache::TileCache;
pub use view::{Look, View, Viewer};
