use super::{autocorrelation, largest_difference, mean, painted};
use crate::generation::Land;
use crate::testing::{build, build_at, landscape};

fn noise(root: &str, height: &str, size: (u32, u32)) -> Land {
    painted(root, &[format!("<height {height}/>")], size, |_, _| 0)
}

#[test]
fn noise_spans_most_of_its_range_and_never_leaves_it_or_clips() {
    for (scale, offset) in [
        (0.05, 0),
        (0.3, 1),
        (1.0, 0),
        (1.0, 2),
        (2.0, 3),
        (4.0, 4),
        (4.0, 5),
    ] {
        let attributes = format!("scale='{scale}' bottom='0.2' top='0.6' offset='{offset}'");
        let mut heights = noise("", &attributes, (1000, 1000)).heights().to_vec();
        heights.sort_by(f32::total_cmp);
        assert!(
            heights[0] > 0.2 && heights[999_999] < 0.6,
            "scale {scale} leaves its range"
        );
        let spanned = (heights[990_000] - heights[10_000]) / 0.4;
        assert!(spanned >= 0.7, "scale {scale} spans only {spanned}");
        assert!(
            heights[1000] > heights[0] && heights[999_000] < heights[999_999],
            "scale {scale} clips"
        );
    }
}

#[test]
fn the_first_lattice_cell_is_four_over_the_scale() {
    // Gradient noise is alike within a quarter of a cell, and uncorrelated after a whole one.
    for (scale, cell) in [(0.125, 32), (0.05, 80)] {
        let land = noise("", &format!("scale='{scale}'"), (1500, 1000));
        let quarter = autocorrelation(&land, cell / 4);
        let whole = autocorrelation(&land, cell);
        assert!(
            (0.35..0.7).contains(&quarter) && whole < 0.05,
            "{scale}: {quarter}, {whole}"
        );
    }
}

#[test]
fn a_scale_of_one_is_not_zero_on_whole_pixels() {
    let land = noise("", "scale='1'", (400, 400));
    for (left, top) in crate::foundation::Region::square(0, 0, 4).points() {
        let points = land.region().points();
        let lattice = points.filter(|(x, y)| x % 4 == left && y % 4 == top);
        assert!(mean(lattice.map(|point| (land.heights[point] - 0.5).abs())) > 0.1);
    }
}

#[test]
fn noise_does_not_repeat_with_its_table() {
    let land = noise("", "scale='2'", (8192, 64));
    for cells in [128, 256, 512, 1024, 2048] {
        let correlation = autocorrelation(&land, 2 * cells);
        assert!(correlation.abs() < 0.05, "it repeats after {cells} cells");
    }
    let finest = noise("", "scale='1024'", (1024, 64));
    assert!(autocorrelation(&finest, 256).abs() < 0.05);
}

#[test]
fn a_scale_of_zero_is_constant_midway() {
    let land = noise("", "scale='0' bottom='0.25' top='0.75'", (40, 40));
    assert_eq!(land.heights(), [0.5; 1600]);
}

#[test]
fn the_seed_and_the_offset_reroll_the_noise() {
    let plain = noise("", "scale='0.2'", (64, 64));
    for other in [
        noise("seed='1'", "scale='0.2'", (64, 64)),
        noise("", "scale='0.2' offset='0.5'", (64, 64)),
    ] {
        assert!(largest_difference(plain.heights(), other.heights()) > 0.3);
    }
}

#[test]
fn noise_ignores_the_name_the_order_and_the_rest_of_the_map() {
    let alone = noise("", "scale='0.02'", (64, 64));
    let second = painted("", &["", "<height scale='0.02'/>"], (900, 700), |_, _| 1);
    assert_eq!(second.heights.reframed(alone.region()), alone.heights);
}

#[test]
fn dropping_fine_octaves_does_not_rescale_the_rest() {
    let landscape = landscape("", &["<height scale='0.02'/>"], (1025, 1025), |_, _| 0);
    let (fine, coarse) = (build(&landscape), build_at(&landscape, 129));
    let pair = |(x, y)| [coarse.heights[(x, y)], fine.heights[(8 * x, 8 * y)]];
    let centred = |[coarse, fine]: [f32; 2]| (coarse - 0.5, fine - 0.5);
    let pairs = || coarse.region().points().map(pair).map(centred);
    let gain = mean(pairs().map(|(coarse, fine)| coarse * fine))
        / mean(pairs().map(|(coarse, _)| coarse * coarse));
    assert!((gain - 1.0).abs() < 0.01, "the gain is {gain}");
    let difference = mean(pairs().map(|(coarse, fine)| (coarse - fine).abs()));
    assert!(difference > 0.002, "no octave was dropped");
}
