//! Meshes as files.

pub mod glb;
pub mod model;
pub mod obj;
pub mod stl;

use std::path::Path;

use glam::{Vec3, Vec3Swizzles};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum MeshFormat {
    Glb,
    Obj,
    Stl,
}

impl MeshFormat {
    pub fn named_by(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        <Self as strum::VariantArray>::VARIANTS
            .iter()
            .copied()
            .find(|format| extension.eq_ignore_ascii_case(<&str>::from(format)))
    }
}

/// What was written.
pub struct Summary {
    pub triangles: usize,
    /// Its width, depth and height, in the file's units.
    pub size: [f32; 3],
}

impl Summary {
    pub fn new(triangles: usize, [low, high]: [Vec3; 2], factor: f32) -> Self {
        Self {
            triangles,
            size: ((high - low).xzy() * factor).into(),
        }
    }
}
