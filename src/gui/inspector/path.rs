//! The controls of one path and of its chosen point, and its profile.

use egui::Ui;

use super::form::{self, Form};
use super::row::row;
use crate::editing::{places, terrains};
use crate::generation::routes::{Route, RouteKind};
use crate::gui::commands::{Action, Command};
use crate::gui::widgets::plot::{Plot, Sample};
use crate::gui::widgets::{self, Lengths};
use crate::model::parameter::Parameter;
use crate::model::parameter::place::{
    BANK, MAX_GRADE, PATH_WIDTH, POINT_HEIGHT, POINT_WIDTH, X, Y,
};
use crate::model::{Crossing, Description, Path};

const CROSSINGS: [(Crossing, &str, &str); 3] = [
    (
        Crossing::Bridge,
        "Bridge",
        "A deck carries the road, and the water runs on beneath it.",
    ),
    (
        Crossing::Ford,
        "Ford",
        "The road dips through shallow water.",
    ),
    (
        Crossing::Causeway,
        "Causeway",
        "The road crosses on a bank of earth.",
    ),
];

const BENDS: Parameter = Parameter {
    label: "Bank bends",
    help: "Type the degrees for the tightest bend. Every point then leans into its own bend, and gentler ones by less.",
    ..BANK
};

/// `route` is the path as the preview has it, which may be an edit behind.
pub fn show(
    ui: &mut Ui,
    form: &mut Form,
    draft: &mut Description,
    (index, point): (usize, Option<usize>),
    route: Option<&Route>,
    actions: &mut Vec<Action>,
) {
    let mut path = draft.paths[index].clone();
    let is_road = draft
        .terrain(path.terrain)
        .is_some_and(|terrain| terrain.kind.water().is_none());
    whole(ui, form, &mut path, draft, is_road);
    ui.separator();
    let nearest = route
        .zip(point)
        .and_then(|(route, point)| route.nearest_station(path.points[point].at));
    if let Some(point) = point {
        let (count, own) = (path.points.len(), &mut path.points[point]);
        let station = route
            .zip(nearest)
            .map(|(route, index)| route.stations[index]);
        let height_m = station.map_or(0.0, |station| draft.span.metres(station.height.into()));
        let width_m = station.map_or(path.width_m, |station| {
            2.0 * f64::from(station.half_width_px) * draft.cell_size_m
        });
        ui.weak(format!("Point {} of {count}", point + 1));
        form.number(ui, &X, &mut own.at.x);
        form.number(ui, &Y, &mut own.at.y);
        form.optional(
            ui,
            &POINT_HEIGHT,
            &mut own.height_m,
            ("Automatic", Some(height_m)),
        );
        form.optional(
            ui,
            &POINT_WIDTH,
            &mut own.width_m,
            ("As the path", Some(width_m)),
        );
        if is_road {
            form.number(ui, &BANK, &mut own.bank_degrees);
        }
    }
    let label = if point.is_some() {
        "Delete the point"
    } else {
        "Delete the path"
    };
    if widgets::button(ui, label, "The Delete key does the same.") {
        actions.push(Command::DeleteSelected.into());
    }
    if let Some(route) = route {
        ui.separator();
        profile(ui, route, &path, nearest, draft);
    }
    form::note(
        ui,
        "With the Curve tool, click a point to set its height, width or bank, and click the line to add one. Shift+click extends the chosen end. Esc lets go of the path.",
    );
    if path != draft.paths[index] {
        terrains::make_nameable(draft, path.terrain);
        draft.paths_mut()[index] = path;
    }
}

fn whole(ui: &mut Ui, form: &mut Form, path: &mut Path, description: &Description, is_road: bool) {
    let name = Form::text(
        ui,
        "Path name",
        "What messages and exported files call it.",
        &mut path.name,
        200,
    );
    form.note(name.changed(), "Rename path");
    let offered = description
        .terrains
        .iter()
        .filter(|terrain| terrain.is_drawn_as_line() || terrain.id == path.terrain);
    let offered: Vec<_> = offered
        .map(|terrain| {
            (
                terrain.id,
                terrain.name.as_str(),
                "Lay this terrain along the path.",
            )
        })
        .collect();
    form.choice(
        ui,
        "Made of",
        "The terrain that it lays.",
        &mut path.terrain,
        &offered,
    );
    form.number(ui, &PATH_WIDTH, &mut path.width_m);
    if is_road {
        form.optional(
            ui,
            &MAX_GRADE,
            &mut path.max_grade_percent,
            ("No limit", None),
        );
        form.choice(
            ui,
            "At water",
            "How it crosses a river, a lake or the sea. Streams pass through culverts: to bridge one, point at it and press Y.",
            &mut path.crossing,
            &CROSSINGS,
        );
        if let Some(degrees) = form.once(ui, &BENDS) {
            places::bank_into_bends(path, degrees);
            form.note(true, BENDS.label);
        }
    }
    let help = "Joins its last point to its first. That takes three points or more.";
    let is_toggled = row(ui, "", help, |ui| {
        let closed = egui::Checkbox::new(&mut path.is_closed, "Closed loop");
        ui.add_enabled(path.points.len() > 2, closed)
            .on_hover_text(help)
            .changed()
    });
    form.note(is_toggled, "Closed loop");
}

fn profile(
    ui: &mut Ui,
    route: &Route,
    path: &Path,
    marked: Option<usize>,
    description: &Description,
) {
    let (stations, distances) = (&route.stations, route.distances_px());
    let (cell_m, span) = (description.cell_size_m, description.span);
    let length_px = distances[distances.len() - 1].max(1e-9);
    let metres = |height: f32| span.metres(height.into());
    let grade = |index: usize| {
        let index = index.min(stations.len() - 2);
        let run_m = (distances[index + 1] - distances[index]) * cell_m;
        100.0 * (metres(stations[index + 1].height) - metres(stations[index].height)).abs()
            / run_m.max(1e-3)
    };
    let samples = |line: &dyn Fn(usize) -> f64, fill: &dyn Fn(usize) -> f64| -> Vec<Sample> {
        let sample = |index: usize| Sample {
            share: distances[index] / length_px,
            line: line(index),
            fill: fill(index),
            is_wrong: stations[index].fault.is_some(),
        };
        (0..stations.len()).map(sample).collect()
    };
    let steepest = (0..stations.len()).map(grade).fold(0.0, f64::max);
    ui.horizontal(|ui| {
        ui.strong(format!(
            "{} long",
            Lengths::new(ui.ctx(), cell_m).distance_text(length_px)
        ));
        ui.weak(format!("steepest {steepest:.1}%"));
    });
    let mark = marked.map(|index| distances[index] / length_px);
    let width = ui.available_width();
    let heights = samples(&|index| metres(stations[index].height), &|index| {
        metres(stations[index].ground)
    });
    let text = |metres| widgets::height_text(metres, span.length_m());
    Plot {
        samples: &heights,
        mark,
        limit: None,
        text: &text,
    }
    .show(ui, egui::vec2(width, 110.0))
    .on_hover_text(
        "The line is the path's height, and the shading is the ground before it was laid.",
    );
    let limit = path
        .max_grade_percent
        .filter(|_| route.kind == RouteKind::Road);
    let text = |percent| widgets::rounded_text(percent, 1) + "%";
    Plot {
        samples: &samples(&grade, &|_| 0.0),
        mark,
        limit,
        text: &text,
    }
    .show(ui, egui::vec2(width, 56.0))
    .on_hover_text("The grade along the path, and its limit.");
    if let Some(fault) = stations.iter().find_map(|station| station.fault) {
        widgets::error_label(ui, format!("The red stretch {}.", fault.words()));
    }
}
