use std::time::Duration;

use crate::generation::{Invalidation, Job, WholeMapPass};
use crate::model::Landscape;

/// Keeps the result of a whole-map pass up to date, without making the preview wait.
pub struct Background<P: WholeMapPass> {
    /// The newest result, which may be that of an earlier state.
    pub output: P::Output,
    /// Holds the last solve's caches. While a job runs, the job owns them.
    pass: P,
    /// The state to solve next.
    waiting: Option<Landscape>,
    running: Option<Job<P>>,
    was_cancelled: bool,
}

impl<P: WholeMapPass> Background<P> {
    pub fn new(landscape: &Landscape) -> Self {
        let mut background = Self {
            output: P::Output::default(),
            pass: P::default(),
            waiting: P::is_needed(landscape).then(|| landscape.clone()),
            running: None,
            was_cancelled: false,
        };
        background.start();
        background
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.waiting.is_some()
    }

    /// Queues a solve of `landscape`, if the edit that led to it can change the result.
    pub fn follow(&mut self, landscape: &Landscape, invalidation: &Invalidation) {
        if self.waiting.is_some() || P::is_outdated_by(invalidation) {
            self.waiting = Some(landscape.clone());
            // Never cancel twice in a row, or nothing would show until a long stroke ends.
            if let Some(outdated) = self.running.as_ref().filter(|_| !self.was_cancelled) {
                outdated.cancel();
            }
        }
    }

    /// Takes in a solve that ends within `timeout`, and returns the result that it replaces.
    pub fn collect(&mut self, timeout: Duration) -> Option<P::Output> {
        let (pass, output) = self.running.as_mut()?.wait(timeout)?;
        (self.pass, self.running, self.was_cancelled) = (pass, None, output.is_none());
        Some(std::mem::replace(&mut self.output, output?))
    }

    /// Starts the solve that is waiting, unless one is running.
    pub fn start(&mut self) {
        if let Some(landscape) = self.waiting.take_if(|_| self.running.is_none()) {
            let (pass, threads) = (std::mem::take(&mut self.pass), rayon::current_num_threads());
            self.running = Some(Job::spawn(pass, landscape, threads));
        }
    }
}
