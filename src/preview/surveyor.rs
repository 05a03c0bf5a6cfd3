use std::sync::{Mutex, PoisonError};

use crate::foundation::{Grid, Region, Sampling};
use crate::generation::{Channels, Generator, Invalidation, Solution, Solved, pipeline};
use crate::model::{Landscape, Sounding, Survey, WaterKind};

/// Generates land for the tools, on the caller's thread, at full detail whatever the views show.
#[derive(Debug, Default)]
pub struct Surveyor(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    /// With none, each landscape is solved afresh.
    solved: Option<Solved>,
    /// The last one used, for its caches.
    generator: Option<Generator>,
}

impl Surveyor {
    /// Uses the preview's results of the whole-map passes from now on, so that a tool never waits for those.
    pub fn follow(&self, solved: &Solved) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).solved = Some(solved.clone());
    }
}

impl State {
    fn generator(&mut self, landscape: &Landscape, spacing_px: i32) -> &Generator {
        let solution = |state: &Landscape| match &self.solved {
            Some(solved) => Solution::given(state, solved.clone()),
            None => Solution::new(state),
        };
        let sampling = Sampling::anchored(landscape.size(), spacing_px.into());
        // A coarse survey need not read every pixel.
        let stride_px = 1 << (spacing_px / 2).max(1).ilog2();
        let old = self
            .generator
            .take()
            .filter(|old| *old.sampling() == sampling);
        let generator = match (old, &self.solved) {
            (Some(mut generator), Some(solved)) => {
                let before = generator.landscape().clone();
                let moved = solved.moved_since(generator.solution().solved());
                if !moved.is_empty() {
                    generator = generator.after(
                        solution(&before),
                        &Invalidation::of_passes(&before, moved, stride_px),
                    );
                }
                if before != *landscape {
                    generator = generator.after(
                        solution(landscape),
                        &pipeline::invalidation(&before, landscape, stride_px),
                    );
                }
                generator
            }
            (Some(generator), None) if generator.landscape() == landscape => generator,
            _ => Generator::sampled(solution(landscape), sampling, stride_px),
        };
        self.generator.insert(generator)
    }
}

impl Survey for Surveyor {
    fn soundings(&self, landscape: &Landscape, spacing_px: i32, samples: Region) -> Grid<Sounding> {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let generator = state.generator(landscape, spacing_px);
        let region = samples.clamped_to(generator.sampling().bounds());
        let channels = Channels {
            water: true,
            types: true,
            ..Channels::default()
        };
        let land = generator.generate_with(region, channels);
        let sounding = |x, y| {
            let wet = land
                .water
                .as_ref()
                .map(|water| water[(x, y)])
                .filter(|wet| wet.share > 0.0);
            let water = wet.map(|wet| {
                let terrain = land
                    .types
                    .as_ref()
                    .and_then(|types| landscape.description.terrain(types[(x, y)]));
                // Water that has the smaller share of a sample is a thin line or a shore.
                let kind = terrain.and_then(|terrain| terrain.kind.water_kind());
                (
                    kind.unwrap_or(WaterKind::River),
                    landscape.metres(wet.level),
                )
            });
            Sounding {
                ground_m: landscape.metres(land.heights[(x, y)]),
                water,
            }
        };
        Grid::from_fn(region, sounding).reframed(samples)
    }
}
