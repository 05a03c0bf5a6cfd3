//! A large raster that is cheap to snapshot: copy-on-write chunks, grouped in pages.

mod chunk;
mod delta;
mod page;

use std::fmt::Debug;
use std::ops::BitOr;
use std::sync::Arc;

use rayon::prelude::*;

pub use self::chunk::Chunk;
pub use self::delta::Delta;
use self::page::Page;
use super::{Grid, Region, Size, differing};

/// The width and height of a chunk, in pixels.
const CHUNK_SIDE: i32 = 64;

/// What a [`Raster`] holds at each pixel.
pub trait Cell: Copy + Debug + Default + PartialEq + Send + Sync {
    /// Statistics of a chunk's pixels, computed once and stored with it.
    type Tally: Debug + PartialEq + Send + Sync;
    /// What is known about an area without reading its pixels. `|` merges two areas' summaries.
    type Summary: Copy
        + Debug
        + Default
        + PartialEq
        + Send
        + Sync
        + From<Self>
        + BitOr<Output = Self::Summary>;

    /// `None` if the pixels are all the same.
    fn tally(pixels: &Grid<Self>) -> Option<Self::Tally>;

    fn summary(tally: &Self::Tally) -> Self::Summary;
}

/// A value for each pixel. A clone shares its chunks.
#[derive(Clone, Debug, PartialEq)]
pub struct Raster<C: Cell> {
    size: Size,
    pages: Grid<Arc<Page<C>>>,
}

impl<C: Cell> Raster<C> {
    pub fn filled(size: Size, value: C) -> Self {
        Self::of_chunks(size, |_| Chunk::Uniform(value))
    }

    /// Asks for the pixels chunk by chunk.
    pub fn from_fn(size: Size, mut value_at: impl FnMut(i32, i32) -> C) -> Self {
        let mut raster = Self::filled(size, C::default());
        for place in raster.places_in(raster.bounds()) {
            let pixels = Grid::from_fn(raster.chunk_region(place), &mut value_at);
            raster.set_chunk(place, Chunk::new(pixels));
        }
        raster
    }

    /// Makes each chunk from its region, on rayon's threads.
    pub fn from_chunks(size: Size, chunk: impl Fn(Region) -> Chunk<C> + Sync) -> Self {
        let places = Region::from(size).squares(CHUNK_SIDE);
        let region =
            |(column, row)| Region::square(column, row, CHUNK_SIDE).intersection(size.into());
        let regions: Vec<Region> = places.points().map(region).collect();
        let chunks = Grid::from_cells(places, regions.into_par_iter().map(&chunk).collect());
        Self::of_chunks(size, |place| chunks[place].clone())
    }

    fn of_chunks(size: Size, chunk: impl Fn((i32, i32)) -> Chunk<C>) -> Self {
        let places = Region::from(size).squares(CHUNK_SIDE);
        let page = |column, row| {
            let own = Region::square(column, row, page::SIDE).intersection(places);
            Arc::new(Page::new(Grid::from_fn(own, |x, y| chunk((x, y)))))
        };
        Self {
            size,
            pages: Grid::from_fn(places.squares(page::SIDE), page),
        }
    }

    /// Copies `source` into a chunk at `region`. Outside the raster, its edge repeats.
    pub fn chunk_from(&self, source: Region, region: Region) -> Chunk<C> {
        if let Some(value) = self.uniform_near(source) {
            return Chunk::Uniform(value);
        }
        let pixels = self.pixels(source.clamped_to(self.bounds()));
        Chunk::new(pixels.reframed(source).moved_to(region))
    }

    /// Copies all of `other` into `area`, which has its size and may extend off the raster.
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

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn bounds(&self) -> Region {
        self.size.into()
    }

    /// The value at a pixel. Outside the raster, its edge repeats.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> C {
        let x = x.max(0).min(self.size.width as i32 - 1);
        let y = y.max(0).min(self.size.height as i32 - 1);
        self.chunk(Chunk::<C>::place_of(x, y)).get(x, y)
    }

    /// A copy of the pixels in `region`, which is on the raster.
    pub fn pixels(&self, region: Region) -> Grid<C> {
        let mut pixels = Grid::filled(region, C::default());
        for place in self.places_in(region) {
            self.chunk(place)
                .paste_into(&mut pixels, self.chunk_region(place));
        }
        pixels
    }

    /// The summary of every chunk that `region` touches.
    pub fn summary_near(&self, region: Region) -> C::Summary {
        let places = region.clamped_to(self.bounds()).squares(CHUNK_SIDE);
        let pages = places.squares(page::SIDE).points();
        pages.fold(C::Summary::default(), |known, page| {
            self.pages[page].summary_in(places, known)
        })
    }

    /// Whether any chunk that `region` touches passes `test`. If `test` holds for a summary, it
    /// must hold for any union with it.
    pub fn any_near(&self, region: Region, test: impl Fn(C::Summary) -> bool) -> bool {
        let places = region.clamped_to(self.bounds()).squares(CHUNK_SIDE);
        let mut pages = places.squares(page::SIDE).points();
        pages.any(|page| self.pages[page].any_in(places, &test))
    }

    /// The value of all the chunks that `region` touches, if they have only one.
    fn uniform_near(&self, region: Region) -> Option<C> {
        let first = self.get(region.left, region.top);
        let mut places = self.places_in(region.clamped_to(self.bounds()));
        places
            .all(|place| *self.chunk(place) == Chunk::Uniform(first))
            .then_some(first)
    }

    /// For each chunk that differs from `old`'s, the box around the pixels that do.
    pub fn dirty_regions(&self, old: &Self) -> impl Iterator<Item = Region> {
        self.places_unlike(old).filter_map(move |place| {
            let region = self.chunk_region(place);
            let [old, new] = [old, self].map(|raster| raster.chunk(place).pixels(region));
            let in_row = |y: i32| {
                let columns = differing(region.left, old.row(y), new.row(y))?;
                Some(Region::new(columns, y..y + 1))
            };
            region.rows().filter_map(in_row).reduce(Region::union)
        })
    }

    /// The (column, row) of each chunk that `region` touches.
    pub fn places_in(&self, region: Region) -> impl Iterator<Item = (i32, i32)> + use<C> {
        let inside = region.intersection(self.bounds());
        inside.squares(CHUNK_SIDE).points()
    }

    /// The places whose chunks differ from those of a raster of the same size.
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
    pub fn chunk(&self, place: (i32, i32)) -> &Chunk<C> {
        self.pages[page::place_of(place)].chunk(place)
    }

    pub fn chunk_region(&self, (column, row): (i32, i32)) -> Region {
        Region::square(column, row, CHUNK_SIDE).intersection(self.bounds())
    }

    /// Returns the chunk that was there.
    pub fn set_chunk(&mut self, place: (i32, i32), chunk: Chunk<C>) -> Chunk<C> {
        Arc::make_mut(&mut self.pages[page::place_of(place)]).set_chunk(place, chunk)
    }

    pub fn edit_chunk(&mut self, place: (i32, i32), edit: impl FnOnce(&mut Grid<C>)) {
        let mut pixels = self.chunk(place).pixels(self.chunk_region(place));
        edit(&mut pixels);
        self.set_chunk(place, Chunk::new(pixels));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A signed offset, summarised by whether any is not zero.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct Offset(f32);

    impl From<Offset> for bool {
        fn from(offset: Offset) -> Self {
            offset != Offset(0.0)
        }
    }

    impl Cell for Offset {
        type Tally = ();
        type Summary = bool;

        fn tally(pixels: &Grid<Self>) -> Option<()> {
            let mut pairs = pixels.cells().windows(2);
            pairs.any(|pair| pair[0] != pair[1]).then_some(())
        }

        fn summary((): &()) -> bool {
            true
        }
    }

    #[test]
    fn any_kind_of_cell_is_edited_compared_and_undone() {
        let before = Raster::filled(Size::new(700, 100), Offset(0.0));
        let (mut after, dab) = (before.clone(), Region::new(600..603, 70..72));
        after.edit_chunk((9, 1), |pixels| pixels.fill(dab, Offset(-2.5)));
        assert_eq!(after.dirty_regions(&before).collect::<Vec<_>>(), [dab]);
        assert!(after.summary_near(dab) && !after.summary_near(Region::new(0..570, 0..100)));

        let (mut delta, mut state) = (Delta::between(&before, &after), after.clone());
        assert_eq!(delta.chunks().len(), 1);
        for expected in [before, after] {
            delta.swap_with(&mut state);
            assert_eq!(state, expected);
        }
    }
}
