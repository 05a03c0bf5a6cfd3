//! GPU textures for the tiles and the shadow map.

use std::sync::{Arc, Weak};

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, BindingResource, Device, Texture, TextureFormat};
use glam::Vec4;
use half::f16;
use half::slice::HalfFloatSliceExt;

use super::objects::TileObjects;
use super::pipelines::Pipelines;
use super::target::{texture, view};
use super::uniforms::TILE_MARGIN;
use crate::foundation::{Grid, Region, TileKey, differing};
use crate::generation::Land;
use crate::gui::scene::shadow_map::ShadowMap;

/// One tile's three textures: surface height; colour and water coverage; gradient and water depth.
pub struct TileTextures {
    pub binding: wgpu::BindGroup,
    pub last_frame: u64,
    pub objects: Option<TileObjects>,
    textures: [Texture; 3],
    land: Weak<Land>,
}

impl TileTextures {
    /// Few are needed: a tile is only minified much at glancing angles.
    const MIP_LEVELS: u32 = 3;
    /// Scales slopes and depths, so that small ones survive as `f16`. Must match `GAIN` in the shader.
    const GAIN: f32 = 1024.0;

    pub fn new(graphics: &RenderState, pipelines: &Pipelines) -> Self {
        let size = [(TileKey::SIDE + 2 * TILE_MARGIN) as u32; 2];
        let textures = [
            (TextureFormat::R32Float, 1),
            (TextureFormat::Rgba8Unorm, Self::MIP_LEVELS),
            (TextureFormat::Rgba16Float, Self::MIP_LEVELS),
        ]
        .map(|(format, mip_level_count)| {
            graphics.device.create_texture(&wgpu::TextureDescriptor {
                mip_level_count,
                ..texture(size, format)
            })
        });
        let views = textures.each_ref().map(view);
        let resources = views.each_ref().map(BindingResource::TextureView);
        Self {
            binding: bind(&graphics.device, &pipelines.tile_layout, resources),
            last_frame: 0,
            objects: None,
            textures,
            land: Weak::new(),
        }
    }

    /// Uploads `land` unless it is there already. Returns whether it did.
    pub fn update(&mut self, graphics: &RenderState, key: TileKey, land: &Arc<Land>) -> bool {
        if self.land.as_ptr() == Arc::as_ptr(land) {
            return false;
        }
        self.land = Arc::downgrade(land);
        let (region, surface) = (key.region().expanded(TILE_MARGIN), land.surface());
        let heights = surface.reframed(region);
        let bytes = bytemuck::cast_slice(heights.cells());
        write(graphics, &self.textures[0], 0, region.size().into(), bytes);

        let surface = surface.reframed(region.expanded(1));
        let colours = land.colours.reframed(region);
        let water = land.water.as_ref().map(|water| water.reframed(region));
        let mut texels = Grid::from_fn(region.size().into(), |x, y| {
            let (x, y) = (x + region.left, y + region.top);
            let [red, green, blue] = colours[(x, y)].map(f32::from);
            let wet = water.as_ref().map(|water| water[(x, y)]);
            let wet = wet.unwrap_or_default();
            let east = surface[(x + 1, y)] - surface[(x - 1, y)];
            let south = surface[(x, y + 1)] - surface[(x, y - 1)];
            [
                Vec4::new(red, green, blue, 255.0 * wet.share),
                Vec4::new(east / 2.0, south / 2.0, wet.depth, 0.0) * Self::GAIN,
            ]
        });
        for level in 0..Self::MIP_LEVELS {
            let colours =
                texels.map(|[colour, _]| (colour + 0.5).to_array().map(|value| value as u8));
            let bytes = colours.cells().as_flattened();
            write(graphics, &self.textures[1], level, texels.region(), bytes);
            let shapes = texels.map(|[_, shape]| shape.to_array());
            let mut as_f16 = vec![f16::ZERO; 4 * texels.cells().len()];
            as_f16.convert_from_f32_slice(shapes.cells().as_flattened());
            let bytes = bytemuck::cast_slice(as_f16.reinterpret_cast());
            write(graphics, &self.textures[2], level, texels.region(), bytes);
            let halved = Region::square(0, 0, texels.region().right / 2);
            texels = Grid::from_fn(halved, |x, y| {
                let block = || Region::square(x, y, 2).points();
                [0, 1].map(|part| block().map(|at| texels[at][part]).sum::<Vec4>() / 4.0)
            });
        }
        true
    }
}

/// The whole map's shadows, bound together with the frame's uniforms.
pub struct ShadowTexture {
    pub binding: wgpu::BindGroup,
    texture: Texture,
    shadow_map: Option<Arc<ShadowMap>>,
}

impl ShadowTexture {
    /// Without a shadow map, everything is fully lit.
    pub fn new(
        graphics: &RenderState,
        pipelines: &Pipelines,
        shadow_map: Option<&Arc<ShadowMap>>,
    ) -> Self {
        let sunny = Grid::filled(Region::square(0, 0, 1), [255, ShadowMap::OPEN_SKY as u8]);
        let light = shadow_map.map_or(&sunny, |shadow_map| &shadow_map.light);
        let size = light.region().size();
        let descriptor = texture([size.width, size.height], TextureFormat::Rg8Unorm);
        let texture = graphics.device.create_texture(&descriptor);
        let bytes = light.cells().as_flattened();
        write(graphics, &texture, 0, light.region(), bytes);
        let whole = view(&texture);
        let resources = [
            pipelines.uniforms.as_entire_binding(),
            BindingResource::Sampler(&pipelines.sampler),
            BindingResource::TextureView(&whole),
        ];
        Self {
            binding: bind(&graphics.device, &pipelines.frame_layout, resources),
            texture,
            shadow_map: shadow_map.cloned(),
        }
    }

    /// Uploads the region that changed, and returns whether anything did.
    pub fn update(
        &mut self,
        graphics: &RenderState,
        pipelines: &Pipelines,
        shadow_map: Option<&Arc<ShadowMap>>,
    ) -> bool {
        match (&self.shadow_map, shadow_map) {
            (None, None) => false,
            (Some(old), Some(new)) if Arc::ptr_eq(old, new) => false,
            (Some(old), Some(new)) if old.light.region() == new.light.region() => {
                let in_row = |y| {
                    let columns = differing(0, old.light.row(y), new.light.row(y))?;
                    Some(Region::new(columns, y..y + 1))
                };
                let rows = new.light.region().rows();
                let changed = rows.filter_map(in_row).reduce(Region::union);
                if let Some(changed) = changed {
                    let light = new.light.reframed(changed);
                    let bytes = light.cells().as_flattened();
                    write(graphics, &self.texture, 0, changed, bytes);
                }
                self.shadow_map = shadow_map.cloned();
                changed.is_some()
            }
            _ => {
                *self = Self::new(graphics, pipelines, shadow_map);
                true
            }
        }
    }
}

fn bind(
    device: &Device,
    layout: &wgpu::BindGroupLayout,
    resources: [BindingResource; 3],
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

fn write(graphics: &RenderState, texture: &Texture, mip_level: u32, texels: Region, bytes: &[u8]) {
    let size = texels.size();
    graphics.queue.write_texture(
        wgpu::TexelCopyTextureInfo {
            mip_level,
            origin: wgpu::Origin3d {
                x: texels.left as u32,
                y: texels.top as u32,
                z: 0,
            },
            ..texture.as_image_copy()
        },
        bytes,
        wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(bytes.len() as u32 / size.height),
            ..Default::default()
        },
        wgpu::Extent3d {
            width: size.width,
            height: size.height,
            depth_or_array_layers: 1,
        },
    );
}
