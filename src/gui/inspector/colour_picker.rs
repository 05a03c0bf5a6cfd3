//! A swatch that opens a saturation and value square over a hue strip.
//!
//! egui's own picker has a row of number formats that mean nothing to a painter.

use egui::ecolor::HsvaGamma;
use egui::{Color32, Rect, Response, Sense, Ui, Vec2, vec2};

use crate::foundation::Rgb;
use crate::gui::widgets;

pub fn button(ui: &mut Ui, colour: &mut Rgb) -> Response {
    let button = egui::Button::new("")
        .fill(widgets::colour32(*colour))
        .min_size(ui.spacing().interact_size);
    let response = ui.add(button.stroke(ui.visuals().window_stroke));
    let popup =
        egui::Popup::menu(&response).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| picker(ui, colour));
    response
}

fn picker(ui: &mut Ui, colour: &mut Rgb) {
    const STEPS: u8 = 36;
    // Greys have no hue, so keep the last HSV value for as long as it gives this colour.
    let memory = ui.scope_id().with("shade");
    let remembered = ui
        .data(|data| data.get_temp::<HsvaGamma>(memory))
        .filter(|shade| rgb(*shade) == *colour);
    let mut shade = remembered.unwrap_or_else(|| widgets::colour32(*colour).into());
    let steps = || (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));

    let (square, picked) = field(ui, vec2(220.0, 150.0), "Shade");
    if let Some(at) = picked {
        (shade.s, shade.v) = (at.x, 1.0 - at.y);
    }
    let (strip, picked_hue) = field(ui, vec2(220.0, 16.0), "Hue");
    shade.h = picked_hue.map_or(shade.h, |at| at.x);
    if picked.or(picked_hue).is_some() {
        *colour = rgb(shade);
    }
    ui.data_mut(|data| data.insert_temp(memory, shade));

    for row in 0..square.height() as u16 / 2 {
        let top = square.top() + 2.0 * f32::from(row);
        let v = 1.0 - (top - square.top()) / square.height();
        let band = Rect::from_x_y_ranges(square.x_range(), top..=top + 2.0);
        let colours: Vec<_> = steps().map(|s| rgb(HsvaGamma { s, v, ..shade })).collect();
        widgets::paint_gradient(ui, band, &colours);
    }
    let (s, v, a) = (1.0, 1.0, 1.0);
    let hues: Vec<_> = steps().map(|h| rgb(HsvaGamma { h, s, v, a })).collect();
    widgets::paint_gradient(ui, strip, &hues);
    let painter = ui.painter();
    for centre in [
        square.lerp_inside(vec2(shade.s, 1.0 - shade.v)),
        strip.lerp_inside(vec2(shade.h, 0.5)),
    ] {
        painter.circle_stroke(centre, 6.0, (3.0, Color32::BLACK));
        painter.circle_stroke(centre, 6.0, (1.5, Color32::WHITE));
    }
}

/// An area to click or drag in, and how far across and down it the pointer is held.
fn field(ui: &mut Ui, size: Vec2, name: &str) -> (Rect, Option<Vec2>) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ColorWell, true, name));
    ui.add_space(4.0);
    let pointer = response.interact_pointer_pos();
    (rect, pointer.map(|at| (rect.clamp(at) - rect.min) / size))
}

fn rgb(shade: HsvaGamma) -> Rgb {
    let [red, green, blue, _] = Color32::from(shade).to_array();
    Rgb([red, green, blue])
}
