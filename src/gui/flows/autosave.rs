//! Keeps a recovery copy for as long as the document has unsaved changes.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::files::{Error, Original, RecoveryCopy};
use crate::gui::state::Document;
use crate::gui::task::Task;
use crate::model::Landscape;

#[derive(Default)]
pub struct Autosave {
    /// The folder for recovery copies. `None` disables autosave.
    home: Option<PathBuf>,
    /// Copies abandoned by other runs, newest last.
    offers: Vec<RecoveryCopy>,
    /// This run's copy. The `writing` task owns it while that runs.
    copy: Option<RecoveryCopy>,
    writing: Option<Task<Written>>,
    /// The landscape last given to be written, and when.
    held: Option<(Landscape, Instant)>,
    has_failed: bool,
}

type Written = (Option<RecoveryCopy>, Result<(), Error>);

impl Autosave {
    /// From the start of one copy to the start of the next.
    const PAUSE: Duration = Duration::from_secs(5);

    pub fn new(home: PathBuf) -> Self {
        Self {
            offers: RecoveryCopy::abandoned(&home).into_iter().rev().collect(),
            home: Some(home),
            ..Self::default()
        }
    }

    pub fn has_offers(&self) -> bool {
        !self.offers.is_empty()
    }

    pub fn take_offer(&mut self) -> Option<RecoveryCopy> {
        self.offers.pop()
    }

    pub fn is_idle(&self) -> bool {
        self.writing.is_none()
    }

    /// Resets for a new document, adopting the copy that it was recovered from, if any.
    pub fn take_over(&mut self, recovered: Option<RecoveryCopy>) {
        self.held = None;
        if let Some(old) = recovered.and_then(|copy| self.copy.replace(copy)) {
            old.discard();
        }
    }

    /// Writes or discards the copy as needed. Returns the first error of a run of failures.
    pub fn keep_up(
        &mut self,
        ctx: &egui::Context,
        document: &Document,
        is_closing: bool,
    ) -> Option<String> {
        let failure = self.collect();
        let home = self.home.clone().filter(|_| self.is_idle())?;
        if is_closing || !document.is_modified() {
            if let Some(copy) = self.copy.take() {
                copy.discard();
            }
            self.held = None;
            return failure;
        }
        match &self.held {
            Some((held, _)) if held == document.landscape() && !self.has_failed => {}
            Some((_, since)) if since.elapsed() < Self::PAUSE => {
                ctx.request_repaint_after(Self::PAUSE.saturating_sub(since.elapsed()));
            }
            _ => {
                let (copy, name) = (self.copy.take(), document.name());
                let landscape = document.landscape().clone();
                let original = document.file().map(Original::of);
                self.held = Some((landscape.clone(), Instant::now()));
                self.writing = Some(Task::spawn(ctx, move || {
                    match copy.map_or_else(|| RecoveryCopy::new(&home), Ok) {
                        Ok(mut copy) => {
                            let outcome = copy.write(&landscape, &name, original.as_ref());
                            (Some(copy), outcome)
                        }
                        Err(error) => (None, Err(error)),
                    }
                }));
            }
        }
        failure
    }

    /// Brings the copy up to date, and waits for that.
    pub fn flush(&mut self, document: &Document) {
        // The first round finishes any write in progress. Errors are dropped: the window is gone.
        for _ in 0..2 {
            self.held = None;
            self.keep_up(&egui::Context::default(), document, false);
            while !self.is_idle() {
                std::thread::sleep(Duration::from_millis(5));
                self.collect();
            }
        }
    }

    fn collect(&mut self) -> Option<String> {
        let outcome = self.writing.as_ref()?.poll()?;
        self.writing = None;
        let failure = match outcome {
            Ok((copy, written)) => {
                match (copy, &self.copy) {
                    // A recovery replaced the document while this copy was being written.
                    (Some(copy), Some(_)) => copy.discard(),
                    (copy, None) => self.copy = copy,
                    (None, Some(_)) => {}
                }
                written.err().map(|error| error.to_string())
            }
            Err(panic) => Some(panic),
        };
        let had_failed = std::mem::replace(&mut self.has_failed, failure.is_some());
        failure.filter(|_| !had_failed)
    }
}
