use super::{flat, largest_difference, painted};
use crate::foundation::{Grid, Region};

/// The plainest Gaussian blur: every tap, at full resolution, with the edge repeated.
fn reference_blur(source: &Grid<f32>, radius: f64) -> Grid<f32> {
    let (region, reach) = (source.region(), radius as i32);
    let tap = |i: i32| {
        if i == 0 {
            1.0
        } else {
            (-4.5 * (f64::from(i) / radius).powi(2)).exp()
        }
    };
    let taps: Vec<_> = (-reach..=reach).map(|i| (i, tap(i))).collect();
    let total: f64 = taps.iter().map(|(_, tap)| tap).sum();
    let pass = |grid: &Grid<f32>, dx: i32, dy: i32| {
        Grid::from_fn(region, |x, y| {
            let at = |i: i32| f64::from(grid[region.nearest(x + i * dx, y + i * dy)]);
            (taps.iter().map(|&(i, tap)| tap * at(i)).sum::<f64>() / total) as f32
        })
    };
    pass(&pass(source, 1, 0), 0, 1)
}

/// A half plane, a disc, a thin slanted line, and a one-pixel rim along the south edge.
fn shapes(x: i32, y: i32) -> u8 {
    let in_disc = (x - 70).pow(2) + (y - 60).pow(2) < 900;
    u8::from(x > 203 || in_disc || (y - 120 - x / 9).abs() <= 1 || y == 179)
}

const SIZE: (u32, u32) = (301, 180);

fn mask(terrain: u8) -> Grid<f32> {
    Grid::from_fn(Region::new(0..301, 0..180), |x, y| {
        f32::from(shapes(x, y) == terrain)
    })
}

#[test]
fn bleed_is_each_mask_blurred_and_divided_by_the_sum() {
    let equal = [
        0.0, 1.0, 2.5, 9.0, 23.0, 24.0, 30.0, 48.0, 55.0, 96.0, 192.0, 768.0,
    ]
    .map(|r| (r, r));
    let unequal = [(0.0, 30.0), (55.0, 20.0), (3.0, 90.0)];
    for (low, high) in equal.into_iter().chain(unequal) {
        let terrains = [
            flat(0.0, &format!("bleed='{low}'")),
            flat(1.0, &format!("bleed='{high}'")),
        ];
        let land = painted("", &terrains, SIZE, shapes);
        let lows = reference_blur(&mask(0), low);
        let highs = reference_blur(&mask(1), high);
        let expected = lows.zip_map(&highs, |low, high| high / (low + high));
        let error = largest_difference(land.heights(), expected.cells());
        assert!(
            error < 0.02,
            "bleeds of {low} and {high} are out by {error}"
        );
        // The terrains are black and white, so the same weights show as grey.
        let greys = land.colours.map(|colour| f32::from(colour[1]) / 255.0);
        assert!(largest_difference(greys.cells(), land.heights()) < 0.51 / 255.0);
    }
}

#[test]
fn smoothing_blurs_the_heights_and_not_the_colours() {
    let mask = mask(1);
    for radius in [1.0, 6.0, 23.0, 24.0, 48.0, 96.0, 192.0, 400.0, 1000.0] {
        let root = format!("hfsmooth='{radius}'");
        let land = painted(&root, &[flat(0.0, ""), flat(1.0, "")], SIZE, shapes);
        let error = largest_difference(land.heights(), reference_blur(&mask, radius).cells());
        assert!(error < 0.02, "a radius of {radius} is out by {error}");
        assert!(land.colours().iter().all(|c| matches!(c[0], 0 | 255)));
    }
}

#[test]
fn a_wide_blur_leaves_no_terraces() {
    for (root, edge) in [("", "bleed='300'"), ("hfsmooth='300'", "")] {
        let terrains = [flat(0.0, edge), flat(1.0, edge)];
        let land = painted(root, &terrains, (801, 3), |x, _| u8::from(x > 400));
        // The slope of a blurred step is the Gaussian itself, here with a sigma of 100.
        for x in 250..550 {
            let slope = f64::from(land.heights[(x + 1, 1)] - land.heights[(x, 1)]);
            let expected = (-f64::from(x - 400).powi(2) / 20_000.0).exp()
                / (100.0 * std::f64::consts::TAU.sqrt());
            assert!(
                (slope / expected - 1.0).abs() < 0.05,
                "{root}{edge}: {slope} at {x}, not {expected}"
            );
        }
    }
}

#[test]
fn wide_smoothing_is_the_blur_of_the_same_noise_at_full_detail() {
    let rough = |root| painted(root, &["<height scale='1'/>"], SIZE, |_, _| 0);
    let expected = reference_blur(&rough("").heights, 50.0);
    assert!(largest_difference(rough("hfsmooth='50'").heights(), expected.cells()) < 0.01);
}
