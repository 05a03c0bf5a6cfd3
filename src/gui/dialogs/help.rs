use egui::Ui;

use super::frame::{Answer, button, footer, modal};
use crate::gui::commands::{Command, shortcut_text};

const GESTURES: [(&str, &str); 19] = [
    ("Choose a terrain", "1 to 9"),
    ("Pick a terrain", "Ctrl+click or Alt+click"),
    ("Line from the last point", "Shift+click"),
    ("Square, circle, 45°", "Shift+drag"),
    ("Fill everywhere", "Shift+click"),
    ("Invert a sculpting brush", "Ctrl+drag"),
    ("Smooth while sculpting", "Shift+drag"),
    ("Extend a path", "Shift+click"),
    ("Turn an object", "Shift+drag"),
    ("Cancel, or deselect", "Esc"),
    ("Pan", "Space+drag"),
    ("", "Middle- or right-drag"),
    ("Zoom about the pointer", "Wheel or pinch"),
    ("Orbit in 3D", "Middle- or right-drag"),
    ("Pan in 3D", "The same with Shift"),
    ("Move while walking", "W, A, S, D; Shift runs"),
    ("Rise and sink in flight", "E, Q"),
    ("Look while walking", "Drag"),
    ("Type an exact value", "Click its number"),
];

pub fn show<T>(ctx: &egui::Context) -> Answer<T> {
    let commands = Command::all()
        .map(Command::spec)
        .filter(|spec| !spec.keys.is_empty());
    let mut rows: Vec<(&str, String)> = commands
        .map(|spec| {
            let text = |keys: &_| shortcut_text(ctx, *keys);
            let keys: Vec<_> = spec.keys.iter().map(text).collect();
            (spec.label.trim_end_matches('…'), keys.join(" or "))
        })
        .collect();
    rows.extend(GESTURES.map(|(what, how)| (what, how.to_owned())));
    modal(ctx, Command::Help.spec().label, 930.0, |ui| {
        ui.columns(3, |columns| {
            let chunks = rows.chunks(rows.len().div_ceil(3));
            for (index, (ui, rows)) in columns.iter_mut().zip(chunks).enumerate() {
                table(ui, index, rows);
            }
        });
        footer(ui, |ui| {
            if button(ui, "Close", true) {
                Answer::Cancelled
            } else {
                Answer::Pending
            }
        })
    })
}

fn table(ui: &mut Ui, index: usize, rows: &[(&str, String)]) {
    egui::Grid::new(index)
        .num_columns(2)
        .min_col_width(140.0)
        .min_row_height(18.0)
        .spacing([8.0, 2.0])
        .show(ui, |ui| {
            for (what, how) in rows {
                ui.label(*what);
                ui.weak(how);
                ui.end_row();
            }
        });
}
