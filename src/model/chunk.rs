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
    #[inline]
    pub fn place_of(x: i32, y: i32) -> (i32, i32) {
        (x / Self::SIDE, y / Self::SIDE)
    }

    /// `pixels` is not empty, and at most [`Self::SIDE`] a side.
    pub fn new(pixels: Grid<TerrainId>) -> Self {
        let mut counts: Vec<(TerrainId, u16)> = Vec::new();
        // Most rows are one run, which a pass that never stops early tells quickest.
        let runs = pixels.cells().chunks(Self::SIDE as usize).flat_map(|row| {
            let is_even = row.iter().fold(0, |bits, id| bits | (id.0 ^ row[0].0)) == 0;
            let (whole, mixed) = row.split_at(if is_even { row.len() } else { 0 });
            is_even
                .then_some(whole)
                .into_iter()
                .chain(mixed.chunk_by(PartialEq::eq))
        });
        for run in runs {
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
    #[inline]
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

    /// Copies what `pixels` covers of it, given where it lies.
    pub fn paste_into(&self, pixels: &mut Grid<TerrainId>, region: Region) {
        match self {
            Self::Uniform(id) => pixels.fill(region, *id),
            Self::Mixed(mixed) => pixels.paste(&mixed.pixels),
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
