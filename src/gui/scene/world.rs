use glam::DVec2;

use crate::foundation::{Size, TileKey};
use crate::model::Landscape;

/// The space that the 3D view works in: map pixels, with x east, y up and z south.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct World {
    pub map: Size,
    /// The south-east corner.
    pub extent: DVec2,
    /// From the floor to the ceiling, exaggerated.
    pub height: f64,
    /// Map pixels per metre, clamped so that a tiny or a huge world can still be walked.
    pub metre: f64,
    /// The finest level of tiles.
    pub finest_level: i8,
}

impl World {
    pub const EYE_HEIGHT_M: f64 = 1.7;

    pub fn of(landscape: &Landscape, exaggeration: f32) -> Self {
        let (map, description) = (landscape.size(), &landscape.description);
        let extent = DVec2::from(map.extent_m(1.0)).max(DVec2::ONE);
        let height =
            description.span.length_m() / description.cell_size_m * f64::from(exaggeration);
        Self {
            map,
            extent,
            // Outside these limits, `f32` precision is too low to draw it.
            height: height.clamp(1e-6, 100.0 * extent.max_element()),
            metre: (1.0 / description.cell_size_m)
                .min(extent.max_element() / 50.0)
                .max(0.0005),
            finest_level: TileKey::finest_level(description.cell_size_m),
        }
    }

    pub fn width(&self) -> f64 {
        self.extent.max_element()
    }

    pub fn contains(&self, place: DVec2) -> bool {
        place.cmpge(DVec2::ZERO).all() && place.cmple(self.extent).all()
    }
}
