//! The simple grid formats of GIS and terrain programs. Each holds plain heights, and no crate reads it.

pub mod binary_terrain;
pub mod esri;
pub mod lines;
pub mod terragen;
pub mod xyz;
