//! Each tool, through the pointer and the keys.

use egui::{Event, Key, Modifiers, PointerButton, Role};

use super::{MAP_TITLE, User, saved_as};
use crate::foundation::Size;
use crate::model::{Landscape, TerrainId};
use crate::testing::landscape;

/// A map of `t0` at 80 m, with `t2` at 400 m east of x = 150. `t1` is chosen, with a brush of 10 pixels.
fn painter() -> (tempfile::TempDir, User) {
    let flat = |height| format!("<height scale='0' bottom='{height}' top='{height}'/>");
    let terrains: [&str; 4] = [&flat(0.1), &flat(0.2), &flat(0.5), "cover='true'>"];
    let land = landscape("", &terrains, (200, 200), |x, _| 2 * u8::from(x >= 150));
    let (folder, path) = saved_as("a.xml", &land);
    let mut user = User::opens(&path);
    user.chooses("t1");
    user.harness.state_mut().toolbox.options.brush.size_px = 10;
    (folder, user)
}

impl User {
    fn draws(&mut self, points: &[(i32, i32)]) {
        let on_screen = |&(x, y): &(i32, i32)| self.on_screen(MAP_TITLE, (x.into(), y.into()));
        self.drags(&points.iter().map(on_screen).collect::<Vec<_>>());
    }

    fn draws_with_shift(&mut self, ends: [(f64, f64); 2]) {
        for (at, pressed) in ends.into_iter().zip([true, false]) {
            let pos = self.on_screen(MAP_TITLE, at);
            self.queues_button(pos, PointerButton::Primary, pressed, Modifiers::SHIFT);
            self.waits();
        }
    }

    fn takes(&mut self, key: Key) {
        self.presses(Modifiers::NONE, key);
    }

    /// Opens an option's menu, does something there, and closes it.
    fn sets(&mut self, option: &str, set: impl FnOnce(&mut Self)) {
        self.clicks(option);
        set(self);
        self.clicks(option);
    }

    fn ids_at<const N: usize>(&self, pixels: [(i32, i32); N]) -> [u8; N] {
        pixels.map(|(x, y)| self.id_at(x, y))
    }

    fn id_at(&self, x: i32, y: i32) -> u8 {
        self.landscape().map.get(x, y).0
    }

    fn count(&self, id: usize) -> usize {
        self.landscape().map.counts()[id]
    }

    /// Undoes `steps` steps, and checks that exactly that many lead back to `before`.
    fn undoes_to(&mut self, steps: usize, before: &Landscape) {
        for _ in 0..steps {
            assert!(self.landscape() != *before);
            self.undoes();
        }
        assert!(self.landscape() == *before);
    }
}

#[test]
fn each_shape_follows_the_drag_and_is_one_step() {
    let (_folder, mut user) = painter();
    let before = user.landscape();
    // The detour through the middle must leave nothing behind.
    for (key, points, area) in [
        (Key::L, &[(20, 50), (90, 190), (120, 50)][..], 1060..1100),
        (Key::R, &[(20, 30), (190, 190), (59, 49)], 800..801),
        (Key::O, &[(20, 30), (190, 190), (99, 69)], 2490..2540),
        (Key::Q, &[(10, 10), (110, 10), (110, 70)], 2940..3060),
    ] {
        user.takes(key);
        user.draws(points);
        assert!(area.contains(&user.count(1)), "{key:?}: {}", user.count(1));
        user.undoes_to(1, &before);
    }
    user.takes(Key::R);
    user.draws_with_shift([(20.0, 30.0), (59.0, 35.0)]);
    assert_eq!(user.count(1), 1600);
}

#[test]
fn a_curve_passes_through_its_points_tapers_and_is_reshaped() {
    let (_folder, mut user) = painter();
    let before = user.landscape();
    user.takes(Key::C);
    for point in [(20, 100), (70, 40), (120, 100)] {
        user.draws(&[point]);
    }
    let ids = user.ids_at([(70, 40), (53, 50), (45, 76), (20, 104)]);
    assert_eq!(ids, [1, 1, 0, 1], "it bows out");
    user.sets("Taper", |user| user.slides("Thinner by", &[0.99]));
    assert_eq!(user.ids_at([(20, 100), (20, 103), (120, 104)]), [1, 0, 1]);
    user.draws(&[(70, 40), (70, 100), (70, 160)]);
    assert_eq!([user.id_at(70, 40), user.id_at(70, 160)], [0, 1]);
    user.takes(Key::Enter);
    user.draws(&[(120, 20)]);
    assert_eq!([user.id_at(120, 20), user.id_at(120, 60)], [1, 0]);
    user.undoes_to(6, &before);
}

#[test]
fn the_ragged_brush_wanders_and_the_steady_one_does_not() {
    let (_folder, mut user) = painter();
    let before = user.landscape();
    let edges = |user: &User| {
        let map = user.landscape().map;
        let tops: Vec<i32> = (40..120)
            .map(|x| (0..200).find(|y| map.get(x, *y) == TerrainId(1)).unwrap())
            .collect();
        tops.iter().max().unwrap() - tops.iter().min().unwrap()
    };
    let shaky: Vec<_> = (0..24)
        .map(|step| (20 + 5 * step, 96 + 8 * (step % 2)))
        .collect();
    user.draws(&shaky);
    assert!(edges(&user) >= 3);
    user.undoes_to(1, &before);
    user.sets("Steady", |user| user.slides("String length", &[0.4]));
    user.draws(&shaky);
    assert!(edges(&user) <= 2, "{}", edges(&user));
    user.undoes_to(1, &before);

    user.clicks("Ragged brush, for coasts");
    user.harness.state_mut().toolbox.options.brush.size_px = 50;
    user.draws(&[(20, 100), (150, 100)]);
    assert!(edges(&user) > 6 && (20..130).all(|x| user.id_at(x, 100) == 1));
    user.undoes_to(1, &before);
}

#[test]
fn the_mix_brush_lays_cells_by_their_weights() {
    let (_folder, mut user) = painter();
    let before = user.landscape();
    user.takes(Key::M);
    user.sets("Weights", |user| {
        user.slides("t0 weight", &[0.0]);
        user.slides("t3 weight", &[0.3]);
    });
    let toolbox = &mut user.harness.state_mut().toolbox;
    (toolbox.options.brush.size_px, toolbox.options.mix.cell_px) = (400, 4);
    let heavier = toolbox.options.mix.weights.last().unwrap().1;
    user.draws(&[(100, 100)]);
    assert!((user.count(3) as f64 / 40_000.0 - heavier / (1.0 + heavier)).abs() < 0.03);
    assert_eq!(user.count(1) + user.count(3), 40_000);
    let map = user.landscape().map;
    let matches_its_cell = |(x, y)| map.get(x, y) == map.get(x / 4 * 4, y / 4 * 4);
    assert!(map.bounds().points().all(matches_its_cell));
    user.undoes_to(1, &before);
}

#[test]
fn every_tool_is_mirrored_and_keeps_to_the_terrains_that_it_may() {
    use Key::{B, C, E, G, L, M, O, Q, R};

    let (_folder, mut user) = painter();
    user.takes(Key::R);
    user.draws(&[(0, 0), (49, 199)]);
    user.draws(&[(150, 0), (199, 199)]);
    let before = user.landscape();
    user.chooses("t2");
    user.sets("Mirror", |user| {
        user.clicks_on(Role::RadioButton, "Turned about the middle");
    });
    user.sets("Over", |user| user.clicks_on(Role::CheckBox, "t1"));
    for (rule, kept) in [("Only over", 0), ("Never over", 1)] {
        user.sets("Over", |user| user.clicks(rule));
        for key in [B, M, E, L, C, R, O, Q, G] {
            user.takes(key);
            user.draws(&[(20, 20), (90, 30), (80, 70)]);
            let map = user.landscape().map;
            let is_mirrored = |(x, y)| map.get(x, y) == map.get(199 - x, 199 - y);
            let is_kept = |(x, y)| before.map.get(x, y).0 != kept || map.get(x, y).0 == kept;
            assert!(map.bounds().points().all(is_mirrored), "{key:?} {rule}");
            assert!(map.bounds().points().all(is_kept), "{key:?} {rule}");
            // Under "Never over", the fill starts on a protected terrain and the eraser has nothing to erase.
            let has_changed = kept == 0 || ![E, G].contains(&key);
            user.undoes_to(usize::from(has_changed), &before);
        }
    }
}

#[test]
fn a_terrain_is_replaced_everywhere_from_the_menu_or_by_a_shifted_fill() {
    let (_folder, mut user) = painter();
    user.draws(&[(20, 20)]);
    user.draws(&[(180, 20)]);
    let before = user.landscape();
    user.commands("Terrain", "Replace everywhere");
    user.chooses("t3");
    user.clicks("Replace");
    assert_eq!([user.id_at(20, 20), user.id_at(180, 20)], [3, 3]);
    user.undoes_to(1, &before);
    user.chooses("t0");
    user.takes(Key::G);
    user.draws_with_shift([(20.0, 20.0); 2]);
    assert_eq!(user.count(1), 0);
    user.undoes_to(1, &before);
}

#[test]
fn a_selection_moves_with_its_ground_floats_and_is_pasted() {
    let (_folder, mut user) = painter();
    user.draws(&[(30, 30)]);
    user.chooses("t3");
    user.draws(&[(30, 30)]);
    let before = user.landscape();
    user.takes(Key::S);
    user.draws(&[(20, 20), (40, 40)]);
    user.draws(&[(30, 30), (170, 100)]);
    assert_eq!(user.ids_at([(30, 30), (170, 100), (161, 91)]), [0, 3, 0]);
    user.draws(&[(170, 100), (100, 100)]);
    assert_eq!((user.count(2), user.id_at(100, 100)), (10_000, 3));
    assert_eq!(user.landscape().ground.get(100, 100), TerrainId(1));

    user.harness.event(Event::Copy);
    user.waits();
    let target = user.on_screen(MAP_TITLE, (60.0, 160.0));
    user.harness.event(Event::PointerMoved(target));
    user.waits();
    user.harness.event(Event::Paste("anything".to_owned()));
    user.waits();
    assert_eq!(user.count(3), 2 * before.map.counts()[3]);
    assert_eq!(user.id_at(60, 160), 3);
    user.takes(Key::Delete);
    assert_eq!(user.id_at(60, 160), 0);
    (0..2).for_each(|_| user.undoes());
    user.undoes_to(2, &before);
}

#[test]
fn the_map_is_resized_extended_cropped_and_turned() {
    let (_folder, mut user) = painter();
    let before = user.landscape();
    user.commands("Map", "Extend or crop");
    user.types(Role::SpinButton, "West", "-250 px");
    assert!(user.sees("Each side must be"));
    user.types(Role::SpinButton, "West", "1000");
    user.clicks("Apply");
    assert_eq!(user.landscape().size(), Size::new(300, 200));
    assert_eq!(user.ids_at([(249, 0), (250, 0)]), [0, 2]);
    user.commands("Map", "Turn right");
    assert!((user.height_at((9.0, 290.0)) - 400.0).abs() < 0.01);
    user.commands("Map", "Flip north to south");
    user.commands("Map", "Resize the map");
    user.types(Role::SpinButton, "Longer side", "599");
    user.clicks("Apply");
    assert_eq!(user.landscape().size(), Size::new(399, 599));
    assert_eq!(user.ids_at([(0, 97), (0, 101)]), [2, 0]);
    user.presses(Modifiers::COMMAND, Key::A);
    user.takes(Key::Escape);
    user.draws(&[(10, 50), (109, 249)]);
    user.commands("Map", "Crop to the selection");
    assert_eq!(user.landscape().size(), Size::new(100, 200));
    user.undoes_to(5, &before);
}

#[test]
fn a_measured_line_has_its_length_and_its_climb_and_changes_nothing() {
    let (_folder, mut user) = painter();
    user.takes(Key::D);
    user.draws(&[(20, 20), (180, 140)]);
    assert!(user.sees("2 km long") && user.sees("up 320 m, down 0 m"));
    assert!(!user.app().document.is_modified());
    user.takes(Key::Escape);
    assert!(!user.sees("km long"));
}

#[test]
fn a_moved_selection_leaves_its_surroundings_and_escape_takes_a_curve_back() {
    let (_folder, mut user) = painter();
    user.takes(Key::R);
    user.draws(&[(0, 0), (199, 199)]);
    user.chooses("t2");
    user.draws(&[(30, 30), (40, 40)]);
    user.takes(Key::S);
    user.draws(&[(20, 20), (50, 50)]);
    user.draws(&[(35, 35), (135, 35)]);
    assert_eq!([user.id_at(35, 35), user.id_at(135, 35)], [1, 2]);

    let before = user.landscape();
    user.takes(Key::C);
    for point in [(20, 100), (90, 150), (180, 100)] {
        user.draws(&[point]);
    }
    user.presses(Modifiers::NONE, Key::F1);
    assert!(user.sees("End the curve"));
    user.presses(Modifiers::NONE, Key::Escape);
    assert_eq!(user.id_at(90, 150), 2, "that only closed the help");
    user.presses(Modifiers::NONE, Key::Escape);
    assert!(user.landscape() == before);
}
