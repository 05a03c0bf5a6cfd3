//! Exports for engines, and the materials and objects that go into them.

use std::fs;

use egui::{Key, Modifiers, PointerButton, Role};

use super::{User, button_event, on_disk, saved};

#[test]
fn an_export_is_listed_stored_and_repeated_in_another_run() {
    let (folder, path) = saved();
    let mut user = User::opens(&path);
    let unpainted = user.landscape().map;
    user.paints((10.0, 10.0));
    user.presses(Modifiers::COMMAND, Key::E);
    user.clicks("Unity");
    user.clicks_on(Role::CheckBox, "Normal map");
    user.types_in(Role::TextInput, "Folder", "game/land");
    assert!(user.sees("small_height.raw") && user.sees("small_normal.png"));
    assert!(user.sees("is extended"));
    user.clicks("Export");
    let heights = folder.path().join("game/land/small_height.raw");
    let painted = fs::read(&heights).unwrap();
    assert_eq!(painted.len(), 257 * 257 * 2);

    user.presses(Modifiers::COMMAND, Key::E);
    assert!(!user.sees("It removes"));
    user.clicks_on(Role::CheckBox, "Normal map");
    assert!(user.sees("It removes small_normal.png, from the earlier export"));
    user.types_in(Role::TextInput, "Folder", "small.xml/x");
    user.clicks("Export");
    assert!(user.sees("The export failed"));

    user.undoes();
    assert!(user.landscape().map == unpainted);
    user.presses(Modifiers::COMMAND, Key::S);
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains(r#"<export preset="unity" with="normal" out="game/land" />"#));
    User::opens(&path).presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    assert!(fs::read(&heights).unwrap() != painted);
}

#[test]
fn export_again_repeats_every_engine_until_one_is_forgotten() {
    let (folder, path) = saved();
    let mut user = User::opens(&path);
    user.presses(Modifiers::COMMAND, Key::E);
    user.clicks("3D print");
    user.clicks("Export");
    user.presses(Modifiers::COMMAND, Key::E);
    assert!(user.sees("small.stl"));
    user.clicks_on(Role::ComboBox, "For");
    user.clicks("Your own loader");
    user.clicks("Export");
    let heights = || {
        ["print", "native"].map(|preset| {
            fs::read(
                folder
                    .path()
                    .join(format!("small_{preset}/small_height.png")),
            )
            .unwrap()
        })
    };
    let changes = |user: &mut User, at| {
        let before = heights();
        user.paints(at);
        user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
        [0, 1].map(|index| heights()[index] != before[index])
    };
    assert_eq!(changes(&mut user, (10.0, 10.0)), [true, true]);
    assert!(user.sees("Exported to small_print, small_native"));
    user.presses(Modifiers::COMMAND, Key::E);
    user.clicks("Forget this export");
    user.clicks("Cancel");
    assert_eq!(changes(&mut user, (280.0, 10.0)), [true, false]);
}

#[test]
fn export_again_adds_the_last_mesh_and_names_only_what_it_wrote() {
    let (folder, path) = saved();
    let mut user = User::opens(&path);
    user.presses(Modifiers::COMMAND, Key::E);
    user.clicks("Your own loader");
    user.clicks("Export");
    user.presses(Modifiers::COMMAND, Key::M);
    user.clicks("Export…");
    user.gives_path(&folder.path().join("hill"));
    user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    assert!(user.sees("Exported to small_native, hill.glb"));

    let native = folder.path().join("small_native");
    fs::remove_dir_all(&native).unwrap();
    fs::write(&native, "in the way").unwrap();
    user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    assert!(user.sees("The export failed") && user.sees("Exported to hill.glb"));
}

#[test]
fn settings_that_cannot_work_say_why_and_write_nothing() {
    let (folder, path) = saved();
    let mut user = User::opens(&path);
    user.presses(Modifiers::COMMAND, Key::E);
    user.clicks("Your own loader");
    user.types(Role::SpinButton, "Tile columns", "60");
    user.types(Role::SpinButton, "Size", "9");
    user.presses(Modifiers::NONE, Key::Enter);
    assert!(user.sees("too few for 60 x 60 tiles") && !folder.path().join("small_native").exists());
}

#[test]
fn objects_and_materials_are_edited_seen_and_undone() {
    let (_folder, path) = saved();
    let mut user = User::opens(&path);
    let shown = |user: &User| {
        let tiles = user.app().canvas.land.tiles();
        let full_size = tiles.iter().filter(|(key, _)| key.level == 0);
        let objects = full_size.flat_map(|(key, tile)| tile.content.objects(*key));
        objects.count()
    };
    user.clicks("Objects");
    user.clicks("Add objects");
    let few = shown(&user);
    user.types(Role::SpinButton, "Density value", "20");
    assert!(few > 100 && (3 * few..5 * few).contains(&shown(&user)));
    user.clicks("Texture");
    user.types(Role::TextInput, "Material", "wet sand ");
    user.presses(Modifiers::COMMAND, Key::S);
    let saved = on_disk(&path).description.terrains[0].clone();
    assert_eq!(saved.material_name(), "wet sand");
    assert_eq!(saved.scatters.len(), 1);
    (0..3).for_each(|_| user.undoes());
    assert_eq!(shown(&user), 0);
}

#[test]
fn a_menu_opens_above_its_dialog_however_quick_the_click() {
    let (_folder, path) = saved();
    let mut user = User::opens(&path);
    user.presses(Modifiers::COMMAND, Key::E);
    user.clicks("Your own loader");
    let menu = user.finds(Role::ComboBox, "For").rect().center();
    for at in [menu, menu + egui::vec2(250.0, 0.0), menu] {
        let event = |pressed| button_event(at, PointerButton::Primary, pressed, Modifiers::NONE);
        user.sends_at_once([true, false].map(event));
    }
    user.clicks("Unreal");
    assert!(user.sees("small_weight_Plain.png"));
}

#[test]
fn a_long_number_does_not_widen_the_panel() {
    let (_folder, path) = saved();
    let mut user = User::opens(&path);
    let before = user.finds(Role::ListItem, "Plain").rect();
    user.types(Role::SpinButton, "Feature size value", "1000000");
    assert_eq!(user.finds(Role::ListItem, "Plain").rect(), before);
}
