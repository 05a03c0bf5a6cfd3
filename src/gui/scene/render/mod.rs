//! Renders the 3D view into an offscreen texture, and only when the picture would change.

mod art;
mod bridges;
mod cascades;
mod gpu;
mod grass;
mod grids;
mod objects;
mod pipelines;
mod resources;
mod target;
mod textures;
mod uniforms;

use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, ErrorFilter};
use glam::{DVec2, DVec3};

#[cfg(test)]
pub use self::pipelines::SHADERS;
use self::resources::Resources;
use super::assets::Assets;
use super::ground::Ground;
use super::quality::Quality;
use super::settings::SceneSettings;
use super::shadow_map::ShadowMap;
use super::viewpoint::Viewpoint;
use crate::foundation::mesh::Mesh;
use crate::foundation::{Grid, HeightSpan};
use crate::preview::Look;

/// The foot and the rotation of the figure of a person.
pub type Figure = (DVec3, f32);

/// Everything that a rendered frame depends on.
pub struct RenderInput<'a> {
    pub viewpoint: &'a Viewpoint,
    pub ground: &'a Ground,
    pub shadow_map: Option<&'a Arc<ShadowMap>>,
    pub settings: SceneSettings,
    pub quality: Quality,
    pub assets: &'a Arc<Assets>,
    pub shows_objects: bool,
    pub figure: Option<Figure>,
    pub seconds: f32,
    /// The middle and the half size of the part of the view to draw. The whole view runs from -1 to 1.
    pub piece: [DVec2; 2],
    pub look: Look,
    pub span: HeightSpan,
    pub cell_size_m: f64,
    /// In metres.
    pub bridges: &'a Arc<[Mesh]>,
    pub grid_px: Option<f64>,
    pub pixels_per_point: f32,
}

impl RenderInput<'_> {
    pub const WHOLE: [DVec2; 2] = [DVec2::ZERO, DVec2::ONE];

    fn focal_px(&self) -> f64 {
        self.viewpoint.focal_length() * f64::from(self.pixels_per_point)
    }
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
    /// Of those objects and the grass.
    pub object_triangles: u64,
    /// Of all the view's textures.
    pub texture_bytes: u64,
}

impl Renderer {
    pub fn new(graphics: Option<RenderState>) -> Self {
        Self {
            graphics: graphics.ok_or_else(|| "there is no graphics driver".to_owned()),
            resources: None,
            work: Work::default(),
        }
    }

    /// None if nothing can be drawn.
    pub fn usual_quality(&self) -> Option<Quality> {
        Some(Quality::suiting(
            self.graphics.as_ref().ok()?.adapter.get_info().device_type,
        ))
    }

    /// A GPU error disables the renderer for good, and the rest of the editor keeps running.
    pub fn draw(&mut self, input: &RenderInput) -> Result<egui::TextureId, String> {
        let graphics = self.graphics.clone()?;
        let drawn = guarded(&graphics.device, || {
            self.resources.take_if(|old| old.quality() != input.quality);
            let create = || Resources::new(&graphics, input);
            self.resources
                .get_or_insert_with(create)
                .show(input, &mut self.work)
        });
        drawn.inspect_err(|reason| (self.graphics, self.resources) = (Err(reason.clone()), None))
    }

    /// The frame on screen.
    pub fn shown(&self) -> Option<egui::TextureId> {
        Some(self.resources.as_ref()?.target.as_ref()?.id)
    }

    #[cfg(test)]
    pub fn picture(&self) -> Option<Grid<[u8; 3]>> {
        self.resources.as_ref()?.target.as_ref()?.read_back().ok()
    }

    /// Draws a picture that is not for the screen.
    pub fn capture(
        &mut self,
        input: &RenderInput,
        size: [u32; 2],
    ) -> Result<Grid<[u8; 3]>, String> {
        let graphics = self.graphics.as_ref()?;
        let resources = self
            .resources
            .as_mut()
            .ok_or("the 3D view has not been drawn yet")?;
        guarded(&graphics.device, || {
            resources.capture(input, size, &mut self.work)
        })?
    }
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
