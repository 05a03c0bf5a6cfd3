//! The strips around the canvas.

mod menus;
mod options;
mod status;
pub mod terrain_list;
mod tools;

pub use menus::menus;
pub use status::{Status, status};
pub use tools::{tool_options, tools};
