use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use super::dialogs::{ExportChoice, MeshChoice};
use super::document::Document;
use super::task::Task;
use crate::files::{self, Error, Export, LandscapeFile};
use crate::foundation::Grid;

/// Exports, and the results that follow a save, written one after another in the background.
#[derive(Default)]
pub struct Exports {
    waiting: VecDeque<Job>,
    running: Option<Running>,
}

/// An export as the user chose it, which can be repeated on a later state.
#[derive(Clone)]
pub enum Order {
    Files(ExportChoice),
    Mesh(MeshChoice, PathBuf),
}

type Progress<'a> = &'a mut dyn FnMut(f32) -> ControlFlow<()>;
type Work = dyn Fn(Progress) -> Result<(), Error> + Send + Sync;

pub struct Job {
    /// The files to tell the user of.
    pub paths: Vec<PathBuf>,
    /// Whether it is the result of a save, and not an export that the user asked for.
    pub follows_save: bool,
    work: Arc<Work>,
}

impl Job {
    fn new(
        paths: Vec<PathBuf>,
        work: impl Fn(Progress) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        Self {
            paths,
            follows_save: false,
            work: Arc::new(work),
        }
    }

    pub fn after_save(file: &LandscapeFile) -> Self {
        Self {
            follows_save: true,
            ..Self::of_files(Export::new(file))
        }
    }

    pub fn ordered(order: &Order, document: &Document) -> Self {
        match order {
            Order::Files(choice) => Self::of_files(choice.export(document)),
            Order::Mesh(choice, target) => {
                let (export, landscape) = (
                    choice.export(target.clone(), document.sources()),
                    document.landscape().clone(),
                );
                let size = choice.size(&landscape);
                Self::new(export.paths(), move |progress| {
                    // The triangles take about as long as the land.
                    let (field, texture) =
                        export.land(&landscape, size, |share| progress(share / 2.0))?;
                    export
                        .write(&field, &texture, &mut || progress(0.75))
                        .map(drop)
                })
            }
        }
    }

    pub fn of_picture(picture: Arc<Grid<[u8; 3]>>, target: PathBuf, document: &Document) -> Self {
        let sources = document.sources();
        Self::new(vec![target.clone()], move |_| {
            files::save_picture(&picture, &sources, &target)
        })
    }

    fn of_files(export: Export) -> Self {
        let [heights, texture, _] = export.paths();
        Self::new(vec![heights, texture], move |progress| {
            export.run(progress).map(drop)
        })
    }
}

struct Running {
    job: Job,
    task: Task<Result<(), Error>>,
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
        self.cancel(|older| older.paths == job.paths);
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
            (job, outcome) => Some((job, outcome.and_then(|r| r.map_err(|e| e.to_string())))),
        }
    }
}

fn start(ctx: &egui::Context, job: Job) -> Running {
    let shared = Arc::new(Shared::default());
    let (work, state, window) = (job.work.clone(), shared.clone(), ctx.clone());
    let task = Task::spawn(ctx, move || {
        work(&mut |share| {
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
