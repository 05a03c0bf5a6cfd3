//! How the ground of one level gives way to water. It differs from place to place, so that no one texture covers every slope.

use super::envelope::Envelope;
use super::level::{Level, Painted, Varying};
use super::march::Slope;
use super::strata;
use crate::foundation::Grid;
use crate::foundation::curve::{growth, lerp, saturation, smoothstep};
use crate::foundation::whole::{blurred, combined, spread};

/// In rock of the usual hardness, a valley starts where this area drains through, and a gully where this does.
const VALLEY_AREA: f32 = 0.028;
const GULLY_AREA: f32 = 0.001;
/// The slope at which such rock stands when it is loose: 33 degrees.
const TALUS: f32 = 0.66;
/// The slope of a trough's floor.
const TROUGH_SLOPE: f32 = 0.17;

pub struct Rock {
    /// One over the area at which a valley starts, and over that at which a gully does.
    valleys: Grid<f32>,
    gullies: Grid<f32>,
    /// The share of the slope that a gully loses.
    gullying: Grid<f32>,
    /// The slope of land that nothing drains through, before it is limited by `talus`.
    steepness: Grid<f32>,
    talus: Grid<f32>,
    /// A factor for the slope after that limit.
    resistance: Grid<f32>,
    floors: Grid<f32>,
    ceilings: Grid<f32>,
}

impl Rock {
    pub fn new(level: &Level, envelope: &Envelope) -> Self {
        let (own, on, sea) = (
            &level.painted,
            |grid| envelope.on(level, grid),
            level.world.sea,
        );
        let [peaks, lows, rugged] = [
            &envelope.relief.peaks,
            &envelope.relief.floors,
            &envelope.ruggedness,
        ]
        .map(on);
        let outline = combined([&own.heights, &on(&envelope.foothills)], |[own, more]| {
            own + more
        });
        let (springs, flats) = (level.own_noise(Varying::Springs, 4.0, 0.8), flats(level));
        let (dissection, least) = (
            level.noise(Varying::Dissection, 1.2, 2, 0.5),
            level.least_relief(),
        );
        let base = combined(
            [&on(&envelope.base), &flats, &own.troughs],
            move |[base, flat, trough]| lerp(base, sea.min(base), (flat * flat).max(0.4 * trough)),
        );
        Self {
            valleys: combined(
                [&dissection, &springs, &own.hardness],
                |[dissection, spring, hardness]| {
                    growth(spring - 1.7 * dissection + 1.5 - 3.0 * hardness) / VALLEY_AREA
                },
            ),
            gullies: springs.map(|spring| growth(spring) / GULLY_AREA),
            gullying: level
                .noise(Varying::Gullies, 0.5, 2, 0.5)
                .map(|noise| 0.38 * (1.0 + 0.8 * noise)),
            // A range is gentler at its foot.
            steepness: combined(
                [&on(&envelope.steepness), &outline, &peaks, &lows, &rugged],
                move |[steepness, own, peak, low, rugged]| {
                    let up = smoothstep(2.0 * (own - low) / (peak - low + least));
                    steepness * (1.0 - 0.1 * rugged * (1.0 - up))
                },
            ),
            // What was painted steeper than loose rock stays so.
            talus: combined(
                [&on(&envelope.grades), &own.hardness],
                |[grade, hardness]| (TALUS + 0.4 * (hardness - 0.5)).max(1.2 * grade),
            ),
            resistance: combined(
                [
                    &level.noise(Varying::Rock, 0.5, 9, 0.85),
                    &flats,
                    &rugged,
                    &strata::faults(level),
                ],
                |[noise, flat, rugged, fault]| {
                    growth(0.25 * noise)
                        * (1.0 - 0.42 * fault)
                        * lerp(1.0, 0.12, flat * (1.0 - 0.7 * rugged))
                },
            ),
            floors: combined(
                [&own.heights, &own.strength, &shore_floors(level), &base],
                move |[height, strength, shore, base]| {
                    (height - strength * strength * (1.0 - sea)).max(shore.max(base).min(height))
                },
            ),
            // Spurs may stand above the painted flank of a range, but nothing above a painted plain.
            ceilings: combined(
                [&own.heights, &own.strength, &outline, &lows, &rugged],
                |[height, strength, outline, low, rugged]| {
                    lerp(
                        height,
                        outline + 3.0 * rugged * (outline - low).max(0.0),
                        strength,
                    )
                },
            ),
        }
    }

    /// The share of its steepness that each node keeps, for what drains through it.
    pub fn easing(&self, areas: &Grid<f32>) -> Grid<f32> {
        combined(
            [areas, &self.valleys, &self.gullies, &self.gullying],
            |[area, valley, gully, gullying]| {
                // The slope falls with the area to a power of about 0.9.
                let root = (1.0 + area * valley * area * valley).sqrt().sqrt();
                (1.0 - gullying * saturation(area * gully))
                    / (root * lerp(root.sqrt().sqrt(), root, 0.7))
            },
        )
    }

    pub fn slopes(&self, level: &Level, easing: &Grid<f32>) -> Grid<Slope> {
        let (step, least_rise) = (level.step(), level.least_rise());
        let grids = [
            &self.steepness,
            easing,
            &self.talus,
            &self.resistance,
            &level.painted.troughs,
        ];
        let rises = combined(
            grids,
            move |[steepness, eased, talus, resistance, trough]| {
                let over = steepness * eased / talus;
                let limited = talus * over / (1.0 + (over * over) * (over * over)).sqrt().sqrt();
                lerp(limited * resistance, TROUGH_SLOPE, trough) * step + least_rise
            },
        );
        let (own, unit) = (&level.painted, level.unit());
        let grids = [
            &rises,
            &self.floors,
            &self.ceilings,
            &own.heights,
            &own.real,
        ];
        combined(grids, move |[rise, floor, ceiling, height, real]| Slope {
            rise,
            floor: lerp(floor, floor.max(height - 2.0 * unit), real),
            ceiling: lerp(ceiling, height, real),
        })
    }
}

/// 1 on the flood plains and the coastal flats beside painted water, which come and go along it.
fn flats(level: &Level) -> Grid<f32> {
    let near = blurred(&level.wet(), level.in_nodes(0.035));
    combined(
        [&near, &level.noise(Varying::Flats, 0.35, 2, 0.5)],
        |[near, noise]| {
            smoothstep(9.0 * near * growth(2.5 * noise)) * smoothstep(2.0 + 2.5 * noise)
        },
    )
}

/// The height that keeps each node from undercutting painted water: its level, falling gently away from the shore.
fn shore_floors(level: &Level) -> Grid<f32> {
    let fall = 0.2 * level.step();
    let levels = level.painted.levels.map(|own| {
        if own < Painted::DRY {
            own + 2.0 * fall
        } else {
            0.0
        }
    });
    spread(&levels, fall)
}
