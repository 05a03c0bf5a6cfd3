//! Whole-map passes: work whose result in one place can depend on any other place, so that no tile can do it alone.

mod job;
mod passes;
mod paths;
mod water_levels;

use std::sync::atomic::{AtomicBool, Ordering};

pub use job::Job;
pub use passes::Passes;

use super::invalidation::Invalidation;
use crate::model::Landscape;

/// A value of this type holds the caches that one solve leaves for the next. They never affect the result.
pub trait WholeMapPass: Default + Send + 'static {
    /// Its default is the result for a landscape that does not need the pass.
    type Output: Default + Send + Sync;

    fn is_needed(landscape: &Landscape) -> bool;

    fn is_outdated_by(invalidation: &Invalidation) -> bool;

    /// Runs on a thread pool of its own. It returns `None` soon after it is cancelled.
    fn solve(&mut self, landscape: &Landscape, cancel: &Cancel) -> Option<Self::Output>;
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
