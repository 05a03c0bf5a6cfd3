use egui::{Rect, Vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::ground::Ground;
use super::viewpoint::{Gaze, Viewpoint};
use super::world::World;

/// A camera at eye height over the ground, or over the water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walk {
    pub place: DVec2,
    pub gaze: Gaze,
    /// Metres a second.
    pub speed: f64,
}

impl Walk {
    const SPREAD: f64 = 0.58;
    const RADIANS_A_POINT: f64 = 0.004;
    /// No slope within this many metres comes up to the eye, so none can cut through the near plane.
    const BODY_M: f64 = 0.5;

    pub fn new(place: DVec2, heading: f64) -> Self {
        Self {
            place,
            gaze: Gaze {
                heading,
                pitch: 0.0,
            },
            speed: 12.0,
        }
    }

    pub fn viewpoint(&mut self, world: &World, ground: &Ground, pane: Rect) -> Viewpoint {
        let body = Self::BODY_M * world.metre;
        self.place = self.place.clamp(DVec2::ZERO, world.extent);
        let [underfoot, beside] = [0.0, body].map(|radius| {
            ground
                .highest_around(self.place, radius)
                .unwrap_or(world.height)
        });
        let height = (underfoot + World::EYE_HEIGHT_M * world.metre).max(beside + body);
        Viewpoint {
            eye: DVec3::new(self.place.x, height, self.place.y),
            gaze: self.gaze,
            spread: Self::SPREAD,
            near: 0.4 * body,
            pane,
        }
    }

    pub fn look(&mut self, drag: Vec2) {
        self.gaze.heading += f64::from(drag.x) * Self::RADIANS_A_POINT;
        self.gaze.pitch =
            (self.gaze.pitch - f64::from(drag.y) * Self::RADIANS_A_POINT).clamp(-1.5, 1.5);
    }

    /// `way` is to the right and ahead.
    pub fn step(&mut self, world: &World, way: DVec2, seconds: f64) {
        let way = (self.gaze.right().xz() * way.x + self.gaze.ahead() * way.y).normalize_or_zero();
        self.place += way * self.speed * seconds * world.metre;
    }

    pub fn hurry(&mut self, factor: f64) {
        self.speed = (self.speed * factor).clamp(1.0, 2000.0);
    }
}
