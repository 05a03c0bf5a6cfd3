use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use crate::files::{self, Error, Export, LandscapeFile, Warning};
use crate::foundation::Grid;
use crate::generation::Solution;
use crate::gui::commands::{MeshChoice, PictureChoice};
use crate::gui::state::Document;
use crate::gui::task::Task;
use crate::model::ExportSettings;

/// Exports, and the results that follow a save, written one after another in the background.
#[derive(Default)]
pub struct Exports {
    waiting: VecDeque<Job>,
    running: Option<Running>,
}

type Progress<'a> = &'a mut dyn FnMut(f32) -> ControlFlow<()>;
type Work = dyn Fn(Progress) -> Result<Vec<Warning>, Error> + Send + Sync;

pub struct Job {
    /// The output path. A newer job with the same target replaces this one.
    pub target: PathBuf,
    /// For the status bar, once it is done.
    pub news: String,
    /// Whether it is the result of a save, and not an export that the user asked for.
    pub follows_save: bool,
    /// The stored exports from before it changed them, to restore on failure.
    pub stored_before: Option<Vec<ExportSettings>>,
    work: Arc<Work>,
}

impl Job {
    fn new(
        target: PathBuf,
        news: String,
        work: impl Fn(Progress) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        Self {
            target,
            news,
            follows_save: false,
            stored_before: None,
            work: Arc::new(move |progress| work(progress).map(|()| Vec::new())),
        }
    }

    pub fn after_save(file: &LandscapeFile) -> Self {
        let stem = files::stem_of(file.path());
        Self {
            news: format!("Saved, with {stem}_height.png and {stem}_texture.png"),
            follows_save: true,
            ..Self::of_files(Export::new(file).sparing_earlier_files())
        }
    }

    pub fn of_files(export: Export) -> Self {
        let (folder, stem) = (export.target_folder(), export.stem());
        let steps = files::steps_name(stem);
        Self {
            target: folder.join(stem),
            news: format!(
                "Exported. The next step is in {steps}, in {}",
                files::shown(folder)
            ),
            follows_save: false,
            stored_before: None,
            work: Arc::new(move |progress| Ok(export.run_and_report(progress)?.warnings)),
        }
    }

    pub fn of_mesh(choice: MeshChoice, target: PathBuf, document: &Document) -> Self {
        let export = choice.export(target.clone(), document.sources());
        let landscape = document.landscape().clone();
        let paths = export.paths();
        let names: Vec<_> = paths.iter().map(|path| files::name_of(path)).collect();
        let news = format!("Exported {}", names.join(" and "));
        Self::new(target, news, move |progress| {
            // Meshing takes about as long as generating the heights and texture.
            let size = choice.size(&landscape);
            let (field, texture) = export.land(&Solution::new(&landscape), size, |share| {
                progress(share / 2.0)
            })?;
            export.write(&field, &texture, &mut || progress(0.75))?;
            Ok(())
        })
    }

    pub fn of_palette(target: PathBuf, document: &Document) -> Self {
        let (description, sources) = (document.landscape().description.clone(), document.sources());
        let news = format!("Exported {}", files::name_of(&target));
        Self::new(target.clone(), news, move |_| {
            files::save_palette(&description, &sources, &target)
        })
    }

    pub fn of_land_picture(choice: PictureChoice, target: PathBuf, document: &Document) -> Self {
        let (landscape, sources) = (document.landscape().clone(), document.sources());
        let news = format!("Exported {}", files::name_of(&target));
        Self::new(target.clone(), news, move |progress| {
            let size = choice.size(&landscape);
            files::render(
                &Solution::new(&landscape),
                &sources,
                &target,
                size,
                choice.look,
                progress,
            )
        })
    }

    pub fn of_picture(picture: Grid<[u8; 3]>, target: PathBuf, document: &Document) -> Self {
        let sources = document.sources();
        let news = format!("Exported {}", files::name_of(&target));
        Self::new(target.clone(), news, move |_| {
            files::save_picture(&picture, &sources, &target)
        })
    }
}

struct Running {
    job: Job,
    task: Task<Result<Vec<Warning>, Error>>,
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
        self.cancel(|older| older.target == job.target && older.follows_save == job.follows_save);
        self.waiting.push_back(job);
    }

    pub fn cancel(&mut self, is_unwanted: impl Fn(&Job) -> bool) {
        self.waiting.retain(|job| !is_unwanted(job));
        if let Some(running) = &self.running
            && is_unwanted(&running.job)
        {
            running.shared.cancelled.store(true, Ordering::Relaxed);
        }
    }

    /// For when another document is opened, whose exports no failure may change.
    pub fn forget_stored(&mut self) {
        let running = self.running.iter_mut().map(|running| &mut running.job);
        running
            .chain(&mut self.waiting)
            .for_each(|job| job.stored_before = None);
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none() && self.waiting.is_empty()
    }

    /// The running job's progress, from 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        let percent = &self.running.as_ref()?.shared.percent;
        Some(percent.load(Ordering::Relaxed) as f32 / 100.0)
    }

    /// Keeps the queue moving, and returns a job that has just ended, unless it was cancelled.
    pub fn poll(&mut self, ctx: &egui::Context) -> Option<(Job, Result<Vec<Warning>, String>)> {
        let outcome = self.running.as_ref().and_then(|run| run.task.poll());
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
            let percent = (share * 100.0) as u32;
            state.percent.store(percent, Ordering::Relaxed);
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
