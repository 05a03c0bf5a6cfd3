use egui::{Event, Key, Modifiers, Role, vec2};
use egui_kittest::kittest::Queryable;

use super::{LAND_TITLE, MAP_TITLE, PLAIN, User};
use crate::editing::Tool;
use crate::model::{ColourRange, Texture};

fn mountain_ranges(user: &User) -> Vec<ColourRange> {
    match user.terrain("Mountain").texture {
        Some(Texture::Ranged(ranged)) => ranged.ranges,
        other => panic!("not by height: {other:?}"),
    }
}

#[test]
fn a_mountain_rises_while_the_button_is_still_down() {
    let mut user = User::starts();
    let (before, plain_m) = (user.landscape(), user.height_at(PLAIN));
    let at = user.on_screen(LAND_TITLE, PLAIN);
    user.button(at, true);
    assert!(plain_m < 100.0 && user.height_at(PLAIN) > 200.0);
    user.button(at + vec2(30.0, 0.0), false);
    let painted = user.landscape();
    assert_eq!(user.app().document.title(), "Untitled* - Landbrush");

    user.undoes();
    assert!(user.landscape() == before && (user.height_at(PLAIN) - plain_m).abs() < 1e-9);
    assert_eq!(user.app().document.title(), "Untitled - Landbrush");
    user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert!(user.landscape() == painted);
}

#[test]
fn a_stroke_follows_every_event_survives_leaving_the_pane_and_cancels() {
    let mut user = User::starts();
    let before = user.landscape();
    let [start, corner, outside, back] =
        [(50.0, 50.0), (50.0, 900.0), (-400.0, 990.0), (900.0, 990.0)]
            .map(|at| user.on_screen(MAP_TITLE, at));
    user.button(start, true);
    user.sends_at_once([corner, outside, back].map(Event::PointerMoved));
    assert_eq!(
        [(50.0, 500.0), (800.0, 990.0), (400.0, 950.0)].map(|at| user.terrain_at(at)),
        ["Mountain", "Mountain", "Sea"]
    );
    user.presses(Modifiers::NONE, Key::Escape);
    user.button(back, false);
    assert!(user.landscape() == before && user.app().document.editor.undo_label().is_none());
}

#[test]
fn keys_choose_tools_and_terrains_but_not_while_typing() {
    let mut user = User::starts();
    user.presses(Modifiers::NONE, Key::Num3);
    user.presses(Modifiers::NONE, Key::G);
    user.paints((5.0, 5.0));
    assert_eq!(user.terrain_at((1020.0, 1020.0)), "Sand");

    user.presses(Modifiers::NONE, Key::F2);
    user.harness.event(Event::Text("Dun".to_owned()));
    user.presses(Modifiers::NONE, Key::E);
    user.harness.event(Event::Text("e".to_owned()));
    user.presses(Modifiers::NONE, Key::Enter);
    assert_eq!(user.terrain_at((5.0, 5.0)), "Dune");
    assert_eq!(user.app().toolbox.tool(), Tool::Fill);
    user.undoes();
    assert_eq!(user.terrain_at((5.0, 5.0)), "Sand");
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_space_pans_both_panes() {
    let mut user = User::starts();
    let (before, zoom) = (user.landscape(), user.app().canvas.camera.zoom());
    let at = user.on_screen(MAP_TITLE, PLAIN);
    user.harness.hover_at(at);
    user.harness.event(Event::Zoom(3.0));
    user.waits();
    assert!((user.app().canvas.camera.zoom() / zoom - 3.0).abs() < 1e-3);
    assert!(user.on_screen(MAP_TITLE, PLAIN).distance(at) < 0.1);

    let on_land = user.on_screen(LAND_TITLE, PLAIN);
    user.harness.key_down(Key::Space);
    user.drags(&[at, at + vec2(40.0, -20.0)]);
    let panned = user.on_screen(LAND_TITLE, PLAIN);
    assert!(panned.distance(on_land + vec2(40.0, -20.0)) < 0.1);
    assert!(user.landscape() == before);
}

#[test]
fn a_slider_drag_changes_the_land_and_is_one_step() {
    let mut user = User::starts();
    user.paints(PLAIN);
    let (before, peak_m) = (user.landscape(), user.height_at(PLAIN));
    user.slides("Highest point", &[0.9, 0.6, 0.2]);
    let height = user.terrain("Mountain").height;
    assert!(height.top < 0.25 && height.bottom <= height.top);
    assert!(user.height_at(PLAIN) < peak_m - 100.0);
    user.undoes();
    assert!(user.landscape() == before);
}

#[test]
fn typed_values_reach_every_panel_in_the_formats_units() {
    let mut user = User::starts();
    let mut set = |tab: &str, label: &str, text: &str| {
        user.clicks(tab);
        user.types(Role::SpinButton, &format!("{label} value"), text);
    };
    set("Height", "Lowest point", "150 m");
    set("Height", "Feature size", "800");
    set("Height", "Variation", "12");
    set("Edge", "Blend", "400 px");
    set("Edge", "Raggedness", "50 km");
    set("Texture", "Balance", "25");
    set("World", "Pixel size", "2,5");
    set("World", "World floor", "5000");
    set("World", "Seed", "NaN");
    let (mountain, description) = (user.terrain("Mountain"), user.landscape().description);
    let (height, edge) = (&mountain.height, &mountain.edge);
    let shape = (height.bottom, height.scale, height.offset);
    assert_eq!(shape, (0.25, 0.05, 12.0));
    assert_eq!((edge.bleed_px, edge.crumble_px), (400.0, 1000.0));
    assert!(
        matches!(&mountain_ranges(&user)[2].texture, Texture::Noisy(snow) if (snow.weight - 0.25).abs() < 1e-9)
    );
    let (cell_m, floor_m) = (description.cell_size_m, description.span.min_m);
    assert_eq!((cell_m, floor_m, description.seed), (2.5, -25.0, 0));
}

#[test]
fn looking_at_every_panel_changes_nothing() {
    let mut user = User::starts();
    for terrain in ["Sea", "Forest", "Mountain"] {
        user.chooses(terrain);
        for tab in ["Edge", "Texture", "World", "Terrains", "Height"] {
            user.clicks(tab);
        }
    }
    // 4 / 0.06 is displayed rounded, and the rounded value must not be written back.
    user.finds(Role::SpinButton, "Feature size value").focus();
    user.waits();
    user.presses(Modifiers::NONE, Key::Enter);
    assert!(!user.app().document.is_modified());
}

#[test]
fn ranges_are_dragged_added_and_removed() {
    let mut user = User::starts();
    user.clicks("Texture");
    let before = mountain_ranges(&user);
    let drag_left = |user: &mut User, handle: &str| {
        let start = user.finds(Role::Splitter, handle).rect().center();
        user.drags(&[start, start - vec2(20.0, 0.0), start - vec2(40.0, 0.0)]);
        mountain_ranges(user)
    };
    let lowered = drag_left(&mut user, "Line 2");
    assert!(lowered[2].bottom < before[2].bottom - 0.1 && lowered[1].top < before[1].top - 0.1);
    let shortened = drag_left(&mut user, "Range end");
    assert!(shortened[2].top < 0.9 && shortened[1] == lowered[1]);

    user.clicks("Add range");
    assert_eq!(mountain_ranges(&user).len(), 4);
    user.chooses("Meadow");
    user.clicks("Remove range");
    assert_eq!(mountain_ranges(&user)[0], lowered[1]);
    (0..4).for_each(|_| user.undoes());
    assert_eq!(mountain_ranges(&user), before);
}

#[test]
fn terrains_are_added_reordered_recoloured_and_deleted() {
    let mut user = User::starts();
    let before = user.landscape();
    user.clicks("Duplicate terrain");
    user.paints(PLAIN);
    user.clicks("Add terrains…");
    user.clicks("Start from scratch");
    let [from, to] = ["Terrain", "Sea"].map(|row| user.finds(Role::ListItem, row).rect().center());
    user.drags(&[from, from - vec2(0.0, 20.0), to]);
    let description = user.landscape().description;
    let names: Vec<_> = description.terrains.iter().map(|t| &*t.name).collect();
    let expected = "Plain, Terrain, Sea, Sand, Forest, Hills, Mountain, Mountain copy";
    assert_eq!(names.join(", "), expected);

    user.chooses("Mountain copy");
    user.types(Role::TextInput, "Map colour value", "#FF00FF");
    let taken = user.terrain("Sea").map_colour.to_string();
    user.types(Role::TextInput, "Map colour value", &taken);
    assert!(user.sees("two terrains cannot share one"));
    let kept = user.terrain("Mountain copy").map_colour;
    assert_eq!(kept.to_string(), "ff00ff");
    assert_eq!(user.terrain_at(PLAIN), "Mountain copy");

    user.clicks("Delete terrain…");
    user.chooses("Forest");
    user.clicks("Delete");
    assert_eq!(user.terrain_at(PLAIN), "Forest");
    (0..6).for_each(|_| user.undoes());
    assert!(user.landscape() == before);
}

#[test]
fn an_idle_window_asks_for_no_frames() {
    let mut user = User::starts();
    user.drags(&[user.on_screen(LAND_TITLE, PLAIN)]);
    user.harness.run();
    let delay = user.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
    assert_eq!(delay, std::time::Duration::MAX);
}

#[test]
fn a_stroke_ends_the_typing_and_is_a_step_of_its_own() {
    let mut user = User::starts();
    user.starts_typing("Highest point value", "650");
    user.drags(&[PLAIN, (500.0, 520.0), (560.0, 540.0)].map(|at| user.on_screen(MAP_TITLE, at)));
    user.presses(Modifiers::NONE, Key::E);
    assert_eq!(user.app().toolbox.tool(), Tool::Eraser);
    user.undoes();
    let top = user.terrain("Mountain").height.top;
    assert_eq!((user.terrain_at(PLAIN).as_str(), top), ("Plain", 0.75));
}

#[test]
fn a_limit_that_a_drag_pushed_springs_back() {
    let mut user = User::starts();
    user.chooses("Hills");
    user.slides("Lowest point", &[0.2, 0.9, 0.1]);
    let height = user.terrain("Hills").height;
    assert!(
        height.bottom < 0.12 && (height.top - 0.33).abs() < 1e-9,
        "{height:?}"
    );
}

#[test]
fn trying_another_texture_style_loses_nothing() {
    let mut user = User::starts();
    user.clicks("Texture");
    user.types(Role::TextInput, "Range name", "Ice cap");
    let before = user.terrain("Mountain");
    let solid = user.harness.get_all_by_label("Solid").next();
    solid.unwrap().click();
    user.waits();
    let texture = user.terrain("Mountain").texture;
    assert!(matches!(texture, Some(Texture::Plain(_))));
    user.clicks("Ranges");
    assert!(user.terrain("Mountain") == before && user.sees("Ice cap line"));
}

#[test]
fn the_colour_picker_sets_the_colour_under_the_pointer() {
    let mut user = User::starts();
    user.clicks("Map colour");
    for (field, from, to) in [
        ("Shade", vec2(0.5, 0.5), vec2(1.2, -0.2)),
        ("Hue", vec2(0.5, 0.5), vec2(-0.2, 0.5)),
    ] {
        let rect = user.finds(Role::ColorWell, field).rect();
        user.drags(&[rect.lerp_inside(from), rect.lerp_inside(to)]);
    }
    assert_eq!(user.terrain("Mountain").map_colour.to_string(), "ff0000");
}

#[test]
fn a_typed_value_that_is_not_taken_as_it_is_says_why() {
    let mut user = User::starts();
    user.types(Role::SpinButton, "Brush size value", "46 m");
    assert!(user.brush_px() == 5 && user.sees("Rounded to 50 m"));
    user.types(Role::SpinButton, "Brush size value", "20 px");
    assert!(user.brush_px() == 20 && user.sees("20 px is 200 m on this map"));
    user.types(Role::SpinButton, "Brush size value", "wide");
    assert!(user.brush_px() == 20 && user.sees("not a number"));
    user.types(Role::SpinButton, "Highest point value", "5000");
    assert!(user.sees("Lowered to 900 m, which is the world's ceiling"));
    user.types(Role::TextInput, "Map colour value", "red");
    assert!(user.sees("six hex digits") && !user.sees("Lowered"));
    user.clicks("World");
    assert!(!user.sees("six hex digits"));
    user.types(Role::SpinButton, "Highest peak value", "-5");
    assert!(user.sees("-5 m does not fit with the other settings, so it is 900 m"));
}

#[test]
fn a_terrains_name_is_never_empty_or_anothers() {
    let mut user = User::starts();
    let before = user.landscape();
    let other = before.description.terrains[0].name.to_uppercase();
    for (name, words) in [(" ", "needs a name"), (&other, "already a terrain called")] {
        user.types(Role::TextInput, "Name", name);
        assert!(user.sees(words) && user.landscape() == before, "{name}");
    }
}

#[test]
fn the_brush_keeps_its_share_of_a_new_map() {
    let mut user = User::starts_afresh();
    user.creates_classic(super::Size::new(129, 129), super::Scale::default());
    assert_eq!(user.brush_px(), 21);
}
