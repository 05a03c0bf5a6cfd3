use super::{flat, solve};
use crate::foundation::Grid;
use crate::model::Landscape;
use crate::testing::{build, build_at, covered};

const ROAD: &str = "follow='20'><edge bleed='6' crumble='0'/><colour value='ff0000'/>";
const RIVER: &str =
    "<water kind='river' depth='4'/><edge bleed='40' crumble='0'/><colour value='0000ff'/>";

/// Ground that climbs to the east, steadily around x = 200, under a cover (2) and a river (3).
fn hillside(cover: &str, cover_at: impl Fn(i32, i32) -> u8) -> Landscape {
    let [low, high] = [0.1, 0.9].map(|height| flat(height, "bleed='300' crumble='0'"));
    let terrains = [&low, &high, cover, RIVER];
    let east = |x, _| u8::from(x >= 200);
    covered("hfsmooth='0'", &terrains, (400, 200), east, cover_at)
}

#[test]
fn a_road_keeps_its_grade_to_both_ends() {
    let ground = build(&hillside(ROAD, |_, _| 0)).heights;
    let rise_a_pixel = ground[(201, 100)] - ground[(200, 100)];
    for slant in [0, 1, 3] {
        let middle = |x: i32| 100 + slant * (x - 200) / 3;
        let is_road = |x, y: i32| (160..=240).contains(&x) && (y - middle(x)).abs() <= 1;
        let road = build(&hillside(ROAD, |x, y| 2 * u8::from(is_road(x, y)))).heights;
        // A plain mean is out by eight pixels' rise at each end.
        for at in (160..=240).map(|x| (x, middle(x))) {
            assert!(
                (road[at] - ground[at]).abs() < 1.5 * rise_a_pixel,
                "{slant} {at:?}: {} pixels",
                (road[at] - ground[at]) / rise_a_pixel
            );
        }
    }
}

#[test]
fn a_short_strip_and_a_site_stay_flat() {
    let site = ROAD.replace("crumble='0'", "crumble='0.1'");
    for (cover, half_width) in [(ROAD, 1), (ROAD, 5), (&site, 1)] {
        let is_covered = |x, y: i32| (195..=205).contains(&x) && (y - 100).abs() <= half_width;
        let heights = build(&hillside(cover, |x, y| 2 * u8::from(is_covered(x, y)))).heights;
        assert!((heights[(196, 100)] - heights[(204, 100)]).abs() < 2e-4);
    }
}

#[test]
fn a_road_that_ends_at_a_river_is_not_below_it() {
    // The road climbs beside the river, and then turns to end on its bank.
    let cover_at = |x, y| match (x, y) {
        (_, 99..=101) => 3,
        (100..=220, 108..=110) | (218..=220, 102..=110) => 2,
        _ => 0,
    };
    let landscape = hillside(ROAD, cover_at);
    let road = build(&landscape).heights[(219, 102)];
    let river = solve(&landscape).at(219, 101).unwrap();
    assert!(road > river - 1e-3, "{road} under {river}");
}

#[test]
fn any_crumble_makes_a_site_which_bears_objects_and_has_no_culvert() {
    for (crumble, is_road) in [("0", true), ("0.5", false), ("3", false)] {
        let cover = ROAD.replace("crumble='0'", &format!("crumble='{crumble}'"));
        let landscape = hillside(&cover, |x, y| match (x, y) {
            (198..204, _) => 2,
            (_, 99..=101) => 3,
            _ => 0,
        });
        assert_eq!(solve(&landscape).at(200, 100).is_some(), is_road);
        assert_eq!(landscape.description.terrains[2].bears_objects(), !is_road);
    }
}

#[test]
fn water_does_not_climb_the_wall_of_a_causeway() {
    let terrains = [
        &flat(0.6, ""),
        "<water kind='sea' level='80' depth='4'/><edge bleed='0' crumble='0'/><colour value='0000ff'/>",
        ROAD,
    ];
    let cover_at = |x, y| match (x, y) {
        (98..=101, _) => 2,
        (_, 45..55) => 1,
        _ => 0,
    };
    let causeway = covered("", &terrains, (200, 100), |_, _| 0, cover_at);
    let land = build_at(&causeway, 1593);
    let blues: Grid<u8> = land.colours.map(|[_, _, blue]| blue);
    let wall: Vec<_> = (770..830)
        .map(|x| (x, 400))
        .filter(|at| (0.102..0.59).contains(&land.heights[*at]))
        .collect();
    assert!(
        wall.len() >= 6 && wall.iter().all(|at| blues[*at] == 0),
        "{wall:?}"
    );
    assert_eq!(blues[(760, 400)], 255);
}
