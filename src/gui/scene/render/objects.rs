//! Scattered objects on the graphics card: a few shapes, and each tile's list of where they stand.

use std::collections::HashSet;
use std::f32::consts::TAU;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use eframe::wgpu::{self, util::DeviceExt};
use glam::{DVec3, Vec3, Vec3Swizzles};
use strum::VariantArray;

use super::Shot;
use crate::foundation::TileKey;
use crate::foundation::noise::{scramble, signed};
use crate::gui::scene::patch::Patch;
use crate::gui::scene::proxy_meshes::{self, ProxyMesh};
use crate::model::ProxyShape;
use crate::preview::TileContent;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    /// In metres.
    place: [f32; 3],
    /// Of the whole figure.
    size_m: f32,
    colour: [f32; 3],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    /// Map pixels east, the ground's height from 0 to 1, and map pixels south.
    place: [f32; 3],
    radians: f32,
    scale: f32,
    tint: f32,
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

/// Every figure's triangles.
pub struct Shapes {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// For each figure, the indices of its fine shape and of its coarse one.
    ranges: Vec<[Range<u32>; 2]>,
}

/// One tile's objects, sorted by figure.
pub struct TileObjects {
    instances: wgpu::Buffer,
    ranges: Vec<Range<u32>>,
}

/// One figure's objects on one tile.
#[derive(Clone, Copy, PartialEq)]
pub struct Stand {
    pub tile: TileKey,
    shape: ProxyShape,
    is_coarse: bool,
}

impl Shapes {
    pub fn new(device: &wgpu::Device) -> Self {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        let mut shapes = |shape: &ProxyShape| {
            let model = ProxyMesh::of(*shape);
            [
                (if model.is_built { 4 } else { 7 }, &[0, 1, 2, 3, 4, 5][..]),
                (4, &[1, 2, 4, 5][..]),
            ]
            .map(|(sides, rings)| {
                let first = indices.len() as u32;
                let rings = if model.is_built { &[0, 1, 2, 5] } else { rings };
                turn(&model, sides, rings, &mut vertices, &mut indices);
                first..indices.len() as u32
            })
        };
        let ranges = ProxyShape::VARIANTS.iter().map(&mut shapes).collect();
        Self {
            vertices: buffer(
                device,
                bytemuck::cast_slice(&vertices),
                wgpu::BufferUsages::VERTEX,
            ),
            indices: buffer(
                device,
                bytemuck::cast_slice(&indices),
                wgpu::BufferUsages::INDEX,
            ),
            ranges,
        }
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
    }

    /// Returns how many it drew.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, stand: Stand, objects: &TileObjects) -> u64 {
        let instances = objects.ranges[stand.shape as usize].clone();
        pass.set_vertex_buffer(1, objects.instances.slice(..));
        pass.draw_indexed(
            self.ranges[stand.shape as usize][usize::from(stand.is_coarse)].clone(),
            0,
            instances.clone(),
        );
        instances.len() as u64
    }
}

/// Adds the surface between some of a model's rings.
fn turn(
    model: &ProxyMesh,
    sides: u16,
    rings: &[usize],
    vertices: &mut Vec<Vertex>,
    indices: &mut Vec<u16>,
) {
    for pair in rings.windows(2) {
        let first = vertices.len() as u16;
        for (ring, side) in pair
            .iter()
            .flat_map(|ring| (0..sides).map(move |side| (*ring, side)))
        {
            let ([radius, height], bits) = (
                model.outline[ring],
                scramble(ring as u64 * 16 + u64::from(side)),
            );
            let (lump, twist, length) = if model.is_built {
                (0.0, 0.5, 1.35)
            } else {
                (0.16, 0.5 * ring as f32, 1.0)
            };
            let (sin, cos) = ((f32::from(side) + twist) * TAU / f32::from(sides)).sin_cos();
            let place = Vec3::new(length * cos * radius, height, -sin * radius)
                + lump * radius * Vec3::from([0, 16, 32].map(|shift| signed(bits >> shift)));
            // Less light gets down between them.
            let shadow_map = if model.is_built {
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
                colour: colour.channels().map(|value| shadow_map * value / 255.0),
            });
        }
        for side in 0..sides {
            let [left, right] = [side, (side + 1) % sides].map(|side| first + side);
            indices.extend([
                left,
                right,
                left + sides,
                right,
                right + sides,
                left + sides,
            ]);
        }
    }
}

fn size_m(model: &ProxyMesh) -> f32 {
    model.height_m().max(2.0 * model.radius_m())
}

fn buffer(device: &wgpu::Device, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents,
        usage,
    })
}

impl TileObjects {
    /// None, if it has none.
    pub fn new(device: &wgpu::Device, key: TileKey, content: &TileContent) -> Option<Self> {
        let mut instances = Vec::new();
        let range = |shape: &ProxyShape| {
            let first = instances.len() as u32;
            instances.extend(
                content
                    .objects(key)
                    .filter(|object| object.shape == *shape)
                    .map(|object| {
                        let [x, z] = object
                            .place()
                            .map(|samples| (samples * key.spacing_px()) as f32);
                        Instance {
                            place: [x, object.height, z],
                            radians: f32::from(object.turn) * TAU / 256.0,
                            scale: object.scale,
                            tint: proxy_meshes::tint(object.turn),
                        }
                    }),
            );
            first..instances.len() as u32
        };
        let ranges = ProxyShape::VARIANTS.iter().map(range).collect();
        (!instances.is_empty()).then(|| Self {
            instances: buffer(
                device,
                bytemuck::cast_slice(&instances),
                wgpu::BufferUsages::VERTEX,
            ),
            ranges,
        })
    }
}

impl Stand {
    /// Below this height on the screen, in points, a figure has its coarse shape.
    const FINE_FROM: f64 = 24.0;

    /// Those near enough to see, nearest first, as far as the shot's budget goes.
    pub fn in_view<'a>(
        shot: &Shot,
        objects_of: impl Fn(TileKey) -> Option<&'a TileObjects>,
    ) -> Vec<Self> {
        let (mut stands, mut seen, mut count) = (Vec::new(), HashSet::new(), 0);
        let Some(detail) = shot.objects else {
            return stands;
        };
        let (world, eye) = (&shot.ground.world, shot.viewpoint.eye);
        // A tile that stands in for finer ones would lay its objects over theirs.
        let own = shot.ground.patches.iter().filter(|patch| {
            patch.source.level == patch.key.level.max(TileKey::FINEST_LEVEL)
                && seen.insert(patch.source)
        });
        for (patch, objects) in own.filter_map(|patch| Some((patch, objects_of(patch.source)?))) {
            let ((corner, side), [low, high]) = (
                Patch::square(patch.source),
                patch
                    .content
                    .extremes
                    .map(|height| f64::from(height) * world.height),
            );
            let nearest = eye.xz().clamp(corner, corner + side);
            let distance = eye.distance(DVec3::new(nearest.x, eye.y.max(low).min(high), nearest.y));
            for (&shape, instances) in ProxyShape::VARIANTS.iter().zip(&objects.ranges) {
                let on_screen = f64::from(size_m(&ProxyMesh::of(shape)))
                    * world.metre
                    * shot.viewpoint.focal_length()
                    / distance;
                if on_screen > detail.least_points && !instances.is_empty() && count < detail.most {
                    count += instances.len();
                    stands.push(Self {
                        tile: patch.source,
                        shape,
                        is_coarse: on_screen < Self::FINE_FROM,
                    });
                }
            }
        }
        stands
    }
}

/// How many objects are drawn.
#[derive(Clone, Copy)]
pub struct ObjectDetail {
    /// They shrink away as they come down to this size on the screen.
    pub least_points: f64,
    pub most: usize,
}

impl ObjectDetail {
    pub fn new(has_graphics_card: bool) -> Self {
        if has_graphics_card {
            Self {
                least_points: 1.5,
                most: 400_000,
            }
        } else {
            Self {
                least_points: 4.0,
                most: 40_000,
            }
        }
    }
}
