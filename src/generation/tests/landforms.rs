use super::{autocorrelation, flat, largest, largest_difference, mean, mean_change};
use super::{painted, uniform};
use crate::foundation::Region;
use crate::generation::Land;
use crate::testing::{build, build_at, covered, landscape};

const RANGE: &str = r#"<edge bleed="10"/><height scale="0.03" bottom="0.1" top="0.9" rise="80"/>"#;

/// A band from west to east, this many pixels either side of row 150.
fn band(terrain: &str, half_width: i32) -> Land {
    let in_band = |_, y: i32| u8::from((y - 150).abs() <= half_width);
    painted(
        "",
        &[&flat(0.1, "bleed='10'"), terrain],
        (600, 300),
        in_band,
    )
}

/// The row and the height of the highest point of each column.
fn crest(land: &Land) -> Vec<(i32, f32)> {
    let highest = |x| {
        let column = land.region().rows().map(|y| (y, land.heights[(x, y)]));
        column.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
    };
    land.region().columns().map(highest).collect()
}

fn field(attributes: &str) -> Land {
    uniform(&format!("<height scale='0.08' {attributes}/>"), (700, 700))
}

#[test]
fn a_wider_stroke_rises_higher_and_its_crest_strays_from_the_middle() {
    let heights = [15, 40, 80].map(|half_width| {
        let crest = crest(&band(RANGE, half_width));
        mean(crest.into_iter().map(|(_, height)| height))
    });
    assert!(
        heights[0] + 0.1 < heights[1] && heights[1] + 0.1 < heights[2],
        "{heights:?}"
    );
    // With no noise in its heights, only the warp can move it.
    let rows = crest(&band(&RANGE.replace("0.03", "0"), 60));
    assert!(mean(rows.into_iter().map(|(y, _)| (y - 150).abs() as f32)) > 3.0);
}

#[test]
fn a_rise_has_no_crease_and_ends_at_the_full_height() {
    let land = band(&RANGE.replace("0.03", "0"), 130);
    let bend = |(x, y)| {
        (land.heights[(x, y - 1)] + land.heights[(x, y + 1)] - 2.0 * land.heights[(x, y)]).abs()
    };
    // A crease would turn the slope of 0.01 a pixel in one step.
    let sharpest = largest(Region::new(0..600, 35..265).points().map(bend));
    assert!(sharpest < 0.003, "{sharpest}");
    assert!((land.heights[(300, 150)] - 0.9).abs() < 1e-4);
}

#[test]
fn a_range_rises_from_the_sea_but_not_from_other_covers() {
    let with = |cover: &str| {
        let west = |x, _| u8::from(x < 50);
        build(&covered("", &[RANGE, cover], (300, 200), |_, _| 0, west)).heights[(60, 100)]
    };
    assert!(with("<water kind='sea'/>") < 0.25 && with("<water kind='lake'/>") > 0.3);
}

#[test]
fn a_forest_changes_no_height() {
    let mountains = RANGE.replace("rise", "erosion='1' rise");
    let with_forest = |is_painted: bool| {
        let terrains = [
            &flat(0.1, ""),
            &*mountains,
            "cover='true'><edge bleed='20' crumble='8'/>",
        ];
        let range = |_, y| u8::from((40..160).contains(&y));
        let forest = |x, _| 2 * u8::from(is_painted && (120..180).contains(&x));
        build(&covered("", &terrains, (300, 200), range, forest))
    };
    let (bare, wooded) = (with_forest(false), with_forest(true));
    assert!(bare.heights == wooded.heights && wooded.colours[(150, 100)] == [255, 0, 0]);
}

#[test]
fn a_thin_road_is_all_road_and_smooth_and_a_site_is_flat() {
    let terrains = [
        "<edge bleed='40'/><height scale='0.05' erosion='1'/>",
        "follow='24'><edge bleed='8'/>",
        "follow='90'><edge bleed='12'/>",
    ];
    let is_site = |x: i32, y: i32| (x - 150).abs() < 15 && (y - 50).abs() < 15;
    let cover_at = |x, y| match y {
        _ if is_site(x, y) => 2,
        139..142 => 1,
        _ => 0,
    };
    let land = build(&covered("", &terrains, (300, 200), |_, _| 0, cover_at));
    let bare = uniform(terrains[0], (300, 200));
    let bumps = |land: &Land| {
        let triples = land.heights.row(140).windows(3);
        mean(triples.map(|at| (at[0] + at[2] - 2.0 * at[1]).abs()))
    };
    assert!(bumps(&land) < bumps(&bare) / 20.0);
    assert!(largest_difference(land.heights.row(139), land.heights.row(141)) < 1e-4);
    assert!((139..142).all(|y| land.colours.row(y).iter().all(|colour| *colour == [255; 3])));
    assert!(largest_difference(land.heights.row(160), bare.heights.row(160)) < 1e-6);
    let site = land.region().points().filter(|&(x, y)| is_site(x, y));
    assert!(largest(site.map(|at| (land.heights[at] - land.heights[(150, 50)]).abs())) < 1e-4);
}

#[test]
fn erosion_runs_downhill_and_leaves_flat_ground_alone() {
    let slope = |erosion: f64| {
        let ground = |height: f64| {
            format!(
                "<edge bleed='300'/><height scale='0.1' bottom='{height}' top='{height}' erosion='{erosion}'/>"
            )
        };
        let terrains = [ground(0.1), ground(0.9)];
        painted("", &terrains, (500, 900), |_, y| u8::from(y > 450)).heights
    };
    let cut = slope(1.0).zip_map(&slope(0.0), |eroded, plain| eroded - plain);
    let change = |step| mean_change(&cut, Region::new(0..490, 400..500), step);
    assert!(change((8, 0)) > 0.005 && change((8, 0)) > 1.5 * change((0, 8)));
    assert!(cut.row(20).iter().all(|change| change.abs() < 1e-6));
}

#[test]
fn every_shape_uses_its_range_and_stays_in_it() {
    for shape in [
        "smooth", "ridged", "billowy", "dunes", "terraced", "volcanic",
    ] {
        for roughness in [0.0, 0.5, 1.0] {
            let attributes =
                format!("shape='{shape}' roughness='{roughness}' bottom='0.2' top='0.6'");
            let mut heights = field(&attributes).heights().to_vec();
            heights.sort_by(f32::total_cmp);
            let (count, range) = (heights.len(), 0.2 - 1e-6..=0.6 + 1e-6);
            assert!(
                range.contains(&heights[0]) && range.contains(&heights[count - 1]),
                "{shape} {roughness}"
            );
            assert!(
                heights[count * 99 / 100] - heights[count / 100] > 0.28 || roughness > 0.5,
                "{shape} {roughness}"
            );
        }
    }
}

#[test]
fn more_roughness_gives_more_fine_detail() {
    for shape in ["smooth", "ridged", "billowy"] {
        let alike = [0.2, 0.5, 0.8].map(|roughness| {
            let land = field(&format!("shape='{shape}' roughness='{roughness}'"));
            autocorrelation(&land, 3)
        });
        assert!(
            alike[0] > alike[1] && alike[1] > alike[2],
            "{shape} {alike:?}"
        );
    }
}

#[test]
fn folds_do_not_line_up_with_the_grid() {
    for shape in ["ridged", "billowy"] {
        let heights = field(&format!("shape='{shape}'")).heights;
        let change = |step| mean_change(&heights, Region::new(0..690, 0..690), step);
        for along_grid in [(5, 0), (0, 5)] {
            let ratio = change(along_grid) / change((3, 4));
            assert!((ratio - 1.0).abs() < 0.06, "{shape}");
        }
    }
}

#[test]
fn an_eroded_range_is_the_same_land_at_another_size() {
    let plain = flat(0.1, "bleed='10'");
    let eroded = RANGE.replace("rise", "erosion='1' rise");
    let in_range = |_, y| u8::from((30..170).contains(&y));
    let range = landscape("", &[&plain, &eroded], (301, 201), in_range);
    let (land, large) = (build(&range), build_at(&range, 901));
    let error = |(x, y)| (land.heights[(x, y)] - large.heights[(3 * x, 3 * y)]).abs();
    assert!(mean(land.region().points().map(error)) < 0.003);
}

#[test]
fn the_least_rise_is_a_step() {
    let land = band("<height bottom='0.5' top='0.5' rise='1e-50'/>", 50);
    assert!((land.heights[(300, 150)] - 0.5).abs() < 1e-6);
}
