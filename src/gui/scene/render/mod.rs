//! Renders the 3D view into an offscreen texture, and only when the picture would change.

mod bridges;
mod grids;
mod objects;
mod pipelines;
mod target;
mod textures;
mod uniforms;

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, BufferUsages, CommandEncoderDescriptor, ErrorFilter};

use self::bridges::Bridges;
pub use self::objects::ObjectDetail;
use self::objects::{Batch, TileObjects};
use self::pipelines::Pipelines;
use self::target::{Target, buffer};
use self::textures::{ShadowTexture, TileTextures};
use self::uniforms::{Frame, Instance};
use super::ground::Ground;
use super::settings::SceneSettings;
use super::shadow_map::ShadowMap;
use super::viewpoint::Viewpoint;
use crate::foundation::mesh::Mesh;
use crate::foundation::{Grid, HeightSpan, TileKey};
use crate::preview::Look;

/// Everything that a rendered frame depends on.
pub struct RenderInput<'a> {
    pub viewpoint: &'a Viewpoint,
    pub ground: &'a Ground,
    pub shadow_map: Option<&'a Arc<ShadowMap>>,
    pub settings: SceneSettings,
    /// None hides the objects.
    pub objects: Option<ObjectDetail>,
    pub look: Look,
    pub span: HeightSpan,
    pub cell_size_m: f64,
    /// In metres.
    pub bridges: &'a Arc<[Mesh]>,
    pub grid_px: Option<f64>,
    pub pixels_per_point: f32,
}

pub struct Renderer {
    /// The error says why nothing can be drawn.
    graphics: Result<RenderState, String>,
    /// Created on the first draw.
    resources: Option<Resources>,
    pub work: Work,
}

/// Rendering statistics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub frames: u64,
    pub tile_uploads: u64,
    /// Of the ground, in the last frame.
    pub triangles: u64,
    /// In the last frame.
    pub objects: u64,
}

struct Resources {
    pipelines: Pipelines,
    target: Option<Target>,
    shadow_map: ShadowTexture,
    tiles: HashMap<TileKey, TileTextures>,
    bridges: Option<Bridges>,
    drawn: Option<(Frame, Vec<Instance>)>,
}

impl Renderer {
    /// Tiles kept on the GPU besides those in view: about 70 MB.
    const SPARE_TILES: usize = 200;

    pub fn new(graphics: Option<RenderState>) -> Self {
        Self {
            graphics: graphics.ok_or_else(|| "there is no graphics driver".to_owned()),
            resources: None,
            work: Work::default(),
        }
    }

    pub fn has_graphics_card(&self) -> bool {
        self.graphics.as_ref().is_ok_and(is_graphics_card)
    }

    /// A GPU error disables the renderer for good, and the rest of the editor keeps running.
    pub fn draw(&mut self, input: &RenderInput) -> Result<egui::TextureId, String> {
        let graphics = self.graphics.clone()?;
        let drawn = guarded(&graphics.device, || {
            let create = || Resources::new(&graphics);
            let resources = self.resources.get_or_insert_with(create);
            resources.draw(&graphics, input, &mut self.work)
        });
        drawn.inspect_err(|reason| (self.graphics, self.resources) = (Err(reason.clone()), None))
    }

    pub fn picture(&self) -> Result<Grid<[u8; 3]>, String> {
        let graphics = self.graphics.as_ref()?;
        let resources = self.resources.as_ref();
        let target = resources.and_then(|resources| resources.target.as_ref());
        let target = target.ok_or("the 3D view has not been drawn yet")?;
        guarded(&graphics.device, || target.read_back())?
    }
}

/// False for a software rasteriser.
fn is_graphics_card(graphics: &RenderState) -> bool {
    graphics.adapter.get_info().device_type != wgpu::DeviceType::Cpu
}

/// Runs `work` inside error scopes, since uncaptured wgpu errors panic.
fn guarded<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> Result<T, String> {
    use ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [OutOfMemory, Internal, Validation].map(|kind| device.push_error_scope(kind));
    let result = work();
    let popped = scopes.into_iter().rev().map(wgpu::ErrorScopeGuard::pop);
    let errors: Vec<_> = popped.filter_map(pollster::block_on).collect();
    errors
        .first()
        .map_or(Ok(result), |error| Err(error.to_string()))
}

impl Resources {
    fn new(graphics: &RenderState) -> Self {
        let pipelines = Pipelines::new(graphics);
        Self {
            shadow_map: ShadowTexture::new(graphics, &pipelines, None),
            pipelines,
            target: None,
            tiles: HashMap::new(),
            bridges: None,
            drawn: None,
        }
    }

    fn draw(
        &mut self,
        graphics: &RenderState,
        input: &RenderInput,
        work: &mut Work,
    ) -> egui::TextureId {
        let (device, queue) = (&graphics.device, &graphics.queue);
        let most = device.limits().max_texture_dimension_2d;
        let size = <[f32; 2]>::from(input.viewpoint.pane.size() * input.pixels_per_point)
            .map(|side| (side.round() as u32).clamp(1, most));
        let is_outdated = |target: &mut Target| target.size() != size;
        let is_resized = self.target.take_if(is_outdated).is_some();
        let shadows = &mut self.shadow_map;
        if shadows.update(graphics, &self.pipelines, input.shadow_map) || is_resized {
            self.drawn = None;
        }
        if !self
            .bridges
            .as_ref()
            .map_or(input.bridges.is_empty(), |bridges| bridges.is_of(input))
        {
            (self.bridges, self.drawn) = (Bridges::new(device, input), None);
        }
        self.upload(graphics, input.ground, work);
        let pipelines = &self.pipelines;
        let create = || Target::new(graphics, size, pipelines.samples);
        let target = self.target.get_or_insert_with(create);

        let patches = &input.ground.patches;
        let instances = patches.iter().flat_map(|patch| Instance::of(patch, input));
        let wanted = (Frame::new(input), instances.collect());
        if self.drawn.as_ref() == Some(&wanted) {
            return target.id;
        }
        let (frame, instances) = self.drawn.insert(wanted);
        queue.write_buffer(&pipelines.uniforms, 0, bytemuck::bytes_of(frame));
        let mut encoder = device.create_command_encoder(&CommandEncoderDescriptor::default());
        let mut pass = target.begin(&mut encoder);
        pass.set_bind_group(0, &self.shadow_map.binding, &[]);
        if !patches.is_empty() {
            let instances = buffer(device, instances, BufferUsages::VERTEX);
            let grid = pipelines.grid(input.settings.style);
            pass.set_pipeline(&pipelines.land);
            pass.set_vertex_buffer(0, grid.vertices.slice(..));
            pass.set_index_buffer(grid.indices.slice(..), wgpu::IndexFormat::Uint16);
            pass.set_vertex_buffer(1, instances.slice(..));
            let mut first = 0;
            for patch in patches {
                let end = first + Instance::of(patch, input).count() as u32;
                pass.set_bind_group(1, &self.tiles[&patch.source].binding, &[]);
                pass.draw_indexed(0..grid.index_count, 0, first..end);
                first = end;
            }
            work.triangles = u64::from(first) * u64::from(grid.index_count / 3);
        }
        let objects_of = |key| self.tiles.get(&key)?.objects.as_ref();
        pass.set_pipeline(&pipelines.objects);
        pipelines.meshes.bind(&mut pass);
        work.objects = 0;
        for batch in Batch::in_view(input, objects_of) {
            if let Some(objects) = objects_of(batch.tile) {
                work.objects += pipelines.meshes.draw(&mut pass, batch, objects);
            }
        }
        if let Some(bridges) = &self.bridges {
            bridges.draw(&mut pass);
        }
        // The sky comes last, so that the depth test skips it where the land covers it.
        pass.set_pipeline(&pipelines.sky);
        pass.draw(0..3, 0..1);
        drop(pass);
        queue.submit([encoder.finish()]);
        work.frames += 1;
        target.id
    }

    /// Uploads the visible tiles that are missing or outdated on the GPU, and evicts the least recently used.
    fn upload(&mut self, graphics: &RenderState, ground: &Ground, work: &mut Work) {
        for patch in &ground.patches {
            let create = || TileTextures::new(graphics, &self.pipelines);
            let tile = self.tiles.entry(patch.source).or_insert_with(create);
            tile.last_frame = work.frames;
            if tile.update(graphics, patch.source, &patch.content.land) {
                tile.objects = TileObjects::new(&graphics.device, patch.source, &patch.content);
                work.tile_uploads += 1;
                self.drawn = None;
            }
        }
        let last_frames = self.tiles.values().map(|tile| tile.last_frame);
        let mut unused: Vec<_> = last_frames.filter(|frame| *frame < work.frames).collect();
        unused.sort_unstable_by(|a, b| b.cmp(a));
        if let Some(too_old) = unused.get(Renderer::SPARE_TILES) {
            self.tiles.retain(|_, tile| tile.last_frame > *too_old);
        }
    }
}
