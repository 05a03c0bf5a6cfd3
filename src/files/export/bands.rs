//! Generates an output a band of rows at a time, while each file compresses the band before.

use std::borrow::Cow;
use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::path::Path;
use std::sync::{Arc, mpsc};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::files::Error;
use crate::files::storage::{Out, Staged};
use crate::foundation::{Grid, Region};
use crate::generation::{Channels, Generator, Land};

/// Whole rows of an output. Beyond the map, the map's edge is repeated.
pub struct Band {
    pub region: Region,
    pub land: Arc<Land>,
    /// The land of the bands before and after it, if the stream has a margin.
    beside: [Option<Arc<Land>>; 2],
    /// The samples on the map.
    bounds: Region,
}

impl Band {
    /// Crops or pads one of its land's grids to the band's region.
    pub fn part<'a, T: Copy>(&self, grid: &'a Grid<T>) -> Cow<'a, Grid<T>> {
        if grid.region() == self.region {
            Cow::Borrowed(grid)
        } else {
            Cow::Owned(grid.reframed(self.region))
        }
    }

    /// Heights for the band and `margin` samples around it. `margin` must not exceed the stream's.
    pub fn around(&self, margin: i32, heights: impl Fn(&Land) -> Cow<Grid<f32>>) -> Grid<f32> {
        let padded = self.region.expanded(margin);
        let mut known = Grid::filled(padded.clamped_to(self.bounds), 0.0);
        for land in self.beside.iter().flatten().chain([&self.land]) {
            known.paste(&heights(land));
        }
        known.reframed(padded)
    }
}

/// The bands of an output, from north to south, as one consumer gets them.
pub struct Bands<'a> {
    receiver: mpsc::Receiver<Arc<Band>>,
    pool: &'a ThreadPool,
}

impl Bands<'_> {
    /// Runs `write` on the pool, so that compressing counts against the thread limit too.
    pub fn each(self, mut write: impl FnMut(&Band) -> io::Result<()> + Send) -> io::Result<()> {
        self.receiver
            .iter()
            .try_for_each(|band| self.pool.install(|| write(&band)))
    }
}

type Consume<'a> = dyn FnOnce(Bands) -> Result<(), Error> + Send + 'a;

/// What is done with the bands, on a thread of its own.
pub struct Consumer<'a>(Box<Consume<'a>>);

impl<'a> Consumer<'a> {
    pub fn writing(
        file: &'a Staged,
        write: impl FnOnce(&mut Out, Bands) -> io::Result<()> + Send + 'a,
    ) -> Self {
        Self(Box::new(|bands| file.fill(|out| write(out, bands))))
    }

    /// A consumer that collects data in memory, to write `target` later.
    pub fn gathering(
        target: &'a Path,
        gather: impl FnOnce(Bands) -> io::Result<()> + Send + 'a,
    ) -> Self {
        Self(Box::new(|bands| {
            gather(bands).map_err(Error::io("write", target))
        }))
    }
}

/// A pool of its own, so that an export never holds up the preview's tiles.
pub fn pool(threads: Option<NonZeroUsize>, target: &Path) -> Result<ThreadPool, Error> {
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, NonZeroUsize::get))
        .build();
    pool.map_err(|error| Error::io("start the threads for", target)(io::Error::other(error)))
}

/// One pass over a region.
pub struct Stream<'a> {
    pub generator: &'a Generator,
    pub region: Region,
    pub channels: Channels<'a>,
    /// How far around its band a consumer looks: at most [`Self::WIDEST_MARGIN`].
    pub margin: i32,
    pub pool: &'a ThreadPool,
}

impl Stream<'_> {
    pub const WIDEST_MARGIN: i32 = Generator::PIECE_SIDE;
    /// The target size of a band, of which up to five are in memory. Wider outputs get fewer rows.
    const BAND_BYTES: usize = 48 << 20;

    /// Feeds every consumer the whole region.
    pub fn run(
        &self,
        consumers: Vec<Consumer>,
        mut progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let pool = self.pool;
        std::thread::scope(|scope| {
            let (senders, threads): (Vec<_>, Vec<_>) = consumers
                .into_iter()
                .map(|consumer| {
                    let (sender, receiver) = mpsc::sync_channel(1);
                    let consume = move || consumer.0(Bands { receiver, pool });
                    (sender, scope.spawn(consume))
                })
                .unzip();
            let (mut is_cancelled, mut first_to_stop) = (false, None);
            for band in self.bands().map(Arc::new) {
                first_to_stop = senders
                    .iter()
                    .position(|sender| sender.send(band.clone()).is_err());
                let rows_done = (band.region.bottom - self.region.top) as f32;
                is_cancelled = progress(rows_done / self.region.height() as f32).is_break();
                if is_cancelled || first_to_stop.is_some() {
                    break;
                }
            }
            drop(senders);
            let mut results: Vec<_> = threads
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
                .collect();
            // The consumers that were cut short fail too, but the cause is the one that stopped first.
            results.rotate_left(first_to_stop.unwrap_or(0));
            if is_cancelled {
                Err(Error::Cancelled)
            } else {
                results.into_iter().collect()
            }
        })
    }

    fn bands(&self) -> impl Iterator<Item = Band> {
        let (whole, bounds) = (self.region, self.generator.sampling().bounds());
        let affordable = Self::BAND_BYTES / (whole.width() * self.channels.bytes_a_sample());
        let rows = affordable
            .max(self.margin as usize)
            .next_power_of_two()
            .clamp(32, Self::WIDEST_MARGIN as usize);
        let generate = move |top: i32| {
            let region = Region::new(whole.columns(), top..top + rows as i32).intersection(whole);
            // Only the first band and the last lack a neighbour to take their margin from.
            let wide = region.expanded(self.margin);
            let first = if top == whole.top { wide.top } else { top };
            let is_last = region.bottom == whole.bottom;
            let end = if is_last { wide.bottom } else { region.bottom };
            let needed = Region::new(wide.columns(), first..end).clamped_to(bounds);
            let generate = || self.generator.generate_with(needed, self.channels);
            (region, Arc::new(self.pool.install(generate)))
        };
        let (mut lands, mut before) = (whole.rows().step_by(rows).map(generate).peekable(), None);
        std::iter::from_fn(move || {
            let (region, land) = lands.next()?;
            let beside = if self.margin > 0 {
                let after = lands.peek().map(|(_, next)| next.clone());
                [before.replace(land.clone()), after]
            } else {
                [None, None]
            };
            Some(Band {
                region,
                land,
                beside,
                bounds,
            })
        })
    }
}
