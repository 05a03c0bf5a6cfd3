//! The list of a terrain's scatters, and the controls of the chosen one.

use egui::{Sense, Ui};

use super::form::{self, Form};
use crate::gui::scene::proxy_meshes;
use crate::gui::widgets;
use crate::gui::widgets::icon::Icon;
use crate::model::{ProxyShape, Scatter, Terrain, parameter};

const FIGURES: [(ProxyShape, &str, &str); 5] = [
    (ProxyShape::Broadleaf, "Broadleaf tree", "About 15 m high."),
    (ProxyShape::Conifer, "Conifer", "About 20 m high."),
    (ProxyShape::Bush, "Bush", "About 2 m high."),
    (ProxyShape::Rock, "Rock", "About 4 m across."),
    (ProxyShape::House, "House", "About 11 m long."),
];

pub fn show(ui: &mut Ui, form: &mut Form, terrain: &mut Terrain, chosen: &mut usize) {
    if !terrain.bears_objects() {
        form::note(ui, "Nothing stands in water or on a road.");
        if terrain.scatters.is_empty() {
            return;
        }
    }
    list(ui, form, &mut terrain.scatters, chosen);
    let Some(scatter) = terrain.scatters.get_mut(*chosen) else {
        form::note(ui, "Press + to scatter trees or rocks over this terrain.");
        return;
    };
    ui.separator();
    ui.push_id(*chosen, |ui| {
        let name = Form::text(
            ui,
            "Object name",
            "What the exported list calls each of them, so that your game can pick its model.",
            &mut scatter.name,
            200,
        );
        form.note(name.changed(), "Rename objects");
        let mut shape = scatter.shown_shape();
        form.choice(
            ui,
            "Shown as",
            "What stands for them in the views. It is not exported.\n\nIn the XML: scatter figure",
            &mut shape,
            &FIGURES,
        );
        if shape != scatter.shown_shape() {
            scatter.shape = Some(shape);
        }
        form.number(ui, &parameter::DENSITY, &mut scatter.per_hectare);
        for (ends, [least, most]) in parameter::SCATTER_LIMITS
            .into_iter()
            .zip(scatter.limits_mut())
        {
            form.bounds(ui, ends, least, most);
        }
    });
    if scatter.per_hectare > 0.0 {
        let apart = widgets::distance_text((1000.0 / scatter.per_hectare.sqrt()).round() / 10.0);
        form::note(
            ui,
            &format!("They stand about {apart} apart. Come closer to see them all."),
        );
    }
}

fn list(ui: &mut Ui, form: &mut Form, scatters: &mut Vec<Scatter>, chosen: &mut usize) {
    *chosen = (*chosen).min(scatters.len().saturating_sub(1));
    ui.horizontal(|ui| {
        ui.weak("Kinds of object");
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if form.button(
                ui,
                Icon::Delete,
                "Remove objects",
                "Remove the chosen kind.",
                !scatters.is_empty(),
            ) {
                scatters.remove(*chosen);
                *chosen = chosen.saturating_sub(1);
            }
            if form.button(
                ui,
                Icon::Add,
                "Add objects",
                "Scatter another kind over this terrain.",
                scatters.len() < Scatter::MOST_A_TERRAIN,
            ) {
                let is_free = |name: &&str| scatters.iter().all(|scatter| scatter.name != *name);
                let name = ["tree", "rock", "bush"]
                    .into_iter()
                    .find(is_free)
                    .unwrap_or("object");
                *chosen = scatters.len();
                scatters.push(Scatter::new(name, 5.0));
            }
        });
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, scatter) in scatters.iter().enumerate() {
            let look = (
                proxy_meshes::ProxyMesh::of(scatter.shown_shape()).colour,
                scatter.name.as_str(),
            );
            let row = widgets::list_row(ui, look, index == *chosen, Sense::click(), |ui| {
                ui.weak(format!(
                    "{} a hectare",
                    widgets::rounded_text(scatter.per_hectare, 3)
                ));
            });
            if row.clicked() {
                *chosen = index;
            }
        }
    });
}
