//! The World page.

use egui::Ui;

use super::form::{self, Form};
use crate::editing::{Scale, library, scale};
use crate::foundation::Size;
use crate::foundation::noise::Basis;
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
    let help = "Noise that favours no direction. The classic noise has faint streaks along the map's edges. Changing it moves every hill.\n\nIn the XML: equislandscape noise";
    let mut is_isotropic = draft.noise == Basis::Isotropic;
    if form.note(
        ui.checkbox(&mut is_isotropic, "Noise without streaks")
            .on_hover_text(help)
            .changed(),
        "Noise",
    ) {
        draft.noise = if is_isotropic {
            Basis::Isotropic
        } else {
            Basis::Classic
        };
    }
    ui.separator();
    water(ui, form, draft, size);
}

fn water(ui: &mut Ui, form: &mut Form, draft: &mut Description, size: Size) {
    if draft.uses_flow() {
        form.number(ui, &parameter::VALLEYS, &mut draft.valley_px);
    }
    let help =
        "Streams appear by themselves wherever enough land drains through.\n\nIn the XML: streams";
    let mut has_streams = draft.streams.is_some();
    if form.note(
        ui.checkbox(&mut has_streams, "Streams")
            .on_hover_text(help)
            .changed(),
        "Streams",
    ) {
        draft.streams = None;
        if has_streams {
            library::add_streams(draft, size);
        }
    }
    let has_water = draft.stream_terrain().is_some();
    if let Some(streams) = &mut draft.streams {
        form.number(ui, &parameter::CATCHMENT, &mut streams.catchment_km2);
        if !has_water {
            form::note(ui, "They show once the landscape has a terrain of water.");
        }
    }
}
