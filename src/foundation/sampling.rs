use super::{Region, Size};

/// Where the samples of a grid lie on the map.
///
/// A position comes from the sample's index in the whole grid, so it is the same in every tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    map: Size,
    size: Size,
    spacing_px: f64,
    /// Whether samples lie at multiples of the spacing. Otherwise they run corner to corner.
    anchored: bool,
}

impl Sampling {
    /// `size` samples whose corners are the map's.
    pub fn stretched(map: Size, size: Size) -> Self {
        if size == map {
            return Self::anchored(map, 1.0);
        }
        let spans = |size: Size| f64::from(size.longer_side().max(2) - 1);
        Self {
            map,
            size,
            spacing_px: spans(map) / spans(size),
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
        self.position(column, self.map.width, self.size.width)
    }

    pub fn y_px(&self, row: i32) -> f64 {
        self.position(row, self.map.height, self.size.height)
    }

    /// The map pixels that the samples of `region` lie on or between.
    pub fn pixels_under(&self, region: Region) -> Region {
        Region::new(
            self.x_px(region.left) as i32..self.x_px(region.right - 1).ceil() as i32 + 1,
            self.y_px(region.top) as i32..self.y_px(region.bottom - 1).ceil() as i32 + 1,
        )
    }

    fn position(&self, index: i32, pixels: u32, samples: u32) -> f64 {
        let last_px = f64::from(pixels - 1);
        let position = if self.anchored {
            f64::from(index) * self.spacing_px
        } else {
            f64::from(index) * last_px / f64::from(samples.max(2) - 1)
        };
        position.clamp(0.0, last_px)
    }
}
