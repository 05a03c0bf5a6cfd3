//! What the window keeps: the open document, and the settings that outlast it.

pub mod document;
pub mod panes;
pub mod settings;

pub use document::Document;
pub use panes::Panes;
pub use settings::Settings;
