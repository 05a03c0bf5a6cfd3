//! The terrain map, the land and the 3D view side by side. The first two share one camera, and any can
//! be painted on.

mod camera;
pub mod input;
mod land_layer;
mod light_menu;
mod map_layer;
mod object_layer;
pub mod overlays;
mod pane;
pub mod path_layer;
mod profile;
mod raster_textures;
pub mod sculpt_layer;
mod tracing;
mod worker;

use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use egui::{Align, Layout, Rect, Sense, Ui, UiBuilder, vec2};
use strum::VariantArray;

use self::camera::Camera;
use self::input::Input;
use self::land_layer::LandLayer;
use self::map_layer::MapLayer;
use self::object_layer::{ObjectLayer, ObjectStyle};
use self::overlays::Outline;
use self::pane::Pane;
use self::path_layer::PathLayer;
use self::raster_textures::RasterTextures;
use self::tracing::TracingLayer;
pub use self::worker::Interest;
use super::commands::action::Action;
use super::commands::command::Command;
use super::scene::Scene;
use super::state::settings::Settings;
use super::widgets::icon::Icon;
use super::{theme, widgets};
use crate::editing::{Editor, Toolbox};
use crate::generation::ShallowWater;
use crate::generation::routes::Route;
use crate::model::{Landscape, Point, Sculpt, TerrainId};
use crate::preview::{Surveyor, View};

pub struct Canvas {
    pub camera: Camera,
    input: Input,
    map: MapLayer,
    pub(super) land: LandLayer,
    objects: ObjectLayer,
    sculpting: RasterTextures<Sculpt>,
    pub paths: PathLayer,
    surveyor: Arc<Surveyor>,
    /// The terrain whose objects show as dots from afar.
    pub marked: Option<TerrainId>,
    pub scene: Scene,
    pub tracing: TracingLayer,
    pointed_pixel: Option<(i32, i32)>,
    /// Whether the pointer was last in the 3D view rather than in a 2D one.
    pub is_scene_active: bool,
}

pub const MAP_TITLE: &str = "Terrain map";
pub const LAND_TITLE: &str = "Land";
pub const SCENE_TITLE: &str = "3D view";

impl Canvas {
    pub fn new(ctx: &egui::Context, landscape: &Landscape, graphics: Option<RenderState>) -> Self {
        Self {
            scene: Scene::new(landscape, graphics),
            is_scene_active: false,
            camera: Camera::new(landscape.size()),
            input: Input::default(),
            map: MapLayer::new(landscape),
            land: LandLayer::new(ctx, landscape),
            objects: ObjectLayer::default(),
            sculpting: RasterTextures::new(&landscape.sculpt),
            paths: PathLayer::default(),
            surveyor: Arc::default(),
            marked: None,
            tracing: TracingLayer::default(),
            pointed_pixel: None,
        }
    }

    pub fn pointed_pixel(&self) -> Option<(i32, i32)> {
        self.pointed_pixel
    }

    /// The height in metres and the slope in degrees at a pixel, as the preview has them.
    pub fn measure(&self, x: i32, y: i32) -> Option<(f64, f32)> {
        self.land.measure(x, y)
    }

    /// The fraction of the view that is ready, reported only once generating it has taken a while.
    pub fn slow_progress(&self) -> Option<f32> {
        self.land.slow_progress()
    }

    pub fn is_settling(&self) -> bool {
        self.land.is_settling()
    }

    pub fn streams(&self) -> &[Route] {
        self.land.solved().map_or(&[], |solved| &solved.streams.0)
    }

    pub fn shallow_water(&self) -> Option<&ShallowWater> {
        self.land.shallow_water()
    }

    pub fn take_failure(&mut self) -> Option<String> {
        self.land.take_failure()
    }

    pub fn zoom_by(&mut self, factor: f64) {
        if self.is_scene_active {
            self.scene.zoom_by(factor);
        } else {
            self.camera.zoom_by(factor);
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        (editor, toolbox): (&mut Editor, &mut Toolbox),
        settings: &mut Settings,
        accepts_paint: bool,
        actions: &mut Vec<Action>,
    ) {
        ui.painter()
            .rect_filled(ui.max_rect(), 0, theme::backdrop(ui));
        let [map_rect, land_rect, scene_rect] =
            self.headers(ui, editor.landscape(), settings, actions);
        let flat: Vec<Rect> = [map_rect, land_rect].into_iter().flatten().collect();
        if let Some(rect) = flat.first() {
            self.camera.set_pane_size(rect.size());
        }
        if scene_rect.is_none() {
            self.scene.hide(editor, toolbox);
        }

        toolbox.aids.survey = Some(self.surveyor.clone());
        toolbox.aids.grid_px = settings
            .grid_px(editor.landscape())
            .filter(|_| settings.snaps);
        input::follow_pen(ui, &mut toolbox.aids.pressure);
        // Input comes before drawing, so that paint shows in the same frame.
        let pointer = self.handle_input(ui, &flat, editor, toolbox, accepts_paint);
        let hovered = ui.input(|i| i.pointer.hover_pos());
        let is_in = |rect: &Rect| hovered.is_some_and(|at| rect.contains(at));
        self.is_scene_active = scene_rect.is_some_and(|rect| {
            flat.is_empty() || is_in(&rect) || (self.is_scene_active && !flat.iter().any(is_in))
        });
        let landscape = editor.landscape();
        self.pointed_pixel = pointer
            .map(Point::pixel)
            .filter(|&(x, y)| landscape.map.bounds().contains(x, y));

        self.land.collect();
        if let Some(solved) = self.land.solved() {
            self.surveyor.follow(solved);
            self.paths.follow(&solved.routes, &landscape.description);
        }
        let brush = pointer.filter(|_| toolbox.is_held());
        let lands = scene_rect.and_then(|rect| {
            self.scene.show_failure(ui, rect);
            self.scene.contained(|scene| {
                scene.show(
                    ui,
                    rect,
                    landscape,
                    settings,
                    (self.land.tiles(), self.land.is_settled(), &self.paths),
                );
                scene.wanted(brush)
            })
        });
        let pane = |rect| Pane::new(ui, rect, &self.camera);
        let (map_pane, land_pane) = (map_rect.map(pane), land_rect.map(pane));
        // With only the map shown, the land is still generated, for the status bar's height and slope.
        let pictures = land_pane
            .as_ref()
            .or(map_pane.as_ref().filter(|_| lands.is_none()))
            .map(|pane| pane.visible_tiles(brush));
        let look = settings.look(&landscape.description);
        let (pictures, lands) = (pictures.unwrap_or_default(), lands.unwrap_or_default());
        let style = self.object_style(landscape, settings);
        let radius_px = f64::from(toolbox.options.brush.size_px) / 2.0;
        let interest = Interest {
            brush: brush.map(|at| at.surroundings(radius_px)),
            sees_objects: !lands.is_empty() || style.shows_any(self.camera.zoom()),
        };
        self.land.ask(landscape, look, &pictures, &lands, interest);
        if let Some(pane) = &map_pane {
            self.map.paint(pane, landscape);
            path_layer::paint_on_map(pane, &landscape.description);
        }
        if let Some(pane) = &land_pane {
            self.paint_land(pane, landscape, settings);
        }

        if let Some(pane) = map_pane.as_ref().or(land_pane.as_ref()) {
            if settings.shows_sculpting && toolbox.tool().shows_sculpting() {
                self.sculpting.paint(
                    pane,
                    &landscape.sculpt,
                    egui::TextureOptions::LINEAR,
                    sculpt_layer::tint,
                );
            }
            actions.extend(self.tracing.show(
                ui,
                pane,
                landscape.description.tracing.as_ref(),
                &mut settings.tracing_percent,
            ));
        }
        actions.extend(self.tracing.poll(landscape.size()));
        let panes: Vec<&Pane> = map_pane.iter().chain(&land_pane).collect();
        if let Some(spacing_px) = settings.grid_px(landscape) {
            for pane in &panes {
                overlays::grid(pane, spacing_px);
            }
        }
        self.draw_overlays(ui, &panes, landscape, toolbox, pointer);
    }

    fn draw_overlays(
        &mut self,
        ui: &Ui,
        panes: &[&Pane],
        landscape: &Landscape,
        toolbox: &Toolbox,
        pointer: Option<Point>,
    ) {
        let mut guides = toolbox.guides(landscape, pointer);
        guides.warnings.extend(self.paths.fault_lines());
        let pointer = pointer.filter(|_| !self.input.is_panning(ui));
        let outline = pointer.map(|pointer| {
            if self.scene.is_placing() {
                Outline::at(pointer)
            } else {
                Outline::of_tool(
                    toolbox,
                    toolbox.controls(&landscape.description),
                    pointer,
                    ui.input(|i| i.modifiers),
                )
            }
        });
        for pane in panes {
            overlays::guides(pane, &guides);
            overlays::scale_bar(pane, landscape.cell_size_m());
            if let Some(outline) = &outline {
                overlays::tool(pane, outline);
            }
            if let Some((place, facing)) = self.scene.walker() {
                overlays::walker(pane, place, facing);
            }
        }
        self.scene.contained(|scene| {
            scene.show_guides(ui, &guides);
            if let Some(outline) = &outline {
                scene.show_tool(ui, outline);
            }
        });
        if let Some((readout, at)) = guides.readout.zip(ui.input(|i| i.pointer.latest_pos())) {
            overlays::readout(ui.painter(), at, readout, landscape.cell_size_m());
        }
        if let Some(ruler) = guides.profile {
            let height_m = |x, y| Some(self.land.measure(x, y)?.0);
            profile::show(ui, ruler, landscape, height_m);
        }
    }

    fn object_style(&self, landscape: &Landscape, settings: &Settings) -> ObjectStyle {
        ObjectStyle {
            light: settings.light,
            cell_size_m: landscape.cell_size_m(),
            has_shapes: settings.shows_objects && settings.view == View::Lit,
            marked: self.marked,
        }
    }

    fn paint_land(&mut self, pane: &Pane, landscape: &Landscape, settings: &Settings) {
        self.land.paint(pane);
        if settings.view == View::Lit {
            self.paths.paint_decks(pane, settings.light);
        }
        let style = self.object_style(landscape, settings);
        self.objects.paint(pane, self.land.tiles(), style);
        overlays::legend(pane, settings.view, landscape.description.span);
    }

    /// Draws the panes' headers, and returns the areas left for the map, the land and the 3D view.
    fn headers(
        &self,
        ui: &mut Ui,
        landscape: &Landscape,
        settings: &mut Settings,
        actions: &mut Vec<Action>,
    ) -> [Option<Rect>; 3] {
        let [map, land, scene] = settings.panes.split(ui.max_rect());
        let map = map.map(|area| header(ui, area, MAP_TITLE, |ui| map_facts(ui, landscape)));
        let land = land.map(|area| {
            header(ui, area, LAND_TITLE, |ui| {
                view_menu(ui, &mut settings.view);
                if scene.is_none() {
                    light_menu::show(ui, settings, &landscape.description);
                }
            })
        });
        let scene = scene.map(|area| {
            header(ui, area, SCENE_TITLE, |ui| {
                widgets::command_icon(ui, Icon::Fit, Command::FrameAll, actions);
                settings.scene.menu(
                    ui,
                    landscape.cell_size_m(),
                    self.scene.usual_quality(),
                    actions,
                );
                light_menu::show(ui, settings, &landscape.description);
                let is_flying = self.scene.is_flying();
                let is_walking =
                    self.scene.is_placing() || (self.scene.walker().is_some() && !is_flying);
                for (command, is_on) in [(Command::Fly, is_flying), (Command::Walk, is_walking)] {
                    let button = egui::Button::new(command.spec().label).selected(is_on);
                    if ui
                        .add(button)
                        .on_hover_ui(|ui| command.tooltip(ui))
                        .clicked()
                    {
                        actions.push(command.into());
                    }
                }
            })
        });
        [map, land, scene]
    }

    /// Returns the pointer's map position, if it is over any pane or painting in one.
    fn handle_input(
        &mut self,
        ui: &Ui,
        flat: &[Rect],
        editor: &mut Editor,
        toolbox: &mut Toolbox,
        is_enabled: bool,
    ) -> Option<Point> {
        let uses_tool = !self.scene.is_placing();
        let handle = |scene: &mut Scene| scene.handle(ui, editor, toolbox, is_enabled);
        let in_scene = self.scene.contained(handle).flatten();
        let (input, camera) = (&mut self.input, &mut self.camera);
        let in_flat = input.handle(ui, flat, camera, (editor, toolbox), is_enabled, uses_tool);
        if let Some(at) = self.input.take_click() {
            self.scene.drop_at(at);
        }
        in_scene.or(in_flat)
    }
}

/// Draws a pane's title and controls, and returns what is left of its area.
fn header(ui: &mut Ui, area: Rect, title: &str, controls: impl FnOnce(&mut Ui)) -> Rect {
    let (strip, rest) = area.split_top_bottom_at_y(area.top() + theme::ROW_HEIGHT + theme::GAP);
    ui.painter().rect_filled(strip, 0, ui.visuals().panel_fill);
    let inside = UiBuilder::new()
        .id_salt(title)
        .max_rect(strip.shrink2(vec2(theme::GAP, theme::GAP / 2.0)));
    let mut row = ui.new_child(inside.layout(Layout::left_to_right(Align::Center)));
    row.strong(title);
    row.with_layout(Layout::right_to_left(Align::Center), controls);
    let canvas = ui.interact(rest, ui.scope_id().with(title), Sense::CLICK | Sense::DRAG);
    canvas.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, title));
    rest
}

fn map_facts(ui: &mut Ui, landscape: &Landscape) {
    let size = landscape.size();
    let across = widgets::distance_text(size.extent_m(landscape.cell_size_m())[0]);
    let facts = egui::RichText::new(format!("{size} px, {across} across")).weak();
    ui.add(egui::Label::new(facts).truncate());
}

fn view_menu(ui: &mut Ui, chosen: &mut View) {
    let (label, help) = view_words(*chosen);
    let menu = egui::ComboBox::from_id_salt("view")
        .width(130.0)
        .selected_text(label)
        .show_ui(ui, |ui| {
            for &view in View::VARIANTS {
                let (label, help) = view_words(view);
                ui.selectable_value(chosen, view, label).on_hover_text(help);
            }
        });
    menu.response
        .accessible_name("What the land shows")
        .on_hover_text(help);
}

/// A view's label and help.
pub fn view_words(view: View) -> (&'static str, &'static str) {
    match view {
        View::Lit => (
            "Lit texture",
            "The world texture under the sun and the sky.",
        ),
        View::Texture => (
            "Plain texture",
            "The world texture as it is saved, with no light.",
        ),
        View::GreyHeights => (
            "Grey heights",
            "The heightfield, from black at the world's floor to white at its ceiling.",
        ),
        View::TintedHeights => ("Tinted heights", "The heightfield, coloured like an atlas."),
        View::Encoded => (
            "Encoded RGB",
            "The heights as they are saved: 256 R + G + B / 255 metres above the floor.",
        ),
    }
}
