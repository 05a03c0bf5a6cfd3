//! The tools' options that open from the bar. A button is lit while its option is in force.

use egui::Ui;

use crate::editing::{GuardRule, Mix, Symmetry, Tool, Toolbox};
use crate::gui::number_field::NumberField;
use crate::gui::widgets;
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

pub fn show(ui: &mut Ui, toolbox: &mut Toolbox, description: &Description) {
    if !toolbox.tool.changes_the_map() {
        return;
    }
    ui.separator();
    if toolbox.tool == Tool::Mix {
        popup(
            ui,
            "Weights",
            "The terrains of the mix, and the size of its cells.",
            false,
            |ui| mix(ui, &mut toolbox.mix, description),
        );
    }
    if toolbox.tool.is_freehand() {
        let help =
            "The pointer pulls the brush on a string this long, which evens out a shaky hand.";
        popup(ui, "Steady", help, toolbox.steadiness > 0.0, |ui| {
            ui.label(help);
            NumberField::new(&mut toolbox.steadiness, 0..=100).beside_slider(
                ui,
                "String length",
                false,
            );
        });
    }
    if matches!(toolbox.tool, Tool::Line | Tool::Curve) {
        let help = "How much thinner it starts than it ends, as a river does.";
        popup(ui, "Taper", help, toolbox.taper > 0.0, |ui| {
            ui.label(help);
            let mut percent = 100.0 * toolbox.taper;
            if NumberField::new(&mut percent, 0..=100)
                .unit("%")
                .beside_slider(ui, "Thinner by", false)
                .changed()
            {
                toolbox.taper = percent / 100.0;
            }
        });
    }
    popup(
        ui,
        "Mirror",
        "Paints every stroke on the other side too, for a fair multiplayer map.",
        toolbox.symmetry != Symmetry::None,
        |ui| {
            for (symmetry, label) in SYMMETRIES {
                ui.radio_value(&mut toolbox.symmetry, symmetry, label);
            }
        },
    );
    let guard = &mut toolbox.guard;
    popup(
        ui,
        "Over",
        "Paint only over some terrains, or never over them.",
        guard.rule != GuardRule::Anywhere,
        |ui| {
            guard.rule = widgets::segmented(ui, guard.rule, &RULES).unwrap_or(guard.rule);
            egui::ScrollArea::vertical()
                .max_height(360.0)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    for terrain in &description.terrains {
                        ui.horizontal(|ui| {
                            widgets::swatch(ui, terrain.map_colour);
                            if ui
                                .checkbox(&mut guard.terrains.contains(terrain.id), &terrain.name)
                                .changed()
                            {
                                guard.terrains.toggle(terrain.id);
                                if guard.rule == GuardRule::Anywhere {
                                    guard.rule = GuardRule::OnlyOver;
                                }
                            }
                        });
                    }
                });
        },
    );
}

fn mix(ui: &mut Ui, mix: &mut Mix, description: &Description) {
    let weight = |ui: &mut Ui, name: &str, weight: &mut f64| {
        NumberField::new(weight, 0..=10)
            .decimals(1)
            .beside_slider(ui, &format!("{name} weight"), false)
            .changed()
    };
    egui::ScrollArea::vertical()
        .max_height(420.0)
        .show(ui, |ui| {
            egui::Grid::new("mix")
                .num_columns(2)
                .max_col_width(170.0)
                .show(ui, |ui| {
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
                        let mut own = mix
                            .weights
                            .iter()
                            .find(|(id, _)| *id == terrain.id)
                            .map_or(0.0, |(_, weight)| *weight);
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

fn popup(ui: &mut Ui, label: &str, help: &str, is_in_force: bool, contents: impl FnOnce(&mut Ui)) {
    let button = ui
        .add(egui::Button::new(label).selected(is_in_force))
        .on_hover_text(help);
    egui::Popup::from_toggle_button_response(&button)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            ui.set_width(270.0);
            contents(ui);
        });
}
