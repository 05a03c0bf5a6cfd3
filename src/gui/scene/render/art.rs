//! The materials and the models on the GPU.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, BindingResource, BufferUsages};

use super::gpu::{Picture, bind, buffer};
use crate::art::{Part, Prop, Vertex};
use crate::gui::scene::assets::{Assets, Mipmaps, Model};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MeshVertex {
    vertex: Vertex,
    is_foliage: f32,
}

/// One part of a model.
pub struct MeshPart {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    picture: wgpu::BindGroup,
}

pub struct Meshes {
    /// The fine one and the coarse one, each with its number of triangles.
    pub levels: [(Vec<MeshPart>, usize); 2],
    picture_bytes: u64,
}

pub struct Art {
    pub assets: Arc<Assets>,
    /// Two arrays each, as in [`crate::gui::scene::assets::Coat`] and [`crate::art::impostor::Impostor`].
    pub materials: [Picture; 2],
    pub impostors: [Picture; 2],
    pub meshes: Vec<Arc<Meshes>>,
}

impl Art {
    /// It takes what it can from `old`.
    pub fn new(
        graphics: &RenderState,
        layout: &wgpu::BindGroupLayout,
        assets: &Arc<Assets>,
        old: Option<&Self>,
    ) -> Self {
        let coats = |assets: &Assets| {
            assets
                .materials
                .iter()
                .map(|(_, coat)| Arc::as_ptr(coat))
                .collect::<Vec<_>>()
        };
        let models = |assets: &Assets| assets.models.iter().map(Arc::as_ptr).collect::<Vec<_>>();
        let meshes = |model: &Arc<Model>| {
            let mut known = old
                .into_iter()
                .flat_map(|old| old.assets.models.iter().zip(&old.meshes));
            let known = known.find(|(other, _)| Arc::ptr_eq(other, model));
            known.map_or_else(
                || Arc::new(Meshes::new(graphics, layout, model)),
                |(_, meshes)| meshes.clone(),
            )
        };
        Self {
            materials: match old.filter(|old| coats(&old.assets) == coats(assets)) {
                Some(old) => old.materials.clone(),
                None => [0, 1].map(|kind| {
                    Picture::array(
                        graphics,
                        assets
                            .materials
                            .iter()
                            .map(|(_, coat)| &coat.pictures[kind]),
                    )
                }),
            },
            impostors: match old.filter(|old| models(&old.assets) == models(assets)) {
                Some(old) => old.impostors.clone(),
                None => [0, 1].map(|kind| {
                    Picture::array(
                        graphics,
                        assets.models.iter().map(|model| &model.impostor[kind]),
                    )
                }),
            },
            meshes: assets.models.iter().map(meshes).collect(),
            assets: assets.clone(),
        }
    }

    pub fn texture_bytes(&self) -> u64 {
        let arrays = self
            .materials
            .iter()
            .chain(&self.impostors)
            .map(Picture::bytes);
        arrays
            .chain(self.meshes.iter().map(|meshes| meshes.picture_bytes))
            .sum()
    }
}

impl Meshes {
    fn new(graphics: &RenderState, layout: &wgpu::BindGroupLayout, model: &Model) -> Self {
        let pictures: Vec<_> = model
            .pictures
            .iter()
            .map(|levels: &Mipmaps| Picture::single(graphics, levels))
            .collect();
        let level = |prop: &Prop| {
            let parts = prop.parts.iter().zip(&pictures);
            (
                parts
                    .map(|(part, picture)| MeshPart::new(&graphics.device, layout, part, picture))
                    .collect(),
                prop.triangles(),
            )
        };
        Self {
            levels: [&model.fine, model.coarse.as_ref().unwrap_or(&model.fine)].map(level),
            picture_bytes: pictures.iter().map(Picture::bytes).sum(),
        }
    }
}

impl MeshPart {
    /// Of its picture. Those before it are a tile's.
    pub const BINDING: u32 = 4;

    pub fn new(
        device: &wgpu::Device,
        layout: &wgpu::BindGroupLayout,
        part: &Part,
        picture: &Picture,
    ) -> Self {
        let vertices: Vec<_> = part
            .vertices
            .iter()
            .map(|&vertex| MeshVertex {
                vertex,
                is_foliage: part.is_foliage.into(),
            })
            .collect();
        Self {
            vertices: buffer(device, &vertices, BufferUsages::VERTEX),
            indices: buffer(device, &part.triangles, BufferUsages::INDEX),
            picture: bind(
                device,
                layout,
                Self::BINDING,
                [BindingResource::TextureView(&picture.view)],
            ),
        }
    }

    /// The instances' buffer is bound already.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, instances: std::ops::Range<u32>) {
        pass.set_bind_group(1, &self.picture, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..(self.indices.size() / 4) as u32, 0, instances);
    }
}
