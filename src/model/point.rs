use serde::{Deserialize, Serialize};

use super::parameter::place::X;
use crate::foundation::{Region, Size};

/// A place on the map, in pixels. Whole numbers are pixel centres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn distance(self, other: Self) -> f64 {
        // Not `hypot`, whose last bit differs between platforms.
        let (east, south) = (self.x - other.x, self.y - other.y);
        (east * east + south * south).sqrt()
    }

    /// How far along a segment its nearest point is, from 0 to 1.
    pub fn share_along(self, [from, to]: [Self; 2]) -> f64 {
        let (east, south) = (to.x - from.x, to.y - from.y);
        let along = (self.x - from.x) * east + (self.y - from.y) * south;
        (along / (east * east + south * south).max(1e-18)).clamp(0.0, 1.0)
    }

    pub fn distance_to_segment(self, [from, to]: [Self; 2]) -> f64 {
        self.distance(from.towards(to, self.share_along([from, to])))
    }

    /// The point `share` of the way from `from` to `to` on a centripetal Catmull-Rom spline, which never loops.
    pub fn on_spline([before, from, to, after]: [Self; 4], share: f64) -> Self {
        if share <= 0.0 || share >= 1.0 {
            return if share <= 0.0 { from } else { to };
        }
        let [early, own, late] =
            [(before, from), (from, to), (to, after)].map(|(a, b)| a.distance(b).sqrt().max(1e-3));
        let t = own * share;
        let first = before.towards(from, 1.0 + t / early);
        let second = from.towards(to, share);
        let third = to.towards(after, (t - own) / late);
        first
            .towards(second, (early + t) / (early + own))
            .towards(second.towards(third, t / (own + late)), share)
    }

    /// Its reflection about a map's centre lines: west to east, north to south, or both.
    pub fn mirrored(self, [across, down]: [bool; 2], map: Size) -> Self {
        let [east, south] = map.extent_m(1.0);
        Self::new(
            if across { east - self.x } else { self.x },
            if down { south - self.y } else { self.y },
        )
    }

    /// The same reflection of a rectangle of pixels.
    pub fn mirrored_area(area: Region, mirror: [bool; 2], map: Size) -> Region {
        let corner = |x: i32, y: i32| {
            let (x, y) = Self::new(x.into(), y.into()).mirrored(mirror, map).pixel();
            Region::square(x, y, 1)
        };
        corner(area.left, area.top).union(corner(area.right - 1, area.bottom - 1))
    }

    /// Within the limits of a file, and rounded to keep that readable.
    pub fn tidied(self) -> Self {
        let tidy = |px: f64| (X.clamp(px) * 1000.0).round() / 1000.0;
        Self::new(tidy(self.x), tidy(self.y))
    }

    /// A box of pixels that holds everything within `radius_px` of it.
    pub fn surroundings(self, radius_px: f64) -> Region {
        let (x, y) = self.pixel();
        Region::square(x, y, 1).expanded(radius_px as i32 + 2)
    }

    /// The point `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        Self::new(
            self.x + (other.x - self.x) * share,
            self.y + (other.y - self.y) * share,
        )
    }

    /// The pixel that it is in.
    pub fn pixel(self) -> (i32, i32) {
        ((self.x + 0.5).floor() as i32, (self.y + 0.5).floor() as i32)
    }
}
