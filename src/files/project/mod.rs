//! A landscape's own files: opening, saving, watching and recovering them.

pub mod images;
pub mod open;
pub mod recovery;
pub mod save;
pub mod watch;
