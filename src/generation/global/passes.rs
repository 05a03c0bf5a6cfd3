use std::sync::Arc;

use super::paths::PathSolver;
use super::water_levels::WaterLevels;
use super::{Cancel, WholeMapPass};
use crate::generation::invalidation::Invalidation;
use crate::generation::levels::Levels;
use crate::generation::solved::Solved;
use crate::model::Landscape;

/// All the passes in their order: the water's levels, and then the paths, which cross that water.
#[derive(Default)]
pub struct Passes {
    water: WaterLevels,
    /// The last levels and their landscape, so that an edit of a path does not solve the water again.
    levels: Option<(Landscape, Arc<Levels>)>,
    paths: PathSolver,
}

impl WholeMapPass for Passes {
    type Output = Solved;

    fn is_needed(landscape: &Landscape) -> bool {
        WaterLevels::is_needed(landscape) || !landscape.description.paths.is_empty()
    }

    fn is_outdated_by(invalidation: &Invalidation) -> bool {
        WaterLevels::is_outdated_by(invalidation) || PathSolver::is_outdated_by(invalidation)
    }

    fn solve(&mut self, landscape: &Landscape, cancel: &Cancel) -> Option<Solved> {
        let known = (self.levels.as_ref()).filter(|(old, _)| {
            !WaterLevels::is_outdated_by(&Invalidation::between(old, landscape))
        });
        let levels = match known {
            Some((_, levels)) => levels.clone(),
            None if WaterLevels::is_needed(landscape) => {
                self.water.solve(landscape, cancel)?.into()
            }
            None => Arc::default(),
        };
        self.levels = Some((landscape.clone(), levels.clone()));
        let routes = self.paths.solve(landscape, &levels, cancel)?;
        Some(Solved { levels, routes })
    }
}
