use crate::foundation::Region;
use crate::foundation::noise::Basis;
use crate::model::{Description, TerrainId, TerrainMap, TerrainSet, WaterKind};

/// The rivers near some pixels. Crumbling must not cut one in two, or off from the sea.
pub struct NearRivers {
    rivers: TerrainSet,
    waters: TerrainSet,
    /// The runs of river pixels nearby.
    stretches: Vec<Region>,
    radius_px: i32,
    basis: Basis,
}

impl NearRivers {
    /// For borders in `pixels` that move by up to `crumble_px`.
    pub fn new(
        description: &Description,
        map: &TerrainMap,
        pixels: Region,
        crumble_px: f64,
    ) -> Self {
        let rivers = description.waters_of(&[WaterKind::River]);
        // Looking further would take long.
        let radius_px = crumble_px.min(64.0) as i32;
        let mut stretches = Vec::new();
        for place in map.places_in(pixels.expanded(radius_px)) {
            let (chunk, region) = (map.chunk(place), map.chunk_region(place));
            if chunk.terrains().any(|id| rivers.contains(id)) {
                for y in region.rows() {
                    let is_river = |&x: &i32| rivers.contains(chunk.get(x, y));
                    for x in region.columns().filter(is_river) {
                        match stretches.last_mut() {
                            Some(Region { top, right, .. }) if (*top, *right) == (y, x) => {
                                *right += 1;
                            }
                            _ => stretches.push(Region::square(x, y, 1)),
                        }
                    }
                }
            }
        }
        Self {
            rivers,
            waters: description.waters(),
            stretches,
            radius_px,
            basis: description.noise,
        }
    }

    /// The share of its step that a pixel of terrain `id` takes. Water takes less near a river, and a river none.
    pub fn freedom(&self, id: TerrainId, x: i32, y: i32) -> f32 {
        if self.rivers.contains(id) {
            return 0.0;
        } else if !self.waters.contains(id) {
            return 1.0;
        }
        let apart = |stretch: &Region| {
            let (near_x, near_y) = stretch.nearest(x, y);
            (x - near_x).pow(2) + (y - near_y).pow(2)
        };
        let nearest = self.stretches.iter().map(apart).min();
        match (
            nearest.filter(|own| *own <= self.radius_px.pow(2)),
            self.basis,
        ) {
            (None, _) => 1.0,
            // This leaves a round notch in the coast, which saved landscapes must keep.
            (Some(_), Basis::Classic) => 0.0,
            // No step is longer than the way to the river, so its mouth stays open.
            (Some(squared), Basis::Isotropic) => {
                squared as f32 / self.radius_px.pow(2).max(1) as f32
            }
        }
    }
}
