use egui::{Rect, Vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::ground::Ground;
use super::viewpoint::{Gaze, Viewpoint};
use super::world::World;

/// A camera that circles a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Its y is a share of the world's height, so that it stays on the ground when that is exaggerated.
    focus: DVec3,
    distance: f64,
    pub gaze: Gaze,
    /// Until the user zooms or pans, it keeps the whole map in view.
    is_framing: bool,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            focus: DVec3::ZERO,
            distance: 1.0,
            gaze: Gaze {
                heading: 0.3,
                pitch: -0.56,
            },
            is_framing: true,
        }
    }
}

impl Orbit {
    const SPREAD: f64 = 0.4;
    const RADIANS_A_POINT: f64 = 0.006;

    pub fn frame_all(&mut self) {
        self.gaze.pitch = self.gaze.pitch.min(Self::default().gaze.pitch);
        self.is_framing = true;
    }

    /// Where it looks from, which is never under `ground`.
    pub fn viewpoint(&mut self, world: &World, ground: &Ground, pane: Rect) -> Viewpoint {
        if self.is_framing {
            self.frame(world, pane);
        }
        let mut eye = self.focus(world) - self.gaze.forward() * self.distance;
        let clearance = (0.01 * self.distance).max(World::EYE_HEIGHT_M * world.metre);
        let beneath = ground.highest_around(eye.xz().clamp(DVec2::ZERO, world.extent), clearance);
        eye.y = eye
            .y
            .max(beneath.map_or(0.0, |beneath| beneath + clearance));
        Viewpoint {
            eye,
            gaze: self.gaze,
            spread: Self::SPREAD,
            near: 0.2 * clearance,
            pane,
        }
    }

    /// The distance is the same at any heading, so that the map does not swell and shrink as it turns.
    fn frame(&mut self, world: &World, pane: Rect) {
        let middle = world.extent / 2.0;
        self.focus = DVec3::new(middle.x, 0.2, middle.y);
        let (radius, (sine, cosine)) = (middle.length(), (-self.gaze.pitch).sin_cos());
        let sideways =
            radius * (1.0 / (Self::SPREAD * f64::from(pane.aspect_ratio()))).hypot(cosine);
        let downwards = radius * (sine / Self::SPREAD + cosine);
        let upwards = 0.8 * world.height * (cosine / Self::SPREAD + sine);
        self.distance = sideways.max(downwards).max(upwards);
    }

    /// Circles the ground in the middle of the view from now on. The picture stays as it is.
    pub fn seat(&mut self, world: &World, viewpoint: &Viewpoint, ground: &Ground) {
        if let Some(hit) = ground
            .hit(viewpoint.eye, self.gaze.forward())
            .filter(|_| !self.is_framing)
        {
            self.distance = hit.distance(viewpoint.eye);
            self.set_focus(world, hit);
        }
    }

    pub fn turn(&mut self, drag: Vec2) {
        self.gaze.heading += f64::from(drag.x) * Self::RADIANS_A_POINT;
        self.gaze.pitch = (self.gaze.pitch - f64::from(drag.y) * Self::RADIANS_A_POINT)
            .clamp(-std::f64::consts::FRAC_PI_2, -0.02);
    }

    /// Slides along the ground, which follows the pointer.
    pub fn pan(&mut self, world: &World, viewpoint: &Viewpoint, drag: Vec2) {
        let ahead = self.gaze.ahead() * f64::from(drag.y) / (-self.gaze.pitch).sin().max(0.3);
        let shift = DVec3::new(ahead.x, 0.0, ahead.y) - self.gaze.right() * f64::from(drag.x);
        self.set_focus(
            world,
            self.focus(world) + shift * self.distance / viewpoint.focal_length(),
        );
    }

    /// Comes `factor` times as near, keeping `about` where it is on screen.
    pub fn zoom(&mut self, world: &World, about: Option<DVec3>, factor: f64) {
        let farthest = 12.0 * world.width().max(world.height);
        let distance = (self.distance / factor)
            .min(farthest)
            .max(4.0 * world.metre);
        let focus = self.focus(world);
        self.set_focus(
            world,
            about.unwrap_or(focus).lerp(focus, distance / self.distance),
        );
        self.distance = distance;
    }

    fn focus(&self, world: &World) -> DVec3 {
        self.focus.with_y(self.focus.y * world.height)
    }

    /// It stays over the map, so that the map cannot be lost.
    fn set_focus(&mut self, world: &World, focus: DVec3) {
        let place = focus.xz().clamp(DVec2::ZERO, world.extent);
        self.focus = DVec3::new(place.x, (focus.y / world.height).clamp(0.0, 1.0), place.y);
        self.is_framing = false;
    }
}
