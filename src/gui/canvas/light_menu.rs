use egui::Ui;

use crate::gui::state::settings::Settings;
use crate::gui::widgets;
use crate::gui::widgets::number_field::NumberField;
use crate::model::Description;
use crate::preview::Light;

/// The menu for the sun and the contour lines. Neither affects exported textures.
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
                let mut angle = |label: &str, help: &str, degrees: &mut f32, range| {
                    ui.label(label).on_hover_text(help);
                    NumberField::new(degrees, range)
                        .unit("°")
                        .beside_slider(ui, label, false)
                        .on_hover_text(help);
                    ui.end_row();
                };
                let help = "Clockwise from north.";
                let azimuth = &mut light.azimuth_degrees;
                angle("Sun direction", help, azimuth, 0.0..=360.0);
                let help = "A low sun casts long shadows.";
                let elevation = &mut light.elevation_degrees;
                angle("Sun height", help, elevation, Light::ELEVATIONS);
            });
            ui.checkbox(&mut light.casts_shadows, "Cast shadows");
            ui.checkbox(&mut light.darkens_hollows, "Darken hollows")
                .on_hover_text("Ambient occlusion: hollows get less of the sky.");
            ui.horizontal(|ui| {
                ui.label("Contour lines");
                ui.selectable_value(&mut settings.contour_lines, None, "None");
                for lines in [10, 25, 60] {
                    let interval_m = Settings::contour_interval_m(description, lines);
                    let label = widgets::distance_text(interval_m);
                    ui.selectable_value(&mut settings.contour_lines, Some(lines), label);
                }
            });
            let is_changed = settings.light != Light::default();
            let reset = egui::Button::new("Reset the light");
            if ui.add_enabled(is_changed, reset).clicked() {
                settings.light = Light::default();
            }
        });
}
