//! Solves the height of every path along its whole length.

mod course;
mod ground;
mod network;
mod river;
mod road;

use std::sync::Arc;

use rayon::prelude::*;

use self::course::Course;
use self::ground::GroundCache;
use self::network::Network;
use super::Cancel;
use crate::generation::invalidation::Invalidation;
use crate::generation::levels::Levels;
use crate::generation::routes::Routes;
use crate::model::Landscape;

/// It keeps the ground along the paths from one solve to the next.
#[derive(Default)]
pub struct PathSolver(Option<GroundCache>);

impl PathSolver {
    pub fn is_outdated_by(invalidation: &Invalidation) -> bool {
        let [old, new] = invalidation.states.map(|state| &state.description);
        if old.paths != new.paths || !invalidation.change.retuned_paths.is_empty() {
            return true;
        }
        let stale = (!new.paths.is_empty()).then(|| ground::staleness(invalidation));
        let mut boxes = new
            .paths
            .iter()
            .flat_map(|path| path.boxes(new.cell_size_m));
        stale.is_some_and(|stale| {
            boxes.any(|pixels| stale.touches(pixels.expanded(ground::MARGIN_PX)))
        })
    }

    pub fn solve(
        &mut self,
        landscape: &Landscape,
        levels: &Arc<Levels>,
        cancel: &Cancel,
    ) -> Option<Routes> {
        let description = &*landscape.description;
        if description.paths.is_empty() {
            self.0 = None;
            return Some(Routes::default());
        }
        let mut courses = Course::all(description);
        let cache = GroundCache::new(landscape, levels, self.0.take());
        let cache = self.0.insert(cache);
        cache.prefetch(courses.iter().flat_map(Course::surroundings), cancel)?;
        courses
            .par_iter_mut()
            .for_each(|course| course.survey(cache));

        // Each path meets those that were solved before it. Rivers come first, as roads cross them.
        let mut network = Network::new(courses.len(), landscape.map.bounds());
        for index in river::order(&courses) {
            cancel.check()?;
            network.add(index, river::solve(&courses[index], &network));
        }
        for index in road::order(&courses) {
            cancel.check()?;
            network.add(index, road::solve(&courses[index], &network));
        }
        Some(network.into_routes())
    }
}
