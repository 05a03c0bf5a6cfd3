//! The rows for the user's own pictures and models.

use std::path::Path;

use egui::Ui;

use super::form::{self, Form};
use super::row::row;
use crate::files::{self, MaterialSource};
use crate::gui::commands::ArtSlot;
use crate::gui::theme;
use crate::gui::widgets::{self, Icon};
use crate::model::parameter::place::MATERIAL_SIZE;
use crate::model::{Description, MaterialMap, Materials};

const MAPS: [(MaterialMap, &str, &str); 3] = [
    (
        MaterialMap::Albedo,
        "Albedo",
        "The colour, as a picture that tiles.\n\nIn the XML: material albedo",
    ),
    (
        MaterialMap::Normal,
        "Normal map",
        "Of the OpenGL kind, in which green is up.\n\nIn the XML: material normal",
    ),
    (
        MaterialMap::Roughness,
        "Roughness",
        "From black for glossy to white for matt.\n\nIn the XML: material roughness",
    ),
];

/// The pictures of one material: `chosen`, or else the terrain's `own`.
pub fn material(
    ui: &mut Ui,
    form: &mut Form,
    draft: &mut Description,
    own: &str,
    chosen: &mut Option<String>,
) {
    let sources = MaterialSource::all(draft, &Materials::of(draft, usize::MAX));
    let position = |name: &str| sources.iter().position(|source| source.art.name == name);
    let mut index = chosen
        .as_deref()
        .and_then(position)
        .or(position(own))
        .unwrap_or(0);
    let header = egui::CollapsingHeader::new("Material pictures").show_unindented(ui, |ui| {
        let help = "Every terrain and range with this material shares its pictures.";
        let names: Vec<_> = sources.iter().enumerate().map(|(index, source)| (index, &*source.art.name, help)).collect();
        form.choice(ui, "Pictures of", help, &mut index, &names);
        let mut art = sources[index].art.clone();
        for (map, label, help) in MAPS {
            if file(ui, form, label, help, art.pictures[map].as_deref(), ArtSlot::Picture(art.name.clone(), map)) {
                art.pictures[map] = None;
            }
        }
        form.optional(ui, &MATERIAL_SIZE, &mut art.size_m, ("As usual", Some(sources[index].recipe.size_m())));
        if art.pictures[MaterialMap::Albedo].is_some() {
            let help = "It takes its colour from the world texture and its repeats are hidden, like the built-in pictures.\n\nIn the XML: material tinted";
            form.note(ui.checkbox(&mut art.is_tinted, "Tint by the land").on_hover_text(help).changed(), "Tint");
        }
        form::note(ui, "They show close up in the 3D view. You can drop pictures here.");
        *chosen = Some(art.name.clone());
        draft.set_material_art(art);
    });
    if header.body_returned.is_some() || ui.rect_contains_pointer(ui.clip_rect()) {
        form.drop_target = Some(ArtSlot::Picture(
            sources[index].art.name.clone(),
            MaterialMap::Albedo,
        ));
    }
}

/// The model of all objects called `name`. Returns whether it is to be removed.
pub fn model(ui: &mut Ui, form: &mut Form, name: &str, model: Option<&Path>) -> bool {
    let help = "Your own GLB for all objects of this name, in metres and standing on its origin. You can drop one here.\n\nIn the XML: model";
    form.drop_target = Some(ArtSlot::Model(name.to_owned()));
    let is_removed = file(
        ui,
        form,
        "Model",
        help,
        model,
        ArtSlot::Model(name.to_owned()),
    );
    if model.is_some() {
        form::note(ui, "Every object of this name gets it, in every terrain.");
    }
    is_removed
}

/// Returns whether the file is to be removed.
fn file(
    ui: &mut Ui,
    form: &mut Form,
    label: &str,
    help: &str,
    path: Option<&Path>,
    slot: ArtSlot,
) -> bool {
    row(ui, label, help, |ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let remove = format!("Remove the {}", label.to_lowercase());
            let is_removed = path.is_some()
                && widgets::icon_button(ui, Icon::Close, &remove, theme::ROW_HEIGHT, false)
                    .on_hover_text("Use the built-in one again.")
                    .clicked();
            let name = path.map_or_else(|| "Built in…".to_owned(), files::name_of);
            let button = ui.add_sized(
                [ui.available_width(), theme::ROW_HEIGHT],
                egui::Button::new(name).truncate(),
            );
            let help = path.map_or(help.to_owned(), |path| {
                format!("{}\n\n{help}", path.display())
            });
            if button
                .accessible_name(format!("Choose the {}", label.to_lowercase()))
                .on_hover_text(help)
                .clicked()
            {
                form.browses = Some(slot);
            }
            form.note(is_removed, "Remove a file")
        })
        .inner
    })
}
