use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Size;

/// A rectangle of whole samples. It holds `left` and `top`, and ends before `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    pub(crate) left: i32,
    pub(crate) top: i32,
    pub(crate) right: i32,
    pub(crate) bottom: i32,
}

impl Region {
    /// The samples in these columns and rows.
    #[must_use]
    #[inline]
    pub fn new(columns: Range<i32>, rows: Range<i32>) -> Self {
        Self {
            left: columns.start,
            top: rows.start,
            right: columns.end.max(columns.start),
            bottom: rows.end.max(rows.start),
        }
    }

    /// Its columns, west to east.
    #[must_use]
    #[inline]
    pub fn columns(self) -> Range<i32> {
        self.left..self.right
    }

    /// Its rows, north to south.
    #[must_use]
    #[inline]
    pub fn rows(self) -> Range<i32> {
        self.top..self.bottom
    }

    /// Square number (`column`, `row`) in a grid of squares that starts at the origin.
    #[inline]
    pub(crate) fn square(column: i32, row: i32, side: i32) -> Self {
        Self::new(
            column * side..(column + 1) * side,
            row * side..(row + 1) * side,
        )
    }

    #[inline]
    pub(crate) fn width(self) -> usize {
        self.columns().len()
    }

    #[inline]
    pub(crate) fn height(self) -> usize {
        self.rows().len()
    }

    #[inline]
    pub(crate) fn size(self) -> Size {
        Size::new(self.width() as u32, self.height() as u32)
    }

    #[inline]
    pub(crate) fn area(self) -> usize {
        self.width() * self.height()
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.area() == 0
    }

    #[inline]
    pub(crate) fn contains(self, x: i32, y: i32) -> bool {
        self.columns().contains(&x) && self.rows().contains(&y)
    }

    #[inline]
    pub(crate) fn expanded(self, margin: i32) -> Self {
        Self::new(
            self.left - margin..self.right + margin,
            self.top - margin..self.bottom + margin,
        )
    }

    #[inline]
    pub(crate) fn moved(self, east: i32, south: i32) -> Self {
        Self::new(
            self.left + east..self.right + east,
            self.top + south..self.bottom + south,
        )
    }

    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self::new(
            self.left.max(other.left)..self.right.min(other.right),
            self.top.max(other.top)..self.bottom.min(other.bottom),
        )
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The smallest region that holds both.
    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self::new(
            self.left.min(other.left)..self.right.max(other.right),
            self.top.min(other.top)..self.bottom.max(other.bottom),
        )
    }

    /// The nearest point inside. The region must not be empty.
    #[inline]
    pub(crate) fn nearest(self, x: i32, y: i32) -> (i32, i32) {
        (
            x.clamp(self.left, self.right - 1),
            y.clamp(self.top, self.bottom - 1),
        )
    }

    /// Every point of `self`, moved to its nearest inside `bounds`.
    #[inline]
    pub(crate) fn clamped_to(self, bounds: Self) -> Self {
        let (left, top) = bounds.nearest(self.left, self.top);
        let (last_x, last_y) = bounds.nearest(self.right - 1, self.bottom - 1);
        Self::new(left..last_x + 1, top..last_y + 1)
    }

    /// What lies west of column `x`, and the rest.
    pub(crate) fn split_at_column(self, x: i32) -> [Self; 2] {
        let x = x.min(self.right).max(self.left);
        [self.left..x, x..self.right].map(|columns| Self::new(columns, self.rows()))
    }

    /// What lies north of row `y`, and the rest.
    pub(crate) fn split_at_row(self, y: i32) -> [Self; 2] {
        let y = y.min(self.bottom).max(self.top);
        [self.top..y, y..self.bottom].map(|rows| Self::new(self.columns(), rows))
    }

    /// The columns and rows of the `side`-wide squares that it touches.
    #[inline]
    pub(crate) fn squares(self, side: i32) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        let touched = |r: Range<i32>| r.start.div_euclid(side)..(r.end - 1).div_euclid(side) + 1;
        Self::new(touched(self.columns()), touched(self.rows()))
    }

    /// The same area on a grid `factor` times as fine.
    #[inline]
    pub(crate) fn scaled(self, factor: i32) -> Self {
        Self::new(
            self.left * factor..self.right * factor,
            self.top * factor..self.bottom * factor,
        )
    }

    /// Its outermost points. A corner comes twice.
    pub(crate) fn rim(self) -> impl Iterator<Item = (i32, i32)> {
        let rows = self
            .columns()
            .flat_map(move |x| [(x, self.top), (x, self.bottom - 1)]);
        rows.chain(
            self.rows()
                .flat_map(move |y| [(self.left, y), (self.right - 1, y)]),
        )
    }

    /// Each (x, y), row by row.
    #[inline]
    pub(crate) fn points(self) -> impl Iterator<Item = (i32, i32)> {
        self.rows()
            .flat_map(move |y| self.columns().map(move |x| (x, y)))
    }
}

impl From<Size> for Region {
    fn from(size: Size) -> Self {
        let end = |length: u32| i32::try_from(length).unwrap_or(i32::MAX);
        Self::new(0..end(size.width), 0..end(size.height))
    }
}
