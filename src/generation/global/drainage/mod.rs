//! Reshapes the painted land as running water would, and finds where that water runs.

mod evolution;
mod painted;

use std::sync::Arc;

use self::evolution::{Evolution, Painted, World};
use self::painted::PaintedCache;
use super::water_levels::WaterLevels;
use super::{Cancel, WholeMapPass};
use crate::foundation::blur::power_of_two_below;
use crate::foundation::whole::combined;
use crate::foundation::{Grid, Sampling};
use crate::generation::drainage::{Drainage, FlowNetwork, Maps, NodeMap};
use crate::generation::invalidation::Invalidation;
use crate::generation::noises::{self, Anchor};
use crate::model::{Landscape, SculptMap, Terrain};

/// A larger map is solved on a coarser grid, which bounds the time and the memory.
const MOST_NODES: usize = 1_200_000;
/// The ribs of a crag are at most this far apart, however large the valleys are.
const RIB_M: f64 = 75.0;
/// Below this valley spacing hummocks stop shrinking, until they would crowd the valleys.
const HUMMOCKY_VALLEY_M: f64 = 4300.0;

/// Each solve of new land gives a draft, and the next solve of the same land finishes it.
#[derive(Default)]
pub struct DrainagePass {
    water: WaterLevels,
    painted: Option<PaintedCache>,
    /// The last land that was asked for, as far as it has been evolved.
    evolution: Option<Evolution>,
    /// Its draft.
    drafted: Option<Draft>,
    finished: Option<Finished>,
}

/// The last full result.
struct Finished {
    maps: Arc<Maps>,
    /// The draft that it was finished from.
    draft: Draft,
    /// Whether it is of the last land that was asked for.
    is_current: bool,
}

/// A coarse grid, and the height that each of its nodes gains.
type Draft = (Sampling, Grid<f32>);

impl DrainagePass {
    pub fn is_needed(landscape: &Landscape) -> bool {
        let description = &landscape.description;
        let painted = |terrain: &&Terrain| {
            landscape
                .layers()
                .values()
                .any(|map| map.holds(terrain.id, map.bounds()))
        };
        description.streams.is_some()
            || description
                .terrains
                .iter()
                .filter(|terrain| terrain.uses_flow())
                .any(|terrain| painted(&terrain))
    }

    /// Sculpting, paths and objects never outdate it.
    pub fn is_outdated_by(invalidation: &Invalidation) -> bool {
        let [old, new] = invalidation.states;
        let is_changed = invalidation.touches(new.map.bounds())
            || old.description.lakes != new.description.lakes;
        let [was_needed, is_needed] = [old, new].map(Self::is_needed);
        was_needed != is_needed || is_needed && is_changed
    }

    /// The full result, with no draft first, even for a landscape that does not need it.
    pub fn solve_fully(&mut self, landscape: &Landscape, cancel: &Cancel) -> Option<Drainage> {
        self.advance(landscape, false, cancel)
    }

    fn advance(
        &mut self,
        landscape: &Landscape,
        may_draft: bool,
        cancel: &Cancel,
    ) -> Option<Drainage> {
        let natural = Landscape {
            sculpt: SculptMap::filled(landscape.size(), crate::model::Sculpt::default()),
            ..landscape.clone()
        };
        let (world, go_on) = (world(landscape), &|| cancel.check());
        let levels = self.water.levels(&natural, cancel)?;
        let cache = PaintedCache::new(&natural, &levels, world.node_px, self.painted.take());
        let cache = self.painted.insert(cache);
        let painted = cache.refreshed(cancel)?;
        if self
            .evolution
            .as_ref()
            .is_none_or(|old| !old.is_of(painted, world))
        {
            (self.evolution, self.drafted) = (None, None);
            if let Some(old) = &mut self.finished {
                old.is_current = false;
            }
        }
        let evolution = self
            .evolution
            .get_or_insert_with(|| Evolution::new(painted.clone(), world));
        let mut drainage = Drainage {
            maps: self
                .finished
                .as_ref()
                .map(|old| old.maps.clone())
                .filter(|maps| maps.network.sampling.map_size() == world.map),
            draft: None,
            levels: Some((natural, levels)),
        };
        if self.finished.as_ref().is_some_and(|old| old.is_current) {
            return Some(drainage);
        }
        let is_fresh = self.drafted.is_none();
        let (nodes, moves) = match &self.drafted {
            Some(draft) => draft,
            None => self.drafted.insert(evolution.draft(go_on)?),
        };
        // A draft keeps the last result's detail, so that only what an edit has moved changes on screen.
        let last = self
            .finished
            .as_ref()
            .map(|old| &old.draft)
            .filter(|(last, _)| last == nodes);
        if may_draft && is_fresh {
            drainage.maps.take_if(|_| last.is_none());
            let more = last.map_or_else(
                || moves.clone(),
                |(_, last)| combined([moves, last], |[new, old]| new - old),
            );
            drainage.draft = Some(NodeMap::exact(more, nodes).into());
            return Some(drainage);
        }
        let maps = Arc::new(maps(evolution, world, cancel)?);
        self.finished = Some(Finished {
            maps: maps.clone(),
            draft: (*nodes, moves.clone()),
            is_current: true,
        });
        Some(Drainage {
            maps: Some(maps),
            ..drainage
        })
    }
}

impl WholeMapPass for DrainagePass {
    type Input = Landscape;
    type Output = Drainage;

    fn solve(&mut self, landscape: &Landscape, cancel: &Cancel) -> Option<Drainage> {
        if !Self::is_needed(landscape) {
            *self = Self::default();
            return Some(Drainage::default());
        }
        self.advance(landscape, true, cancel)
    }

    fn is_draft(output: &Drainage) -> bool {
        output.draft.is_some()
    }
}

fn world(landscape: &Landscape) -> World {
    let (description, map) = (&landscape.description, landscape.size());
    let mut node_px = power_of_two_below(description.valley_px / 180.0).max(1.0);
    while Sampling::anchored(map, node_px).bounds().area() > MOST_NODES {
        node_px *= 2.0;
    }
    let valley_px = description.valley_px.max(16.0 * node_px);
    // Over a continent's long distances slopes average out, so it is solved as if it were steeper.
    let true_px = description.span.length_m() / description.cell_size_m;
    let stretched_px = true_px * valley_px * description.cell_size_m / 4000.0;
    let height_px = true_px.max(stretched_px.min(1.25 * valley_px));
    World {
        map,
        node_px,
        valley_px: valley_px as f32,
        rib_px: (0.04 * valley_px).min(RIB_M / description.cell_size_m) as f32,
        coarseness: (HUMMOCKY_VALLEY_M / (valley_px * description.cell_size_m)).clamp(1.0, 2.2)
            as f32,
        // Beyond these limits, slopes are too slight or too sheer for the solver's numbers.
        height_px: height_px.clamp(0.02 * valley_px, 50.0 * valley_px) as f32,
        sea: description.span.height(description.sea_level_m()) as f32,
        key: noises::drainage_key(Anchor::of(description)),
        origin_px: description.origin_px,
    }
}

fn maps(evolution: &mut Evolution, world: World, cancel: &Cancel) -> Option<Maps> {
    let (land, sampling) = (
        evolution.finish(&|| cancel.check())?,
        Sampling::anchored(world.map, world.node_px),
    );
    let painted = evolution.painted();
    let moves = combined([&land.heights, &painted.heights], |[evolved, painted]| {
        evolved - painted
    });
    Some(Maps {
        moves: NodeMap::exact(moves, &sampling),
        wetness: NodeMap::smooth(land.wetness, &sampling),
        sediment: NodeMap::smooth(land.sediment, &sampling),
        gullies: NodeMap::smooth(land.gullies, &sampling),
        flow: NodeMap::smooth(land.flow, &sampling),
        network: FlowNetwork {
            sampling,
            heights: land.heights,
            is_wet: painted.levels.map(|level| level < Painted::DRY),
            receivers: land.receivers,
            catchments: land.catchments,
        },
    })
}
