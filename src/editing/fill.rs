//! Flood fill, a chunk at a time, so that large uniform areas cost almost nothing.

use std::collections::BTreeMap;

use super::import::Drawing;
use crate::foundation::Grid;
use crate::model::{Chunk, TerrainId, TerrainMap, Tracing};

type Pixel = (i32, i32);

/// Fills the area of one terrain around `start`. It does not leak through diagonal lines.
pub fn fill(map: &mut TerrainMap, start: Pixel, new: TerrainId) {
    let old = map.get(start.0, start.1);
    if old == new || !map.bounds().contains(start.0, start.1) {
        return;
    }
    let place_of = |(x, y): Pixel| Chunk::place_of(x, y);
    let mut waiting = BTreeMap::from([(place_of(start), vec![start])]);
    while let Some((place, seeds)) = waiting.pop_first() {
        let region = map.chunk_region(place);
        let mut spilled = Vec::new();
        if *map.chunk(place) == Chunk::Uniform(old) {
            map.set_chunk(place, Chunk::Uniform(new));
            for y in [region.top - 1, region.bottom] {
                spilled.extend(region.columns().map(|x| (x, y)));
            }
            for x in [region.left - 1, region.right] {
                spilled.extend(region.rows().map(|y| (x, y)));
            }
        } else {
            map.edit_chunk(place, |pixels| spilled = flood(pixels, seeds, old, new));
        }
        spilled.retain(|&(x, y)| map.bounds().contains(x, y) && map.get(x, y) == old);
        for side in spilled.chunk_by(|a, b| place_of(*a) == place_of(*b)) {
            waiting.entry(place_of(side[0])).or_default().extend(side);
        }
    }
}

/// The same, within the area of the tracing that `start` is in.
pub fn fill_traced(map: &mut TerrainMap, start: Pixel, new: TerrainId, tracing: &Tracing) {
    const FENCE: TerrainId = TerrainId(u8::MAX);
    let picture = &tracing.picture;
    let (areas, size) = (
        picture
            .areas
            .get_or_init(|| Drawing::of(&picture.pixels, None).find_areas()),
        map.size(),
    );
    let areas_at = |at| {
        tracing
            .shares_at(at, size)
            .map(|shares| [&areas.ids, &areas.hosts].map(|ids| ids[areas.pixel_at(shares)]))
    };
    let own = areas_at(start).map(|[own, _]| own);
    let is_inside = |at| {
        areas_at(at).map_or(own.is_none(), |ids| {
            own.is_some_and(|own| ids.contains(&own))
        })
    };
    let mut fenced = TerrainMap::from_chunks(size, |region| {
        let pixels = map.pixels(region);
        Chunk::new(Grid::from_fn(region, |x, y| {
            if is_inside((x, y)) {
                pixels[(x, y)]
            } else {
                FENCE
            }
        }))
    });
    let before = fenced.clone();
    fill(&mut fenced, start, new);
    for place in fenced.places_unlike(&before) {
        let filled = fenced.pixels(fenced.chunk_region(place));
        map.edit_chunk(place, |pixels| {
            pixels.update(&filled, |old, id| if id == FENCE { old } else { id });
        });
    }
}

/// Fills within one chunk, and returns the pixels just outside it that the fill reached.
fn flood(
    pixels: &mut Grid<TerrainId>,
    mut seeds: Vec<Pixel>,
    old: TerrainId,
    new: TerrainId,
) -> Vec<Pixel> {
    let mut spilled = Vec::new();
    while let Some((x, y)) = seeds.pop() {
        if !pixels.region().contains(x, y) {
            spilled.push((x, y));
        } else if pixels[(x, y)] == old {
            pixels[(x, y)] = new;
            seeds.extend([(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]);
        }
    }
    spilled
}
