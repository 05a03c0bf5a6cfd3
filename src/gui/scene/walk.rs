use egui::{Rect, Vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::ground::Ground;
use super::viewpoint::{Gaze, Viewpoint};
use super::world::World;

/// A camera at eye height over the ground, the water or a bridge; or one that flies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walk {
    pub place: DVec2,
    pub gaze: Gaze,
    /// Metres a second.
    pub speed: f64,
    /// While it flies: its y, as a share of the world's height.
    pub altitude: Option<f64>,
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
            speed: 1.5,
            altitude: None,
        }
    }

    /// It faces as near to `heading` as it can without looking into a slope or off the map.
    pub fn facing_the_view(place: DVec2, heading: f64, ground: &Ground) -> Self {
        let (world, here) = (&ground.world, ground.height_at(place).unwrap_or(0.0));
        let rise = |heading: f64, metres: f64| {
            let away = (metres * world.metre).min(metres / 1000.0 * world.width());
            let there = ground.height_at(
                place
                    + away
                        * Gaze {
                            heading,
                            pitch: 0.0,
                        }
                        .ahead(),
            );
            there.map_or(0.15, |there| (there - here) / away - 0.06)
        };
        let cost = |turn: &f64| {
            let blocked = |aside: f64| {
                [8.0, 25.0, 70.0, 180.0]
                    .map(|metres| rise(heading + turn + aside, metres))
                    .into_iter()
                    .fold(0.0, f64::max)
            };
            turn.abs() + 6.0 * (blocked(-0.4) + blocked(0.0) + blocked(0.4))
        };
        let turns = (-7..=8).map(|step| f64::from(step) * std::f64::consts::FRAC_PI_8);
        Self::new(
            place,
            heading
                + turns
                    .min_by(|a, b| cost(a).total_cmp(&cost(b)))
                    .unwrap_or(0.0),
        )
    }

    /// It starts with the same view, at a speed that suits its height.
    pub fn flying_from(viewpoint: &Viewpoint, ground: &Ground) -> Self {
        let (world, eye) = (&ground.world, viewpoint.eye);
        let above_m = (eye.y - ground.height_at(eye.xz()).unwrap_or(0.0)) / world.metre;
        Self {
            place: eye.xz(),
            gaze: viewpoint.gaze,
            speed: (0.3 * above_m).max(10.0).round(),
            altitude: Some(eye.y / world.height),
        }
    }

    pub fn viewpoint(&mut self, ground: &Ground, pane: Rect) -> Viewpoint {
        let world = &ground.world;
        let body = Self::BODY_M * world.metre;
        let margin = self.altitude.map_or(0.0, |_| 4.0 * world.width());
        self.place = self
            .place
            .clamp(DVec2::splat(-margin), world.extent + margin);
        let highest =
            |radius| ground.highest_around(self.place.clamp(DVec2::ZERO, world.extent), radius);
        let [underfoot, beside] = [0.0, body].map(|radius| highest(radius).unwrap_or(world.height));
        let underfoot = ground
            .deck_at(self.place)
            .map_or(underfoot, |deck| deck.max(underfoot));
        let mut height = (underfoot + World::EYE_HEIGHT_M * world.metre).max(beside + body);
        if let Some(altitude) = &mut self.altitude {
            height = (*altitude * world.height)
                .min(12.0 * world.width().max(world.height))
                .max(beside + body);
            *altitude = height / world.height;
        }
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

    /// `direction` is relative to the camera: x right, y up and z forward. Only a flight goes up.
    pub fn step(&mut self, world: &World, direction: DVec3, seconds: f64) {
        let (gaze, up) = match self.altitude {
            Some(_) => (self.gaze, DVec3::Y),
            None => (
                Gaze {
                    pitch: 0.0,
                    ..self.gaze
                },
                DVec3::ZERO,
            ),
        };
        let way = gaze.right() * direction.x + up * direction.y + gaze.forward() * direction.z;
        let step = way.normalize_or_zero() * self.speed * seconds * world.metre;
        self.place += step.xz();
        self.altitude = self
            .altitude
            .map(|altitude| altitude + step.y / world.height);
    }

    pub fn scale_speed(&mut self, factor: f64) {
        self.speed = (self.speed * factor).clamp(0.5, 100_000.0);
    }
}
