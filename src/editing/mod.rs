//! Tools, strokes and undo. It knows neither the generator nor egui.

mod brush;
mod editor;
mod fill;
mod history;
pub mod library;
pub mod map_generator;
pub mod real_ground;
pub mod scale;
mod stencil;
mod template;
pub mod terrains;
#[cfg(test)]
mod tests;
pub mod textures;
mod toolbox;
#[cfg(test)]
mod world_tests;

pub use brush::{Brush, Point, Shape};
pub use editor::Editor;
pub use scale::{Fitting, Scale};
pub use template::Template;
pub use toolbox::{Press, Tool, Toolbox};
