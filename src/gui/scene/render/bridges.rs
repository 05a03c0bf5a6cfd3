//! The bridges' meshes, drawn like objects.

use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, BufferUsages};
use glam::{DVec3, Vec3};

use super::RenderInput;
use super::art::MeshPart;
use super::gpu::{Picture, buffer};
use super::objects::MeshInstance;
use super::pipelines::Pipelines;
use crate::art::{Part, masonry};
use crate::foundation::mesh::Mesh;
use crate::gui::scene::assets::mipmaps_of;
use crate::gui::scene::world::World;

pub struct Bridges {
    made_from: (Arc<[Mesh]>, World),
    /// Each with the origin of its vertices.
    meshes: Vec<(MeshPart, DVec3)>,
}

impl Bridges {
    /// None if there are none.
    pub fn new(graphics: &RenderState, pipelines: &Pipelines, input: &RenderInput) -> Option<Self> {
        input.bridges.first()?;
        let (world, stone) = (input.ground.world, Part::solid("stone", masonry()));
        let picture = Picture::single(graphics, &mipmaps_of(&stone));
        let in_world = |metres: [f32; 3]| {
            let [east, up, south] = metres.map(f64::from);
            DVec3::new(
                east / input.cell_size_m,
                input.span.height(up) * world.height,
                south / input.cell_size_m,
            )
        };
        let mesh = |mesh: &Mesh| {
            let (mut part, foot) = (stone.clone(), in_world(mesh.positions()[0]));
            for triangle in mesh.triangles() {
                let corners = triangle.map(|index| {
                    ((in_world(mesh.positions()[index as usize]) - foot) / world.metre).as_vec3()
                });
                part.face(&corners, Vec3::ONE, 2.4);
            }
            (
                MeshPart::new(&graphics.device, &pipelines.part_layout, &part, &picture),
                foot,
            )
        };
        Some(Self {
            made_from: (input.bridges.clone(), world),
            meshes: input.bridges.iter().map(mesh).collect(),
        })
    }

    pub fn is_of(&self, input: &RenderInput) -> bool {
        Arc::ptr_eq(&self.made_from.0, input.bridges) && self.made_from.1 == input.ground.world
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, device: &wgpu::Device, eye: DVec3) {
        let instance = |(_, foot): &(_, DVec3)| MeshInstance {
            foot: (foot - eye).as_vec3().into(),
            radians: 0.0,
            scale: 1.0,
            variety: 0.7,
        };
        let instances: Vec<_> = self.meshes.iter().map(instance).collect();
        pass.set_vertex_buffer(
            1,
            buffer(device, &instances, BufferUsages::VERTEX).slice(..),
        );
        for (index, (mesh, _)) in (0..).zip(&self.meshes) {
            mesh.draw(pass, index..index + 1);
        }
    }
}
