use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, BufferUsages, TextureFormat, TextureUsages};

use super::gpu::{texture, view};
use crate::foundation::{Grid, Size};

/// The offscreen render target. It stays registered with egui until it is dropped.
pub struct Target {
    pub id: egui::TextureId,
    graphics: RenderState,
    picture: wgpu::Texture,
    /// The MSAA attachment, which is resolved into `picture`.
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl Target {
    pub const COLOUR: TextureFormat = TextureFormat::Rgba8Unorm;
    pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

    pub fn new(graphics: &RenderState, size: [u32; 2], samples: u32) -> Self {
        let device = &graphics.device;
        let attachment = |format, sample_count| {
            view(&device.create_texture(&wgpu::TextureDescriptor {
                sample_count,
                usage: TextureUsages::RENDER_ATTACHMENT,
                ..texture(size, format)
            }))
        };
        let picture = device.create_texture(&wgpu::TextureDescriptor {
            usage: TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::TEXTURE_BINDING
                | TextureUsages::COPY_SRC,
            ..texture(size, Self::COLOUR)
        });
        Self {
            id: graphics.renderer.write().register_native_texture(
                device,
                &view(&picture),
                wgpu::FilterMode::Nearest,
            ),
            multisampled: (samples > 1).then(|| attachment(Self::COLOUR, samples)),
            depth: attachment(Self::DEPTH, samples),
            graphics: graphics.clone(),
            picture,
        }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.picture.width(), self.picture.height()]
    }

    pub fn texture_bytes(&self) -> u64 {
        let (pixels, samples) = (
            u64::from(self.picture.width() * self.picture.height()),
            u64::from(self.depth.texture().sample_count()),
        );
        4 * pixels * (1 + samples + if samples > 1 { samples } else { 0 })
    }

    pub fn begin<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let picture = view(&self.picture);
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.multisampled.as_ref().unwrap_or(&picture),
                resolve_target: self.multisampled.as_ref().map(|_| &picture),
                depth_slice: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }

    /// Copies the picture to the CPU, blocking until the GPU is done.
    pub fn read_back(&self) -> Result<Grid<[u8; 3]>, String> {
        let (device, [width, height]) = (&self.graphics.device, self.size());
        let row_bytes = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row_bytes) * u64::from(height),
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(row_bytes),
            ..Default::default()
        };
        encoder.copy_texture_to_buffer(
            self.picture.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            self.picture.size(),
        );
        self.graphics.queue.submit([encoder.finish()]);
        // If this fails, so does reading it below.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        let polled = device.poll(wgpu::PollType::wait_indefinitely());
        polled.map_err(|error| error.to_string())?;
        let mapped = buffer.get_mapped_range(..);
        let bytes = mapped.map_err(|error| error.to_string())?.to_vec();
        let pixels = bytes
            .chunks(row_bytes as usize)
            .flat_map(|row| &row.as_chunks::<4>().0[..width as usize])
            .map(|&[red, green, blue, _]| [red, green, blue]);
        let region = Size::new(width, height).into();
        Ok(Grid::from_cells(region, pixels.collect()))
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        self.graphics.renderer.write().free_texture(&self.id);
    }
}
