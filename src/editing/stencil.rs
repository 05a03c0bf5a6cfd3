use std::ops::Range;

use crate::foundation::{Region, Size};
use crate::model::{Chunk, Point, TerrainId, TerrainMap};

/// The pixels that a tool is about to paint.
#[derive(Clone, Default)]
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

    /// The runs of a row that starts at column `left`.
    pub fn runs_where(left: i32, inside: impl Iterator<Item = bool>) -> Vec<Range<i32>> {
        let pixels = (left..).zip(inside).filter(|(_, is_inside)| *is_inside);
        merged(pixels.map(|(x, _)| x..x + 1))
    }

    pub fn rectangle(area: Region, bounds: Region) -> Self {
        Self::new(area.intersection(bounds).rows(), |_| vec![area.columns()])
    }

    /// The ellipse inscribed in `area`.
    pub fn ellipse(area: Region, bounds: Region) -> Self {
        let middle = |ends: Range<i32>| f64::from(ends.start + ends.end - 1) / 2.0;
        let (middle_x, middle_y) = (middle(area.columns()), middle(area.rows()));
        let (half_width, half_height) = (area.width() as f64 / 2.0, area.height() as f64 / 2.0);
        Self::new(area.intersection(bounds).rows(), |y| {
            let south = (f64::from(y) - middle_y) / half_height;
            let reach = (half_width * (1.0 - south.powi(2)).sqrt()).max(0.5);
            let run = (middle_x - reach).ceil() as i32..(middle_x + reach).floor() as i32 + 1;
            vec![run]
        })
    }

    pub fn union(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::from_iter(parts);
        parts.retain(|part| !part.rows.is_empty());
        let top = parts.iter().map(|part| part.top).min().unwrap_or(0);
        let mut rows: Vec<Vec<Range<i32>>> = Vec::new();
        for part in parts {
            let first = (part.top - top) as usize;
            rows.resize(rows.len().max(first + part.rows.len()), Vec::new());
            for (row, runs) in rows[first..].iter_mut().zip(part.rows) {
                row.extend(runs);
            }
        }
        for row in &mut rows {
            row.sort_unstable_by_key(|run| run.start);
            *row = merged(row.drain(..));
        }
        Self { top, rows }
    }

    /// Its reflection about the map's centre lines: west to east, north to south, or both.
    pub fn mirrored(&self, [across, down]: [bool; 2], map: Size) -> Self {
        let (mut image, width) = (self.clone(), map.width as i32);
        if across {
            for run in image.rows.iter_mut().flatten() {
                *run = width - run.end..width - run.start;
            }
        }
        if down {
            image.rows.reverse();
            image.top = map.height as i32 - self.top - self.rows.len() as i32;
        }
        image
    }

    /// The bounding box of its pixels within `region`.
    pub fn extent(&self, region: Region) -> Region {
        self.runs_in(region)
            .reduce(Region::union)
            .unwrap_or_default()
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
            let pairs = crossings.chunks_exact(2);
            pairs.map(|pair| pair[0]..pair[1]).collect()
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
        map.places_in(self.extent(map.bounds()))
    }

    pub fn paint(&self, map: &mut TerrainMap, id: TerrainId) {
        self.recolour(map, |_| id);
    }

    /// Maps each terrain under it through `becomes`. Uniform chunks cost almost nothing.
    pub fn recolour(&self, map: &mut TerrainMap, becomes: impl Fn(TerrainId) -> TerrainId) {
        for place in self.places(map) {
            let (region, chunk) = (map.chunk_region(place), map.chunk(place));
            let area: usize = self.runs_in(region).map(Region::area).sum();
            if area == 0 || chunk.terrains().all(|id| becomes(id) == id) {
                continue;
            }
            let first = becomes(chunk.get(region.left, region.top));
            if area == region.area() && chunk.terrains().all(|id| becomes(id) == first) {
                map.set_chunk(place, Chunk::Uniform(first));
            } else {
                map.edit_chunk(place, |pixels| {
                    for run in self.runs_in(region) {
                        for id in pixels.span_mut(run.top, run.columns()) {
                            *id = becomes(*id);
                        }
                    }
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

/// Joins runs that touch or overlap. They must be sorted by their starts.
fn merged(runs: impl Iterator<Item = Range<i32>>) -> Vec<Range<i32>> {
    let mut merged: Vec<Range<i32>> = Vec::new();
    for run in runs.filter(|run| !run.is_empty()) {
        match merged.last_mut() {
            Some(last) if run.start <= last.end => last.end = last.end.max(run.end),
            _ => merged.push(run),
        }
    }
    merged
}
