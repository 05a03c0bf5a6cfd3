//! Triangles as a file's writer reads them: in passes, so that they need not all be in memory.

use glam::Vec3;

use super::Mesh;

/// Indexed triangles. The three attributes list the same vertices, in the same order.
pub trait Geometry {
    fn positions(&self) -> impl Iterator<Item = [f32; 3]>;
    fn normals(&self) -> impl Iterator<Item = [f32; 3]>;
    fn uvs(&self) -> impl Iterator<Item = [f32; 2]>;
    fn triangles(&self) -> impl Iterator<Item = [u32; 3]>;
}

impl Geometry for Mesh {
    fn positions(&self) -> impl Iterator<Item = [f32; 3]> {
        self.positions.iter().copied()
    }

    fn normals(&self) -> impl Iterator<Item = [f32; 3]> {
        self.normals.iter().copied()
    }

    fn uvs(&self) -> impl Iterator<Item = [f32; 2]> {
        self.uvs.iter().copied()
    }

    fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        self.triangles.iter().copied()
    }
}

/// A manifold triangle mesh in a `Mesh`'s axes, wound counter-clockwise as seen from outside.
pub trait Watertight {
    fn faces(&self) -> impl Iterator<Item = [[f32; 3]; 3]>;
}

/// The minimum and maximum corners of the points' bounding box.
pub fn bounds(points: impl IntoIterator<Item = [f32; 3]>) -> [Vec3; 2] {
    points.into_iter().map(Vec3::from).fold(
        [Vec3::INFINITY, Vec3::NEG_INFINITY],
        |[low, high], point| [low.min(point), high.max(point)],
    )
}
