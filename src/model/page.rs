use super::{Chunk, TerrainId, TerrainSet};
use crate::foundation::{Grid, Region};

/// A square of a map's chunks, with the terrains in them. Snapshots share the pages that an edit leaves alone, so
/// cloning, comparing and searching a map cost little more for a large one.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    chunks: Grid<Chunk>,
    terrains: Grid<TerrainSet>,
    all_terrains: TerrainSet,
}

impl Eq for Page {}

impl Page {
    /// In chunks.
    pub const SIDE: i32 = 8;

    pub fn new(chunks: Grid<Chunk>) -> Self {
        let terrains = Grid::from_fn(chunks.region(), |column, row| {
            chunks[(column, row)].terrains().collect()
        });
        Self {
            all_terrains: union(terrains.cells()),
            chunks,
            terrains,
        }
    }

    /// The (column, row) of the page that holds a chunk of the map.
    #[inline]
    pub fn place_of((column, row): (i32, i32)) -> (i32, i32) {
        (column >> Self::SIDE.ilog2(), row >> Self::SIDE.ilog2())
    }

    pub fn places(&self) -> Region {
        self.chunks.region()
    }

    #[inline]
    pub fn chunk(&self, place: (i32, i32)) -> &Chunk {
        &self.chunks[place]
    }

    /// Returns the chunk that was there.
    pub fn set_chunk(&mut self, place: (i32, i32), chunk: Chunk) -> Chunk {
        self.terrains[place] = chunk.terrains().collect();
        self.all_terrains = union(self.terrains.cells());
        std::mem::replace(&mut self.chunks[place], chunk)
    }

    /// Whether any of its chunks among `places` has `id`.
    pub fn holds(&self, id: TerrainId, places: Region) -> bool {
        let places = places.intersection(self.places());
        let in_row = |row| union(self.terrains.span(row, places.columns())).contains(id);
        self.all_terrains.contains(id) && (places == self.places() || places.rows().any(in_row))
    }

    /// `known`, and the terrains of its chunks among `places`.
    pub fn terrains_in(&self, places: Region, known: TerrainSet) -> TerrainSet {
        let (places, all) = (
            places.intersection(self.places()),
            known | self.all_terrains,
        );
        if all == known || places == self.places() {
            return all;
        }
        places.rows().fold(known, |found, row| {
            found | union(self.terrains.span(row, places.columns()))
        })
    }
}

fn union(sets: &[TerrainSet]) -> TerrainSet {
    sets.iter()
        .fold(TerrainSet::default(), |all, set| all | *set)
}
