use std::ops::{BitOr, Index, IndexMut, Range};

use serde::{Deserialize, Serialize};

use super::Region;
use super::curve::{lerp, on_triangles};
use super::simd::{LANES, vectorised};

/// A value for each point of a region, addressed by the region's own coordinates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid<T> {
    region: Region,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn from_cells(region: Region, cells: Vec<T>) -> Self {
        assert_eq!(
            cells.len(),
            region.area(),
            "a grid needs one cell for each point"
        );
        Self { region, cells }
    }

    pub fn from_fn(region: Region, mut cell: impl FnMut(i32, i32) -> T) -> Self {
        let mut cells = Vec::with_capacity(region.area());
        for y in region.rows() {
            cells.extend(region.columns().map(|x| cell(x, y)));
        }
        Self { region, cells }
    }

    /// The same cells at other coordinates. `region` must have the same size.
    pub fn moved_to(self, region: Region) -> Self {
        Self::from_cells(region, self.cells)
    }

    pub fn region(&self) -> Region {
        self.region
    }

    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    #[inline]
    pub fn row(&self, y: i32) -> &[T] {
        self.span(y, self.region.columns())
    }

    #[inline]
    pub fn row_mut(&mut self, y: i32) -> &mut [T] {
        self.span_mut(y, self.region.columns())
    }

    #[inline]
    pub fn span(&self, y: i32, columns: Range<i32>) -> &[T] {
        &self.cells[self.offset(columns.start, y)..][..columns.len()]
    }

    #[inline]
    pub fn span_mut(&mut self, y: i32, columns: Range<i32>) -> &mut [T] {
        let start = self.offset(columns.start, y);
        &mut self.cells[start..][..columns.len()]
    }

    /// Where a point is in [`Self::cells`].
    #[inline]
    pub fn offset(&self, x: i32, y: i32) -> usize {
        let Region {
            left, top, right, ..
        } = self.region;
        (y - top) as usize * (right - left) as usize + (x - left) as usize
    }
}

impl<T: Copy> Grid<T> {
    pub fn filled(region: Region, value: T) -> Self {
        Self {
            region,
            cells: vec![value; region.area()],
        }
    }

    /// A copy over another region, with the edge cells repeated where that reaches outside.
    pub fn reframed(&self, region: Region) -> Self {
        let inside = region.clamped_to(self.region);
        let before = (inside.left - region.left).clamp(0, region.width() as i32 - 1) as usize;
        let mut cells = Vec::with_capacity(region.area());
        for y in region.rows() {
            let row = self.span(inside.nearest(0, y).1, inside.columns());
            let end = cells.len() + region.width();
            cells.extend(std::iter::repeat_n(row[0], before));
            cells.extend_from_slice(row);
            cells.resize(end, row[row.len() - 1]);
        }
        Self { region, cells }
    }

    pub fn map<U>(&self, change: impl Fn(T) -> U) -> Grid<U> {
        Grid {
            region: self.region,
            cells: self.cells.iter().copied().map(change).collect(),
        }
    }

    /// Combines each cell with the same one of `other`, which covers this grid.
    pub fn zip_map<U: Copy, V>(&self, other: &Grid<U>, combine: impl Fn(T, U) -> V) -> Grid<V> {
        let mut cells = Vec::with_capacity(self.cells.len());
        for y in self.region.rows() {
            let pairs = self.row(y).iter().zip(other.span(y, self.region.columns()));
            cells.extend(pairs.map(|(ours, theirs)| combine(*ours, *theirs)));
        }
        Grid {
            region: self.region,
            cells,
        }
    }

    /// Combines each cell in place with the same one of `other`, where they overlap. Vectorised.
    pub fn update<U: Copy>(&mut self, other: &Grid<U>, change: impl Fn(T, U) -> T + Copy) {
        let shared = self.region.intersection(other.region);
        let rows = shared.rows().filter(|_| !shared.is_empty());
        vectorised!(for y in rows {
            // A local copy of the closure, so the compiler knows that no store aliases its
            // captures.
            let (ours, change) = (self.span_mut(y, shared.columns()), change);
            for (ours, theirs) in ours.iter_mut().zip(other.span(y, shared.columns())) {
                *ours = change(*ours, *theirs);
            }
        });
    }

    /// Sets its cells within `region`.
    pub fn fill(&mut self, region: Region, value: T) {
        let shared = self.region.intersection(region);
        for y in shared.rows().filter(|_| !shared.is_empty()) {
            self.span_mut(y, shared.columns()).fill(value);
        }
    }

    /// Copies the cells that both grids cover.
    pub fn paste(&mut self, other: &Self) {
        let shared = self.region.intersection(other.region);
        for y in shared.rows().filter(|_| !shared.is_empty()) {
            self.span_mut(y, shared.columns())
                .copy_from_slice(other.span(y, shared.columns()));
        }
    }
}

impl Grid<f32> {
    /// The minimum and the maximum, ignoring NaN.
    pub fn extremes(&self) -> [f32; 2] {
        // A pair for each lane, so that it vectorises.
        let (mut lows, mut highs) = ([f32::INFINITY; LANES], [f32::NEG_INFINITY; LANES]);
        for values in self.cells.chunks(LANES) {
            for ((low, high), value) in lows.iter_mut().zip(&mut highs).zip(values) {
                *low = if *value < *low { *value } else { *low };
                *high = if *value > *high { *value } else { *high };
            }
        }
        [
            lows.into_iter().fold(f32::INFINITY, f32::min),
            highs.into_iter().fold(f32::NEG_INFINITY, f32::max),
        ]
    }

    /// The corners of the cell around a position, in row-major order, clamped to the grid.
    pub fn corners_around(&self, [x, y]: [f64; 2]) -> [(i32, i32); 4] {
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(east, south)| self.region.nearest(x as i32 + east, y as i32 + south))
    }

    /// Interpolates at a non-negative position, on the two triangles of its cell.
    pub fn on_triangles(&self, place: [f64; 2]) -> f64 {
        let corners = self.corners_around(place).map(|at| f64::from(self[at]));
        on_triangles(corners, place[0].fract(), place[1].fract())
    }

    /// Interpolates bilinearly at `offset` from a point.
    pub fn between(&self, (x, y): (i32, i32), offset: [f32; 2]) -> f32 {
        let [east, south] = offset.map(f32::floor);
        let (x, y) = (x + east as i32, y + south as i32);
        let along = |y| lerp(self[(x, y)], self[(x + 1, y)], offset[0] - east);
        lerp(along(y), along(y + 1), offset[1] - south)
    }
}

impl<T> Index<(i32, i32)> for Grid<T> {
    type Output = T;

    fn index(&self, (x, y): (i32, i32)) -> &T {
        &self.cells[self.offset(x, y)]
    }
}

impl<T> IndexMut<(i32, i32)> for Grid<T> {
    fn index_mut(&mut self, (x, y): (i32, i32)) -> &mut T {
        let offset = self.offset(x, y);
        &mut self.cells[offset]
    }
}

/// From the first column to the last in which two rows differ. Both start at column `left`.
pub fn differing<T: PartialEq>(left: i32, a: &[T], b: &[T]) -> Option<Range<i32>> {
    let differs = |(a, b): (&T, &T)| a != b;
    // A pass that never stops early is the one that vectorises.
    let are_alike = |a: &[T], b: &[T]| !a.iter().zip(b).map(differs).fold(false, BitOr::bitor);
    if are_alike(a, b) {
        return None;
    }
    let length = a.len().min(b.len());
    let (a, b) = (&a[..length], &b[..length]);
    let is_alike = |(a, b): &(&[T; LANES], &[T; LANES])| are_alike(*a, *b);
    let blocks = a.as_chunks().0.iter().zip(b.as_chunks().0);
    let start = LANES * blocks.take_while(is_alike).count();
    let blocks = a.as_rchunks().1.iter().zip(b.as_rchunks().1);
    let end = length - LANES * blocks.rev().take_while(is_alike).count();
    let pairs = || a[start..end].iter().zip(&b[start..end]);
    let (first, last) = (pairs().position(differs)?, pairs().rposition(differs)?);
    Some(left + (start + first) as i32..left + (start + last) as i32 + 1)
}

/// What is left of two lists without the items that both start with, and those that both end with.
pub fn between_equal_ends<T>([a, b]: [&[T]; 2], is_same: impl Fn(&T, &T) -> bool) -> [&[T]; 2] {
    let is_shared = |(a, b): &(&T, &T)| is_same(a, b);
    let first = a.iter().zip(b).take_while(is_shared).count();
    let [a, b] = [&a[first..], &b[first..]];
    let last = a
        .iter()
        .rev()
        .zip(b.iter().rev())
        .take_while(is_shared)
        .count();
    [&a[..a.len() - last], &b[..b.len() - last]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn differences_are_found_in_whole_blocks_and_after_them() {
        let zeros = [0_u8; 2 * LANES + 3];
        assert_eq!(differing(5, &zeros, &zeros), None);
        for last in 0..zeros.len() {
            for first in 0..=last {
                let mut other = zeros;
                (other[first], other[last]) = (1, 1);
                assert_eq!(
                    differing(5, &zeros, &other),
                    Some(5 + first as i32..6 + last as i32)
                );
            }
        }
    }

    #[test]
    fn reframing_repeats_the_edges() {
        let grid = Grid::from_cells(Region::new(0..2, 0..2), vec![1, 2, 3, 4]);
        assert_eq!(
            grid.reframed(Region::new(-1..3, 1..3)).cells(),
            [3, 3, 4, 4, 3, 3, 4, 4]
        );
        assert_eq!(grid.reframed(Region::new(-9..-7, 0..1)).cells(), [1, 1]);
        assert_eq!(grid.reframed(Region::new(7..9, 0..1)).cells(), [2, 2]);
    }
}
