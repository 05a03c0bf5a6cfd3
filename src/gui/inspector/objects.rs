//! The list of a terrain's scatters, and the controls of the chosen one.

use egui::{Sense, Ui};

use super::form::{self, Form};
use crate::gui::widgets::{self, Icon, Symbol};
use crate::model::{Description, ProxyShape, Scatter, Terrain, parameter};

pub const SHAPES: [(ProxyShape, &str, &str); 7] = [
    (
        ProxyShape::Broadleaf,
        "Broadleaf tree",
        "Oak, beech and birch, about 15 m high. A name such as \"oak\" picks one.",
    ),
    (
        ProxyShape::Conifer,
        "Conifer",
        "Spruce, fir and pine, about 20 m high.",
    ),
    (
        ProxyShape::Bush,
        "Bush",
        "Hazel and gorse, about 2 m high; or reeds, by that name.",
    ),
    (ProxyShape::Rock, "Rock", "About 4 m across."),
    (
        ProxyShape::House,
        "House",
        "Cottage, farmhouse and barn, about 11 m long.",
    ),
    (ProxyShape::Tower, "Tower", "A lighthouse, 28 m high."),
    (ProxyShape::Marker, "Marker", "A flag, 4 m high."),
];

/// Returns the name of objects whose model is to be removed, which other terrains may share.
pub fn show(
    ui: &mut Ui,
    form: &mut Form,
    terrain: &mut Terrain,
    description: &Description,
    chosen: &mut usize,
) -> Option<String> {
    if !terrain.bears_objects() {
        form::note(ui, "Nothing stands in water or on a road.");
        if terrain.scatters.is_empty() {
            return None;
        }
    }
    list(ui, form, &mut terrain.scatters, chosen);
    let Some(scatter) = terrain.scatters.get_mut(*chosen) else {
        form::note(ui, "Press + to scatter trees or rocks over this terrain.");
        return None;
    };
    ui.separator();
    let mut loses_model = false;
    ui.push_id(*chosen, |ui| {
        let help =
            "What the exported list calls each of them, so that your game can pick its model.";
        let name = Form::text(ui, "Object name", help, &mut scatter.name, 200);
        form.note(name.changed(), "Rename objects");
        let mut shape = scatter.shown_shape();
        let help = "Which of the built-in models stand for them.\n\nIn the XML: scatter figure";
        form.choice(ui, "Shown as", help, &mut shape, &SHAPES);
        if shape != scatter.shown_shape() {
            scatter.shape = Some(shape);
        }
        loses_model =
            super::art::model(ui, form, &scatter.name, description.model_of(&scatter.name));
        form.number(ui, &parameter::DENSITY, &mut scatter.per_hectare);
        if shape == ProxyShape::House || scatter.roadside_m > 0.0 {
            form.number(ui, &parameter::place::ROADSIDE, &mut scatter.roadside_m);
        }
        let mut limits = parameter::SCATTER_LIMITS
            .into_iter()
            .zip(scatter.limits_mut());
        for (ends, [least, most]) in limits.by_ref().take(3) {
            form.bounds(ui, ends, least, most);
        }
        let more =
            egui::CollapsingHeader::new("Water, sun and tree line").show_unindented(ui, |ui| {
                for (ends, [least, most]) in limits {
                    form.bounds(ui, ends, least, most);
                }
            });
        if more.body_returned.is_some() {
            form.number(ui, &parameter::SCATTER_GULLIES, &mut scatter.gullies);
            form.number(ui, &parameter::THINNING, &mut scatter.thinning);
        }
    });
    if scatter.per_hectare > 0.0 && scatter.roadside_m <= 0.0 {
        let apart = widgets::distance_text((1000.0 / scatter.per_hectare.sqrt()).round() / 10.0);
        let note = format!("They stand about {apart} apart. Come closer to see them all.");
        form::note(ui, &note);
    }
    loses_model.then(|| scatter.name.clone())
}

fn list(ui: &mut Ui, form: &mut Form, scatters: &mut Vec<Scatter>, chosen: &mut usize) {
    *chosen = (*chosen).min(scatters.len().saturating_sub(1));
    ui.horizontal(|ui| {
        ui.weak("Kinds of object");
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let help = "Remove the chosen kind.";
            let can_remove = !scatters.is_empty();
            if form.button(ui, Icon::Delete, "Remove objects", help, can_remove) {
                scatters.remove(*chosen);
                *chosen = chosen.saturating_sub(1);
            }
            let help = "Scatter another kind over this terrain.";
            let has_room = scatters.len() < Scatter::MOST_A_TERRAIN;
            if form.button(ui, Icon::Add, "Add objects", help, has_room) {
                let is_free = |name: &&str| scatters.iter().all(|scatter| scatter.name != *name);
                let free = ["tree", "rock", "bush"].into_iter().find(is_free);
                let name = free.unwrap_or("object");
                *chosen = scatters.len();
                scatters.push(Scatter::new(name, 5.0));
            }
        });
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, scatter) in scatters.iter().enumerate() {
            let colour = Symbol::of(scatter.shown_shape()).colour;
            let look = (colour, scatter.name.as_str());
            let row = widgets::list_row(ui, look, index == *chosen, Sense::click(), |ui| {
                let density = widgets::rounded_text(scatter.per_hectare, 3);
                ui.weak(format!("{density} a hectare"));
            });
            if row.clicked() {
                *chosen = index;
            }
        }
    });
}
