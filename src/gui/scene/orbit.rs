use egui::{Rect, Vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::ground::Ground;
use super::viewpoint::{Gaze, Viewpoint};
use super::world::World;

/// A camera that circles a point.
#[derive(Clone, Debug, PartialEq)]
pub struct Orbit {
    /// Its y is a fraction of the world's height, so that it stays on the ground when heights are exaggerated.
    focus: DVec3,
    distance: f64,
    pub gaze: Gaze,
    /// Until the user zooms or pans, it keeps the whole land in view.
    is_framing: bool,
    /// The direction that it frames from, so that the land keeps its size on screen as it turns.
    framing_gaze: Gaze,
    /// Points round the dry land, with y as in `focus`. They are taken once, so that painting does not move the camera.
    outline: Option<Vec<DVec3>>,
}

impl Default for Orbit {
    fn default() -> Self {
        let gaze = Gaze {
            heading: 0.3,
            pitch: -0.56,
        };
        Self {
            focus: DVec3::ZERO,
            distance: 1.0,
            gaze,
            framing_gaze: gaze,
            outline: None,
            is_framing: true,
        }
    }
}

impl Orbit {
    const TAN_HALF_FOV: f64 = 0.4;
    const RADIANS_PER_POINT: f64 = 0.006;

    pub fn frame_all(&mut self) {
        self.gaze.pitch = self.gaze.pitch.min(Self::default().gaze.pitch);
        (self.is_framing, self.framing_gaze, self.outline) = (true, self.gaze, None);
    }

    /// Gives it the land to frame, unless it has some already.
    pub fn offer_outline(&mut self, outline: &[DVec3]) {
        self.outline.get_or_insert_with(|| outline.to_vec());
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

    /// Comes as near as it can with all of the outline in view, or else the map's corners.
    fn frame(&mut self, world: &World, pane: Rect) {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE]
            .map(|corner| (corner * world.extent).extend(0.2).xzy());
        let outline = self
            .outline
            .as_deref()
            .filter(|outline| !outline.is_empty())
            .unwrap_or(&corners);
        let points = || {
            outline
                .iter()
                .map(|point| point.with_y(point.y * world.height))
        };
        let (gaze, tan_up) = (self.framing_gaze, 0.92 * Self::TAN_HALF_FOV);
        // For each pair of the frustum's sides: how far back the eye must be, and where between them.
        let [(back_x, x), (back_y, y)] = [
            (gaze.right(), tan_up * f64::from(pane.aspect_ratio())),
            (gaze.up(), tan_up),
        ]
        .map(|(axis, tan)| {
            let [most, least] = [1.0, -1.0].map(|sign| {
                points()
                    .map(|point| sign * point.dot(axis) - tan * point.dot(gaze.forward()))
                    .fold(f64::MIN, f64::max)
            });
            ((most + least) / (2.0 * tan), (most - least) / 2.0)
        });
        let eye = gaze.right() * x + gaze.up() * y - gaze.forward() * back_x.max(back_y);
        let middle_y = points().map(|point| point.y).sum::<f64>() / outline.len() as f64;
        self.distance = ((middle_y - eye.y) / gaze.forward().y).max(4.0 * world.metre);
        let focus = eye + gaze.forward() * self.distance;
        self.focus = focus.with_y(focus.y / world.height);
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
