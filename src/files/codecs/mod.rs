//! File formats: from bytes to values, and back.

pub mod classify;
pub mod heightmap;
pub mod manifest;
pub mod mesh;
pub mod palette;
pub mod picture;
pub mod png_rows;
pub mod sculpt;
pub mod sketch;

pub use manifest::Listed;
pub use png_rows::PngRows;
