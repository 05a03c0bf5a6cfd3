//! The map generator's dialog.

use egui::{Slider, TextureHandle, Ui};

use super::frame::{Answer, buttons_beside, modal, seed_field, waiting};
use crate::editing::map_generator::{Layout, Recipe};
use crate::foundation::Size;
use crate::gui::commands::Action;
use crate::gui::task::Task;
use crate::gui::theme;
use crate::gui::widgets::{self, NumberField, thumbnails};
use crate::model::Landscape;

const PREVIEW_SIDE: u32 = 220;

const LAYOUTS: [(Layout, &str, &str); 2] = [
    (
        Layout::Regions,
        "Regions",
        "Coasts, with higher ground inland, and forests and lakes over it.",
    ),
    (
        Layout::Cells,
        "Random cells",
        "Each square draws a terrain by chance.",
    ),
];

pub struct GenerateForm {
    recipe: Recipe,
    preview: Option<(Recipe, Option<TextureHandle>)>,
    painting: Option<Task<Option<Landscape>>>,
}

impl GenerateForm {
    pub fn new(landscape: &Landscape) -> Self {
        Self {
            recipe: Recipe::suggested(landscape),
            preview: None,
            painting: None,
        }
    }

    pub fn show(&mut self, ctx: &egui::Context, landscape: &Landscape) -> Answer<Action> {
        if let Some(painting) = &self.painting {
            return match painting.poll() {
                None => waiting(ctx, "Painting the map…", "Cancel"),
                Some(Ok(Some(painted))) => Answer::Given(Action::Repaint(painted)),
                Some(Ok(None)) => Answer::Cancelled,
                Some(Err(reason)) => Answer::Given(Action::Complain(reason)),
            };
        }
        modal(ctx, "Generate a map", 580.0, |ui| {
            ui.horizontal_top(|ui| {
                let size = egui::vec2(340.0, 0.0);
                ui.allocate_ui_with_layout(size, egui::Layout::top_down(egui::Align::Min), |ui| {
                    ui.set_width(size.x);
                    self.weights(ui, landscape);
                });
                ui.add_space(theme::GAP);
                ui.vertical(|ui| self.arrangement(ui, landscape));
            });
            let has_weight = self.recipe.weights.iter().any(|(_, weight)| *weight > 0.0);
            let note = if has_weight {
                "It replaces the painting, as one step that you can undo."
            } else {
                "Give at least one terrain a weight."
            };
            buttons_beside(ui, "Generate", has_weight, |ui| drop(ui.weak(note))).and_then(|()| {
                let (recipe, landscape) = (self.recipe.clone(), landscape.clone());
                self.painting = Some(Task::spawn(ctx, move || {
                    recipe.paint(&landscape.description, landscape.size())
                }));
                Answer::Pending
            })
        })
    }

    fn weights(&mut self, ui: &mut Ui, landscape: &Landscape) {
        let total: f64 = self.recipe.weights.iter().map(|(_, weight)| weight).sum();
        ui.weak("Each terrain's weight, and its share of the map");
        widgets::scroll_area(320.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().slider_width = 100.0;
            for (id, weight) in &mut self.recipe.weights {
                let Some(terrain) = landscape.description.terrain(*id) else {
                    continue;
                };
                let look = (terrain.map_colour, terrain.name.as_str());
                widgets::list_row(ui, look, false, egui::Sense::hover(), |ui| {
                    let share = if total > 0.0 {
                        100.0 * *weight / total
                    } else {
                        0.0
                    };
                    let share = egui::RichText::new(format!("{share:.0}%")).weak();
                    ui.add_sized([36.0, theme::ROW_HEIGHT], egui::Label::new(share));
                    let name = format!("{} weight", terrain.name);
                    let field = NumberField::new(weight, 0..=1000).decimals(1);
                    field.show_as_value(ui, 42.0, &name);
                    let slider = Slider::new(weight, 0.0..=60.0)
                        .max_decimals(0)
                        .clamping(egui::SliderClamping::Edits)
                        .show_value(false);
                    ui.add(slider).accessible_name(name);
                });
            }
        });
    }

    fn arrangement(&mut self, ui: &mut Ui, landscape: &Landscape) {
        let (recipe, size) = (&mut self.recipe, landscape.size());
        if let Some(layout) = widgets::segmented(ui, recipe.layout, &LAYOUTS) {
            (recipe.layout, recipe.size_px) = (layout, layout.usual_size_px(size));
        }
        let (label, largest_px) = match recipe.layout {
            Layout::Regions => ("Region size", Size::MAX_MAP_SIDE),
            Layout::Cells => ("Cell size", Recipe::largest_cell_px(size)),
        };
        super::frame::grid(ui, |ui| {
            ui.label(label);
            recipe.size_px = recipe.size_px.min(largest_px);
            let field = NumberField::new(&mut recipe.size_px, 1..=largest_px).unit(" px");
            field.on_pixels_of(landscape.cell_size_m()).show(ui, label);
            ui.end_row();
            ui.label("Seed");
            seed_field(ui, "Map seed", &mut recipe.seed);
            ui.end_row();
        });
        let cached = self.preview.as_ref();
        if cached.is_none_or(|(shown, _)| shown != recipe) {
            let palette = landscape.description.palette();
            let picture = recipe
                .preview(landscape, PREVIEW_SIDE)
                .map(|ids| ids.map(|id| palette[id.index()].0));
            let texture = picture.map(|picture| thumbnails::texture(ui.ctx(), &picture));
            self.preview = Some((recipe.clone(), texture));
        }
        let (rect, _) =
            ui.allocate_exact_size(egui::Vec2::splat(PREVIEW_SIDE as f32), egui::Sense::hover());
        if let Some((_, Some(texture))) = &self.preview {
            egui::Image::new(texture).paint_at(ui, thumbnails::fitted(texture, rect));
        }
    }
}
