use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::stencil::Stencil;
use crate::foundation::noise::Noise;
use crate::foundation::{Region, Sampling};
use crate::model::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    Round,
    Square,
    /// Round, with an edge like a coast's.
    Ragged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brush {
    pub shape: Shape,
    /// Its width.
    pub size_px: u32,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            shape: Shape::Round,
            size_px: 170,
        }
    }
}

impl Brush {
    pub const MAX_SIZE_PX: u32 = 16_385;
    pub const LINE_PX: u32 = 4;

    /// Where a dab at `pointer` is centred, so that it is exactly its size across.
    pub fn centre(self, pointer: Point) -> Point {
        let is_even = self.size_px.is_multiple_of(2);
        let half = if is_even { 0.5 } else { 0.0 };
        let snap = |at: f64| (at + 0.5 - half).floor() + half;
        Point::new(snap(pointer.x), snap(pointer.y))
    }

    /// About a fifth larger or smaller.
    pub fn resized(self, larger: bool) -> Self {
        let size_px = if larger {
            self.size_px + (self.size_px / 5).max(1)
        } else {
            self.size_px.saturating_sub((self.size_px / 6).max(1))
        };
        Self {
            size_px: size_px.clamp(1, Self::MAX_SIZE_PX),
            ..self
        }
    }

    /// The pixels in the rows of `bounds` that the brush passes over on a straight line.
    pub(super) fn sweep(self, from: Point, to: Point, bounds: Region) -> Stencil {
        // A brush of 4 pixels or less is too narrow for a ragged edge.
        if self.shape == Shape::Ragged && self.size_px > 4 {
            return self.ragged_sweep(from, to, bounds);
        }
        let (from, to) = (self.centre(from), self.centre(to));
        // A hair under half the size, so that a pixel exactly on the rim stays out.
        let radius = f64::from(self.size_px) / 2.0 - 1e-6;
        let rows = pixels_between(from.y.min(to.y) - radius, from.y.max(to.y) + radius);
        let area = Region::new(bounds.columns(), rows).intersection(bounds);
        Stencil::new(area.rows(), |y| {
            vec![self.span(from, to, radius, f64::from(y))]
        })
    }

    /// The noise is fixed to the map, not to the brush, so overlapping dabs agree on the edge.
    fn ragged_sweep(self, from: Point, to: Point, bounds: Region) -> Stencil {
        const SWING: f64 = 0.55;
        let radius = f64::from(self.size_px) / 2.0;
        let widest = Self {
            shape: Shape::Round,
            size_px: (f64::from(self.size_px) * (1.0 + SWING)) as u32 + 2,
        }
        .sweep(from, to, bounds);
        let area = widest.extent(bounds);
        let noise = Noise::new(&[], 1.3 * radius, Noise::ALL_OCTAVES).with_roughness(0.55);
        let sampling = Sampling::anchored(bounds.size(), 1.0);
        let mut rows = noise.rows(&sampling, area.columns());
        let (east, south) = (to.x - from.x, to.y - from.y);
        let per_length = 1.0 / (east * east + south * south).max(1e-9);
        Stencil::new(area.rows(), |y| {
            let row = Region::new(area.columns(), y..y + 1);
            let columns = widest.extent(row).columns();
            if columns.is_empty() {
                return Vec::new();
            }
            let is_inside = |(x, noise): (i32, &f32)| {
                let (x, y) = (f64::from(x) - from.x, f64::from(y) - from.y);
                let t = ((x * east + y * south) * per_length).clamp(0.0, 1.0);
                (x - t * east).powi(2) + (y - t * south).powi(2)
                    < (radius * (1.0 + SWING * f64::from(*noise))).powi(2)
            };
            let noise = rows.row(y, columns.clone());
            Stencil::runs_where(columns.start, columns.zip(noise).map(is_inside))
        })
    }

    /// The pixels of row `y` that a sweep covers. The swept shape is convex, so they are one run.
    fn span(self, from: Point, to: Point, radius: f64, y: f64) -> Range<i32> {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let is_level = dy == 0.0;
        // The line parameter, from 0 to 1, at which the brush's centre crosses a row.
        let t_at = |row: f64| ((row - from.y) / dy).clamp(0.0, 1.0);
        let end = |side: f64| {
            // The parameter at which the brush reaches furthest to this side on row `y`.
            let t = match self.shape {
                _ if is_level => f64::from(dx * side > 0.0),
                Shape::Round | Shape::Ragged => {
                    t_at(y + side * radius * dx * dy.signum() / dx.hypot(dy))
                }
                Shape::Square => t_at(y + side * radius * dx.signum() * dy.signum()),
            };
            let below = y - (from.y + dy * t);
            let half_width = match self.shape {
                Shape::Round | Shape::Ragged => (radius * radius - below * below).max(0.0).sqrt(),
                Shape::Square => radius,
            };
            from.x + dx * t + side * half_width
        };
        pixels_between(end(-1.0), end(1.0))
    }
}

fn pixels_between(low: f64, high: f64) -> Range<i32> {
    low.ceil() as i32..(high.floor() + 1.0) as i32
}
