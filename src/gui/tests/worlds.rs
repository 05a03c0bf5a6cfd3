//! Templates, the library, water, light and the map generator, through the window.

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use super::{User, saved_as};
use crate::editing::{Scale, Template};
use crate::foundation::Size;
use crate::model::{Measure, TerrainMap, Texture};

const PEAKS: (f64, f64) = (588.0, 243.0);

#[test]
fn a_lake_painted_on_the_first_island_stays_high_and_the_eraser_lifts_it() {
    let mut user = User::starts_afresh();
    let (island, peak_m) = (user.landscape(), user.height_at(PEAKS));
    user.chooses("Lake");
    user.types(Role::SpinButton, "Brush size value", "30 px");
    user.paints(PEAKS);
    assert!(user.height_at(PEAKS) > 200.0 && user.height_at(PEAKS) < peak_m);
    user.presses(Modifiers::NONE, Key::E);
    user.types(Role::SpinButton, "Brush size value", "90 px");
    user.paints(PEAKS);
    assert!(user.landscape() == island && (user.height_at(PEAKS) - peak_m).abs() < 1e-6);
}

#[test]
fn rivers_and_roads_have_a_thin_brush_of_their_own() {
    let mut user = User::starts_afresh();
    let sizes = ["River", "Road", "Forest"].map(|name| {
        user.chooses(name);
        user.brush_px()
    });
    assert_eq!(sizes, [4, 4, 170]);
}

#[test]
fn terrains_come_from_the_library_or_another_file_in_one_step() {
    let classic = Template::Classic.landscape(Size::new(9, 9), 0, Scale::default());
    let (_folder, other) = saved_as("other.xml", &classic);
    let mut user = User::starts_afresh();
    let island = user.landscape();
    for label in ["Add terrains…", "Volcano", "Mesa", "Add"] {
        user.clicks(label);
    }
    assert!(user.terrain("Volcano").height.rise_px > 0.0);
    assert!(user.terrain("Mesa").height.erosion > 0.0);
    user.undoes();
    assert_eq!(user.landscape(), island);

    user.presses(Modifiers::NONE, Key::A);
    user.clicks("From a file…");
    user.gives_path(&other);
    user.clicks("Sand");
    user.clicks("Add");
    assert!(user.terrain("Sand").height.bottom > 0.2);
}

#[test]
fn new_asks_for_the_scale_and_a_later_change_can_keep_the_slopes() {
    let mut user = User::starts_afresh();
    let is_scaled = |user: &User, width_m: f64, peak_m: f64| {
        let scale = Scale::of(&user.landscape().description, user.landscape().size());
        (scale.width_m - width_m).abs() < 0.01 && (scale.peak_m - peak_m).abs() < 0.01
    };
    user.presses(Modifiers::COMMAND, Key::N);
    user.clicks("Desert");
    user.clicks("513");
    user.types(Role::SpinButton, "World width", "500");
    user.clicks("Create");
    assert!(is_scaled(&user, 500.0, 50.0) && user.terrain("Dunes").kind.is_ground());
    user.clicks("World");
    user.types(Role::SpinButton, "World width value", "1000");
    assert!(is_scaled(&user, 1000.0, 100.0));
    user.harness.get_by_label("Keep the slopes").click();
    user.types(Role::SpinButton, "Highest peak value", "200");
    assert!(is_scaled(&user, 1000.0, 200.0));
}

#[test]
fn water_too_deep_for_the_world_offers_to_lower_the_floor() {
    let mut user = User::starts_afresh();
    user.chooses("Sea");
    user.types(Role::SpinButton, "Depth value", "400");
    assert!((user.height_at((2.0, 2.0)) + 250.0).abs() < 0.1);
    user.clicks("Lower the floor to -400 m");
    assert!((user.height_at((2.0, 2.0)) + 400.0).abs() < 0.1 && !user.sees("no room"));
}

#[test]
fn a_range_can_hold_slope_ranges() {
    let mut user = User::starts();
    user.clicks("Texture");
    for (role, label) in [
        (Role::Button, "Ranges"),
        (Role::ComboBox, "Go by"),
        (Role::Button, "Slope"),
    ] {
        user.finds(role, label).scroll_to_me();
        user.waits();
        user.finds(role, label).click_accesskit();
        user.waits();
    }
    let Some(Texture::Ranged(heights)) = user.terrain("Mountain").texture else {
        panic!("not ranged")
    };
    assert!(
        matches!(&heights.ranges[2].texture, Texture::Ranged(slopes) if slopes.measure == Measure::Slope)
    );
}

#[test]
fn a_generated_map_is_one_undo_step() {
    let mut user = User::starts_afresh();
    let island = user.landscape();
    user.commands("Map", "Generate a map");
    user.types(Role::SpinButton, "Sea weight value", "0");
    user.clicks("Generate");
    while user.sees("Painting the map") || user.landscape() == island {
        user.waits();
    }
    let sea = user.terrain("Sea").id;
    assert_eq!(user.landscape().map.counts()[sea.index()], 0);
    user.undoes();
    assert_eq!(user.landscape(), island);
}

#[test]
fn a_stream_becomes_a_path_and_a_picture_is_saved_at_any_size() {
    let island = Template::Island.landscape(Size::new(257, 257), 0, Scale::default());
    let (folder, path) = super::saved_as("isle.xml", &island);
    let mut user = User::opens(&path);
    user.commands("Map", "Make a stream editable");
    let description = user.landscape().description;
    assert_eq!(description.paths[0].terrain, user.terrain("River").id);
    user.undoes();

    user.commands("File", "Save a picture of the land");
    user.types(Role::SpinButton, "Longer side", "300");
    user.clicks("Save…");
    let picture = folder.path().join("poster.png");
    user.gives_path(&picture);
    assert_eq!(image::image_dimensions(picture).unwrap(), (300, 300));

    user.clicks("World");
    user.clicks_on(Role::CheckBox, "Streams");
    user.commands("Map", "Make a stream editable");
    assert!(user.sees("There is no stream") && user.landscape().description.paths.is_empty());
}

#[test]
fn a_stream_that_becomes_a_path_says_if_it_cuts_a_painted_road() {
    for has_roads in [false, true] {
        let mut plain = Template::Blank.landscape(Size::new(257, 257), 0, Scale::default());
        let road = plain.description.with_name("Road").unwrap().id;
        let is_road = |x, y| has_roads && (x % 16 < 3 || y % 16 < 3);
        plain.map = TerrainMap::from_fn(plain.size(), |x, y| {
            if is_road(x, y) {
                road
            } else {
                plain.map.get(x, y)
            }
        });
        let (_folder, path) = saved_as("plain.xml", &plain);
        let mut user = User::opens(&path);
        user.commands("Map", "Make a stream editable");
        assert_eq!(user.landscape().description.paths.len(), 1);
        assert_eq!(user.sees("cuts through a painted road"), has_roads);
    }
}

#[test]
fn the_palette_finds_drainage_which_is_one_step() {
    let mut user = User::starts().on_classic();
    let before = user.landscape();
    user.presses(Modifiers::COMMAND, Key::K);
    user.sends_at_once([egui::Event::Text("nothing like this".to_owned())]);
    assert!(user.sees("No command has"));
    user.presses(Modifiers::NONE, Key::Escape);
    user.presses(Modifiers::COMMAND, Key::K);
    // The word is in its help, and not in its name.
    user.sends_at_once([egui::Event::Text("Drainage".to_owned())]);
    user.presses(Modifiers::NONE, Key::Enter);
    let description = user.landscape().description;
    assert!(
        description.streams.is_none()
            && user.sees("they would cross Sea")
            && description
                .ground_terrains()
                .any(crate::model::Terrain::is_drained)
    );
    assert!(user.sees("Water now shapes Plain, Sand, Forest, Hills, Mountain."));
    user.undoes();
    assert!(user.landscape() == before);
}

#[test]
fn a_command_that_cannot_run_says_why_by_key_and_in_the_palette() {
    let mut user = User::starts().on_classic();
    user.presses(Modifiers::NONE, Key::Delete);
    assert!(user.sees("Nothing is selected"));
    user.presses(Modifiers::COMMAND, Key::K);
    user.sends_at_once([egui::Event::Text("cut".to_owned())]);
    user.presses(Modifiers::NONE, Key::Enter);
    assert!(user.sees("Find a command") && user.sees("Select a part of the map first"));
}
