use super::{TerrainId, TerrainSet};
use crate::foundation::raster::{self, Cell, Raster};
use crate::foundation::{Grid, Region};

/// Which terrain lies at each pixel.
pub type TerrainMap = Raster<TerrainId>;
pub type Chunk = raster::Chunk<TerrainId>;

impl Cell for TerrainId {
    /// Each terrain's number of pixels.
    type Tally = Vec<(Self, u16)>;
    type Summary = TerrainSet;

    fn tally(pixels: &Grid<Self>) -> Option<Self::Tally> {
        let mut counts: Vec<(TerrainId, u16)> = Vec::new();
        // Most rows are a single run. A loop with no early exit vectorises, so it finds those fastest.
        let runs = pixels.cells().chunks(Chunk::SIDE as usize).flat_map(|row| {
            let is_uniform = row.iter().fold(0, |bits, id| bits | (id.0 ^ row[0].0)) == 0;
            let (whole, mixed) = row.split_at(if is_uniform { row.len() } else { 0 });
            let whole = is_uniform.then_some(whole);
            whole.into_iter().chain(mixed.chunk_by(PartialEq::eq))
        });
        for run in runs {
            match counts.iter_mut().find(|(id, _)| *id == run[0]) {
                Some((_, count)) => *count += run.len() as u16,
                None => counts.push((run[0], run.len() as u16)),
            }
        }
        (counts.len() > 1).then_some(counts)
    }

    fn summary(counts: &Self::Tally) -> TerrainSet {
        counts.iter().map(|(id, _)| *id).collect()
    }
}

impl TerrainMap {
    /// A copy in which each id is replaced by `ids[id.index()]`.
    pub fn renumbered(&self, ids: &[TerrainId; 256]) -> Self {
        Self::from_chunks(self.size(), |region| {
            match self.chunk(Chunk::place_of(region.left, region.top)) {
                chunk if chunk.terrains().all(|id| ids[id.index()] == id) => chunk.clone(),
                Chunk::Uniform(id) => Chunk::Uniform(ids[id.index()]),
                Chunk::Mixed(mixed) => Chunk::new(mixed.pixels.map(|id| ids[id.index()])),
            }
        })
    }

    /// The only terrain of the chunks that `region` touches, if there is just one.
    pub fn only_terrain_near(&self, region: Region) -> Option<TerrainId> {
        let mut near = self.terrains_near(region).ids();
        near.next().filter(|_| near.next().is_none())
    }

    /// The terrains of every chunk that `region` touches: all that are in it, and maybe more.
    pub fn terrains_near(&self, region: Region) -> TerrainSet {
        self.summary_near(region)
    }

    /// Whether [`Self::terrains_near`] would have `id`.
    pub fn holds(&self, id: TerrainId, region: Region) -> bool {
        self.any_near(region, |terrains| terrains.contains(id))
    }

    /// Each terrain's number of pixels, at its id's index.
    pub fn counts(&self) -> [usize; 256] {
        let mut totals = [0; 256];
        for place in self.places_in(self.bounds()) {
            for (id, count) in self.chunk(place).counts(self.chunk_region(place).area()) {
                totals[id.index()] += count;
            }
        }
        totals
    }

    /// Turns every pixel of one terrain into another.
    pub fn replace(&mut self, old: TerrainId, new: TerrainId) {
        for place in self.places_in(self.bounds()) {
            if *self.chunk(place) == Chunk::Uniform(old) {
                self.set_chunk(place, Chunk::Uniform(new));
            } else if self.chunk(place).contains(old) {
                self.edit_chunk(place, |pixels| {
                    for id in pixels.cells_mut().iter_mut().filter(|id| **id == old) {
                        *id = new;
                    }
                });
            }
        }
    }
}

impl Chunk {
    /// Each terrain in it with its number of pixels, given its area.
    pub fn counts(&self, area: usize) -> impl Iterator<Item = (TerrainId, usize)> {
        let (uniform, mixed) = match self {
            Self::Uniform(id) => (Some((*id, area)), &[][..]),
            Self::Mixed(mixed) => (None, &mixed.tally[..]),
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
}
