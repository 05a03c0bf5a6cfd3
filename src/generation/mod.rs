//! Generates heights and colours from a landscape. It does not depend on editing, the preview or files.
//!
//! Start at [`pipeline`], which lists the stages in order.

pub mod drainage;
mod footprint;
mod generator;
mod global;
mod invalidation;
mod land;
mod levels;
mod lines;
mod masks;
mod noises;
pub mod pipeline;
mod problems;
pub mod routes;
mod scenery;
mod shallow_water;
mod shoreline;
mod slope;
mod solution;
mod solved;
mod stage;
mod stages;
mod standing;
#[cfg(test)]
mod tests;

pub use generator::{Generator, SizeError};
pub use global::{Cancel, DrainagePass, Job, Passes, WholeMapPass};
pub use invalidation::Invalidation;
pub use land::{Channels, Land, Object, Thinning, Wet};
pub use lines::{PathKind, PathLine};
pub use problems::problems;
pub use scenery::Scenery;
pub use shallow_water::ShallowWater;
pub use slope::Slopes;
pub use solution::Solution;
pub use solved::Solved;
pub use standing::{Diagonals, Stand, Standing};
