use std::ops::Range;

use super::Point;
use crate::foundation::Region;
use crate::model::{Chunk, TerrainId, TerrainMap};

/// The pixels that a tool is about to paint.
pub struct Stencil {
    top: i32,
    /// The runs of each row from `top` down. Those of one row do not overlap.
    rows: Vec<Vec<Range<i32>>>,
}

impl Stencil {
    pub fn new(rows: Range<i32>, runs: impl FnMut(i32) -> Vec<Range<i32>>) -> Self {
        Self {
            top: rows.start,
            rows: rows.map(runs).collect(),
        }
    }

    /// The pixels of `bounds` inside a closed outline.
    pub fn within(outline: &[Point], bounds: Region) -> Self {
        let mut crossings = vec![Vec::new(); bounds.height()];
        for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let rows = from.y.min(to.y).ceil() as i32..from.y.max(to.y).ceil() as i32;
            for y in Region::new(0..1, rows).intersection(bounds).rows() {
                let x = from.x + (to.x - from.x) * (f64::from(y) - from.y) / (to.y - from.y);
                crossings[(y - bounds.top) as usize].push(x.ceil() as i32);
            }
        }
        Self::new(bounds.rows(), |y| {
            let crossings = &mut crossings[(y - bounds.top) as usize];
            crossings.sort_unstable();
            crossings
                .chunks_exact(2)
                .map(|pair| pair[0]..pair[1])
                .collect()
        })
    }

    /// Its runs within `region`, each one row high.
    fn runs_in(&self, region: Region) -> impl Iterator<Item = Region> + Clone {
        let rows = region.top.max(self.top)..region.bottom.min(self.top + self.rows.len() as i32);
        rows.flat_map(|y| {
            self.rows[(y - self.top) as usize]
                .iter()
                .map(move |run| Region::new(run.clone(), y..y + 1))
        })
        .map(move |run| run.intersection(region))
        .filter(|run| !run.is_empty())
    }

    fn places(&self, map: &TerrainMap) -> impl Iterator<Item = (i32, i32)> + use<> {
        map.places_in(
            self.runs_in(map.bounds())
                .reduce(Region::union)
                .unwrap_or_default(),
        )
    }

    pub fn paint(&self, map: &mut TerrainMap, id: TerrainId) {
        for place in self.places(map) {
            let region = map.chunk_region(place);
            let painted_area: usize = self.runs_in(region).map(Region::area).sum();
            if painted_area == region.area() {
                map.set_chunk(place, Chunk::Uniform(id));
            } else if painted_area > 0 && *map.chunk(place) != Chunk::Uniform(id) {
                map.edit_chunk(place, |pixels| {
                    self.runs_in(region)
                        .for_each(|run| pixels.span_mut(run.top, run.columns()).fill(id));
                });
            }
        }
    }

    /// Gives each pixel the terrain that `choose` picks, from its place and what is there.
    pub fn repaint(
        &self,
        map: &mut TerrainMap,
        choose: impl Fn((i32, i32), TerrainId) -> TerrainId,
    ) {
        for place in self.places(map) {
            let runs = self.runs_in(map.chunk_region(place));
            if runs.clone().next().is_some() {
                map.edit_chunk(place, |pixels| {
                    runs.flat_map(Region::points)
                        .for_each(|at| pixels[at] = choose(at, pixels[at]));
                });
            }
        }
    }
}
