//! Which terrains lie around a stray pixel.
//!
//! An *anchor* is a pixel whose terrain is certain. A breadth-first flood fill spreads each anchor's
//! terrain through the other pixels, each of which keeps the first three terrains that reach it.

use std::collections::VecDeque;

use super::matcher::{Fit, Matcher};
use crate::files::codecs::picture::Pixels;
use crate::foundation::{Grid, Region};
use crate::model::{Chunk, TerrainId, TerrainMap};

pub struct Surroundings {
    bounds: Region,
    /// By chunk, and then by pixel. `None` at either level is an anchor.
    chunks: Grid<Option<Grid<Option<Around>>>>,
}

/// Up to three terrains, nearest first.
#[derive(Clone, Copy, Default)]
struct Around {
    ids: [TerrainId; 3],
    count: u8,
}

impl Surroundings {
    /// `nearest` has each pixel's nearest colour, and is exact outside the `doubtful` chunks.
    pub fn new(
        pixels: &Pixels,
        matcher: &mut Matcher,
        nearest: &TerrainMap,
        doubtful: &[(i32, i32)],
    ) -> Self {
        let bounds = nearest.bounds();
        let mut chunks = Grid::from_fn(bounds.squares(Chunk::SIDE), |_, _| None);
        for &place in doubtful {
            chunks[place] = Some(Grid::from_fn(nearest.chunk_region(place), |x, y| {
                let found = matcher.find(pixels.get(x, y));
                let is_anchor = match found.fit {
                    Fit::Transparent => true,
                    Fit::Exact | Fit::Faded => !is_on_a_ramp(pixels, x, y),
                    // A thin fringe along a border can come near a third colour by chance.
                    Fit::Near => {
                        let agrees = |(x, y)| nearest.get(x, y) == found.id;
                        neighbours(x, y).into_iter().all(agrees) && !is_on_a_ramp(pixels, x, y)
                    }
                    Fit::Far => false,
                };
                (!is_anchor).then(Around::default)
            }));
        }
        let mut surroundings = Self { bounds, chunks };
        surroundings.spread(nearest, doubtful);
        surroundings
    }

    /// The terrains around a pixel, nearest first. Empty for an anchor.
    pub fn around(&self, x: i32, y: i32) -> &[TerrainId] {
        self.get(x, y).map_or(&[], Around::terrains)
    }

    fn spread(&mut self, nearest: &TerrainMap, doubtful: &[(i32, i32)]) {
        let mut front = VecDeque::new();
        let points = |&place| nearest.chunk_region(place).points();
        for (x, y) in doubtful.iter().flat_map(points) {
            if self.get(x, y).is_none() {
                continue;
            }
            for (from_x, from_y) in neighbours(x, y) {
                if self.bounds.contains(from_x, from_y) && self.get(from_x, from_y).is_none() {
                    front.extend(self.add(x, y, nearest.get(from_x, from_y)));
                }
            }
        }
        while let Some((x, y, id)) = front.pop_front() {
            for (x, y) in neighbours(x.into(), y.into()) {
                if self.bounds.contains(x, y) {
                    front.extend(self.add(x, y, id));
                }
            }
        }
    }

    fn get(&self, x: i32, y: i32) -> Option<&Around> {
        self.chunks[Chunk::place_of(x, y)].as_ref()?[(x, y)].as_ref()
    }

    /// Records `id` at a pixel. Returns both for the queue if the pixel lacked it and had room.
    fn add(&mut self, x: i32, y: i32, id: TerrainId) -> Option<(u16, u16, TerrainId)> {
        let around = self.chunks[Chunk::place_of(x, y)].as_mut()?[(x, y)].as_mut()?;
        if around.terrains().contains(&id) {
            return None;
        }
        *around.ids.get_mut(usize::from(around.count))? = id;
        around.count += 1;
        Some((x as u16, y as u16, id))
    }
}

impl Around {
    fn terrains(&self) -> &[TerrainId] {
        &self.ids[..usize::from(self.count)]
    }
}

fn neighbours(x: i32, y: i32) -> [(i32, i32); 4] {
    [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
}

/// Whether the pixel is part of a colour gradient, such as an anti-aliased edge.
fn is_on_a_ramp(pixels: &Pixels, x: i32, y: i32) -> bool {
    let here = pixels.colour(x, y).0;
    let step = |dx: i32, dy: i32| {
        let there = pixels.colour(x + dx, y + dy).0;
        [0, 1, 2].map(|i| i32::from(there[i]) - i32::from(here[i]))
    };
    let is_between = |(dx, dy): (i32, i32)| {
        let (before, after) = (step(-dx, -dy), step(dx, dy));
        (0..3).map(|i| before[i] * after[i]).sum::<i32>() < 0
    };
    [(1, 0), (0, 1), (2, 0), (0, 2)].into_iter().any(is_between)
}
