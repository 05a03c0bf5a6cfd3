use super::drainage::DrainagePass;
use super::paths::PathSolver;
use super::water_levels::WaterLevels;
use super::{Cancel, WholeMapPass};
use crate::generation::drainage::Drainage;
use crate::generation::invalidation::Invalidation;
use crate::generation::solved::Solved;
use crate::model::Landscape;

/// The passes that follow the author's corrections: the water's levels, and then the paths and the streams.
///
/// They take any result of drainage, so that they never wait for it.
#[derive(Default)]
pub struct Passes {
    water: WaterLevels,
    paths: PathSolver,
}

impl Passes {
    pub fn is_needed(landscape: &Landscape) -> bool {
        WaterLevels::is_needed(landscape) || !landscape.description.paths.is_empty()
    }

    pub fn is_outdated_by(invalidation: &Invalidation) -> bool {
        WaterLevels::is_outdated_by(invalidation) || PathSolver::is_outdated_by(invalidation)
    }
}

impl WholeMapPass for Passes {
    type Input = (Landscape, Drainage);
    type Output = Solved;

    fn solve(&mut self, (landscape, drainage): &Self::Input, cancel: &Cancel) -> Option<Solved> {
        if let Some(known) = &drainage.levels {
            self.water.offer(known, landscape);
        }
        let mut solved = Solved {
            drainage: drainage.clone(),
            levels: self.water.levels(landscape, cancel)?,
            ..Solved::default()
        };
        [solved.routes, solved.streams] = self.paths.solve(landscape, &solved, cancel)?;
        Some(solved)
    }
}

/// Every pass in its order, with no draft and no caches to keep.
#[derive(Default)]
pub struct AllPasses;

impl WholeMapPass for AllPasses {
    /// With whether to run drainage.
    type Input = (Landscape, bool);
    type Output = Solved;

    fn solve(&mut self, (landscape, drains): &Self::Input, cancel: &Cancel) -> Option<Solved> {
        let drainage = if *drains {
            DrainagePass::default().solve_fully(landscape, cancel)?
        } else {
            Drainage::default()
        };
        Passes::default().solve(&(landscape.clone(), drainage), cancel)
    }
}
