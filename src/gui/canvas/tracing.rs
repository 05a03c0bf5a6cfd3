//! A translucent reference picture over the map, for tracing.

use std::path::PathBuf;

use egui::{Align2, Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, vec2};

use super::overlays::FULL_UV;
use super::pane::Pane;
use crate::files::{Error, Sketch};
use crate::gui::task::Task;
use crate::gui::widgets::icon::Icon;
use crate::gui::widgets::number_field::NumberField;
use crate::gui::{theme, widgets};
use crate::model::Point;

#[derive(Default)]
pub struct Tracing {
    loading: Option<Task<Result<ColorImage, Error>>>,
    texture: Option<TextureHandle>,
    percent: f32,
}

impl Tracing {
    pub fn load(&mut self, ctx: &egui::Context, path: PathBuf) {
        let max_side = ctx.input(|i| i.max_texture_side).min(4096) as u32;
        self.loading = Some(Task::spawn(ctx, move || {
            let pixels = Sketch::read(&path)?.reduced(max_side);
            let size = [pixels.region().width(), pixels.region().height()];
            let bytes = pixels.cells().as_flattened();
            Ok(ColorImage::from_rgba_unmultiplied(size, bytes))
        }));
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Draws the picture fitted to the map, and its controls. Returns the error if loading it failed.
    pub fn show(&mut self, ui: &Ui, pane: &Pane) -> Option<String> {
        if let Some(outcome) = self.loading.as_ref().and_then(Task::poll) {
            self.loading = None;
            match outcome.and_then(|image| image.map_err(|error| error.to_string())) {
                Ok(image) => {
                    let options = TextureOptions::LINEAR;
                    self.texture = Some(ui.ctx().load_texture("tracing", image, options));
                    self.percent = 50.0;
                }
                Err(reason) => return Some(reason),
            }
        }
        let texture = self.texture.as_ref()?;
        let [width, height] = pane.camera.map_size().sides().map(f64::from);
        let map = Rect::from_min_max(
            pane.on_screen(Point::new(-0.5, -0.5)),
            pane.on_screen(Point::new(width - 0.5, height - 0.5)),
        );
        let size = texture.resolution_vec2() * (map.size() / texture.resolution_vec2()).min_elem();
        let rect = Rect::from_center_size(map.center(), size);
        let tint = Color32::WHITE.gamma_multiply(self.percent / 100.0);
        pane.painter.image(texture.id(), rect, FULL_UV, tint);

        let area = egui::Area::new(egui::Id::unique("tracing"))
            .pivot(Align2::LEFT_TOP)
            .fixed_pos(pane.rect.min + vec2(theme::GAP, theme::GAP));
        area.show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label("Tracing");
                    NumberField::new(&mut self.percent, 0..=100)
                        .unit("%")
                        .beside_slider(ui, "Opacity", false);
                    let height = theme::ROW_HEIGHT;
                    let close =
                        widgets::icon_button(ui, Icon::Close, "Stop tracing", height, false);
                    if close.on_hover_text("Take the picture away.").clicked() {
                        self.texture = None;
                    }
                })
            });
        });
        None
    }
}
