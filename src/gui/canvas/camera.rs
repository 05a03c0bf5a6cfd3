use egui::{Pos2, Rect, Vec2, vec2};

use crate::foundation::Size;
use crate::model::Point;

/// The pan and zoom that the panes share.
#[derive(Clone, Copy)]
pub struct Camera {
    map: Size,
    pane_size: Vec2,
    /// The map position in the middle of a pane.
    centre: Point,
    /// Screen points for each map pixel.
    zoom: f64,
    /// Until the user moves it, it keeps the whole map in view.
    is_fitted: bool,
}

impl Camera {
    pub fn new(map: Size) -> Self {
        Self {
            map,
            pane_size: Vec2::splat(512.0),
            centre: Point::new(0.0, 0.0),
            zoom: 1.0,
            is_fitted: true,
        }
    }

    pub fn map_size(&self) -> Size {
        self.map
    }

    pub fn centre(&self) -> Point {
        self.centre
    }

    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    pub fn set_pane_size(&mut self, size: Vec2) {
        self.pane_size = size;
        if self.is_fitted {
            self.fit();
        }
    }

    pub fn fit(&mut self) {
        let middle = |side: u32| f64::from(side - 1) / 2.0;
        self.centre = Point::new(middle(self.map.width), middle(self.map.height));
        self.zoom = self.fitting_zoom();
        self.is_fitted = true;
    }

    pub fn show_actual_size(&mut self, pixels_per_point: f32) {
        self.zoom_by(1.0 / f64::from(pixels_per_point) / self.zoom);
    }

    pub fn zoom_by(&mut self, factor: f64) {
        self.zoom_about(Vec2::ZERO, factor);
    }

    /// Zooms about the point at `offset` from the middle of a pane.
    pub fn zoom_about(&mut self, offset: Vec2, factor: f64) {
        let fitting = self.fitting_zoom();
        let zoom = (self.zoom * factor).clamp((fitting / 4.0).min(0.25), fitting.max(64.0));
        let growth = (zoom / self.zoom) as f32;
        self.zoom = zoom;
        self.pan(offset * (1.0 - growth));
    }

    /// Moves the map by `shift` on screen, but never out of sight.
    pub fn pan(&mut self, shift: Vec2) {
        let moved = |centre: f64, shift: f32, side: u32, pane: f32| {
            let slack = f64::from((pane / 2.0 - 32.0).max(0.0)) / self.zoom;
            (centre - f64::from(shift) / self.zoom)
                .clamp(-0.5 - slack, f64::from(side) - 0.5 + slack)
        };
        self.centre = Point::new(
            moved(self.centre.x, shift.x, self.map.width, self.pane_size.x),
            moved(self.centre.y, shift.y, self.map.height, self.pane_size.y),
        );
        self.is_fitted = false;
    }

    pub fn screen_from_map(&self, pane: Rect, at: Point) -> Pos2 {
        let offset = |at: f64, centre: f64| ((at - centre) * self.zoom) as f32;
        pane.center() + vec2(offset(at.x, self.centre.x), offset(at.y, self.centre.y))
    }

    pub fn map_from_screen(&self, pane: Rect, at: Pos2) -> Point {
        let offset = at - pane.center();
        let x = self.centre.x + f64::from(offset.x) / self.zoom;
        let y = self.centre.y + f64::from(offset.y) / self.zoom;
        Point::new(x, y)
    }

    fn fitting_zoom(&self) -> f64 {
        let room = (self.pane_size - Vec2::splat(16.0)).max(Vec2::splat(16.0));
        let fitting = |room: f32, side: u32| f64::from(room) / f64::from(side);
        fitting(room.x, self.map.width).min(fitting(room.y, self.map.height))
    }
}
