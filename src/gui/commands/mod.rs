//! What the user can ask for: commands with their keys, and the actions that panels return.

pub mod action;
pub mod command;
pub mod heightmap_choice;
pub mod mesh_choice;
pub mod purpose;
