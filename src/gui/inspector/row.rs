use egui::{Align, Layout, Ui, vec2};

use crate::gui::theme;

const LABEL_WIDTH: f32 = 92.0;
pub const VALUE_WIDTH: f32 = 66.0;

/// A label in the left column, and controls in the rest.
pub fn row<T>(ui: &mut Ui, label: &str, help: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
    let centred = Layout::left_to_right(Align::Center);
    let size = vec2(ui.available_width(), theme::ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, centred, |ui| {
        ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, theme::ROW_HEIGHT), centred, |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.add(egui::Label::new(label).truncate())
                .on_hover_text(help);
        });
        controls(ui)
    })
    .inner
}
