use egui::{Rect, Vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::ground::Ground;
use super::viewpoint::{Gaze, Viewpoint};
use super::world::World;

/// A camera at eye height over the ground, the water or a bridge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walk {
    pub place: DVec2,
    pub gaze: Gaze,
    /// Metres a second.
    pub speed: f64,
}

impl Walk {
    const TAN_HALF_FOV: f64 = 0.58;
    const RADIANS_PER_POINT: f64 = 0.004;
    /// The eye stays above all ground within this radius, so that slopes cannot cross the near plane.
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

    pub fn viewpoint(&mut self, ground: &Ground, pane: Rect) -> Viewpoint {
        let world = &ground.world;
        let body = Self::BODY_M * world.metre;
        self.place = self.place.clamp(DVec2::ZERO, world.extent);
        let highest = |radius| ground.highest_around(self.place, radius);
        let [underfoot, beside] = [0.0, body].map(|radius| highest(radius).unwrap_or(world.height));
        let underfoot = ground
            .deck_at(self.place)
            .map_or(underfoot, |deck| deck.max(underfoot));
        let height = (underfoot + World::EYE_HEIGHT_M * world.metre).max(beside + body);
        Viewpoint {
            eye: DVec3::new(self.place.x, height, self.place.y),
            gaze: self.gaze,
            tan_half_fov: Self::TAN_HALF_FOV,
            near: 0.4 * body,
            pane,
        }
    }

    pub fn look(&mut self, drag: Vec2) {
        self.gaze.heading += f64::from(drag.x) * Self::RADIANS_PER_POINT;
        self.gaze.pitch =
            (self.gaze.pitch - f64::from(drag.y) * Self::RADIANS_PER_POINT).clamp(-1.5, 1.5);
    }

    /// `direction` is relative to the camera: x right, y forward.
    pub fn step(&mut self, world: &World, direction: DVec2, seconds: f64) {
        let on_map = self.gaze.right().xz() * direction.x + self.gaze.ahead() * direction.y;
        self.place += on_map.normalize_or_zero() * self.speed * seconds * world.metre;
    }

    pub fn scale_speed(&mut self, factor: f64) {
        self.speed = (self.speed * factor).clamp(1.0, 2000.0);
    }
}
