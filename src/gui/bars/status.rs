use egui::{Align, Label, Layout, RichText, Ui, vec2};

use crate::editing::Tool;
use crate::gui::canvas::Canvas;
use crate::gui::commands::action::{Action, ExportAction};
use crate::gui::commands::command::Command;
use crate::gui::widgets::icon::Icon;
use crate::gui::{theme, widgets};
use crate::model::Landscape;

pub struct Status<'a> {
    pub tool: Tool,
    pub news: Option<&'a str>,
    pub export_progress: Option<f32>,
}

pub fn status(
    ui: &mut Ui,
    status: &Status,
    canvas: &Canvas,
    landscape: &Landscape,
    actions: &mut Vec<Action>,
) {
    let row = vec2(ui.available_width(), theme::ROW_HEIGHT);
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        widgets::command_icon(ui, Icon::Fit, Command::Fit, true, actions);
        let percent = 100.0 * canvas.camera.zoom() * f64::from(ui.pixels_per_point());
        cell(ui, 44.0, format!("{percent:.0}%"));
        ui.separator();
        let [position, terrain, height, slope] = readings(canvas, landscape);
        for (width, text) in [
            (62.0, slope),
            (56.0, height),
            (84.0, terrain),
            (84.0, position),
        ] {
            cell(ui, width, text);
        }
        ui.separator();
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            message(ui, status, canvas, actions);
        });
    });
}

/// Of a fixed width, so that nothing jitters as the pointer moves.
fn cell(ui: &mut Ui, width: f32, text: String) {
    let size = vec2(width, theme::ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.add(Label::new(text).truncate());
    });
}

/// The position, terrain, height and slope under the pointer.
fn readings(canvas: &Canvas, landscape: &Landscape) -> [String; 4] {
    let Some((x, y)) = canvas.pointed_pixel() else {
        return Default::default();
    };
    let description = &landscape.description;
    let terrain = description
        .terrain(landscape.map.get(x, y))
        .map(|terrain| terrain.name.clone());
    let (height, slope) =
        canvas
            .measure(x, y)
            .map_or_else(Default::default, |(metres, degrees)| {
                (
                    widgets::height_text(metres, description.span.length_m()),
                    format!("{degrees:.0}° slope"),
                )
            });
    [
        format!("{x}, {y}"),
        terrain.unwrap_or_default(),
        height,
        slope,
    ]
}

fn message(ui: &mut Ui, status: &Status, canvas: &Canvas, actions: &mut Vec<Action>) {
    let bar = |share| {
        egui::ProgressBar::new(share)
            .desired_width(120.0)
            .desired_height(6.0)
    };
    if let Some(share) = status.export_progress {
        ui.label("Writing files");
        ui.add(bar(share));
        let cancel =
            widgets::icon_button(ui, Icon::Close, "Stop writing", theme::ROW_HEIGHT, false);
        if cancel
            .on_hover_text("Stop, and leave the files as they were")
            .clicked()
        {
            actions.push(ExportAction::CancelAll.into());
        }
    } else if let Some(share) = canvas.slow_progress() {
        ui.weak("Generating");
        ui.add(bar(share));
    } else if let Some(shallow) = canvas.shallow_water().filter(|_| status.news.is_none()) {
        let floor_m = shallow.floor_m;
        if ui
            .button(format!("Lower the floor to {floor_m} m"))
            .on_hover_text("Makes room below the land, which stays where it is.")
            .clicked()
        {
            actions.push(Action::MoveFloor { floor_m });
        }
        ui.add(
            Label::new(
                RichText::new(format!("{} has no room for its depth.", shallow.name))
                    .color(ui.visuals().warn_fg_color),
            )
            .truncate(),
        );
    } else {
        let text = status.news.map_or_else(
            || RichText::new(hint(status.tool, canvas)).weak(),
            RichText::new,
        );
        ui.add(Label::new(text).truncate());
    }
}

fn hint(tool: Tool, canvas: &Canvas) -> &'static str {
    if canvas.scene.walker().is_some() {
        "W, A, S, D: walk. Drag: look around. Shift: run. Wheel: speed. Esc: stop."
    } else if canvas.is_scene_active {
        "Drag to use the tool. Right-drag: orbit. Shift+right-drag: pan. Wheel: zoom. W: walk."
    } else {
        tool.spec().hint
    }
}
