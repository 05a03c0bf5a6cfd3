//! Draws the landscape's tracing over the map, and loads a new one.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align2, Color32, ColorImage, Mesh, TextureHandle, TextureOptions, Ui, pos2, vec2};

use super::pane::Pane;
use crate::files::{self, Error};
use crate::foundation::Size;
use crate::gui::commands::Action;
use crate::gui::task::Task;
use crate::gui::widgets::icon::Icon;
use crate::gui::widgets::number_field::NumberField;
use crate::gui::{theme, widgets};
use crate::model::{Point, Tracing, TracingPicture};

#[derive(Default)]
pub struct TracingLayer {
    loading: Option<Task<Result<TracingPicture, Error>>>,
    texture: Option<(Arc<TracingPicture>, TextureHandle)>,
}

impl TracingLayer {
    pub fn load(&mut self, ctx: &egui::Context, path: PathBuf) {
        self.loading = Some(Task::spawn(ctx, move || files::tracing_picture(&path)));
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// What to do about a picture that has been read.
    pub fn poll(&mut self, map: Size) -> Option<Action> {
        let outcome = self.loading.as_ref()?.poll()?;
        self.loading = None;
        let picture = outcome.and_then(|picture| picture.map_err(|error| error.to_string()));
        Some(picture.map_or_else(Action::Complain, |picture| {
            Action::SetTracing(Some(Tracing::fitted(picture, map)))
        }))
    }

    /// Draws it with its controls.
    pub fn show(
        &mut self,
        ui: &Ui,
        pane: &Pane,
        tracing: Option<&Tracing>,
        percent: &mut f32,
    ) -> Option<Action> {
        self.texture.take_if(|(shown, _)| {
            tracing.is_none_or(|tracing| !Arc::ptr_eq(shown, &tracing.picture))
        });
        let Tracing {
            picture, placement, ..
        } = tracing?;
        let (_, texture) = self.texture.get_or_insert_with(|| {
            let pixels = picture
                .pixels
                .reduced(ui.input(|input| input.max_texture_side) as u32);
            let image = ColorImage::from_rgba_unmultiplied(
                [pixels.region().width(), pixels.region().height()],
                pixels.cells().as_flattened(),
            );
            (
                picture.clone(),
                ui.ctx()
                    .load_texture("tracing", image, TextureOptions::LINEAR),
            )
        });
        let spans = pane.camera.map_size().extent_m(1.0);
        let mut mesh = Mesh::with_texture(texture.id());
        for corner in [[0, 0], [1, 0], [1, 1], [0, 1]] {
            // Its ends are the middles of the outer pixels.
            let [x, y] = [0, 1].map(|axis| {
                let [own, other] =
                    [corner[axis], 1 - corner[axis]].map(|end| placement.ends[axis][end]);
                (own * spans[axis] + 0.5 * (own - other).signum()).clamp(-1e7, 1e7)
            });
            let [u, v] =
                [0, 1].map(|axis| corner[axis ^ usize::from(placement.is_transposed)] as f32);
            mesh.vertices.push(egui::epaint::Vertex {
                pos: pane.on_screen(Point::new(x, y)),
                uv: pos2(u, v),
                color: Color32::WHITE.gamma_multiply(*percent / 100.0),
            });
        }
        mesh.indices = vec![0, 1, 2, 0, 2, 3];
        let map = egui::Rect::from_min_max(
            pane.on_screen(Point::new(-0.5, -0.5)),
            pane.on_screen(Point::new(spans[0] + 0.5, spans[1] + 0.5)),
        );
        pane.painter.with_clip_rect(map).add(mesh);

        let area = egui::Area::new(egui::Id::unique("tracing"))
            .pivot(Align2::LEFT_TOP)
            .fixed_pos(pane.rect.min + vec2(theme::GAP, theme::GAP));
        let mut action = None;
        area.show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label("Tracing");
                    NumberField::new(percent, 0..=100)
                        .unit("%")
                        .beside_slider(ui, "Opacity", false);
                    let close = widgets::icon_button(
                        ui,
                        Icon::Close,
                        "Stop tracing",
                        theme::ROW_HEIGHT,
                        false,
                    );
                    action = close
                        .on_hover_text("Take the picture out of the landscape.")
                        .clicked()
                        .then_some(Action::SetTracing(None));
                })
            });
        });
        action
    }
}
