use super::{Author, assert_within_1_cm};
use crate::editing::reshape::reframed;
use crate::editing::{Focus, Symmetry, Tool, places};
use crate::foundation::Region;
use crate::model::Point;

fn hills() -> Author {
    let mut author = Author::blank();
    author.paints("Hills", 440, &[(256.0, 256.0)]);
    author
}

#[test]
fn raising_keeps_the_fine_detail_and_restoring_leaves_nothing() {
    let mut author = hills();
    let before = author.builds(2049);
    author.drags(Tool::Raise, 120, &[(256.0, 256.0)]);
    let after = author.builds(2049);
    let added = |step: i32| {
        let at = (236.0 + f64::from(step) / 4.0, 256.0);
        after.height_m(at) - before.height_m(at)
    };
    assert!(added(80) > 5.0);
    assert!(
        (1..160).all(|step| (added(step - 1) - 2.0 * added(step) + added(step + 1)).abs() < 0.01)
    );
    author.drags(Tool::Restore, 300, &[(256.0, 256.0)]);
    assert!(author.landscape().sculpt.parts().is_empty());
}

#[test]
fn a_pen_s_pressure_scales_a_stroke() {
    let [light_m, full_m] = [Some(0.25), None].map(|pressure| {
        let mut author = hills();
        author.toolbox.aids.pressure = pressure;
        author.drags(Tool::Lower, 100, &[(256.0, 256.0)]);
        author.landscape().sculpt.get(256, 256).metres()
    });
    assert!(full_m < -1.0);
    assert_within_1_cm(light_m, full_m / 4.0);
}

#[test]
fn locked_ground_outlasts_a_seed_a_ceiling_and_repainting() {
    let mut author = hills();
    let before = author.builds(513);
    author.drags(Tool::Lock, 100, &[(256.0, 256.0)]);
    author.describes(|description| (description.seed, description.span.max_m) = (7, 500.0));
    author.paints("Mountains", 200, &[(256.0, 256.0)]);
    let after = author.builds(1025);
    for (x, y) in Region::new(240..272, 240..272).points() {
        assert_within_1_cm(
            after.height_m((x.into(), y.into())),
            before.height_m((x.into(), y.into())),
        );
    }
    assert!((after.height_m((320.0, 256.0)) - before.height_m((320.0, 256.0))).abs() > 5.0);
}

#[test]
fn a_ramp_is_even_and_smoothing_evens() {
    let mut author = hills();
    let before = author.builds(513);
    author.drags(Tool::Ramp, 20, &[(200.0, 200.0), (300.0, 200.0)]);
    author.drags(Tool::Smooth, 80, &[(200.0, 300.0), (300.0, 300.0)]);
    let after = author.builds(513);
    let [foot_m, top_m] = [200.0, 300.0].map(|x| before.height_m((x, 200.0)));
    for x in 0..=100 {
        assert_within_1_cm(
            after.height_m((f64::from(200 + x), 200.0)),
            foot_m + (top_m - foot_m) * f64::from(x) / 100.0,
        );
    }
    let [rough, smooth] = [before, after].map(|built| {
        let height = |x: i32| built.height_m((x.into(), 300.0));
        (210..290)
            .map(|x| (height(x - 1) - 2.0 * height(x) + height(x + 1)).abs())
            .sum::<f64>()
    });
    assert!(smooth < 0.7 * rough, "{smooth} against {rough}");
}

#[test]
fn setting_the_height_of_a_road_changes_nothing_and_says_why() {
    let mut author = hills();
    author.draws_path("Road", &[(200.0, 256.0), (300.0, 256.0)]);
    author.tunes_last_path(|path| {
        path.width_m = 60.0;
        for point in &mut path.points {
            point.height_m = Some(60.0);
        }
    });
    author.toolbox.options.focus = Focus::Ground(Point::new(250.0, 256.0));
    author.toolbox.move_ground(&mut author.editor, 90.0);
    assert!(author.landscape().sculpt.parts().is_empty());
    assert!(author.toolbox.complaint.unwrap().contains("a road"));
}

#[test]
fn a_lake_takes_the_level_that_it_is_given_and_its_banks_hold_it() {
    let mut author = hills();
    author.paints("Lake", 60, &[(256.0, 256.0)]);
    let own_m = author.builds(513).water_m((256.0, 256.0)).unwrap().round();
    author.clicks(Tool::SetHeight, &[(256.0, 256.0)]);
    let Focus::Lake(at) = author.toolbox.options.focus else {
        panic!("no lake is chosen")
    };
    for level_m in [own_m - 6.0, own_m + 9.5] {
        author.describes(|description| places::set_lake_level(description, at, Some(level_m)));
        let built = author.builds(700);
        assert_within_1_cm(built.water_m((250.0, 260.0)).unwrap(), level_m);
        // A raised lake has a dam, whose outer slope starts at the shore. Samples are 3 m apart.
        assert!(built.overhang_m() < 1.0 && author.problems().is_empty());
    }
    // The lake's point is cropped away, but not all of the lake.
    let cropped = reframed(author.landscape(), Region::new(265..400, 200..335), None);
    assert_within_1_cm(
        Author::of(cropped)
            .builds(135)
            .water_m((5.0, 56.0))
            .unwrap(),
        own_m + 9.5,
    );
}

#[test]
fn no_sculpting_leaves_water_standing_above_its_shore() {
    for tool in [Tool::Lower, Tool::Raise, Tool::Flatten, Tool::Smooth] {
        let mut author = hills();
        author.paints("Lake", 70, &[(230.0, 200.0), (280.0, 230.0)]);
        author.draws_path("River", &[(260.0, 220.0), (250.0, 350.0), (280.0, 500.0)]);
        author.toolbox.options.level_m = Some(6.0);
        for y in [40.0, 170.0, 330.0] {
            author.drags(tool, 90, &[(20.0, y), (490.0, y + 30.0)]);
        }
        let overhang_m = author.builds(1025).overhang_m();
        assert!(overhang_m < 0.1, "{overhang_m} m after {tool:?}");
    }
}

#[test]
fn scattered_objects_keep_off_cleared_ground_and_placed_objects() {
    let mut author = hills();
    author.paints("Forest", 300, &[(256.0, 256.0)]);
    let count_near = |author: &Author, x: f64, radius_px: f64| {
        let objects = author.builds(513).land.objects;
        let scattered = objects
            .iter()
            .filter(|object| object.scatter.is_some())
            .map(crate::generation::Object::place);
        scattered
            .filter(|[east, south]| {
                Point::new(*east, *south).distance(Point::new(x, 256.0)) < radius_px
            })
            .count()
    };
    assert!(count_near(&author, 200.0, 19.0) > 10 && count_near(&author, 300.0, 12.4) > 4);
    let far = count_near(&author, 250.0, 20.0);
    author.drags(Tool::Clear, 40, &[(200.0, 256.0)]);
    author.clicks(Tool::Place, &[(300.0, 256.0)]);
    author.describes(|description| description.objects_mut()[0].scale = 5.0);
    assert_eq!(
        [(200.0, 19.0), (300.0, 12.4), (250.0, 20.0)]
            .map(|(x, radius_px)| count_near(&author, x, radius_px)),
        [0, 0, far]
    );
}

#[test]
fn painting_beneath_covers_leaves_the_road() {
    let mut author = hills();
    author.paints("Road", 3, &[(150.0, 256.0), (350.0, 256.0)]);
    author.toolbox.options.is_beneath_covers = true;
    author.paints("Mountains", 80, &[(256.0, 256.0)]);
    let landscape = author.landscape();
    let name = |id| &*landscape.description.terrain(id).unwrap().name;
    assert_eq!(
        [
            landscape.map.get(256, 256),
            landscape.ground.get(256, 256),
            landscape.map.get(256, 270)
        ]
        .map(name),
        ["Road", "Mountains", "Mountains"]
    );
}

#[test]
fn a_mirrored_selection_moves_its_sculpting_on_both_sides() {
    let mut author = hills();
    author.toolbox.options.symmetry = Symmetry::WestEast;
    author.flattens([(100.0, 200.0), (120.0, 220.0)], 25.0);
    author.drags(Tool::Select, 1, &[(110.0, 210.0), (110.0, 310.0)]);
    let held = [(110, 210), (402, 210), (110, 310), (402, 310)]
        .map(|(x, y)| author.landscape().sculpt.get(x, y).fixed_m());
    assert_eq!(held, [None, None, Some(25.0), Some(25.0)]);
}
