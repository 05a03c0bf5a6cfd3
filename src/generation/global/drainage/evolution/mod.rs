//! Evolves painted land into land that running water has shaped.
//!
//! It is stream power at steady state: the more that drains through a place, the gentler it is. From coarse
//! grids to fine, each pass sets every node's slope from the last pass's flow, and builds the land anew
//! from its outlets. Lengths are in valley spacings, so that one set of numbers serves every scale.
//!
//! More passes would let valleys capture each other, and then one dab could redraw a whole range.

mod breach;
mod envelope;
mod level;
mod march;
mod moisture;
mod queue;
mod rock;
mod sediment;
mod strata;
mod weathering;

use std::sync::Arc;

use self::envelope::{Envelope, Relief};
use self::level::{Level, Varying};
pub use self::level::{Painted, World};
use self::march::{Drained, Rule, march};
use self::rock::Rock;
use crate::foundation::curve::lerp;
use crate::foundation::whole::{combined, warped};
use crate::foundation::{Grid, Sampling};

/// Returns `None` once the work is no longer wanted.
pub type GoOn<'a> = &'a dyn Fn() -> Option<()>;

/// The finished land, on the finest grid.
pub struct Evolved {
    pub heights: Grid<f32>,
    /// The area that drains through each node, in square pixels.
    pub flow: Grid<f32>,
    /// As in [`crate::generation::drainage::FlowNetwork`].
    pub receivers: Grid<u32>,
    pub catchments: Grid<f32>,
    /// These two are from 0 to 1.
    pub wetness: Grid<f32>,
    pub sediment: Grid<f32>,
    /// From -1 on a crest or a crag to 1 in a gully.
    pub gullies: Grid<f32>,
}

pub struct Evolution {
    /// The finest first.
    levels: Vec<Level>,
    envelope: Envelope,
    /// The index of the last level that was evolved, with its result.
    latest: Option<(usize, Stage)>,
}

struct Stage {
    drained: Drained,
    /// What drains through each node, in squares of the valley spacing.
    areas: Grid<f32>,
}

impl Stage {
    fn new(level: &Level, nodes: &Grid<impl Rule>, outlets: &[(u32, f32)]) -> Self {
        let drained = march(nodes, outlets, level.least_rise());
        Self {
            areas: drained.accumulate(level.rain()),
            drained,
        }
    }
}

impl Evolution {
    /// The nodes in one valley spacing: at least this many on the coarsest level, and at most these for a draft and for the last pass.
    const COARSEST: f32 = 8.0;
    const DRAFT: f32 = 90.0;
    const LAST: f32 = 180.0;

    pub fn new(painted: Arc<Painted>, world: World) -> Self {
        let mut levels = vec![Level::finest(painted, world)];
        while let Some(last) = levels
            .last()
            .filter(|last| last.in_nodes(0.5) >= Self::COARSEST)
        {
            levels.push(last.coarser());
        }
        let envelope = Envelope::new(&levels[0], &levels[levels.len() - 1]);
        Self {
            envelope,
            levels,
            latest: None,
        }
    }

    fn coarsest(&self) -> &Level {
        &self.levels[self.levels.len() - 1]
    }

    /// A coarse grid, and how far the land is to move at its nodes.
    pub fn draft(&mut self, go_on: GoOn) -> Option<(Sampling, Grid<f32>)> {
        let (level, stage) = self.descend(Self::DRAFT, go_on)?;
        let grids = [
            &stage.drained.heights,
            &level.painted.heights,
            &level.painted.strength,
        ];
        Some((
            level.sampling,
            combined(grids, |[evolved, painted, strength]| {
                strength * (evolved - painted)
            }),
        ))
    }

    pub fn is_of(&self, painted: &Painted, world: World) -> bool {
        self.levels[0].world == world && self.painted() == painted
    }

    pub fn painted(&self) -> &Painted {
        &self.levels[0].painted
    }

    pub fn finish(&mut self, go_on: GoOn) -> Option<Evolved> {
        if self.painted().strength.extremes()[1] <= 0.0 {
            return Some(moisture::evolved(
                &self.levels[0],
                &weathering::untouched(&self.levels[0]),
            ));
        }
        self.descend(Self::LAST, go_on)?;
        let (index, stage) = self.latest.as_ref()?;
        let (level, finest, heights) = (
            &self.levels[*index],
            &self.levels[0],
            &stage.drained.heights,
        );
        let heights =
            self.envelope
                .stretch(heights, level, &Relief::of(heights, level, self.coarsest()));
        let (heights, alluvium) = sediment::deposit(level, &stage.drained, &stage.areas, heights);
        go_on()?;
        let carved = weathering::Carved {
            level,
            heights: &heights,
            areas: &stage.areas,
            alluvium: &alluvium,
        };
        let mut weathered = weathering::weather(&carved, finest, &self.envelope);
        go_on()?;
        weathered.heights = breach::breached(finest, &weathered.heights);
        go_on()?;
        Some(moisture::evolved(finest, &weathered))
    }

    /// Evolves each level that has at most `most` nodes in a valley spacing, and returns the last.
    fn descend(&mut self, most: f32, go_on: GoOn) -> Option<(&Level, &Stage)> {
        let done = self
            .latest
            .as_ref()
            .map_or(self.levels.len(), |(index, _)| *index);
        for index in (0..done).rev() {
            if self.levels[index].in_nodes(1.0) <= most {
                self.latest = Some((index, self.evolve(&self.levels[index], go_on)?));
            }
        }
        let (index, stage) = self.latest.as_ref()?;
        Some((&self.levels[*index], stage))
    }

    /// The land on `level`.
    fn evolve(&self, level: &Level, go_on: GoOn) -> Option<Stage> {
        let outlets = self.envelope.outlets(level);
        let (first, rock) = rayon::join(
            || Stage::new(level, &self.first_heights(level), &outlets),
            || Rock::new(level, &self.envelope),
        );
        go_on()?;
        let easing = rock.easing(&first.areas);
        let stage = Stage::new(level, &rock.slopes(level, &easing), &outlets);
        if self.latest.is_none() {
            return Some(stage);
        }
        go_on()?;
        // Going only part of the way keeps channels from jumping to and fro.
        let easing = combined([&easing, &rock.easing(&stage.areas)], |[old, new]| {
            lerp(old, new, 0.4)
        });
        Some(Stage::new(level, &rock.slopes(level, &easing), &outlets))
    }

    /// The land that the first flow on `level` is routed over.
    fn first_heights(&self, level: &Level) -> Grid<f32> {
        let (envelope, step) = (&self.envelope, level.step());
        let Some((_, coarser)) = &self.latest else {
            // Flattened and disturbed, or the water would run straight down the range in many small valleys.
            let (Relief { peaks, floors }, own) = (&envelope.relief, &level.painted);
            let noise = level.noise(Varying::FirstValleys, 0.6, 3, 0.6);
            let freedom = combined([&own.strength, &own.real], |[strength, real]| {
                strength * (1.0 - real)
            });
            return combined(
                [&own.heights, &freedom, peaks, floors, &noise, &own.troughs],
                move |[height, freedom, peak, floor, noise, trough]| {
                    height
                        + freedom
                            * (0.6 * (floor - height) + 1.6 * (peak - floor) * (noise - trough))
                },
            );
        };
        // The warp bends valleys off the coarser grid's axes, and the bumps start new ones.
        let bends = [Varying::BendsEast, Varying::BendsSouth]
            .map(|varying| level.own_noise(varying, 9.0, 0.7).map(|noise| 3.0 * noise));
        let (heights, bumps) = (
            warped(&coarser.drained.heights, 2.0, &bends),
            level.own_noise(Varying::Bumps, 5.0, 0.7),
        );
        combined(
            [&heights, &bumps, &envelope.on(level, &envelope.steepness)],
            move |[height, bump, steep]| height + 3.0 * bump * steep.min(0.8) * step,
        )
    }
}
