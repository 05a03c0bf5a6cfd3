//! The outline of the painted land, which the evolved land is made to fill.

use super::level::Level;
use crate::foundation::Grid;
use crate::foundation::curve::{lerp, smoothstep};
use crate::foundation::whole::{blurred, combined, enlarged, over_discs, pooled};
use crate::generation::drainage::VALLEY_FLOOR;

/// The highest and the lowest ground around each node of the coarsest level.
pub struct Relief {
    pub peaks: Grid<f32>,
    pub floors: Grid<f32>,
}

impl Relief {
    /// How far around it looks, in valley spacings. Within that, the water decides where ridges run.
    const RADIUS: f32 = 0.28;

    /// Of heights on any level.
    pub fn of(heights: &Grid<f32>, level: &Level, coarsest: &Level) -> Self {
        let (radius, factor) = (
            coarsest.in_nodes(Self::RADIUS),
            (coarsest.node_px() / level.node_px()) as i32,
        );
        let highest = |a: f32, b: f32| if a > b { a } else { b };
        let lowest = |a: f32, b: f32| if a < b { a } else { b };
        let nodes = coarsest.nodes();
        let (peaks, floors) = rayon::join(
            || {
                blurred(
                    &over_discs(&pooled(heights, nodes, factor, highest), radius, highest),
                    0.4 * radius,
                )
            },
            || {
                blurred(
                    &over_discs(&pooled(heights, nodes, factor, lowest), radius, lowest),
                    0.4 * radius,
                )
            },
        );
        Self { peaks, floors }
    }
}

/// All its grids are on the coarsest level.
pub struct Envelope {
    node_px: f64,
    pub relief: Relief,
    /// How far foothills stand above the painted ground.
    pub foothills: Grid<f32>,
    /// Away from water and ice, no valley is cut below this. Large ones lie on it, so that a change downstream does not reach far up them.
    pub base: Grid<f32>,
    /// The slope from the floors to the peaks.
    pub grades: Grid<f32>,
    /// The slope of land that nothing drains through.
    pub steepness: Grid<f32>,
    /// From 0 on a plain to 1 in mountains.
    pub ruggedness: Grid<f32>,
}

impl Envelope {
    pub fn new(finest: &Level, coarsest: &Level) -> Self {
        let heights = &coarsest.painted.heights;
        let relief = Relief::of(&finest.painted.heights, finest, coarsest);
        let sea = finest.world.sea;
        let base = blurred(heights, coarsest.in_nodes(0.13))
            .map(|mean| lerp(sea.min(mean), mean, VALLEY_FLOOR));
        let per_height = (coarsest.in_nodes(0.9) * coarsest.step()).recip();
        // The middle of a wide range is painted nearly level, but its valleys will be deep.
        let grades = combined(
            [&relief.peaks, &relief.floors, &base],
            move |[peak, floor, base]| {
                let (painted, deepest) = ((peak - floor).max(0.0), (peak - base).max(0.0));
                (painted * deepest).sqrt().max(painted) * per_height
            },
        );
        let wide = blurred(heights, coarsest.in_nodes(0.2));
        Self {
            node_px: coarsest.node_px(),
            base,
            foothills: combined([heights, &wide], move |[own, wide]| (wide - own).max(0.0)),
            ruggedness: grades.map(|grade| smoothstep((grade - 0.05) / 0.2)),
            steepness: grades.map(|grade| 0.15 + 6.6 * grade),
            grades,
            relief,
        }
    }

    /// One of its grids, on another level.
    pub fn on(&self, level: &Level, grid: &Grid<f32>) -> Grid<f32> {
        enlarged(grid, self.node_px, &level.sampling)
    }

    /// Stretches the land so that its peaks are nearly the painted ones. All the way, it would be too steep.
    pub fn stretch(&self, heights: &Grid<f32>, level: &Level, reached: &Relief) -> Grid<f32> {
        let least = level.least_relief();
        let [due, peaks, floors] =
            [&self.relief.peaks, &reached.peaks, &reached.floors].map(|grid| self.on(level, grid));
        combined(
            [heights, &due, &peaks, &floors],
            move |[height, due, peak, floor]| {
                let up = ((height - floor) / (peak - floor + least)).clamp(0.0, 1.0);
                height + 0.9 * up * lerp(up, 1.0, 0.9) * (due - peak).max(0.4 * (floor - peak))
            },
        )
    }
}
