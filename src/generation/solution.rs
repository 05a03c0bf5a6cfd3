use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::global::{Job, WaterLevels, WholeMapPass};
use super::levels::Levels;
use crate::foundation::mesh::GoOn;
use crate::model::Landscape;

/// A landscape with the results of its whole-map passes. They are solved on first use, once for all clones.
#[derive(Clone, Debug)]
pub struct Solution {
    pub landscape: Landscape,
    levels: Arc<OnceLock<Arc<Levels>>>,
}

impl Solution {
    pub fn new(landscape: &Landscape) -> Self {
        Self {
            landscape: landscape.clone(),
            levels: Arc::default(),
        }
    }

    /// For the preview, whose levels may be those of an earlier state.
    pub fn given(landscape: &Landscape, levels: Arc<Levels>) -> Self {
        Self {
            landscape: landscape.clone(),
            levels: Arc::new(levels.into()),
        }
    }

    /// Solves now, unless `go_on` stops it.
    pub fn solve(&self, threads: usize, go_on: GoOn) -> ControlFlow<()> {
        if self.levels.get().is_none() {
            let levels = run::<WaterLevels>(&self.landscape, threads, go_on)?;
            self.levels.get_or_init(|| levels.into());
        }
        ControlFlow::Continue(())
    }

    pub(super) fn levels(&self) -> &Arc<Levels> {
        self.levels.get_or_init(|| {
            let threads = rayon::current_num_threads();
            let go_on = &mut || ControlFlow::Continue(());
            let levels = run::<WaterLevels>(&self.landscape, threads, go_on);
            levels.continue_value().unwrap_or_default().into()
        })
    }
}

fn run<P: WholeMapPass>(
    landscape: &Landscape,
    threads: usize,
    go_on: GoOn,
) -> ControlFlow<(), P::Output> {
    if !P::is_needed(landscape) {
        return ControlFlow::Continue(P::Output::default());
    }
    let mut job = Job::spawn(P::default(), landscape.clone(), threads);
    loop {
        if let Some((_, output)) = job.wait(Duration::from_millis(50)) {
            return output.map_or(ControlFlow::Break(()), ControlFlow::Continue);
        }
        go_on()?;
    }
}
