//! The picker for adding terrains, from the library or from another landscape.

use std::collections::BTreeSet;
use std::path::Path;

use egui::Ui;

use super::frame::{Answer, buttons_beside, modal};
use crate::editing::{Fitting, library, terrains};
use crate::files::{self, LandscapeFile};
use crate::gui::commands::action::{Action, FileAction};
use crate::gui::commands::purpose::Purpose;
use crate::gui::theme;
use crate::gui::widgets::thumbnails::Thumbnails;
use crate::model::{Description, Terrain, TerrainKind, WaterKind};

const COLUMNS: usize = 6;

pub struct LibraryForm {
    /// The name of the file that the terrains come from, if they are not the library's.
    file: Option<String>,
    source: Description,
    thumbnails: Option<Thumbnails>,
    chosen: BTreeSet<usize>,
}

impl Default for LibraryForm {
    fn default() -> Self {
        Self {
            file: None,
            source: library::description().clone(),
            thumbnails: None,
            chosen: BTreeSet::new(),
        }
    }
}

impl LibraryForm {
    /// Offers the terrains of another landscape.
    pub fn of_file(path: &Path) -> Result<Self, files::Error> {
        Ok(Self {
            file: Some(files::name_of(path)),
            source: LandscapeFile::read_description(path)?,
            ..Self::default()
        })
    }

    pub fn show(
        &mut self,
        ctx: &egui::Context,
        world: &Description,
        actions: &mut Vec<Action>,
    ) -> Answer<Action> {
        let width = COLUMNS as f32 * (Thumbnails::SIDE + theme::GAP) - theme::GAP;
        modal(ctx, "Add terrains", width, |ui| {
            let from = self.file.as_deref().unwrap_or("the library");
            ui.weak(format!(
                "Choose any from {from}. Each is fitted to this world's scale and sea level."
            ));
            let most_height = (ctx.content_rect().height() - 190.0).max(130.0);
            let is_decided = egui::ScrollArea::vertical()
                .max_height(most_height)
                .min_scrolled_height(most_height)
                .show(ui, |ui| self.cards(ui))
                .inner;
            let mut wants_plain = false;
            let answer = buttons_beside(ui, "Add", !self.chosen.is_empty(), |ui| {
                if ui
                    .button("From a file…")
                    .on_hover_text("Take terrains from any other landscape.")
                    .clicked()
                {
                    actions.push(FileAction::Pick(Purpose::Terrains).into());
                }
                wants_plain = ui
                    .button("Start from scratch")
                    .on_hover_text("Add gentle hills of one colour, to tune yourself.")
                    .clicked();
            });
            if wants_plain {
                return Answer::Given(Action::Adopt(vec![terrains::plain(world)]));
            }
            if is_decided {
                Answer::Given(())
            } else {
                answer
            }
            .map(|()| Action::Adopt(self.fitted(world)))
        })
    }

    /// Returns whether one was double-clicked.
    fn cards(&mut self, ui: &mut Ui) -> bool {
        let thumbnails = self.thumbnails.get_or_insert_with(|| {
            let source = self.source.clone();
            Thumbnails::new(
                ui.ctx(),
                (0..source.terrains.len())
                    .map(move |index| library::sample(&source, &source.terrains[index])),
            )
        });
        let mut is_decided = false;
        for (row, terrains) in self.source.terrains.chunks(COLUMNS).enumerate() {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = theme::GAP;
                for (index, terrain) in (row * COLUMNS..).zip(terrains) {
                    let card = thumbnails
                        .card(ui, index, &terrain.name, self.chosen.contains(&index))
                        .on_hover_text(how_to_paint(terrain));
                    is_decided |= card.double_clicked();
                    if card.double_clicked() || (card.clicked() && !self.chosen.remove(&index)) {
                        self.chosen.insert(index);
                    }
                }
            });
        }
        is_decided
    }

    fn fitted(&self, world: &Description) -> Vec<Terrain> {
        let fitting = Fitting::between(&self.source, world);
        let chosen = self
            .chosen
            .iter()
            .map(|&index| &self.source.terrains[index]);
        chosen
            .map(|terrain| {
                if self.file.is_some() {
                    fitting.fit(terrain)
                } else {
                    library::fitted(terrain, world, &fitting)
                }
            })
            .collect()
    }
}

fn how_to_paint(terrain: &Terrain) -> &'static str {
    match &terrain.kind {
        TerrainKind::Ground if terrain.height.rise_px > 0.0 => {
            "Ground that rises from its edges: the wider you paint it, the higher it gets."
        }
        TerrainKind::Ground => "Ground, with heights of its own.",
        TerrainKind::Cover { follow_px } if *follow_px > 0.0 => {
            "Lies on the ground, and evens it out."
        }
        TerrainKind::Cover { .. } => "Lies on the ground, and keeps its shape.",
        TerrainKind::Water(water) => match water.kind {
            WaterKind::Sea => "Water at sea level. The land falls to meet it.",
            WaterKind::Lake => "Level water, as high as the lowest point of its shore.",
            WaterKind::River => "Water that runs downhill, and cuts a valley. Draw it thin.",
        },
    }
}
