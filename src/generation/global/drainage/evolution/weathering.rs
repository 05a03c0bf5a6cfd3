//! Turns the planes and creases that marching leaves into ground: rounded soil, hummocks, crags and ledges.

use super::districts;
use super::envelope::Envelope;
use super::level::{Level, Painted, Varying};
use super::strata::Beds;
use crate::foundation::Grid;
use crate::foundation::curve::{growth, lerp, smoothstep};
use crate::foundation::whole::{blurred, combined, enlarged, spread, steepness, warped};

/// The land after the last pass, on the level of that pass.
pub struct Carved<'a> {
    pub level: &'a Level,
    pub heights: &'a Grid<f32>,
    pub alluvium: &'a Grid<f32>,
}

/// On the finest level. The masks are from 0 to 1.
pub struct Weathered {
    pub heights: Grid<f32>,
    pub crags: Grid<f32>,
    pub alluvium: Grid<f32>,
}

/// For land that no water reshapes.
pub fn untouched(level: &Level) -> Weathered {
    let none = Grid::filled(level.nodes(), 0.0);
    Weathered {
        heights: level.painted.heights.clone(),
        crags: none.clone(),
        alluvium: none,
    }
}

pub fn weather(carved: &Carved, level: &Level, envelope: &Envelope) -> Weathered {
    let (ground, own) = (Ground::new(carved, level), &level.painted);
    let crags = ground.crags(envelope);
    let mut weathered = ground.roughened(&ground.with_aprons(&ground.crept()), &crags);
    if own.real.extremes()[1] > 0.0 {
        // An image keeps the detail that the coarser levels and the creep have lost.
        let smooth = blurred(&own.heights, level.in_nodes(0.012));
        weathered = combined(
            [&weathered, &own.heights, &smooth, &own.real],
            |[weathered, own, smooth, real]| weathered + real * (own - smooth),
        );
    }
    let heights = combined(
        [
            &own.heights,
            &washed(level, &weathered),
            &ground.inland,
            &own.strength,
        ],
        |[painted, weathered, inland, strength]| {
            // A shore may sink to its water, but must not rise over it.
            let by = weathered - painted;
            (painted + strength * by.min(by * inland)).clamp(0.0, 1.0)
        },
    );
    let [crags, alluvium] = [&crags, &ground.alluvium].map(|mask| {
        combined([mask, &own.strength], |[own, strength]| {
            (own * strength).min(1.0)
        })
    });
    Weathered {
        heights,
        crags,
        alluvium,
    }
}

/// Painted water carries off what has crept onto it. Left there, that would end in a wall along the shore.
/// A shore stays above its water, if it was painted so.
fn washed(level: &Level, heights: &Grid<f32>) -> Grid<f32> {
    let own = &level.painted;
    let spoil = combined(
        [heights, &own.heights, &own.levels],
        |[height, painted, water]| f32::from(water < Painted::DRY) * (height - painted).max(0.0),
    );
    let (spoil, shores) = rayon::join(
        || blurred(&spread(&spoil, 0.12 * level.step()), level.in_nodes(0.008)),
        || level.shore_floors(),
    );
    combined(
        [heights, &spoil, shores, &own.heights],
        |[height, spoil, shore, painted]| (height - spoil).max(shore.min(painted)),
    )
}

/// The carved land on the finest level, warped so that no crease is straight or keeps to the grid.
struct Ground<'a> {
    carved: &'a Carved<'a>,
    level: &'a Level,
    bends: [Grid<f32>; 2],
    /// From 0 on a shore to 1.
    inland: Grid<f32>,
    heights: Grid<f32>,
    alluvium: Grid<f32>,
    slopes: Grid<f32>,
    mantle: Grid<f32>,
}

impl<'a> Ground<'a> {
    fn new(carved: &'a Carved, level: &'a Level) -> Self {
        let (coarse, most) = (carved.level, level.in_nodes(0.033));
        let inland = blurred(&level.wet(), level.in_nodes(0.025).max(1.5));
        let inland = combined([&inland], |[wet]| smoothstep(1.0 - 4.0 * wet));
        let bends = [Varying::BendsEast, Varying::BendsSouth].map(|varying| {
            combined(
                [
                    &level.noise(varying, 0.26, 5, 0.5),
                    &inland,
                    &level.painted.real,
                ],
                move |[noise, inland, real]| most * noise * inland * (1.0 - real),
            )
        });
        let (ratio, per_step) = (
            (coarse.node_px() / level.node_px()) as f32,
            coarse.step().recip(),
        );
        let slopes = steepness(carved.heights).map(|slope| slope * per_step);
        let [heights, laid] =
            [carved.heights, carved.alluvium].map(|grid| warped(grid, ratio, &bends));
        let slopes = blurred(&slopes, coarse.in_nodes(0.015));
        Self {
            heights,
            alluvium: combined([&laid, &level.painted.troughs], |[laid, trough]| {
                laid.max(trough)
            }),
            slopes: enlarged(&slopes, coarse.node_px(), &level.sampling),
            mantle: districts::mantle(level),
            carved,
            level,
            bends,
            inland,
        }
    }

    /// Bare rock shows where hard ground is steep and stands above its surroundings.
    fn crags(&self, envelope: &Envelope) -> Grid<f32> {
        let (level, coarse, unit) = (self.level, self.carved.level, self.level.unit());
        let means = blurred(self.carved.heights, coarse.in_nodes(0.1));
        let means = enlarged(&means, coarse.node_px(), &level.sampling);
        let (outcrops, hardness) = (
            level.noise(Varying::Crags, 0.25, 4, 0.65),
            &level.painted.hardness,
        );
        let bare = combined(
            [&self.heights, &means, &self.slopes, &outcrops, hardness],
            move |[height, mean, slope, outcrop, hardness]| {
                // About 1 on a crest, and -1 at the foot of a slope.
                let exposure = (height - mean) / (20.0 * unit * (slope.min(0.8) + 0.05));
                smoothstep(1.2 * (outcrop + slope) + exposure + hardness - 1.55)
                    * (2.0 * hardness).min(1.3)
            },
        );
        combined(
            [
                &bare,
                &envelope.on(level, &envelope.ruggedness),
                &self.alluvium,
            ],
            |[bare, rugged, buried]| bare * rugged * (1.0 - buried),
        )
    }

    /// Soil creeps, which rounds the crests and fills the creases. Little of it holds on a cliff.
    fn crept(&self) -> Grid<f32> {
        let level = self.level;
        let [crisp, mantled, soft] = [
            0.008 * level.world.coarseness.sqrt(),
            0.012 * level.world.coarseness,
            0.028,
        ]
        .map(|valleys| blurred(&self.heights, level.in_nodes(valleys)));
        let rounded = combined(
            [&crisp, &mantled, &self.mantle],
            |[crisp, mantled, mantle]| lerp(crisp, mantled, mantle),
        );
        let soil = level.noise(Varying::Soil, 0.9, 3, 0.6);
        combined(
            [
                &self.heights,
                &rounded,
                &soft,
                &soil,
                &self.slopes,
                &self.alluvium,
            ],
            |[height, rounded, soft, soil, slope, buried]| {
                let deep = smoothstep(0.4 + 1.4 * soil - 2.0 * slope);
                let sheer = smoothstep((slope - 0.75) / 0.3);
                let worn = (lerp(rounded, soft, deep) - height).min(0.0);
                let filled = (lerp(rounded, soft, deep * deep) - height).max(0.0);
                height
                    + worn * (1.0 - 0.2 * sheer)
                    + filled * (0.9 - 0.55 * sheer) * (1.0 - 0.8 * buried)
            },
        )
    }

    /// Debris gathers at the foot of some slopes, and runs out onto the valley's floor.
    fn with_aprons(&self, crept: &Grid<f32>) -> Grid<f32> {
        let (level, coarse) = (self.level, self.carved.level);
        let wide = blurred(self.carved.heights, coarse.in_nodes(0.045));
        let wide = warped(
            &wide,
            (coarse.node_px() / level.node_px()) as f32,
            &self.bends,
        );
        let supply = level.noise(Varying::Aprons, 0.2, 2, 0.5);
        combined([crept, &wide, &supply], |[height, wide, supply]| {
            height + 0.4 * smoothstep(0.5 + supply) * (wide - height).max(0.0)
        })
    }

    /// With hummocks, and with towers, ribs and ledges on the crags.
    fn roughened(&self, crept: &Grid<f32>, crags: &Grid<f32>) -> Grid<f32> {
        let (level, unit) = (self.level, self.level.unit());
        let coarseness = level.world.coarseness;
        let rubble = combined(
            [
                &level.noise(Varying::Rubble, 0.5, 4, 0.65),
                &level.noise(Varying::Lumps, 0.18, 3, 0.55),
                &level.grain(Varying::Grain, 0.0058 * coarseness),
                &self.mantle,
                &self.slopes,
            ],
            move |[amount, lump, grain, mantle, slope]| {
                let hummocks = coarseness
                    * (0.15 + 0.25 * slope.min(0.8))
                    * lerp(0.2 * coarseness, 1.0, mantle);
                0.25 * lump + hummocks * grain * growth(0.4 * amount)
            },
        );
        let rib_valleys = level.world.rib_px / level.world.valley_px;
        // In units. Ribs that the grid can hardly show would only be speckle.
        let rib_height = 55.0 * rib_valleys * smoothstep(level.in_nodes(rib_valleys) / 3.0 - 0.4);
        let bumps = combined(
            [
                &rubble,
                crags,
                &level.noise(Varying::Towers, 0.12, 4, 0.55),
                &Beds::new(level).outcrops(crept),
                &level.noise(Varying::Ribs, rib_valleys, 2, 0.55),
                &self.slopes,
            ],
            move |[rubble, crag, tower, bed, rib, slope]| {
                let ribs = rib_height * (0.12 * slope + 0.6 * crag) * (0.35 - rib.abs());
                rubble + ribs + crag * (2.2 * tower * tower.max(0.0) + 0.5 * bed)
            },
        );
        combined(
            [
                crept,
                &self.slopes,
                &self.alluvium,
                &level.painted.troughs,
                &bumps,
            ],
            move |[height, slope, buried, trough, bump]| {
                let bare = slope.min(0.8) * (1.0 - 0.7 * buried) * (1.0 - trough);
                height + unit * (bare + 0.52) * bump
            },
        )
    }
}
