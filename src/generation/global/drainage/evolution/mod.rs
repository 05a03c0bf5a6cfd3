//! Evolves painted land into land that running water has shaped.
//!
//! It is stream power at steady state: the more that drains through a place, the gentler it is. From coarse
//! grids to fine, each pass sets every node's slope from the last pass's flow, and builds the land anew
//! from its outlets. Lengths are in valley spacings, so that one set of numbers serves every scale.

mod bounds;
mod breach;
mod districts;
mod envelope;
mod level;
mod march;
mod moisture;
mod queue;
mod ravines;
mod rock;
mod sediment;
mod strata;
mod weathering;

use std::sync::Arc;

use self::bounds::Bounds;
use self::envelope::{Envelope, Relief};
use self::level::{Level, Varying};
pub use self::level::{Painted, World};
use self::march::{Drained, Outlets, Rule, Slope, march};
use self::rock::Rock;
use crate::foundation::curve::{lerp, smoothstep};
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
    fn new(level: &Level, nodes: &Grid<impl Rule>, outlets: &Outlets) -> Self {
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
    /// A level with fewer nodes than this in a valley spacing gets one pass. In a second, one valley could capture another and change a whole range.
    const TWO_PASSES: f32 = 32.0;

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
            alluvium: &alluvium,
        };
        let mut weathered = weathering::weather(&carved, finest, &self.envelope);
        go_on()?;
        weathered.heights = {
            let drained = breach::routed(finest, &weathered.heights);
            let ravines = ravines::depths(finest, &weathered, &drained);
            breach::breached(finest, &weathered.heights, &drained, &ravines)
        };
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
        let (envelope, courses, flats) =
            (&self.envelope, strata::courses(level), rock::flats(level));
        let (bounds, refined) = rayon::join(
            || Bounds::new(level, envelope, &flats),
            || (self.latest.as_ref()).map(|(_, coarser)| self.refined(coarser, level)),
        );
        let outlets = bounds.outlets(level, &courses);
        let (first, rock) = rayon::join(
            || match refined {
                None => Stage::new(level, &first_slopes(level, &courses), &outlets),
                Some(heights) => Stage::new(level, &heights, &outlets),
            },
            || Rock::new(level, envelope, &courses, &flats),
        );
        go_on()?;
        let mut gradients = rock.gradients(level, &first);
        drop((first, courses, flats));
        let stage = Stage::new(level, &bounds.slopes(level, &gradients), &outlets);
        if level.in_nodes(1.0) < Self::TWO_PASSES {
            return Some(stage);
        }
        go_on()?;
        // Going only part of the way keeps channels from jumping to and fro.
        gradients.update(&rock.gradients(level, &stage), f32::midpoint);
        drop((stage, rock));
        Some(Stage::new(
            level,
            &bounds.slopes(level, &gradients),
            &outlets,
        ))
    }

    /// The coarser land on `level`. The warp bends its valleys off that grid's axes, and the bumps start new ones.
    fn refined(&self, coarser: &Stage, level: &Level) -> Grid<f32> {
        let (envelope, step) = (&self.envelope, level.step());
        let bends = [Varying::BendsEast, Varying::BendsSouth]
            .map(|varying| level.own_noise(varying, 9.0, 0.7).map(|noise| 1.8 * noise));
        let (heights, bumps) = (
            warped(&coarser.drained.heights, 2.0, &bends),
            level.own_noise(Varying::Bumps, 5.0, 0.7),
        );
        combined(
            [&heights, &bumps, &envelope.on(level, &envelope.steepness)],
            move |[height, bump, steep]| height + 2.2 * bump * steep.min(0.8) * step,
        )
    }
}

/// The ground that the first flow is routed over. It is gentle along the `courses` and in troughs, and
/// keeps little of the painted range, down which the water would run straight in many small valleys.
fn first_slopes(level: &Level, courses: &Grid<f32>) -> Grid<Slope> {
    let (own, step, sea) = (&level.painted, level.step(), level.world.sea);
    combined(
        [
            courses,
            &own.troughs,
            &own.heights,
            &own.strength,
            &own.real,
        ],
        move |[course, trough, height, strength, real]| Slope {
            rise: step * lerp(0.03, 0.3, smoothstep(course / 0.3) * (1.0 - trough)),
            floor: lerp(height, height.min(sea), 0.8 * strength * (1.0 - real)),
            ceiling: lerp(Painted::DRY, height, real),
        },
    )
}
