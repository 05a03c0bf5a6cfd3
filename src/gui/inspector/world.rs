//! The World page.

use egui::Ui;

use super::form::{self, Form};
use crate::editing::{Scale, scale};
use crate::foundation::Size;
use crate::gui::widgets;
use crate::model::Description;
use crate::model::parameter::{self, Parameter};

const WIDTH: Parameter = Parameter {
    label: "World width",
    help: "Metres along the map's longer side. It sets the pixel size.",
    allowed: Scale::METRES,
    ..parameter::CELL_SIZE
};

pub fn show(
    ui: &mut Ui,
    form: &mut Form,
    draft: &mut Description,
    size: Size,
    frees_slopes: &mut bool,
) {
    let old = Scale::of(draft, size);
    let (mut new, mut cell_size_m, mut span) = (old, draft.cell_size_m, draft.span);
    form.number(ui, &WIDTH, &mut new.width_m);
    if form.number(ui, &parameter::CELL_SIZE, &mut cell_size_m) {
        new.width_m *= cell_size_m / draft.cell_size_m;
    }
    if form.number(ui, &parameter::MAX_HEIGHT, &mut span.max_m) {
        new.peak_m += span.max_m - draft.span.max_m;
    }
    let mut keeps_slopes = !*frees_slopes;
    let help = "Width and height change together, so the painted land looks the same at its new size. Sculpting and paths keep their metres.";
    ui.checkbox(&mut keeps_slopes, "Keep the slopes")
        .on_hover_text(help);
    *frees_slopes = !keeps_slopes;
    if keeps_slopes {
        new = Scale {
            width_m: new.width_m * (new.peak_m / old.peak_m),
            peak_m: new.peak_m * (new.width_m / old.width_m),
        };
    }
    if new != old && new.peak_m > 0.0 {
        new.apply(draft, size);
    }
    let extent = widgets::extent_text(size, draft.cell_size_m);
    form::note(ui, &format!("The map is {size} pixels: {extent}."));
    ui.separator();
    if form.number(ui, &parameter::MIN_HEIGHT, &mut span.min_m) {
        scale::move_floor(draft, span.min_m);
    }
    form.number(ui, &parameter::SMOOTHING, &mut draft.smoothing_px);
    let mut seed = draft.seed as f64;
    if form.number(ui, &parameter::SEED, &mut seed) {
        draft.seed = seed as i64;
    }
}
