//! What is done to a heightmap before it becomes a landscape. `convert` and `mesh` keep the values.

use super::Heightmap;
use crate::files::Warning;
use crate::foundation::{Grid, HeightEncoding, Region, terraces};

impl Heightmap {
    /// Whether it has so few levels that they show as steps.
    pub fn has_steps(&self) -> bool {
        self.encoding == HeightEncoding::Gray8
    }

    /// Crops away large voids at its edge, unless they are to be sea, and smooths its steps if asked.
    pub fn mended(mut self, smooths_steps: bool) -> Self {
        if let Some(outside) = self.outside.take() {
            let area = without(&outside);
            let known = outside.cells().iter().filter(|is_void| !**is_void).count();
            if 10 * area.area() >= 7 * known && !self.falls_to(&outside) {
                self.field.values = self
                    .field
                    .values
                    .reframed(area)
                    .moved_to(area.size().into());
                self.is_verbatim = false;
                let message = format!(
                    "the large voids at its edge are cropped away, which leaves {} samples",
                    area.size()
                );
                self.warnings.push(Warning::new(&self.path, message));
            } else {
                self.outside = Some(outside);
            }
        }
        if smooths_steps && self.has_steps() {
            self.field.values = terraces::smoothed(&self.field.values);
            self.is_verbatim = false;
        }
        self
    }

    /// Whether most of the land beside the voids is among the lowest, as on a coast.
    fn falls_to(&self, outside: &Grid<bool>) -> bool {
        let (values, region) = (&self.field.values, outside.region());
        let [lowest, highest] = values.extremes();
        let is_beside = |&(x, y): &(i32, i32)| {
            !outside[(x, y)]
                && [(-1, 0), (1, 0), (0, -1), (0, 1)]
                    .iter()
                    .any(|(east, south)| outside[region.nearest(x + east, y + south)])
        };
        let votes = region.points().filter(is_beside).map(|at| {
            if values[at] - lowest < 0.08 * (highest - lowest) {
                1
            } else {
                -1
            }
        });
        votes.sum::<i64>() > 0
    }
}

/// A large rectangle with no void: each time, the side with the greatest share of them is shaved off.
fn without(voids: &Grid<bool>) -> Region {
    let mut area = voids.region();
    while !area.is_empty() {
        let cuts = [
            area.split_at_row(area.top + 1),
            area.split_at_column(area.left + 1),
        ]
        .into_iter();
        let far_cuts = [
            area.split_at_row(area.bottom - 1),
            area.split_at_column(area.right - 1),
        ]
        .map(|[rest, side]| [side, rest]);
        let share = |side: Region| {
            side.points().filter(|at| voids[*at]).count() as f64 / side.area() as f64
        };
        match cuts
            .chain(far_cuts)
            .map(|[side, rest]| (share(side), rest))
            .max_by(|a, b| a.0.total_cmp(&b.0))
        {
            Some((share, rest)) if share > 0.0 => area = rest,
            _ => break,
        }
    }
    area
}
