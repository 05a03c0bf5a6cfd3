//! Draws the 3D view into a texture of its own, and only when that would change it.

mod grids;
mod objects;
mod pipelines;
mod target;
mod textures;
mod uniforms;

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, util::DeviceExt};

pub use self::objects::ObjectDetail;
use self::objects::{Stand, TileObjects};
use self::pipelines::Pipelines;
use self::target::Target;
use self::textures::{ShadowTexture, TileTextures};
use self::uniforms::{Frame, Instance};
use super::ground::Ground;
use super::settings::SceneSettings;
use super::shadow_map::ShadowMap;
use super::viewpoint::Viewpoint;
use crate::foundation::{Grid, HeightSpan, TileKey};
use crate::preview::Look;

/// All that one picture depends on.
pub struct Shot<'a> {
    pub viewpoint: &'a Viewpoint,
    pub ground: &'a Ground,
    pub shadow_map: Option<&'a Arc<ShadowMap>>,
    pub settings: SceneSettings,
    /// With none, they are not drawn.
    pub objects: Option<ObjectDetail>,
    pub look: Look,
    pub span: HeightSpan,
    pub pixels_per_point: f32,
}

pub struct Renderer {
    /// Or why nothing can be drawn.
    graphics: Result<RenderState, String>,
    /// Made when it is first shown.
    resources: Option<Resources>,
    pub work: Work,
}

/// What has been done so far.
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
    drawn: Option<(Frame, Vec<Instance>)>,
}

impl Renderer {
    /// Tiles kept on the card besides those in view: about 70 MB.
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

    /// After a failure it stays off, and the rest of the editor goes on.
    pub fn draw(&mut self, shot: &Shot) -> Result<egui::TextureId, String> {
        let graphics = self.graphics.clone()?;
        let drawn = guarded(&graphics.device, || {
            let resources = self
                .resources
                .get_or_insert_with(|| Resources::new(&graphics));
            resources.draw(&graphics, shot, &mut self.work)
        });
        drawn.inspect_err(|reason| (self.graphics, self.resources) = (Err(reason.clone()), None))
    }

    pub fn picture(&self) -> Result<Grid<[u8; 3]>, String> {
        let graphics = self.graphics.as_ref()?;
        let target = self
            .resources
            .as_ref()
            .and_then(|resources| resources.target.as_ref());
        let target = target.ok_or("the 3D view has not been drawn yet")?;
        guarded(&graphics.device, || target.read_back())?
    }
}

/// As opposed to a driver that draws in software.
fn is_graphics_card(graphics: &RenderState) -> bool {
    graphics.adapter.get_info().device_type != wgpu::DeviceType::Cpu
}

/// Unless they are caught, wgpu's errors are panics.
fn guarded<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> Result<T, String> {
    let scopes = [
        wgpu::ErrorFilter::OutOfMemory,
        wgpu::ErrorFilter::Internal,
        wgpu::ErrorFilter::Validation,
    ]
    .map(|kind| device.push_error_scope(kind));
    let result = work();
    let errors: Vec<_> = scopes
        .into_iter()
        .rev()
        .filter_map(|scope| pollster::block_on(scope.pop()))
        .collect();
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
            drawn: None,
        }
    }

    fn draw(&mut self, graphics: &RenderState, shot: &Shot, work: &mut Work) -> egui::TextureId {
        let most = graphics.device.limits().max_texture_dimension_2d;
        let size = <[f32; 2]>::from(shot.viewpoint.pane.size() * shot.pixels_per_point)
            .map(|side| (side.round() as u32).clamp(1, most));
        if self
            .target
            .take_if(|target| target.size() != size)
            .is_some()
            | self
                .shadow_map
                .update(graphics, &self.pipelines, shot.shadow_map)
        {
            self.drawn = None;
        }
        self.upload(graphics, shot.ground, work);
        let target = self
            .target
            .get_or_insert_with(|| Target::new(graphics, size, self.pipelines.samples));

        let patches = &shot.ground.patches;
        let wanted = (
            Frame::new(shot),
            patches
                .iter()
                .flat_map(|patch| Instance::of(patch, shot))
                .collect::<Vec<_>>(),
        );
        if self.drawn.as_ref() == Some(&wanted) {
            return target.id;
        }
        let (frame, instances) = self.drawn.insert(wanted);
        let Pipelines {
            uniforms,
            land,
            sky,
            ..
        } = &self.pipelines;
        graphics
            .queue
            .write_buffer(uniforms, 0, bytemuck::bytes_of(frame));
        let mut encoder = graphics
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let mut pass = target.begin(&mut encoder);
        pass.set_bind_group(0, &self.shadow_map.binding, &[]);
        if !patches.is_empty() {
            let instances = graphics
                .device
                .create_buffer_init(&wgpu::util::BufferInitDescriptor {
                    label: None,
                    contents: bytemuck::cast_slice(instances),
                    usage: wgpu::BufferUsages::VERTEX,
                });
            let grid = self.pipelines.grid(shot.settings.style);
            pass.set_pipeline(land);
            pass.set_vertex_buffer(0, grid.vertices.slice(..));
            pass.set_index_buffer(grid.indices.slice(..), wgpu::IndexFormat::Uint16);
            pass.set_vertex_buffer(1, instances.slice(..));
            let mut first = 0;
            for patch in patches {
                let end = first + Instance::of(patch, shot).count() as u32;
                pass.set_bind_group(1, &self.tiles[&patch.source].binding, &[]);
                pass.draw_indexed(0..grid.index_count, 0, first..end);
                first = end;
            }
            work.triangles = u64::from(first) * u64::from(grid.index_count / 3);
        }
        let objects_of = |key| self.tiles.get(&key)?.objects.as_ref();
        pass.set_pipeline(&self.pipelines.objects);
        self.pipelines.shapes.bind(&mut pass);
        work.objects = Stand::in_view(shot, objects_of)
            .into_iter()
            .filter_map(|stand| {
                Some(
                    self.pipelines
                        .shapes
                        .draw(&mut pass, stand, objects_of(stand.tile)?),
                )
            })
            .sum();
        // Last, so that it is not worked out where the land hides it.
        pass.set_pipeline(sky);
        pass.draw(0..3, 0..1);
        drop(pass);
        graphics.queue.submit([encoder.finish()]);
        work.frames += 1;
        target.id
    }

    /// Sends the card the tiles in view that it lacks, or has an older state of.
    fn upload(&mut self, graphics: &RenderState, ground: &Ground, work: &mut Work) {
        for patch in &ground.patches {
            let tile = self
                .tiles
                .entry(patch.source)
                .or_insert_with(|| TileTextures::new(graphics, &self.pipelines));
            tile.last_frame = work.frames;
            if tile.update(graphics, patch.source, &patch.content.land) {
                tile.objects = TileObjects::new(&graphics.device, patch.source, &patch.content);
                work.tile_uploads += 1;
                self.drawn = None;
            }
        }
        let mut unused: Vec<_> = self
            .tiles
            .values()
            .map(|tile| tile.last_frame)
            .filter(|frame| *frame < work.frames)
            .collect();
        unused.sort_unstable_by(|a, b| b.cmp(a));
        if let Some(too_old) = unused.get(Renderer::SPARE_TILES) {
            self.tiles.retain(|_, tile| tile.last_frame > *too_old);
        }
    }
}
