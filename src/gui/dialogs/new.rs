use egui::Ui;

use super::frame::{Answer, buttons_beside, grid, modal, seed_field};
use crate::editing::{Scale, Template};
use crate::foundation::Size;
use crate::gui::commands::action::FileAction;
use crate::gui::widgets::number_field::NumberField;
use crate::gui::widgets::thumbnails::Thumbnails;
use crate::gui::{theme, widgets};

pub struct NewForm {
    template: Template,
    size: Size,
    seed: i64,
    scale: Scale,
    /// Until it is, the peak follows the width.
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
            let Self {
                template,
                size,
                seed,
                scale,
                ..
            } = *self;
            buttons_beside(ui, "Create", true, |_| ()).map(|()| FileAction::Create {
                template,
                size,
                seed,
                scale,
            })
        })
    }

    fn templates(&mut self, ui: &mut Ui) {
        let thumbnails = self.thumbnails.get_or_insert_with(|| {
            // The classic terrains do not shrink with the map.
            let side = |template| {
                if template == Template::Classic {
                    769
                } else {
                    385
                }
            };
            let small = move |template: Template| {
                template.landscape(
                    Size::new(side(template), side(template)),
                    0,
                    Scale::default(),
                )
            };
            Thumbnails::new(ui.ctx(), Template::ALL.into_iter().map(small))
        });
        ui.spacing_mut().item_spacing.x = theme::GAP;
        for (index, template) in Template::ALL.into_iter().enumerate() {
            if thumbnails
                .card(ui, index, template.words().0, template == self.template)
                .clicked()
            {
                self.template = template;
            }
        }
    }

    fn scale_rows(&mut self, ui: &mut Ui) {
        let row = |ui: &mut Ui, label: &str, metres: &mut f64, note: &str| {
            ui.label(label);
            let changed = ui.horizontal(|ui| {
                let changed = widgets::metres_field(ui, label, metres, Scale::METRES).changed();
                ui.weak(note);
                changed
            });
            ui.end_row();
            changed.inner
        };
        if row(
            ui,
            "World width",
            &mut self.scale.width_m,
            "along the longer side",
        ) && !self.is_peak_chosen
        {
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
                ui.add_sized([80.0, theme::ROW_HEIGHT], field)
                    .accessible_name(name)
                    .on_hover_text(help);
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
        ui.weak(format!(
            "{extent}, at {} a pixel",
            widgets::distance_text(cell_size_m)
        ));
        ui.end_row();

        ui.label("Seed");
        seed_field(ui, "New seed", &mut self.seed);
        ui.end_row();
    }
}
