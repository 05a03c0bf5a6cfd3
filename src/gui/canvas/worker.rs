//! Generates the preview on another thread, from snapshots.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use crate::foundation::{Region, TileKey};
use crate::generation::{ShallowWater, Solved};
use crate::gui::task::Task;
use crate::model::Landscape;
use crate::preview::{Look, Tile, TileCache};

#[derive(Clone, PartialEq)]
pub struct Request {
    pub landscape: Landscape,
    pub look: Look,
    /// Most urgent first.
    pub wanted: Vec<TileKey>,
    /// The wanted tiles that need no picture.
    pub bare: HashSet<TileKey>,
    /// Whether any of them are for the 3D view.
    pub is_close: bool,
    pub interest: Interest,
}

/// What the user is looking at, besides the tiles.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Interest {
    /// The pixels under the brush, while it is down.
    pub brush: Option<Region>,
    pub sees_objects: bool,
}

/// The state of the tile cache after one batch of work.
#[derive(Default)]
pub struct Report {
    pub tiles: HashMap<TileKey, Tile>,
    /// How many requests the worker had received.
    pub requests_seen: usize,
    /// How many of the wanted tiles are still to be made.
    pub pending: usize,
    /// Whether there may be more to do, even with no tile pending.
    pub is_busy: bool,
    /// Whether drainage is still to change the land.
    pub is_settling: bool,
    pub shallow_water: Option<ShallowWater>,
    pub solved: Option<Solved>,
}

/// The thread ends when this is dropped.
pub struct Worker {
    requests: mpsc::Sender<Request>,
    /// Only the newest report matters, so there is no queue to pile up behind a hidden window.
    report: Arc<Mutex<Option<Report>>>,
    thread: Task<()>,
}

impl Worker {
    pub fn spawn(ctx: &egui::Context, landscape: Landscape) -> Self {
        let (requests, inbox) = mpsc::channel();
        let report = Arc::new(Mutex::new(None));
        let (outbox, window) = (report.clone(), ctx.clone());
        let thread = Task::spawn(ctx, move || {
            work(TileCache::new(landscape), &inbox, |report| {
                *outbox.lock().unwrap_or_else(PoisonError::into_inner) = Some(report);
                window.request_repaint();
            });
        });
        Self {
            requests,
            report,
            thread,
        }
    }

    pub fn request(&self, request: Request) {
        // If the thread is gone, `take_failure` says why.
        let _ = self.requests.send(request);
    }

    pub fn take_report(&self) -> Option<Report> {
        let mut report = self.report.lock().unwrap_or_else(PoisonError::into_inner);
        report.take()
    }

    pub fn take_failure(&self) -> Option<String> {
        self.thread.poll()?.err()
    }
}

fn work(mut cache: TileCache, inbox: &mpsc::Receiver<Request>, publish: impl Fn(Report)) {
    let (mut wanted, mut requests_seen, mut is_busy) = (Vec::new(), 0, false);
    let mut is_settling = false;
    loop {
        // Requests that came in during a batch merge: only the newest counts.
        let mut newest = None;
        loop {
            let received = if !is_busy && newest.is_none() {
                inbox.recv().map_err(Into::into)
            } else {
                inbox.try_recv()
            };
            match received {
                Ok(request) => (newest, requests_seen) = (Some(request), requests_seen + 1),
                Err(mpsc::TryRecvError::Empty) => break,
                Err(mpsc::TryRecvError::Disconnected) => return,
            }
        }
        if let Some(request) = newest {
            cache.update(&request.landscape, request.look);
            cache.look_closely(request.is_close);
            cache.follow_brush(request.interest.brush);
            cache.show_objects(request.interest.sees_objects);
            cache.leave_bare(request.bare);
            wanted = request.wanted;
        }
        let was_waiting = cache.is_solving() && cache.pending(&wanted).is_empty();
        is_busy = cache.advance(&wanted);
        let was_settling = std::mem::replace(&mut is_settling, cache.is_settling());
        // Published even if a newer request waits, so that the picture moves during a stroke.
        if !(was_waiting && cache.is_solving()) || was_settling != is_settling {
            publish(Report {
                tiles: cache.tiles().clone(),
                requests_seen,
                pending: cache.pending(&wanted).len(),
                is_busy,
                is_settling,
                shallow_water: cache.shallow_water(),
                solved: Some(cache.solved().clone()),
            });
        }
    }
}
