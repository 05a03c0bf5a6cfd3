//! The 3D view. Its cameras and its brush work without a graphics driver.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::{LAND_TITLE, MAP_TITLE, PLAIN, User, saved_as};
use crate::foundation::{Grid, Rgb, Size};
use crate::gui::canvas::SCENE_TITLE;
use crate::model::Landscape;
use crate::testing::landscape;

impl User {
    fn in_3d(mut self) -> Self {
        self.presses(Modifiers::NONE, Key::V);
        self
    }

    fn middle_of_3d(&self) -> Pos2 {
        self.finds(Role::Canvas, SCENE_TITLE).rect().center()
    }

    fn points_at(&mut self, at: Pos2) -> Option<(f64, f64)> {
        self.harness.event(Event::PointerMoved(at));
        self.waits();
        let (x, y) = self.app().canvas.pointed_pixel()?;
        Some((x.into(), y.into()))
    }

    fn right_drags(&mut self, by: egui::Vec2) {
        let from = self.middle_of_3d();
        for (pos, pressed) in [(from, true), (from + by, false)] {
            self.queues_button(pos, PointerButton::Secondary, pressed, Modifiers::NONE);
        }
        self.waits();
    }

    fn holds(&mut self, key: Key, frames: usize) {
        self.harness.key_down(key);
        self.harness.run_steps(frames);
        self.harness.key_up(key);
        self.waits();
    }

    /// Opens `landscape` in the 3D view, with a graphics driver.
    pub(super) fn renders(landscape: &Landscape) -> (tempfile::TempDir, Self) {
        let (folder, path) = saved_as("land.xml", landscape);
        let builder = Harness::builder().with_size(vec2(1024.0, 640.0)).wgpu();
        (folder, Self::starts_with(builder, Some(&path)).in_3d())
    }

    pub(super) fn picture(&self) -> Grid<[u8; 3]> {
        self.app().canvas.scene.picture().unwrap()
    }

    fn chooses_style(&mut self, style: &str) {
        self.clicks("Style");
        self.clicks(style);
        self.clicks("Style");
    }
}

pub fn count(picture: &Grid<[u8; 3]>, is_counted: impl Fn(&[u8; 3]) -> bool) -> usize {
    let pixels = picture.cells().iter();
    pixels.filter(|pixel| is_counted(pixel)).count()
}

#[test]
fn views_are_switched_on_and_off_but_one_stays() {
    let mut user = User::starts().in_3d();
    let shown = |user: &User| {
        let pane = |title| user.harness.query_by_role_and_label(Role::Canvas, title);
        [MAP_TITLE, LAND_TITLE, SCENE_TITLE].map(|title| pane(title).is_some())
    };
    assert_eq!(shown(&user), [true, false, true]);
    user.clicks("Map");
    user.clicks("3D");
    assert_eq!(shown(&user), [false, false, true]);
    user.presses(Modifiers::NONE, Key::V);
    assert_eq!(shown(&user), [false, true, false]);
}

#[test]
fn a_stroke_in_3d_paints_the_ground_under_it_and_is_one_step() {
    let mut user = User::starts().in_3d();
    let (before, middle) = (user.landscape(), user.middle_of_3d());
    let ends = [middle + vec2(-70.0, 20.0), middle + vec2(10.0, 40.0)];
    let [left, right] = ends.map(|at| user.points_at(at).unwrap());
    assert!(left.0 < right.0 && user.terrain_at(left) != "Mountain");
    let height_before = user.height_at(left);
    user.drags(&ends);
    assert_eq!([left, right].map(|at| user.terrain_at(at)), ["Mountain"; 2]);
    assert!(user.height_at(left) > height_before + 20.0);
    user.undoes();
    assert_eq!(user.landscape(), before);
}

#[test]
fn orbiting_turns_the_land_and_paints_nothing() {
    let mut user = User::starts().in_3d();
    let (before, near) = (user.landscape(), user.middle_of_3d() + vec2(0.0, 45.0));
    let (_, middle) = user.points_at(user.middle_of_3d()).unwrap();
    assert!(user.points_at(near).unwrap().1 > middle + 40.0);
    user.right_drags(vec2(520.0, 0.0));
    assert!(user.points_at(near).unwrap().1 < middle - 40.0);
    assert_eq!(user.landscape(), before);
}

#[test]
fn a_walk_starts_at_the_click_and_its_keys_do_nothing_else() {
    let mut user = User::starts();
    let before = user.landscape();
    user.presses(Modifiers::NONE, Key::V);
    let probe = user.middle_of_3d() + vec2(40.0, 40.0);
    user.points_at(probe);
    user.presses(Modifiers::NONE, Key::Plus);
    let orbited = user.points_at(probe).unwrap();
    user.presses(Modifiers::NONE, Key::W);
    user.paints(PLAIN);
    let walker = |user: &User| user.app().canvas.scene.walker().unwrap();
    let (start, facing) = walker(&user);
    assert_eq!(start.pixel(), (PLAIN.0 as i32, PLAIN.1 as i32));

    user.holds(Key::W, 10);
    let ahead = walker(&user).0;
    let moved = vec2((ahead.x - start.x) as f32, (ahead.y - start.y) as f32);
    // Half a second at a walking pace, on pixels of 10 m.
    assert!((0.06..0.1).contains(&moved.length()) && moved.normalized().dot(facing) > 0.999);
    user.holds(Key::A, 10);
    let aside = walker(&user).0;
    let left = vec2((aside.x - ahead.x) as f32, (aside.y - ahead.y) as f32);
    assert!(left.normalized().dot(facing.rot90()) > 0.99 && !user.sees("From a file"));
    user.drags(&[user.middle_of_3d(), user.middle_of_3d() + vec2(390.0, 0.0)]);
    assert!(walker(&user).1.dot(facing).abs() < 0.05);
    assert_eq!(user.landscape(), before);

    user.presses(Modifiers::NONE, Key::Escape);
    assert!(user.app().canvas.scene.walker().is_none());
    let back = user.points_at(probe).unwrap();
    assert!((back.0 - orbited.0).hypot(back.1 - orbited.1) < 3.0);
}

#[test]
fn a_flight_starts_from_the_view_and_lands_below_itself() {
    let mut user = User::starts().in_3d();
    let (before, probe) = (user.landscape(), user.middle_of_3d());
    let eye = |user: &User| user.app().canvas.scene.eye();
    user.points_at(probe);
    let orbiting = eye(&user);
    user.presses(Modifiers::NONE, Key::Z);
    assert!(user.app().canvas.scene.is_flying() && eye(&user).distance(orbiting) < 1e-6);
    user.holds(Key::E, 10);
    let risen = eye(&user) - orbiting;
    assert!(risen.y > 10.0 && risen.x.hypot(risen.z) < 1e-6, "{risen}");
    user.holds(Key::W, 60);
    user.presses(Modifiers::NONE, Key::Z);
    let (place, _) = user.app().canvas.scene.walker().unwrap();
    assert!(!user.app().canvas.scene.is_flying() && place.y < orbiting.z && eye(&user).y < 100.0);
    assert!(user.landscape() == before && user.app().toolbox.tool() == crate::editing::Tool::Brush);
}

#[test]
fn any_world_can_be_walked_and_orbited() {
    for (world, size) in [
        ("cellsize='1e-6' maxheight='1e9'", (1, 1)),
        ("cellsize='1e9' maxheight='1e-9'", (3000, 1)),
    ] {
        let (_folder, path) = saved_as("odd.xml", &landscape(world, &[""], size, |_, _| 0));
        let mut user = User::opens(&path).in_3d();
        user.right_drags(vec2(40.0, 400.0));
        user.presses(Modifiers::NONE, Key::W);
        user.paints((0.0, 0.0));
        user.holds(Key::S, 3);
        let place = user.app().canvas.scene.walker().unwrap().0;
        assert!((0.0..=1.0).contains(&place.y) && place.x.is_finite());
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn it_draws_only_on_a_change_and_uploads_only_what_changed() {
    let terrains = ["<height top='0.1'/>", "<height bottom='0.5'/>"];
    let (_folder, mut user) = User::renders(&landscape("", &terrains, (1025, 1025), |_, _| 0));
    user.points_at(user.middle_of_3d() + vec2(30.0, 0.0));
    (0..3).for_each(|_| user.presses(Modifiers::NONE, Key::Plus));
    let (first, before) = (user.app().scene_work(), user.picture());
    user.points_at(user.middle_of_3d()).unwrap();
    assert_eq!(user.app().scene_work(), first);

    user.harness.state_mut().toolbox.options.brush.size_px = 20;
    user.chooses("t1");
    user.paints((480.0, 560.0));
    let uploads = user.app().scene_work().tile_uploads - first.tile_uploads;
    assert!(
        (1..=4).contains(&uploads) && first.tile_uploads > 12,
        "{uploads} of {first:?}"
    );
    assert!(user.picture() != before);
}

#[test]
#[ignore = "needs a graphics driver"]
fn nothing_shows_through_the_land_between_levels_of_detail() {
    // Red spikes and cliffs, on which no two levels agree.
    let red = "<height scale='0.7' bottom='BOTTOM' top='TOP'/><colour value='ff0000'/>";
    let terrains = [("0", "0.1"), ("0.1", "0.2")]
        .map(|(bottom, top)| red.replace("BOTTOM", bottom).replace("TOP", top));
    let terrains = terrains.each_ref().map(String::as_str);
    let checkers = |x, y| ((x / 64 + y / 64) % 2) as u8;
    let (_folder, mut user) = User::renders(&landscape("", &terrains, (2049, 2049), checkers));
    user.harness.state_mut().settings.scene.has_haze = false;
    user.points_at(user.middle_of_3d());
    (0..9).for_each(|_| user.harness.key_press(Key::Plus));
    for style in ["Solid", "Blocks"] {
        user.chooses_style(style);
        let picture = user.picture();
        let holes = count(&picture, |[_, green, _]| *green > 16);
        assert!(count(&picture, |[red, ..]| *red > 60) > picture.cells().len() * 9 / 10);
        assert_eq!(holes, 0, "in {style}");
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn from_above_the_land_and_its_blocks_lie_and_are_lit_as_in_2d() {
    let flat = |colour: &str| format!("<height scale='0'/><colour value='{colour}'/>");
    let quarters = ["c04040", "40c040", "4040c0", "c0c040"].map(flat);
    let terrains = quarters.each_ref().map(String::as_str);
    let quarter_at = |x, y| (x / 100 + 2 * (y / 100)) as u8;
    let (folder, mut user) = User::renders(&landscape("", &terrains, (200, 200), quarter_at));
    user.harness.state_mut().settings.scene.has_haze = false;
    user.right_drags(vec2(-50.0, 300.0));
    user.presses(Modifiers::NONE, Key::Home);
    let lit = crate::preview::Viewer::thumbnail(&user.landscape(), 20);
    for (style, tolerance) in [("Solid", 8), ("Blocks", 30)] {
        user.chooses_style(style);
        let picture = user.picture();
        let Size { width, height } = picture.region().size();
        for (east, south) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            let at = (width as i32 / 2 + 60 * east, height as i32 / 2 + 60 * south);
            let found = Rgb(picture[at]);
            let expected = Rgb(lit[(10 + 5 * east, 10 + 5 * south)]);
            assert!(
                found.distance_squared(expected) < tolerance * tolerance,
                "{style}: {found}, not {expected}"
            );
        }
    }

    let brightest = |user: &User| count(&user.picture(), |rgb| rgb.iter().all(|c| *c > 150));
    let without_wires = brightest(&user);
    user.chooses_style("Wireframe");
    assert!(brightest(&user) > without_wires + 1000);

    user.clicks("Style");
    user.clicks("Save the 3D view…");
    user.clicks("Save…");
    user.gives_path(&folder.path().join("view"));
    let saved = image::open(folder.path().join("view.png")).unwrap();
    assert!(saved.as_bytes() == user.picture().cells().as_flattened());
}

#[test]
fn a_stroke_over_a_ridge_skips_the_ground_that_it_hides() {
    let low = "<height top='0'/>";
    let terrains = [low, "<height bottom='1'/>", low];
    let wall = |_, y| u8::from((290..300).contains(&y));
    let (_folder, path) = saved_as("wall.xml", &landscape("", &terrains, (400, 400), wall));
    let mut user = User::opens(&path).in_3d();
    user.chooses("t2");
    user.harness.state_mut().toolbox.options.brush.size_px = 4;
    let on_screen = |y| {
        user.app()
            .canvas
            .scene
            .on_screen(glam::DVec3::new(200.0, 0.0, y))
            .unwrap()
    };
    user.drags(&[on_screen(350.0), on_screen(20.0)]);
    let is_painted = |y| (0..400).any(|x| user.terrain_at((x.into(), y)) == "t2");
    assert_eq!([320.0, 240.0, 60.0].map(is_painted), [true, false, true]);
}

#[test]
#[ignore = "needs a graphics driver"]
fn objects_stand_in_both_views_until_they_are_hidden() {
    let wood = "<height scale='0'/><colour value='ff0000'/><scatter name='pine' density='20'/>";
    let (_folder, mut user) = User::renders(&landscape("", &[wood], (40, 40), |_, _| 0));
    let is_green = |pixel: &[u8]| u16::from(pixel[1]) > u16::from(pixel[0].max(pixel[2])) + 8;
    let mut counts = Vec::new();
    for _ in 0..2 {
        let in_3d = count(&user.picture(), |pixel| is_green(pixel));
        user.presses(Modifiers::NONE, Key::V);
        let screen = user.harness.render().unwrap();
        let from_above = screen.pixels().filter(|pixel| is_green(&pixel.0)).count();
        counts.push([in_3d, from_above]);
        user.presses(Modifiers::NONE, Key::V);
        user.presses(Modifiers::NONE, Key::T);
    }
    assert!(
        (0..2).all(|view| counts[0][view] > counts[1][view] + 1000),
        "{counts:?}"
    );
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_picture_of_several_pieces_shows_what_the_view_does() {
    let hills = "<height scale='0.03' top='0.3' roughness='0.2'/><colour value='808080'/>";
    let (folder, mut user) = User::renders(&landscape("", &[hills], (200, 200), |_, _| 0));
    let view = user.picture();
    let Size { width, height } = view.region().size();
    let path = folder.path().join("large.png");
    let scene = &mut user.harness.state_mut().canvas.scene;
    scene.start_capture(Size::new(4 * width, 4 * height), path.clone());
    user.waits();
    let large = image::open(path).unwrap();
    assert!(large.width() > 1024 && large.height() > 1024);
    let reduced = large.thumbnail_exact(width, height).into_rgb8();
    let pairs = reduced.pixels().zip(view.cells());
    let unlike = pairs.filter(|(a, b)| Rgb(a.0).distance_squared(Rgb(**b)) > 40 * 40);
    assert!(unlike.count() < view.cells().len() / 50);
}
