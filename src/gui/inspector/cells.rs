//! The controls of a `weightedcolour`.

use egui::Ui;

use super::form::Form;
use crate::gui::theme;
use crate::gui::widgets::icon::Icon;
use crate::model::{Pattern, Weighted, WeightedColour, parameter};

const PATTERNS: [(Pattern, &str, &str); 3] = [
    (Pattern::Squares, "Squares", "A plain grid."),
    (Pattern::Fields, "Fields", "Hedged plots of uneven length."),
    (Pattern::Crowns, "Treetops", "Round crowns with dark gaps."),
];

pub fn show(ui: &mut Ui, form: &mut Form, cells: &mut Weighted) {
    form.choice(
        ui,
        "Pattern",
        "The shape of the cells.\n\nIn the XML: weightedcolour pattern",
        &mut cells.pattern,
        &PATTERNS,
    );
    form.number(ui, &parameter::CELLS_SIZE, &mut cells.size_px);
    form.number(ui, &parameter::CELLS_OFFSET, &mut cells.offset);
    let mut colours = cells.colours.clone();
    let mut removed = None;
    let can_remove = colours.len() > 1;
    for (index, entry) in colours.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.separator();
            ui.horizontal(|ui| {
                ui.allocate_ui_with_layout(
                    egui::vec2(ui.available_width() - theme::ROW_HEIGHT - theme::GAP, 0.0),
                    egui::Layout::top_down(egui::Align::Min),
                    |ui| {
                        form.colour(
                            ui,
                            "Cell colour",
                            "One of the colours that the cells draw.",
                            &mut entry.colour.value,
                        );
                        form.number(ui, &parameter::COLOUR_WEIGHT, &mut entry.weight);
                    },
                );
                if form.button(
                    ui,
                    Icon::Delete,
                    "Remove colour",
                    "Remove this colour.",
                    can_remove,
                ) {
                    removed = Some(index);
                }
            });
        });
    }
    if let Some(index) = removed {
        colours.remove(index);
    }
    if form.note(
        ui.add_enabled(
            colours.len() < Weighted::MAX_COLOURS,
            egui::Button::new("Add colour"),
        )
        .clicked(),
        "Add colour",
    ) {
        colours.push(WeightedColour {
            colour: cells.mean_colour().into(),
            weight: 1.0,
        });
    }
    // A cell must have something to draw.
    if colours.iter().any(|entry| entry.weight > 0.0) {
        cells.colours = colours;
    }
}
