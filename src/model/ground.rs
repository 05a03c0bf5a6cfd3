//! Keeps the ground layer valid: the same as what shows, except beneath covers, and never a cover.

use super::{Chunk, Description, Landscape, PerLayer, TerrainId, TerrainMap, TerrainSet};
use crate::foundation::Grid;

impl Landscape {
    /// The ground layer counts only beneath covers. Where it holds no ground, the nearest stands in.
    pub(crate) fn from_layers(description: Description, layers: PerLayer<TerrainMap>) -> Self {
        let [map, ground] = layers.into_array();
        let mut landscape = Self {
            ground,
            ..Self::new(description, map)
        };
        landscape.settle_all();
        landscape
    }

    /// Brings the ground into line after any edit, given the state before it.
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
        let Some(first) = self
            .description
            .terrains
            .iter()
            .find(|terrain| terrain.kind.is_ground())
        else {
            // With nothing to lie on, covers take their own heights.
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
        let settled = if shown.terrains().all(|id| grounds.contains(id)) {
            // Even in place of an equal one, so that the two share their memory.
            self.ground.set_chunk(place, shown.clone());
            return;
        } else if shown.terrains().any(|id| grounds.contains(id)) {
            let beneath = self.ground.chunk(place).pixels(region);
            Chunk::new(shown.pixels(region).zip_map(&beneath, |shown, beneath| {
                if grounds.contains(shown) {
                    shown
                } else {
                    beneath
                }
            }))
        } else {
            return;
        };
        if *self.ground.chunk(place) != settled {
            self.ground.set_chunk(place, settled);
        }
    }
}

/// Gives every other pixel the nearest of `grounds`, of which `map` has some.
pub fn spread(map: &TerrainMap, grounds: TerrainSet) -> TerrainMap {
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
    let mut front: Vec<(i32, i32)> = bounds
        .points()
        .filter(|&(x, y)| {
            !is_missing(&pixels, x, y)
                && STEPS
                    .iter()
                    .any(|(east, south)| is_missing(&pixels, x + east, y + south))
        })
        .collect();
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
