//! The built-in material pictures and models. Code makes them from fixed seeds, with the same bits on every platform.

mod dice;
pub mod impostor;
mod material;
pub mod mipmaps;
mod noise;
mod prop;
mod props;
mod recipes;
mod sheet;
#[cfg(test)]
mod tests;

pub use self::material::MaterialPictures;
pub use self::prop::{Part, Prop, Vertex};
pub use self::props::{Form, masonry};
pub use self::recipes::Recipe;
