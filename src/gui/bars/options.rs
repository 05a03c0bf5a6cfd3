//! The tools' options. A button is highlighted while its option is on.

use egui::{Slider, Ui};

use crate::editing::{Brush, Control, Guard, GuardRule, Mix, Options, Shape, Symmetry};
use crate::gui::widgets::{Icon, NumberField};
use crate::gui::{theme, widgets};
use crate::model::Description;

const SYMMETRIES: [(Symmetry, &str); 5] = [
    (Symmetry::None, "No mirror"),
    (Symmetry::WestEast, "West and east"),
    (Symmetry::NorthSouth, "North and south"),
    (Symmetry::Quarters, "All four quarters"),
    (Symmetry::HalfTurn, "Turned about the middle"),
];

const RULES: [(GuardRule, &str, &str); 3] = [
    (GuardRule::Anywhere, "Anywhere", "Paint over any terrain."),
    (
        GuardRule::OnlyOver,
        "Only over",
        "Paint only over the terrains that are ticked.",
    ),
    (
        GuardRule::NeverOver,
        "Never over",
        "Never paint over the terrains that are ticked.",
    ),
];

pub fn show(ui: &mut Ui, controls: &[Control], options: &mut Options, description: &Description) {
    if controls
        .iter()
        .any(|control| !matches!(control, Control::Slider(_) | Control::Level))
    {
        ui.separator();
    }
    for control in controls {
        match control {
            Control::Brush | Control::Size => {
                if *control == Control::Brush {
                    brush_shapes(ui, &mut options.brush);
                }
                brush_size(ui, &mut options.brush, description.cell_size_m);
                ui.separator();
            }
            Control::Slider(_) | Control::Level => {}
            Control::Mix => {
                let help = "The terrains of the mix, and the size of its cells.";
                popup(ui, "Weights", help, false, |ui| {
                    mix(ui, &mut options.mix, description);
                });
            }
            Control::Number(setting) => {
                let mut value = options.get(setting);
                let is_on = value.total_cmp(&setting.default).is_ne();
                popup(ui, setting.label, setting.help, is_on, |ui| {
                    ui.label(setting.help);
                    let field = NumberField::new(&mut value, setting.allowed.clone());
                    let field = field.unit(setting.unit);
                    if field.beside_slider(ui, setting.name, false).changed() {
                        options.set(setting, value);
                    }
                });
            }
            Control::Symmetry => {
                let help = "Paints every stroke on the other side too, for a fair multiplayer map.";
                let is_on = options.symmetry != Symmetry::None;
                popup(ui, "Mirror", help, is_on, |ui| {
                    for (symmetry, label) in SYMMETRIES {
                        ui.radio_value(&mut options.symmetry, symmetry, label);
                    }
                });
            }
            Control::StopAtTracing => {
                if description.tracing.is_some() {
                    let help = "The fill also stops at the ink and the colours of the traced picture, and closes small gaps in its lines.";
                    ui.checkbox(&mut options.stops_at_tracing, "Stop at traced lines")
                        .on_hover_text(help);
                }
            }
            Control::Guard => {
                let help =
                    "Paint only over some terrains, never over them, or beneath roads and rivers.";
                let is_on = options.guard.rule != GuardRule::Anywhere || options.is_beneath_covers;
                popup(ui, "Over", help, is_on, |ui| {
                    let help = "Repaints the ground under roads, rivers and other covers, and leaves them lying on it.";
                    ui.checkbox(&mut options.is_beneath_covers, "Paint beneath covers")
                        .on_hover_text(help);
                    ui.separator();
                    guard(ui, &mut options.guard, description);
                });
            }
        }
    }
}

fn brush_shapes(ui: &mut Ui, brush: &mut Brush) {
    ui.spacing_mut().item_spacing.x = 4.0;
    for (shape, icon, name) in [
        (Shape::Round, Icon::Round, "Round brush"),
        (Shape::Square, Icon::Square, "Square brush"),
        (Shape::Ragged, Icon::Ragged, "Ragged brush, for coasts"),
    ] {
        let button = widgets::icon_button(ui, icon, name, theme::ROW_HEIGHT, brush.shape == shape);
        if button.on_hover_text(name).clicked() {
            brush.shape = shape;
        }
    }
    ui.separator();
}

fn brush_size(ui: &mut Ui, brush: &mut Brush, cell_size_m: f64) {
    // In a narrow window, the buttons beside these need the room.
    let is_roomy = ui.available_width() > 900.0;
    ui.spacing_mut().item_spacing.x = 4.0;
    let help = "The brush's width. [ and ] change it while you paint.";
    ui.weak("Size").on_hover_text(help);
    ui.spacing_mut().slider_width = if is_roomy { 160.0 } else { 90.0 };
    let slider = Slider::new(&mut brush.size_px, 1..=1024)
        .logarithmic(true)
        .smart_aim(false)
        .clamping(egui::SliderClamping::Edits)
        .show_value(false);
    ui.add(slider)
        .accessible_name("Brush size")
        .on_hover_text(help);
    NumberField::new(&mut brush.size_px, 1..=Brush::MAX_SIZE_PX)
        .unit(" px")
        .on_pixels_of(cell_size_m)
        .show_as_value(ui, 72.0, "Brush size")
        .on_hover_text(help);
}

fn guard(ui: &mut Ui, guard: &mut Guard, description: &Description) {
    guard.rule = widgets::segmented(ui, guard.rule, &RULES).unwrap_or(guard.rule);
    egui::ScrollArea::vertical()
        .max_height(360.0)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            for terrain in &description.terrains {
                ui.horizontal(|ui| {
                    widgets::swatch(ui, terrain.map_colour);
                    let mut is_ticked = guard.terrains.contains(terrain.id);
                    if ui.checkbox(&mut is_ticked, &terrain.name).changed() {
                        guard.terrains.toggle(terrain.id);
                        if guard.rule == GuardRule::Anywhere {
                            guard.rule = GuardRule::OnlyOver;
                        }
                    }
                });
            }
        });
}

fn mix(ui: &mut Ui, mix: &mut Mix, description: &Description) {
    let weight = |ui: &mut Ui, name: &str, weight: &mut f64| {
        NumberField::new(weight, 0..=10)
            .decimals(1)
            .beside_slider(ui, &format!("{name} weight"), false)
            .changed()
    };
    let scroll = egui::ScrollArea::vertical().max_height(420.0);
    let grid = egui::Grid::new("mix").num_columns(2).max_col_width(170.0);
    scroll.show(ui, |ui| {
        grid.show(ui, |ui| {
            ui.label("Cell size");
            NumberField::new(&mut mix.cell_px, 1..=512)
                .unit(" px")
                .on_pixels_of(description.cell_size_m)
                .beside_slider(ui, "Cell size", true);
            ui.end_row();
            for terrain in &description.terrains {
                ui.horizontal(|ui| {
                    widgets::swatch(ui, terrain.map_colour);
                    ui.add(egui::Label::new(&terrain.name).truncate());
                });
                let entry = mix.weights.iter().find(|(id, _)| *id == terrain.id);
                let mut own = entry.map_or(0.0, |(_, weight)| *weight);
                if weight(ui, &terrain.name, &mut own) {
                    mix.weights.retain(|(id, _)| *id != terrain.id);
                    mix.weights.push((terrain.id, own));
                }
                ui.end_row();
            }
            ui.label("Leave as it is");
            weight(ui, "Leave as it is", &mut mix.gaps);
            ui.end_row();
        });
    });
}

fn popup(ui: &mut Ui, label: &str, help: &str, is_on: bool, contents: impl FnOnce(&mut Ui)) {
    let button = egui::Button::new(label).selected(is_on);
    let button = ui.add(button).on_hover_text(help);
    egui::Popup::from_toggle_button_response(&button)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            ui.set_width(270.0);
            contents(ui);
        });
}
