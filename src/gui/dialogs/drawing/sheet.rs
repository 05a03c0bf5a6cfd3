//! The dialog's large picture, on which the user scribbles or moves the page's corners.

use egui::{
    Color32, Event, PointerButton, Pos2, Rect, Response, Sense, Shape, Stroke, TextureHandle, Ui,
    Vec2, vec2,
};

use super::work::Corners;
use crate::editing::import::{Meaning, Scribble};
use crate::gui::theme;
use crate::gui::widgets::{self, thumbnails};

pub struct Sheet {
    /// Of the picture itself, within the room that it was given.
    rect: Rect,
    response: Response,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Press,
    Move,
    Release,
}

impl Sheet {
    pub fn show(ui: &mut Ui, name: &str, room: Vec2, texture: Option<&TextureHandle>) -> Self {
        let (room, _) = ui.allocate_exact_size(room, Sense::hover());
        ui.painter()
            .rect_filled(room, theme::RADIUS, ui.visuals().extreme_bg_color);
        let rect = texture.map_or(room, |texture| thumbnails::fitted(texture, room));
        if let Some(texture) = texture {
            egui::Image::new(texture).paint_at(ui, rect);
        }
        let response = ui.interact(
            rect.expand(theme::GAP / 2.0),
            ui.scope_id().with(name),
            Sense::drag(),
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, name));
        Self { rect, response }
    }

    /// Adds the pointer's path to `stroke`, and returns the strokes that have ended.
    pub fn scribble(&self, ui: &Ui, stroke: &mut Vec<[f64; 2]>) -> Vec<Vec<[f64; 2]>> {
        if self.response.hovered() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Crosshair);
        }
        let mut ended = Vec::new();
        for (phase, place) in self.pointer(ui) {
            match phase {
                Phase::Press => *stroke = vec![self.shares(place)],
                _ if stroke.is_empty() => {}
                Phase::Move => stroke.push(self.shares(place)),
                Phase::Release => ended.push(std::mem::take(stroke)),
            }
        }
        ended
    }

    /// Every event of the frame, since a whole click can fall into one.
    fn pointer(&self, ui: &Ui) -> Vec<(Phase, Pos2)> {
        let is_over = |place| {
            self.response.rect.contains(place) && ui.ctx().layer_id_at(place) == Some(ui.layer_id())
        };
        let phase = |event| match event {
            Event::PointerMoved(place) => Some((Phase::Move, place)),
            Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed: true,
                ..
            } => is_over(pos).then_some((Phase::Press, pos)),
            Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                ..
            } => Some((Phase::Release, pos)),
            _ => None,
        };
        ui.input(|input| input.events.clone())
            .into_iter()
            .filter_map(phase)
            .collect()
    }

    pub fn draw(&self, ui: &Ui, scribble: &Scribble) {
        let points: Vec<Pos2> = scribble
            .points
            .iter()
            .map(|shares| self.on_screen(*shares))
            .collect();
        let colour = Meaning::Terrain(scribble.kind)
            .terrain()
            .map_or(Color32::GRAY, |terrain| {
                widgets::colour32(terrain.map_colour)
            });
        for (width, colour) in [
            (6.0, theme::OVERLAY_FILL),
            (4.5, theme::OVERLAY_INK),
            (2.5, colour),
        ] {
            ui.painter().extend(
                points.windows(2).map(|ends| {
                    Shape::line_segment([ends[0], ends[1]], Stroke::new(width, colour))
                }),
            );
            ui.painter().extend(
                points
                    .first()
                    .map(|start| Shape::circle_filled(*start, 1.0 + width * 0.7, colour)),
            );
        }
    }

    /// A press takes the nearest corner with it.
    pub fn move_corners(&self, ui: &Ui, corners: &mut Corners, held: &mut Option<usize>) {
        for (phase, place) in self.pointer(ui) {
            if phase == Phase::Press {
                *held = (0..4)
                    .min_by_key(|index| self.on_screen(corners[*index]).distance(place) as u32);
            }
            if let Some(index) = *held {
                corners[index] = self.shares(place);
            }
            held.take_if(|_| phase == Phase::Release);
        }
        let points = corners.map(|corner| self.on_screen(corner));
        for (width, colour) in [(3.5, theme::OVERLAY_INK), (2.0, theme::ACCENT)] {
            ui.painter().add(Shape::closed_line(
                points.to_vec(),
                Stroke::new(width, colour),
            ));
            ui.painter()
                .extend(points.map(|point| Shape::circle_filled(point, 3.0 + width, colour)));
        }
    }

    fn shares(&self, place: Pos2) -> [f64; 2] {
        let shares = (self.rect.clamp(place) - self.rect.min) / self.rect.size();
        [shares.x, shares.y].map(f64::from)
    }

    fn on_screen(&self, [x, y]: [f64; 2]) -> Pos2 {
        self.rect.lerp_inside(vec2(x as f32, y as f32))
    }
}
