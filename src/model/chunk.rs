use std::sync::Arc;

use super::TerrainId;
use crate::foundation::{Grid, Region};

/// One square of a terrain map. It never changes, so snapshots and undo steps share it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Chunk {
    Uniform(TerrainId),
    // `Arc` compares pointers first, so an untouched chunk costs nothing to compare.
    Mixed(Arc<Mixed>),
}

#[derive(Debug, PartialEq)]
pub struct Mixed {
    pub pixels: Grid<TerrainId>,
    counts: Vec<(TerrainId, u16)>,
}

impl Eq for Mixed {}

impl Chunk {
    pub const SIDE: i32 = 64;

    /// The (column, row) of the chunk that holds a pixel of the map.
    pub fn place_of(x: i32, y: i32) -> (i32, i32) {
        (x / Self::SIDE, y / Self::SIDE)
    }

    /// `pixels` is not empty, and at most [`Self::SIDE`] a side.
    pub fn new(pixels: Grid<TerrainId>) -> Self {
        let mut counts: Vec<(TerrainId, u16)> = Vec::new();
        for run in pixels.cells().chunk_by(PartialEq::eq) {
            match counts.iter_mut().find(|(id, _)| *id == run[0]) {
                Some((_, count)) => *count += run.len() as u16,
                None => counts.push((run[0], run.len() as u16)),
            }
        }
        match counts[..] {
            [(only, _)] => Self::Uniform(only),
            _ => Self::Mixed(Arc::new(Mixed { pixels, counts })),
        }
    }

    /// The terrain at a map position inside the chunk.
    pub fn get(&self, x: i32, y: i32) -> TerrainId {
        match self {
            Self::Uniform(id) => *id,
            Self::Mixed(mixed) => mixed.pixels[(x, y)],
        }
    }

    /// A copy of its pixels, given where it lies.
    pub fn pixels(&self, region: Region) -> Grid<TerrainId> {
        match self {
            Self::Uniform(id) => Grid::filled(region, *id),
            Self::Mixed(mixed) => mixed.pixels.clone(),
        }
    }

    /// Each terrain in it with its number of pixels, given its area.
    pub fn counts(&self, area: usize) -> impl Iterator<Item = (TerrainId, usize)> {
        let (uniform, mixed) = match self {
            Self::Uniform(id) => (Some((*id, area)), &[][..]),
            Self::Mixed(mixed) => (None, &mixed.counts[..]),
        };
        uniform
            .into_iter()
            .chain(mixed.iter().map(|&(id, count)| (id, usize::from(count))))
    }

    pub fn terrains(&self) -> impl Iterator<Item = TerrainId> {
        self.counts(0).map(|(id, _)| id)
    }

    pub fn contains(&self, id: TerrainId) -> bool {
        self.terrains().any(|present| present == id)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Uniform(_) => 0,
                Self::Mixed(mixed) => size_of::<Mixed>() + mixed.pixels.cells().len(),
            }
    }
}
