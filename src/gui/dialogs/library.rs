//! The picker for adding terrains, from the library or from another landscape.

use std::collections::BTreeSet;
use std::path::Path;

use egui::Ui;

use super::frame::{Answer, buttons_beside, modal};
use crate::editing::{Fitting, library, terrains};
use crate::files::{self, LandscapeFile};
use crate::gui::commands::{Action, FileAction, Purpose};
use crate::gui::widgets::Thumbnails;
use crate::gui::{theme, widgets};
use crate::model::{Description, Landscape, Terrain, TerrainKind, WaterKind};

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
        world: &Landscape,
        actions: &mut Vec<Action>,
    ) -> Answer<Action> {
        let width = COLUMNS as f32 * (Thumbnails::SIDE + theme::GAP) - theme::GAP;
        modal(ctx, "Add terrains", width, |ui| {
            let from = self.file.as_deref().unwrap_or("the library");
            ui.weak(format!(
                "Choose any from {from}. Each is fitted to this world's scale and sea level."
            ));
            let most_height = (ctx.content_rect().height() - 190.0).max(130.0);
            let scroll = widgets::scroll_area(most_height);
            let is_double_clicked = scroll.show(ui, |ui| self.cards(ui)).inner;
            let mut wants_plain = false;
            let answer = buttons_beside(ui, "Add", !self.chosen.is_empty(), |ui| {
                let help = "Take terrains from any other landscape.";
                if widgets::button(ui, "From a file…", help) {
                    actions.push(FileAction::Pick(Purpose::Terrains).into());
                }
                let help = "Add gentle hills of one colour, to tune yourself.";
                wants_plain = widgets::button(ui, "Start from scratch", help);
            });
            if wants_plain {
                return Answer::Given(Action::Adopt(
                    vec![terrains::plain(&world.description)],
                    Vec::new(),
                ));
            }
            if is_double_clicked {
                return Answer::Given(self.adoption(world));
            }
            answer.map(|()| self.adoption(world))
        })
    }

    /// Returns whether one was double-clicked.
    fn cards(&mut self, ui: &mut Ui) -> bool {
        let thumbnails = self.thumbnails.get_or_insert_with(|| {
            let source = self.source.clone();
            let indices = 0..source.terrains.len();
            let sample = move |index: usize| library::sample(&source, &source.terrains[index]);
            Thumbnails::new(ui.ctx(), indices.map(sample))
        });
        let mut is_double_clicked = false;
        for (row, terrains) in self.source.terrains.chunks(COLUMNS).enumerate() {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = theme::GAP;
                for (index, terrain) in (row * COLUMNS..).zip(terrains) {
                    let card = thumbnails
                        .card(ui, index, &terrain.name, self.chosen.contains(&index))
                        .on_hover_text(how_to_paint(terrain));
                    is_double_clicked |= card.double_clicked();
                    if card.double_clicked() || (card.clicked() && !self.chosen.remove(&index)) {
                        self.chosen.insert(index);
                    }
                }
            });
        }
        is_double_clicked
    }

    fn adoption(&self, world: &Landscape) -> Action {
        let fitting = Fitting::between(&self.source, &world.description);
        let fit = |&index: &usize| {
            let terrain = &self.source.terrains[index];
            if self.file.is_some() {
                fitting.fit(terrain)
            } else {
                library::fitted(terrain, &world.description, world.size())
            }
        };
        Action::Adopt(
            self.chosen.iter().map(fit).collect(),
            self.source.materials.clone(),
        )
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
