use std::sync::mpsc;

use egui::{
    Align2, Color32, ColorImage, Rect, Response, Sense, StrokeKind, TextureHandle, Ui, pos2, vec2,
};

use crate::foundation::Grid;
use crate::gui::theme;
use crate::model::Landscape;
use crate::preview::Viewer;

/// Shaded-relief thumbnails, rendered one by one in the background. Dropping this stops the work.
pub struct Thumbnails {
    arriving: mpsc::Receiver<Grid<[u8; 3]>>,
    textures: Vec<TextureHandle>,
}

impl Thumbnails {
    /// In points.
    pub const SIDE: f32 = 96.0;
    const LABEL_HEIGHT: f32 = 22.0;

    pub fn new(
        ctx: &egui::Context,
        landscapes: impl Iterator<Item = Landscape> + Send + 'static,
    ) -> Self {
        let (sender, arriving) = mpsc::channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            for landscape in landscapes {
                let picture = Viewer::thumbnail(&landscape, 2 * Self::SIDE as u32);
                if sender.send(picture).is_err() {
                    break;
                }
                ctx.request_repaint();
            }
        });
        Self {
            arriving,
            textures: Vec::new(),
        }
    }

    /// Thumbnails of pictures that are already rendered.
    pub fn ready<'a>(
        ctx: &egui::Context,
        pictures: impl Iterator<Item = &'a Grid<[u8; 3]>>,
    ) -> Self {
        Self {
            arriving: mpsc::channel().1,
            textures: pictures.map(|picture| texture(ctx, picture)).collect(),
        }
    }

    /// One that is ready, by itself.
    pub fn picture(&self, ui: &mut Ui, index: usize, room: egui::Vec2) {
        let (rect, _) = ui.allocate_exact_size(room, Sense::hover());
        ui.painter()
            .rect_filled(rect, theme::RADIUS, ui.visuals().extreme_bg_color);
        if let Some(texture) = self.textures.get(index) {
            egui::Image::new(texture).paint_at(ui, fitted(texture, rect));
        }
    }

    /// A picture with a name under it, to be clicked.
    pub fn card(&mut self, ui: &mut Ui, index: usize, name: &str, selected: bool) -> Response {
        for picture in self.arriving.try_iter() {
            self.textures.push(texture(ui.ctx(), &picture));
        }
        let size = vec2(Self::SIDE, Self::SIDE + Self::LABEL_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response
            .widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, selected, name));
        let (picture, label) = rect.split_top_bottom_at_y(rect.top() + Self::SIDE);
        let (painter, visuals) = (ui.painter(), ui.visuals());
        if let Some(texture) = self.textures.get(index) {
            painter.rect_filled(picture, 0, visuals.extreme_bg_color);
            let uv = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.image(texture.id(), fitted(texture, picture), uv, Color32::WHITE);
        } else {
            painter.rect_filled(picture, 0, visuals.widgets.inactive.bg_fill);
        }
        let (fill, text) = if selected {
            (theme::ACCENT, theme::ON_ACCENT)
        } else {
            (visuals.widgets.inactive.weak_bg_fill, visuals.text_color())
        };
        painter.rect_filled(label, 0, fill);
        let font = egui::TextStyle::Body.resolve(ui.style());
        let clipped = painter.with_clip_rect(label);
        clipped.text(label.center(), Align2::CENTER_CENTER, name, font, text);
        if selected || response.hovered() || response.has_focus() {
            painter.rect_stroke(rect, 0, (2.0, theme::ACCENT), StrokeKind::Inside);
        }
        response
    }
}

pub fn texture(ctx: &egui::Context, picture: &Grid<[u8; 3]>) -> TextureHandle {
    let size = [picture.region().width(), picture.region().height()];
    let image = ColorImage::from_rgb(size, picture.cells().as_flattened());
    ctx.load_texture("thumbnail", image, egui::TextureOptions::LINEAR)
}

/// The largest rectangle of the texture's aspect ratio, centred in `room`.
pub fn fitted(texture: &TextureHandle, room: Rect) -> Rect {
    let size = texture.resolution_vec2();
    Rect::from_center_size(room.center(), size * (room.size() / size).min_elem())
}
