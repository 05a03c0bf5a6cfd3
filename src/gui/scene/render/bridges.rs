//! The bridges' meshes, drawn with the objects' pipeline.

use std::ops::Range;
use std::sync::Arc;

use eframe::wgpu::{self, BufferUsages};
use glam::DVec3;

use super::RenderInput;
use super::objects::{Instance, Vertex};
use super::target::buffer;
use crate::foundation::mesh::Mesh;
use crate::gui::canvas::path_layer::PathLayer;
use crate::gui::scene::world::World;

pub struct Bridges {
    made_from: (Arc<[Mesh]>, World),
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// One for each bridge.
    instances: wgpu::Buffer,
    ranges: Vec<Range<u32>>,
}

impl Bridges {
    /// None if there are none.
    pub fn new(device: &wgpu::Device, input: &RenderInput) -> Option<Self> {
        let world = input.ground.world;
        let in_world = |metres: [f32; 3]| {
            let [east, up, south] = metres.map(f64::from);
            DVec3::new(
                east / input.cell_size_m,
                input.span.height(up) * world.height,
                south / input.cell_size_m,
            )
        };
        let colour = PathLayer::DECK_COLOUR.channels().map(|value| value / 255.0);
        let (mut vertices, mut indices, mut instances, mut ranges) =
            (Vec::new(), Vec::<u32>::new(), Vec::new(), Vec::new());
        for mesh in input.bridges.iter() {
            let (foot, first, start) = (
                in_world(mesh.positions()[0]),
                vertices.len() as u32,
                indices.len() as u32,
            );
            vertices.extend(mesh.positions().iter().map(|position| {
                Vertex {
                    place: ((in_world(*position) - foot) / world.metre)
                        .as_vec3()
                        .into(),
                    // It never shrinks away with distance.
                    size_m: 1e9,
                    colour,
                }
            }));
            indices.extend(
                mesh.triangles()
                    .as_flattened()
                    .iter()
                    .map(|vertex| first + vertex),
            );
            ranges.push(start..indices.len() as u32);
            let place = foot.with_y(foot.y / world.height).as_vec3().into();
            instances.push(Instance {
                place,
                radians: 0.0,
                scale: 1.0,
                tint: 1.0,
            });
        }
        (!ranges.is_empty()).then(|| Self {
            made_from: (input.bridges.clone(), world),
            vertices: buffer(device, &vertices, BufferUsages::VERTEX),
            indices: buffer(device, &indices, BufferUsages::INDEX),
            instances: buffer(device, &instances, BufferUsages::VERTEX),
            ranges,
        })
    }

    pub fn is_of(&self, input: &RenderInput) -> bool {
        Arc::ptr_eq(&self.made_from.0, input.bridges) && self.made_from.1 == input.ground.world
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_vertex_buffer(1, self.instances.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        for (instance, indices) in (0..).zip(&self.ranges) {
            pass.draw_indexed(indices.clone(), 0, instance..instance + 1);
        }
    }
}
