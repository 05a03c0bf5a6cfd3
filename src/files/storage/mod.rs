//! Reading and replacing files safely: locks, staged outputs and the save journal.

pub mod disk;
pub mod interrupt;
pub mod journal;
pub mod sources;
pub mod staged;
