//! Tools, strokes and undo. It knows neither the generator nor egui.

mod brush;
mod curve;
pub mod drainage;
mod editor;
mod fill;
mod fitting;
mod history;
pub mod import;
pub mod kinds;
pub mod library;
pub mod map_generator;
mod paint_context;
pub mod places;
pub mod real_ground;
pub mod reshape;
mod route;
pub mod scale;
pub mod sculpting;
mod selection;
mod stencil;
mod template;
pub mod terrains;
#[cfg(test)]
mod tests;
pub mod textures;
mod toolbox;
#[cfg(test)]
mod world_tests;

pub use brush::{Brush, Shape};
pub use editor::Editor;
pub use fitting::Fitting;
pub use paint_context::{Guard, GuardRule, Mix, Symmetry};
pub use scale::Scale;
pub use template::Template;
pub use toolbox::{
    Control, Family, Focus, Guides, Options, Press, Readout, Setting, Tool, Toolbox,
};
