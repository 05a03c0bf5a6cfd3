//! Sculpting, paths, objects and exact work, through the window.

use egui::{Key, Modifiers, Role};

use super::{User, saved_as};
use crate::editing::{Scale, Template};
use crate::foundation::Size;
use crate::gui::canvas::MAP_TITLE;
use crate::model::Point;

/// A plain 2048 m wide, on pixels of 4 m.
fn on_a_plain() -> User {
    let plain = Template::Blank.landscape(Size::new(513, 513), 0, Scale::natural(2048.0));
    let (_folder, path) = saved_as("plain.xml", &plain);
    let mut user = User::opens(&path);
    user.presses(Modifiers::COMMAND, Key::Num1);
    user
}

fn taps(user: &mut User, key: Key) {
    user.presses(Modifiers::NONE, key);
}

#[test]
fn a_typed_height_moves_the_ground_and_a_selection_is_flattened() {
    let mut user = on_a_plain();
    assert!(!user.sees("Falloff"));
    taps(&mut user, Key::U);
    assert!(user.sees("Falloff"));
    user.clicks("Set height");
    user.paints((200.0, 200.0));
    user.types(Role::SpinButton, "Height value", "60");
    let crate::editing::Focus::Ground(at) = user.app().toolbox.options.focus else {
        panic!("no ground is chosen")
    };
    assert!((user.height_at((at.x, at.y)) - 60.0).abs() < 0.01);
    user.types(Role::SpinButton, "Move by value", "-40");
    assert!((user.height_at((at.x, at.y)) - 20.0).abs() < 0.01);
    user.undoes();
    user.undoes();
    assert!(user.landscape().sculpt.parts().is_empty());

    taps(&mut user, Key::S);
    user.drags(&[(250.0, 250.0), (300.0, 300.0)].map(|at| user.on_screen(MAP_TITLE, at)));
    user.types(Role::SpinButton, "Height value", "25");
    user.clicks("Flatten the selection");
    assert!((user.height_at((255.0, 295.0)) - 25.0).abs() < 0.01);
}

#[test]
fn a_road_is_tuned_in_its_page_and_a_fault_is_named() {
    let mut user = on_a_plain();
    user.chooses("Road");
    taps(&mut user, Key::C);
    for x in [150.0, 250.0, 350.0] {
        user.paints((x, 250.0));
    }
    taps(&mut user, Key::Enter);
    user.types(Role::SpinButton, "Grade limit value", "8");
    for (x, height) in [(150.0, "10"), (250.0, "70")] {
        user.paints((x, 250.0));
        user.types(Role::SpinButton, "Height value", height);
    }
    assert!((user.height_at((250.0, 250.0)) - 70.0).abs() < 0.01);
    assert!(user.sees("steepest 15.0%") && user.sees("Path 1 cannot keep within its grade limit"));
    user.clicks_on(Role::CheckBox, "Automatic");
    assert!(!user.sees("cannot keep"));
    taps(&mut user, Key::Escape);
    assert!(user.sees("1 path"));
}

#[test]
fn an_object_snaps_to_the_grid_and_lengths_are_metres_until_pixels_are_asked_for() {
    let mut user = on_a_plain();
    user.presses(Modifiers::COMMAND, Key::G);
    taps(&mut user, Key::P);
    user.paints((204.0, 247.0));
    let place = |user: &User| user.landscape().description.objects[0].at;
    assert_eq!(place(&user), Point::new(200.0, 250.0));
    user.types(Role::SpinButton, "East value", "1000");
    user.harness.state_mut().settings.in_pixels = true;
    user.types(Role::SpinButton, "South value", "100");
    assert_eq!(place(&user), Point::new(250.0, 100.0));
    taps(&mut user, Key::Delete);
    assert!(user.landscape().description.objects.is_empty());
}
