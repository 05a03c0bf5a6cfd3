//! Grids, noise, blurs, height encodings and meshes. Nothing here knows what a terrain is.

pub mod blue_noise;
pub mod blur;
mod colour;
pub mod curve;
mod decode_options;
pub mod distance_field;
mod encoding;
mod field;
mod grid;
mod heightfield;
pub mod mesh;
pub mod noise;
pub mod profile;
pub mod raster;
mod region;
mod sampling;
pub mod simd;
mod size;
pub mod spline;
mod tile;
mod unit;
pub mod voids;
pub mod whole;

pub use colour::Rgb;
pub use decode_options::{DecodeOptions, NoData};
pub use encoding::{HeightEncoding, HeightSpan, ScaleOffset};
pub use field::Field;
pub use grid::{Grid, between_equal_ends, differing};
pub use heightfield::Heightfield;
pub use region::Region;
pub use sampling::Sampling;
pub use size::{AskedSize, Size};
pub use tile::TileKey;
pub use unit::LengthUnit;
