//! The terrain map and the land side by side, sharing one camera. Either can be painted on.

mod camera;
mod input;
mod land_layer;
mod light_menu;
mod map_layer;
mod overlays;
mod pane;
mod worker;

use egui::{Align, Layout, Rect, Ui, UiBuilder, vec2};
use strum::VariantArray;

use self::camera::Camera;
use self::input::Input;
use self::land_layer::LandLayer;
use self::map_layer::MapLayer;
use self::pane::Pane;
use super::settings::{Panes, Settings};
use super::{theme, widgets};
use crate::editing::{Editor, Point, Toolbox};
use crate::generation::{ShallowWater, View};
use crate::model::Landscape;

pub struct Canvas {
    pub camera: Camera,
    input: Input,
    map: MapLayer,
    pub(super) land: LandLayer,
    pointed_pixel: Option<(i32, i32)>,
}

pub const MAP_TITLE: &str = "Terrain map";
pub const LAND_TITLE: &str = "Land";

impl Canvas {
    pub fn new(ctx: &egui::Context, landscape: &Landscape) -> Self {
        Self {
            camera: Camera::new(landscape.size()),
            input: Input::default(),
            map: MapLayer::new(landscape),
            land: LandLayer::new(ctx, landscape),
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

    /// The share of the view that is ready, if it has been long in coming.
    pub fn slow_progress(&self) -> Option<f32> {
        self.land.slow_progress()
    }

    pub fn shallow_water(&self) -> Option<&ShallowWater> {
        self.land.shallow_water()
    }

    pub fn take_failure(&mut self) -> Option<String> {
        self.land.take_failure()
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        toolbox: &mut Toolbox,
        settings: &mut Settings,
        accepts_paint: bool,
    ) {
        ui.painter()
            .rect_filled(ui.max_rect(), 0, theme::backdrop(ui));
        let [map_area, land_area] = split(ui.max_rect(), settings.panes);
        let map_rect = map_area
            .map(|area| header(ui, area, MAP_TITLE, |ui| map_facts(ui, editor.landscape())));
        let land_rect = land_area.map(|area| {
            header(ui, area, LAND_TITLE, |ui| {
                view_menu(ui, &mut settings.view);
                light_menu::show(ui, settings, &editor.landscape().description);
            })
        });
        let rects: Vec<Rect> = [map_rect, land_rect].into_iter().flatten().collect();
        self.camera.set_pane_size(rects[0].size());

        // Input comes before drawing, so that paint shows in the same frame.
        let pointer =
            self.input
                .handle(ui, &rects, &mut self.camera, editor, toolbox, accepts_paint);
        let landscape = editor.landscape();
        self.pointed_pixel = pointer
            .map(Point::pixel)
            .filter(|&(x, y)| landscape.map.bounds().contains(x, y));

        let pane = |rect| Pane::new(ui, rect, &self.camera);
        let (map_pane, land_pane) = (map_rect.map(pane), land_rect.map(pane));
        // Generated even when hidden, for the status bar's height and slope.
        let wanted = pane(rects[0]).visible_tiles(pointer.filter(|_| toolbox.is_held()));
        self.land
            .update(landscape, settings.look(&landscape.description), wanted);
        if let Some(pane) = &map_pane {
            self.map.paint(pane, landscape);
        }
        if let Some(pane) = &land_pane {
            self.land.paint(pane);
            overlays::legend(pane, settings.view, landscape.description.span);
        }
        for pane in map_pane.iter().chain(&land_pane) {
            overlays::scale_bar(pane, landscape.cell_size_m());
            if let Some(pointer) = pointer.filter(|_| !self.input.is_panning(ui)) {
                overlays::tool(pane, toolbox, pointer, ui.input(|i| i.modifiers));
            }
        }
    }
}

/// The areas of the map and of the land.
fn split(area: Rect, panes: Panes) -> [Option<Rect>; 2] {
    match panes {
        Panes::MapOnly => [Some(area), None],
        Panes::LandOnly => [None, Some(area)],
        Panes::Both => {
            let size = vec2((area.width() / 2.0 - 1.0).floor(), area.height());
            let right = area.right_top() - vec2(size.x, 0.0);
            [area.min, right].map(|corner| Some(Rect::from_min_size(corner, size)))
        }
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
    let canvas = ui.interact(
        rest,
        ui.scope_id().with(title),
        egui::Sense::CLICK | egui::Sense::DRAG,
    );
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
