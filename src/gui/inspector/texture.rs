//! The Texture panel.

use std::collections::HashMap;

use egui::{Sense, Ui};

use super::form::{self, Form};
use super::{cells, range_bar};
use crate::editing::textures;
use crate::gui::widgets::Icon;
use crate::gui::{theme, widgets};
use crate::model::{Markup, Measure, Noisy, Ranged, Terrain, Texture, parameter};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Plain,
    Noisy,
    Weighted,
    Ranged(Measure),
}

const STYLES: [(Style, &str, &str); 3] = [
    (
        Style::Plain,
        "Solid",
        "The same colour everywhere.\n\nIn the XML: colour",
    ),
    (
        Style::Noisy,
        "Patchy",
        "Patches of two colours.\n\nIn the XML: noisycolour",
    ),
    (
        Style::Weighted,
        "Cells",
        "Fields, treetops or squares that each draw a colour.\n\nIn the XML: weightedcolour",
    ),
];

const MEASURES: [(Measure, &str, &str); 5] = [
    (
        Measure::Height,
        "Height",
        "Like a snow line.\n\nIn the XML: heightbasedcolour",
    ),
    (
        Measure::Slope,
        "Slope",
        "Like cliffs.\n\nIn the XML: slopebasedcolour",
    ),
    (
        Measure::Wetness,
        "Wetness",
        "From dry crests to where water gathers.\n\nIn the XML: wetnessbasedcolour",
    ),
    (
        Measure::Sediment,
        "Sediment",
        "From bare ground to scree, fans, valley floors and beaches.\n\nIn the XML: sedimentbasedcolour",
    ),
    (
        Measure::Aspect,
        "Aspect",
        "From slopes that face south, through level ground, to those that face north.\n\nIn the XML: aspectbasedcolour",
    ),
];

/// Ranges nest no deeper here, which keeps the panel usable and the XML within its limit.
const MAX_DEPTH: usize = 5;

/// The indices of the ranges that a texture is nested in, outermost first.
type RangePath = Vec<usize>;

/// What the panel remembers about one terrain.
#[derive(Default)]
pub struct Memory {
    chosen_ranges: HashMap<RangePath, usize>,
    /// The textures that a change of style replaced, so that changing back restores them.
    set_aside: Vec<(RangePath, Texture)>,
}

impl Style {
    fn of(texture: &Texture) -> Self {
        match texture {
            Texture::Plain(_) => Self::Plain,
            Texture::Noisy(_) => Self::Noisy,
            Texture::Weighted(_) => Self::Weighted,
            Texture::Ranged(ranged) => Self::Ranged(ranged.measure),
        }
    }
}

pub fn show(ui: &mut Ui, form: &mut Form, memory: &mut Memory, terrain: &mut Terrain) {
    let mut texture = terrain.shown_texture().into_owned();
    let height = f64::midpoint(terrain.height.bottom, terrain.height.top);
    super::material::show(ui, form, "Material", &mut terrain.material, &terrain.name);
    controls(ui, form, memory, &mut texture, &[], height);
    if terrain.texture.is_none() {
        form::note(ui, "It follows the map colour until you change it here.");
    }
    if texture != *terrain.shown_texture() {
        terrain.texture = Some(texture);
    }
}

/// `height` is the texture's typical height, used to sample its colour.
fn controls(
    ui: &mut Ui,
    form: &mut Form,
    memory: &mut Memory,
    texture: &mut Texture,
    path: &[usize],
    height: f64,
) {
    // Each depth has a menu of its own.
    let chosen = ui.push_id(path.len(), |ui| style(ui, form, texture, path.len()));
    if let Some(style) = chosen.inner {
        let is_ranged = |style| matches!(style, Style::Ranged(_));
        let is_alike = |old| {
            old == style || is_ranged(old) && is_ranged(style) && !is_ranged(Style::of(texture))
        };
        let earlier = memory
            .set_aside
            .iter()
            .rfind(|(at, old)| at == path && is_alike(Style::of(old)));
        let mut new = match (earlier, style) {
            (Some((_, old)), _) => old.clone(),
            (None, Style::Plain) => textures::to_plain(texture, height),
            (None, Style::Noisy) => textures::to_noisy(texture, height),
            (None, Style::Weighted) => textures::to_weighted(texture, height),
            (None, Style::Ranged(measure)) => textures::to_ranged(texture, measure, height),
        };
        *new.markup_mut() = texture.markup_mut().clone();
        let old = std::mem::replace(texture, new);
        memory.set_aside.push((path.to_vec(), old));
        form.note(true, "Texture style");
    }
    match texture {
        Texture::Plain(colour) => {
            form.colour(ui, "Colour", "The colour of the ground.", &mut colour.value);
        }
        Texture::Noisy(noisy) => patches(ui, form, noisy),
        Texture::Weighted(weighted) => cells::show(ui, form, weighted),
        Texture::Ranged(ranged) => ranges(ui, form, memory, ranged, path, height),
    }
}

/// The style that the user has just chosen for a texture that lies `depth` ranges deep.
fn style(ui: &mut Ui, form: &mut Form, texture: &Texture, depth: usize) -> Option<Style> {
    let (current, can_nest) = (Style::of(texture), depth + texture.depth() < MAX_DEPTH);
    let measure = if let Style::Ranged(measure) = current {
        Some(measure)
    } else {
        None
    };
    let help = "Colours that change with height, slope, wetness, sediment or aspect.";
    let ranges = (
        Style::Ranged(measure.unwrap_or(Measure::Height)),
        "Ranges",
        help,
    );
    let styles: Vec<_> = STYLES
        .into_iter()
        .chain((can_nest || measure.is_some()).then_some(ranges))
        .collect();
    let chosen = widgets::segmented(ui, current, &styles);
    let mut other = measure;
    if let Some(other) = &mut other {
        form.choice(
            ui,
            "Go by",
            "What decides between its ranges.",
            other,
            &MEASURES,
        );
    }
    chosen.or(other.filter(|_| other != measure).map(Style::Ranged))
}

fn patches(ui: &mut Ui, form: &mut Form, noisy: &mut Noisy) {
    let [first, second] = &mut noisy.colours;
    let help = "One of the two colours that the patches mix.";
    form.colour(ui, "First colour", help, &mut first.value);
    let help = "The other colour that the patches mix.";
    form.colour(ui, "Second colour", help, &mut second.value);
    form.number(ui, &parameter::PATCH_WEIGHT, &mut noisy.weight);
    form.number(ui, &parameter::PATCH_SCALE, &mut noisy.scale);
    form.number(ui, &parameter::PATCH_OFFSET, &mut noisy.offset);
}

fn ranges(
    ui: &mut Ui,
    form: &mut Form,
    memory: &mut Memory,
    ranged: &mut Ranged,
    path: &[usize],
    height: f64,
) {
    let order = ranged.order();
    let remembered = memory.chosen_ranges.get(path).copied();
    let mut chosen = remembered
        .filter(|index| *index < order.len())
        .unwrap_or(order[order.len() - 1]);
    range_bar::show(ui, form, ranged, &mut chosen, height);
    range_list(ui, form, ranged, &mut chosen, height);
    if ranged.ranges.len() != order.len() {
        memory.set_aside.retain(|(at, _)| at.len() <= path.len());
    }
    memory.chosen_ranges.insert(path.to_vec(), chosen);
    ui.separator();

    ui.push_id(chosen, |ui| {
        // Its own scope keeps the ids below stable when it appears or vanishes during a drag.
        ui.scope(|ui| line_below(ui, form, ranged, chosen));
        let (measure, range) = (ranged.measure, &mut ranged.ranges[chosen]);
        form.bounds(ui, measure.ends(), &mut range.bottom, &mut range.top);
        // The lowest range lies under all the others, so it has no edge of its own.
        ui.add_enabled_ui(order[0] != chosen, |ui| {
            form.number(ui, &parameter::RANGE_GULLIES, &mut range.gullies);
            form.number(ui, &parameter::RANGE_SHADE, &mut range.shade);
            form.number(ui, &parameter::RANGE_RAGGED, &mut range.ragged);
        });
        range_name(ui, form, &mut range.markup);
        super::material::show(ui, form, "Its material", &mut range.material, "As above");
        ui.add_space(theme::GAP / 2.0);
        let name = range.markup.caption().unwrap_or("this range");
        ui.weak(format!("Colours of {name}"));
        let height = if measure == Measure::Height {
            f64::midpoint(range.bottom, range.top)
        } else {
            height
        };
        let path = [path, &[chosen]].concat();
        controls(ui, form, memory, &mut range.texture, &path, height);
    });
}

/// The slider for the line between the chosen range and the one below it, if there is one.
fn line_below(ui: &mut Ui, form: &mut Form, ranged: &mut Ranged, chosen: usize) {
    let order = ranged.order();
    let Some(&[below, _]) = order.windows(2).find(|pair| pair[1] == chosen) else {
        return;
    };
    let name = ranged.ranges[chosen].markup.caption().unwrap_or("Lower");
    let label = format!("{name} line");
    let help = "Where this colour takes over from the one below. \
                It moves both of their limits.";
    let line = textures::boundary(ranged, below, chosen);
    if let Some(height) = form.measure(ui, &label, help, ranged.measure, line) {
        textures::move_boundary(ranged, below, chosen, height);
        form.note(true, range_bar::MOVE_LINE);
    }
}

fn range_name(ui: &mut Ui, form: &mut Form, markup: &mut Markup) {
    let help = "What this range is called in the list. It is saved as a comment above it.";
    let saved = markup.caption().unwrap_or_default().to_owned();
    let name = form::while_typing(ui, "range name", &saved, |ui, name| {
        Form::text(ui, "Range name", help, name, Markup::LONGEST_CAPTION);
    });
    if form.note(name != saved, "Rename range") {
        markup.set_caption(&name);
    }
}

/// Highest first, as on a mountain.
fn range_list(ui: &mut Ui, form: &mut Form, ranged: &mut Ranged, chosen: &mut usize, height: f64) {
    let count = ranged.ranges.len();
    ui.horizontal(|ui| {
        ui.weak("Ranges");
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let help = "Remove the chosen range. Its neighbours fade across the gap.";
            if form.button(ui, Icon::Delete, "Remove range", help, count > 1) {
                ranged.ranges.remove(*chosen);
                *chosen = chosen.saturating_sub(1);
            }
            let help = "Give the upper half of the chosen range a colour of its own.";
            if form.button(ui, Icon::Add, "Add range", help, count < Ranged::MAX_RANGES) {
                textures::split_range(ranged, *chosen);
                *chosen += 1;
            }
        });
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (rank, index) in ranged.order().into_iter().enumerate().rev() {
            let range = &ranged.ranges[index];
            let caption = range.markup.caption();
            let name = caption.map_or_else(|| format!("Range {}", rank + 1), str::to_owned);
            let [bottom, top] =
                [range.bottom, range.top].map(|at| form.measure_text(ranged.measure, at));
            let by_height = ranged.measure == Measure::Height;
            let height = if by_height { range.top } else { height };
            let look = (range.texture.mean_colour(height as f32), name.as_str());
            let row = widgets::list_row(ui, look, index == *chosen, Sense::click(), |ui| {
                ui.weak(format!("{} to {top}", bottom.trim_end_matches(" m")));
            });
            let help = "Click to change this range's limits and colours.";
            if row.on_hover_text(help).clicked() {
                *chosen = index;
            }
        }
    });
}
