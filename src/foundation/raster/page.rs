use super::{Cell, Chunk};
use crate::foundation::{Grid, Region};

/// A page's width and height, in chunks.
pub const SIDE: i32 = 8;

/// The (column, row) of the page that holds a chunk.
#[inline]
pub fn place_of((column, row): (i32, i32)) -> (i32, i32) {
    (column >> SIDE.ilog2(), row >> SIDE.ilog2())
}

/// A square of chunks, with their summaries. Snapshots share the pages that an edit leaves alone, so
/// cloning, comparing and searching a raster cost little more for a large one.
#[derive(Clone, Debug, PartialEq)]
pub struct Page<C: Cell> {
    chunks: Grid<Chunk<C>>,
    summaries: Grid<C::Summary>,
    summary: C::Summary,
}

impl<C: Cell> Eq for Page<C> {}

impl<C: Cell> Page<C> {
    pub fn new(chunks: Grid<Chunk<C>>) -> Self {
        let summaries = Grid::from_fn(chunks.region(), |column, row| {
            chunks[(column, row)].summary()
        });
        Self {
            summary: Self::union(summaries.cells()),
            chunks,
            summaries,
        }
    }

    pub fn places(&self) -> Region {
        self.chunks.region()
    }

    #[inline]
    pub fn chunk(&self, place: (i32, i32)) -> &Chunk<C> {
        &self.chunks[place]
    }

    /// Returns the chunk that was there.
    pub fn set_chunk(&mut self, place: (i32, i32), chunk: Chunk<C>) -> Chunk<C> {
        self.summaries[place] = chunk.summary();
        self.summary = Self::union(self.summaries.cells());
        std::mem::replace(&mut self.chunks[place], chunk)
    }

    /// Whether any of its chunks among `places` passes `test`.
    pub fn any_in(&self, places: Region, test: impl Fn(C::Summary) -> bool) -> bool {
        let places = places.intersection(self.places());
        let in_row = |row| test(Self::union(self.summaries.span(row, places.columns())));
        test(self.summary) && (places == self.places() || places.rows().any(in_row))
    }

    /// The union of `known` and the summaries of its chunks among `places`.
    pub fn summary_in(&self, places: Region, known: C::Summary) -> C::Summary {
        let (places, all) = (places.intersection(self.places()), known | self.summary);
        if all == known || places == self.places() {
            return all;
        }
        places.rows().fold(known, |found, row| {
            found | Self::union(self.summaries.span(row, places.columns()))
        })
    }

    fn union(summaries: &[C::Summary]) -> C::Summary {
        (summaries.iter()).fold(C::Summary::default(), |all, each| all | *each)
    }
}
