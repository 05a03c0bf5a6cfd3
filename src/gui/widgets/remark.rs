//! A validation message under a field. The next click, key or scroll dismisses it.

use egui::{Context, Event, Id, Rect, Response};

use crate::gui::theme;

#[derive(Clone)]
struct Remark {
    text: String,
    field: Rect,
    frame: u64,
}

fn id() -> Id {
    Id::unique("remark")
}

pub fn make(field: &Response, text: String) {
    let remark = Remark {
        text,
        field: field.rect,
        frame: field.ctx.cumulative_frame_nr(),
    };
    field.ctx.data_mut(|data| data.insert_temp(id(), remark));
}

/// Call once a frame, after the fields are drawn.
pub fn show(ctx: &Context) {
    let Some(remark) = ctx.data(|data| data.get_temp::<Remark>(id())) else {
        return;
    };
    let is_press = |event: &Event| {
        matches!(
            event,
            Event::Key { pressed: true, .. }
                | Event::PointerButton { pressed: true, .. }
                | Event::MouseWheel { .. }
        )
    };
    if remark.frame < ctx.cumulative_frame_nr()
        && ctx.input(|input| input.events.iter().any(is_press))
    {
        return ctx.data_mut(|data| data.remove::<Remark>(id()));
    }
    let area = egui::Area::new(id())
        .order(egui::Order::Tooltip)
        .interactable(false)
        .fixed_pos(remark.field.left_bottom() + egui::vec2(0.0, theme::GAP / 2.0));
    area.show(ctx, |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_max_width(280.0);
            ui.colored_label(ui.visuals().warn_fg_color, remark.text);
        });
    });
}
