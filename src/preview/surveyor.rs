use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::foundation::{Grid, Region, Sampling};
use crate::generation::{Channels, Generator, Invalidation, Solution, Solved, pipeline};
use crate::model::{Landscape, Point, Sounding, Survey, WaterKind};

/// Generates land for the tools, on the caller's thread, at full detail whatever the views show.
#[derive(Debug, Default)]
pub struct Surveyor(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    /// With none, each landscape is solved afresh.
    solved: Option<Solved>,
    /// The last one used, for its caches.
    generator: Option<Generator>,
    /// The last single place, which a panel asks for in every frame.
    last: Option<(Landscape, Point, Sounding)>,
}

impl Surveyor {
    /// Uses the preview's results of the whole-map passes from now on, so that a tool never waits for those.
    pub fn follow(&self, solved: &Solved) {
        let mut state = self.state();
        let old = state.solved.replace(solved.clone());
        state
            .last
            .take_if(|_| old.is_none_or(|old| !solved.moved_since(&old).is_empty()));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
        let mut state = self.state();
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

    fn sounding(&self, landscape: &Landscape, at: Point) -> Sounding {
        if let Some((known, place, sounding)) = &self.state().last
            && (known, *place) == (landscape, at)
        {
            return *sounding;
        }
        let (x, y) = at.pixel();
        let sounding = self.soundings(landscape, 1, Region::square(x, y, 1))[(x, y)];
        self.state().last = Some((landscape.clone(), at, sounding));
        sounding
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editing::{Scale, Template};
    use crate::foundation::Size;
    use crate::model::Path;

    #[test]
    fn a_sounding_follows_a_road_that_is_solved_after_the_edit() {
        let mut land = Template::Blank.landscape(Size::new(65, 65), 0, Scale::natural(2048.0));
        let (surveyor, at) = (Surveyor::default(), Point::new(32.0, 32.0));
        surveyor.follow(Solution::new(&land).solved());
        let mut terrains = land.description.terrains.iter();
        let road = terrains.find(|terrain| terrain.name == "Road").unwrap().id;
        let mut path = Path::new(road, 100.0, &[20.0, 44.0].map(|x| Point::new(x, 32.0)));
        for point in &mut path.points {
            point.height_m = Some(60.0);
        }
        land.description_mut().paths_mut().push(path);
        assert!(surveyor.sounding(&land, at).ground_m < 50.0);
        surveyor.follow(Solution::new(&land).solved());
        assert!((surveyor.sounding(&land, at).ground_m - 60.0).abs() < 0.5);
    }
}
