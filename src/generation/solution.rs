use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::global::{Job, Passes, WholeMapPass};
use super::solved::Solved;
use crate::foundation::mesh::GoOn;
use crate::model::Landscape;

/// A landscape with the results of its whole-map passes. They are solved on first use, once for all clones.
#[derive(Clone, Debug)]
pub struct Solution {
    pub landscape: Landscape,
    solved: Arc<OnceLock<Solved>>,
}

impl Solution {
    pub fn new(landscape: &Landscape) -> Self {
        Self {
            landscape: landscape.clone(),
            solved: Arc::default(),
        }
    }

    /// For the preview, whose results may be those of an earlier state.
    pub fn given(landscape: &Landscape, solved: Solved) -> Self {
        Self {
            landscape: landscape.clone(),
            solved: Arc::new(solved.into()),
        }
    }

    /// Solves now, unless `go_on` stops it.
    pub fn solve(&self, threads: usize, go_on: GoOn) -> ControlFlow<()> {
        if self.solved.get().is_none() {
            let solved = run(&self.landscape, threads, go_on)?;
            self.solved.get_or_init(|| solved);
        }
        ControlFlow::Continue(())
    }

    pub fn solved(&self) -> &Solved {
        self.solved.get_or_init(|| {
            let go_on = &mut || ControlFlow::Continue(());
            let solved = run(&self.landscape, rayon::current_num_threads(), go_on);
            solved.continue_value().unwrap_or_default()
        })
    }
}

fn run(landscape: &Landscape, threads: usize, go_on: GoOn) -> ControlFlow<(), Solved> {
    if !Passes::is_needed(landscape) {
        return ControlFlow::Continue(Solved::default());
    }
    let mut job = Job::spawn(Passes::default(), landscape.clone(), threads);
    loop {
        if let Some((_, output)) = job.wait(Duration::from_millis(50)) {
            return output.map_or(ControlFlow::Break(()), ControlFlow::Continue);
        }
        go_on()?;
    }
}
