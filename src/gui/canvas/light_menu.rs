use egui::Ui;

use crate::gui::state::settings::Settings;
use crate::gui::widgets;
use crate::gui::widgets::number_field::NumberField;
use crate::model::Description;
use crate::preview::Light;

/// The sun and the contour lines. Neither is in any saved texture.
pub fn show(ui: &mut Ui, settings: &mut Settings, description: &Description) {
    let button = ui
        .button("Light")
        .on_hover_text("Move the sun, or draw contour lines. Exports have no light in them.");
    egui::Popup::from_toggle_button_response(&button)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            let light = &mut settings.light;
            ui.spacing_mut().slider_width = 140.0;
            egui::Grid::new("sun").num_columns(2).show(ui, |ui| {
                for (label, help, degrees, range) in [
                    (
                        "Sun direction",
                        "Clockwise from north.",
                        &mut light.azimuth_degrees,
                        0.0..=360.0,
                    ),
                    (
                        "Sun height",
                        "A low sun casts long shadows.",
                        &mut light.elevation_degrees,
                        Light::ELEVATIONS,
                    ),
                ] {
                    ui.label(label).on_hover_text(help);
                    NumberField::new(degrees, range)
                        .unit("°")
                        .beside_slider(ui, label, false)
                        .on_hover_text(help);
                    ui.end_row();
                }
            });
            ui.checkbox(&mut light.casts_shadows, "Cast shadows");
            ui.checkbox(&mut light.darkens_hollows, "Darken hollows")
                .on_hover_text("Ambient occlusion: hollows get less of the sky.");
            ui.horizontal(|ui| {
                ui.label("Contour lines");
                ui.selectable_value(&mut settings.contour_lines, None, "None");
                for lines in [10, 25, 60] {
                    ui.selectable_value(
                        &mut settings.contour_lines,
                        Some(lines),
                        widgets::distance_text(Settings::contour_interval_m(description, lines)),
                    );
                }
            });
            if ui
                .add_enabled(
                    settings.light != Light::default(),
                    egui::Button::new("Reset the light"),
                )
                .clicked()
            {
                settings.light = Light::default();
            }
        });
}
