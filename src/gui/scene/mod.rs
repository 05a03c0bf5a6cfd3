//! The 3D view. Only `render` needs a graphics driver: the cameras and the brush work from the tiles.

mod assets;
mod cameras;
mod capture;
mod ground;
mod input;
mod orbit;
mod overlays;
mod patch;
mod quality;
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
use std::path::PathBuf;

use eframe::egui_wgpu::RenderState;
use egui::{Align2, Color32, Rect, Ui};
use glam::{DVec2, DVec3, Vec3Swizzles};

use self::assets::AssetLoader;
use self::cameras::{Cameras, Mode};
pub use self::capture::Capture;
use self::ground::{Detail, Ground};
use self::input::{Context, Input};
use self::patch::Patch;
use self::quality::Quality;
pub use self::render::Work;
use self::render::{RenderInput, Renderer};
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
use crate::files::Warning;
use crate::foundation::{Size, TileKey};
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
    assets: AssetLoader,
    /// Where the figure of a person stands, and its rotation.
    figure: Option<(DVec2, f32)>,
    /// The time for wind and waves. It stands still while the view does.
    seconds: f32,
    capture: Option<Capture>,
    failure: Option<String>,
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
            assets: AssetLoader::default(),
            figure: None,
            seconds: 0.0,
            capture: None,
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

    pub fn is_flying(&self) -> bool {
        self.cameras
            .walk()
            .is_some_and(|walk| walk.altitude.is_some())
    }

    /// Takes off from the present view, or else lands on the ground below.
    pub fn toggle_flight(&mut self) {
        self.cameras.mode = match (self.cameras.walk(), &self.viewpoint) {
            (Some(walk), _) if self.is_flying() => {
                Mode::Walking(Walk::new(walk.place, walk.gaze.heading))
            }
            (_, Some(viewpoint)) => Mode::Walking(Walk::flying_from(viewpoint, &self.ground)),
            (_, None) => Mode::Orbiting,
        };
    }

    /// Stands the figure at `pointed`, or else in the middle of the view, or takes it away.
    pub fn toggle_figure(&mut self, pointed: Option<Point>) {
        let (None, Some(viewpoint)) = (self.figure.take(), &self.viewpoint) else {
            return;
        };
        let (eye, ahead, world) = (viewpoint.eye, viewpoint.gaze.ahead(), &self.ground.world);
        let middle = self
            .ground
            .hit(eye, viewpoint.gaze.forward())
            .filter(|_| self.cameras.walk().is_none() || self.is_flying());
        let place = pointed
            .map(|at| DVec2::new(at.x, at.y))
            .or(middle.map(DVec3::xz))
            .unwrap_or(eye.xz() + 7.0 * world.metre * ahead);
        self.figure = Some((
            place.clamp(DVec2::ZERO, world.extent),
            (-ahead.x).atan2(-ahead.y) as f32,
        ));
    }

    /// Starts making the materials and models, if the view needs them or the user's files are to be checked.
    /// Returns what is newly wrong with those files, and what has been mended.
    pub fn follow_art(
        &mut self,
        ctx: &egui::Context,
        landscape: &Landscape,
        settings: &Settings,
    ) -> [Vec<Warning>; 2] {
        let (description, usual) = (&landscape.description, self.renderer.usual_quality());
        if (settings.panes.scene && usual.is_some()) || !description.art_files().is_empty() {
            let quality = settings.scene.quality.or(usual).unwrap_or(Quality::Low);
            self.assets
                .order(ctx, description, quality.budget().material_side);
        }
        self.assets.collect()
    }

    /// The view's size in pixels, if it is being drawn.
    pub fn size(&self, pixels_per_point: f32) -> Option<Size> {
        let size = (self.viewpoint?.pane.size() * pixels_per_point).round();
        self.renderer
            .shown()
            .map(|_| Size::new(size.x as u32, size.y as u32))
    }

    pub fn start_capture(&mut self, size: Size, path: PathBuf) {
        self.capture = self
            .viewpoint
            .map(|viewpoint| Capture::new(viewpoint, size, path));
    }

    pub fn take_capture(&mut self) -> Option<Capture> {
        self.capture.take_if(|capture| capture.is_over())
    }

    pub fn usual_quality(&self) -> Option<Quality> {
        self.renderer.usual_quality()
    }

    pub fn drop_at(&mut self, at: Point) {
        self.cameras.drop_at(DVec2::new(at.x, at.y), &self.ground);
    }

    pub fn stand(&mut self, at: Point, heading: f64, pitch: f64) {
        let walk = Walk::new(DVec2::new(at.x, at.y), heading);
        self.cameras.mode = Mode::Walking(Walk {
            gaze: viewpoint::Gaze { heading, pitch },
            ..walk
        });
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
        if let Some(capture) = &mut self.capture {
            capture.failure = Some("the 3D view was closed before it was drawn".to_owned());
        }
    }

    /// Returns the pointer's map position, if it is over the ground or painting in this view.
    pub fn handle(
        &mut self,
        ui: &Ui,
        editor: &mut Editor,
        toolbox: &mut Toolbox,
        is_enabled: bool,
    ) -> Option<Point> {
        if self.capture.is_some() {
            self.capture
                .take_if(|_| ui.input(|i| i.key_pressed(egui::Key::Escape)));
            return None;
        }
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

    /// Draws the land from `tiles`. `is_complete` says whether they are all that was asked for.
    pub fn show(
        &mut self,
        ui: &Ui,
        pane: Rect,
        landscape: &Landscape,
        settings: &Settings,
        (tiles, is_complete, paths): (&HashMap<TileKey, Tile>, bool, &PathLayer),
    ) {
        if !pane.is_positive() {
            return;
        }
        let scene = settings.scene;
        let quality = scene
            .quality
            .or(self.renderer.usual_quality())
            .unwrap_or(Quality::Low);
        let pixels_per_point = self.capture.as_ref().map_or(ui.pixels_per_point(), |_| 1.0);
        // On a high-DPI screen a sample may cover a little more than a pixel without looking soft.
        let detail = Detail {
            style: scene.style,
            block_px: scene.block_px.min(64),
            density: f64::from(pixels_per_point).sqrt(),
            is_dense: quality != Quality::Low,
        };
        self.ground.world = World::of(landscape, scene.exaggeration);
        self.shadow_mapper
            .update(ui.ctx(), self.ground.world, settings.light, tiles);
        let viewpoint = self.place_camera(ui, pane, detail, (tiles, paths));
        if (std::mem::take(&mut self.cameras.is_moving) || scene.is_animated)
            && self.capture.is_none()
        {
            self.seconds = (self.seconds + ui.input(|i| i.stable_dt).min(0.1)) % 3600.0;
            ui.ctx().request_repaint();
        }
        let (ground, is_solid) = (&self.ground, scene.style == settings::Style::Solid);
        let standing = |(place, radians): (DVec2, f32)| {
            let height = ground
                .height_at(place)?
                .max(ground.deck_at(place).unwrap_or(f64::MIN));
            Some((place.extend(height).xzy(), radians))
        };
        let input = RenderInput {
            viewpoint: &viewpoint,
            ground,
            shadow_map: self.shadow_mapper.newest.as_ref(),
            settings: scene,
            quality,
            assets: &self.assets.newest,
            shows_objects: settings.shows_objects && is_solid,
            figure: self.figure.and_then(standing),
            seconds: self.seconds,
            piece: RenderInput::WHOLE,
            look: settings.look(&landscape.description),
            span: landscape.description.span,
            cell_size_m: landscape.cell_size_m(),
            bridges: &paths.bridges,
            grid_px: settings.grid_px(landscape),
            pixels_per_point,
        };
        let painter = ui.painter_at(pane);
        let drawn = if let Some(capture) = &mut self.capture {
            capture.advance(
                &mut self.renderer,
                input,
                is_complete && self.shadow_mapper.is_settled() && self.assets.is_settled(),
            );
            ui.ctx().request_repaint();
            self.renderer.shown().ok_or_else(String::new)
        } else {
            self.renderer.draw(&input)
        };
        match drawn {
            Ok(picture) => {
                painter.image(picture, pane, FULL_UV, Color32::WHITE);
            }
            Err(reason) => {
                let words = format!("The 3D view cannot be drawn: {reason}");
                overlays::caption(&painter, Align2::CENTER_CENTER, &words);
            }
        }
        overlays::compass(&painter, &Viewpoint { pane, ..viewpoint });
        if let Some((align, words)) = self.caption() {
            overlays::caption(&painter, align, &words);
        }
    }

    /// The camera's height depends on the ground, and the ground's detail on the camera. The camera
    /// is placed again afterwards, so that it is never below the ground that is drawn.
    fn place_camera(
        &mut self,
        ui: &Ui,
        pane: Rect,
        detail: Detail,
        (tiles, paths): (&HashMap<TileKey, Tile>, &PathLayer),
    ) -> Viewpoint {
        if let Some(shadow_map) = &self.shadow_mapper.newest {
            self.cameras.orbit.offer_outline(&shadow_map.outline);
        }
        let fixed = self.capture.as_ref().map(|capture| capture.viewpoint);
        let estimate = fixed.unwrap_or_else(|| self.cameras.viewpoint(&self.ground, pane));
        self.ground = Ground::new(self.ground.world, &estimate, detail, tiles);
        self.ground.routes = paths.routes().clone();
        let viewpoint = self.cameras.viewpoint(&self.ground, pane);
        self.viewpoint = Some(viewpoint);
        if (viewpoint.eye.y - estimate.eye.y).abs() > self.ground.world.metre {
            ui.ctx().request_repaint();
        }
        fixed.unwrap_or(viewpoint)
    }

    fn caption(&self) -> Option<(Align2, String)> {
        match (&self.capture, self.cameras.mode) {
            (Some(capture), _) => Some((
                Align2::CENTER_CENTER,
                format!("Drawing the picture: {}%. Esc stops.", capture.percent()),
            )),
            (None, Mode::Orbiting) => None,
            (None, Mode::Placing) => Some((
                Align2::CENTER_TOP,
                "Click where you want to stand.".to_owned(),
            )),
            (None, Mode::Walking(walk)) => {
                let speed =
                    super::widgets::rounded_text(walk.speed, usize::from(walk.speed < 10.0));
                let what = if self.is_flying() { "flight" } else { "walk" };
                Some((
                    Align2::LEFT_BOTTOM,
                    format!("{speed} m/s. Esc ends the {what}."),
                ))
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
    #[cfg(test)]
    pub fn picture(&self) -> Option<crate::foundation::Grid<[u8; 3]>> {
        self.renderer.picture()
    }

    #[cfg(test)]
    pub fn on_screen(&self, point: DVec3) -> Option<egui::Pos2> {
        self.viewpoint?.on_screen(point)
    }

    #[cfg(test)]
    pub fn eye(&self) -> DVec3 {
        self.viewpoint.map_or(DVec3::NAN, |viewpoint| viewpoint.eye)
    }

    pub fn work(&self) -> Work {
        self.renderer.work
    }

    pub fn is_settled(&self) -> bool {
        (self.viewpoint.is_none() || self.shadow_mapper.is_settled())
            && self.assets.is_settled()
            && self.capture.is_none()
    }
}
