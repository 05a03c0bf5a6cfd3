use std::path::PathBuf;

use crate::files::{MeshExport, MeshFormat};
use crate::foundation::Size;
use crate::foundation::mesh::{MeshDetail, MeshShape};
use crate::model::Landscape;

/// What the user chose in the mesh dialog.
#[derive(Clone, Copy)]
pub struct MeshChoice {
    pub format: MeshFormat,
    pub kind: Kind,
    pub triangles: usize,
    pub error_m: f64,
    pub block_side: u16,
    pub longer_side: u32,
    pub print_width_mm: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Budget,
    Error,
    Full,
    Blocks,
}

impl MeshChoice {
    pub fn new(landscape: &Landscape) -> Self {
        let error_m = landscape.description.span.length_m() / 1000.0;
        Self {
            format: MeshFormat::Glb,
            kind: Kind::Budget,
            triangles: 200_000,
            error_m: format!("{error_m:.0e}").parse().unwrap_or(error_m),
            block_side: 8,
            longer_side: landscape.size().longer_side().clamp(2, 4097),
            print_width_mm: 150.0,
        }
    }

    pub fn size(&self, landscape: &Landscape) -> Size {
        landscape.size().with_longer_side(self.longer_side)
    }

    pub fn shape(&self) -> MeshShape {
        match self.kind {
            Kind::Budget => MeshShape::Surface(MeshDetail::Triangles(self.triangles)),
            Kind::Error => MeshShape::Surface(MeshDetail::Error(self.error_m)),
            Kind::Full => MeshShape::Surface(MeshDetail::Full),
            Kind::Blocks => MeshShape::Blocks(self.block_side),
        }
    }

    pub fn export(&self, target: PathBuf, sources: Vec<PathBuf>) -> MeshExport {
        MeshExport {
            target,
            format: self.format,
            shape: self.shape(),
            print_width_mm: Some(self.print_width_mm),
            sources,
        }
    }
}
