//! Heightmap import and mesh export.

use std::fs;

use egui::{Key, Modifiers, Role};
use image::{Rgb, RgbImage};

use super::User;
use crate::LandscapeFile;
use crate::foundation::Size;
use crate::testing::build;

#[test]
fn a_colour_picture_waits_to_be_told_its_encoding_and_then_saves_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tile.png");
    RgbImage::from_fn(200, 130, |x, _| Rgb([130, x as u8, 0]))
        .save(&path)
        .unwrap();
    let mut user = User::opens(&path);
    assert!(user.sees("512 to 711 m") && user.sees("33280 to 33479 m"));
    user.presses(Modifiers::NONE, Key::Enter);
    user.clicks("terrarium");
    user.types(Role::SpinButton, "World width", "3980");
    user.clicks("Open");
    assert_eq!(user.landscape().size(), Size::new(200, 130));
    assert!((user.landscape().cell_size_m() - 20.0).abs() < 1e-9);
    assert!((user.height_at((50.0, 9.0)) - 562.0).abs() < 0.01);

    user.types(Role::SpinButton, "Highest point value", "611.5");
    user.presses(Modifiers::COMMAND, Key::S);
    user.presses(Modifiers::NONE, Key::Enter);
    fs::remove_file(path).unwrap();
    let saved = LandscapeFile::open(folder.path().join("tile.xml")).unwrap();
    let land = build(saved.landscape());
    assert!(land == build(&user.landscape()));
    assert!((saved.landscape().metres(land.heights()[50]) - 537.0).abs() < 0.01);
}

#[test]
fn a_raw_file_that_is_not_square_is_given_its_size_and_its_range() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("strip.r16");
    fs::write(&path, vec![255; 300 * 2 * 2]).unwrap();
    let mut user = User::opens(&path);
    assert!(user.sees("1200 bytes long") && !user.sees("--raw-size"));
    user.types(Role::SpinButton, "Samples across", "300");
    user.types(Role::SpinButton, "Samples down", "2");
    user.types(Role::SpinButton, "Highest", "75");
    user.clicks("Open");
    assert_eq!(user.landscape().size(), Size::new(300, 2));
    assert!((user.height_at((9.0, 1.0)) - 75.0).abs() < 1e-6);
}

#[test]
fn a_tile_is_joined_to_its_neighbour_cropped_and_flooded() {
    let folder = tempfile::tempdir().unwrap();
    for (name, west) in [("a.asc", 0), ("b.asc", 150), ("far.asc", 900)] {
        let heights: Vec<_> = (0..150 * 140)
            .map(|index| (west + index % 150 + 10).to_string())
            .collect();
        let text = format!(
            "ncols 150 nrows 140 xllcorner {} yllcorner 0 cellsize 10 {}",
            10 * west,
            heights.join(" ")
        );
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut user = User::opens(&folder.path().join("a.asc"));
    user.clicks_on(Role::CheckBox, "Join those beside it");
    assert!(user.sees("300 x 140 samples"));
    user.clicks_on(Role::CheckBox, "Crop");
    user.types(Role::SpinButton, "West", "20");
    user.clicks_on(Role::CheckBox, "Flood it");
    user.types(Role::SpinButton, "Sea level", "100");
    user.clicks("Open");
    assert_eq!(user.landscape().size(), Size::new(280, 140));
    assert_eq!(
        [70.0, 71.0].map(|x| user.terrain_at((x, 9.0))),
        ["Sea", "Heightmap"]
    );
    assert!((user.height_at((200.0, 9.0)) - 230.0).abs() < 0.01);
}

#[test]
fn a_mesh_is_exported_and_again_and_asks_before_replacing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("isle.stl");
    let mut user = User::starts();
    let export = |user: &mut User| {
        user.clicks("Export…");
        user.gives_path(&path.with_extension(""));
    };
    user.presses(Modifiers::COMMAND, Key::M);
    user.clicks("STL");
    user.types(Role::SpinButton, "Triangles", "5000");
    export(&mut user);
    let first = fs::read(&path).unwrap();
    assert!((4500..=5000).contains(&((first.len() - 84) / 50)));

    user.paints(super::PLAIN);
    user.presses(Modifiers::COMMAND, Key::M);
    export(&mut user);
    assert!(user.sees("exists already") && fs::read(&path).unwrap() == first);
    user.clicks("Cancel");
    user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    assert!(fs::read(&path).unwrap() != first);
}
