//! One module for each stage. `pipeline.rs` gives their order.

pub mod banks;
pub mod drainage;
pub mod erosion;
pub mod ground;
pub mod paths;
pub mod roads;
pub mod sculpt;
pub mod surface;
pub mod water;
