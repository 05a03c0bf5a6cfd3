//! A landscape's own files: opening, saving, watching and recovering them.

mod images;
mod open;
mod pictures;
mod recovery;
mod save;
mod watch;

pub use open::LandscapeFile;
pub use recovery::{Original, RecoveryCopy};
pub use watch::Watch;
