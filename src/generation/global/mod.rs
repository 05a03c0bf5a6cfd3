//! Whole-map passes: work whose result in one place can depend on any other place, so that no tile can do it alone.

mod drainage;
mod job;
mod passes;
mod paths;
mod water_levels;

use std::sync::atomic::{AtomicBool, Ordering};

pub use drainage::DrainagePass;
pub use job::Job;
pub use passes::{AllPasses, Passes};

/// A value of this type holds the caches that one solve leaves for the next. They never affect the result.
pub trait WholeMapPass: Default + Send + 'static {
    type Input: Clone + Send;
    /// Its default is the result for a landscape that does not need the pass.
    type Output: Default + Send + Sync;

    /// Runs on a thread pool of its own. It returns `None` soon after it is cancelled.
    fn solve(&mut self, input: &Self::Input, cancel: &Cancel) -> Option<Self::Output>;

    /// Whether another solve of the same input would improve on a result.
    fn is_draft(_: &Self::Output) -> bool {
        false
    }
}

#[derive(Default)]
pub struct Cancel(AtomicBool);

impl Cancel {
    pub(super) fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Returns `None` once cancellation is requested, so that a solve can stop with `?`.
    fn check(&self) -> Option<()> {
        (!self.0.load(Ordering::Relaxed)).then_some(())
    }
}
