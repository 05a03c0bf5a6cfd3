//! The two meshes that every patch is drawn with. The shader gives them their heights.

use bytemuck::{Pod, Zeroable};
use eframe::wgpu::{self, BufferUsages};
use glam::Vec2;

use super::gpu::buffer;
use crate::foundation::Region;
use crate::gui::scene::patch::Patch;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In cells, from the patch's corner.
    place: [f32; 2],
    /// Where its height is read.
    anchor: [f32; 2],
    /// The horizontal normal of a wall or a skirt. Zero on the ground.
    outward: [f32; 2],
    /// 1 at the foot of a wall or a skirt.
    is_foot: f32,
}

pub struct PatchGrid {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_count: u32,
}

#[derive(Default)]
struct Builder {
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
}

const OUTWARDS: [Vec2; 4] = [Vec2::Y, Vec2::X, Vec2::NEG_Y, Vec2::NEG_X];

impl PatchGrid {
    /// Two triangles for each cell, and a skirt around them all.
    pub fn surface(device: &wgpu::Device) -> Self {
        let mut builder = Builder::default();
        for (x, y) in Region::square(0, 0, Patch::CELLS + 1).points() {
            let place = Vec2::new(x as f32, y as f32);
            builder.vertex(place, place, Vec2::ZERO, false);
        }
        let row = Patch::CELLS as u16 + 1;
        for (x, y) in Region::square(0, 0, Patch::CELLS).points() {
            let north_west = y as u16 * row + x as u16;
            let cell = [0, row, 1, 1, row, row + 1].map(|offset| north_west + offset);
            builder.indices.extend(cell);
        }
        let half = Patch::CELLS as f32 / 2.0;
        for middle in middles() {
            for outward in OUTWARDS {
                if (middle + outward - half).abs().max_element() > half {
                    builder.wall(middle, outward, None);
                }
            }
        }
        builder.finish(device)
    }

    /// A top and four walls for each cell.
    pub fn blocks(device: &wgpu::Device) -> Self {
        let mut builder = Builder::default();
        for middle in middles() {
            let top = OUTWARDS.map(|outward| (middle + (outward + outward.perp()) / 2.0, false));
            builder.quad(top, Some(middle), Vec2::ZERO);
            for outward in OUTWARDS {
                builder.wall(middle, outward, Some(middle));
            }
        }
        builder.finish(device)
    }
}

fn middles() -> impl Iterator<Item = Vec2> {
    Region::square(0, 0, Patch::CELLS)
        .points()
        .map(|(x, y)| Vec2::new(x as f32, y as f32) + 0.5)
}

impl Builder {
    fn vertex(&mut self, place: Vec2, anchor: Vec2, outward: Vec2, is_foot: bool) {
        self.vertices.push(Vertex {
            place: place.into(),
            anchor: anchor.into(),
            outward: outward.into(),
            is_foot: is_foot.into(),
        });
    }

    fn wall(&mut self, middle: Vec2, outward: Vec2, anchor: Option<Vec2>) {
        let [left, right] = [0.5, -0.5].map(|side| middle + outward / 2.0 + side * outward.perp());
        let corners = [(left, true), (right, true), (right, false), (left, false)];
        self.quad(corners, anchor, outward);
    }

    fn quad(&mut self, corners: [(Vec2, bool); 4], anchor: Option<Vec2>, outward: Vec2) {
        let first = self.vertices.len() as u16;
        self.indices
            .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        for (place, is_foot) in corners {
            self.vertex(place, anchor.unwrap_or(place), outward, is_foot);
        }
    }

    fn finish(self, device: &wgpu::Device) -> PatchGrid {
        PatchGrid {
            vertices: buffer(device, &self.vertices, BufferUsages::VERTEX),
            indices: buffer(device, &self.indices, BufferUsages::INDEX),
            index_count: self.indices.len() as u32,
        }
    }
}
