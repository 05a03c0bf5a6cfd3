//! A bar of a texture's colours over all heights or slopes, with handles to drag.
//!
//! Handles on the bar move the line between two ranges. The bracket below it is the chosen range,
//! and its ends move one limit each.

use egui::{Align2, Color32, CursorIcon, Rect, Response, Sense, StrokeKind, Ui, Vec2, pos2, vec2};

use super::form::Form;
use crate::editing::textures::{self, thousandths};
use crate::gui::{theme, widgets};
use crate::model::{ColourRange, Measure, Ranged};

pub const MOVE_LINE: &str = "Colour line";

const BAR_HEIGHT: f32 = 24.0;
const HANDLE_WIDTH: f32 = 8.0;

pub fn show(ui: &mut Ui, form: &mut Form, ranged: &mut Ranged, chosen: &mut usize, height: f64) {
    let (area, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), BAR_HEIGHT + 38.0),
        Sense::hover(),
    );
    let inset = vec2(HANDLE_WIDTH / 2.0 + 1.0, 4.0);
    let bar = Bar(
        Rect::from_min_size(
            area.min + inset,
            vec2(area.width() - 2.0 * inset.x, BAR_HEIGHT),
        ),
        ranged.measure.most(),
    );

    colours(ui, &bar, ranged, chosen, height);
    lines(ui, form, &bar, ranged, chosen);
    limits(ui, form, &bar, &mut ranged.ranges[*chosen]);
    for (end, corner) in [(0.0, Align2::LEFT_BOTTOM), (bar.1, Align2::RIGHT_BOTTOM)] {
        let text = form.measure_text(ranged.measure, end);
        let font = egui::TextStyle::Small.resolve(ui.style());
        ui.painter().text(
            corner.pos_in_rect(&area),
            corner,
            text,
            font,
            ui.visuals().weak_text_color(),
        );
    }
}

fn colours(ui: &Ui, bar: &Bar, ranged: &Ranged, chosen: &mut usize, height: f64) {
    let whole = ui.interact(bar.0, ui.scope_id().with("bar"), Sense::CLICK);
    if let Some(height) = bar.pointed(&whole).filter(|_| whole.clicked()) {
        let mut layers = ranged.order().into_iter().zip(ranged.layers());
        *chosen = layers
            .rfind(|(_, (_, fade))| fade.cover(height as f32) >= 0.5)
            .map_or(*chosen, |(index, _)| index);
    }
    whole.on_hover_text(
        "The colours from lowest to highest, or from level to sheer. Click one to choose its range.",
    );
    let layers = ranged.layers();
    let colours: Vec<_> = (0..=200)
        .map(|step| (f64::from(step) / 200.0 * bar.1) as f32)
        .map(|at| {
            Ranged::mean_colour(
                &layers,
                at,
                if ranged.measure == Measure::Height {
                    at
                } else {
                    height as f32
                },
            )
        })
        .collect();
    ui.painter().add(widgets::gradient(
        &colours,
        [bar.0.left_top(), bar.0.left_bottom()],
        vec2(bar.0.width(), 0.0),
    ));
    ui.painter()
        .rect_stroke(bar.0, 0, ui.visuals().window_stroke, StrokeKind::Outside);
}

fn lines(ui: &Ui, form: &mut Form, bar: &Bar, ranged: &mut Ranged, chosen: &mut usize) {
    for (rank, pair) in ranged.order().windows(2).enumerate() {
        let line = textures::boundary(ranged, pair[0], pair[1]);
        let rect = Rect::from_center_size(
            pos2(bar.x(line), bar.0.center().y),
            vec2(HANDLE_WIDTH, BAR_HEIGHT + 6.0),
        );
        let name = format!("Line {}", rank + 1);
        let handle = handle(
            ui,
            rect,
            &name,
            "Drag to move the line between these two colours.",
        );
        if handle.is_pointer_button_down_on() {
            *chosen = pair[1];
        }
        if let Some(height) = bar.dragged_to(&handle) {
            textures::move_boundary(ranged, pair[0], pair[1], height);
            form.note(true, MOVE_LINE);
        }
    }
}

fn limits(ui: &Ui, form: &mut Form, bar: &Bar, range: &mut ColourRange) {
    let y = bar.0.bottom() + 12.0;
    ui.painter().hline(
        bar.x(range.bottom)..=bar.x(range.top),
        y,
        (4.0, theme::ACCENT),
    );
    // The two ends sit either side of their limits, so both can be reached when they meet.
    let end = |height: f64, side: f32| {
        Rect::from_center_size(
            pos2(bar.x(height) + side * 2.0, y),
            vec2(HANDLE_WIDTH, 12.0),
        )
    };
    let start = handle(
        ui,
        end(range.bottom, -1.0),
        "Range start",
        "Drag to move where the chosen range starts.",
    );
    let finish = handle(
        ui,
        end(range.top, 1.0),
        "Range end",
        "Drag to move where the chosen range ends.",
    );
    if let Some(height) = bar.dragged_to(&start) {
        range.bottom = height.min(range.top);
    }
    if let Some(height) = bar.dragged_to(&finish) {
        range.top = height.max(range.bottom);
    }
    form.note(start.dragged() || finish.dragged(), "Range limit");
}

/// Where it is, and what its right end stands for.
struct Bar(Rect, f64);

impl Bar {
    fn x(&self, height: f64) -> f32 {
        egui::lerp(self.0.x_range(), (height / self.1) as f32)
    }

    fn pointed(&self, response: &Response) -> Option<f64> {
        let share = (response.interact_pointer_pos()?.x - self.0.left()) / self.0.width();
        Some(thousandths(f64::from(share) * self.1).clamp(0.0, self.1))
    }

    /// A click alone moves nothing.
    fn dragged_to(&self, handle: &Response) -> Option<f64> {
        self.pointed(handle)
            .filter(|_| handle.dragged() && handle.drag_delta() != Vec2::ZERO)
    }
}

fn handle(ui: &Ui, rect: Rect, name: &str, help: &str) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Splitter, true, name));
    let fill = if response.hovered() || response.dragged() {
        theme::ACCENT
    } else {
        Color32::WHITE
    };
    ui.painter().rect(
        rect.shrink2(vec2(1.0, 0.0)),
        2,
        fill,
        (1.0, Color32::from_gray(40)),
        StrokeKind::Outside,
    );
    response
        .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
        .on_hover_text(help)
}
