use egui::Ui;

use super::frame::{self, Answer, buttons_beside, grid, modal, seed_field};
use crate::editing::{Scale, Template};
use crate::foundation::Size;
use crate::gui::commands::FileAction;
use crate::gui::widgets::{NumberField, Thumbnails};
use crate::gui::{theme, widgets};

pub struct NewForm {
    template: Template,
    size: Size,
    seed: i64,
    scale: Scale,
    /// Until the user sets the peak, it follows the width.
    is_peak_chosen: bool,
    thumbnails: Option<Thumbnails>,
}

impl Default for NewForm {
    fn default() -> Self {
        Self {
            template: Template::default(),
            size: Template::DEFAULT_SIZE,
            seed: 0,
            scale: Scale::default(),
            is_peak_chosen: false,
            thumbnails: None,
        }
    }
}

impl NewForm {
    pub fn show(&mut self, ctx: &egui::Context) -> Answer<FileAction> {
        let width = Template::ALL.len() as f32 * (Thumbnails::SIDE + theme::GAP) - theme::GAP;
        modal(ctx, "New landscape", width, |ui| {
            ui.horizontal(|ui| self.templates(ui));
            let (label, help) = self.template.words();
            ui.weak(format!("{label}: {help}."));
            grid(ui, |ui| {
                self.scale_rows(ui);
                self.map_rows(ui);
            });
            buttons_beside(ui, "Create", true, |_| ()).map(|()| FileAction::Create {
                template: self.template,
                size: self.size,
                seed: self.seed,
                scale: self.scale,
            })
        })
    }

    fn templates(&mut self, ui: &mut Ui) {
        let thumbnails = self.thumbnails.get_or_insert_with(|| {
            // The classic terrains do not shrink with the map.
            let small = |template: Template| {
                let is_classic = template == Template::Classic;
                let side = if is_classic { 769 } else { 385 };
                template.landscape(Size::new(side, side), 0, template.scale())
            };
            Thumbnails::new(ui.ctx(), Template::ALL.into_iter().map(small))
        });
        ui.spacing_mut().item_spacing.x = theme::GAP;
        for (index, template) in Template::ALL.into_iter().enumerate() {
            let card = thumbnails.card(ui, index, template.words().0, template == self.template);
            if card.clicked() {
                if self.scale == self.template.scale() {
                    self.scale = template.scale();
                }
                self.template = template;
            }
        }
    }

    fn scale_rows(&mut self, ui: &mut Ui) {
        let row = |ui: &mut Ui, label: &str, metres: &mut f64, note: &str| {
            let mut changed = false;
            frame::row(ui, label, note, |ui| {
                changed = widgets::metres_field(ui, label, metres, Scale::METRES).changed();
            });
            changed
        };
        let note = "along the longer side";
        if row(ui, "World width", &mut self.scale.width_m, note) && !self.is_peak_chosen {
            self.scale = Scale::natural(self.scale.width_m);
        }
        let note = match self.scale.peak_m / Scale::natural(self.scale.width_m).peak_m {
            ..0.5 => "above the sea: gentle for this width",
            2.0.. => "above the sea: very steep for this width",
            _ => "above the sea, which is at 0 m",
        };
        self.is_peak_chosen |= row(ui, "Highest peak", &mut self.scale.peak_m, note);
    }

    fn map_rows(&mut self, ui: &mut Ui) {
        ui.label("Map size");
        ui.horizontal(|ui| {
            let side = |ui: &mut Ui, side: &mut u32, name: &str| {
                let field = NumberField::new(side, 1..=Size::MAX_MAP_SIDE).unit(" px");
                let help = format!("{name} in pixels, up to {}.", Size::MAX_MAP_SIDE);
                field.show(ui, name).on_hover_text(help);
            };
            side(ui, &mut self.size.width, "Map width");
            ui.label("by");
            side(ui, &mut self.size.height, "Map height");
        });
        ui.end_row();

        ui.label("");
        let sides = [(513, "513"), (1025, "1025"), (2049, "2049"), (4097, "4097")];
        let help = "A square of one more than a power of two, which most engines take as it is.";
        let squares = sides.map(|(side, label)| (Size::new(side, side), label, help));
        self.size = widgets::segmented(ui, self.size, &squares).unwrap_or(self.size);
        ui.end_row();

        ui.label("");
        let cell_size_m = self.scale.cell_size_m(self.size);
        let extent = widgets::extent_text(self.size, cell_size_m);
        let pixel = widgets::distance_text(cell_size_m);
        ui.weak(format!("{extent}, at {pixel} a pixel"));
        ui.end_row();

        ui.label("Seed");
        seed_field(ui, "New seed", &mut self.seed);
        ui.end_row();
    }
}
