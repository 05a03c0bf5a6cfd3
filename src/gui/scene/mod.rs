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
use std::panic::{AssertUnwindSafe, catch_unwind};

use eframe::egui_wgpu::RenderState;
use egui::{Align2, Color32, Rect, Ui, pos2};
use glam::DVec2;

use self::ground::{Detail, Ground};
use self::input::{Input, Stage};
use self::orbit::Orbit;
use self::patch::Patch;
pub use self::render::Work;
use self::render::{ObjectDetail, Renderer, Shot};
pub use self::settings::SceneSettings;
use self::shadow_map::ShadowMapper;
use self::viewpoint::Viewpoint;
use self::walk::Walk;
use self::world::World;
use super::canvas::overlays::Outline;
use super::state::settings::Settings;
use super::task::panic_message;
use crate::editing::{Editor, Guides, Toolbox};
use crate::foundation::{Grid, TileKey};
use crate::model::{Landscape, Point};
use crate::preview::Tile;

pub struct Scene {
    cameras: Cameras,
    input: Input,
    /// What was shown last. The pointer acts on that, since it is what the user saw.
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

    /// The walker faces the way that the view did, unless that is into a mountainside.
    fn drop_at(&mut self, place: DVec2, ground: &Ground) {
        let (gaze, reach) = (self.orbit.gaze, 30.0 * ground.world.metre);
        let rise = ground
            .height_at(place + reach * gaze.ahead())
            .zip(ground.height_at(place))
            .map_or(0.0, |(ahead, here)| ahead - here);
        self.mode = Mode::Walking(Walk::new(
            place,
            gaze.heading
                + if rise > 0.4 * reach {
                    std::f64::consts::PI
                } else {
                    0.0
                },
        ));
    }

    fn viewpoint(&mut self, ground: &Ground, pane: Rect) -> Viewpoint {
        match &mut self.mode {
            Mode::Walking(walk) => walk.viewpoint(&ground.world, ground, pane),
            Mode::Orbiting | Mode::Placing => self.orbit.viewpoint(&ground.world, ground, pane),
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

    /// Where the walker stands, and the way that they face on the map.
    pub fn walker(&self) -> Option<(Point, egui::Vec2)> {
        let walk = self.cameras.walk()?;
        Some((
            Point::new(walk.place.x, walk.place.y),
            walk.gaze.ahead().as_vec2().to_array().into(),
        ))
    }

    pub fn toggle_walk(&mut self) {
        self.cameras.mode = if self.cameras.mode == Mode::Orbiting {
            Mode::Placing
        } else {
            Mode::Orbiting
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
        match (&mut self.cameras.mode, self.viewpoint) {
            (Mode::Walking(walk), _) => walk.hurry(factor),
            (_, Some(viewpoint)) => {
                self.cameras
                    .orbit
                    .seat(&self.ground.world, &viewpoint, &self.ground);
                self.cameras.orbit.zoom(&self.ground.world, None, factor);
            }
            _ => {}
        }
    }

    /// For each frame in which it is not shown.
    pub fn hide(&mut self, editor: &mut Editor, toolbox: &mut Toolbox) {
        self.input.end(editor, toolbox);
        (self.cameras.mode, self.viewpoint) = (Mode::Orbiting, None);
    }

    /// Returns where on the map the pointer is, if it is working here.
    pub fn handle(
        &mut self,
        ui: &Ui,
        editor: &mut Editor,
        toolbox: &mut Toolbox,
        is_enabled: bool,
    ) -> Option<Point> {
        let mut stage = Stage {
            viewpoint: self.viewpoint.as_ref()?,
            ground: &self.ground,
            cameras: &mut self.cameras,
            editor,
            toolbox,
        };
        self.input
            .handle(ui, &mut stage, is_enabled)
            .map(input::on_map)
    }

    /// Draws the land from `tiles`.
    pub fn show(
        &mut self,
        ui: &Ui,
        pane: Rect,
        landscape: &Landscape,
        settings: &Settings,
        tiles: &HashMap<TileKey, Tile>,
    ) {
        if !pane.is_positive() {
            return;
        }
        let scene = settings.scene;
        let world = World::of(landscape, scene.exaggeration);
        // On a dense screen a sample may cover a little more than a pixel without looking soft.
        let detail = Detail {
            style: scene.style,
            block_px: scene.block_px.min(64),
            density: f64::from(ui.pixels_per_point()).sqrt(),
            has_graphics_card: self.renderer.has_graphics_card(),
        };
        // The camera stands on the ground, and the ground's detail follows the camera. The last word is
        // the camera's, so that it is never under what is drawn.
        self.ground.world = world;
        let estimate = self.cameras.viewpoint(&self.ground, pane);
        self.ground = Ground::new(world, &estimate, detail, tiles);
        let viewpoint = *self
            .viewpoint
            .insert(self.cameras.viewpoint(&self.ground, pane));
        if (viewpoint.eye.y - estimate.eye.y).abs() > world.metre {
            ui.ctx().request_repaint();
        }
        self.shadow_mapper
            .update(ui.ctx(), world, settings.light, tiles);

        let shot = Shot {
            viewpoint: &viewpoint,
            ground: &self.ground,
            shadow_map: self.shadow_mapper.newest.as_ref(),
            settings: scene,
            objects: (settings.shows_objects && scene.style == settings::Style::Solid)
                .then(|| ObjectDetail::new(detail.has_graphics_card)),
            look: settings.look(&landscape.description),
            span: landscape.description.span,
            pixels_per_point: ui.pixels_per_point(),
        };
        let painter = ui.painter_at(pane);
        match self.renderer.draw(&shot) {
            Ok(picture) => {
                painter.image(
                    picture,
                    pane,
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                    Color32::WHITE,
                );
            }
            Err(reason) => overlays::caption(
                &painter,
                Align2::CENTER_CENTER,
                &format!("The 3D view cannot be drawn: {reason}"),
            ),
        }
        overlays::compass(&painter, &viewpoint);
        match self.cameras.mode {
            Mode::Orbiting => {}
            Mode::Placing => overlays::caption(
                &painter,
                Align2::CENTER_TOP,
                "Click where you want to stand.",
            ),
            Mode::Walking(walk) => overlays::caption(
                &painter,
                Align2::LEFT_BOTTOM,
                &format!("{:.0} m/s. Esc ends the walk.", walk.speed),
            ),
        }
    }

    /// The tiles that it wants, most urgent first: around the brush, if that is down.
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

    pub fn show_guides(&self, ui: &Ui, guides: &Guides) {
        if let Some(viewpoint) = self
            .viewpoint
            .as_ref()
            .filter(|_| self.cameras.walk().is_none())
        {
            overlays::guides(
                &ui.painter_at(viewpoint.pane),
                viewpoint,
                &self.ground,
                guides,
            );
        }
    }

    /// Does some of its work. If that panics, the view is off from then on, and the editor goes on.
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
        if let Some(viewpoint) = self
            .viewpoint
            .as_ref()
            .filter(|_| self.cameras.walk().is_none())
        {
            let painter = ui.painter_at(viewpoint.pane);
            if self
                .shadow_mapper
                .newest
                .as_ref()
                .is_some_and(|shadow_map| shadow_map.sea.is_some())
            {
                overlays::map_edge(&painter, viewpoint, &self.ground);
            }
            overlays::tool(&painter, viewpoint, &self.ground, outline);
        }
    }

    /// The view as it was drawn last, with nothing over it.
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
