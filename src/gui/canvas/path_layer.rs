//! Paths, bridges and placed objects in the 2D views.

use std::sync::Arc;

use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

use super::pane::Pane;
use crate::foundation::Rgb;
use crate::foundation::mesh::Mesh;
use crate::generation::routes::{Fault, Routes};
use crate::gui::theme::OVERLAY_INK;
use crate::gui::widgets::colour32;
use crate::gui::widgets::notices::capitalised;
use crate::model::{Description, OnCurve, Point};
use crate::preview::Light;

/// What the views need from the preview's solved paths.
#[derive(Default)]
pub struct PathLayer {
    routes: Routes,
    /// Each stretch that cannot be as it was asked for, with the index of its path.
    faults: Vec<(usize, Fault, Vec<Point>)>,
    /// The middle of each bridge, with its half width in pixels.
    decks: Vec<Vec<(Point, f64)>>,
    /// In metres.
    pub bridges: Arc<[Mesh]>,
}

impl PathLayer {
    const DECK_COLOUR: Rgb = Rgb([176, 168, 154]);

    pub fn follow(&mut self, routes: &Routes, description: &Description) {
        if Arc::ptr_eq(&routes.0, &self.routes.0) {
            return;
        }
        let (mut faults, mut decks, mut bridges) = (Vec::new(), Vec::new(), Vec::new());
        for (index, route) in routes.0.iter().enumerate() {
            for (segments, fault) in route.stretches(|station| station.fault) {
                let stations = &route.stations[segments.start..=segments.end];
                faults.push((
                    index,
                    fault,
                    stations.iter().map(|station| station.at).collect(),
                ));
            }
            for segments in route.bridges() {
                let stations = &route.stations[segments.start..=segments.end];
                decks.push(
                    stations
                        .iter()
                        .map(|station| (station.at, station.half_width_px.into()))
                        .collect(),
                );
                bridges.push(route.bridge_mesh(segments, description));
            }
        }
        *self = Self {
            routes: routes.clone(),
            faults,
            decks,
            bridges: bridges.into(),
        };
    }

    pub fn routes(&self) -> &Routes {
        &self.routes
    }

    pub fn fault_lines(&self) -> impl Iterator<Item = Vec<Point>> {
        self.faults.iter().map(|(_, _, line)| line.clone())
    }

    /// A sentence about the first fault.
    pub fn fault_text(&self, description: &Description) -> Option<String> {
        let (index, fault, _) = self.faults.first()?;
        let title = description.paths.get(*index)?.title(*index);
        Some(capitalised(format!(
            "{title} {}. The stretch is marked in red.",
            fault.words()
        )))
    }

    pub fn paint_decks(&self, pane: &Pane, light: Light) {
        let ([east, south, _], zoom) = (light.sun(), pane.camera.zoom());
        for deck in &self.decks {
            let on_screen =
                |&(at, half_px): &(Point, f64)| (pane.on_screen(at), (half_px * zoom) as f32);
            let middle: Vec<_> = deck.iter().map(on_screen).collect();
            let shadow: Vec<_> = middle
                .iter()
                .map(|&(at, half)| (at - vec2(east, south) * half, half))
                .collect();
            ribbon(
                &pane.painter,
                &shadow,
                Color32::from_black_alpha(70),
                Color32::TRANSPARENT,
            );
            ribbon(
                &pane.painter,
                &middle,
                colour32(Self::DECK_COLOUR),
                Color32::from_gray(90),
            );
        }
    }
}

/// Draws the description's paths in their map colours, and its objects as diamonds.
pub fn paint_on_map(pane: &Pane, description: &Description) {
    let (zoom, cell_m, in_view) = (
        pane.camera.zoom(),
        description.cell_size_m,
        pane.visible_pixels(),
    );
    let palette = description.palette();
    for path in description
        .paths
        .iter()
        .filter(|path| path.boxes(cell_m).any(|pixels| pixels.overlaps(in_view)))
    {
        let on_screen = |on: &OnCurve| {
            let half = path.width_at_m(*on) / cell_m * zoom / 2.0;
            (pane.on_screen(on.at), (half as f32).max(1.0))
        };
        let middle: Vec<_> = path
            .curve((12.0 / zoom).max(2.0))
            .iter()
            .map(on_screen)
            .collect();
        let colour = palette[path.terrain.index()];
        ribbon(
            &pane.painter,
            &middle,
            colour32(colour),
            colour32(colour.mixed(Rgb([0; 3]), 0.35)),
        );
    }
    let places = description
        .objects
        .iter()
        .map(|object| pane.on_screen(object.at));
    for at in places.filter(|at| pane.rect.contains(*at)) {
        let corners =
            [(0.0, -4.5), (4.5, 0.0), (0.0, 4.5), (-4.5, 0.0)].map(|(x, y)| at + vec2(x, y));
        pane.painter.add(Shape::convex_polygon(
            corners.into(),
            OVERLAY_INK,
            (1.0, Color32::BLACK),
        ));
    }
}

/// A strip through two or more points, each with its half width.
fn ribbon(painter: &Painter, middle: &[(Pos2, f32)], fill: Color32, edge: Color32) {
    let sides = [-1.0, 1.0].map(|side| -> Vec<Pos2> {
        let beside = |(index, &(at, half)): (usize, &(Pos2, f32))| {
            let along =
                middle[(index + 1).min(middle.len() - 1)].0 - middle[index.saturating_sub(1)].0;
            at + side * half * along.normalized().rot90()
        };
        middle.iter().enumerate().map(beside).collect()
    });
    let mut mesh = egui::Mesh::default();
    for (index, (left, right)) in (0..).zip(sides[0].iter().zip(&sides[1])) {
        mesh.colored_vertex(*left, fill);
        mesh.colored_vertex(*right, fill);
        if index > 0 {
            mesh.indices
                .extend([2, 1, 0, 1, 0, -1].map(|back: i32| (2 * index - back) as u32));
        }
    }
    painter.add(mesh);
    // The edges of a thin strip would hide its colour.
    let width = (middle[0].1 / 2.0).min(1.0);
    painter.extend(sides.map(|side| Shape::line(side, Stroke::new(width, edge))));
}
