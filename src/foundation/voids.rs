//! Fills the holes of a heightmap. Saved landscapes depend on the result, so it may not change.

use super::{Grid, Region, patches};

/// Smoothing passes over the voids at each pyramid level.
const SWEEPS: usize = 16;

/// Replaces each NaN with a smooth surface that stays within the range of the valid values. At
/// least one value must be valid.
pub fn fill(values: &mut Grid<f32>) {
    let region = values.region();
    let is_void: Vec<bool> = values.cells().iter().map(|value| value.is_nan()).collect();
    if !is_void.contains(&true) || region.area() == 1 {
        return;
    }
    let voids = || {
        let samples = region.points().zip(&is_void);
        samples.filter_map(|(at, is_void)| is_void.then_some(at))
    };

    // Multigrid: fill a half-size copy, start the voids from that, and then smooth them.
    let mut coarse = Grid::from_fn(region.squares(2), |x, y| {
        let square = Region::square(x, y, 2).intersection(region);
        let known = square.points().map(|at| values[at]);
        let (sum, count) = known
            .filter(|value| !value.is_nan())
            .fold((0.0, 0.0), |(sum, count), value| {
                (sum + f64::from(value), count + 1.0)
            });
        (sum / count) as f32
    });
    fill(&mut coarse);
    for (x, y) in voids() {
        values[(x, y)] = coarse[(x / 2, y / 2)];
    }
    for _ in 0..SWEEPS {
        for (x, y) in voids() {
            let around = [(-1, 0), (1, 0), (0, -1), (0, 1)]
                .map(|(east, south)| f64::from(values[region.nearest(x + east, y + south)]));
            values[(x, y)] = (around.iter().sum::<f64>() / 4.0) as f32;
        }
    }
}

/// The NaNs that reach the edge, if they are over a hundredth of the grid: too much to invent.
pub fn at_the_edge(values: &Grid<f32>) -> Option<Grid<bool>> {
    let (region, mut count) = (values.region(), 0);
    let (mut left, mut outside) = (values.map(f32::is_nan), Grid::filled(region, false));
    for start in region.rim() {
        patches::take(&mut left, start, |at| {
            outside[at] = true;
            count += 1;
        });
    }
    (count > region.area() / 100).then_some(outside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_hole_in_a_slope_becomes_that_slope() {
        let slope = Grid::from_fn(Region::new(0..101, 0..90), |x, y| (2 * x + y) as f32);
        let mut holed = slope.clone();
        holed.paste(&Grid::filled(Region::new(20..75, 17..70), f32::NAN));
        fill(&mut holed);
        let errors = holed.zip_map(&slope, |filled, truth| filled - truth);
        let [lowest, highest] = errors.extremes();
        assert!(holed.cells().iter().all(|value| value.is_finite()));
        assert!(lowest > -2.0 && highest < 2.0, "{lowest} to {highest}");
    }
}
