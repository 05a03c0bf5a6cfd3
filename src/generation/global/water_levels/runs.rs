//! Areas of a map as runs of pixels, so that a large lake costs no more than its outline.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::foundation::{Forest, Region};
use crate::generation::masks::crumble::CrumbledMap;
use crate::model::{Chunk, TerrainSet};

/// Pixels side by side in one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub y: i32,
    pub columns: Range<i32>,
}

/// An 8-connected set of pixels. Its runs are in row-major order.
pub struct Area(pub Vec<Run>);

impl Area {
    /// The connected components of `terrains` on a map with a cell for each pixel. The pixels of `added`
    /// count as inside and those of `taken` as outside; both are given as (y, x).
    pub fn all(
        map: &CrumbledMap,
        terrains: TerrainSet,
        added: &BTreeSet<(i32, i32)>,
        taken: &BTreeSet<(i32, i32)>,
    ) -> Vec<Self> {
        let mut runs = Vec::new();
        for Run { y, columns } in self::runs(map, terrains) {
            let mut start = columns.start;
            let gaps = taken.range((y, columns.start)..(y, columns.end));
            for gap in gaps.map(|(_, x)| *x).chain([columns.end]) {
                let columns = start..gap;
                runs.extend((start < gap).then_some(Run { y, columns }));
                start = gap + 1;
            }
        }
        runs.extend(added.difference(taken).map(|&(y, x)| Run {
            y,
            columns: x..x + 1,
        }));
        let runs = joined(runs);
        // The root of each area is its first run.
        let mut forest = Forest::new(runs.len());
        for (index, run) in runs.iter().enumerate() {
            for above in touching(&runs, run.y - 1, &run.columns) {
                forest.join(index as u32, above as u32);
            }
        }
        let (mut areas, mut area_of) = (Vec::new(), vec![0; runs.len()]);
        for (index, run) in runs.into_iter().enumerate() {
            let first = forest.root(index as u32) as usize;
            if first == index {
                area_of[index] = areas.len();
                areas.push(Self(Vec::new()));
            }
            areas[area_of[first]].0.push(run);
        }
        areas
    }

    /// The area on a coarser grid: the squares of `side` pixels that it overlaps.
    pub fn in_squares(&self, side: i32) -> Self {
        let square = |run: &Run| Run {
            y: run.y / side,
            columns: run.columns.start / side..(run.columns.end - 1) / side + 1,
        };
        Self(joined(self.0.iter().map(square).collect()))
    }

    /// Returns a look-up from a pixel to its index in [`Self::pixels`].
    pub fn numbering(&self) -> impl Fn(i32, i32) -> Option<usize> {
        let starts = self.0.iter().scan(0, |next, run| {
            Some(std::mem::replace(next, *next + run.columns.len()))
        });
        let starts: Vec<usize> = starts.collect();
        move |x, y| {
            let run = self.run_at(x, y)?;
            Some(starts[run] + (x - self.0[run].columns.start) as usize)
        }
    }

    pub fn pixel_count(&self) -> usize {
        self.0.iter().map(|run| run.columns.len()).sum()
    }

    pub fn pixels(&self) -> impl Iterator<Item = (i32, i32)> {
        self.0
            .iter()
            .flat_map(|run| run.columns.clone().map(|x| (x, run.y)))
    }

    /// The pixels within `bounds` that touch it from outside. Some come more than once.
    pub fn rim(&self, bounds: Region) -> Vec<(i32, i32)> {
        let mut rim = Vec::new();
        for run in &self.0 {
            for y in run.y - 1..=run.y + 1 {
                let mut from = run.columns.start - 1;
                for other in &self.0[touching(&self.0, y, &run.columns)] {
                    rim.extend((from..other.columns.start).map(|x| (x, y)));
                    from = other.columns.end;
                }
                rim.extend((from..=run.columns.end).map(|x| (x, y)));
            }
        }
        rim.retain(|&(x, y)| bounds.contains(x, y));
        rim
    }

    /// How many pixels a point lies from it, along the further axis, if that is at most `limit`.
    pub fn distance_within(&self, (x, y): (i32, i32), limit: i32) -> Option<i32> {
        let first = self.0.partition_point(|run| run.y < y - limit);
        let near = self.0[first..].iter().take_while(|run| run.y <= y + limit);
        let apart = |run: &Run| {
            (run.y - y)
                .abs()
                .max(run.columns.start - x)
                .max(x + 1 - run.columns.end)
        };
        near.map(apart).min().filter(|apart| *apart <= limit)
    }

    /// Which of its runs holds a pixel.
    fn run_at(&self, x: i32, y: i32) -> Option<usize> {
        let runs = &self.0;
        let index = runs.partition_point(|run| (run.y, run.columns.end) <= (y, x));
        let run = runs.get(index)?;
        (run.y == y && run.columns.start <= x).then_some(index)
    }
}

/// Sorts `runs`, and merges those that touch within a row.
fn joined(mut runs: Vec<Run>) -> Vec<Run> {
    runs.sort_by_key(|run| (run.y, run.columns.start));
    runs.dedup_by(|next, run| {
        let touches = run.y == next.y && run.columns.end >= next.columns.start;
        if touches {
            run.columns.end = run.columns.end.max(next.columns.end);
        }
        touches
    });
    runs
}

/// The runs of row `y` that lie within a pixel of `columns`.
fn touching(runs: &[Run], y: i32, columns: &Range<i32>) -> Range<usize> {
    runs.partition_point(|run| (run.y, run.columns.end) < (y, columns.start))
        ..runs.partition_point(|run| (run.y, run.columns.start) <= (y, columns.end))
}

pub fn runs(map: &CrumbledMap, terrains: TerrainSet) -> Vec<Run> {
    let places = map.cells().squares(Chunk::SIDE);
    let mut runs: Vec<Run> = Vec::new();
    for row in places.rows() {
        let square = |column| Region::square(column, row, Chunk::SIDE).intersection(map.cells());
        let holding: Vec<i32> = places
            .columns()
            .filter(|&column| map.terrains_near(square(column)).overlaps(terrains))
            .collect();
        for y in square(0).rows() {
            let mut add = |columns: Range<i32>| match runs.last_mut() {
                Some(last) if (last.y, last.columns.end) == (y, columns.start) => {
                    last.columns.end = columns.end;
                }
                _ => runs.push(Run { y, columns }),
            };
            for &column in &holding {
                let (chunk, columns) = (map.chunk(column, row), square(column).columns());
                let is_ours = |id| terrains.contains(id);
                if chunk.terrains().all(is_ours) {
                    add(columns);
                } else if chunk.terrains().any(is_ours) {
                    columns
                        .filter(|&x| is_ours(chunk.get(x, y)))
                        .for_each(|x| add(x..x + 1));
                }
            }
        }
    }
    runs
}
