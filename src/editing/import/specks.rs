//! Marks the pixels of a drawing that were not meant as holes. No border between larger areas moves.

use super::HOLE;
use crate::foundation::{Grid, Region};
use crate::model::{TerrainId, TerrainSet};

/// Every patch of fewer than `least` pixels. Pixels connect at their corners too, so a thin river is one patch.
pub fn open(pixels: &mut Grid<TerrainId>, least: usize) {
    let bounds = pixels.region();
    let mut is_in_large = Grid::filled(bounds, false);
    let mut patch = Vec::new();
    for start in bounds.points() {
        let id = pixels[start];
        if id == HOLE || is_in_large[start] {
            continue;
        }
        // A patch is followed only until it proves large, or meets a part of itself that has.
        let (mut next, mut is_large) = (0, false);
        patch.clear();
        patch.push(start);
        pixels[start] = HOLE;
        while next < patch.len() && !is_large {
            for at in around(patch[next], bounds) {
                if pixels[at] == id {
                    is_large |= is_in_large[at];
                    pixels[at] = HOLE;
                    patch.push(at);
                }
            }
            (next, is_large) = (next + 1, is_large || patch.len() >= least);
        }
        for at in patch.iter().filter(|_| is_large) {
            (pixels[*at], is_in_large[*at]) = (id, true);
        }
    }
}

/// Beside ink, a pixel is a blend with it, and can pass for any darker terrain. `spared` ones may be as thin as that.
pub fn widen_holes(pixels: &mut Grid<TerrainId>, spared: TerrainSet) {
    let bounds = pixels.region();
    let holes: Vec<_> = bounds.points().filter(|at| pixels[*at] == HOLE).collect();
    for at in holes.into_iter().flat_map(|hole| around(hole, bounds)) {
        if !spared.contains(pixels[at]) {
            pixels[at] = HOLE;
        }
    }
}

fn around((x, y): (i32, i32), bounds: Region) -> impl Iterator<Item = (i32, i32)> {
    Region::square(x, y, 1)
        .expanded(1)
        .intersection(bounds)
        .points()
}
