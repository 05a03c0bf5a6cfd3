//! The row that names the engine layer of a terrain or a range.

use egui::Ui;

use super::form::{self, Form};
use super::row::row;
use crate::gui::theme;
use crate::model::Materials;

const HELP: &str = "The layer of the splat, weight and control maps that it goes to. Terrains and ranges with the same \
    material share one layer. It does not change the colours.\n\nIn the XML: material";

/// `inherited` is the placeholder shown while the field is empty.
pub fn show(
    ui: &mut Ui,
    form: &mut Form,
    label: &'static str,
    material: &mut Option<String>,
    inherited: &str,
) {
    let saved = material.clone().unwrap_or_default();
    let name = form::while_typing(ui, "material", &saved, |ui, name| {
        row(ui, label, HELP, |ui| {
            let field = egui::TextEdit::singleline(name)
                .hint_text(inherited)
                .char_limit(200)
                .desired_width(ui.available_width() - 5.0 * theme::GAP - 2.0);
            ui.add(field).accessible_name(label).on_hover_text(HELP);
            let menu = egui::ComboBox::from_id_salt("materials")
                .width(0.0)
                .height(300.0)
                .show_ui(ui, |ui| {
                    ui.set_min_width(120.0);
                    ui.selectable_value(name, String::new(), inherited);
                    for standard in Materials::STANDARD {
                        ui.selectable_value(name, standard.to_owned(), standard);
                    }
                });
            menu.response
                .accessible_name("Usual materials")
                .on_hover_text("The materials of the library's terrains.");
        });
    });
    if form.note(name != saved, label) {
        *material = Some(name).filter(|name| !name.is_empty());
    }
}
