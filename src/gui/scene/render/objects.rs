//! Instanced drawing of scattered objects: a few proxy meshes, and an instance buffer for each tile.

use std::collections::HashSet;
use std::f32::consts::TAU;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use eframe::wgpu::{self, BufferUsages};
use glam::{DVec3, Vec3, Vec3Swizzles};
use strum::VariantArray;

use super::RenderInput;
use super::target::buffer;
use crate::foundation::TileKey;
use crate::foundation::noise::{scramble, signed};
use crate::gui::scene::patch::Patch;
use crate::gui::scene::proxy_meshes::{self, ProxyMesh};
use crate::model::ProxyShape;
use crate::preview::TileContent;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In metres.
    pub place: [f32; 3],
    /// The size of the whole mesh.
    pub size_m: f32,
    pub colour: [f32; 3],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// Map pixels east, the ground's height from 0 to 1, and map pixels south.
    pub place: [f32; 3],
    pub radians: f32,
    pub scale: f32,
    pub tint: f32,
}

pub const LAYOUTS: [wgpu::VertexBufferLayout; 2] = [
    wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32x3],
    },
    wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![3 => Float32x3, 4 => Float32x3],
    },
];

/// The proxy meshes of all shapes, in one pair of buffers.
pub struct ObjectMeshes {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// For each shape, the index ranges of its fine and its coarse mesh.
    ranges: Vec<[Range<u32>; 2]>,
}

/// One tile's instances, sorted by shape.
pub struct TileObjects {
    instances: wgpu::Buffer,
    ranges: Vec<Range<u32>>,
}

/// One draw call: the objects of one shape on one tile.
#[derive(Clone, Copy, PartialEq)]
pub struct Batch {
    pub tile: TileKey,
    shape: ProxyShape,
    is_coarse: bool,
}

impl ObjectMeshes {
    pub fn new(device: &wgpu::Device) -> Self {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        let mut shapes = |shape: &ProxyShape| {
            let model = ProxyMesh::of(*shape);
            let fine_sides = if model.is_building { 4 } else { 7 };
            let fine: (u16, &[usize]) = (fine_sides, &[0, 1, 2, 3, 4, 5]);
            [fine, (4, &[1, 2, 4, 5])].map(|(sides, rings)| {
                let first = indices.len() as u32;
                let rings = if model.is_building {
                    &[0, 1, 2, 5]
                } else if model.is_regular {
                    fine.1
                } else {
                    rings
                };
                revolve(&model, sides, rings, &mut vertices, &mut indices);
                first..indices.len() as u32
            })
        };
        let ranges = ProxyShape::VARIANTS.iter().map(&mut shapes).collect();
        Self {
            vertices: buffer(device, &vertices, BufferUsages::VERTEX),
            indices: buffer(device, &indices, BufferUsages::INDEX),
            ranges,
        }
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
    }

    /// Returns the number of objects drawn.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, batch: Batch, objects: &TileObjects) -> u64 {
        let instances = objects.ranges[batch.shape as usize].clone();
        pass.set_vertex_buffer(1, objects.instances.slice(..));
        let indices = self.ranges[batch.shape as usize][usize::from(batch.is_coarse)].clone();
        pass.draw_indexed(indices, 0, instances.clone());
        instances.len() as u64
    }
}

/// Appends the surface of revolution through the given rings of a model's profile.
fn revolve(
    model: &ProxyMesh,
    sides: u16,
    rings: &[usize],
    vertices: &mut Vec<Vertex>,
    indices: &mut Vec<u16>,
) {
    for pair in rings.windows(2) {
        let first = vertices.len() as u16;
        let ring_vertices = |&ring| (0..sides).map(move |side| (ring, side));
        for (ring, side) in pair.iter().flat_map(ring_vertices) {
            let [radius, height] = model.outline[ring];
            let bits = scramble(ring as u64 * 16 + u64::from(side));
            let (jitter, twist, length) = if model.is_building {
                (0.0, 0.5, 1.35)
            } else if model.is_regular {
                (0.0, 0.0, 1.0)
            } else {
                (0.16, 0.5 * ring as f32, 1.0)
            };
            let (sin, cos) = ((f32::from(side) + twist) * TAU / f32::from(sides)).sin_cos();
            let place = Vec3::new(length * cos * radius, height, -sin * radius)
                + jitter * radius * Vec3::from([0, 16, 32].map(|shift| signed(bits >> shift)));
            // Baked ambient occlusion: plants and rocks are darker near the ground.
            let brightness = if model.is_building || model.is_regular {
                1.0
            } else {
                0.7 + 0.4 * (height / model.height_m()).max(0.0)
            };
            let colour = if pair[0] == 0 {
                model.foot_colour
            } else {
                model.colour
            };
            vertices.push(Vertex {
                place: place.into(),
                size_m: size_m(model),
                colour: colour.channels().map(|value| brightness * value / 255.0),
            });
        }
        for side in 0..sides {
            let [left, right] = [side, (side + 1) % sides].map(|side| first + side);
            indices.extend([left, right, left + sides]);
            indices.extend([right, right + sides, left + sides]);
        }
    }
}

fn size_m(model: &ProxyMesh) -> f32 {
    model.height_m().max(2.0 * model.radius_m())
}

impl TileObjects {
    /// None for a tile without objects.
    pub fn new(device: &wgpu::Device, key: TileKey, content: &TileContent) -> Option<Self> {
        let mut instances = Vec::new();
        let range = |shape: &ProxyShape| {
            let first = instances.len() as u32;
            for object in content.objects(key).filter(|object| object.shape == *shape) {
                let [x, z] = object.place().map(|at| (at * key.spacing_px()) as f32);
                instances.push(Instance {
                    place: [x, object.height, z],
                    radians: f32::from(object.turn) * TAU / 256.0,
                    scale: object.scale,
                    tint: proxy_meshes::tint(object.turn),
                });
            }
            first..instances.len() as u32
        };
        let ranges = ProxyShape::VARIANTS.iter().map(range).collect();
        (!instances.is_empty()).then(|| Self {
            instances: buffer(device, &instances, BufferUsages::VERTEX),
            ranges,
        })
    }
}

impl Batch {
    /// Objects smaller than this on screen, in points, use the coarse mesh.
    const FINE_FROM: f64 = 24.0;

    /// The batches large enough to see, nearest first, until the object budget is spent.
    pub fn in_view<'a>(
        input: &RenderInput,
        objects_of: impl Fn(TileKey) -> Option<&'a TileObjects>,
    ) -> Vec<Self> {
        let (mut batches, mut seen, mut count) = (Vec::new(), HashSet::new(), 0);
        let Some(detail) = input.objects else {
            return batches;
        };
        let (world, eye) = (&input.ground.world, input.viewpoint.eye);
        // Skip ancestors that stand in for missing tiles: their objects would double those of finer tiles.
        let own = input.ground.patches.iter().filter(|patch| {
            patch.source.level == patch.key.level.max(TileKey::FINEST_LEVEL)
                && seen.insert(patch.source)
        });
        for (patch, objects) in own.filter_map(|patch| Some((patch, objects_of(patch.source)?))) {
            let (corner, side) = Patch::square(patch.source);
            let extremes = patch.content.extremes;
            let [low, high] = extremes.map(|height| f64::from(height) * world.height);
            let nearest = eye.xz().clamp(corner, corner + side);
            let distance = eye.distance(DVec3::new(nearest.x, eye.y.max(low).min(high), nearest.y));
            for (&shape, instances) in ProxyShape::VARIANTS.iter().zip(&objects.ranges) {
                let diameter = f64::from(size_m(&ProxyMesh::of(shape))) * world.metre;
                let on_screen = diameter * input.viewpoint.focal_length() / distance;
                if on_screen > detail.min_size_points
                    && !instances.is_empty()
                    && count < detail.max_count
                {
                    count += instances.len();
                    batches.push(Self {
                        tile: patch.source,
                        shape,
                        is_coarse: on_screen < Self::FINE_FROM,
                    });
                }
            }
        }
        batches
    }
}

/// How many objects are drawn.
#[derive(Clone, Copy)]
pub struct ObjectDetail {
    /// Objects shrink to nothing as their size on screen falls to this.
    pub min_size_points: f64,
    pub max_count: usize,
}

impl ObjectDetail {
    pub fn new(has_graphics_card: bool) -> Self {
        Self {
            min_size_points: if has_graphics_card { 1.5 } else { 4.0 },
            max_count: if has_graphics_card { 400_000 } else { 40_000 },
        }
    }
}
