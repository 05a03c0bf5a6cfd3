use egui::{Align, Layout, Slider, Ui};
use strum::VariantArray;

use crate::editing::{Brush, Shape, Tool, Toolbox};
use crate::gui::action::Action;
use crate::gui::command::Command;
use crate::gui::document::Document;
use crate::gui::icon::Icon;
use crate::gui::number_field::NumberField;
use crate::gui::panes::Panes;
use crate::gui::{theme, widgets};

pub fn tools(ui: &mut Ui, chosen: Tool, actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing.y = 3.0;
    for &tool in Tool::VARIANTS {
        if matches!(tool, Tool::Line | Tool::Select) {
            ui.separator();
        }
        let (command, icon) = Command::of_tool(tool);
        let button = widgets::icon_button(ui, icon, command.spec().label, 31.0, tool == chosen);
        if button.on_hover_ui(|ui| command.tooltip(ui)).clicked() {
            actions.push(command.into());
        }
    }
}

pub fn tool_options(
    ui: &mut Ui,
    document: &Document,
    toolbox: &mut Toolbox,
    panes: &mut Panes,
    actions: &mut Vec<Action>,
) {
    let description = &document.landscape().description;
    let painted = match toolbox.tool {
        Tool::Eraser => Some(description.background()),
        Tool::Mix | Tool::Select | Tool::Measure => None,
        _ => description.terrain(toolbox.terrain(description)),
    };
    ui.horizontal(|ui| {
        ui.set_height(theme::ROW_HEIGHT);
        // A fixed width keeps the size slider still when the terrain changes.
        let size = egui::vec2(150.0, theme::ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.weak(match toolbox.tool {
                Tool::Eraser => "Erase to",
                Tool::Fill => "Fill with",
                Tool::Picker => "Picked",
                Tool::Mix => "Paint a mix",
                Tool::Select => "Select and move",
                Tool::Measure => "Measure",
                _ => "Paint",
            });
            if let Some(terrain) = painted {
                widgets::swatch(ui, terrain.map_colour);
                ui.add(egui::Label::new(&terrain.name).truncate());
            }
        });
        if toolbox.tool.uses_brush() {
            ui.separator();
            brush_options(ui, &mut toolbox.brush, description.cell_size_m);
        }
        super::options::show(ui, toolbox, description);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let editor = &document.editor;
            widgets::command_icon(
                ui,
                Icon::Redo,
                Command::Redo,
                editor.redo_label().is_some(),
                actions,
            );
            widgets::command_icon(
                ui,
                Icon::Undo,
                Command::Undo,
                editor.undo_label().is_some(),
                actions,
            );
            ui.separator();
            ui.allocate_ui_with_layout(
                egui::vec2(148.0, theme::ROW_HEIGHT),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    panes.switches(ui, |ui, label, is_shown| {
                        ui.add_sized(
                            [48.0, theme::ROW_HEIGHT],
                            egui::Button::new(label).selected(is_shown),
                        )
                    });
                },
            );
        });
    });
}

fn brush_options(ui: &mut Ui, brush: &mut Brush, cell_size_m: f64) {
    // In a narrow window, the buttons beside these need the room.
    let is_roomy = ui.available_width() > 1000.0;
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
    let help = "The brush's width in map pixels. [ and ] change it while you paint.";
    ui.weak("Size").on_hover_text(help);
    ui.spacing_mut().slider_width = if is_roomy { 160.0 } else { 90.0 };
    let slider = Slider::new(&mut brush.size_px, 1..=1024)
        .logarithmic(true)
        .smart_aim(false);
    let slider = slider
        .clamping(egui::SliderClamping::Edits)
        .show_value(false);
    ui.add(slider)
        .accessible_name("Brush size")
        .on_hover_text(help);
    let number = NumberField::new(&mut brush.size_px, 1..=Brush::MAX_SIZE_PX)
        .unit(" px")
        .on_pixels_of(cell_size_m);
    ui.add_sized([64.0, theme::ROW_HEIGHT - 2.0], number)
        .accessible_name("Brush size value")
        .on_hover_text(help);
    if is_roomy {
        ui.add_sized(
            [56.0, theme::ROW_HEIGHT],
            egui::Label::new(
                egui::RichText::new(widgets::distance_text(
                    f64::from(brush.size_px) * cell_size_m,
                ))
                .weak(),
            ),
        );
    }
}
