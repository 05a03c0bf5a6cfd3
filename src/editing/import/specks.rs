//! Turns a drawing's stray pixels into holes to be filled. Borders between larger areas stay put.

use super::HOLE;
use crate::foundation::{Grid, Region};
use crate::model::{TerrainId, TerrainSet};

/// Area opening: marks each 8-connected patch of fewer than `least` pixels as a hole. Diagonal
/// connections keep a thin river in one patch.
pub fn open(pixels: &mut Grid<TerrainId>, least: usize) {
    let bounds = pixels.region();
    let mut is_in_large = Grid::filled(bounds, false);
    let mut patch = Vec::new();
    for start in bounds.points() {
        let id = pixels[start];
        if id == HOLE || is_in_large[start] {
            continue;
        }
        // The search stops once the patch is large, or reaches pixels already known to be in a
        // large one.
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

/// Dilates the holes by a pixel, since pixels blended with ink can pass for a darker terrain.
/// Terrains in `spared` are kept, because they may be only that wide.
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
    let square = Region::square(x, y, 1).expanded(1);
    square.intersection(bounds).points()
}
