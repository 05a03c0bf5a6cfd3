//! Whole jobs of a level designer.

use super::{Author, Built, assert_within_1_cm};
use crate::editing::{Focus, Template, Tool};
use crate::foundation::Region;
use crate::generation::routes::Station;
use crate::model::{Point, ProxyShape};

const LIGHTHOUSE: (f64, f64) = (60.0, 250.0);

/// Sea cliffs lie in the west and a beach in the east. A road goes from the cliffs past the mountains, and over a river that parts the island, to a site at 25 m.
pub fn island() -> Author {
    let mut author = Author::blank();
    author.paints("Plain", 300, &[(200.0, 256.0), (320.0, 256.0)]);
    author.paints(
        "Sea cliffs",
        70,
        &[(90.0, 170.0), (70.0, 256.0), (90.0, 340.0)],
    );
    author.paints(
        "Beach",
        40,
        &[(440.0, 180.0), (465.0, 256.0), (440.0, 330.0)],
    );
    author.paints("Hills", 130, &[(210.0, 130.0), (210.0, 380.0)]);
    author.paints("Mountains", 110, &[(210.0, 160.0), (210.0, 190.0)]);
    author.paints("Mountains", 110, &[(210.0, 320.0), (210.0, 350.0)]);
    author.draws_path(
        "River",
        &[
            (275.0, 90.0),
            (310.0, 230.0),
            (305.0, 320.0),
            (320.0, 425.0),
        ],
    );
    author.flattens([(370.0, 230.0), (410.0, 270.0)], 25.0);
    author.clicks(Tool::Route, &[(80.0, 256.0), (390.0, 250.0)]);
    author.clicks(Tool::Place, &[LIGHTHOUSE]);
    author.describes(|description| description.objects_mut()[0].name = "lighthouse".into());
    author
}

fn assert_as_designed(author: &Author) {
    assert_eq!(author.problems(), [""; 0]);
    let routes = author.routes();
    let road = &routes.0[1];
    // Another seed may put a cove in its way too.
    let middles = road
        .bridges()
        .map(|bridge| road.stations[bridge.start.midpoint(bridge.end)]);
    let is_over_river = |own: &Station| {
        routes.0[0]
            .stations
            .iter()
            .any(|river| river.at.distance(own.at) < 6.0)
    };
    let [middle] = middles.filter(is_over_river).collect::<Vec<_>>()[..] else {
        panic!("one bridge must cross the river")
    };
    let last = road.stations.last().unwrap();
    assert_within_1_cm(author.landscape().metres(last.height), 25.0);
    let mut streamless = author.landscape().clone();
    streamless.description_mut().streams = None;
    for side in [513, 1009, 2049] {
        let built = author.builds(side);
        assert!(
            built.steepest(road) <= 10.0,
            "{}% at {side}",
            built.steepest(road)
        );
        for (x, y) in Region::new(740..821, 460..541).points() {
            assert_within_1_cm(
                built.height_m((f64::from(x) / 2.0, f64::from(y) / 2.0)),
                25.0,
            );
        }
        let river_m = built.water_m((middle.at.x, middle.at.y)).unwrap();
        assert!(author.landscape().metres(middle.height) >= river_m + 1.0);
        let towers: Vec<_> = built
            .land
            .objects
            .iter()
            .filter(|object| object.shape == ProxyShape::Tower)
            .collect();
        assert_eq!(towers.len(), 1);
        assert_within_1_cm(
            author.landscape().metres(towers[0].height),
            built.height_m(LIGHTHOUSE),
        );
        // A stream is narrower than a sample, and falls between one and the next.
        let overhangs_m = [
            built.overhang_m(),
            Built::new(&streamless, side).overhang_m(),
        ];
        assert!(
            overhangs_m[0] < 0.3 && overhangs_m[1] < 0.01,
            "{overhangs_m:?} m at {side}"
        );
    }
    let built = author.builds(513);
    let inland = (70..140)
        .map(|x| built.height_m((x.into(), 200.0)) - built.height_m(((x + 1).into(), 200.0)));
    assert!(
        inland.fold(0.0, f64::max) < 4.0,
        "a wall on the landward side"
    );
    let shore = |x: i32, step: i32| {
        (0..200)
            .map(|by| f64::from(x + step * by))
            .find(|x| built.water_m((*x, 256.0)).is_none())
            .unwrap()
    };
    let [cliff_m, beach_m] = [(0, 1), (512, -1)]
        .map(|(x, step)| built.height_m((shore(x, step) + 3.0 * f64::from(step), 256.0)));
    assert!(
        cliff_m > 12.0 && beach_m < 2.0,
        "{cliff_m} m and {beach_m} m, 12 m inland"
    );
}

#[test]
fn an_island_keeps_its_site_grade_and_lighthouse_through_a_lowered_peak_and_new_seeds() {
    let mut author = island();
    assert_as_designed(&author);

    let before = author.builds(513);
    let height = |&(x, y): &(i32, i32)| before.land.heights[(x, y)];
    let (x, y) = before
        .land
        .region()
        .points()
        .max_by(|a, b| height(a).total_cmp(&height(b)))
        .unwrap();
    let peak = Point::new(x.into(), y.into());
    author.drags(Tool::SetHeight, 80, &[(peak.x + 1.0, peak.y)]);
    assert_eq!(author.toolbox.options.focus, Focus::Ground(peak));
    let lowered_m = before.height_m((peak.x, peak.y)) - 40.0;
    author.toolbox.move_ground(&mut author.editor, lowered_m);
    let after = author.builds(513);
    assert_within_1_cm(after.height_m((peak.x, peak.y)), lowered_m);
    let outside = before
        .land
        .region()
        .points()
        .filter(|&(x, y)| peak.distance(Point::new(x.into(), y.into())) >= 40.0);
    assert_eq!(
        outside
            .filter(|at| after.land.heights[*at].to_bits() != height(at).to_bits())
            .count(),
        0
    );

    for seed in 1..4 {
        author.describes(|description| description.seed = seed);
        assert_as_designed(&author);
    }
}

#[test]
fn the_arena_has_a_closed_banked_track_8_m_wide_and_a_deck_at_6_m() {
    let author =
        Author::of(Template::Arena.landscape(Template::DEFAULT_SIZE, 0, Template::Arena.scale()));
    let (landscape, routes) = (author.landscape(), author.routes());
    let (cell_m, track) = (landscape.cell_size_m(), &landscape.description.paths[0]);
    assert!(track.is_closed && (1024.0 * cell_m - 250.0).abs() < 0.01);
    assert_eq!(author.problems(), [""; 0]);
    for side in [513, 1025] {
        let built = Built::new(landscape, side);
        for (x, y) in Region::new(380..560, 380..520).points() {
            assert_within_1_cm(built.height_m((x.into(), y.into())), 6.0);
        }
        for point in &track.points {
            let stations = &routes.0[0].stations;
            let index = stations
                .iter()
                .position(|station| station.at.distance(point.at) < 1e-6)
                .unwrap();
            assert_within_1_cm(2.0 * f64::from(stations[index].half_width_px) * cell_m, 8.0);
            let [east, south] = stations[index].right(&stations[index + 1]);
            let [left_m, middle_m, right_m] = [-3.0, 0.0, 3.0].map(|metres| {
                built.height_m((
                    point.at.x + east * metres / cell_m,
                    point.at.y + south * metres / cell_m,
                ))
            });
            assert_within_1_cm(middle_m, point.height_m.unwrap());
            let degrees = ((left_m - right_m) / 6.0).atan().to_degrees();
            assert!(
                (degrees - point.bank_degrees).abs() < 0.3,
                "{degrees} at {point:?}"
            );
        }
    }
}
