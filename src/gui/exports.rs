use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use super::task::Task;
use crate::files::{Error, Export};

/// Exports, and the results that follow a save, written one after another in the background.
#[derive(Default)]
pub struct Exports {
    waiting: VecDeque<Job>,
    running: Option<Running>,
}

pub struct Job {
    pub export: Export,
    /// Whether it is the result of a save, and not an export that the user asked for.
    pub follows_save: bool,
}

struct Running {
    job: Job,
    task: Task<Result<Vec<PathBuf>, Error>>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    percent: AtomicU32,
    cancelled: AtomicBool,
}

impl Exports {
    /// Queues a job in place of any older one for the same files.
    pub fn push(&mut self, job: Job) {
        let paths = job.export.paths();
        self.cancel(|older| older.export.paths() == paths);
        self.waiting.push_back(job);
    }

    pub fn cancel(&mut self, is_unwanted: impl Fn(&Job) -> bool) {
        self.waiting.retain(|job| !is_unwanted(job));
        if let Some(running) = self
            .running
            .as_ref()
            .filter(|running| is_unwanted(&running.job))
        {
            running.shared.cancelled.store(true, Ordering::Relaxed);
        }
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none() && self.waiting.is_empty()
    }

    /// The share done of the running job.
    pub fn progress(&self) -> Option<f32> {
        Some(
            self.running
                .as_ref()?
                .shared
                .percent
                .load(Ordering::Relaxed) as f32
                / 100.0,
        )
    }

    /// Keeps the queue moving, and returns a job that has just ended, unless it was cancelled.
    pub fn poll(&mut self, ctx: &egui::Context) -> Option<(Job, Result<(), String>)> {
        let outcome = self
            .running
            .as_ref()
            .and_then(|running| running.task.poll());
        let ended = outcome.and_then(|outcome| Some((self.running.take()?.job, outcome)));
        if self.running.is_none() {
            self.running = self.waiting.pop_front().map(|job| start(ctx, job));
        }
        match ended? {
            (_, Ok(Err(Error::Cancelled))) => None,
            (job, outcome) => Some((
                job,
                outcome.and_then(|r| r.map(drop).map_err(|e| e.to_string())),
            )),
        }
    }
}

fn start(ctx: &egui::Context, job: Job) -> Running {
    let shared = Arc::new(Shared::default());
    let (export, state, window) = (job.export.clone(), shared.clone(), ctx.clone());
    let task = Task::spawn(ctx, move || {
        export.run(|share| {
            state
                .percent
                .store((share * 100.0) as u32, Ordering::Relaxed);
            window.request_repaint();
            if state.cancelled.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    });
    Running { job, task, shared }
}
