use std::sync::Arc;

use super::{Description, TerrainMap};
use crate::foundation::Size;

/// A terrain map, and the description of what its terrains are like.
///
/// Clones share their data, so one is a cheap snapshot.
#[derive(Clone, Debug, PartialEq)]
pub struct Landscape {
    /// Has a terrain for every id in `map`.
    pub(crate) description: Arc<Description>,
    /// The terrains that show.
    pub(crate) map: TerrainMap,
    /// The terrains that give the heights: the same as `map`, except beneath its covers.
    pub(crate) ground: TerrainMap,
}

impl Landscape {
    /// A landscape with no covers painted.
    pub(crate) fn new(description: Description, map: TerrainMap) -> Self {
        Self {
            description: Arc::new(description),
            ground: map.clone(),
            map,
        }
    }

    /// The size of the terrain map.
    #[must_use]
    pub fn size(&self) -> Size {
        self.map.size()
    }

    /// Metres from one map pixel to the next.
    #[must_use]
    pub fn cell_size_m(&self) -> f64 {
        self.description.cell_size_m
    }

    /// The metres that a generated height in 0..=1 stands for.
    #[must_use]
    pub fn metres(&self, height: f32) -> f64 {
        self.description.span.metres(f64::from(height))
    }

    /// What shows, and the ground.
    pub(crate) fn planes(&self) -> [&TerrainMap; 2] {
        [&self.map, &self.ground]
    }

    pub(crate) fn description_mut(&mut self) -> &mut Description {
        Arc::make_mut(&mut self.description)
    }
}
