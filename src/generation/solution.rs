use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::global::{AllPasses, DrainagePass, Job, Passes};
use super::solved::Solved;
use crate::foundation::mesh::GoOn;
use crate::model::Landscape;

/// A landscape with the results of its whole-map passes. They are solved on first use, once for all clones.
#[derive(Clone, Debug)]
pub struct Solution {
    pub landscape: Landscape,
    /// Whether drainage is solved even if the land does not need it.
    wants_flow: bool,
    solved: Arc<OnceLock<Solved>>,
}

impl Solution {
    pub fn new(landscape: &Landscape) -> Self {
        Self {
            landscape: landscape.clone(),
            wants_flow: false,
            solved: Arc::default(),
        }
    }

    /// One that has the maps of flow, sediment and wetness. Its land is the same.
    pub fn with_flow(&self) -> Self {
        if self.has_flow() {
            return self.clone();
        }
        Self {
            wants_flow: true,
            ..Self::new(&self.landscape)
        }
    }

    pub fn has_flow(&self) -> bool {
        self.wants_flow || DrainagePass::is_needed(&self.landscape)
    }

    /// Takes the results that were solved for this very landscape before.
    pub fn restore(&self, solved: Solved) {
        self.solved.get_or_init(|| solved);
    }

    /// For the preview, whose results may be those of an earlier state.
    pub fn given(landscape: &Landscape, solved: Solved) -> Self {
        Self {
            landscape: landscape.clone(),
            wants_flow: false,
            solved: Arc::new(solved.into()),
        }
    }

    pub fn is_solved(&self) -> bool {
        self.solved.get().is_some()
    }

    /// Solves now, unless `go_on` stops it.
    pub fn solve(&self, threads: usize, go_on: GoOn) -> ControlFlow<()> {
        if !self.is_solved() {
            let solved = run(self, threads, go_on)?;
            self.solved.get_or_init(|| solved);
        }
        ControlFlow::Continue(())
    }

    pub fn solved(&self) -> &Solved {
        self.solved.get_or_init(|| {
            let go_on = &mut || ControlFlow::Continue(());
            let solved = run(self, rayon::current_num_threads(), go_on);
            solved.continue_value().unwrap_or_default()
        })
    }
}

fn run(solution: &Solution, threads: usize, go_on: GoOn) -> ControlFlow<(), Solved> {
    let landscape = &solution.landscape;
    let drains = solution.has_flow();
    if !drains && !Passes::is_needed(landscape) {
        return ControlFlow::Continue(Solved::default());
    }
    let mut job = Job::spawn(AllPasses, (landscape.clone(), drains), threads);
    loop {
        if let Some((_, output)) = job.wait(Duration::from_millis(50)) {
            return output.map_or(ControlFlow::Break(()), ControlFlow::Continue);
        }
        go_on()?;
    }
}
