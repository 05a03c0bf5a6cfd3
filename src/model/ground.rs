//! Maintains the ground layer: it equals the shown layer except beneath covers, and holds no cover.

use super::{Chunk, Description, Landscape, PerLayer, TerrainId, TerrainMap, TerrainSet};
use crate::foundation::Grid;

impl Landscape {
    /// The given ground layer is used only beneath covers. Where it holds a cover, the nearest
    /// ground terrain replaces it.
    pub(crate) fn from_layers(description: Description, layers: PerLayer<TerrainMap>) -> Self {
        let [map, ground] = layers.into_array();
        let mut landscape = Self {
            ground,
            ..Self::new(description, map)
        };
        landscape.settle_all();
        landscape
    }

    /// Updates the ground layer after any edit, given the state before it.
    pub(crate) fn settle_ground(&mut self, before: &Self) {
        let grounds = self.description.grounds();
        if grounds.is_empty()
            || grounds != before.description.grounds()
            || self.size() != before.size()
        {
            return self.settle_all();
        }
        let repainted: Vec<_> = self.map.places_unlike(&before.map).collect();
        for place in repainted {
            self.settle_chunk(place, grounds);
        }
    }

    fn settle_all(&mut self) {
        let grounds = self.description.grounds();
        let Some(first) = self.description.ground_terrains().next() else {
            // With no ground terrain at all, covers use their own heights.
            self.ground = self.map.clone();
            return;
        };
        let first = first.id;
        self.map
            .places_in(self.map.bounds())
            .for_each(|place| self.settle_chunk(place, grounds));
        let present = self.ground.terrains_near(self.ground.bounds());
        if present.ids().any(|id| !grounds.contains(id)) {
            let known: Vec<TerrainId> = present.ids().filter(|id| grounds.contains(*id)).collect();
            self.ground = match known[..] {
                [] => TerrainMap::filled(self.size(), first),
                [only] => TerrainMap::filled(self.size(), only),
                _ => spread(&self.ground, grounds),
            };
        }
    }

    fn settle_chunk(&mut self, place: (i32, i32), grounds: TerrainSet) {
        let (shown, region) = (self.map.chunk(place), self.map.chunk_region(place));
        let is_ground = |id| grounds.contains(id);
        if shown.terrains().all(is_ground) {
            // Set even if it is equal, so that the two layers share the chunk's memory.
            self.ground.set_chunk(place, shown.clone());
            return;
        }
        if !shown.terrains().any(is_ground) {
            return;
        }
        let beneath = self.ground.chunk(place).pixels(region);
        let ground = |shown, beneath| if is_ground(shown) { shown } else { beneath };
        let settled = Chunk::new(shown.pixels(region).zip_map(&beneath, ground));
        if *self.ground.chunk(place) != settled {
            self.ground.set_chunk(place, settled);
        }
    }
}

/// Dilates `grounds` until they fill the map, which must hold at least one of them.
fn spread(map: &TerrainMap, grounds: TerrainSet) -> TerrainMap {
    const STEPS: [(i32, i32); 8] = [
        (-1, 0),
        (1, 0),
        (0, -1),
        (0, 1),
        (-1, -1),
        (1, -1),
        (-1, 1),
        (1, 1),
    ];
    let bounds = map.bounds();
    let mut pixels: Grid<TerrainId> = map.pixels(bounds);
    let is_missing =
        |pixels: &Grid<TerrainId>, x, y| bounds.contains(x, y) && !grounds.contains(pixels[(x, y)]);
    let borders_missing = |&(x, y): &(i32, i32)| {
        let is_gap = |(east, south): &(i32, i32)| is_missing(&pixels, x + east, y + south);
        !is_missing(&pixels, x, y) && STEPS.iter().any(is_gap)
    };
    let mut front: Vec<_> = bounds.points().filter(borders_missing).collect();
    // Taking diagonal steps every other time grows octagons, which are close to circles.
    for steps in [&STEPS[..], &STEPS[..4]].into_iter().cycle() {
        let mut next = Vec::new();
        for (east, south) in steps {
            for &(x, y) in &front {
                if is_missing(&pixels, x + east, y + south) {
                    pixels[(x + east, y + south)] = pixels[(x, y)];
                    next.push((x + east, y + south));
                }
            }
        }
        if next.is_empty() {
            break;
        }
        front = next;
    }
    TerrainMap::from_fn(map.size(), |x, y| pixels[(x, y)])
}
