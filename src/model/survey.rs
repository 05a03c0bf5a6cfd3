//! How tools read the generated land, without knowing the generator.

use std::fmt::Debug;

use super::{Landscape, Point, WaterKind};
use crate::foundation::{Grid, Region};

pub trait Survey: Debug + Send + Sync {
    /// The finished land at `samples`, which lie `spacing_px` apart from the map's corner. Off the map, its edge repeats.
    fn soundings(&self, landscape: &Landscape, spacing_px: i32, samples: Region) -> Grid<Sounding>;

    /// The land at the pixel that a point is in.
    fn sounding(&self, landscape: &Landscape, at: Point) -> Sounding;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sounding {
    /// Under water, it is the bed.
    pub ground_m: f64,
    /// Any water that touches the sample, and its level in metres.
    pub water: Option<(WaterKind, f64)>,
}
