use egui::Rect;
use glam::{DVec2, DVec3};

use super::ground::Ground;
use super::orbit::Orbit;
use super::viewpoint::Viewpoint;
use super::walk::Walk;

#[derive(Default)]
pub struct Cameras {
    pub orbit: Orbit,
    pub mode: Mode,
    /// Whether the keys have moved the walker since the last frame.
    pub is_moving: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Orbiting,
    /// The next click starts a walk.
    Placing,
    /// On foot, or flying.
    Walking(Walk),
}

impl Cameras {
    pub fn walk(&self) -> Option<Walk> {
        match self.mode {
            Mode::Walking(walk) => Some(walk),
            Mode::Orbiting | Mode::Placing => None,
        }
    }

    pub fn drop_at(&mut self, place: DVec2, ground: &Ground) {
        self.mode = Mode::Walking(Walk::facing_the_view(
            place,
            self.orbit.gaze.heading,
            ground,
        ));
    }

    /// Zooms the orbit camera about a point, or scales the walking speed.
    pub fn zoom(
        &mut self,
        viewpoint: &Viewpoint,
        ground: &Ground,
        about: Option<DVec3>,
        factor: f64,
    ) {
        if let Mode::Walking(walk) = &mut self.mode {
            walk.scale_speed(factor);
        } else {
            self.orbit.refocus(viewpoint, ground);
            self.orbit.zoom(&ground.world, about, factor);
        }
    }

    pub fn viewpoint(&mut self, ground: &Ground, pane: Rect) -> Viewpoint {
        match &mut self.mode {
            Mode::Walking(walk) => walk.viewpoint(ground, pane),
            Mode::Orbiting | Mode::Placing => self.orbit.viewpoint(ground, pane),
        }
    }
}
