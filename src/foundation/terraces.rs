//! Smooths away the steps that rounding leaves in a heightmap.

use super::blur::Kernel;
use super::{Grid, Region};

/// The widest blur is about 2 to this power, in samples.
const LEVELS: u32 = 5;

/// A smooth surface that still rounds to `steps`, so that no peak or cliff moves by more than half a step.
///
/// The true height is known only along the contours, where one step meets the next. The surface is fitted to those
/// from coarse to fine, by normalised convolution.
pub fn smoothed(steps: &Grid<f32>) -> Grid<f32> {
    let (region, [lowest, highest]) = (steps.region(), steps.extremes());
    let weights = errors(steps, steps).map(|error| f32::from(!error.is_nan()));
    let mut heights = spread(steps, &Grid::filled(region, 1.0), LEVELS);
    for level in (0..=LEVELS).rev().flat_map(|level| [level; 2]) {
        let errors = errors(steps, &heights).map(|error| if error.is_nan() { 0.0 } else { error });
        heights.update(&spread(&errors, &weights, level), |height, error| {
            height + error
        });
    }
    heights.update(steps, |height, step| {
        height
            .clamp(step - 0.499, step + 0.499)
            .clamp(lowest, highest)
    });
    heights
}

/// How much too low `heights` are beside each contour, which lies halfway between two samples. NaN elsewhere.
fn errors(steps: &Grid<f32>, heights: &Grid<f32>) -> Grid<f32> {
    let region = steps.region();
    Grid::in_parallel(region, |x, y| {
        let (own, mut sum, mut count) = (steps[(x, y)] - heights[(x, y)], 0.0, 0.0);
        for at in
            [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(|(x, y)| region.nearest(x, y))
        {
            let rise = (steps[at] - steps[(x, y)]).abs();
            if rise > 1.0 {
                // Steep ground has no terraces to hide.
                return own;
            }
            (sum, count) = (
                sum + rise * own.midpoint(steps[at] - heights[at]),
                count + rise,
            );
        }
        sum / count
    })
}

/// The weighted mean of `values` around each sample, which fades to 0 far from any weight.
fn spread(values: &Grid<f32>, weights: &Grid<f32>, level: u32) -> Grid<f32> {
    let (region, kernel) = (values.region(), Kernel::gaussian(1.3, 4));
    let blurred =
        |grid: &Grid<f32>| kernel.blur(&grid.reframed(region.expanded(kernel.reach())), region);
    if level == 0 {
        return blurred(values).zip_map(&blurred(weights), |value, weight| value / weight.max(0.2));
    }
    let halved = |grid: &Grid<f32>| {
        Grid::in_parallel(region.squares(2), |x, y| {
            Region::square(x, y, 2)
                .points()
                .map(|(x, y)| grid[region.nearest(x, y)])
                .sum::<f32>()
        })
    };
    let coarse = spread(&halved(values), &halved(weights), level - 1);
    blurred(&Grid::in_parallel(region, |x, y| coarse[(x / 2, y / 2)]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_terraces_become_a_slope_and_a_cliff_stays() {
        let truth = Grid::from_fn(Region::new(0..400, 0..60), |x, _| {
            x as f32 / 25.0 + if x >= 300 { 40.0 } else { 0.0 }
        });
        let steps = truth.map(f32::round);
        let smooth = smoothed(&steps);
        assert!(smooth.map(f32::round) == steps);
        // The widest blur reaches about 100 samples from the cliff, and leaves some steps there.
        for x in 50..190 {
            let slope = 25.0 * (smooth[(x + 1, 30)] - smooth[(x, 30)]);
            assert!((0.95..1.05).contains(&slope), "{slope} at {x}");
        }
    }
}
