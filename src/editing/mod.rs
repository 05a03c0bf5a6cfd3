//! Tools, strokes and undo. It knows neither the generator nor egui.

mod brush;
mod editor;
mod fill;
mod history;
mod template;
pub mod terrains;
#[cfg(test)]
mod tests;
pub mod textures;
mod toolbox;

pub use brush::{Brush, Point, Shape};
pub use editor::Editor;
pub use template::Template;
pub use toolbox::{Press, Tool, Toolbox};
