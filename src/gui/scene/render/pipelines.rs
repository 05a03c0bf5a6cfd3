//! The GPU resources that are created once for a quality. They need no more than OpenGL ES 3.

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{
    self, BindingType, Face, RenderPipeline, ShaderStages, TextureSampleType, TextureViewDimension,
    VertexBufferLayout, VertexStepMode, vertex_attr_array,
};

use super::art::{MeshPart, MeshVertex};
use super::grass::{self, Tuft};
use super::grids::{PatchGrid, Vertex};
use super::objects::{ImpostorInstance, MeshInstance};
use super::target::Target;
use super::uniforms::Instance;
use crate::gui::scene::quality::Quality;
use crate::gui::scene::settings::Style;

pub const SHADERS: [&str; 7] = [
    include_str!("shaders/frame.wgsl"),
    include_str!("shaders/light.wgsl"),
    include_str!("shaders/water.wgsl"),
    include_str!("shaders/materials.wgsl"),
    include_str!("shaders/land.wgsl"),
    include_str!("shaders/objects.wgsl"),
    include_str!("shaders/grass.wgsl"),
];

#[expect(clippy::unnecessary_wraps, reason = "a pipeline takes options")]
const fn layout<T>(
    step_mode: VertexStepMode,
    attributes: &'static [wgpu::VertexAttribute],
) -> Option<VertexBufferLayout<'static>> {
    Some(VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode,
        attributes,
    })
}

type Buffers = &'static [Option<VertexBufferLayout<'static>>];

const PATCH: Buffers = &[
    layout::<Vertex>(
        VertexStepMode::Vertex,
        &vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32],
    ),
    layout::<Instance>(
        VertexStepMode::Instance,
        &vertex_attr_array![4 => Float32x2, 5 => Float32, 6 => Float32, 7 => Float32x2, 8 => Float32, 9 => Float32],
    ),
];
const MESH: Buffers = &[
    layout::<MeshVertex>(
        VertexStepMode::Vertex,
        &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x3, 4 => Float32],
    ),
    layout::<MeshInstance>(
        VertexStepMode::Instance,
        &vertex_attr_array![5 => Float32x3, 6 => Float32x3],
    ),
];
const IMPOSTOR: Buffers = &[layout::<ImpostorInstance>(
    VertexStepMode::Instance,
    &vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32x3, 3 => Unorm8x4],
)];
const TUFT: Buffers = &[layout::<Tuft>(
    VertexStepMode::Instance,
    &vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Uint32],
)];

/// The pipelines of all that casts a shadow, for the picture or for a cascade.
pub struct Casters {
    pub land: RenderPipeline,
    pub meshes: RenderPipeline,
    pub impostors: RenderPipeline,
}

pub struct Pipelines {
    pub quality: Quality,
    pub seen: Casters,
    pub shadows: Casters,
    pub grass: RenderPipeline,
    pub sky: RenderPipeline,
    pub frame_layout: wgpu::BindGroupLayout,
    pub tile_layout: wgpu::BindGroupLayout,
    pub part_layout: wgpu::BindGroupLayout,
    /// Clamping, repeating and comparing.
    pub samplers: [wgpu::Sampler; 3],
    /// The MSAA sample count.
    pub samples: u32,
    pub blades: wgpu::Buffer,
    surface: PatchGrid,
    blocks: PatchGrid,
}

struct Spec<'a> {
    vertex: &'a str,
    fragment: Option<&'a str>,
    second_group: Option<&'a wgpu::BindGroupLayout>,
    buffers: Buffers,
    primitive: wgpu::PrimitiveState,
    is_shadow: bool,
    is_cut_out: bool,
}

impl Pipelines {
    pub fn new(graphics: &RenderState, quality: Quality) -> Self {
        let (device, adapter) = (&graphics.device, &graphics.adapter);
        let has_msaa = [Target::COLOUR, Target::DEPTH].into_iter().all(|format| {
            let features = adapter.get_texture_format_features(format);
            features.flags.sample_count_supported(4)
        });
        let samples = if has_msaa && quality != Quality::Low {
            4
        } else {
            1
        };
        // Software rasterisers go without anisotropic filtering: it is too slow there, and can hang Mesa 22.
        let is_anisotropic = adapter.get_info().device_type != wgpu::DeviceType::Cpu;
        let (budget, is_detailed) = (quality.budget(), quality != Quality::Low);
        let constants = format!(
            "const IS_DETAILED = {is_detailed}; const LAND_CASTS = {is_detailed}; const IS_ANISOTROPIC = {is_anisotropic}; const IS_MULTISAMPLED = {};
            const GRASS_FULL_M = {:?}; const GRASS_REACH_M = {:?}; const GRASS_DENSITY = {:?};",
            samples > 1, grass::FULL_M, budget.grass_reach_m, budget.grass_density
        );
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("scene"),
            source: wgpu::ShaderSource::Wgsl((SHADERS.concat() + &constants).into()),
        });
        let [frame_layout, tile_layout, part_layout] = layouts(device);
        let make = |spec: Spec| spec.create(device, &module, &frame_layout, samples);
        let culling = |cull_mode| wgpu::PrimitiveState {
            cull_mode,
            ..Default::default()
        };
        let plain = |vertex, fragment, second_group, buffers| Spec {
            vertex,
            fragment,
            second_group,
            buffers,
            primitive: culling(None),
            is_shadow: false,
            is_cut_out: false,
        };
        let casters = |is_shadow: bool, [land, mesh, impostor]: [(_, _); 3]| Casters {
            // Only the far sides of hills cast shadows, so the lit sides never shade themselves.
            land: make(Spec {
                primitive: culling(Some(if is_shadow { Face::Front } else { Face::Back })),
                is_shadow,
                ..plain(land.0, land.1, Some(&tile_layout), PATCH)
            }),
            meshes: make(Spec {
                is_shadow,
                is_cut_out: true,
                ..plain(mesh.0, mesh.1, Some(&part_layout), MESH)
            }),
            impostors: make(Spec {
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                is_shadow,
                is_cut_out: true,
                ..plain(impostor.0, impostor.1, None, IMPOSTOR)
            }),
        };
        Self {
            quality,
            seen: casters(
                false,
                [
                    ("land_vertex", Some("land_colour")),
                    ("mesh_vertex", Some("mesh_colour")),
                    ("impostor_vertex", Some("impostor_colour")),
                ],
            ),
            shadows: casters(
                true,
                [
                    ("land_shadow", None),
                    ("mesh_vertex", Some("mesh_shadow")),
                    ("impostor_shadow_vertex", Some("impostor_shadow")),
                ],
            ),
            grass: make(plain(
                "grass_vertex",
                Some("grass_colour"),
                Some(&tile_layout),
                TUFT,
            )),
            sky: make(plain("sky_vertex", Some("sky_colour"), None, &[])),
            samplers: samplers(device, is_anisotropic),
            blades: grass::indices(device),
            surface: PatchGrid::surface(device),
            blocks: PatchGrid::blocks(device),
            frame_layout,
            tile_layout,
            part_layout,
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

impl Spec<'_> {
    fn create(
        &self,
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        frame: &wgpu::BindGroupLayout,
        samples: u32,
    ) -> RenderPipeline {
        let groups: Vec<_> = std::iter::once(frame)
            .chain(self.second_group)
            .map(Some)
            .collect();
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups,
            ..Default::default()
        });
        // Alpha is coverage, and must not make the picture see-through.
        let targets = [Some(wgpu::ColorTargetState {
            write_mask: wgpu::ColorWrites::COLOR,
            ..Target::COLOUR.into()
        })];
        let count = if self.is_shadow { 1 } else { samples };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.vertex),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                buffers: self.buffers,
                compilation_options: wgpu::PipelineCompilationOptions::default(),
            },
            primitive: self.primitive,
            depth_stencil: Some(wgpu::DepthStencilState {
                format: Target::DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState::default(),
            }),
            multisample: wgpu::MultisampleState {
                count,
                alpha_to_coverage_enabled: self.is_cut_out && count > 1,
                ..Default::default()
            },
            fragment: self.fragment.map(|name| wgpu::FragmentState {
                module,
                entry_point: Some(name),
                targets: if self.is_shadow { &[] } else { &targets },
                compilation_options: wgpu::PipelineCompilationOptions::default(),
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// The bind group layouts for a frame, a tile and a part of a model, as `frame.wgsl` has them.
fn layouts(device: &wgpu::Device) -> [wgpu::BindGroupLayout; 3] {
    use wgpu::SamplerBindingType::{Comparison, Filtering};
    let texture = |sample_type, view_dimension| BindingType::Texture {
        sample_type,
        view_dimension,
        multisampled: false,
    };
    let [exact, smooth] = [false, true].map(|filterable| TextureSampleType::Float { filterable });
    let [heights, plain, depths] = [exact, smooth, TextureSampleType::Depth]
        .map(|kind| texture(kind, TextureViewDimension::D2));
    let array = texture(smooth, TextureViewDimension::D2Array);
    let uniform = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let [filtering, comparing] = [Filtering, Comparison].map(BindingType::Sampler);
    let frame = [
        uniform, filtering, filtering, comparing, plain, depths, array, array, array, array,
    ];
    [
        (0, &frame[..]),
        (0, &[heights, plain, plain, array]),
        (MeshPart::BINDING, &[plain]),
    ]
    .map(|(first, types)| {
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        };
        let entries: Vec<_> = (first..).zip(types).map(entry).collect();
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        })
    })
}

fn samplers(device: &wgpu::Device, is_anisotropic: bool) -> [wgpu::Sampler; 3] {
    use wgpu::{AddressMode, FilterMode, MipmapFilterMode, SamplerDescriptor};
    let linear = SamplerDescriptor {
        mag_filter: FilterMode::Linear,
        min_filter: FilterMode::Linear,
        ..Default::default()
    };
    let mipmapped = SamplerDescriptor {
        mipmap_filter: MipmapFilterMode::Linear,
        anisotropy_clamp: if is_anisotropic { 16 } else { 1 },
        ..linear.clone()
    };
    [
        // Without anisotropy, the tiles' mipmaps would blur all ground that is seen at a slant.
        if is_anisotropic {
            mipmapped.clone()
        } else {
            SamplerDescriptor {
                lod_max_clamp: 0.0,
                ..linear.clone()
            }
        },
        SamplerDescriptor {
            address_mode_u: AddressMode::Repeat,
            address_mode_v: AddressMode::Repeat,
            ..mipmapped
        },
        SamplerDescriptor {
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..linear
        },
    ]
    .map(|descriptor| device.create_sampler(&descriptor))
}
