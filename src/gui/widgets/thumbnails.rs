use std::sync::mpsc;

use egui::{
    Align2, Color32, ColorImage, Rect, Response, Sense, StrokeKind, TextureHandle, Ui, pos2, vec2,
};

use crate::foundation::Grid;
use crate::gui::theme;
use crate::model::Landscape;
use crate::preview::Viewer;

/// Small lit pictures of some landscapes, which appear one by one. Dropping it stops the work.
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
            for picture in
                landscapes.map(|landscape| Viewer::thumbnail(&landscape, 2 * Self::SIDE as u32))
            {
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

    /// Of pictures that are made already.
    pub fn ready<'a>(
        ctx: &egui::Context,
        pictures: impl Iterator<Item = &'a Grid<[u8; 3]>>,
    ) -> Self {
        Self {
            arriving: mpsc::channel().1,
            textures: pictures.map(|picture| texture(ctx, picture)).collect(),
        }
    }

    /// A picture with a name under it, to be clicked.
    pub fn card(&mut self, ui: &mut Ui, index: usize, name: &str, selected: bool) -> Response {
        self.textures.extend(
            self.arriving
                .try_iter()
                .map(|picture| texture(ui.ctx(), &picture)),
        );
        let (rect, response) = ui.allocate_exact_size(
            vec2(Self::SIDE, Self::SIDE + Self::LABEL_HEIGHT),
            Sense::click(),
        );
        response
            .widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, selected, name));
        let (picture, label) = rect.split_top_bottom_at_y(rect.top() + Self::SIDE);
        let painter = ui.painter();
        match self.textures.get(index) {
            Some(texture) => {
                let size = texture.resolution_vec2();
                painter.rect_filled(picture, 0, ui.visuals().extreme_bg_color);
                painter.image(
                    texture.id(),
                    Rect::from_center_size(picture.center(), size * Self::SIDE / size.max_elem()),
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                    Color32::WHITE,
                );
            }
            None => {
                painter.rect_filled(picture, 0, ui.visuals().widgets.inactive.bg_fill);
            }
        }
        let (fill, text) = if selected {
            (theme::ACCENT, theme::ON_ACCENT)
        } else {
            (
                ui.visuals().widgets.inactive.weak_bg_fill,
                ui.visuals().text_color(),
            )
        };
        painter.rect_filled(label, 0, fill);
        painter.with_clip_rect(label).text(
            label.center(),
            Align2::CENTER_CENTER,
            name,
            egui::TextStyle::Body.resolve(ui.style()),
            text,
        );
        if selected || response.hovered() || response.has_focus() {
            painter.rect_stroke(rect, 0, (2.0, theme::ACCENT), StrokeKind::Inside);
        }
        response
    }
}

pub fn texture(ctx: &egui::Context, picture: &Grid<[u8; 3]>) -> TextureHandle {
    let size = [picture.region().width(), picture.region().height()];
    ctx.load_texture(
        "thumbnail",
        ColorImage::from_rgb(size, picture.cells().as_flattened()),
        egui::TextureOptions::LINEAR,
    )
}
