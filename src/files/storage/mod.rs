//! Reading and replacing files safely: locks, staged outputs and the save journal.

mod disk;
mod folder_mutex;
mod interrupt;
mod journal;
pub mod sources;
mod staged;

pub use disk::{Lock, open_file, read_at_most};
pub use folder_mutex::FolderMutex;
pub use interrupt::stop_writing;
pub use journal::Journal;
pub use sources::{Protected, Stamp, is_plain_name, read_xml};
pub use staged::{Batch, Out, Staged};
