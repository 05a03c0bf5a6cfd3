//! Meshes as files.

pub mod glb;
pub mod model;
pub mod obj;
pub mod stl;

use std::path::Path;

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
