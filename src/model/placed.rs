//! Single things at a place of the map.

use std::path::PathBuf;

use super::{Markup, Point, ProxyShape};

/// One object or marker that the author has put down.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedObject {
    pub name: String,
    pub at: Point,
    pub rotation_degrees: f64,
    pub scale: f64,
    /// With none, it stands on the ground.
    pub height_m: Option<f64>,
    pub model: Option<PathBuf>,
    /// If `None`, the shape is guessed from the name.
    pub shape: Option<ProxyShape>,
    pub markup: Markup,
}

// With `Eq`, an `Arc` compares pointers first, so an untouched list costs nothing to compare.
impl Eq for PlacedObject {}

impl PlacedObject {
    /// With the most paths too, they still fit in the largest XML file that is read.
    pub const MOST: usize = 15_000;

    pub fn new(name: impl Into<String>, at: Point) -> Self {
        Self {
            name: name.into(),
            at,
            rotation_degrees: 0.0,
            scale: 1.0,
            height_m: None,
            model: None,
            shape: None,
            markup: Markup::default(),
        }
    }

    pub fn shown_shape(&self) -> ProxyShape {
        self.shape.unwrap_or_else(|| {
            let name = self.name.to_lowercase();
            let is_named = |words: &[&str]| words.iter().any(|word| name.contains(word));
            match ProxyShape::named_in(&name) {
                _ if is_named(&["lighthouse", "tower", "mill"]) => ProxyShape::Tower,
                Some(shape) => shape,
                None if is_named(&["tree", "oak", "beech", "birch", "broadleaf"]) => {
                    ProxyShape::Broadleaf
                }
                None => ProxyShape::Marker,
            }
        })
    }

    /// No scattered object stands nearer to it than this many map pixels.
    pub fn clearance_px(&self, cell_size_m: f64) -> f64 {
        (10.0 * self.scale.max(0.5) / cell_size_m).min(1000.0)
    }
}

/// Sets the level of the lake that a point lies in.
#[derive(Clone, Debug, PartialEq)]
pub struct LakeLevel {
    pub at: Point,
    pub level_m: f64,
    pub markup: Markup,
}

impl LakeLevel {
    pub const MOST: usize = 1000;
}
