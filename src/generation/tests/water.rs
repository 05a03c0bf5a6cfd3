use std::collections::{HashSet, VecDeque};
use std::ops::ControlFlow;

use super::{flat, largest, mean, solve};
use crate::editing::{Scale, Template};
use crate::foundation::{Grid, Region, Sampling, Size};
use crate::generation::masks::crumble::CrumbledMap;
use crate::generation::{Generator, Land, ShallowWater, Solution};
use crate::model::{Landscape, MapLayer, WaterKind};
use crate::testing::{build, build_at, covered};

const SIZE: (u32, u32) = (300, 200);
const HILLS: &str =
    r#"<height scale="0.05" bottom="0.2" top="0.7" erosion="1"/><colour value="00ff00"/>"#;
const SEA: &str = r#"<water kind="sea" level="80"/><edge bleed="20"/><colour value="0000ff"/>"#;
const LAKE: &str = r#"<water kind="lake"/><edge bleed="20"/><colour value="0000ff"/>"#;
const RIVER: &str = r#"<water kind="river"/><edge bleed="30"/><colour value="0000ff"/>"#;

type Pixel = (i32, i32);

/// A map whose ground is all the first terrain, under the covers that `cover_at` paints.
fn under(seed: u32, terrains: &[&str], cover_at: impl Fn(i32, i32) -> u8) -> Landscape {
    let root = format!("seed='{seed}'");
    covered(&root, terrains, SIZE, |_, _| 0, cover_at)
}

fn uneroded(seed: u32) -> Land {
    let hills = HILLS.replace("erosion=\"1\"", "");
    build(&under(seed, &[&hills], |_, _| 0))
}

/// Eroded hills under a sea (1), lakes (2) and rivers (3). None has depth, so heights are surfaces.
fn wet(seed: u32, water_at: impl Fn(i32, i32) -> u8) -> Landscape {
    under(seed, &[HILLS, SEA, LAKE, RIVER], water_at)
}

fn within(radius: f64, centre: Pixel, x: i32, y: i32) -> bool {
    f64::from(x - centre.0).hypot(f64::from(y - centre.1)) <= radius
}

/// Within a pixel and a half of a winding line from west to east.
fn on_river(x: i32, y: i32) -> bool {
    (f64::from(y) - 100.0 - 14.0 * (f64::from(x) / 23.0).sin()).abs() <= 1.5
}

fn pixels_of(landscape: &Landscape, kind: WaterKind) -> HashSet<Pixel> {
    let (map, description) = (&landscape.map, &landscape.description);
    let ids = description.those(|terrain| terrain.kind.water_kind() == Some(kind));
    pixels_in(map.bounds(), |&(x, y)| ids.contains(map.get(x, y)))
}

fn pixels_in(region: Region, test: impl Fn(&Pixel) -> bool) -> HashSet<Pixel> {
    region.points().filter(test).collect()
}

fn is_level(land: &Land, level: f32, tolerance: f32) -> bool {
    land.heights().iter().all(|h| (h - level).abs() < tolerance)
}

fn around((x, y): Pixel) -> impl Iterator<Item = Pixel> {
    (-1..=1).flat_map(move |dy| (-1..=1).map(move |dx| (x + dx, y + dy)))
}

/// Counts the pixels of `river` that cannot drain to `outlets` without flowing uphill.
fn stranded(
    surface: &Grid<f32>,
    river: &HashSet<Pixel>,
    outlets: impl IntoIterator<Item = Pixel>,
) -> usize {
    let mut waiting: VecDeque<Pixel> = outlets.into_iter().collect();
    let mut left = river.clone();
    while let Some(below) = waiting.pop_front() {
        waiting.extend(around(below).filter(|above| {
            river.contains(above) && surface[*above] >= surface[below] - 1e-6 && left.remove(above)
        }));
    }
    left.len()
}

fn spread(surface: &Grid<f32>, pixels: impl IntoIterator<Item = Pixel>) -> f32 {
    let widen = |(low, high): (f32, f32), at| (low.min(surface[at]), high.max(surface[at]));
    let (low, high) = pixels.into_iter().fold((1.0, 0.0), widen);
    high - low
}

fn touching(pixels: &HashSet<Pixel>, others: &HashSet<Pixel>) -> Vec<Pixel> {
    let touches = |at: &Pixel| around(*at).any(|near| others.contains(&near));
    let found: Vec<Pixel> = pixels.iter().copied().filter(touches).collect();
    assert!(!found.is_empty());
    found
}

#[test]
fn each_lake_is_level_at_the_low_point_of_its_own_shore() {
    let centres = [(70, 90), (220, 110), (299, 0)];
    let lakes = wet(1, |x, y| {
        2 * u8::from(centres.iter().any(|centre| within(25.0, *centre, x, y)))
    });
    let uneroded = uneroded(1);
    let (land, water) = (build(&lakes), pixels_of(&lakes, WaterKind::Lake));
    for centre in centres {
        let mut lake = water.clone();
        lake.retain(|&(x, y)| within(25.0, centre, x, y));
        let dry = pixels_in(lakes.map.bounds(), |at| !water.contains(at));
        let lowest = touching(&dry, &lake)
            .into_iter()
            .map(|at| uneroded.heights[at])
            .fold(1.0, f32::min);
        let is_at_lowest = |at: &Pixel| (land.heights[*at] - lowest).abs() < 1e-6;
        assert!(lake.iter().all(is_at_lowest), "{centre:?}");
    }
}

#[test]
fn lakes_that_touch_at_a_corner_are_one_and_one_that_touches_the_sea_is_at_its_level() {
    let lakes = wet(2, |x, y| match (x, y) {
        (..20, _) => 1,
        (20..50, 20..50) | (100..150, 20..70) | (150..200, 70..120) => 2,
        _ => 0,
    });
    let heights = build(&lakes).heights;
    assert!((heights[(10, 100)] - 0.1).abs() < 1e-6 && (heights[(40, 40)] - 0.1).abs() < 1e-6);
    assert!(spread(&heights, [(110, 30), (190, 110)]) < 1e-6 && heights[(110, 30)] > 0.2);
}

#[test]
fn a_lake_with_no_shore_lies_at_the_low_point_of_its_ground() {
    let lowest = uneroded(0).heights().iter().copied().fold(1.0, f32::min);
    assert!(is_level(&build(&wet(0, |_, _| 2)), lowest, 1e-6));
}

#[test]
fn a_river_that_branches_and_loops_never_rises_on_its_way_to_the_sea() {
    for seed in 0..6 {
        let is_ring = |x, y| within(42.0, (200, 100), x, y) && !within(39.0, (200, 100), x, y);
        let landscape = wet(seed, |x, y| match () {
            () if x < 20 => 1,
            () => {
                3 * u8::from(on_river(x, y) || is_ring(x, y) || (x - y == 10 && y > 60 && y < 190))
            }
        });
        let heights = build(&landscape).heights;
        let river = pixels_of(&landscape, WaterKind::River);
        let mouth = touching(&river, &pixels_of(&landscape, WaterKind::Sea));
        assert!(mouth.iter().all(|at| (heights[*at] - 0.1).abs() < 1e-6));
        assert_eq!(stranded(&heights, &river, mouth), 0, "seed {seed}");
        // It does not simply lie at sea level.
        assert!(spread(&heights, river) > 0.05, "seed {seed}");
    }
}

#[test]
fn a_river_between_two_lakes_meets_each_at_its_level() {
    for seed in 0..6 {
        let landscape = wet(seed, |x, y| match () {
            () if within(24.0, (50, 110), x, y) || within(24.0, (250, 88), x, y) => 2,
            () => 3 * u8::from((50..250).contains(&x) && on_river(x, y)),
        });
        let heights = build(&landscape).heights;
        let river = pixels_of(&landscape, WaterKind::River);
        let mouths = touching(&river, &pixels_of(&landscape, WaterKind::Lake));
        let lake_at = |(x, _): Pixel| heights[if x < 150 { (50, 110) } else { (250, 88) }];
        let meets_lake = |at: &Pixel| (heights[*at] - lake_at(*at)).abs() < 1e-6;
        assert!(mouths.iter().all(meets_lake), "seed {seed}");
        let lowest = lake_at((0, 0)).min(lake_at((299, 0)));
        let outlets = mouths.into_iter().filter(|at| lake_at(*at) <= lowest);
        assert_eq!(stranded(&heights, &river, outlets), 0);
    }
}

#[test]
fn a_river_that_crosses_the_map_runs_down_to_its_lower_end() {
    for seed in 0..6 {
        let landscape = wet(seed, |x, y| 3 * u8::from(on_river(x, y)));
        let heights = build(&landscape).heights;
        let river = pixels_of(&landscape, WaterKind::River);
        let ends = river.iter().copied().filter(|(x, _)| [0, 299].contains(x));
        let outlet = ends.min_by(|a, b| heights[*a].total_cmp(&heights[*b]));
        assert_eq!(stranded(&heights, &river, outlet), 0, "seed {seed}");
    }
}

/// A plateau at 0.8 in the west, and a plain at 0.1 in the east.
fn plateau(water_at: impl Fn(i32, i32) -> u8) -> Landscape {
    let [low, high] = [0.1, 0.8].map(|height| flat(height, "bleed='60'"));
    let west = |x, _| u8::from(x < 150);
    covered("", &[&low, &high, LAKE, RIVER], SIZE, west, water_at)
}

#[test]
fn a_mountain_lake_stays_high_and_its_river_runs_down_to_the_plain() {
    let landscape = plateau(|x, y| {
        if within(20.0, (50, 110), x, y) {
            2
        } else {
            3 * u8::from((50..280).contains(&x) && on_river(x, y))
        }
    });
    let heights = build(&landscape).heights;
    let river = pixels_of(&landscape, WaterKind::River);
    assert!((heights[(50, 110)] - 0.8).abs() < 1e-3);
    let end: Vec<Pixel> = river.iter().copied().filter(|(x, _)| *x == 279).collect();
    assert!(end.iter().all(|at| heights[*at] < 0.101));
    assert_eq!(stranded(&heights, &river, end), 0);
}

#[test]
fn a_river_cuts_a_valley_that_is_no_slot() {
    // From the plain at both ends, so it must cut through the ridge.
    let [low, high] = [0.1, 0.4].map(|height| flat(height, "bleed='30'"));
    let ridge = |x, _| u8::from((100..200).contains(&x));
    let river = |_, y| 2 * u8::from((99..102).contains(&y));
    let heights = build(&covered("", &[&low, &high, RIVER], SIZE, ridge, river)).heights;
    let side: Vec<f32> = (101..140).map(|y| heights[(150, y)]).collect();
    assert!(side[0] < 0.11 && (side[38] - 0.4).abs() < 1e-5);
    let is_gentle = |step: &[f32]| (-1e-6..0.02).contains(&(step[1] - step[0]));
    assert!(side.windows(2).all(is_gentle), "{side:?}");
}

#[test]
fn a_thin_river_keeps_its_colour_at_any_size() {
    let landscape = wet(0, |x, y| 3 * u8::from(on_river(x, y)));
    let (land, river) = (build(&landscape), pixels_of(&landscape, WaterKind::River));
    for at in land.region().points() {
        let is_river = river.contains(&at);
        let expected = if is_river { [0, 0, 255] } else { [0, 255, 0] };
        assert_eq!(land.colours[at], expected);
    }
    let blue = |land: &Land| mean(land.colours().iter().map(|colour| f32::from(colour[2])));
    for side in [100, 1197] {
        let ratio = blue(&build_at(&landscape, side)) / blue(&land);
        assert!((ratio - 1.0).abs() < 0.15, "{side}");
    }
}

#[test]
fn an_enlarged_shore_is_no_staircase() {
    let lake = wet(0, |x, y| 2 * u8::from(within(60.0, (150, 100), x, y)));
    let land = build_at(&lake, 299 * 8 + 1);
    let points = land.region().points();
    let shore = points.filter(|at| (100..156).contains(&land.colours[*at][2]));
    let radii: Vec<f32> = shore
        .map(|(x, y)| ((x - 1200) as f32).hypot((y - 800) as f32) / 8.0)
        .collect();
    let off = mean(radii.iter().map(|radius| (radius - 60.0).powi(2))).sqrt();
    // The pixels' own outline is 0.29 px off.
    assert!(radii.len() > 500 && off < 0.17, "{off}");
}

#[test]
fn a_bed_shelves_to_its_depth_and_stops_at_the_floor_with_a_warning() {
    let west = |x, _| u8::from(x < 150);
    let sea = |depth| {
        let sea = SEA.replace("/><edge", &format!(" depth='{depth}'/><edge"));
        under(0, &[HILLS, &sea], west)
    };
    let warning = |map: &Landscape| ShallowWater::of(&Solution::new(map)).unwrap().to_string();
    let heights = build(&sea(40)).heights;
    assert!((heights[(100, 50)] - 0.05).abs() < 1e-6 && heights[(149, 50)] > 0.09);
    assert_eq!(ShallowWater::of(&Solution::new(&sea(80))), None);
    assert!(build(&sea(105)).heights[(100, 50)] < 1e-9);
    assert!(warning(&sea(105)).ends_with("minheight=\"-25\""));
    let deep_lake = [&flat(0.1, ""), "<water kind='lake' depth='100'/>"];
    assert!(warning(&under(0, &deep_lake, west)).ends_with("minheight=\"-20\""));
}

#[test]
fn templates_have_level_lakes_and_heights_in_range_and_the_islands_river_runs_down() {
    for (template, seed) in [Template::Island, Template::Alpine, Template::Desert]
        .into_iter()
        .flat_map(|t| (0..4).map(move |seed| (t, seed)))
    {
        let mut landscape = template.landscape(Size::new(513, 513), seed, Scale::default());
        // Where one falls into a river, the surface is partly its own.
        landscape.description_mut().streams = None;
        let (land, levels) = (build(&landscape), solve(&landscape));
        let on_one_thread = Solution::new(&landscape);
        let go_on = &mut || ControlFlow::Continue(());
        assert!(on_one_thread.solve(1, go_on).is_continue());
        assert_eq!(on_one_thread.solved().levels, levels);
        assert!(land.heights().iter().all(|h| *h > 0.0 && *h < 1.0));
        assert_eq!(ShallowWater::of(&Solution::new(&landscape)), None);
        // A river winds off its painted line.
        let (surface, shown) = (
            land.surface(),
            CrumbledMap::new(&landscape, MapLayer::Shown, 1),
        );
        let kinds = landscape.description.waters_of(&[WaterKind::River]);
        let rivers = pixels_in(land.region(), |&(x, y)| kinds.contains(shown.get(x, y)));
        let inland = pixels_in(land.region(), |&(x, y)| levels.at(x, y).is_some());
        // Crumbling moves a lake's outline by a few pixels.
        let lake = pixels_of(&landscape, WaterKind::Lake);
        let steps: Vec<_> = Region::square(0, 0, 1).expanded(5).points().collect();
        let mut open = lake.clone();
        open.retain(|(x, y)| {
            steps
                .iter()
                .all(|(dx, dy)| lake.contains(&(x + dx, y + dy)))
        });
        assert!(
            open.len() > 5 && spread(&surface, open) < 1e-6,
            "{template:?} {seed}"
        );
        // Only the island's river has an outlet that is known beforehand.
        if template == Template::Island {
            let is_at_sea_level = |at: &Pixel| (surface[*at] - 0.2).abs() < 1e-6;
            let outlets = rivers.iter().copied().filter(is_at_sea_level);
            assert_eq!(stranded(&surface, &rivers, outlets), 0, "{seed}");
            assert!(rivers.is_subset(&inland));
        }
    }
}

#[test]
fn crumbling_never_breaks_a_river() {
    let crumbly = RIVER.replace("bleed", "crumble='9' bleed");
    let terrains = ["<edge crumble='12'/>", &crumbly];
    let landscape = under(0, &terrains, |x, y| u8::from(on_river(x, y)));
    let (land, river) = (build(&landscape), pixels_of(&landscape, WaterKind::River));
    assert!(river.iter().all(|at| land.colours[*at] == [0, 0, 255]));
}

#[test]
fn a_river_goes_on_beneath_a_road() {
    for (seed, slant) in [(0, 0), (1, 1), (2, -2), (3, 3)] {
        let is_road = |x: i32, y: i32| (150..156).contains(&(x + slant * (y - 100) / 3));
        let terrains = [HILLS, SEA, "follow='20'>", RIVER];
        let crossed = |is_crossed: bool| {
            build(&under(seed, &terrains, |x, y| match () {
                () if x < 20 => 1,
                () if is_crossed && is_road(x, y) => 2,
                () => 3 * u8::from(on_river(x, y)),
            }))
        };
        let (open, bridged) = (crossed(false), crossed(true));
        let river = pixels_in(open.region(), |&(x, y)| on_river(x, y) && !is_road(x, y));
        let change = |at| (open.heights[at] - bridged.heights[at]).abs();
        assert!(largest(river.into_iter().map(change)) < 0.01, "{seed}");
    }
}

#[test]
fn flat_ground_stays_flat_around_a_wide_lake_whose_level_is_known_or_not() {
    let terrains = [
        "<height bottom='0.8' top='0.8' erosion='1'/>",
        &LAKE.replace("20", "4"),
    ];
    let lake = under(0, &terrains, |x, y| {
        u8::from(within(70.0, (150, 100), x, y))
    });
    let no_levels = Solution::given(&lake, crate::generation::Solved::default());
    let sampling = Sampling::anchored(lake.size(), 1.0);
    let unsolved = Generator::sampled(no_levels, sampling, 1).generate(lake.size().into());
    for land in [build(&lake), unsolved] {
        assert!(is_level(&land, 0.8, 1e-4));
    }
}

#[test]
fn a_lake_by_the_sea_lies_as_low_as_the_coast() {
    let terrains = [&flat(0.5, ""), SEA, LAKE];
    let water_at = |x, y| match x {
        ..20 => 1,
        _ => 2 * u8::from(within(30.0, (54, 100), x, y)),
    };
    let heights = build(&under(0, &terrains, water_at)).heights;
    assert!(heights[(54, 100)] < heights[(24, 10)]);
}

#[test]
fn a_lake_stays_one_when_a_river_is_drawn_through_it() {
    for seed in 0..4 {
        let is_lake = |x, y| within(45.0, (170, 100), x, y);
        let landscape = wet(seed, |x, y| match () {
            () if x < 20 => 1,
            () if on_river(x, y) => 3,
            () => 2 * u8::from(is_lake(x, y)),
        });
        let heights = build(&landscape).heights;
        let lake = pixels_in(heights.region(), |&(x, y)| within(40.0, (170, 100), x, y));
        assert!(spread(&heights, lake) < 1e-6);
        let river = pixels_of(&landscape, WaterKind::River);
        let mouth = touching(&river, &pixels_of(&landscape, WaterKind::Sea));
        assert_eq!(stranded(&heights, &river, mouth), 0);
    }
}

#[test]
fn a_ragged_coast_never_closes_a_rivers_mouth() {
    for seed in 0..12 {
        let terrains = [
            "<edge crumble='16'/><colour value='00ff00'/>",
            &SEA.replace("bleed", "crumble='16' bleed"),
            RIVER,
        ];
        let water_at = |x, y| match x {
            ..60 => 1,
            _ => 2 * u8::from(on_river(x, y)),
        };
        let root = format!("seed='{seed}'");
        let land = build(&covered(&root, &terrains, (120, 200), |_, _| 0, water_at));
        let water = pixels_in(land.region(), |at| land.colours[*at] == [0, 0, 255]);
        let level = Grid::filled(land.region(), 0.0);
        // Specks of sea may be cut off, but not the river's 180 pixels.
        assert!(stranded(&level, &water, [(0, 100)]) < 100, "{seed}");
    }
}

#[test]
fn a_river_of_over_two_million_pixels_falls_like_a_smaller_one() {
    let [low, high] = [0.1, 0.6].map(|height| flat(height, "bleed='300' crumble='0'"));
    let levels = |width: i32| {
        let water_at = |x, y| match x {
            ..10 => 2,
            _ => 3 * u8::from((5..5 + width).contains(&y)),
        };
        let (terrains, east) = ([&low, &high, SEA, RIVER], |x, _| u8::from(x > 1000));
        solve(&covered("", &terrains, (2020, 1030), east, water_at))
    };
    let (smaller, larger) = (levels(980), levels(1010));
    for x in [10, 500, 900, 1000, 1100, 2000] {
        let [was, is] = [&smaller, &larger].map(|levels| levels.at(x, 500).unwrap());
        assert!((was - is).abs() < 0.005, "at {x}, {is} for {was}");
    }
    assert!(larger.at(2000, 500) > Some(0.4));
    assert!((11..2020).all(|x| larger.at(x, 500) >= larger.at(x - 1, 500)));
}
