use std::fs;
use std::ops::ControlFlow;

use egui::{Key, Modifiers, Role};

use super::{PLAIN, User, on_disk, saved};
use crate::files::{Export, LandscapeFile};
use crate::foundation::Size;

#[test]
fn paint_change_the_snow_line_save_and_reopen() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::starts();
    user.paints(PLAIN);
    user.clicks("Texture");
    let before = user.terrain("Mountain");
    user.slides("Snow line", &[0.6, 0.5]);
    assert_ne!(user.terrain("Mountain"), before);
    user.presses(Modifiers::COMMAND, Key::S);
    user.gives_path(&folder.path().join("isle"));
    assert_eq!(user.app().document.title(), "isle.xml - Landbrush");

    user.paints((100.0, 100.0));
    user.presses(Modifiers::COMMAND, Key::S);
    let path = folder.path().join("isle.xml");
    assert!(User::opens(&path).landscape() == user.landscape());
    assert_eq!(user.app().settings.recent, std::slice::from_ref(&path));

    // The export that saving writes beside the file matches the command line's.
    let again =
        Export::new(&LandscapeFile::open(&path).unwrap()).folder(folder.path().join("again"));
    for built in again.run(|_| ControlFlow::Continue(())).unwrap() {
        let beside = folder.path().join(built.file_name().unwrap());
        assert!(fs::read(&built).unwrap() == fs::read(beside).unwrap());
    }
}

#[test]
fn cancelling_at_any_question_keeps_the_work() {
    let mut user = User::starts();
    user.paints(PLAIN);
    let painted = user.landscape();
    for (key, answers) in [
        (Key::N, &[][..]),
        (Key::N, &["Don't save"]),
        (Key::O, &["Don't save"]),
        (Key::Q, &["Save"]),
    ] {
        user.presses(Modifiers::COMMAND, key);
        assert!(user.sees("Save your changes?"));
        for answer in answers {
            user.clicks(answer);
        }
        user.clicks("Cancel");
        assert!(user.landscape() == painted);
        assert!(user.app().document.is_modified() && !user.app().files.may_close());
    }
}

#[test]
fn new_takes_a_size_that_is_not_square() {
    let mut user = User::starts();
    user.presses(Modifiers::COMMAND, Key::N);
    user.clicks("Blank");
    user.types(Role::SpinButton, "Map width", "320");
    user.presses(Modifiers::NONE, Key::Enter);
    assert_eq!(user.landscape().size(), Size::new(320, 1025));
    assert_eq!(user.landscape().map.counts()[0], 320 * 1025);
}

#[test]
fn quitting_saves_first_and_waits_for_the_result() {
    let (folder, path) = saved();
    let mut user = User::opens(&path);
    user.paints((10.0, 10.0));
    user.presses(Modifiers::COMMAND, Key::Q);
    user.clicks("Save");
    assert!(user.app().files.may_close() && on_disk(&path) == user.landscape());
    assert!(folder.path().join("small_manifest.xml").exists());
}

#[test]
fn a_failed_save_says_why_and_does_not_quit() {
    let (folder, path) = saved();
    let mut user = User::opens(&path);
    user.paints((10.0, 10.0));
    drop(folder);
    user.presses(Modifiers::COMMAND, Key::Q);
    user.clicks("Save");
    assert!(user.sees("your work is still open: cannot write"));
    assert!(!user.sees("Saving…"));
    assert!(user.app().document.is_modified() && !user.app().files.may_close());
}

#[test]
fn a_failed_result_does_not_fail_the_save_and_a_setting_turns_it_off() {
    let (folder, path) = saved();
    fs::create_dir(folder.path().join("small_height.png")).unwrap();
    let mut user = User::opens(&path);
    user.paints((10.0, 10.0));
    user.presses(Modifiers::COMMAND, Key::S);
    assert!(user.sees("The landscape is saved, but") && on_disk(&path) == user.landscape());

    user.clicks("Dismiss");
    user.clicks("File");
    user.clicks_on(Role::CheckBox, "Save heights and texture too");
    user.presses(Modifiers::COMMAND, Key::S);
    assert!(user.sees("Saved small.xml") && !user.sees("The landscape is saved, but"));
}

#[test]
fn save_as_asks_before_replacing() {
    let (_folder, path) = saved();
    let (mut user, original) = (User::starts(), on_disk(&path));
    for (answer, expected) in [("Cancel", original), ("Replace", user.landscape())] {
        user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        user.gives_path(&path);
        user.clicks(answer);
        assert!(on_disk(&path) == expected);
    }
}

#[test]
fn a_missing_map_is_located_again() {
    let (folder, path) = saved();
    let (original, moved) = (on_disk(&path), folder.path().join("moved.png"));
    fs::rename(folder.path().join("small_map.png"), &moved).unwrap();
    let mut user = User::opens(&path);
    user.clicks("Locate…");
    user.gives_path(&moved);
    assert_eq!(user.app().document.title(), "small.xml* - Landbrush");
    user.presses(Modifiers::COMMAND, Key::S);
    assert!(on_disk(&path) == original);
}

#[test]
fn a_dropped_file_opens_with_its_warnings_and_a_bad_one_changes_nothing() {
    let (_folder, path) = saved();
    let text = fs::read_to_string(&path).unwrap();
    let mut user = User::starts();
    let out_of_range = "it must be a number from 0 to 1000";
    for (from, to, words, width) in [
        ("bleed=\"", "bleed=\"-", out_of_range, 1025),
        ("bleed", "blead", "did you mean bleed?", 300),
    ] {
        fs::write(&path, text.replacen(from, to, 1)).unwrap();
        user.drops(&path);
        assert!(user.sees(words));
        assert_eq!(user.landscape().size().width, width);
    }
}

#[test]
fn export_writes_the_chosen_encoding_and_size() {
    let (folder, path) = saved();
    let mut user = User::opens(&path);
    user.presses(Modifiers::COMMAND, Key::E);
    user.clicks("Your own loader");
    user.clicks_on(Role::ComboBox, "Heights as");
    user.clicks("16-bit RAW");
    user.types(Role::SpinButton, "Size", "599");
    user.presses(Modifiers::NONE, Key::Enter);
    let heights = folder.path().join("small_native/small_height.r16");
    let first = fs::read(&heights).unwrap();
    assert_eq!(first.len(), 599 * 399 * 2);

    user.paints((10.0, 10.0));
    user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    assert!(fs::read(&heights).unwrap() != first);
}

#[test]
fn a_half_typed_value_counts_when_saving_or_closing() {
    let (_folder, path) = saved();
    let mut user = User::opens(&path);
    user.starts_typing("Highest point value", "4");
    // The last digits and the shortcut arrive in one frame.
    let save = egui::Event::Key {
        key: Key::S,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    user.sends_at_once([egui::Event::Text("00".to_owned()), save]);
    assert!((on_disk(&path).description.terrains[0].height.top - 0.5).abs() < 1e-9);

    user.starts_typing("Highest point value", "650");
    let viewports = &mut user.harness.input_mut().viewports;
    let window = viewports.entry(egui::ViewportId::ROOT).or_default();
    window.events.push(egui::ViewportEvent::Close);
    user.waits();
    assert!(user.sees("Save your changes?"));
}

#[test]
fn saving_over_another_programs_edit_asks_first() {
    let (_folder, path) = saved();
    let mut user = User::opens(&path);
    let ours = fs::read_to_string(&path).unwrap();
    let theirs = ours.replace("Forest", "Deep woods");
    user.paints((10.0, 10.0));
    fs::write(&path, &theirs).unwrap();
    user.waits_until(|user| user.sees("Keep mine"));
    user.clicks("Keep mine");
    for (answer, is_theirs) in [("Cancel", true), ("Save anyway", false)] {
        user.presses(Modifiers::COMMAND, Key::S);
        user.clicks(answer);
        assert_eq!(fs::read_to_string(&path).unwrap() == theirs, is_theirs);
    }
}

#[test]
fn a_name_or_a_whole_path_that_is_typed_replaces_the_proposed_one() {
    let (folder, path) = saved();
    let mut user = User::opens(&path);
    let whole = folder.path().join("third.xml").display().to_string();
    let whole = cfg!(unix).then_some(&*whole);
    for typed in ["first.xml", "second"].into_iter().chain(whole) {
        user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        user.harness.event(egui::Event::Text(typed.to_owned()));
        user.waits();
        user.presses(Modifiers::NONE, Key::Enter);
        let expected = folder.path().join(typed).with_extension("xml");
        assert!(expected.is_file(), "{typed}");
    }
}
