//! A picture that lies over the map to be painted by. It changes no land.

use std::sync::{Arc, OnceLock};

use super::{Markup, Placement};
use crate::foundation::areas::Areas;
use crate::foundation::{Picture, Size};

#[derive(Clone, Debug, PartialEq)]
pub struct Tracing {
    pub picture: Arc<TracingPicture>,
    pub placement: Placement,
    pub markup: Markup,
}

impl Tracing {
    /// As large as fits in the middle of a map.
    pub fn fitted(picture: TracingPicture, map: Size) -> Self {
        let sides = picture.pixels.region().size().sides();
        let ratios = [0, 1].map(|axis| f64::from(sides[axis]) / f64::from(map.sides()[axis]));
        // Rounding the sides of a reduced picture leaves it a little out of proportion.
        let gaps =
            ratios.map(|ratio| ((1.0 - ratio / ratios[0].max(ratios[1])) * 500.0).floor() / 1000.0);
        let placement = Placement {
            ends: gaps.map(|gap| [gap, 1.0 - gap]),
            is_transposed: false,
        };
        Self {
            picture: picture.into(),
            placement,
            markup: Markup::default(),
        }
    }

    /// Where a pixel of the map lies in the picture, in shares of its sides. None beyond its edges.
    pub fn shares_at(&self, (x, y): (i32, i32), map: Size) -> Option<[f64; 2]> {
        let mut shares = [(0, x), (1, y)].map(|(axis, at)| {
            let [first, last] = self.placement.ends[axis];
            (f64::from(at) / f64::from(map.sides()[axis].max(2) - 1) - first) / (last - first)
        });
        if self.placement.is_transposed {
            shares.reverse();
        }
        shares
            .iter()
            .all(|share| (0.0..=1.0).contains(share))
            .then_some(shares)
    }
}

pub struct TracingPicture {
    pub pixels: Picture,
    /// Found when they are first needed.
    pub areas: OnceLock<Areas>,
}

impl TracingPicture {
    /// A larger picture is reduced.
    pub const MOST_SIDE: u32 = 4096;

    pub fn new(pixels: &Picture) -> Self {
        Self {
            pixels: pixels.reduced(Self::MOST_SIDE),
            areas: OnceLock::new(),
        }
    }
}

impl PartialEq for TracingPicture {
    /// Landscapes are compared every frame, so pointers are compared before pixels.
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.pixels == other.pixels
    }
}

impl std::fmt::Debug for TracingPicture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a picture of {}", self.pixels.region().size())
    }
}
