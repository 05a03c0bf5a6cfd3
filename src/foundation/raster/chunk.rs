use std::sync::Arc;

use super::{CHUNK_SIDE, Cell};
use crate::foundation::{Grid, Region};

/// One square of a raster. It never changes, so snapshots and undo steps share it.
#[derive(Clone, Debug, PartialEq)]
pub enum Chunk<C: Cell> {
    Uniform(C),
    Mixed(Arc<Mixed<C>>),
}

#[derive(Debug, PartialEq)]
pub struct Mixed<C: Cell> {
    pub pixels: Grid<C>,
    pub tally: C::Tally,
}

// With `Eq`, an `Arc` compares pointers first, so an untouched chunk costs nothing to compare.
impl<C: Cell> Eq for Mixed<C> {}

impl<C: Cell> Chunk<C> {
    pub const SIDE: i32 = CHUNK_SIDE;

    /// The (column, row) of the chunk that holds a pixel.
    #[inline]
    pub fn place_of(x: i32, y: i32) -> (i32, i32) {
        (x / Self::SIDE, y / Self::SIDE)
    }

    /// `pixels` is not empty, and at most [`Self::SIDE`] a side.
    pub fn new(pixels: Grid<C>) -> Self {
        match C::tally(&pixels) {
            Some(tally) => Self::Mixed(Arc::new(Mixed { pixels, tally })),
            None => Self::Uniform(pixels.cells()[0]),
        }
    }

    /// The value at a position inside the chunk.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> C {
        match self {
            Self::Uniform(value) => *value,
            Self::Mixed(mixed) => mixed.pixels[(x, y)],
        }
    }

    /// A copy of its pixels, given where it lies.
    pub fn pixels(&self, region: Region) -> Grid<C> {
        match self {
            Self::Uniform(value) => Grid::filled(region, *value),
            Self::Mixed(mixed) => mixed.pixels.clone(),
        }
    }

    /// Copies what `pixels` covers of it, given where it lies.
    pub fn paste_into(&self, pixels: &mut Grid<C>, region: Region) {
        match self {
            Self::Uniform(value) => pixels.fill(region, *value),
            Self::Mixed(mixed) => pixels.paste(&mixed.pixels),
        }
    }

    pub fn summary(&self) -> C::Summary {
        match self {
            Self::Uniform(value) => (*value).into(),
            Self::Mixed(mixed) => C::summary(&mixed.tally),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Uniform(_) => 0,
                Self::Mixed(mixed) => size_of::<Mixed<C>>() + size_of_val(mixed.pixels.cells()),
            }
    }
}
