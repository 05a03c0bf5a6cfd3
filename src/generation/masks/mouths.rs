use crate::foundation::Region;
use crate::model::{Description, TerrainId, TerrainMap, TerrainSet, WaterKind};

/// The water that crumbling must leave, so as not to cut a river in two or off from the sea.
pub struct Mouths {
    rivers: TerrainSet,
    waters: TerrainSet,
    /// The runs of river pixels nearby.
    stretches: Vec<Region>,
    radius_px: i32,
}

impl Mouths {
    /// For borders in `pixels` that move by up to `crumble_px`.
    pub fn near(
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
        }
    }

    /// Whether a pixel of terrain `id` is a river, or other water near one.
    pub fn hold(&self, id: TerrainId, x: i32, y: i32) -> bool {
        let is_near = |stretch: &Region| {
            let (near_x, near_y) = stretch.nearest(x, y);
            (x - near_x).pow(2) + (y - near_y).pow(2) <= self.radius_px.pow(2)
        };
        self.rivers.contains(id) || (self.waters.contains(id) && self.stretches.iter().any(is_near))
    }
}
