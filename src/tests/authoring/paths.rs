use super::{Author, assert_within_1_cm};
use crate::editing::{Focus, Tool, places};
use crate::foundation::Size;
use crate::generation::routes::RouteKind;
use crate::model::{Crossing, Landscape, Point, TerrainId, TerrainMap, xml};
use crate::testing::{landscape, xml_text};

fn mountain() -> Author {
    let mut author = Author::blank();
    author.paints("Plain", 480, &[(256.0, 256.0)]);
    author.paints("Mountains", 220, &[(256.0, 256.0)]);
    author
}

#[test]
fn a_path_s_points_are_moved_added_and_deleted_and_each_is_undone() {
    let mut author = mountain();
    author.draws_path("Road", &[(100.0, 100.0), (200.0, 100.0), (300.0, 100.0)]);
    let drawn = author.landscape().clone();
    let points = |author: &Author| {
        author.landscape().description.paths[0]
            .points
            .iter()
            .map(|point| point.at.pixel())
            .collect::<Vec<_>>()
    };
    author.clicks(Tool::Curve, &[(150.0, 100.0)]);
    assert_eq!(author.toolbox.options.focus, Focus::Path(0, None));
    author.drags(Tool::Curve, 3, &[(150.0, 100.0), (150.0, 130.0)]);
    author.drags(Tool::Curve, 3, &[(300.0, 100.0), (320.0, 90.0)]);
    author.clicks(Tool::Curve, &[(200.0, 100.0)]);
    author.toolbox.delete_selected(&mut author.editor);
    assert_eq!(points(&author), [(100, 100), (150, 130), (320, 90)]);
    (0..3).for_each(|_| author.editor.undo());
    assert!(*author.landscape() == drawn);
}

#[test]
fn a_straight_road_over_a_mountain_keeps_its_grade_by_cutting_and_filling() {
    let mut author = mountain();
    let before = author.builds(513);
    author.draws_path("Road", &[(60.0, 256.0), (450.0, 256.0)]);
    author.tunes_last_path(|path| path.max_grade_percent = Some(12.0));
    let after = author.builds(513);
    assert!(
        before.steepest(&author.routes().0[0]) > 40.0
            && after.steepest(&author.routes().0[0]) <= 12.0
    );
    let changes = || {
        (60..450).map(|x| after.height_m((x.into(), 256.0)) - before.height_m((x.into(), 256.0)))
    };
    let [cut, filled] = [-1.0, 1.0].map(|sign| {
        changes()
            .map(|change| (sign * change).max(0.0))
            .sum::<f64>()
    });
    assert!(
        cut > 500.0 && (cut / filled - 1.0).abs() < 0.25,
        "{cut} against {filled}"
    );
}

#[test]
fn an_embankment_has_a_natural_slope() {
    let mut author = Author::of(landscape(
        "cellsize='1'",
        &["<height bottom='0' top='0'/>", "cover='true' follow='5'>"],
        (200, 200),
        |_, _| 0,
    ));
    author.draws_path("t1", &[(20.0, 100.0), (180.0, 100.0)]);
    author.tunes_last_path(|path| {
        path.points
            .iter_mut()
            .for_each(|point| point.height_m = Some(10.0));
    });
    let built = author.builds(200);
    let heights: Vec<_> = (100..140)
        .map(|y| built.height_m((100.0, y.into())))
        .collect();
    assert_within_1_cm(heights[3], 10.0);
    assert_within_1_cm(heights[20], 0.0);
    assert!(
        heights
            .windows(2)
            .all(|pair| (0.0..0.71).contains(&(pair[0] - pair[1]))),
        "{heights:?}"
    );
}

#[test]
fn heights_that_break_the_grade_are_kept_and_named() {
    let mut author = mountain();
    author.draws_path("Road", &[(100.0, 100.0), (150.0, 100.0), (300.0, 100.0)]);
    author.tunes_last_path(|path| {
        (path.name, path.max_grade_percent) = ("Pass".into(), Some(10.0));
        (path.points[0].height_m, path.points[1].height_m) = (Some(10.0), Some(50.0));
    });
    assert_eq!(
        author.problems(),
        [
            "path \"Pass\" cannot keep within its grade limit from 0 m (pixel 100, 100) to 200 m (pixel 150, 100) along it"
        ]
    );
    for side in [200, 513, 1500] {
        assert_within_1_cm(author.builds(side).height_m((100.0, 100.0)), 10.0);
    }
}

#[test]
fn roads_that_cross_join_or_fork_each_keep_their_grade() {
    for second in [
        [(200.0, 400.0), (200.0, 100.0)],
        [(200.0, 400.0), (200.0, 220.0)],
        [(400.0, 300.0), (180.0, 220.0)],
    ] {
        let mut author = mountain();
        author.draws_path("Road", &[(60.0, 220.0), (450.0, 220.0)]);
        author.tunes_last_path(|path| path.max_grade_percent = Some(10.0));
        author.draws_path("Road", &second);
        assert_eq!(author.problems(), [""; 0]);
        let routes = author.routes();
        for built in [513, 1025].map(|side| author.builds(side)) {
            let grades = [0, 1].map(|index| built.steepest(&routes.0[index]));
            assert!(
                grades.iter().all(|grade| *grade <= 10.0),
                "{grades:?} with {second:?}"
            );
        }
    }
}

/// Level ground at 30 m on pixels of 2 m, with the paths that some XML gives.
fn level_with(paths: &str) -> Author {
    let terrains = [
        "<height bottom='0.3' top='0.3'/>",
        "cover='true' follow='5'>",
        "<water kind='river' depth='2'/>",
    ];
    let text = xml_text("cellsize='2' maxheight='100'", &terrains)
        .replace("</equis", &format!("{paths}</equis"));
    let description = xml::read(text.as_bytes()).unwrap().description;
    Author::of(Landscape::new(
        description,
        TerrainMap::filled(Size::new(129, 129), TerrainId(0)),
    ))
}

fn line(terrain: &str, y: u32, more: &str) -> String {
    format!(
        "<path terrain='{terrain}' width='8'><point x='10' y='{y}' {more}/><point x='120' y='{y}' {more}/></path>"
    )
}

#[test]
fn an_embankment_buries_no_other_road() {
    let author = level_with(&(line("t1", 60, "height='30'") + &line("t1", 67, "height='42'")));
    let built = author.builds(129);
    assert_within_1_cm(built.height_m((64.0, 61.0)), 30.0);
    assert_within_1_cm(built.height_m((64.0, 67.0)), 42.0);
}

#[test]
fn a_river_keeps_its_bank_beside_a_cutting_another_river_or_a_low_site() {
    let river = line("t2", 60, "width='8'");
    let mut by_a_site = level_with(&river);
    by_a_site.flattens([(50.0, 64.0), (70.0, 80.0)], 20.0);
    let [by_a_road, by_a_river] = ["t1", "t2"]
        .map(|terrain| level_with(&(river.clone() + &line(terrain, 69, "height='22'"))));
    for (case, author) in [by_a_site, by_a_road, by_a_river].iter().enumerate() {
        let overhang_m = author.builds(129).overhang_m();
        assert!(overhang_m < 0.1, "{overhang_m} m in case {case}");
    }
}

#[test]
fn a_path_of_no_length_is_a_dot() {
    let author = level_with(
        "<path terrain='t1' width='6'><point x='64' y='64' height='40'/><point x='64' y='64' height='40'/></path>",
    );
    let built = author.builds(129);
    assert_within_1_cm(built.height_m((64.0, 64.0)), 40.0);
    assert_within_1_cm(built.height_m((76.0, 64.0)), 30.0);
}

#[test]
fn a_route_climbs_by_hairpins_close_to_the_ground_and_goes_round_a_lake() {
    let mut author = mountain();
    author.paints("Lake", 50, &[(256.0, 80.0)]);
    author.clicks(
        Tool::Route,
        &[(100.0, 256.0), (256.0, 256.0), (200.0, 80.0), (310.0, 80.0)],
    );
    let mut straight = mountain();
    straight.draws_path("Road", &[(100.0, 256.0), (256.0, 256.0)]);
    straight.tunes_last_path(|path| path.max_grade_percent = Some(10.0));
    let [dug, dug_straight] = [&author, &straight].map(|author| {
        let stations = author.routes().0[0].stations.clone();
        stations
            .iter()
            .map(|station| (station.height - station.ground).abs())
            .sum::<f32>()
            / stations.len() as f32
    });
    let routes = author.routes();
    let climb = &routes.0[0];
    assert!(
        climb.distances_px().pop().unwrap() > 1.5 * 156.0 && dug < dug_straight / 4.0,
        "{dug} against {dug_straight}"
    );
    assert!(author.builds(1025).steepest(climb) <= 10.0);
    // The streams that feed the lake go through culverts.
    assert_eq!(routes.0[1].bridges().count(), 0);
}

#[test]
fn a_river_path_runs_downhill_widens_and_meets_the_sea_whichever_way_it_is_drawn() {
    let mut author = mountain();
    author.draws_path("River", &[(505.0, 300.0), (420.0, 330.0), (300.0, 270.0)]);
    let (routes, built) = (author.routes(), author.builds(1025));
    let stations = &routes.0[0].stations;
    assert!(matches!(
        routes.0[0].kind,
        RouteKind::River {
            is_reversed: true,
            ..
        }
    ));
    assert!(
        stations
            .windows(2)
            .all(|pair| pair[0].height <= pair[1].height
                && pair[0].half_width_px >= pair[1].half_width_px)
    );
    assert_within_1_cm(author.landscape().metres(stations[0].height), 0.0);
    assert!(
        stations
            .iter()
            .all(|station| built.water_m((station.at.x, station.at.y)).is_some())
    );
    assert!(built.overhang_m() < 0.02, "{}", built.overhang_m());
}

#[test]
fn each_crossing_treats_painted_and_drawn_rivers_alike() {
    for is_path in [false, true] {
        let (mut author, course) = (mountain(), [(380.0, 256.0), (510.0, 256.0)]);
        if is_path {
            author.draws_path("River", &course);
        } else {
            author.paints("River", 5, &course);
        }
        let place = (440.0, 256.0);
        let (bed_m, level_m) = (
            author.builds(1025).height_m(place),
            author.builds(1025).water_m(place).unwrap(),
        );
        author.draws_path("Road", &[(440.0, 200.0), (440.0, 310.0)]);
        let [bridge, ford, causeway] =
            [Crossing::Bridge, Crossing::Ford, Crossing::Causeway].map(|crossing| {
                author.tunes_last_path(|path| path.crossing = crossing);
                let built = author.builds(1025);
                (
                    built.height_m(place),
                    built.water_m(place),
                    author.routes().deck_at(Point::new(place.0, place.1)),
                )
            });
        assert_within_1_cm(bridge.0, bed_m);
        assert_within_1_cm(bridge.1.unwrap(), level_m);
        assert!(author.landscape().metres(bridge.2.unwrap()) > level_m + 1.0);
        assert!(
            ford.1.is_some() && ford.2.is_none() && (ford.0 - (level_m - 0.3)).abs() < 0.1,
            "{ford:?}, {level_m}"
        );
        assert!(
            causeway.1.is_none() && causeway.2.is_none() && causeway.0 > level_m,
            "{causeway:?}"
        );
    }
}

#[test]
fn a_path_narrower_than_a_pixel_is_sharp_in_a_large_output() {
    let mut author = Author::of(landscape(
        "",
        &["", "cover='true' follow='5'>"],
        (33, 33),
        |_, _| 0,
    ));
    author.draws_path("t1", &[(2.0, 16.0), (30.0, 16.0)]);
    author.tunes_last_path(|path| path.width_m = 3.0);
    // Samples are 1 m apart, and the road is white on black.
    let colours = author.builds(321).land.colours;
    assert_eq!(
        [158, 159, 160, 161, 162].map(|y| colours[(160, y)][0]),
        [0, 255, 255, 255, 0]
    );
}

#[test]
fn banking_a_track_lowers_the_inside_of_each_bend_whichever_way_it_runs() {
    let mut corners = [(30.0, 30.0), (100.0, 30.0), (100.0, 100.0), (30.0, 100.0)];
    for _ in 0..2 {
        let mut author = level_with("");
        author.draws_path("t1", &corners);
        author.tunes_last_path(|path| {
            path.is_closed = true;
            places::bank_into_bends(path, 15.0);
        });
        let built = author.builds(513);
        let rise_m = built.height_m((29.5, 29.5)) - built.height_m((30.5, 30.5));
        assert!(((rise_m / 8_f64.sqrt()).atan().to_degrees() - 15.0).abs() < 0.5);
        author.clicks(Tool::Picker, &[(64.0, 64.0), corners[0]]);
        assert_eq!(
            author
                .toolbox
                .options
                .terrain(&author.landscape().description),
            TerrainId(1)
        );
        corners.reverse();
    }
}
