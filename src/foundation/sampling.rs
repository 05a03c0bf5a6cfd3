use serde::{Deserialize, Serialize};

use super::{Region, Size};

/// Where the samples of a grid lie on the map.
///
/// A position comes from the sample's index in the whole grid, so it is the same in every tile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sampling {
    map: Size,
    size: Size,
    spacing_px: f64,
    /// For each axis, the spacing as a fraction: map pixels over sample steps.
    ratios: [(f64, f64); 2],
    /// Whether it was made by [`Self::anchored`].
    anchored: bool,
}

impl Sampling {
    /// `size` samples whose corners are the map's.
    pub fn stretched(map: Size, size: Size) -> Self {
        if size == map {
            return Self::anchored(map, 1.0);
        }
        let spans = |size: Size| f64::from(size.longer_span());
        Self {
            map,
            size,
            spacing_px: spans(map) / spans(size),
            ratios: [0, 1].map(|axis| {
                let pixels = f64::from(map.sides()[axis] - 1);
                (pixels, f64::from(size.sides()[axis].max(2) - 1))
            }),
            anchored: false,
        }
    }

    /// `side` samples from corner to corner along the longer side, and the same spacing along the
    /// shorter one, whose last sample is clamped to the map's edge.
    pub fn even(map: Size, side: u32) -> Self {
        if side == map.longer_side() {
            return Self::anchored(map, 1.0);
        }
        let (pixels, steps) = (map.longer_span(), side.max(2) - 1);
        let count = |length: u32| {
            (u64::from(length - 1) * u64::from(steps)).div_ceil(u64::from(pixels)) as u32 + 1
        };
        Self {
            map,
            size: if map.area() == 1 {
                Size::new(side, side)
            } else {
                Size::new(count(map.width), count(map.height))
            },
            spacing_px: f64::from(pixels) / f64::from(steps),
            ratios: [(f64::from(pixels), f64::from(steps)); 2],
            anchored: false,
        }
    }

    /// A sample every `spacing_px` from the north-west corner, and a last one on each far edge.
    pub fn anchored(map: Size, spacing_px: f64) -> Self {
        let count = |side: u32| (f64::from(side - 1) / spacing_px).ceil() as u32 + 1;
        let size = Size::new(count(map.width), count(map.height));
        Self {
            map,
            size,
            spacing_px,
            ratios: [(spacing_px, 1.0); 2],
            anchored: true,
        }
    }

    pub fn map_size(&self) -> Size {
        self.map
    }

    pub fn bounds(&self) -> Region {
        self.size.into()
    }

    /// Map pixels from one sample to the next, along the longer side.
    pub fn spacing_px(&self) -> f64 {
        self.spacing_px
    }

    pub fn is_anchored_at(&self, spacing_px: i32) -> bool {
        self.anchored && self.spacing_px.total_cmp(&f64::from(spacing_px)).is_eq()
    }

    pub fn x_px(&self, column: i32) -> f64 {
        self.position(column, 0)
    }

    pub fn y_px(&self, row: i32) -> f64 {
        self.position(row, 1)
    }

    /// The map pixels that the samples of `region` lie on or between.
    pub fn pixels_under(&self, region: Region) -> Region {
        Region::new(
            self.x_px(region.left) as i32..self.x_px(region.right - 1).ceil() as i32 + 1,
            self.y_px(region.top) as i32..self.y_px(region.bottom - 1).ceil() as i32 + 1,
        )
    }

    /// Map pixels from one sample to the next: east, and south.
    pub fn steps_px(&self) -> [f64; 2] {
        self.ratios.map(|(pixels, steps)| {
            if pixels > 0.0 {
                pixels / steps
            } else {
                self.spacing_px
            }
        })
    }

    fn position(&self, index: i32, axis: usize) -> f64 {
        let (pixels, steps) = self.ratios[axis];
        (f64::from(index) * pixels / steps).clamp(0.0, f64::from(self.map.sides()[axis] - 1))
    }
}
