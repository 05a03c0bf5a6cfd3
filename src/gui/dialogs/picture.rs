use super::frame::{self, Answer, buttons_beside, grid, modal};
use crate::foundation::{Sampling, Size};
use crate::gui::commands::PictureChoice;
use crate::gui::scene::Capture;
use crate::gui::widgets::{self, NumberField};
use crate::model::Landscape;
use crate::preview::{Look, View};

impl PictureChoice {
    pub fn show(&mut self, ctx: &egui::Context, landscape: &Landscape) -> Answer<Self> {
        modal(ctx, "Save a picture of the land", 460.0, |ui| {
            ui.weak("The whole land from above, with the view, light and contour lines that it has now.");
            grid(ui, |ui| {
                let size = self.size(landscape);
                let spacing_px = Sampling::stretched(landscape.size(), size).spacing_px();
                let spacing = widgets::distance_text(spacing_px * landscape.cell_size_m());
                let field = NumberField::new(&mut self.longer_side, 2..=Size::MAX_OUTPUT_SIDE);
                frame::row(
                    ui,
                    "Longer side",
                    &format!("{size} pixels, each {spacing}"),
                    |ui| {
                        field.show(ui, "Longer side");
                    },
                );
                if matches!(self.look.view, View::Lit | View::TintedHeights) {
                    let usual = landscape.exaggeration();
                    let factor = self.look.exaggeration.get_or_insert(usual);
                    let field = NumberField::new(factor, Look::EXAGGERATIONS)
                        .decimals(1)
                        .speed(0.05)
                        .unit("×");
                    frame::row(
                        ui,
                        "Exaggeration",
                        "of the heights, for the shading",
                        |ui| {
                            field.show(ui, "Exaggeration");
                        },
                    );
                }
            });
            buttons_beside(ui, "Save…", true, |_| {}).map(|()| *self)
        })
    }
}

pub fn view_size(ctx: &egui::Context, size: &mut Size) -> Answer<Size> {
    modal(ctx, "Save the 3D view", 460.0, |ui| {
        ui.weak("From the same place and at the same quality. A larger picture shows more detail, and a wider one more to the sides.");
        grid(ui, |ui| {
            for (label, side) in [("Width", &mut size.width), ("Height", &mut size.height)] {
                frame::row(ui, label, "pixels", |ui| {
                    NumberField::new(side, 16..=Capture::MOST_SIDE).show(ui, label);
                });
            }
        });
        buttons_beside(ui, "Save…", true, |_| {}).map(|()| *size)
    })
}
