//! From a landscape to land. It knows neither editing nor files.

mod bleed;
mod colour;
mod coverage;
mod crumble;
mod generator;
mod height;
mod land;
mod noises;
mod outline;
mod smooth;
#[cfg(test)]
mod tests;
mod tile_cache;
mod view;

pub use generator::{Generator, SizeError};
pub use land::Land;
pub use tile_cache::{Tile, TileCache};
pub use view::{View, Viewer};
