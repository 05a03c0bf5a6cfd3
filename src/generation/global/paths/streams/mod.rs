//! Streams: the water that shows wherever enough land drains through.

mod detour;
mod trace;

use super::network::Network;
use crate::generation::global::Cancel;
use crate::generation::invalidation::Invalidation;
use crate::generation::routes::{Routes, Station};
use crate::generation::solved::Solved;
use crate::model::Landscape;

/// It keeps the last streams, so that moving a road does not trace them again.
#[derive(Default)]
pub struct StreamCache(Option<Traced>);

struct Traced {
    landscape: Landscape,
    solved: Solved,
    /// The stations of the river paths.
    rivers: Vec<Station>,
    streams: Routes,
}

impl StreamCache {
    pub fn is_outdated_by(invalidation: &Invalidation) -> bool {
        let [old, new] = invalidation.states.map(|state| {
            let own = &state.description;
            let water = own
                .stream_terrain()
                .map(|terrain| (terrain.id, &terrain.kind));
            own.streams
                .as_ref()
                .map(|streams| (streams.catchment_km2, water, own.cell_size_m, own.span))
        });
        old != new || new.is_some() && !invalidation.change.sculpted.is_empty()
    }

    /// `rivers` has the river paths, and `solved` the drainage and the levels.
    pub fn streams(
        &mut self,
        landscape: &Landscape,
        solved: &Solved,
        rivers: &Network,
        cancel: &Cancel,
    ) -> Option<Routes> {
        if landscape.description.streams.is_none() {
            self.0 = None;
            return Some(Routes::default());
        }
        let stations: Vec<_> = rivers
            .routes()
            .flat_map(|river| &river.stations)
            .copied()
            .collect();
        let known = self.0.take().filter(|old| {
            old.rivers == stations
                && solved.moved_since(&old.solved).is_empty()
                && !Self::is_outdated_by(&Invalidation::between(&old.landscape, landscape))
        });
        let streams = known.map_or_else(
            || trace::all(landscape, solved, rivers, cancel).unwrap_or_default(),
            |old| old.streams,
        );
        cancel.check()?;
        self.0 = Some(Traced {
            landscape: landscape.clone(),
            solved: solved.clone(),
            rivers: stations,
            streams: streams.clone(),
        });
        Some(streams)
    }
}
