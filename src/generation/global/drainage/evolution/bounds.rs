//! How far the land of one level may sink and rise from where it was painted.

use super::envelope::Envelope;
use super::level::Level;
use super::march::{Outlets, Slope};
use crate::foundation::Grid;
use crate::foundation::curve::{lerp, smoothstep};
use crate::foundation::whole::combined;

pub struct Bounds {
    floors: Grid<f32>,
    ceilings: Grid<f32>,
}

impl Bounds {
    /// A valley's floor climbs away from painted water no faster than this, so a river lies in no trench.
    const BESIDE_WATER: f32 = 0.12;

    pub fn new(level: &Level, envelope: &Envelope, flats: &Grid<f32>) -> Self {
        let (own, sea, unit) = (&level.painted, level.world.sea, level.unit());
        let [base, foothills, lows, rugged] = [
            &envelope.base,
            &envelope.foothills,
            &envelope.relief.floors,
            &envelope.ruggedness,
        ]
        .map(|grid| envelope.on(level, grid));
        let (beside, shores) = rayon::join(
            || level.above_water(Self::BESIDE_WATER),
            || level.shore_floors(),
        );
        let lowest = combined(
            [&base, flats, &own.troughs, &beside, shores],
            move |[base, flat, trough, beside, shore]| {
                let sunk = (flat * flat).max(0.4 * trough);
                lerp(base, sea.min(base), sunk).min(beside).max(shore)
            },
        );
        let floors = combined(
            [&own.heights, &own.strength, &own.real, &lowest],
            move |[height, strength, real, lowest]| {
                let floor = (height - strength * strength * (1.0 - sea)).max(lowest.min(height));
                lerp(floor, floor.max(height - 2.0 * unit), real)
            },
        );
        // Spurs may stand above the painted flank of a range, but nothing above a painted plain.
        let ceilings = combined(
            [
                &own.heights,
                &own.strength,
                &own.real,
                &foothills,
                &lows,
                &rugged,
            ],
            |[height, strength, real, foothill, low, rugged]| {
                let more = foothill + 3.0 * rugged * (height + foothill - low).max(0.0);
                height + strength * (1.0 - real) * more
            },
        );
        Self { floors, ceilings }
    }

    /// The nodes that the land rises from. Valleys leave the map where their `courses` cross its edge.
    pub fn outlets(&self, level: &Level, courses: &Grid<f32>) -> Outlets {
        let spill = |at @ (x, y): (i32, i32)| {
            let up = smoothstep(0.5 * courses[at]);
            (
                courses.offset(x, y) as u32,
                lerp(self.floors[at], self.ceilings[at], up),
            )
        };
        Outlets {
            fixed: level.waters().collect(),
            spills: level.rim().map(spill).collect(),
        }
    }

    /// Ground that rises at some gradients, within these bounds.
    pub fn slopes(&self, level: &Level, gradients: &Grid<f32>) -> Grid<Slope> {
        let (step, least_rise) = (level.step(), level.least_rise());
        combined(
            [gradients, &self.floors, &self.ceilings],
            move |[gradient, floor, ceiling]| Slope {
                rise: gradient * step + least_rise,
                floor,
                ceiling,
            },
        )
    }
}
