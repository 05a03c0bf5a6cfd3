//! Grids, noise, blurs and height encodings. Nothing here knows what a terrain is.

pub mod blur;
mod colour;
pub mod curve;
mod encoding;
mod field;
mod grid;
pub mod nearness;
pub mod noise;
mod region;
mod sampling;
mod size;
pub mod spline;
mod tile;

pub use colour::Rgb;
pub use encoding::{HeightEncoding, HeightSpan};
pub use field::Field;
pub use grid::{Grid, differing};
pub use region::Region;
pub use sampling::Sampling;
pub use size::Size;
pub use tile::TileKey;
