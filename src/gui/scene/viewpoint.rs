use egui::{Pos2, Rect, vec2};
use glam::{DVec2, DVec3, Mat4, Vec3};

/// The camera's pose and projection for one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub eye: DVec3,
    pub gaze: Gaze,
    /// The tangent of half the vertical field of view.
    pub tan_half_fov: f64,
    /// The distance to the near plane.
    pub near: f64,
    pub pane: Rect,
}

/// A direction, in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gaze {
    /// Clockwise from north.
    pub heading: f64,
    /// Above the horizon.
    pub pitch: f64,
}

impl Gaze {
    /// The horizontal unit vector along the heading.
    pub fn ahead(self) -> DVec2 {
        DVec2::new(self.heading.sin(), -self.heading.cos())
    }

    pub fn forward(self) -> DVec3 {
        let level = self.ahead() * self.pitch.cos();
        DVec3::new(level.x, self.pitch.sin(), level.y)
    }

    pub fn right(self) -> DVec3 {
        DVec3::new(self.heading.cos(), 0.0, self.heading.sin())
    }

    pub fn up(self) -> DVec3 {
        self.right().cross(self.forward())
    }
}

impl Viewpoint {
    /// In screen points.
    pub fn focal_length(&self) -> f64 {
        f64::from(self.pane.height()) / 2.0 / self.tan_half_fov
    }

    /// The direction through a point of the screen.
    pub fn ray(&self, at: Pos2) -> DVec3 {
        let offset = at - self.pane.center();
        let across = self.gaze.right() * f64::from(offset.x) - self.gaze.up() * f64::from(offset.y);
        (self.gaze.forward() + across / self.focal_length()).normalize()
    }

    /// None for a point behind the eye.
    pub fn on_screen(&self, point: DVec3) -> Option<Pos2> {
        let offset = point - self.eye;
        let depth = offset.dot(self.gaze.forward());
        let along = |axis: DVec3| (offset.dot(axis) / depth * self.focal_length()) as f32;
        (depth > self.near)
            .then(|| self.pane.center() + vec2(along(self.gaze.right()), -along(self.gaze.up())))
    }

    /// The inward normals of the view frustum's four side planes.
    pub fn frustum_normals(&self) -> [DVec3; 4] {
        let pane = self.pane;
        let corners = [
            pane.left_top(),
            pane.right_top(),
            pane.right_bottom(),
            pane.left_bottom(),
        ]
        .map(|corner| self.ray(corner));
        [0, 1, 2, 3].map(|side| corners[side].cross(corners[(side + 1) % 4]))
    }

    /// The view-projection matrix for camera-relative positions, which keep their precision in `f32`.
    /// Depth is reversed: 1 at the near plane and 0 at infinity.
    pub fn clip_from_eye(&self) -> Mat4 {
        use glam::camera::rh::{proj::directx, view};
        let projection = directx::perspective_infinite_reverse(
            2.0 * self.tan_half_fov.atan() as f32,
            self.pane.aspect_ratio(),
            self.near as f32,
        );
        let [forward, up] = [self.gaze.forward(), self.gaze.up()].map(DVec3::as_vec3);
        projection * view::look_to_mat4(Vec3::ZERO, forward, up)
    }
}
