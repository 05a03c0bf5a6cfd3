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
    for (colour, meaning) in [
        ("Colour 3", "Volcano"),
        ("Colour 4", "Merge with Plain"),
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
fn a_picture_is_traced_over_without_becoming_part_of_the_landscape() {
    let (folder, path) = saved();
    let mut user = User::opens(&path);
    user.commands("Map", "Trace a picture");
    user.gives_path(&folder.path().join("small_map.png"));
    user.slides("Opacity", &[0.9]);
    assert!(!user.app().document.is_modified());
    user.paints((10.0, 190.0));
    assert!(user.app().document.is_modified());
    user.clicks("Stop tracing");
    assert!(!user.sees("Opacity"));
}
