//! Solves the height of every path along its whole length, and traces the streams.

mod course;
mod ground;
mod network;
mod river;
mod road;
mod streams;

use rayon::prelude::*;

use self::course::Course;
use self::ground::GroundCache;
use self::network::Network;
use self::streams::StreamCache;
use super::Cancel;
use crate::generation::invalidation::Invalidation;
use crate::generation::routes::Routes;
use crate::generation::solved::Solved;
use crate::model::Landscape;

/// It keeps the ground along the paths, and the streams, from one solve to the next.
#[derive(Default)]
pub struct PathSolver {
    ground: Option<GroundCache>,
    streams: StreamCache,
}

impl PathSolver {
    pub fn is_outdated_by(invalidation: &Invalidation) -> bool {
        let [old, new] = invalidation.states.map(|state| &state.description);
        if StreamCache::is_outdated_by(invalidation)
            || old.paths != new.paths
            || !invalidation.change.retuned_paths.is_empty()
        {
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

    /// The routes of the paths, and those of the streams. `solved` has the drainage and the levels.
    pub fn solve(
        &mut self,
        landscape: &Landscape,
        solved: &Solved,
        cancel: &Cancel,
    ) -> Option<[Routes; 2]> {
        let mut courses = Course::all(&landscape.description);
        if let (false, old) = (courses.is_empty(), self.ground.take()) {
            let cache = self.ground.insert(GroundCache::new(landscape, solved, old));
            cache.prefetch(courses.iter().flat_map(Course::surroundings), cancel)?;
            courses
                .par_iter_mut()
                .for_each(|course| course.survey(cache));
        }

        // Each meets those that were solved before it. Water comes first, as roads cross it.
        let mut network = Network::new(courses.len(), landscape.map.bounds());
        for index in river::order(&courses) {
            cancel.check()?;
            network.add(index, river::solve(&courses[index], &network));
        }
        let (streams, roads) = (
            self.streams.streams(landscape, solved, &network, cancel)?,
            road::order(&courses),
        );
        if !roads.is_empty() {
            network.add_streams(&streams);
        }
        for index in roads {
            cancel.check()?;
            network.add(index, road::solve(&courses[index], &network));
        }
        Some([network.into_routes(), streams])
    }
}
