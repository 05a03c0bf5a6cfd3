//! How the ground of one level gives way to water and ice.

use super::envelope::Envelope;
use super::level::{Level, Varying};
use super::strata::Beds;
use super::{Stage, districts};
use crate::foundation::Grid;
use crate::foundation::curve::{growth, lerp, saturation, smoothstep};
use crate::foundation::whole::{blurred, combined};

/// In rock of the usual hardness, a valley starts where this area drains through, and a gully where this does.
const VALLEY_AREA: f32 = 0.045;
const GULLY_AREA: f32 = 0.0011;
/// A larger river than this is no gentler, so it does not feel a change far upstream.
const RIVER_AREA: f32 = 0.25;
/// The slope at which such rock stands when it is loose: 27 degrees.
const TALUS: f32 = 0.52;
/// Only a cliff is steeper than this many times that.
const STEEPEST: f32 = 1.6;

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
    beds: Beds,
    /// A bed that is harder than this stands as a cliff.
    cliffs: Grid<f32>,
    /// How far glaciers once shaped the ground, from 0 to 1.
    ice: Grid<f32>,
}

impl Rock {
    pub fn new(level: &Level, envelope: &Envelope, courses: &Grid<f32>, flats: &Grid<f32>) -> Self {
        let (own, sea) = (&level.painted, level.world.sea);
        let [steepness, grades, rugged] =
            [&envelope.steepness, &envelope.grades, &envelope.ruggedness]
                .map(|grid| envelope.on(level, grid));
        let district = |varying, valleys| level.noise(varying, valleys, 2, 0.5);
        let (springs, dissection) = (
            level.own_noise(Varying::Springs, 4.0, 0.8),
            districts::dissection(level),
        );
        let (lumps, mixture) = (
            level.noise(Varying::Rock, 0.13, 9, 0.92),
            district(Varying::Mixture, 1.2),
        );
        // Between small valleys, hard rock would stand in knobs.
        let contrast = 0.46 / level.world.coarseness.sqrt();
        Self {
            valleys: combined(
                [&dissection, &springs, &own.hardness, &rugged],
                |[dissection, spring, hardness, rugged]| {
                    let softness = 2.5 - 3.0 * hardness - rugged;
                    growth(0.7 * spring + 1.3 * dissection + softness) / VALLEY_AREA
                },
            ),
            gullies: combined([&dissection, &springs], |[dissection, spring]| {
                growth(0.7 * spring + 2.2 * dissection) / GULLY_AREA
            }),
            gullying: district(Varying::Gullies, 0.5).map(|noise| 0.31 * (1.0 + 0.7 * noise)),
            // Ground with many gullies needs steeper ones to reach the same height.
            steepness: combined(
                [&steepness, courses, &dissection],
                |[steepness, course, dissection]| {
                    steepness
                        * growth(0.5 * dissection)
                        * (1.0 - 0.65 * smoothstep(1.0 - course / 0.2))
                },
            ),
            // What was painted steeper than loose rock stays so.
            talus: combined(
                [&grades, &own.hardness, &district(Varying::Talus, 0.4)],
                |[grade, hardness, noise]| {
                    (TALUS + 0.4 * (hardness - 0.5)).max(0.6 * grade) * growth(0.2 * noise)
                },
            ),
            resistance: combined(
                [&lumps, &mixture, flats, &rugged],
                move |[lump, mixture, flat, rugged]| {
                    growth(contrast * (1.0 + 0.65 * (2.0 * mixture).clamp(-1.0, 1.0)) * lump)
                        * lerp(1.0, 0.12, flat * (1.0 - 0.7 * rugged))
                },
            ),
            beds: Beds::new(level),
            cliffs: combined(
                [
                    &level.noise(Varying::Cliffs, 0.8, 4, 0.8),
                    &own.hardness,
                    &rugged,
                ],
                |[noise, hardness, rugged]| 2.2 - 0.6 * noise - hardness - rugged,
            ),
            ice: combined(
                [
                    &own.heights,
                    &district(Varying::Ice, 1.5),
                    &rugged,
                    &dissection,
                ],
                move |[height, noise, rugged, dissection]| {
                    let up = (height - sea) / (1.0 - sea).max(1e-3);
                    0.55 * rugged * smoothstep(3.2 * up + 2.0 * noise - dissection - 1.4)
                },
            ),
        }
    }

    /// The slope of each node, for what drained through it in the `last` pass.
    pub fn gradients(&self, level: &Level, last: &Stage) -> Grid<f32> {
        // Ice fills a valley from side to side, so it answers to the flow all around. That makes troughs and cirques.
        let per_area = level.in_nodes(1.0) / 0.3;
        let flux = last.areas.map(|area| per_area * area.min(0.04));
        let flux = blurred(&flux, level.in_nodes(0.07));
        let outcrops = (self.beds).outcrops(&blurred(&last.drained.heights, level.in_nodes(0.01)));
        let slopes = combined(
            [
                &last.areas,
                &self.valleys,
                &self.gullies,
                &self.steepness,
                &self.talus,
            ],
            |[area, valley, gully, steepness, talus]| {
                let area = area.min(RIVER_AREA);
                let easing = ((1.0 + area * gully).sqrt() * (1.0 + area * valley)).sqrt();
                limited(steepness / easing, talus)
            },
        );
        let slopes = combined(
            [
                &slopes,
                &last.areas,
                &self.gullies,
                &self.gullying,
                &self.talus,
                &flux,
                &self.ice,
            ],
            |[slope, area, gully, gullying, talus, flux, ice]| {
                let gullied = slope * (1.0 - gullying * saturation(0.6 * area * gully));
                let walls = f32::midpoint(gullied, slope.max(0.6 * talus));
                lerp(gullied, walls * (0.25 + 1.1 / (1.0 + flux * flux)), ice)
            },
        );
        combined(
            [
                &slopes,
                &self.resistance,
                &self.talus,
                &outcrops,
                &self.cliffs,
                &last.areas,
                &level.painted.troughs,
            ],
            |[slope, resistance, talus, outcrop, cliff, area, trough]| {
                // A stream cuts through a cliff.
                let sheer = smoothstep(5.0 * (outcrop - cliff)) * (1.0 - saturation(area / 0.015));
                let slope = limited(slope * resistance, STEEPEST * talus) * (1.0 + 1.7 * sheer);
                lerp(slope, 0.08 + 0.2 * slope, trough)
            },
        )
    }
}

/// Close to `slope` where that is gentle, and never above `most`.
#[inline]
fn limited(slope: f32, most: f32) -> f32 {
    let square = (slope / most) * (slope / most);
    slope / (1.0 + square * square).sqrt().sqrt()
}

/// 1 on the flood plains and the coastal flats beside painted water, which come and go along it.
pub fn flats(level: &Level) -> Grid<f32> {
    let near = blurred(&level.wet(), level.in_nodes(0.035));
    combined(
        [&near, &level.noise(Varying::Flats, 0.35, 2, 0.5)],
        |[near, noise]| {
            smoothstep(9.0 * near * growth(2.5 * noise)) * smoothstep(2.0 + 2.5 * noise)
        },
    )
}
