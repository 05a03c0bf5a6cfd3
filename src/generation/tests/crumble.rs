use super::{flat, painted};
use crate::generation::Land;

/// A straight border at x = 100, between a low terrain and a high one.
fn border(low_crumble: f64, high_crumble: f64) -> Land {
    let low = flat(0.0, &format!("crumble='{low_crumble}'"));
    let high = flat(1.0, &format!("crumble='{high_crumble}'"));
    painted("", &[low, high], (200, 2000), |x, _| u8::from(x >= 100))
}

/// How far the border went west, and east.
fn extremes(land: &Land) -> [i32; 2] {
    let is_high = |point: &(i32, i32)| land.heights[*point] > 0.5;
    let (high, low): (Vec<_>, Vec<_>) = land.region().points().partition(is_high);
    let west = high.iter().map(|(x, _)| 100 - x).max();
    let east = low.iter().map(|(x, _)| x - 99).max();
    [west.unwrap(), east.unwrap()]
}

#[test]
fn a_border_moves_both_ways_but_no_further_than_the_smaller_value() {
    for (low, high, smaller) in [
        (10.0, 10.0, 10),
        (4.0, 60.0, 4),
        (40.0, 25.5, 25),
        (1.0, 1.0, 1),
    ] {
        for moved in extremes(&border(low, high)) {
            assert!(
                moved <= smaller && 2 * moved >= smaller,
                "{low} and {high} moved it {moved}"
            );
        }
    }
}

#[test]
fn zero_on_either_side_keeps_the_painted_line() {
    assert_eq!(extremes(&border(0.0, 30.0)), [0, 0]);
    assert_eq!(extremes(&border(30.0, 0.0)), [0, 0]);
}

#[test]
fn a_border_is_ragged_and_not_speckled() {
    for crumble in [5.0, 8.0, 30.0] {
        let land = border(crumble, crumble);
        let crossings = |row: &[f32]| {
            row.windows(2)
                .filter(|pair| (pair[0] > 0.5) != (pair[1] > 0.5))
                .count()
        };
        let total: usize = land.heights().chunks(200).map(crossings).sum();
        // An unbroken line crosses each of the 2,000 rows once, or thrice at an overhang.
        assert!(
            total < 2600,
            "a crumble of {crumble} crosses the rows {total} times"
        );
    }
}

#[test]
fn nothing_hops_over_a_firm_river_one_pixel_wide() {
    for (crumble, slant) in [(5, 1), (40, 1), (100, 0)] {
        let edge = format!("crumble='{crumble}'");
        let terrains = [flat(0.0, &edge), flat(0.5, ""), flat(1.0, &edge)];
        let terrain_at = |x: i32, y: i32| ((x - 150 - slant * (y - 150)).signum() + 1) as u8;
        let land = painted("", &terrains, (300, 300), terrain_at);
        // Away from the corners, where a diagonal river ends and the banks do meet.
        for (x, y) in land.region().expanded(-45).points() {
            let error = land.heights[(x, y)] - f32::from(terrain_at(x, y)) / 2.0;
            assert!(error.abs() < 1e-6, "{crumble} at {x}, {y}");
        }
    }
}

#[test]
fn a_crumble_just_short_of_a_whole_number_is_like_that_number() {
    let land = |crumble: &str| {
        let terrains = [0, 1]
            .map(|top| format!("<edge crumble='{crumble}'/><height bottom='{top}' top='{top}'/>"));
        let checks = |x, y| ((x / 5 + y / 5) % 2) as u8;
        painted("", &terrains, (200, 200), checks)
    };
    assert!(land("2.99999999") == land("3"));
}
