use std::fmt;

use serde::{Deserialize, Serialize};

/// The width and height of a map in pixels, or of an output in samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Size {
    /// Columns, west to east.
    pub width: u32,
    /// Rows, north to south.
    pub height: u32,
}

impl Size {
    /// The longest side of a terrain map.
    pub(crate) const MAX_MAP_SIDE: u32 = 16_385;
    /// The longest side of an output.
    pub(crate) const MAX_OUTPUT_SIDE: u32 = 65_537;

    /// A size of `width` columns and `height` rows.
    #[must_use]
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The size in these proportions whose longer side is `side`.
    ///
    /// Pixels are vertices, so it is the spans between them that scale.
    #[must_use]
    pub fn with_longer_side(self, side: u32) -> Self {
        let old_span = u128::from(self.longer_side().saturating_sub(1));
        if old_span == 0 {
            return Self::new(side, side);
        }
        let new_span = u128::from(side.saturating_sub(1));
        let scaled = |length: u32| {
            let span = u128::from(length.saturating_sub(1));
            ((2 * span * new_span + old_span) / (2 * old_span)) as u32 + 1
        };
        Self::new(scaled(self.width), scaled(self.height))
    }

    /// The steps from the first sample to the last along the longer side, and at least one.
    pub(crate) fn longer_span(self) -> u32 {
        self.longer_side().max(2) - 1
    }

    pub(crate) fn sides(self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub(crate) fn longer_side(self) -> u32 {
        self.width.max(self.height)
    }

    /// Metres from west to east, and from north to south. Pixels are vertices, so one is not counted.
    pub(crate) fn extent_m(self, cell_size_m: f64) -> [f64; 2] {
        [self.width, self.height].map(|side| f64::from(side - 1) * cell_size_m)
    }

    pub(crate) fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether both sides are in `1..=limit`.
    pub(crate) fn is_within(self, limit: u32) -> bool {
        self.area() > 0 && self.longer_side() <= limit
    }

    /// Reads `N` for a square, or `WxH`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let side = |text: &str| text.trim().parse().ok().filter(|side| *side > 0);
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Some(Self::new(side(width)?, side(height)?))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.width, self.height)
    }
}

/// An output's size as a user gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AskedSize {
    LongerSide(u32),
    Exact(Size),
}

impl AskedSize {
    pub fn for_map(self, map: Size) -> Size {
        match self {
            Self::LongerSide(side) => map.with_longer_side(side),
            Self::Exact(size) => size,
        }
    }

    pub fn longer_side(self) -> u32 {
        match self {
            Self::LongerSide(side) => side,
            Self::Exact(size) => size.longer_side(),
        }
    }
}

impl std::str::FromStr for AskedSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let size = Size::parse(text)
            .ok_or("write one side, like 2049, or a width and a height, like 2049x1025")?;
        Ok(if text.trim().parse::<u32>().is_ok() {
            Self::LongerSide(size.width)
        } else {
            Self::Exact(size)
        })
    }
}

impl fmt::Display for AskedSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LongerSide(side) => write!(f, "{side}"),
            Self::Exact(size) => write!(f, "{}x{}", size.width, size.height),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shorter_side_scales_by_its_spans() {
        let scaled = |width, height, side| Size::new(width, height).with_longer_side(side);
        assert_eq!(scaled(1025, 513, 2049), Size::new(2049, 1025));
        // 199 * 999 / 299 = 664.9
        assert_eq!(scaled(200, 300, 1000), Size::new(666, 1000));
        assert_eq!(scaled(16_384, 1, 100), Size::new(100, 1));
        assert_eq!(scaled(1, 1, 7), Size::new(7, 7));
    }
}
