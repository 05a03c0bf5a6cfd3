//! Cuts through the sills that stretching and weathering leave across valleys. Filling behind them would leave dead flats.

use super::level::{Level, Painted, Varying};
use super::march::{Drained, Slope, march};
use crate::foundation::Grid;
use crate::foundation::curve::{growth, smoothstep};
use crate::foundation::whole::{blurred, combined, spread};

/// The ways that water takes over `heights`, and out of their hollows.
pub fn routed(level: &Level, heights: &Grid<f32>) -> Drained {
    // Some ways across a hollow are easier than others, or its notch would be dead straight.
    let least_rise = level.least_rise();
    let rules = combined(
        [heights, &level.noise(Varying::Notches, 0.12, 2, 0.5)],
        move |[height, noise]| Slope {
            rise: 0.5 * least_rise * growth(2.5 * noise),
            floor: height,
            ceiling: Painted::DRY,
        },
    );
    march(&rules, &level.all_outlets(heights), 0.03 * least_rise)
}

/// The `ground` that water was routed over, less its `ravines`, and with a notch along the way out of each hollow.
pub fn breached(
    level: &Level,
    ground: &Grid<f32>,
    drained: &Drained,
    ravines: &Grid<f32>,
) -> Grid<f32> {
    let own = &level.painted;
    // No bed is cut below the water or the edge that it drains to.
    let mut bases = drained.heights.clone();
    for step in &drained.steps {
        bases.cells_mut()[step.from as usize] = bases.cells()[step.main()];
    }
    let lowered = |heights: &Grid<f32>, cuts: &Grid<f32>| {
        combined(
            [heights, cuts, &bases, level.shore_floors()],
            |[height, cut, base, shore]| {
                let room = (0.8 * (height - base)).min(height - shore);
                height - cut.min(room).max(0.0)
            },
        )
    };
    let heights = &lowered(ground, ravines);
    let (mut beds, fall) = (heights.clone(), 0.005 * level.step());
    let mut is_kept = vec![false; level.nodes().area()];
    for step in drained.steps.iter().rev() {
        let (from, to) = (step.from as usize, step.main());
        let is_flooded = drained.heights.cells()[from] > ground.cells()[from];
        // A hollow with no drainage was painted on purpose, so its flanks start no cut either.
        if own.strength.cells()[from] <= 0.5 || is_kept[from] {
            is_kept[to] |= is_flooded;
        } else {
            let bed = (beds.cells()[from] - fall).max(bases.cells()[to]);
            beds.cells_mut()[to] = beds.cells()[to].min(bed);
        }
    }
    let depths = combined([heights, &beds], |[height, bed]| height - bed);
    let notches = blurred(&spread(&depths, 0.2 * level.step()), level.in_nodes(0.006));
    // A notch must not lower the hollow behind it too, so it stops at a gentle cone above the nearest bed.
    let cuts = combined(
        [&beds, &depths],
        |[bed, depth]| if depth > 0.0 { -bed } else { -2.0 },
    );
    let limits = spread(&cuts, 0.06 * level.step());
    let notches = combined(
        [heights, &notches, &limits, &own.strength],
        |[height, notch, limit, strength]| {
            smoothstep(2.0 * strength - 1.0) * notch.min(height + limit)
        },
    );
    lowered(heights, &notches)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::foundation::Region;

    #[test]
    fn a_sill_is_cut_through_and_the_valley_behind_it_stays() {
        let nodes = Region::square(0, 0, 101);
        // A valley that falls to the west, with a sill across it.
        let heights = Grid::from_fn(nodes, |x, y| {
            let sill = (0.04 - 0.008 * (x - 40).abs() as f32).max(0.0);
            0.1 + 0.001 * x as f32 + 0.006 * (y - 50).abs() as f32 + sill
        });
        let after = |undrained: Region| {
            let mut level = Level::dry(heights.clone());
            Arc::make_mut(&mut level.painted).strength =
                Grid::from_fn(nodes, |x, y| f32::from(!undrained.contains(x, y)));
            breached(
                &level,
                &heights,
                &routed(&level, &heights),
                &Grid::filled(nodes, 0.0),
            )
        };
        let dam = |land: &Grid<f32>| land[(40, 50)] - land[(45, 50)];
        let cut = after(Region::default());
        assert!(dam(&heights) > 0.03 && dam(&cut) < 0.005, "{}", dam(&cut));
        assert!(heights[(46, 50)] - cut[(46, 50)] < 0.002 && cut.row(5) == heights.row(5));
        assert!(after(nodes) == heights);
        assert!(dam(&after(Region::new(44..60, 45..56))) > 0.025);
    }
}
