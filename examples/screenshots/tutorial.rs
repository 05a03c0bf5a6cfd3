//! Follows `docs/tutorial.md`.

use std::error::Error;
use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, pos2, vec2};
use egui_kittest::kittest::Queryable;

use crate::window::Window;
use crate::{DENSITY, click, drag, save};

pub fn run(folder: &Path) -> Result<(), Box<dyn Error>> {
    let window = &mut blank();
    press(window, &[Key::Num5, Key::G]);
    draw(window, &[(50, 50)]);
    press(window, &[Key::Num1, Key::Q]);
    draw(
        window,
        &[
            (14, 30),
            (24, 15),
            (40, 11),
            (52, 15),
            (68, 10),
            (84, 20),
            (88, 38),
            (82, 50),
            (89, 66),
            (80, 82),
            (64, 86),
            (55, 78),
            (44, 88),
            (26, 84),
            (20, 68),
            (11, 58),
            (16, 44),
        ],
    );
    press(window, &[Key::Num2, Key::B]);
    draw(window, &[(27, 62), (28, 44), (50, 42), (72, 44)]);
    press(window, &[Key::Num3, Key::CloseBracket, Key::CloseBracket]);
    draw(window, &[(29, 44), (35, 28), (52, 30), (70, 27)]);
    rest(window, &folder.join("tutorial-land.jpg"))?;

    press(window, &[Key::Num6, Key::O]);
    draw(window, &[(44, 32), (51, 37)]);
    press(window, &[Key::Num7, Key::C]);
    curve(window, &[(48, 35), (52, 50), (47, 60), (53, 69), (55, 82)]);
    window
        .harness
        .get_by_role_and_label(Role::ListItem, "Road")
        .click_accesskit();
    window.settle();
    curve(window, &[(28, 78), (40, 72), (56, 64), (70, 66), (80, 60)]);
    press(window, &[Key::Num8, Key::Q]);
    draw(
        window,
        &[(58, 46), (70, 42), (80, 44), (76, 55), (66, 60), (57, 56)],
    );
    draw(
        window,
        &[(20, 56), (32, 56), (42, 50), (43, 62), (34, 70), (24, 70)],
    );
    press(window, &[Key::Num9]);
    draw(window, &[(59, 68), (72, 69), (82, 66), (77, 79), (64, 80)]);
    rest(window, &folder.join("tutorial-water.jpg"))?;

    press(window, &[Key::B, Key::V, Key::W]);
    let start = on_map(window, (52, 52));
    drag(window, start, start, PointerButton::Primary);
    drag(
        window,
        pos2(800.0, 450.0),
        pos2(590.0, 425.0),
        PointerButton::Primary,
    );
    rest(window, &folder.join("tutorial-walk.jpg"))
}

/// Five strokes of the brush, and nothing else.
pub fn strokes(folder: &Path) -> Result<(), Box<dyn Error>> {
    let window = &mut blank();
    press(window, &[Key::Num2, Key::CloseBracket, Key::CloseBracket]);
    draw(window, &[(12, 58), (30, 50), (58, 42), (74, 46), (88, 58)]);
    press(window, &[Key::Num3, Key::CloseBracket]);
    draw(window, &[(12, 36), (26, 24), (44, 28), (62, 20), (86, 24)]);
    press(window, &[Key::Num5, Key::CloseBracket]);
    draw(
        window,
        &[
            (1, 90),
            (22, 99),
            (40, 92),
            (56, 86),
            (74, 97),
            (99, 84),
            (99, 99),
            (50, 99),
        ],
    );
    press(
        window,
        &[
            Key::Num8,
            Key::OpenBracket,
            Key::OpenBracket,
            Key::OpenBracket,
        ],
    );
    draw(window, &[(62, 44), (74, 42), (86, 50)]);
    press(window, &[Key::Num7]);
    draw(
        window,
        &[
            (46, 40),
            (48, 45),
            (47, 50),
            (44, 54),
            (44, 58),
            (48, 61),
            (52, 63),
            (53, 67),
            (52, 72),
            (54, 80),
        ],
    );
    rest(window, &folder.join("strokes.jpg"))
}

fn blank() -> Window {
    let mut window = Window::open(None, DENSITY);
    window.press(Key::V);
    window
        .harness
        .key_press_modifiers(Modifiers::COMMAND, Key::N);
    window.settle();
    window.harness.get_by_label("Blank").click_accesskit();
    window.settle();
    click(&mut window, "Create");
    window
}

fn press(window: &mut Window, keys: &[Key]) {
    for key in keys {
        window.press(*key);
    }
}

/// From hundredths of the map, which is as wide as its pane but for a margin.
fn on_map(window: &Window, (x, y): (u8, u8)) -> Pos2 {
    let pane = window
        .harness
        .get_by_role_and_label(Role::Canvas, "Terrain map")
        .rect();
    pane.center() + vec2(f32::from(x) - 50.0, f32::from(y) - 50.0) * (pane.width() - 16.0) / 100.0
}

fn draw(window: &mut Window, points: &[(u8, u8)]) {
    let points: Vec<Pos2> = points.iter().map(|point| on_map(window, *point)).collect();
    window.button(points[0], PointerButton::Primary, true);
    for point in &points {
        window.harness.event(Event::PointerMoved(*point));
    }
    window.button(points[points.len() - 1], PointerButton::Primary, false);
}

fn curve(window: &mut Window, points: &[(u8, u8)]) {
    for point in points {
        draw(window, &[*point]);
    }
    press(window, &[Key::Enter, Key::Escape]);
}

/// Takes a picture, with the pointer out of the way.
fn rest(window: &mut Window, path: &Path) -> Result<(), Box<dyn Error>> {
    window.harness.event(Event::PointerMoved(pos2(700.0, 10.0)));
    save(window, path, false)
}
