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
    const RADIUS: f32 = 0.3;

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
    /// No valley is cut below this. Large ones lie on it, so that a change downstream does not reach far up them.
    pub base: Grid<f32>,
    /// The slope from the floors to the peaks.
    pub grades: Grid<f32>,
    /// The slope of land that nothing drains through.
    pub steepness: Grid<f32>,
    /// From 0 on a plain to 1 in mountains.
    pub ruggedness: Grid<f32>,
    /// Where the larger valleys leave the map, each with its height.
    exits: Vec<((i32, i32), f32)>,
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
        let rim: Vec<_> = coarsest.rim().collect();
        let is_lowest = |&&(x, y): &&(i32, i32)| {
            let is_far = |(east, south): (i32, i32)| {
                (east - x).abs().max((south - y).abs()) as f32 > coarsest.in_nodes(0.9)
            };
            rim.iter()
                .all(|&other| is_far(other) || (heights[other], other) >= (heights[(x, y)], (x, y)))
        };
        let exit = |&at: &(i32, i32)| {
            let lowest = relief.floors[at].min(heights[at]);
            (at, lerp(heights[at], lowest, coarsest.painted.strength[at]))
        };
        Self {
            node_px: coarsest.node_px(),
            exits: rim.iter().filter(is_lowest).map(exit).collect(),
            base,
            foothills: combined([heights, &wide], move |[own, wide]| {
                0.8 * (wide - own).max(0.0)
            }),
            ruggedness: grades.map(|grade| smoothstep((grade - 0.05) / 0.2)),
            steepness: grades.map(|grade| 0.2 + 2.0 * grade),
            grades,
            relief,
        }
    }

    /// One of its grids, on another level.
    pub fn on(&self, level: &Level, grid: &Grid<f32>) -> Grid<f32> {
        enlarged(grid, self.node_px, &level.sampling)
    }

    /// The nodes that the land rises from, each with its height.
    pub fn outlets(&self, level: &Level) -> Vec<(u32, f32)> {
        let (factor, own) = ((self.node_px / level.node_px()) as i32, &level.painted);
        let exits = self
            .exits
            .iter()
            .map(|&((x, y), height)| (level.nodes().nearest(x * factor, y * factor), height));
        let undrained = level
            .rim()
            .filter(|at| own.strength[*at] < 0.05)
            .map(|at| (at, own.heights[at]));
        let dry = exits
            .chain(undrained)
            .map(|((x, y), height)| (own.heights.offset(x, y) as u32, height));
        dry.chain(level.waters()).collect()
    }

    /// Stretches the land so that its peaks are the painted ones.
    pub fn stretch(&self, heights: &Grid<f32>, level: &Level, reached: &Relief) -> Grid<f32> {
        let least = level.least_relief();
        let [due, peaks, floors] =
            [&self.relief.peaks, &reached.peaks, &reached.floors].map(|grid| self.on(level, grid));
        combined(
            [heights, &due, &peaks, &floors],
            move |[height, due, peak, floor]| {
                let up = ((height - floor) / (peak - floor + least)).clamp(0.0, 1.0);
                height + up * lerp(up, 1.0, 0.3) * (due - peak).max(0.4 * (floor - peak))
            },
        )
    }
}
