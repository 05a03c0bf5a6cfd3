//! Generates an output a band of rows at a time, while each file compresses the band before.

use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Error;
use super::staged::{Out, Staged};
use crate::foundation::Region;
use crate::generation::{Generator, Land};

/// Whole rows of an output.
pub struct Band {
    pub region: Region,

    pub land: Land,
}

/// The bands of an output, from north to south, as one file's writer gets them.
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

type Writer<'a> = dyn FnOnce(&mut Out, Bands) -> io::Result<()> + Send + 'a;

/// One file, and how to write it.
pub struct Layer<'a> {
    file: &'a Staged,
    write: Box<Writer<'a>>,
}

impl<'a> Layer<'a> {
    pub fn new(
        file: &'a Staged,
        write: impl FnOnce(&mut Out, Bands) -> io::Result<()> + Send + 'a,
    ) -> Self {
        Self {
            file,
            write: Box::new(write),
        }
    }

    fn write(self, bands: Bands) -> Result<(), Error> {
        self.file.fill(|out| (self.write)(out, bands))
    }
}

/// Feeds every layer the whole output.
pub fn stream<const LAYERS: usize>(
    generator: &Generator,

    threads: Option<NonZeroUsize>,
    layers: [Layer; LAYERS],
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<(), Error> {
    // A pool of its own, so that an export never holds up the preview's tiles.
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, NonZeroUsize::get))
        .build();
    let no_threads = Error::io("start the threads for", layers[0].file.target());
    let pool = &pool.map_err(|error| no_threads(io::Error::other(error)))?;
    let bounds = generator.sampling().bounds();

    std::thread::scope(|scope| {
        let (senders, writers): (Vec<_>, Vec<_>) = (layers.into_iter())
            .map(|layer| {
                let (sender, receiver) = mpsc::sync_channel(1);
                (
                    sender,
                    scope.spawn(move || layer.write(Bands { receiver, pool })),
                )
            })
            .unzip();
        let (mut is_cancelled, mut first_to_stop) = (false, None);
        for top in bounds.rows().step_by(Generator::PIECE_SIDE as usize) {
            let region = Region::new(bounds.columns(), top..top + Generator::PIECE_SIDE)
                .intersection(bounds);
            let land = pool.install(|| generator.generate(region));
            let band = Arc::new(Band { region, land });
            first_to_stop = senders
                .iter()
                .position(|sender| sender.send(band.clone()).is_err());
            is_cancelled = progress(region.bottom as f32 / bounds.bottom as f32).is_break();
            if is_cancelled || first_to_stop.is_some() {
                break;
            }
        }
        drop(senders);
        let mut results: Vec<_> = (writers.into_iter())
            .map(|writer| {
                writer
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
            .collect();
        // The writers that were cut short fail too, but the cause is the one that stopped first.
        results.swap(0, first_to_stop.unwrap_or(0));
        if is_cancelled {
            Err(Error::Cancelled)
        } else {
            results.into_iter().collect()
        }
    })
}
