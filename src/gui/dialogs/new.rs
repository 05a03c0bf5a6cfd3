use egui::{DragValue, Ui};

use super::frame::{Answer, buttons, grid, modal};
use crate::editing::Template;
use crate::foundation::Size;
use crate::gui::action::FileAction;
use crate::gui::icon::Icon;
use crate::gui::{theme, widgets};
use crate::model::parameter;

pub struct NewForm {
    template: Template,
    size: Size,
    seed: u32,
}

impl Default for NewForm {
    fn default() -> Self {
        Self {
            template: Template::default(),
            size: Template::DEFAULT_SIZE,
            seed: 0,
        }
    }
}

impl NewForm {
    pub fn show(&mut self, ctx: &egui::Context) -> Answer<FileAction> {
        modal(ctx, "New landscape", 380.0, |ui| {
            grid(ui, |ui| self.rows(ui));
            let Self {
                template,
                size,
                seed,
            } = *self;
            buttons(ui, &["Create"]).map(|_| FileAction::Create {
                template,
                size,
                seed: seed.into(),
            })
        })
    }

    fn rows(&mut self, ui: &mut Ui) {
        ui.label("Start with");
        let templates = Template::ALL.map(|template| {
            let (label, help) = template.words();
            (template, label, help)
        });
        self.template = widgets::segmented(ui, self.template, &templates).unwrap_or(self.template);
        ui.end_row();

        ui.label("Map size");
        ui.horizontal(|ui| {
            let side = |ui: &mut Ui, side: &mut u32, name: &str| {
                let field = DragValue::new(side)
                    .range(1..=Size::MAX_MAP_SIDE)
                    .suffix(" px");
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
        let cell_size_m = parameter::CELL_SIZE.default;
        let extent = widgets::extent_text(self.size, cell_size_m);
        ui.weak(format!("{extent}, at {cell_size_m} m a pixel"));
        ui.end_row();

        ui.label("Seed");
        ui.horizontal(|ui| {
            let help = "Another number gives another island.";
            ui.add_sized([80.0, theme::ROW_HEIGHT], DragValue::new(&mut self.seed))
                .accessible_name("New seed")
                .on_hover_text(help);
            if widgets::icon_button(ui, Icon::Dice, "Reroll", theme::ROW_HEIGHT, false)
                .on_hover_text(help)
                .clicked()
            {
                self.seed = widgets::reroll(self.seed.into()) as u32;
            }
        });
        ui.end_row();
    }
}
