use std::time::Duration;

use crate::generation::{Job, WholeMapPass};

/// Keeps the result of a whole-map pass up to date, without making the preview wait.
pub struct Background<P: WholeMapPass> {
    /// The newest result, which may be that of an earlier state.
    pub output: P::Output,
    /// Holds the last solve's caches. While a job runs, the job owns them.
    pass: P,
    /// What to solve next.
    waiting: Option<P::Input>,
    running: Option<(Job<P>, P::Input)>,
    was_cancelled: bool,
}

impl<P: WholeMapPass> Background<P> {
    /// With no `input`, the default result is right.
    pub fn new(input: Option<P::Input>) -> Self {
        let mut background = Self {
            output: P::Output::default(),
            pass: P::default(),
            waiting: input,
            running: None,
            was_cancelled: false,
        };
        background.start();
        background
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.waiting.is_some()
    }

    /// Queues a solve of `input`, if the change that led to it can change the result.
    pub fn follow(&mut self, input: P::Input, is_outdated: bool) {
        if self.waiting.is_some() || is_outdated {
            self.waiting = Some(input);
            // Never cancel twice in a row, or nothing would show until a long stroke ends.
            if let Some((outdated, _)) = self.running.as_ref().filter(|_| !self.was_cancelled) {
                outdated.cancel();
            }
        }
    }

    /// Takes in a solve that ends within `timeout`, and returns the result that it replaces.
    pub fn collect(&mut self, timeout: Duration) -> Option<P::Output> {
        let (pass, output) = self.running.as_mut()?.0.wait(timeout)?;
        let (_, input) = self.running.take()?;
        (self.pass, self.was_cancelled) = (pass, output.is_none());
        if output.as_ref().is_some_and(P::is_draft) {
            self.waiting.get_or_insert(input);
        }
        Some(std::mem::replace(&mut self.output, output?))
    }

    /// Starts the solve that is waiting, unless one is running.
    pub fn start(&mut self) {
        if let Some(input) = self.waiting.take_if(|_| self.running.is_none()) {
            let (pass, threads) = (std::mem::take(&mut self.pass), rayon::current_num_threads());
            self.running = Some((Job::spawn(pass, input.clone(), threads), input));
        }
    }
}
