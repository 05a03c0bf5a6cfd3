//! Heights along a line: fitting them within a limit of steepness, and smoothing them.
//!
//! `rises[i]` is the most that heights `i` and `i + 1` may differ by.

/// The least-squares fit to `targets` that keeps within `rises` (Lipschitz regression). Its weighted
/// errors above and below the targets balance. Weights are above zero.
pub fn fit_within(targets: &[f64], weights: &[f64], rises: &[f64]) -> Vec<f64> {
    // The least cost so far is a convex function of the last height, and its derivative is piecewise
    // linear. `best` is the derivative's zero. The stacks hold its kinks below and above that, each as a
    // position less the stack's shift, and a change of slope.
    let (mut below, mut above) = (Vec::new(), Vec::new());
    let (mut best, mut slope, mut shift) = (targets[0], weights[0], 0.0);
    let mut heights = vec![best];
    for ((target, weight), rise) in targets[1..].iter().zip(&weights[1..]).zip(rises) {
        below.push((best + shift, -slope));
        above.push((best - shift, slope));
        (shift, slope) = (shift + rise, *weight);
        let mut value = weight * (best - target);
        let (sign, ahead, behind) = if value < 0.0 {
            (1.0, &mut above, &mut below)
        } else {
            (-1.0, &mut below, &mut above)
        };
        while let Some(&(position, change)) = ahead.last() {
            let kink = position + sign * shift;
            if sign * (value + slope * (kink - best)) >= 0.0 {
                break;
            }
            (value, best) = (value + slope * (kink - best), kink);
            slope += sign * change;
            ahead.pop();
            behind.push((kink + sign * shift, change));
        }
        best -= value / slope;
        heights.push(best);
    }
    for index in (0..rises.len()).rev() {
        let next = heights[index + 1];
        heights[index] = heights[index]
            .max(next - rises[index])
            .min(next + rises[index]);
    }
    heights
}

/// Raises `floors` to the lowest heights that keep within `rises` and above them all. On a loop, the
/// last is the first again.
pub fn spread_floors(floors: &mut [f64], rises: &[f64], is_loop: bool) {
    let last = floors.len() - 1;
    for _ in 0..=u8::from(is_loop) {
        for index in 0..last {
            floors[index + 1] = floors[index + 1].max(floors[index] - rises[index]);
        }
        for index in (0..last).rev() {
            floors[index] = floors[index].max(floors[index + 1] - rises[index]);
        }
        if is_loop {
            let joint = floors[0].max(floors[last]);
            (floors[0], floors[last]) = (joint, joint);
        }
    }
}

/// The same for ceilings, which it lowers.
pub fn spread_ceilings(ceilings: &mut [f64], rises: &[f64], is_loop: bool) {
    let negate = |values: &mut [f64]| values.iter_mut().for_each(|value| *value = -*value);
    negate(ceilings);
    spread_floors(ceilings, rises, is_loop);
    negate(ceilings);
}

/// The mean of the polyline within `radius` of each of its points, which lie at rising `distances`.
/// The radius shrinks towards the ends, so they stay put. It makes no part steeper, and keeps a monotone line so.
pub fn averaged(heights: &[f64], distances: &[f64], radius: f64) -> Vec<f64> {
    let mut areas = vec![0.0];
    for index in 1..heights.len() {
        let width = distances[index] - distances[index - 1];
        areas.push(areas[index - 1] + width * heights[index - 1].midpoint(heights[index]));
    }
    let area_to = |distance: f64| {
        let index = distances
            .partition_point(|each| *each <= distance)
            .clamp(1, distances.len() - 1)
            - 1;
        let past = distance - distances[index];
        let share = past / (distances[index + 1] - distances[index]).max(1e-12);
        areas[index] + past * (heights[index] + 0.5 * share * (heights[index + 1] - heights[index]))
    };
    let mean = |(height, distance): (&f64, &f64)| {
        let radius = radius
            .min(distance - distances[0])
            .min(distances[distances.len() - 1] - distance);
        if radius < 1e-6 {
            *height
        } else {
            (area_to(distance + radius) - area_to(distance - radius)) / (2.0 * radius)
        }
    };
    heights.iter().zip(distances).map(mean).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn a_step_becomes_a_ramp_that_cuts_as_much_as_it_fills() {
        let fitted = fit_within(&[0.0, 0.0, 0.0, 6.0, 6.0, 6.0], &[1.0; 6], &[2.0; 5]);
        let expected = [0.0, 0.0, 2.0, 4.0, 6.0, 6.0];
        assert!(
            fitted
                .iter()
                .zip(expected)
                .all(|(a, b)| (a - b).abs() < 1e-9),
            "{fitted:?}"
        );
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn any_fit_keeps_its_limit_and_balances(targets in prop::collection::vec(-50.0..50.0_f64, 2..80), rise in 0.0..9.0_f64) {
            let count = targets.len();
            let fitted = fit_within(&targets, &vec![1.0; count], &vec![rise; count - 1]);
            let error: f64 = fitted.iter().zip(&targets).map(|(a, b)| a - b).sum();
            prop_assert!(error.abs() < 1e-6);
            let distances: Vec<f64> = (0..count).map(|index| index as f64).collect();
            for heights in [averaged(&fitted, &distances, 3.3), fitted] {
                prop_assert!(heights.windows(2).all(|pair| (pair[0] - pair[1]).abs() <= rise + 1e-9));
            }
        }
    }
}
