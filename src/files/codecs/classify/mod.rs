//! Decides which terrain each pixel of a picture means.
//!
//! An exact map colour always wins. A stray pixel whose colour is a blend of the terrains around it
//! goes to one of those, and any other to the nearest colour.

mod blend;
mod exact;
mod matcher;
mod strays;
mod surroundings;

use std::sync::{Mutex, PoisonError};

use self::blend::blended_from;
use self::exact::exact_chunk;
pub use self::exact::exact_png;
use self::matcher::{Fit, Matcher};
use self::strays::Strays;
use self::surroundings::Surroundings;
use super::picture::Pixels;
use crate::foundation::{Grid, Rgb};
use crate::model::{Chunk, TerrainId, TerrainMap};

/// A terrain's id is the index of its colour, and a transparent pixel gets the first.
pub fn classify(pixels: &Pixels, colours: &[Rgb]) -> (TerrainMap, Option<Strays>) {
    // Only the chunks that contain stray pixels need the slow path.
    let doubtful = Mutex::new(Vec::new());
    let mut map = TerrainMap::from_chunks(pixels.size, |region| {
        exact_chunk(pixels, 0, colours, region).unwrap_or_else(|| {
            let mut doubtful = doubtful.lock().unwrap_or_else(PoisonError::into_inner);
            doubtful.push(Chunk::place_of(region.left, region.top));
            Chunk::Uniform(TerrainId::default())
        })
    });
    let mut doubtful = doubtful
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    if doubtful.is_empty() {
        return (map, None);
    }
    doubtful.sort_unstable_by_key(|&(column, row)| (row, column));
    let mut matcher = Matcher::new(colours);
    for &place in &doubtful {
        let nearest = Grid::from_fn(map.chunk_region(place), |x, y| {
            matcher.find(pixels.get(x, y)).id
        });
        map.set_chunk(place, Chunk::new(nearest));
    }
    let surroundings = Surroundings::new(pixels, &mut matcher, &map, &doubtful);
    let mut strays = Strays::default();
    for place in doubtful {
        map.edit_chunk(place, |ids| {
            for (x, y) in ids.region().points() {
                let (colour, fit) = (pixels.colour(x, y), matcher.find(pixels.get(x, y)).fit);
                if fit != Fit::Exact {
                    strays.add((fit != Fit::Transparent).then_some(colour), x, y);
                }
                if matches!(fit, Fit::Near | Fit::Far)
                    && let Some(id) = blended_from(colour, surroundings.around(x, y), colours)
                {
                    ids[(x, y)] = id;
                }
            }
        });
    }
    (map, Some(strays))
}
