//! The squares of ground near the eye that blades of grass are drawn on. The shader places the blades.

use bytemuck::{Pod, Zeroable};
use eframe::wgpu::{self, BufferUsages};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::RenderInput;
use super::gpu::buffer;
use super::objects::is_within;
use super::uniforms::TILE_MARGIN;
use crate::foundation::noise::scramble;
use crate::foundation::{Region, TileKey};
use crate::gui::scene::patch::Patch;

/// Within this distance, grass has its full density.
pub const FULL_M: f64 = 4.0;
const MOST_BLADES: u32 = 4096;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Tuft {
    /// Relative to the eye.
    corner: [f32; 2],
    first_texel: [f32; 2],
    side_px: f32,
    side_texels: f32,
    seed: u32,
}

/// Three triangles for each blade.
pub fn indices(device: &wgpu::Device) -> wgpu::Buffer {
    let blades = (0..MOST_BLADES as u16)
        .map(|blade| [0, 1, 2, 2, 1, 3, 2, 3, 4].map(|vertex| 5 * blade + vertex));
    buffer(device, &blades.collect::<Vec<_>>(), BufferUsages::INDEX)
}

/// Each square in view, with its tile and its number of blades.
pub fn tufts(input: &RenderInput) -> Vec<(TileKey, Tuft, u32)> {
    let (world, eye, budget) = (
        &input.ground.world,
        input.viewpoint.eye,
        input.quality.budget(),
    );
    let (frustum, reach) = (
        input.viewpoint.frustum_normals(),
        budget.grass_reach_m * world.metre,
    );
    let mut tufts = Vec::new();
    for patch in input
        .ground
        .patches
        .iter()
        .filter(|patch| patch.content.land.floor.is_some())
    {
        let (corner, patch_side) = Patch::square(patch.key);
        // A power of two, so that the squares are the same whichever patch they lie in.
        let side = (1.9 * world.metre).log2().round().exp2().min(patch_side);
        let count = (patch_side / side) as i32;
        let [low, high] =
            [-reach, reach + side].map(|by| ((eye.xz() + by - corner) / side).as_ivec2());
        let (texel_px, tile_corner) = (patch.source.spacing_px(), Patch::square(patch.source).0);
        for (x, y) in Region::new(low.x..high.x, low.y..high.y)
            .intersection(Region::square(0, 0, count))
            .points()
        {
            let own = corner + DVec2::new(x.into(), y.into()) * side;
            let flat = own + side / 2.0;
            let middle = DVec3::new(flat.x, patch.surface_at(flat) * world.height, flat.y) - eye;
            let distance = (middle.length() - side).max(0.0);
            if distance < reach
                && world.contains(own + side)
                && is_within(&frustum, (middle, 1.5 * side))
            {
                let thinning = (FULL_M * world.metre / distance).powf(1.5).min(1.0);
                let blades = budget.grass_density * (side / world.metre).powi(2) * thinning;
                let tuft = Tuft {
                    corner: (own - eye.xz()).as_vec2().into(),
                    first_texel: ((own - tile_corner) / texel_px + f64::from(TILE_MARGIN))
                        .as_vec2()
                        .into(),
                    side_px: side as f32,
                    side_texels: (side / texel_px) as f32,
                    seed: scramble(scramble(own.x.to_bits()) ^ own.y.to_bits()) as u32,
                };
                tufts.push((patch.source, tuft, (blades.ceil() as u32).min(MOST_BLADES)));
            }
        }
    }
    tufts
}
