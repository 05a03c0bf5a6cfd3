//! The editor's window. Panels read state and return actions, which the app applies in one
//! place. Only the canvas edits directly, so that paint shows in the frame that it is made in.

mod app;
mod bars;
mod canvas;
mod commands;
mod dialogs;
mod flows;
mod inspector;
mod launch;
mod scene;
mod state;
mod task;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

pub use app::App;
pub use launch::run;
