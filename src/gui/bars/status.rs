use egui::{Align, Label, Layout, RichText, Ui, vec2};

use crate::editing::{Tool, places};
use crate::gui::canvas::Canvas;
use crate::gui::commands::{Action, Command, ExportAction};
use crate::gui::widgets::{Icon, Lengths};
use crate::gui::{theme, widgets};
use crate::model::{Landscape, Point};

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
        widgets::command_icon(ui, Icon::Fit, Command::Fit, actions);
        let percent = 100.0 * canvas.camera.zoom() * f64::from(ui.pixels_per_point());
        cell(ui, 44.0, format!("{percent:.0}%"));
        ui.separator();
        let [position, terrain, height, slope] = readouts(ui, canvas, landscape);
        cell(ui, 62.0, slope);
        cell(ui, 56.0, height);
        cell(ui, 84.0, terrain);
        cell(ui, 112.0, position);
        ui.separator();
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            message(ui, status, canvas, landscape, actions);
        });
    });
}

/// A readout of fixed width, so that nothing jitters as the pointer moves.
fn cell(ui: &mut Ui, width: f32, text: String) {
    let size = vec2(width, theme::ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.add(Label::new(text).truncate());
    });
}

/// The position, terrain, height and slope under the pointer.
fn readouts(ui: &Ui, canvas: &Canvas, landscape: &Landscape) -> [String; 4] {
    let Some((x, y)) = canvas.pointed_pixel() else {
        return Default::default();
    };
    let description = &landscape.description;
    let terrain = description.terrain(places::terrain_at(
        landscape,
        Point::new(x.into(), y.into()),
    ));
    let name = terrain.map_or_else(String::new, |terrain| {
        // The height is that of the bed.
        let suffix = if terrain.kind.water().is_some() {
            " bed"
        } else {
            ""
        };
        format!("{}{suffix}", terrain.name)
    });
    let texts = canvas.measure(x, y).map(|(metres, degrees)| {
        let height = widgets::height_text(metres, description.span.length_m());
        (height, format!("{degrees:.0}° slope"))
    });
    let (height, slope) = texts.unwrap_or_default();
    let lengths = Lengths::new(ui.ctx(), description.cell_size_m);
    [
        format!(
            "{}, {}",
            lengths.number(x.into(), 0),
            lengths.text(y.into())
        ),
        name,
        height,
        slope,
    ]
}

fn message(
    ui: &mut Ui,
    status: &Status,
    canvas: &Canvas,
    landscape: &Landscape,
    actions: &mut Vec<Action>,
) {
    let bar = |share| {
        egui::ProgressBar::new(share)
            .desired_width(120.0)
            .desired_height(6.0)
    };
    if let Some(share) = status.export_progress {
        ui.label("Writing files");
        ui.add(bar(share));
        let help = "Stop, and leave the files as they were";
        if widgets::row_icon(ui, Icon::Close, "Stop writing", help) {
            actions.push(ExportAction::CancelAll.into());
        }
    } else if let Some(share) = canvas.slow_progress() {
        ui.weak("Generating");
        ui.add(bar(share));
    } else if canvas.is_settling() && status.news.is_none() {
        ui.weak("Water is shaping the land…");
    } else if let Some(shallow) = canvas.shallow_water().filter(|_| status.news.is_none()) {
        let floor_m = shallow.floor_m;
        let help = "Makes room below the land, which stays where it is.";
        if widgets::button(ui, &format!("Lower the floor to {floor_m} m"), help) {
            actions.push(Action::MoveFloor { floor_m });
        }
        let text = RichText::new(format!("{} has no room for its depth.", shallow.name));
        ui.add(Label::new(text.color(ui.visuals().warn_fg_color)).truncate());
    } else if let Some(fault) = canvas
        .paths
        .fault_text(&landscape.description)
        .filter(|_| status.news.is_none())
    {
        ui.add(Label::new(RichText::new(fault).color(ui.visuals().warn_fg_color)).truncate());
    } else {
        let hint = RichText::new(hint(status.tool, canvas)).weak();
        let text = status.news.map_or(hint, RichText::new);
        ui.add(Label::new(text).truncate());
    }
}

fn hint(tool: Tool, canvas: &Canvas) -> &'static str {
    if canvas.scene.is_flying() {
        "W, A, S, D: fly. E, Q: up, down. Drag: look around. Shift: faster. Wheel: speed. Esc: stop."
    } else if canvas.scene.walker().is_some() {
        "W, A, S, D: walk. Drag: look around. Shift: run. Wheel: speed. Esc: stop."
    } else if canvas.is_scene_active {
        "Drag to use the tool. Right-drag: orbit. Shift+right-drag: pan. Wheel: zoom. W: walk."
    } else {
        tool.spec().hint
    }
}
