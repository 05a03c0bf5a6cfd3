//! Decides which terrain each pixel of a picture means.
//!
//! An exact map colour always wins. A stray pixel whose colour is a blend of the terrains around it
//! goes to one of those, and any other to the nearest colour.

mod blend;
mod matcher;
mod strays;
mod surroundings;

use self::blend::blended_from;
use self::matcher::{Fit, Matcher};
use self::strays::Strays;
use self::surroundings::Surroundings;
use super::picture::Pixels;
use crate::foundation::Rgb;
use crate::model::{Chunk, TerrainMap};

/// A terrain's id is the index of its colour, and a transparent pixel gets the first.
pub fn classify(pixels: &Pixels, colours: &[Rgb]) -> (TerrainMap, Option<Strays>) {
    let mut matcher = Matcher::new(colours);
    // The chunks with strays in them, which are the only ones that need more thought.
    let mut doubtful = Vec::new();
    let mut map = TerrainMap::from_fn(pixels.size, |x, y| {
        let found = matcher.find(pixels.get(x, y));
        if found.fit != Fit::Exact && doubtful.last() != Some(&Chunk::place_of(x, y)) {
            doubtful.push(Chunk::place_of(x, y));
        }
        found.id
    });
    if doubtful.is_empty() {
        return (map, None);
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
