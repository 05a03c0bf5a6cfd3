//! File work that takes several frames or asks questions: opening, saving and exporting.

pub mod autosave;
pub mod export_flow;
pub mod exports;
pub mod file_flow;
pub mod path_picker;
pub mod watcher;
pub mod workspace;

pub use autosave::Autosave;
pub use file_flow::FileFlow;
pub use path_picker::Dialogs;
pub use workspace::Workspace;
