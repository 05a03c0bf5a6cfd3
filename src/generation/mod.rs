//! From a landscape to land. It knows neither editing nor files.

mod banks;
mod bleed;
mod colour;
mod coverage;
mod crumble;
mod erosion;
mod follow;
mod generator;
mod ground;
mod image;
mod land;
mod landform;
mod light;
mod mouths;
mod noises;
mod outline;
mod reach;
mod relief;
mod rise;
mod road_ends;
mod scatter;
mod shore;
mod slope;
mod smooth;
mod solver;
#[cfg(test)]
mod tests;
mod tile_cache;
mod view;
mod water;

pub use generator::{Generator, SizeError};
pub use land::{Channels, Land, Thinning};
pub use light::{Light, Lighting};
pub use scatter::Object;
pub use slope::Slopes;
pub use tile_cache::{Tile, TileCache, TileContent};
pub use view::{Look, View, Viewer};
pub use water::ShallowWater;
