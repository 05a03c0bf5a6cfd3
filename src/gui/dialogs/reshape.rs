//! Resizing the map, and extending or cropping it.

use egui::Ui;
use egui::emath::Numeric;

use super::frame::{Answer, buttons_beside, grid, modal};
use crate::editing::reshape;
use crate::foundation::{Region, Size};
use crate::gui::commands::Action;
use crate::gui::task::Task;
use crate::gui::widgets::{self, NumberField};
use crate::model::{Landscape, TerrainId};

pub struct ReshapeForm {
    operation: Operation,
    work: Option<Task<Landscape>>,
}

#[derive(Clone, Copy)]
enum Operation {
    Resize {
        longer_side: u32,
    },
    /// The pixels to add in the west, the north, the east and the south.
    Reframe {
        margins: [i32; 4],
        filling: Option<TerrainId>,
    },
}

impl ReshapeForm {
    pub fn resizing(landscape: &Landscape) -> Self {
        let longer_side = landscape.size().longer_side();
        Self {
            operation: Operation::Resize { longer_side },
            work: None,
        }
    }

    pub fn reframing() -> Self {
        Self {
            operation: Operation::Reframe {
                margins: [0; 4],
                filling: None,
            },
            work: None,
        }
    }

    pub fn is_working(&self) -> bool {
        self.work.is_some()
    }

    pub fn show(&mut self, ctx: &egui::Context, landscape: &Landscape) -> Answer<Action> {
        let label = match self.operation {
            Operation::Resize { .. } => "Resize the map",
            Operation::Reframe { .. } => "Extend or crop",
        };
        if let Some(outcome) = self.work.as_ref().and_then(Task::poll) {
            return Answer::Given(outcome.map_or_else(Action::Complain, |landscape| {
                Action::Reshape { label, landscape }
            }));
        }
        modal(ctx, label, 420.0, |ui| {
            ui.add_enabled_ui(self.work.is_none(), |ui| {
                grid(ui, |ui| self.operation.rows(ui, landscape));
            });
            let size = self.operation.area(landscape).size();
            let fits = size.is_within(Size::MAX_MAP_SIDE);
            match self.operation {
                _ if !fits => {
                    let most = Size::MAX_MAP_SIDE;
                    let text =
                        format!("That leaves {size} pixels. Each side must be from 1 to {most}.");
                    widgets::error_label(ui, text)
                }
                Operation::Resize { .. } => ui.weak(format!(
                    "{size} pixels, for the same {}. Borders are smoothed, and the landforms stay.",
                    widgets::extent_text(landscape.size(), landscape.cell_size_m())
                )),
                Operation::Reframe { .. } => ui.weak(format!(
                    "{size} pixels, {}. A negative number crops. No hill moves.",
                    widgets::extent_text(size, landscape.cell_size_m())
                )),
            };
            let answer = buttons_beside(ui, "Apply", fits && self.work.is_none(), |ui| {
                if self.work.is_some() {
                    ui.weak("Working…");
                }
            });
            answer.and_then(|()| {
                let (operation, landscape) = (self.operation, landscape.clone());
                self.work = Some(Task::spawn(ctx, move || match operation {
                    Operation::Resize { .. } if size == landscape.size() => landscape,
                    Operation::Resize { .. } => reshape::resized(&landscape, size),
                    Operation::Reframe { filling, .. } => {
                        reshape::reframed(&landscape, operation.area(&landscape), filling)
                    }
                }));
                Answer::Pending
            })
        })
    }
}

impl Operation {
    fn area(self, landscape: &Landscape) -> Region {
        let old = landscape.map.bounds();
        match self {
            Self::Resize { longer_side } => landscape.size().with_longer_side(longer_side).into(),
            Self::Reframe {
                margins: [west, north, east, south],
                ..
            } => Region::new(-west..old.right + east, -north..old.bottom + south),
        }
    }

    fn rows(&mut self, ui: &mut Ui, landscape: &Landscape) {
        fn row<T: Numeric>(ui: &mut Ui, name: &str, field: NumberField<T>) {
            ui.label(name);
            ui.horizontal(|ui| field.unit(" px").show(ui, name));
            ui.end_row();
        }

        match self {
            Self::Resize { longer_side } => {
                let field = NumberField::new(longer_side, 2..=Size::MAX_MAP_SIDE);
                row(ui, "Longer side", field.speed(4.0));
            }
            Self::Reframe { margins, filling } => {
                let most = Size::MAX_MAP_SIDE as i32;
                for (name, margin) in ["West", "North", "East", "South"].into_iter().zip(margins) {
                    let field = NumberField::new(margin, -most..=most);
                    row(ui, name, field.on_pixels_of(landscape.cell_size_m()));
                }
                let (description, as_edge) = (&landscape.description, "The edge, continued");
                ui.label("New land is");
                let shown = filling
                    .and_then(|id| description.terrain(id))
                    .map_or(as_edge, |terrain| &terrain.name);
                let menu = egui::ComboBox::from_id_salt("filling")
                    .width(200.0)
                    .height(300.0)
                    .truncate()
                    .selected_text(shown)
                    .show_ui(ui, |ui| {
                        ui.selectable_value(filling, None, as_edge);
                        for terrain in &description.terrains {
                            ui.selectable_value(filling, Some(terrain.id), &terrain.name);
                        }
                    });
                menu.response.accessible_name("New land is");
                ui.end_row();
            }
        }
    }
}
