//! The editor's window. Panels read state and return actions, which the app applies in one
//! place. Only the canvas edits directly, so that paint shows in the frame that it is made in.

mod action;
mod app;
mod autosave;
mod bars;
mod canvas;
mod command;
mod dialogs;
mod document;
mod export_flow;
mod exports;
mod file_flow;
mod icon;
mod inspector;
mod launch;
mod notices;
mod number_field;
mod panes;
mod path_picker;
mod proxy_meshes;
mod remark;
mod scene;
mod settings;
mod task;
mod terrain_list;
#[cfg(test)]
mod tests;
mod theme;
mod thumbnails;
mod watcher;
mod widgets;

pub use app::App;
pub use launch::run;
