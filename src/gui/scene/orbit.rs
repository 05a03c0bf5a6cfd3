use egui::{Rect, Vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::ground::Ground;
use super::viewpoint::{Gaze, Viewpoint};
use super::world::World;

/// A camera that circles a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Its y is a fraction of the world's height, so that it stays on the ground when heights are exaggerated.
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
    const TAN_HALF_FOV: f64 = 0.4;
    const RADIANS_PER_POINT: f64 = 0.006;

    pub fn frame_all(&mut self) {
        self.gaze.pitch = self.gaze.pitch.min(Self::default().gaze.pitch);
        self.is_framing = true;
    }

    /// The camera's viewpoint, raised if needed to stay above `ground`.
    pub fn viewpoint(&mut self, ground: &Ground, pane: Rect) -> Viewpoint {
        let world = &ground.world;
        if self.is_framing {
            self.frame(world, pane);
        }
        let mut eye = self.focus(world) - self.gaze.forward() * self.distance;
        let clearance = (0.01 * self.distance).max(World::EYE_HEIGHT_M * world.metre);
        let beneath = ground.highest_around(eye.xz().clamp(DVec2::ZERO, world.extent), clearance);
        let lowest_y = beneath.map_or(0.0, |beneath| beneath + clearance);
        eye.y = eye.y.max(lowest_y);
        Viewpoint {
            eye,
            gaze: self.gaze,
            tan_half_fov: Self::TAN_HALF_FOV,
            near: 0.2 * clearance,
            pane,
        }
    }

    /// Fits the map's bounding circle in view, so that the map keeps its size on screen as it turns.
    fn frame(&mut self, world: &World, pane: Rect) {
        let middle = world.extent / 2.0;
        self.focus = DVec3::new(middle.x, 0.2, middle.y);
        let (radius, (sine, cosine)) = (middle.length(), (-self.gaze.pitch).sin_cos());
        let sideways =
            radius * (1.0 / (Self::TAN_HALF_FOV * f64::from(pane.aspect_ratio()))).hypot(cosine);
        let downwards = radius * (sine / Self::TAN_HALF_FOV + cosine);
        let upwards = 0.8 * world.height * (cosine / Self::TAN_HALF_FOV + sine);
        self.distance = sideways.max(downwards).max(upwards);
    }

    /// Moves the focus to the ground in the middle of the view, without changing the picture.
    pub fn refocus(&mut self, viewpoint: &Viewpoint, ground: &Ground) {
        if !self.is_framing
            && let Some(hit) = ground.hit(viewpoint.eye, self.gaze.forward())
        {
            self.distance = hit.distance(viewpoint.eye);
            self.set_focus(&ground.world, hit);
        }
    }

    pub fn turn(&mut self, drag: Vec2) {
        self.gaze.heading += f64::from(drag.x) * Self::RADIANS_PER_POINT;
        self.gaze.pitch = (self.gaze.pitch - f64::from(drag.y) * Self::RADIANS_PER_POINT)
            .clamp(-std::f64::consts::FRAC_PI_2, -0.02);
    }

    /// Moves the focus horizontally, so that the ground follows the pointer.
    pub fn pan(&mut self, world: &World, viewpoint: &Viewpoint, drag: Vec2) {
        let ahead = self.gaze.ahead() * f64::from(drag.y) / (-self.gaze.pitch).sin().max(0.3);
        let shift = DVec3::new(ahead.x, 0.0, ahead.y) - self.gaze.right() * f64::from(drag.x);
        let focus = self.focus(world) + shift * self.distance / viewpoint.focal_length();
        self.set_focus(world, focus);
    }

    /// Divides the distance by `factor`, keeping `about` fixed on screen.
    pub fn zoom(&mut self, world: &World, about: Option<DVec3>, factor: f64) {
        let farthest = 12.0 * world.width().max(world.height);
        let nearest = 4.0 * world.metre;
        let distance = (self.distance / factor).min(farthest).max(nearest);
        let focus = self.focus(world);
        let focus = about.unwrap_or(focus).lerp(focus, distance / self.distance);
        self.set_focus(world, focus);
        self.distance = distance;
    }

    fn focus(&self, world: &World) -> DVec3 {
        self.focus.with_y(self.focus.y * world.height)
    }

    /// Clamps the focus to the map, so that the map cannot be panned out of sight.
    fn set_focus(&mut self, world: &World, focus: DVec3) {
        let place = focus.xz().clamp(DVec2::ZERO, world.extent);
        self.focus = DVec3::new(place.x, (focus.y / world.height).clamp(0.0, 1.0), place.y);
        self.is_framing = false;
    }
}
