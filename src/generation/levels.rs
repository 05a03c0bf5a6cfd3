use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::foundation::Region;
use crate::model::{Description, Water, WaterKind};

/// A sea's level, clamped to 0..=1. `None` for lakes and rivers.
pub fn sea_level(water: &Water, description: &Description) -> Option<f32> {
    (water.kind == WaterKind::Sea)
        .then(|| description.span.height(water.level_m).clamp(0.0, 1.0) as f32)
}

/// The water's depth as a fraction of the height range.
pub fn depth(water: &Water, description: &Description) -> f32 {
    (water.depth_m / description.span.length_m()).min(1.0) as f32
}

/// How far from its point a lake level looks for its lake, whose shore crumbling may have moved.
pub fn lake_search_px(description: &Description) -> i32 {
    let lakes = description
        .terrains
        .iter()
        .filter(|each| each.kind.water_kind() == Some(WaterKind::Lake));
    lakes
        .map(|lake| lake.edge.crumble_px as i32)
        .max()
        .unwrap_or(0)
        + 1
}

/// The surface of every lake and river pixel, from 0 to 1.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Levels {
    /// By row, each from west to east. It may end before the map does.
    rows: Vec<Vec<Stretch>>,
}

/// Pixels side by side at one level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stretch {
    columns: Range<i32>,
    level: f32,
}

impl Levels {
    pub(super) fn add(&mut self, y: i32, columns: Range<i32>, level: f32) {
        self.rows
            .resize_with(self.rows.len().max(y as usize + 1), Vec::new);
        self.rows[y as usize].push(Stretch { columns, level });
    }

    /// Sorts the rows for binary search. Call it after the last [`Self::add`].
    pub(super) fn sorted(mut self) -> Self {
        for row in &mut self.rows {
            row.sort_unstable_by_key(|stretch| stretch.columns.start);
        }
        self
    }

    fn row(&self, y: i32) -> &[Stretch] {
        self.rows.get(y as usize).map_or(&[], Vec::as_slice)
    }

    /// The level of the first water within `columns` of row `y`.
    fn first_in(&self, y: i32, columns: Range<i32>) -> Option<f32> {
        let row = self.row(y);
        let stretch =
            row.get(row.partition_point(|stretch| stretch.columns.end <= columns.start))?;
        (stretch.columns.start < columns.end).then_some(stretch.level)
    }

    pub fn at(&self, x: i32, y: i32) -> Option<f32> {
        self.first_in(y, x..x + 1)
    }

    /// The level of the water that is nearest to a pixel, within `limit` pixels.
    pub fn near(&self, (x, y): (i32, i32), limit: i32) -> Option<f32> {
        (0..=limit)
            .find_map(|by| (y - by..=y + by).find_map(|y| self.first_in(y, x - by..x + by + 1)))
    }

    /// The level of a cell of a strided map. Such a cell can take its water from a nearby pixel, so those are searched too.
    pub fn of_cell(&self, (x, y): (i32, i32), stride_px: i32) -> Option<f32> {
        let (x, y, aside) = (x * stride_px, y * stride_px, 2 * (stride_px - 1));
        let mut rows = (0..=aside).flat_map(|by| [y - by, y + by]);
        self.at(x, y)
            .or_else(|| rows.find_map(|y| self.first_in(y, x - aside..x + aside + 1)))
    }

    /// The level at a position in pixels, from those of the four cells around it that have one.
    pub fn between(&self, position_px: [f64; 2], stride_px: i32) -> Option<f32> {
        let position = position_px.map(|px| px / f64::from(stride_px));
        let [x, y] = position.map(|at| at as i32);
        let [east, south] = [position[0] - f64::from(x), position[1] - f64::from(y)];
        let (mut sum, mut total) = (0.0, 0.0);
        for (cell, weight) in [
            ((x, y), (1.0 - east) * (1.0 - south)),
            ((x + 1, y), east * (1.0 - south)),
            ((x, y + 1), (1.0 - east) * south),
            ((x + 1, y + 1), east * south),
        ] {
            if weight > 0.0
                && let Some(level) = self.of_cell(cell, stride_px)
            {
                sum += weight * f64::from(level);
                total += weight;
            }
        }
        (total > 0.0).then(|| (sum / total) as f32)
    }

    /// The lowest level of the stretches whose middle pixel passes a test.
    pub fn lowest(&self, test: impl Fn(i32, i32) -> bool) -> Option<f32> {
        let middle = |stretch: &Stretch| stretch.columns.start.midpoint(stretch.columns.end);
        (0..)
            .zip(&self.rows)
            .flat_map(|(y, row)| row.iter().map(move |stretch| (y, stretch)))
            .filter(|(y, stretch)| test(middle(stretch), *y))
            .map(|(_, stretch)| stretch.level)
            .reduce(f32::min)
    }

    /// Boxes around all the pixels whose level differs, or that only one of the two has.
    pub fn differences(&self, other: &Self) -> Vec<Region> {
        let mut boxes: Vec<Region> = Vec::new();
        for y in 0..self.rows.len().max(other.rows.len()) as i32 {
            for [ours, theirs] in [[self.row(y), other.row(y)], [other.row(y), self.row(y)]] {
                let is_shared = |stretch: &&Stretch| {
                    theirs.get(theirs.partition_point(|s| s.columns.start < stretch.columns.start))
                        == Some(stretch)
                };
                for stretch in ours.iter().filter(|stretch| !is_shared(stretch)) {
                    let changed = Region::new(stretch.columns.clone(), y..y + 1);
                    // Small boxes that lie together are joined, to keep the list short.
                    let is_near =
                        |b: &&mut Region| b.height() < 32 && b.expanded(16).overlaps(changed);
                    match boxes.iter_mut().rev().take(8).find(is_near) {
                        Some(near) => *near = near.union(changed),
                        None => boxes.push(changed),
                    }
                }
            }
        }
        boxes
    }
}
