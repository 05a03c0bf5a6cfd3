//! GPU textures for the tiles and the shadow map.

use std::sync::{Arc, Weak};

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, BindingResource, Texture, TextureFormat};
use glam::{Vec2, Vec4};
use half::f16;
use half::slice::HalfFloatSliceExt;

use super::gpu::{bind, bytes, texture, view, write};
use super::pipelines::Pipelines;
use super::uniforms::TILE_MARGIN;
use crate::foundation::{Grid, Region, TileKey, differing};
use crate::generation::Land;
use crate::gui::scene::shadow_map::ShadowMap;
use crate::model::Materials;

/// One tile's three textures: surface height; colour and water coverage; gradient and water depth.
///
/// A fourth has the layers of its floor: its colour; the water's flow; and the materials' weights, four to a layer.
pub struct TileTextures {
    pub binding: wgpu::BindGroup,
    pub last_frame: u64,
    textures: [Texture; 4],
    land: Weak<Land>,
}

impl TileTextures {
    /// Few are needed: a tile is only minified much at glancing angles.
    const MIP_LEVELS: u32 = 3;
    /// Scales slopes and depths, so that small ones survive as `f16`. Must match `GAIN` in the shader.
    const GAIN: f32 = 1024.0;

    const FLOOR_LAYERS: u32 = 2 + Materials::MOST_SHOWN as u32 / 4;

    /// Without a floor, that texture is one clear texel.
    pub fn new(graphics: &RenderState, pipelines: &Pipelines, has_floor: bool) -> Self {
        let side = (TileKey::SIDE + 2 * TILE_MARGIN) as u32;
        let textures = [
            (TextureFormat::R32Float, side, 1, 1),
            (TextureFormat::Rgba8Unorm, side, 1, Self::MIP_LEVELS),
            (TextureFormat::Rgba16Float, side, 1, Self::MIP_LEVELS),
            (
                TextureFormat::Rgba8Unorm,
                if has_floor { side } else { 1 },
                Self::FLOOR_LAYERS,
                1,
            ),
        ]
        .map(|(format, side, layers, mip_level_count)| {
            let mut descriptor = texture([side; 2], format);
            (
                descriptor.size.depth_or_array_layers,
                descriptor.mip_level_count,
            ) = (layers, mip_level_count);
            graphics.device.create_texture(&descriptor)
        });
        let views = textures.each_ref().map(view);
        let resources = views.each_ref().map(BindingResource::TextureView);
        Self {
            binding: bind(&graphics.device, &pipelines.tile_layout, 0, resources),
            last_frame: 0,
            textures,
            land: Weak::new(),
        }
    }

    pub fn has_floor(&self) -> bool {
        self.textures[3].width() > 1
    }

    pub fn bytes(&self) -> u64 {
        self.textures.iter().map(bytes).sum()
    }

    /// Uploads `land` unless it is there already. Returns whether it did. `rise` turns a difference in height between two samples into a slope.
    pub fn update(
        &mut self,
        graphics: &RenderState,
        key: TileKey,
        land: &Arc<Land>,
        rise: f32,
    ) -> bool {
        if self.land.as_ptr() == Arc::as_ptr(land) {
            return false;
        }
        self.land = Arc::downgrade(land);
        let (region, surface) = (key.region().expanded(TILE_MARGIN), land.surface());
        let heights = surface.reframed(region);
        let bytes = bytemuck::cast_slice(heights.cells());
        write(
            graphics,
            &self.textures[0],
            [0, 0],
            region.size().into(),
            bytes,
        );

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
            write(
                graphics,
                &self.textures[1],
                [0, level],
                texels.region(),
                bytes,
            );
            let shapes = texels.map(|[_, shape]| shape.to_array());
            let mut as_f16 = vec![f16::ZERO; 4 * texels.cells().len()];
            as_f16.convert_from_f32_slice(shapes.cells().as_flattened());
            let bytes = bytemuck::cast_slice(as_f16.reinterpret_cast());
            write(
                graphics,
                &self.textures[2],
                [0, level],
                texels.region(),
                bytes,
            );
            let halved = Region::square(0, 0, texels.region().right / 2);
            texels = Grid::from_fn(halved, |x, y| {
                let block = || Region::square(x, y, 2).points();
                [0, 1].map(|part| block().map(|at| texels[at][part]).sum::<Vec4>() / 4.0)
            });
        }
        if let Some(floor) = &land.floor {
            let write_layer = |layer, texels: Grid<[u8; 4]>| {
                write(
                    graphics,
                    &self.textures[3],
                    [layer, 0],
                    region.size().into(),
                    texels.reframed(region).cells().as_flattened(),
                );
            };
            write_layer(0, floor.map(|[red, green, blue]| [red, green, blue, 255]));
            write_layer(1, flow(land, rise));
            for group in 0..Self::FLOOR_LAYERS - 2 {
                let mut texels = Grid::filled(land.region(), [0; 4]);
                for (channel, weights) in land
                    .weights
                    .iter()
                    .skip(4 * group as usize)
                    .take(4)
                    .enumerate()
                {
                    for (texel, weight) in texels
                        .cells_mut()
                        .iter_mut()
                        .zip(weights.iter().flat_map(Grid::cells))
                    {
                        texel[channel] = *weight;
                    }
                }
                write_layer(2 + group, texels);
            }
        }
        true
    }
}

/// Where the water runs, east and south around 127, and how wild it is. It runs down its own surface.
fn flow(land: &Land, rise: f32) -> Grid<[u8; 4]> {
    const STILL: [u8; 4] = [127, 127, 0, 0];
    let Some(water) = &land.water else {
        return Grid::filled(land.region(), STILL);
    };
    Grid::from_fn(land.region(), |x, y| {
        let own = water[(x, y)];
        if own.share <= 0.0 {
            return STILL;
        }
        let level = |x, y| {
            Some(water[land.region().nearest(x, y)])
                .filter(|wet| wet.share > 0.0)
                .unwrap_or(own)
                .level
        };
        let fall = Vec2::new(
            level(x - 1, y) - level(x + 1, y),
            level(x, y - 1) - level(x, y + 1),
        ) * rise
            / 2.0;
        let speed = (9.0 * fall.length().sqrt()).min(1.0);
        let [east, south] = (127.5 + 127.0 * speed * fall.normalize_or_zero()).to_array();
        [
            east as u8,
            south as u8,
            (1200.0 * (fall.length() - 0.02)) as u8,
            0,
        ]
    })
}

/// The whole map's shadows.
pub struct ShadowTexture {
    pub texture: Texture,
    shadow_map: Option<Arc<ShadowMap>>,
}

impl ShadowTexture {
    /// Without a shadow map, everything is fully lit.
    pub fn new(graphics: &RenderState, shadow_map: Option<&Arc<ShadowMap>>) -> Self {
        let sunny = Grid::filled(Region::square(0, 0, 1), [255, ShadowMap::OPEN_SKY as u8]);
        let light = shadow_map.map_or(&sunny, |shadow_map| &shadow_map.light);
        let size = light.region().size();
        let descriptor = texture([size.width, size.height], TextureFormat::Rg8Unorm);
        let texture = graphics.device.create_texture(&descriptor);
        let bytes = light.cells().as_flattened();
        write(graphics, &texture, [0, 0], light.region(), bytes);
        Self {
            texture,
            shadow_map: shadow_map.cloned(),
        }
    }

    /// Uploads the region that changed, and returns whether anything did.
    pub fn update(&mut self, graphics: &RenderState, shadow_map: Option<&Arc<ShadowMap>>) -> bool {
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
                    write(graphics, &self.texture, [0, 0], changed, bytes);
                }
                self.shadow_map = shadow_map.cloned();
                changed.is_some()
            }
            _ => {
                *self = Self::new(graphics, shadow_map);
                true
            }
        }
    }
}
