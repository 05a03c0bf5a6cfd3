//! Turns the planes and creases that marching leaves into ground: rounded soil, crags, ledges and cut channels.

use super::envelope::Envelope;
use super::level::{Level, Varying};
use super::strata::ledges;
use crate::foundation::Grid;
use crate::foundation::curve::{growth, lerp, saturation, smoothstep};
use crate::foundation::whole::{blurred, combined, enlarged, steepness, warped};

/// The land after the last pass, on the level of that pass.
pub struct Carved<'a> {
    pub level: &'a Level,
    pub heights: &'a Grid<f32>,
    pub areas: &'a Grid<f32>,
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
    let rough = ground.roughened(&ground.with_aprons(&ground.crept(&crags)), &crags);
    let (unit, ledges) = (level.unit(), ledges(level, &rough));
    let weathered = combined(
        [&rough, &ledges, &ground.slopes, &crags],
        move |[rough, ledge, slope, crag]| rough + unit * slope * (2.4 * crag + 0.6) * ledge,
    );
    // An image keeps the detail that the coarser levels and the creep have lost.
    let smooth = blurred(&own.heights, level.in_nodes(0.012));
    let weathered = combined(
        [&weathered, &own.heights, &smooth, &own.real],
        |[weathered, own, smooth, real]| weathered + real * (own - smooth),
    );
    let grids = [
        &own.heights,
        &ground.heights,
        &weathered,
        &ground.inland,
        &own.strength,
    ];
    let heights = combined(grids, |[painted, plain, weathered, inland, strength]| {
        lerp(painted, lerp(plain, weathered, inland), strength * inland).clamp(0.0, 1.0)
    });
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

/// The carved land on the finest level, warped so that no crease is straight.
struct Ground<'a> {
    carved: &'a Carved<'a>,
    level: &'a Level,
    bends: [Grid<f32>; 2],
    /// From 0 on a shore, which must not move, to 1.
    inland: Grid<f32>,
    heights: Grid<f32>,
    alluvium: Grid<f32>,
    slopes: Grid<f32>,
    /// How far it stands above its surroundings: about 1 on a crest, and -1 at the foot of a slope.
    exposure: Grid<f32>,
    /// From -1 where the soil is thin to 1 where it is deep.
    soil: Grid<f32>,
}

impl<'a> Ground<'a> {
    fn new(carved: &'a Carved, level: &'a Level) -> Self {
        let (coarse, most) = (carved.level, level.in_nodes(0.02));
        let inland = blurred(&level.wet(), level.in_nodes(0.015).max(1.5));
        let inland = combined([&inland], |[wet]| smoothstep(1.0 - 2.6 * wet));
        let bends = [Varying::BendsEast, Varying::BendsSouth].map(|varying| {
            combined(
                [
                    &level.noise(varying, 0.18, 4, 0.48),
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
        let slopes = blurred(&steepness(carved.heights), coarse.in_nodes(0.015));
        let slopes = slopes.map(|slope| (slope * per_step).min(0.8));
        let laid = warped(carved.alluvium, ratio, &bends);
        let means = blurred(carved.heights, coarse.in_nodes(0.1));
        let [means, slopes] =
            [means, slopes].map(|grid| enlarged(&grid, coarse.node_px(), &level.sampling));
        let (heights, unit) = (warped(carved.heights, ratio, &bends), level.unit());
        Self {
            exposure: combined([&heights, &means, &slopes], move |[height, mean, slope]| {
                (height - mean) / (20.0 * unit * (slope + 0.05))
            }),
            heights,
            soil: level.noise(Varying::Soil, 0.5, 3, 0.6),
            alluvium: combined([&laid, &level.painted.troughs], |[laid, trough]| {
                laid.max(trough)
            }),
            slopes,
            carved,
            level,
            bends,
            inland,
        }
    }

    /// Bare rock shows where hard ground is steep and stands above its surroundings.
    fn crags(&self, envelope: &Envelope) -> Grid<f32> {
        let level = self.level;
        let (outcrops, hardness) = (
            level.noise(Varying::Crags, 0.45, 4, 0.65),
            &level.painted.hardness,
        );
        let bare = combined(
            [&self.exposure, &self.slopes, &outcrops, hardness],
            |[exposure, slope, outcrop, hardness]| {
                smoothstep(0.7 * outcrop + exposure + 1.2 * slope + hardness - 1.19)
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

    /// Soil creeps, which rounds the crests and fills the creases.
    fn crept(&self, crags: &Grid<f32>) -> Grid<f32> {
        let [rounded, soft] =
            [0.011, 0.028].map(|valleys| blurred(&self.heights, self.level.in_nodes(valleys)));
        let deep = combined([&self.soil, &self.slopes], |[soil, slope]| {
            smoothstep(1.4 + 1.4 * soil - 2.0 * slope)
        });
        combined(
            [&self.heights, &rounded, &soft, &deep, crags, &self.alluvium],
            |[height, rounded, soft, deep, crag, buried]| {
                let worn =
                    (1.0 - 0.3 * crag.min(1.0)) * (lerp(rounded, soft, deep) - height).min(0.0);
                let filled =
                    lerp(0.7, 1.0, deep) * (lerp(rounded, soft, deep * deep) - height).max(0.0);
                height + worn + filled * (1.0 - 0.8 * buried)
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
            height + 0.5 * smoothstep(0.5 + supply) * (wide - height).max(0.0)
        })
    }

    /// With hummocks, ribs on the crags, and a channel cut wherever enough water runs.
    fn roughened(&self, crept: &Grid<f32>, crags: &Grid<f32>) -> Grid<f32> {
        let (channels, bumps, unit) = (self.channels(), self.bumps(crags), self.level.unit());
        combined(
            [crept, &self.slopes, &self.alluvium, &channels, &bumps],
            move |[height, slope, buried, channel, bump]| {
                let bare = slope * (1.0 - buried);
                height
                    + unit
                        * ((bare + 0.18) * (1.0 - channel) * bump - 4.2 * (bare + 0.25) * channel)
            },
        )
    }

    fn channels(&self) -> Grid<f32> {
        let (level, coarse) = (self.level, self.carved.level);
        let soil = coarse.noise(Varying::Soil, 0.5, 3, 0.6);
        let channels = combined(
            [self.carved.areas, &soil, &coarse.painted.troughs],
            |[area, soil, trough]| saturation(area / 0.025 * growth(1.5 * soil)) * (1.0 - trough),
        );
        let wide = blurred(&channels, coarse.in_nodes(0.01));
        let channels = combined([&channels, &wide], |[own, wide]| f32::midpoint(own, wide));
        warped(
            &channels,
            (coarse.node_px() / level.node_px()) as f32,
            &self.bends,
        )
    }

    /// Crests are rougher than the feet of slopes, and thin soil than deep.
    fn bumps(&self, crags: &Grid<f32>) -> Grid<f32> {
        let level = self.level;
        let lumps = level.noise(Varying::Lumps, 0.15, 5, 0.65);
        let grain = level.noise(Varying::Grain, 0.028, 2, 0.45);
        let grain = combined(
            [&grain, &self.soil, &self.exposure],
            |[grain, soil, exposure]| grain * growth(0.6 * exposure.clamp(-1.0, 1.0) - 0.5 * soil),
        );
        let ribs = level.noise(Varying::Ribs, 0.08, 4, 0.6);
        combined(
            [crags, &lumps, &grain, &ribs],
            |[crag, lump, grain, rib]| {
                0.45 * lump + 0.45 * grain * (1.0 + 0.8 * crag) + 2.2 * crag * (0.35 - rib.abs())
            },
        )
    }
}
