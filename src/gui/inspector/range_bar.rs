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
    let size = vec2(ui.available_width(), BAR_HEIGHT + 38.0);
    let (area, _) = ui.allocate_exact_size(size, Sense::hover());
    let inset = vec2(HANDLE_WIDTH / 2.0 + 1.0, 4.0);
    let bar_size = vec2(area.width() - 2.0 * inset.x, BAR_HEIGHT);
    let bar = Bar {
        rect: Rect::from_min_size(area.min + inset, bar_size),
        max: ranged.measure.most(),
    };

    colours(ui, &bar, ranged, chosen, height);
    lines(ui, form, &bar, ranged, chosen);
    limits(ui, form, &bar, &mut ranged.ranges[*chosen]);
    for (end, corner) in [(0.0, Align2::LEFT_BOTTOM), (bar.max, Align2::RIGHT_BOTTOM)] {
        let text = form.measure_text(ranged.measure, end);
        let font = egui::TextStyle::Small.resolve(ui.style());
        let (at, colour) = (corner.pos_in_rect(&area), ui.visuals().weak_text_color());
        ui.painter().text(at, corner, text, font, colour);
    }
}

fn colours(ui: &Ui, bar: &Bar, ranged: &Ranged, chosen: &mut usize, height: f64) {
    let whole = ui.interact(bar.rect, ui.scope_id().with("bar"), Sense::CLICK);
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
    let by_height = ranged.measure == Measure::Height;
    let colours: Vec<_> = (0..=200)
        .map(|step| (f64::from(step) / 200.0 * bar.max) as f32)
        .map(|at| Ranged::mean_colour(&layers, at, if by_height { at } else { height as f32 }))
        .collect();
    widgets::paint_gradient(ui, bar.rect, &colours);
    ui.painter()
        .rect_stroke(bar.rect, 0, ui.visuals().window_stroke, StrokeKind::Outside);
}

fn lines(ui: &Ui, form: &mut Form, bar: &Bar, ranged: &mut Ranged, chosen: &mut usize) {
    for (rank, pair) in ranged.order().windows(2).enumerate() {
        let line = textures::boundary(ranged, pair[0], pair[1]);
        let centre = pos2(bar.x(line), bar.rect.center().y);
        let rect = Rect::from_center_size(centre, vec2(HANDLE_WIDTH, BAR_HEIGHT + 6.0));
        let name = format!("Line {}", rank + 1);
        let help = "Drag to move the line between these two colours.";
        let handle = handle(ui, rect, &name, help);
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
    let y = bar.rect.bottom() + 12.0;
    let span = bar.x(range.bottom)..=bar.x(range.top);
    ui.painter().hline(span, y, (4.0, theme::ACCENT));
    // The two ends sit either side of their limits, so both can be reached when they meet.
    let end = |height: f64, side: f32| {
        let centre = pos2(bar.x(height) + side * 2.0, y);
        Rect::from_center_size(centre, vec2(HANDLE_WIDTH, 12.0))
    };
    let help = "Drag to move where the chosen range starts.";
    let start = handle(ui, end(range.bottom, -1.0), "Range start", help);
    let help = "Drag to move where the chosen range ends.";
    let finish = handle(ui, end(range.top, 1.0), "Range end", help);
    if let Some(height) = bar.dragged_to(&start) {
        range.bottom = height.min(range.top);
    }
    if let Some(height) = bar.dragged_to(&finish) {
        range.top = height.max(range.bottom);
    }
    form.note(start.dragged() || finish.dragged(), "Range limit");
}

struct Bar {
    rect: Rect,
    /// The height or slope at the right end.
    max: f64,
}

impl Bar {
    fn x(&self, height: f64) -> f32 {
        egui::lerp(self.rect.x_range(), (height / self.max) as f32)
    }

    fn pointed(&self, response: &Response) -> Option<f64> {
        let share = (response.interact_pointer_pos()?.x - self.rect.left()) / self.rect.width();
        Some(thousandths(f64::from(share) * self.max).clamp(0.0, self.max))
    }

    /// The value under the pointer while the handle is dragged. A click alone moves nothing.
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
    let (rect, outline) = (rect.shrink2(vec2(1.0, 0.0)), (1.0, Color32::from_gray(40)));
    ui.painter()
        .rect(rect, 2, fill, outline, StrokeKind::Outside);
    response
        .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
        .on_hover_text(help)
}
