use std::sync::Arc;

use rayon::prelude::*;

use super::page::Page;
use super::{Chunk, TerrainId, TerrainSet};
use crate::foundation::{Grid, Region, Size};

/// Which terrain lies at each pixel. A clone shares its chunks, so snapshots are cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct TerrainMap {
    size: Size,
    pages: Grid<Arc<Page>>,
}

impl TerrainMap {
    pub fn filled(size: Size, id: TerrainId) -> Self {
        Self::of_chunks(size, |_| Chunk::Uniform(id))
    }

    /// Asks for the pixels chunk by chunk.
    pub fn from_fn(size: Size, mut terrain_at: impl FnMut(i32, i32) -> TerrainId) -> Self {
        let mut map = Self::filled(size, TerrainId::default());
        for place in map.places_in(map.bounds()) {
            let pixels = Grid::from_fn(map.chunk_region(place), &mut terrain_at);
            map.set_chunk(place, Chunk::new(pixels));
        }
        map
    }

    /// Makes each chunk from its region, on rayon's threads.
    pub fn from_chunks(size: Size, chunk: impl Fn(Region) -> Chunk + Sync) -> Self {
        let places = Region::from(size).squares(Chunk::SIDE);
        let region =
            |(column, row)| Region::square(column, row, Chunk::SIDE).intersection(size.into());
        let regions: Vec<Region> = places.points().map(region).collect();
        let chunks = Grid::from_cells(places, regions.into_par_iter().map(&chunk).collect());
        Self::of_chunks(size, |place| chunks[place].clone())
    }

    fn of_chunks(size: Size, chunk: impl Fn((i32, i32)) -> Chunk) -> Self {
        let places = Region::from(size).squares(Chunk::SIDE);
        let page = |column, row| {
            let own = Region::square(column, row, Page::SIDE).intersection(places);
            Arc::new(Page::new(Grid::from_fn(own, |column, row| {
                chunk((column, row))
            })))
        };
        Self {
            size,
            pages: Grid::from_fn(places.squares(Page::SIDE), page),
        }
    }

    /// With the id at each one's index in `ids` in its place.
    pub fn renumbered(&self, ids: &[TerrainId; 256]) -> Self {
        Self::from_chunks(self.size, |region| {
            match self.chunk(Chunk::place_of(region.left, region.top)) {
                chunk if chunk.terrains().all(|id| ids[id.index()] == id) => chunk.clone(),
                Chunk::Uniform(id) => Chunk::Uniform(ids[id.index()]),
                Chunk::Mixed(mixed) => Chunk::new(mixed.pixels.map(|id| ids[id.index()])),
            }
        })
    }

    /// What lies at `source`, as a chunk for `region`. Beyond the map, its edge goes on.
    pub fn chunk_from(&self, source: Region, region: Region) -> Chunk {
        self.only_terrain_near(source).map_or_else(
            || {
                Chunk::new(
                    self.pixels(source.clamped_to(self.bounds()))
                        .reframed(source)
                        .moved_to(region),
                )
            },
            Chunk::Uniform,
        )
    }

    /// Puts all of `other` down over `area`, which has its size and may reach off the map.
    pub fn paste(&mut self, other: &Self, area: Region) {
        for place in self.places_in(area) {
            let whole = self.chunk_region(place);
            let part = whole.intersection(area);
            let chunk = other.chunk_from(part.moved(-area.left, -area.top), part);
            if part == whole {
                self.set_chunk(place, chunk);
            } else {
                self.edit_chunk(place, |pixels| pixels.paste(&chunk.pixels(part)));
            }
        }
    }

    /// The only terrain of the chunks that `region` touches, if there is just one.
    pub fn only_terrain_near(&self, region: Region) -> Option<TerrainId> {
        let mut near = self.terrains_near(region).ids();
        near.next().filter(|_| near.next().is_none())
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn bounds(&self) -> Region {
        self.size.into()
    }

    /// The terrain at a pixel. Outside the map, its edge repeats.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> TerrainId {
        let x = x.max(0).min(self.size.width as i32 - 1);
        let y = y.max(0).min(self.size.height as i32 - 1);
        self.chunk(Chunk::place_of(x, y)).get(x, y)
    }

    /// A copy of the pixels in `region`, which is on the map.
    pub fn pixels(&self, region: Region) -> Grid<TerrainId> {
        let mut pixels = Grid::filled(region, TerrainId::default());
        for place in self.places_in(region) {
            self.chunk(place)
                .paste_into(&mut pixels, self.chunk_region(place));
        }
        pixels
    }

    /// The terrains of every chunk that `region` touches: all that are in it, and maybe more.
    pub fn terrains_near(&self, region: Region) -> TerrainSet {
        let places = region.clamped_to(self.bounds()).squares(Chunk::SIDE);
        let pages = places.squares(Page::SIDE).points();
        pages.fold(TerrainSet::default(), |known, page| {
            self.pages[page].terrains_in(places, known)
        })
    }

    /// Whether [`Self::terrains_near`] would have `id`.
    pub fn holds(&self, id: TerrainId, region: Region) -> bool {
        let places = region.clamped_to(self.bounds()).squares(Chunk::SIDE);
        let mut pages = places.squares(Page::SIDE).points();
        pages.any(|page| self.pages[page].holds(id, places))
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

    /// The (column, row) of each chunk that `region` touches.
    pub fn places_in(&self, region: Region) -> impl Iterator<Item = (i32, i32)> + use<> {
        region
            .intersection(self.bounds())
            .squares(Chunk::SIDE)
            .points()
    }

    /// The places whose chunks differ from those of a map of the same size.
    pub fn places_unlike(&self, other: &Self) -> impl Iterator<Item = (i32, i32)> {
        let pages = self.pages.cells().iter().zip(other.pages.cells());
        pages
            .filter(|(ours, theirs)| !Arc::ptr_eq(ours, theirs))
            .flat_map(|(ours, theirs)| {
                ours.places()
                    .points()
                    .filter(|&place| ours.chunk(place) != theirs.chunk(place))
            })
    }

    #[inline]
    pub fn chunk(&self, place: (i32, i32)) -> &Chunk {
        self.pages[Page::place_of(place)].chunk(place)
    }

    pub fn chunk_region(&self, (column, row): (i32, i32)) -> Region {
        Region::square(column, row, Chunk::SIDE).intersection(self.bounds())
    }

    /// Returns the chunk that was there.
    pub fn set_chunk(&mut self, place: (i32, i32), chunk: Chunk) -> Chunk {
        Arc::make_mut(&mut self.pages[Page::place_of(place)]).set_chunk(place, chunk)
    }

    pub fn edit_chunk(&mut self, place: (i32, i32), edit: impl FnOnce(&mut Grid<TerrainId>)) {
        let mut pixels = self.chunk(place).pixels(self.chunk_region(place));
        edit(&mut pixels);
        self.set_chunk(place, Chunk::new(pixels));
    }

    /// Turns every pixel of one terrain into another.
    pub fn replace(&mut self, old: TerrainId, new: TerrainId) {
        for place in self.places_in(self.bounds()) {
            if *self.chunk(place) == Chunk::Uniform(old) {
                self.set_chunk(place, Chunk::Uniform(new));
            } else if self.chunk(place).contains(old) {
                self.edit_chunk(place, |pixels| {
                    pixels
                        .cells_mut()
                        .iter_mut()
                        .filter(|id| **id == old)
                        .for_each(|id| *id = new);
                });
            }
        }
    }
}
