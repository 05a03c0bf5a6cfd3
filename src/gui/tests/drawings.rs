use egui::{Key, Modifiers, Role};
use image::{Rgb, RgbImage};

use super::{User, on_disk, saved};

#[test]
fn a_drawings_colours_are_reassigned_merged_and_marked_as_ink() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sketch.png");
    let stripes = |x, _| {
        Rgb(match x {
            0..50 => [30, 60, 160],
            50..52 => [0; 3],
            52..92 => [170, 210, 110],
            92..122 => [128; 3],
            _ => [20, 110, 30],
        })
    };
    RgbImage::from_fn(140, 100, stripes).save(&path).unwrap();
    let mut user = User::opens(&path);
    assert!(user.sees("Start from a drawing"));
    user.clicks_on(Role::CheckBox, "Join colours of one terrain");
    for (colour, meaning) in [
        ("Colour 3", "Volcano"),
        ("Colour 4", "Plain"),
        ("Colour 5", "Ink: fill it in"),
    ] {
        user.clicks_on(Role::ComboBox, colour);
        user.finds(Role::Button, meaning).click_accesskit();
        user.waits();
    }
    user.clicks("Import");
    assert_eq!(
        [10.0, 50.0, 51.0, 100.0, 130.0].map(|x| user.terrain_at((x, 50.0))),
        ["Sea", "Sea", "Plain", "Volcano", "Plain"]
    );
    user.presses(Modifiers::COMMAND, Key::S);
    user.presses(Modifiers::NONE, Key::Enter);
    let saved = on_disk(&folder.path().join("sketch.xml"));
    assert_eq!(saved.description.terrains.len(), 3);
}

#[test]
fn a_traced_picture_is_part_of_the_landscape_and_of_its_undo() {
    let (folder, path) = saved();
    let mut user = User::opens(&path);
    user.commands("Map", "Trace a picture");
    user.gives_path(&folder.path().join("small_map.png"));
    user.slides("Opacity", &[0.9]);
    user.presses(Modifiers::COMMAND, Key::S);
    assert!(on_disk(&path).description.tracing.is_some());
    user.clicks("Stop tracing");
    assert!(!user.sees("Opacity"));
    user.undoes();
    assert!(user.sees("Opacity") && !user.app().document.is_modified());
}

#[test]
fn an_ink_drawing_is_cropped_and_clicked_into_land() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ink.png");
    let is_ink = |x: u32, y: u32| x % 100 < 2 && x > 50 || y.abs_diff(150) < 2 && x < 100;
    RgbImage::from_fn(
        400,
        300,
        |x, y| Rgb([if is_ink(x, y) { 0 } else { 255 }; 3]),
    )
    .save(&path)
    .unwrap();
    let mut user = User::opens(&path);
    assert!(user.sees("no colours to go by"));
    user.clicks("Crop to the page…");
    let sheet = user.finds(Role::Image, "Drawing").rect();
    let at = |x, y| sheet.lerp_inside(egui::vec2(x, y));
    user.drags(&[at(0.95, 0.05), at(0.7, 0.05)]);
    user.drags(&[at(0.95, 0.95), at(0.7, 0.95)]);
    user.clicks("Crop");

    let sheet = user.finds(Role::Image, "Drawing").rect();
    let at = |x, y| sheet.lerp_inside(egui::vec2(x, y));
    user.clicks("Lake");
    user.drags(&[at(0.15, 0.25)]);
    user.clicks("Mountains");
    user.drags(&[at(0.5, 0.2), at(0.5, 0.8)]);
    user.drags(&[at(0.85, 0.5)]);
    user.clicks("Undo");
    assert!(!user.sees("no colours to go by"));
    user.clicks("Import");
    assert!(user.landscape().size().width.abs_diff(260) < 4);
    assert_eq!(
        [(30.0, 50.0), (30.0, 220.0), (130.0, 10.0), (220.0, 130.0)].map(|at| user.terrain_at(at)),
        ["Lake", "Plain", "Mountains", "Plain"]
    );
}
