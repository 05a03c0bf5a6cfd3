//! The tabs that tune the chosen terrain.

use egui::Ui;

use super::form::{self, Form};
use super::{height, objects, texture};
use crate::editing::terrains;
use crate::gui::commands::Action;
use crate::gui::theme;
use crate::gui::widgets::{self, remark};
use crate::model::{Description, Landscape, Terrain, TerrainId, TerrainKind, parameter};

#[derive(Default)]
pub struct TerrainTabs {
    tab: Tab,
    wants_name_focus: bool,
    state: TerrainState,
}

/// What is remembered for as long as the same terrain is chosen.
#[derive(Default)]
struct TerrainState {
    id: Option<TerrainId>,
    /// Why its new map colour was rejected.
    refusal: Option<String>,
    /// The name that it had when typing began, and what has been typed.
    renaming: Option<[String; 2]>,
    textures: texture::Memory,
    kinds: Vec<TerrainKind>,
    scatter: usize,
    /// The material whose pictures are shown.
    material: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Height,
    Edge,
    Texture,
    Objects,
}

const TABS: [(Tab, &str, &str); 4] = [
    (
        Tab::Height,
        "Height",
        "Whether this terrain is ground, a cover or water, and its shape.",
    ),
    (Tab::Edge, "Edge", "How this terrain meets its neighbours."),
    (
        Tab::Texture,
        "Texture",
        "This terrain's colours, and lines such as the snow line.",
    ),
    (
        Tab::Objects,
        "Objects",
        "The trees and rocks that are scattered over this terrain.",
    ),
];

impl TerrainTabs {
    pub fn start_renaming(&mut self) {
        self.wants_name_focus = true;
    }

    pub fn is_on_objects(&self) -> bool {
        self.tab == Tab::Objects
    }

    pub fn forget_document(&mut self) {
        self.state = TerrainState::default();
    }

    /// Returns a change of kind, which `draft` cannot hold, as it may repaint the map.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        form: &mut Form,
        draft: &mut Description,
        landscape: &Landscape,
        id: TerrainId,
    ) -> Option<Action> {
        if self.state.id != Some(id) {
            self.state = TerrainState {
                id: Some(id),
                ..TerrainState::default()
            };
        }
        let mut new_kind = None;
        // Each terrain has its own widgets, so half-typed text never lands in another.
        ui.push_id(id, |ui| {
            self.identity(ui, form, draft, id);
            ui.add_space(theme::GAP / 2.0);
            self.tab = widgets::segmented(ui, self.tab, &TABS).unwrap_or(self.tab);
            ui.add_space(theme::GAP / 2.0);
            let scroll = egui::ScrollArea::vertical()
                .id_salt(self.tab as u8)
                .auto_shrink(false);
            scroll.show(ui, |ui| {
                ui.push_id(self.tab as u8, |ui| {
                    match (self.tab, draft.terrain_mut(id)) {
                        (Tab::Height, Some(terrain)) => {
                            let kinds = &mut self.state.kinds;
                            new_kind = height::show(ui, form, terrain, landscape, kinds);
                        }
                        (Tab::Edge, Some(terrain)) => edge(ui, form, terrain),
                        (Tab::Texture, Some(terrain)) => {
                            texture::show(ui, form, &mut self.state.textures, terrain);
                            let own = terrain.material_name().to_owned();
                            ui.separator();
                            super::art::material(ui, form, draft, &own, &mut self.state.material);
                        }
                        (Tab::Objects, Some(terrain)) => {
                            if let Some(name) = objects::show(
                                ui,
                                form,
                                terrain,
                                &landscape.description,
                                &mut self.state.scatter,
                            ) {
                                draft.set_model(&name, None);
                            }
                        }
                        (_, None) => {}
                    }
                });
            });
        });
        new_kind.map(|kind| Action::ChangeKind { id, kind })
    }

    fn identity(&mut self, ui: &mut Ui, form: &mut Form, draft: &mut Description, id: TerrainId) {
        let Some(terrain) = draft.terrain(id) else {
            return;
        };
        let mut colour = terrain.map_colour;
        let renaming = self.state.renaming.take();
        let [old, mut typed] =
            renaming.unwrap_or_else(|| [terrain.name.clone(), terrain.name.clone()]);
        let help = "What this terrain is called. It does not affect the land.";
        let field = Form::text(ui, "Name", help, &mut typed, 200);
        if std::mem::take(&mut self.wants_name_focus) {
            widgets::focus_and_select(&field, 0..typed.chars().count());
        }
        let refusal = terrains::check_name(draft, id, &typed).err();
        let has_pictures = draft.materials.iter().any(|art| art.name == old);
        if let Some(terrain) = draft.terrain_mut(id)
            && form.note(field.changed(), "Rename")
        {
            let name = if refusal.is_none() {
                typed.trim()
            } else {
                &old
            };
            // Its material is its name unless it has another, and the pictures go by that.
            if has_pictures {
                terrain.material.get_or_insert_with(|| old.clone());
            }
            name.clone_into(&mut terrain.name);
        }
        if let Some(reason) = refusal.filter(|_| field.lost_focus() && typed != old) {
            remark::make(&field, format!("Not renamed: {reason}."));
        }
        self.state.renaming = field.has_focus().then_some([old, typed]);

        let help = "Marks this terrain on the map. Changing it keeps the painted area.";
        if form.colour(ui, "Map colour", help, &mut colour) {
            self.state.refusal = terrains::recolour(draft, id, colour).err().map(|owner| {
                format!("{owner} has the map colour {colour}, and two terrains cannot share one.")
            });
        }
        if let Some(reason) = &self.state.refusal {
            widgets::error_label(ui, reason);
        }
    }
}

fn edge(ui: &mut Ui, form: &mut Form, terrain: &mut Terrain) {
    if terrain.kind.keeps_outline() {
        form.numbers(
            ui,
            &mut terrain.edge,
            &[
                &parameter::INTERLOCK,
                &parameter::CLIFF,
                &parameter::APRON,
                &parameter::TROUGH,
            ],
        );
        let note = "It keeps its outline, however thin. The land meets it over its blend.";
        form::note(ui, note);
    } else {
        let hidden = [
            (terrain.edge.cliff <= 0.0).then_some(&parameter::APRON),
            terrain.kind.is_ground().then_some(&parameter::TROUGH),
        ];
        let hidden: Vec<_> = hidden.into_iter().flatten().collect();
        form.numbers(ui, &mut terrain.edge, &hidden);
    }
    let note = "A border is only as ragged as the smoother of its two sides allows.";
    form::note(ui, note);
}
