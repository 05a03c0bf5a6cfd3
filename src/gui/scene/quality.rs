use eframe::wgpu::DeviceType;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    Low,
    Medium,
    High,
}

/// What a quality may spend on one frame.
pub struct Budget {
    /// The side of each material's pictures.
    pub material_side: u32,
    pub cascades: u32,
    pub cascade_side: u32,
    /// An object is an impostor, a coarse mesh or a fine one from these radii on screen, in pixels.
    pub impostor_px: f64,
    pub coarse_px: f64,
    pub fine_px: f64,
    pub impostors: usize,
    /// Of the objects' meshes.
    pub triangles: usize,
    pub grass_reach_m: f64,
    /// Blades on a square metre at the eye's feet.
    pub grass_density: f64,
}

impl Quality {
    pub fn suiting(device: DeviceType) -> Self {
        match device {
            DeviceType::Cpu => Self::Low,
            DeviceType::DiscreteGpu => Self::High,
            DeviceType::IntegratedGpu | DeviceType::VirtualGpu | DeviceType::Other => Self::Medium,
        }
    }

    pub fn budget(self) -> Budget {
        match self {
            Self::Low => Budget {
                material_side: 512,
                cascades: 2,
                cascade_side: 1024,
                impostor_px: 2.5,
                coarse_px: 38.0,
                fine_px: 150.0,
                impostors: 30_000,
                triangles: 100_000,
                grass_reach_m: 16.0,
                grass_density: 90.0,
            },
            Self::Medium => Budget {
                material_side: 512,
                cascades: 4,
                cascade_side: 1024,
                impostor_px: 1.5,
                coarse_px: 30.0,
                fine_px: 100.0,
                impostors: 200_000,
                triangles: 800_000,
                grass_reach_m: 32.0,
                grass_density: 220.0,
            },
            Self::High => Budget {
                material_side: 1024,
                cascades: 4,
                cascade_side: 2048,
                impostor_px: 1.1,
                coarse_px: 20.0,
                fine_px: 55.0,
                impostors: 500_000,
                triangles: 3_000_000,
                grass_reach_m: 55.0,
                grass_density: 420.0,
            },
        }
    }
}
