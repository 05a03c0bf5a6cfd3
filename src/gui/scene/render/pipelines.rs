//! The GPU resources that are created once. They need no more than OpenGL ES 3.

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, BindingType, ShaderStages};

use super::grids::{PatchGrid, Vertex};
use super::objects::{self, ObjectMeshes};
use super::target::Target;
use super::uniforms::{Frame, Instance};
use crate::gui::scene::settings::Style;

const PATCH_LAYOUTS: [wgpu::VertexBufferLayout; 2] = [
    wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32],
    },
    wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![4 => Float32x2, 5 => Float32, 6 => Float32, 7 => Float32x2, 8 => Float32, 9 => Float32],
    },
];

pub struct Pipelines {
    pub land: wgpu::RenderPipeline,
    pub sky: wgpu::RenderPipeline,
    pub objects: wgpu::RenderPipeline,
    pub meshes: ObjectMeshes,
    pub frame_layout: wgpu::BindGroupLayout,
    pub tile_layout: wgpu::BindGroupLayout,
    pub uniforms: wgpu::Buffer,
    pub sampler: wgpu::Sampler,
    /// The MSAA sample count.
    pub samples: u32,
    surface: PatchGrid,
    blocks: PatchGrid,
}

impl Pipelines {
    pub fn new(graphics: &RenderState) -> Self {
        let (device, adapter) = (&graphics.device, &graphics.adapter);
        let has_msaa = [Target::COLOUR, Target::DEPTH].into_iter().all(|format| {
            let features = adapter.get_texture_format_features(format);
            features.flags.sample_count_supported(4)
        });
        let samples = if has_msaa { 4 } else { 1 };
        let [frame_layout, tile_layout] = layouts(device);
        let source = concat!(
            include_str!("scene.wgsl"),
            include_str!("light.wgsl"),
            include_str!("objects.wgsl")
        );
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("scene"),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let pipeline = |[vertex, fragment]: [&str; 2],
                        bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
                        buffers: &[Option<wgpu::VertexBufferLayout>]| {
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts,
                ..Default::default()
            });
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(vertex),
                    buffers,
                    compilation_options: wgpu::PipelineCompilationOptions::default(),
                },
                primitive: wgpu::PrimitiveState {
                    cull_mode: Some(wgpu::Face::Back),
                    ..Default::default()
                },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: Target::DEPTH,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                    stencil: wgpu::StencilState::default(),
                    bias: wgpu::DepthBiasState::default(),
                }),
                multisample: wgpu::MultisampleState {
                    count: samples,
                    ..Default::default()
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(fragment),
                    targets: &[Some(Target::COLOUR.into())],
                    compilation_options: wgpu::PipelineCompilationOptions::default(),
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        Self {
            land: pipeline(
                ["land_vertex", "land_colour"],
                &[Some(&frame_layout), Some(&tile_layout)],
                &PATCH_LAYOUTS.map(Some),
            ),
            sky: pipeline(["sky_vertex", "sky_colour"], &[Some(&frame_layout)], &[]),
            objects: pipeline(
                ["object_vertex", "object_colour"],
                &[Some(&frame_layout)],
                &objects::LAYOUTS.map(Some),
            ),
            meshes: ObjectMeshes::new(device),
            uniforms: device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: size_of::<Frame>() as u64,
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }),
            sampler: sampler(graphics),
            surface: PatchGrid::surface(device),
            blocks: PatchGrid::blocks(device),
            frame_layout,
            tile_layout,
            samples,
        }
    }

    pub fn grid(&self, style: Style) -> &PatchGrid {
        match style {
            Style::Blocks => &self.blocks,
            Style::Solid | Style::Wireframe => &self.surface,
        }
    }
}

/// The bind group layouts for a frame and for a tile.
fn layouts(device: &wgpu::Device) -> [wgpu::BindGroupLayout; 2] {
    let texture = |filterable| BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let uniform = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let frame = [uniform, sampler, texture(true)];
    let tile = [texture(false), texture(true), texture(true)];
    [frame, tile].map(|types| {
        let entries: Vec<_> = (0..)
            .zip(types)
            .map(|(binding, ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: ShaderStages::VERTEX_FRAGMENT,
                ty,
                count: None,
            })
            .collect();
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        })
    })
}

/// Mipmaps and anisotropic filtering keep distant ground from shimmering. Software rasterisers
/// go without: they are too slow there, and can hang Mesa 22.
fn sampler(graphics: &RenderState) -> wgpu::Sampler {
    let mut descriptor = wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    };
    if super::is_graphics_card(graphics) {
        descriptor.mipmap_filter = wgpu::MipmapFilterMode::Linear;
        descriptor.anisotropy_clamp = 16;
    } else {
        descriptor.lod_max_clamp = 0.0;
    }
    graphics.device.create_sampler(&descriptor)
}
