//! The 3D view. Only `render` needs a graphics driver: the cameras and the brush work from the tiles.

mod ground;
mod input;
mod orbit;
mod overlays;
mod patch;
pub mod proxy_meshes;
mod render;
mod settings;
mod shadow_map;
#[cfg(test)]
mod tests;
mod viewpoint;
mod walk;
mod world;

use std::collections::HashMap;
use std::f64::consts::PI;
use std::panic::{AssertUnwindSafe, catch_unwind};

use eframe::egui_wgpu::RenderState;
use egui::{Align2, Color32, Rect, Ui};
use glam::{DVec2, DVec3};

use self::ground::{Detail, Ground};
use self::input::{Context, Input};
use self::orbit::Orbit;
use self::patch::Patch;
pub use self::render::Work;
use self::render::{ObjectDetail, RenderInput, Renderer};
pub use self::settings::SceneSettings;
use self::shadow_map::ShadowMapper;
use self::viewpoint::Viewpoint;
use self::walk::Walk;
use self::world::World;
use super::canvas::overlays::{FULL_UV, Outline};
use super::canvas::path_layer::PathLayer;
use super::state::settings::Settings;
use super::task::panic_message;
use crate::editing::{Editor, Guides, Toolbox};
use crate::foundation::{Grid, TileKey};
use crate::model::{Landscape, Point};
use crate::preview::Tile;

pub struct Scene {
    cameras: Cameras,
    input: Input,
    /// The last frame's viewpoint. Input is interpreted in it, since it is what the user saw.
    viewpoint: Option<Viewpoint>,
    ground: Ground,
    shadow_mapper: ShadowMapper,
    renderer: Renderer,
    failure: Option<String>,
}

#[derive(Default)]
struct Cameras {
    orbit: Orbit,
    mode: Mode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Mode {
    #[default]
    Orbiting,
    /// The next click starts a walk.
    Placing,
    Walking(Walk),
}

impl Cameras {
    fn walk(&self) -> Option<Walk> {
        match self.mode {
            Mode::Walking(walk) => Some(walk),
            Mode::Orbiting | Mode::Placing => None,
        }
    }

    /// Starts a walk with the orbit camera's heading, or the opposite one if that faces a steep slope.
    fn drop_at(&mut self, place: DVec2, ground: &Ground) {
        let (gaze, reach) = (self.orbit.gaze, 30.0 * ground.world.metre);
        let rise = ground
            .height_at(place + reach * gaze.ahead())
            .zip(ground.height_at(place))
            .map_or(0.0, |(ahead, here)| ahead - here);
        let turn = if rise > 0.4 * reach { PI } else { 0.0 };
        self.mode = Mode::Walking(Walk::new(place, gaze.heading + turn));
    }

    /// Zooms the orbit camera about a point, or scales the walking speed.
    fn zoom(&mut self, viewpoint: &Viewpoint, ground: &Ground, about: Option<DVec3>, factor: f64) {
        if let Mode::Walking(walk) = &mut self.mode {
            walk.scale_speed(factor);
        } else {
            self.orbit.refocus(viewpoint, ground);
            self.orbit.zoom(&ground.world, about, factor);
        }
    }

    fn viewpoint(&mut self, ground: &Ground, pane: Rect) -> Viewpoint {
        match &mut self.mode {
            Mode::Walking(walk) => walk.viewpoint(ground, pane),
            Mode::Orbiting | Mode::Placing => self.orbit.viewpoint(ground, pane),
        }
    }
}

impl Scene {
    pub fn new(landscape: &Landscape, graphics: Option<RenderState>) -> Self {
        Self {
            cameras: Cameras::default(),
            input: Input::default(),
            viewpoint: None,
            ground: Ground::empty(World::of(landscape, 1.0)),
            shadow_mapper: ShadowMapper::default(),
            renderer: Renderer::new(graphics),
            failure: None,
        }
    }

    pub fn is_placing(&self) -> bool {
        self.cameras.mode == Mode::Placing
    }

    /// The walker's position and facing direction on the map.
    pub fn walker(&self) -> Option<(Point, egui::Vec2)> {
        let walk = self.cameras.walk()?;
        let facing = walk.gaze.ahead().as_vec2().to_array();
        Some((Point::new(walk.place.x, walk.place.y), facing.into()))
    }

    pub fn toggle_walk(&mut self) {
        self.cameras.mode = match self.cameras.mode {
            Mode::Orbiting => Mode::Placing,
            Mode::Placing | Mode::Walking(_) => Mode::Orbiting,
        };
    }

    pub fn drop_at(&mut self, at: Point) {
        self.cameras.drop_at(DVec2::new(at.x, at.y), &self.ground);
    }

    pub fn frame_all(&mut self) {
        self.cameras.mode = Mode::Orbiting;
        self.cameras.orbit.frame_all();
    }

    pub fn zoom_by(&mut self, factor: f64) {
        if let Some(viewpoint) = &self.viewpoint {
            self.cameras.zoom(viewpoint, &self.ground, None, factor);
        } else if let Mode::Walking(walk) = &mut self.cameras.mode {
            walk.scale_speed(factor);
        }
    }

    /// Ends any stroke or walk. Called for each frame in which the 3D view is not shown.
    pub fn hide(&mut self, editor: &mut Editor, toolbox: &mut Toolbox) {
        self.input.end(editor, toolbox);
        (self.cameras.mode, self.viewpoint) = (Mode::Orbiting, None);
    }

    /// Returns the pointer's map position, if it is over the ground or painting in this view.
    pub fn handle(
        &mut self,
        ui: &Ui,
        editor: &mut Editor,
        toolbox: &mut Toolbox,
        is_enabled: bool,
    ) -> Option<Point> {
        let mut context = Context {
            viewpoint: self.viewpoint.as_ref()?,
            ground: &self.ground,
            cameras: &mut self.cameras,
            editor,
            toolbox,
        };
        let hit = self.input.handle(ui, &mut context, is_enabled)?;
        Some(input::on_map(hit))
    }

    /// Draws the land from `tiles`.
    pub fn show(
        &mut self,
        ui: &Ui,
        pane: Rect,
        landscape: &Landscape,
        settings: &Settings,
        (tiles, paths): (&HashMap<TileKey, Tile>, &PathLayer),
    ) {
        if !pane.is_positive() {
            return;
        }
        let scene = settings.scene;
        let world = World::of(landscape, scene.exaggeration);
        // On a high-DPI screen a sample may cover a little more than a pixel without looking soft.
        let detail = Detail {
            style: scene.style,
            block_px: scene.block_px.min(64),
            density: f64::from(ui.pixels_per_point()).sqrt(),
            has_graphics_card: self.renderer.has_graphics_card(),
        };
        // The camera's height depends on the ground, and the ground's detail on the camera. The camera
        // is placed again afterwards, so that it is never below the ground that is drawn.
        self.ground.world = world;
        let estimate = self.cameras.viewpoint(&self.ground, pane);
        self.ground = Ground::new(world, &estimate, detail, tiles);
        self.ground.routes = paths.routes().clone();
        let viewpoint = self.cameras.viewpoint(&self.ground, pane);
        self.viewpoint = Some(viewpoint);
        if (viewpoint.eye.y - estimate.eye.y).abs() > world.metre {
            ui.ctx().request_repaint();
        }
        self.shadow_mapper
            .update(ui.ctx(), world, settings.light, tiles);

        let input = RenderInput {
            viewpoint: &viewpoint,
            ground: &self.ground,
            shadow_map: self.shadow_mapper.newest.as_ref(),
            settings: scene,
            objects: (settings.shows_objects && scene.style == settings::Style::Solid)
                .then(|| ObjectDetail::new(detail.has_graphics_card)),
            look: settings.look(&landscape.description),
            span: landscape.description.span,
            cell_size_m: landscape.cell_size_m(),
            bridges: &paths.bridges,
            grid_px: settings.grid_px(landscape),
            pixels_per_point: ui.pixels_per_point(),
        };
        let painter = ui.painter_at(pane);
        match self.renderer.draw(&input) {
            Ok(picture) => {
                painter.image(picture, pane, FULL_UV, Color32::WHITE);
            }
            Err(reason) => {
                let words = format!("The 3D view cannot be drawn: {reason}");
                overlays::caption(&painter, Align2::CENTER_CENTER, &words);
            }
        }
        overlays::compass(&painter, &viewpoint);
        match self.cameras.mode {
            Mode::Orbiting => {}
            Mode::Placing => {
                let words = "Click where you want to stand.";
                overlays::caption(&painter, Align2::CENTER_TOP, words);
            }
            Mode::Walking(walk) => {
                let words = format!("{:.0} m/s. Esc ends the walk.", walk.speed);
                overlays::caption(&painter, Align2::LEFT_BOTTOM, &words);
            }
        }
    }

    /// The tiles that the view needs, most urgent first. During a stroke, those nearest the brush lead.
    pub fn wanted(&self, brush: Option<Point>) -> Vec<TileKey> {
        let mut keys = self.ground.wanted.clone();
        if let Some(brush) = brush {
            keys.sort_by_cached_key(|key| {
                let (corner, side) = Patch::square(*key);
                (corner + side / 2.0).distance(DVec2::new(brush.x, brush.y)) as u32
            });
        }
        keys.extend(ShadowMapper::tiles(self.ground.world.map));
        keys
    }

    /// The viewpoint for editing overlays, which are hidden during a walk.
    fn overlay_viewpoint(&self) -> Option<Viewpoint> {
        self.viewpoint.filter(|_| self.cameras.walk().is_none())
    }

    pub fn show_guides(&self, ui: &Ui, guides: &Guides) {
        if let Some(viewpoint) = &self.overlay_viewpoint() {
            let painter = ui.painter_at(viewpoint.pane);
            overlays::guides(&painter, viewpoint, &self.ground, guides);
        }
    }

    /// Runs `work` and catches a panic, which disables the 3D view but leaves the editor running.
    pub fn contained<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.failure.is_some() {
            return None;
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| work(self)));
        outcome
            .inspect_err(|panic| {
                self.failure = Some(format!(
                    "The 3D view stopped ({}). You can still paint in the other views, and save.",
                    panic_message(&**panic)
                ));
                (self.viewpoint, self.cameras.mode) = (None, Mode::Orbiting);
            })
            .ok()
    }

    pub fn show_failure(&self, ui: &Ui, pane: Rect) {
        if let Some(failure) = &self.failure {
            overlays::caption(&ui.painter_at(pane), Align2::CENTER_CENTER, failure);
        }
    }

    pub fn show_tool(&self, ui: &Ui, outline: &Outline) {
        if let Some(viewpoint) = &self.overlay_viewpoint() {
            let painter = ui.painter_at(viewpoint.pane);
            let shadow_map = self.shadow_mapper.newest.as_ref();
            if shadow_map.is_some_and(|shadow_map| shadow_map.sea.is_some()) {
                overlays::map_edge(&painter, viewpoint, &self.ground);
            }
            overlays::tool(&painter, viewpoint, &self.ground, outline);
        }
    }

    /// The last rendered frame, without overlays.
    pub fn picture(&self) -> Result<Grid<[u8; 3]>, String> {
        self.renderer.picture()
    }

    pub fn work(&self) -> Work {
        self.renderer.work
    }

    pub fn is_settled(&self) -> bool {
        self.viewpoint.is_none() || self.shadow_mapper.is_settled()
    }
}
