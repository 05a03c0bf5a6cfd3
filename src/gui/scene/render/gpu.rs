//! Short ways to make buffers, textures and bind groups.

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::util::{BufferInitDescriptor, DeviceExt};
use eframe::wgpu::{
    self, BindingResource, BufferUsages, Texture, TextureFormat, TextureViewDimension,
};
use image::RgbaImage;

use crate::foundation::{Region, Size};

#[derive(Clone)]
pub struct Picture {
    pub view: wgpu::TextureView,
}

impl Picture {
    pub fn single(graphics: &RenderState, levels: &[RgbaImage]) -> Self {
        Self::new(graphics, &[levels], 1, TextureViewDimension::D2)
    }

    /// The layers are alike in size. There may be none.
    pub fn array<'a>(
        graphics: &RenderState,
        layers: impl Iterator<Item = &'a Vec<RgbaImage>>,
    ) -> Self {
        let layers: Vec<&[RgbaImage]> = layers.map(Vec::as_slice).collect();
        // OpenGL takes a texture of one layer for a plain one, and of a multiple of six for a cube.
        let count = layers.len().max(2) as u32;
        Self::new(
            graphics,
            &layers,
            count + u32::from(count.is_multiple_of(6)),
            TextureViewDimension::D2Array,
        )
    }

    fn new(
        graphics: &RenderState,
        layers: &[&[RgbaImage]],
        count: u32,
        dimension: TextureViewDimension,
    ) -> Self {
        let size = layers
            .first()
            .map_or((1, 1), |levels| levels[0].dimensions());
        let mut descriptor = texture(size.into(), TextureFormat::Rgba8Unorm);
        descriptor.size.depth_or_array_layers = count;
        descriptor.mip_level_count = layers.first().map_or(1, |levels| levels.len() as u32);
        let texture = graphics.device.create_texture(&descriptor);
        for (layer, levels) in (0..).zip(layers) {
            for (level, picture) in (0..).zip(*levels) {
                write(
                    graphics,
                    &texture,
                    [layer, level],
                    Size::new(picture.width(), picture.height()).into(),
                    picture,
                );
            }
        }
        Self {
            view: texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(dimension),
                ..Default::default()
            }),
        }
    }

    pub fn bytes(&self) -> u64 {
        bytes(self.view.texture())
    }
}

/// The memory that a texture's texels take.
pub fn bytes(texture: &Texture) -> u64 {
    let level = |level| {
        texture
            .format()
            .theoretical_memory_footprint(texture.size().mip_level_size(level, texture.dimension()))
    };
    (0..texture.mip_level_count()).map(level).sum()
}

pub fn buffer<T: bytemuck::Pod>(
    device: &wgpu::Device,
    items: &[T],
    usage: BufferUsages,
) -> wgpu::Buffer {
    device.create_buffer_init(&BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(items),
        usage,
    })
}

pub fn texture(
    [width, height]: [u32; 2],
    format: TextureFormat,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    }
}

pub fn view(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

/// Binds `resources` in order, from binding `first` on.
pub fn bind<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    first: u32,
    resources: [BindingResource; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> = (first..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

pub fn write(
    graphics: &RenderState,
    texture: &Texture,
    [layer, mip_level]: [u32; 2],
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
                z: layer,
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
