//! What the user can ask for: commands with their keys, and the actions that panels return.

pub mod action;
mod art_slot;
pub mod command;
pub mod drawing_choice;
mod heightmap_choice;
pub mod mesh_choice;
mod obstacles;
mod picture_choice;
pub mod purpose;

pub use self::art_slot::ArtSlot;
pub use self::obstacles::Obstacles;
pub use self::picture_choice::PictureChoice;
pub use action::{Action, Destination, ExportAction, FileAction};
pub use command::{Command, TERRAIN_KEYS, shortcut_text};
pub use drawing_choice::DrawingChoice;
pub use heightmap_choice::{GroundSource, HeightmapChoice};
pub use mesh_choice::MeshChoice;
pub use purpose::Purpose;
