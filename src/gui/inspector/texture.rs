//! The Texture panel.

use egui::{Sense, Ui};

use super::form::{self, Form};
use super::range_bar;
use crate::editing::textures;
use crate::gui::icon::Icon;
use crate::gui::{theme, widgets};
use crate::model::{ColourRange, HeightBased, Markup, Noisy, Terrain, Texture, parameter};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Plain,
    Noisy,
    HeightBased,
}

const STYLES: [(Style, &str, &str); 3] = [
    (
        Style::Plain,
        "One colour",
        "The same colour everywhere.\n\nIn the XML: colour",
    ),
    (
        Style::Noisy,
        "Patchy",
        "Patches of two colours.\n\nIn the XML: noisycolour",
    ),
    (
        Style::HeightBased,
        "By height",
        "Colours that change with height, like a snow line.\n\nIn the XML: heightbasedcolour",
    ),
];

/// What the panel remembers about one terrain.
#[derive(Default)]
pub struct Memory {
    chosen_range: Option<usize>,
    /// The textures that a change of style replaced, so that changing back restores them.
    /// Each has the range that it was in.
    set_aside: Vec<(Option<usize>, Texture)>,
}

impl Style {
    fn of(texture: &Texture) -> Self {
        match texture {
            Texture::Plain(_) => Self::Plain,
            Texture::Noisy(_) => Self::Noisy,
            Texture::HeightBased(_) => Self::HeightBased,
        }
    }
}

pub fn show(ui: &mut Ui, form: &mut Form, memory: &mut Memory, terrain: &mut Terrain) {
    let mut texture = terrain.shown_texture().into_owned();
    let height = f64::midpoint(terrain.height.bottom, terrain.height.top);
    controls(ui, form, memory, &mut texture, None, height);
    if terrain.texture.is_none() {
        form::note(ui, "It follows the map colour until you change it here.");
    }
    if texture != *terrain.shown_texture() {
        terrain.texture = Some(texture);
    }
}

/// `range` is the one that the texture is in, and `height` is where it is mostly seen.
fn controls(
    ui: &mut Ui,
    form: &mut Form,
    memory: &mut Memory,
    texture: &mut Texture,
    range: Option<usize>,
    height: f64,
) {
    let styles = if range.is_some() {
        &STYLES[..2]
    } else {
        &STYLES
    };
    if let Some(style) = widgets::segmented(ui, Style::of(texture), styles) {
        let earlier = memory
            .set_aside
            .iter()
            .rfind(|(place, old)| *place == range && Style::of(old) == style);
        let mut new = earlier.map_or_else(
            || match style {
                Style::Plain => textures::to_plain(texture, height),
                Style::Noisy => textures::to_noisy(texture, height),
                Style::HeightBased => textures::to_height_based(texture, height),
            },
            |(_, old)| old.clone(),
        );
        *new.markup_mut() = texture.markup_mut().clone();
        memory
            .set_aside
            .push((range, std::mem::replace(texture, new)));
        form.note(true, "Texture style");
    }
    match texture {
        Texture::Plain(colour) => {
            form.colour(ui, "Colour", "The colour of the ground.", &mut colour.value);
        }
        Texture::Noisy(noisy) => patches(ui, form, noisy),
        Texture::HeightBased(by_height) => ranges(ui, form, memory, by_height),
    }
}

fn patches(ui: &mut Ui, form: &mut Form, noisy: &mut Noisy) {
    let [first, second] = &mut noisy.colours;
    form.colour(
        ui,
        "First colour",
        "One of the two colours that the patches mix.",
        &mut first.value,
    );
    form.colour(
        ui,
        "Second colour",
        "The other colour that the patches mix.",
        &mut second.value,
    );
    form.number(ui, &parameter::PATCH_WEIGHT, &mut noisy.weight);
    form.number(ui, &parameter::PATCH_SCALE, &mut noisy.scale);
    form.number(ui, &parameter::PATCH_OFFSET, &mut noisy.offset);
}

fn ranges(ui: &mut Ui, form: &mut Form, memory: &mut Memory, by_height: &mut HeightBased) {
    let order = by_height.order();
    let mut chosen = memory
        .chosen_range
        .filter(|index| *index < order.len())
        .unwrap_or(order[order.len() - 1]);
    range_bar::show(ui, form, by_height, &mut chosen);
    range_list(ui, form, by_height, &mut chosen);
    if by_height.ranges.len() != order.len() {
        memory.set_aside.retain(|(range, _)| range.is_none());
    }
    memory.chosen_range = Some(chosen);
    ui.separator();

    ui.push_id(chosen, |ui| {
        // In a scope of its own, so that its coming and going does not disturb a drag below it.
        ui.scope(|ui| line_below(ui, form, by_height, chosen));
        let ColourRange {
            bottom,
            top,
            texture,
            markup,
        } = &mut by_height.ranges[chosen];
        form.bounds(
            ui,
            [&parameter::RANGE_BOTTOM, &parameter::RANGE_TOP],
            bottom,
            top,
        );
        controls(
            ui,
            form,
            memory,
            texture,
            Some(chosen),
            f64::midpoint(*bottom, *top),
        );
        range_name(ui, form, markup);
    });
}

/// The slider for the line between the chosen range and the one below it, if there is one.
fn line_below(ui: &mut Ui, form: &mut Form, by_height: &mut HeightBased, chosen: usize) {
    let order = by_height.order();
    let Some(&[below, _]) = order.windows(2).find(|pair| pair[1] == chosen) else {
        return;
    };
    let label = format!(
        "{} line",
        by_height.ranges[chosen].markup.caption().unwrap_or("Lower")
    );
    let help = "The height where this colour takes over from the one below. \
                It moves both of their limits.";
    if let Some(height) = form.height(
        ui,
        &label,
        help,
        textures::boundary(by_height, below, chosen),
    ) {
        textures::move_boundary(by_height, below, chosen, height);
        form.note(true, range_bar::MOVE_LINE);
    }
}

fn range_name(ui: &mut Ui, form: &mut Form, markup: &mut Markup) {
    let help = "What this range is called in the list. It is saved as a comment above it.";
    let saved = markup.caption().unwrap_or_default().to_owned();
    // A comment does not keep the space that has just been typed at its end.
    let memory = ui.scope_id().with("typed name");
    let typed = ui.data(|data| data.get_temp::<String>(memory));
    let mut name = typed.filter(|typed| typed.trim() == saved).unwrap_or(saved);
    let field = Form::text(ui, "Range name", help, &mut name, Markup::LONGEST_CAPTION);
    if form.note(field.changed(), "Rename range") {
        markup.set_caption(&name);
    }
    ui.data_mut(|data| data.insert_temp(memory, name));
}

/// Highest first, as on a mountain.
fn range_list(ui: &mut Ui, form: &mut Form, by_height: &mut HeightBased, chosen: &mut usize) {
    let (count, span) = (by_height.ranges.len(), form.span);
    ui.horizontal(|ui| {
        ui.weak("Ranges");
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let mut button = |icon, name: &'static str, help: &str, enabled| {
                let button =
                    |ui: &mut Ui| widgets::icon_button(ui, icon, name, theme::ROW_HEIGHT, false);
                form.note(
                    ui.add_enabled(enabled, button)
                        .on_hover_text(help)
                        .clicked(),
                    name,
                )
            };
            let help = "Remove the chosen range. Its neighbours fade across the gap.";
            if button(Icon::Delete, "Remove range", help, count > 1) {
                by_height.ranges.remove(*chosen);
                *chosen = chosen.saturating_sub(1);
            }
            let help = "Give the upper half of the chosen range a colour of its own.";
            if button(
                Icon::Add,
                "Add range",
                help,
                count < HeightBased::MAX_RANGES,
            ) {
                textures::split_range(by_height, *chosen);
                *chosen += 1;
            }
        });
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (rank, index) in by_height.order().into_iter().enumerate().rev() {
            let range = &by_height.ranges[index];
            let name = range
                .markup
                .caption()
                .map_or_else(|| format!("Range {}", rank + 1), str::to_owned);
            let [bottom, top] = [range.bottom, range.top]
                .map(|at| widgets::height_text(span.metres(at), span.length_m()));
            let look = (range.texture.mean_colour(0.0), name.as_str());
            let row = widgets::list_row(ui, look, index == *chosen, Sense::click(), |ui| {
                ui.weak(format!("{} to {top}", bottom.trim_end_matches(" m")));
            });
            if row
                .on_hover_text("Click to change this range's heights and colours.")
                .clicked()
            {
                *chosen = index;
            }
        }
    });
}
