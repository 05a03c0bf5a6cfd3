//! The controls of a `weightedcolour`.

use egui::Ui;

use super::form::Form;
use crate::gui::theme;
use crate::gui::widgets::Icon;
use crate::model::{Pattern, Weighted, WeightedColour, parameter};

const PATTERNS: [(Pattern, &str, &str); 3] = [
    (Pattern::Squares, "Squares", "A plain grid."),
    (Pattern::Fields, "Fields", "Hedged plots of uneven length."),
    (Pattern::Crowns, "Treetops", "Round crowns with dark gaps."),
];

pub fn show(ui: &mut Ui, form: &mut Form, cells: &mut Weighted) {
    let help = "The shape of the cells.\n\nIn the XML: weightedcolour pattern";
    form.choice(ui, "Pattern", help, &mut cells.pattern, &PATTERNS);
    form.number(ui, &parameter::CELLS_SIZE, &mut cells.size_px);
    form.number(ui, &parameter::CELLS_OFFSET, &mut cells.offset);
    let mut colours = cells.colours.clone();
    let mut removed = None;
    let can_remove = colours.len() > 1;
    for (index, entry) in colours.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.separator();
            ui.horizontal(|ui| {
                let size = egui::vec2(ui.available_width() - theme::ROW_HEIGHT - theme::GAP, 0.0);
                ui.allocate_ui_with_layout(size, egui::Layout::top_down(egui::Align::Min), |ui| {
                    let help = "One of the colours that the cells draw.";
                    form.colour(ui, "Cell colour", help, &mut entry.colour.value);
                    form.number(ui, &parameter::COLOUR_WEIGHT, &mut entry.weight);
                });
                let help = "Remove this colour.";
                if form.button(ui, Icon::Delete, "Remove colour", help, can_remove) {
                    removed = Some(index);
                }
            });
        });
    }
    if let Some(index) = removed {
        colours.remove(index);
    }
    let has_room = colours.len() < Weighted::MAX_COLOURS;
    let add = ui.add_enabled(has_room, egui::Button::new("Add colour"));
    if form.note(add.clicked(), "Add colour") {
        colours.push(WeightedColour {
            colour: cells.mean_colour().into(),
            weight: 1.0,
        });
    }
    // At least one weight must be positive, or no colour could be picked.
    if colours.iter().any(|entry| entry.weight > 0.0) {
        cells.colours = colours;
    }
}
