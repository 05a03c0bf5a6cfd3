use egui::{Align, Layout, Ui};
use strum::VariantArray;

use crate::editing::{Family, Tool, Toolbox};
use crate::gui::commands::{Action, Command};
use crate::gui::state::{Document, Panes};
use crate::gui::widgets::Icon;
use crate::gui::{theme, widgets};

pub fn tools(ui: &mut Ui, chosen: Tool, actions: &mut Vec<Action>) {
    let in_strip = || {
        Tool::VARIANTS
            .iter()
            .filter(|tool| tool.in_strip() == **tool)
    };
    // In a low window the buttons shrink, so that all of them fit.
    let side = ((ui.available_height() - 20.0) / in_strip().count() as f32 - 3.0)
        .clamp(20.0, 31.0)
        .floor();
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.vertical_centered(|ui| {
        for &first in in_strip() {
            if first.spec().starts_group {
                ui.separator();
            }
            // A family's button shows its tool that is in use.
            let tool = if chosen.in_strip() == first {
                chosen
            } else {
                first
            };
            let command = Command::Tool(tool);
            let button = widgets::icon_button(
                ui,
                Icon::Tool(tool),
                command.spec().label,
                side,
                tool == chosen,
            );
            let tooltip = |ui: &mut Ui| {
                command.tooltip(ui);
                if tool.spec().family != Family::Paint {
                    let others: Vec<_> = tool
                        .relatives()
                        .filter(|other| *other != tool)
                        .map(|other| other.spec().label)
                        .collect();
                    ui.weak(format!("Also here: {}.", others.join(", ")));
                }
            };
            if button.on_hover_ui(tooltip).clicked() {
                actions.push(command.into());
            }
        }
    });
}

pub fn tool_options(
    ui: &mut Ui,
    document: &Document,
    toolbox: &mut Toolbox,
    panes: &mut Panes,
    actions: &mut Vec<Action>,
) {
    let description = &document.landscape().description;
    let spec = toolbox.tool().spec();
    let painted =
        (spec.subject)(&toolbox.options, description).and_then(|id| description.terrain(id));
    ui.horizontal(|ui| {
        ui.set_height(theme::ROW_HEIGHT);
        // A fixed width keeps the size slider still when the terrain changes.
        let size = egui::vec2(150.0, theme::ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.weak(spec.verb);
            if let Some(terrain) = painted {
                widgets::swatch(ui, terrain.map_colour);
                ui.add(egui::Label::new(&terrain.name).truncate());
            }
        });
        super::options::show(
            ui,
            toolbox.controls(description),
            &mut toolbox.options,
            description,
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            widgets::command_icon(ui, Icon::Redo, Command::Redo, actions);
            widgets::command_icon(ui, Icon::Undo, Command::Undo, actions);
            ui.separator();
            let size = egui::vec2(148.0, theme::ROW_HEIGHT);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                panes.switches(ui, |ui, label, is_shown| {
                    let button = egui::Button::new(label).selected(is_shown);
                    ui.add_sized([48.0, theme::ROW_HEIGHT], button)
                });
            });
        });
    });
}
