//! The land and its shadows on the graphics card.

use std::sync::{Arc, Weak};

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, BindingResource, TextureFormat};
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

/// One tile's surface, its colour and share of water, and its slopes and depth.
pub struct TileTextures {
    pub binding: wgpu::BindGroup,
    pub last_frame: u64,
    pub objects: Option<TileObjects>,
    textures: [wgpu::Texture; 3],
    land: Weak<Land>,
}

impl TileTextures {
    /// A tile is never drawn much smaller than it is, except at a glancing angle.
    const MIP_LEVELS: u32 = 3;
    /// Slopes and depths are stored times this, or 16 bits would lose the small ones. The shader has it too.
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
        Self {
            binding: bind(
                graphics,
                &pipelines.tile_layout,
                views.each_ref().map(BindingResource::TextureView),
            ),
            last_frame: 0,
            objects: None,
            textures,
            land: Weak::new(),
        }
    }

    /// Returns whether it had other land.
    pub fn update(&mut self, graphics: &RenderState, key: TileKey, land: &Arc<Land>) -> bool {
        if self.land.as_ptr() == Arc::as_ptr(land) {
            return false;
        }
        self.land = Arc::downgrade(land);
        let (region, surface) = (key.region().expanded(TILE_MARGIN), land.surface());
        write(
            graphics,
            &self.textures[0],
            0,
            Region::from(region.size()),
            bytemuck::cast_slice(surface.reframed(region).cells()),
        );

        let (surface, colours) = (
            surface.reframed(region.expanded(1)),
            land.colours.reframed(region),
        );
        let water = land.water.as_ref().map(|water| water.reframed(region));
        let mut texels = Grid::from_fn(region.size().into(), |x, y| {
            let (x, y) = (x + region.left, y + region.top);
            let ([red, green, blue], wet) = (
                colours[(x, y)].map(f32::from),
                water
                    .as_ref()
                    .map(|water| water[(x, y)])
                    .unwrap_or_default(),
            );
            let (east, south) = (
                surface[(x + 1, y)] - surface[(x - 1, y)],
                surface[(x, y + 1)] - surface[(x, y - 1)],
            );
            [
                Vec4::new(red, green, blue, 255.0 * wet.share),
                Vec4::new(east / 2.0, south / 2.0, wet.depth, 0.0) * Self::GAIN,
            ]
        });
        for level in 0..Self::MIP_LEVELS {
            let colours =
                texels.map(|[colour, _]| (colour + 0.5).to_array().map(|value| value as u8));
            write(
                graphics,
                &self.textures[1],
                level,
                texels.region(),
                colours.cells().as_flattened(),
            );
            let mut shapes = vec![f16::ZERO; 4 * texels.cells().len()];
            shapes.convert_from_f32_slice(
                texels
                    .map(|[_, shape]| shape.to_array())
                    .cells()
                    .as_flattened(),
            );
            write(
                graphics,
                &self.textures[2],
                level,
                texels.region(),
                bytemuck::cast_slice(shapes.reinterpret_cast()),
            );
            let halved = Region::square(0, 0, texels.region().right / 2);
            texels = Grid::from_fn(halved, |x, y| {
                [0, 1].map(|part| {
                    Region::square(x, y, 2)
                        .points()
                        .map(|at| texels[at][part])
                        .sum::<Vec4>()
                        / 4.0
                })
            });
        }
        true
    }
}

/// The whole map's shadows, bound together with the frame's uniforms.
pub struct ShadowTexture {
    pub binding: wgpu::BindGroup,
    texture: wgpu::Texture,
    shadow_map: Option<Arc<ShadowMap>>,
}

impl ShadowTexture {
    /// With no shade, all is in the sun.
    pub fn new(
        graphics: &RenderState,
        pipelines: &Pipelines,
        shadow_map: Option<&Arc<ShadowMap>>,
    ) -> Self {
        let sunny = Grid::filled(Region::square(0, 0, 1), [255, ShadowMap::OPEN_SKY as u8]);
        let light = shadow_map.map_or(&sunny, |shadow_map| &shadow_map.light);
        let size = light.region().size();
        let texture = graphics
            .device
            .create_texture(&texture([size.width, size.height], TextureFormat::Rg8Unorm));
        write(
            graphics,
            &texture,
            0,
            light.region(),
            light.cells().as_flattened(),
        );
        let whole = view(&texture);
        let resources = [
            pipelines.uniforms.as_entire_binding(),
            BindingResource::Sampler(&pipelines.sampler),
            BindingResource::TextureView(&whole),
        ];
        Self {
            binding: bind(graphics, &pipelines.frame_layout, resources),
            texture,
            shadow_map: shadow_map.cloned(),
        }
    }

    /// Sends the part that differs, and returns whether there was any.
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
                    Some(Region::new(
                        differing(0, old.light.row(y), new.light.row(y))?,
                        y..y + 1,
                    ))
                };
                let changed = new
                    .light
                    .region()
                    .rows()
                    .filter_map(in_row)
                    .reduce(Region::union);
                if let Some(changed) = changed {
                    write(
                        graphics,
                        &self.texture,
                        0,
                        changed,
                        new.light.reframed(changed).cells().as_flattened(),
                    );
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
    graphics: &RenderState,
    layout: &wgpu::BindGroupLayout,
    resources: [BindingResource; 3],
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    graphics
        .device
        .create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
}

fn write(
    graphics: &RenderState,
    texture: &wgpu::Texture,
    mip_level: u32,
    texels: Region,
    bytes: &[u8],
) {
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
