//! Landbrush turns a painted map of terrains into a heightfield and a world texture.
//!
//! [`LandscapeFile`] opens a landscape, [`Generator`] makes any region of its land at any size, and
//! [`Export`] writes it to files. Without the default `gui` feature, no window code is built.
//!
//! ```
//! use landbrush::{Generator, LandscapeFile, Region};
//!
//! let file = LandscapeFile::open("tests/fixtures/version1.xml")?;
//! let landscape = file.landscape();
//! let generator = Generator::new(landscape, landscape.size().with_longer_side(1025))?;
//! let land = generator.generate(Region::new(512..528, 256..272));
//! println!("{:.1} m", landscape.metres(land.heights()[0]));
//! assert_eq!(land.colours().len(), 16 * 16);
//! # Ok::<(), landbrush::Error>(())
//! ```
//!
//! A game can take the land as a [`Heightfield`], for a [`Mesh`] and for the height of the ground.
//!
//! ```
//! use landbrush::{Generator, LandscapeFile, MeshDetail};
//!
//! let file = LandscapeFile::open("tests/fixtures/version1.xml")?;
//! let ground = Generator::new(file.landscape(), file.landscape().size())?.heightfield();
//! let mesh = ground.mesh(MeshDetail::Triangles(5000))?;
//! assert!(mesh.triangles().len() <= 5000);
//! let [x, y, z] = mesh.positions()[100].map(f64::from);
//! assert!((ground.height_at(x, z) - y).abs() < 0.01);
//! # Ok::<(), landbrush::Error>(())
//! ```
//!
//! [`Generator::scenery`] adds the materials' weights, the terrains and the water, and [`Generator::objects`] and
//! [`Generator::paths`] what stands and lies on the land. `examples/game.rs` uses them all.

// Editing and the tile cache have no window in them, but only the editor uses all that they offer.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod art;
mod cli;
mod editing;
mod files;
mod foundation;
mod generation;
#[cfg(feature = "gui")]
mod gui;
#[doc(hidden)]
pub mod internal;
mod model;
mod preview;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use files::{Error, Export, LandscapeFile, Warning};
pub use foundation::mesh::{Mesh, MeshDetail, MeshError};
pub use foundation::{HeightEncoding, Heightfield, Region, Size};
pub use generation::{Generator, Land, PathKind, PathLine, Scenery, SizeError, Standing};
pub use model::{Crossing, Landscape, Layer, Preset};
