//! The inspector's rows: a label, and controls that suit the parameter.

use egui::Ui;

use super::colour_picker;
use super::dial::Dial;
use super::row::{VALUE_WIDTH, row};
use crate::editing::{Options, Setting};
use crate::foundation::curve::to_hundredths;
use crate::foundation::{HeightSpan, Rgb};
use crate::gui::commands::ArtSlot;
use crate::gui::theme;
use crate::gui::widgets::{self, Icon, NumberField, remark};
use crate::model::parameter::{Kind, NOISE_CELL_PX, Parameter};
use crate::model::{Measure, Numbers};

/// Draws controls, and notes which one the user changed.
pub struct Form {
    pub span: HeightSpan,
    pub cell_size_m: f64,
    /// The label for the undo step.
    pub changed: Option<&'static str>,
    /// What the user wants to choose a file for.
    pub browses: Option<ArtSlot>,
    /// Where a dropped file would go.
    pub drop_target: Option<ArtSlot>,
}

impl Form {
    pub fn new(span: HeightSpan, cell_size_m: f64) -> Self {
        Self {
            span,
            cell_size_m,
            changed: None,
            browses: None,
            drop_target: None,
        }
    }

    pub fn note(&mut self, changed: bool, label: &'static str) -> bool {
        if changed {
            self.changed = Some(label);
        }
        changed
    }

    /// An icon whose `name` is also the label of its undo step.
    pub fn button(
        &mut self,
        ui: &mut Ui,
        icon: Icon,
        name: &'static str,
        help: &str,
        enabled: bool,
    ) -> bool {
        let button = |ui: &mut Ui| widgets::icon_button(ui, icon, name, theme::ROW_HEIGHT, false);
        let button = ui.add_enabled(enabled, button).on_hover_text(help);
        self.note(button.clicked(), name)
    }

    pub fn number(&mut self, ui: &mut Ui, parameter: &Parameter, value: &mut f64) -> bool {
        let mut help = format!(
            "{}\n\nIn the XML: {} {}",
            parameter.help, parameter.element, parameter.attribute
        );
        let dial = self.dial(parameter, *value);
        if dial.unit == " px" {
            let (px, metres) = (
                widgets::rounded_text(dial.shown, 2),
                widgets::distance_text(dial.shown * self.cell_size_m),
            );
            help = format!("{help}\n{px} map pixels, or {metres}");
        }
        let shown = dial.show(ui, parameter.label, &help, parameter.kind);
        if let Some(shown) = shown {
            *value = self.stored(parameter, shown);
        }
        self.note(shown.is_some(), parameter.label)
    }

    /// A row for each number of `part`, `except` those that the panel hides or places itself.
    pub fn numbers(&mut self, ui: &mut Ui, part: &mut impl Numbers, except: &[&Parameter]) {
        for (parameter, value) in part.numbers_mut() {
            let is_same = |other: &&Parameter| other.attribute == parameter.attribute;
            if !except.iter().any(is_same) {
                self.number(ui, parameter, value);
            }
        }
    }

    /// A row for a height or slope that has no XML attribute of its own. Returns a changed value.
    pub fn measure(
        &mut self,
        ui: &mut Ui,
        label: &str,
        help: &str,
        measure: Measure,
        value: f64,
    ) -> Option<f64> {
        let [like, _] = measure.ends();
        let shown = self.dial(like, value).show(ui, label, help, like.kind)?;
        Some(self.stored(like, shown))
    }

    /// A measure as the user sees it.
    pub fn measure_text(&self, measure: Measure, value: f64) -> String {
        match measure {
            Measure::Height => widgets::height_text(self.span.metres(value), self.span.length_m()),
            Measure::Slope => format!("{value:.0}°"),
            Measure::Wetness | Measure::Sediment | Measure::Aspect => {
                format!("{:.0}%", 100.0 * value)
            }
        }
    }

    /// A menu of `options`, each with its label and its help.
    pub fn choice<T: Copy + PartialEq>(
        &mut self,
        ui: &mut Ui,
        label: &'static str,
        help: &str,
        chosen: &mut T,
        options: &[(T, &str, &str)],
    ) {
        let before = *chosen;
        let current = options.iter().find(|option| option.0 == before);
        let shown = current.map_or("", |option| option.1);
        row(ui, label, help, |ui| {
            let menu = egui::ComboBox::from_id_salt(label)
                .width(ui.available_width())
                .selected_text(shown)
                .show_ui(ui, |ui| {
                    for &(option, label, help) in options {
                        ui.selectable_value(chosen, option, label)
                            .on_hover_text(help);
                    }
                });
            menu.response.accessible_name(label).on_hover_text(help);
        });
        self.note(*chosen != before, label);
    }

    /// A lower and an upper limit. Dragging one past the other pushes it; dragging back restores it.
    pub fn bounds(
        &mut self,
        ui: &mut Ui,
        [lower, upper]: [&Parameter; 2],
        bottom: &mut f64,
        top: &mut f64,
    ) {
        let (memory, now) = (ui.scope_id().with(lower.label), (*bottom, *top));
        let is_dragging = ui.input(|i| {
            !i.pointer.any_pressed() && (i.pointer.any_down() || i.pointer.any_released())
        });
        let remembered = ui.data(|data| data.get_temp(memory));
        let at_rest = remembered.filter(|_| is_dragging).unwrap_or(now);
        ui.data_mut(|data| data.insert_temp(memory, at_rest));
        if self.number(ui, lower, bottom) {
            *top = at_rest.1.max(*bottom);
        }
        if self.number(ui, upper, top) {
            *bottom = at_rest.0.min(*top);
        }
    }

    /// Text of up to `longest` characters, in a row of its own.
    pub fn text(
        ui: &mut Ui,
        label: &str,
        help: &str,
        text: &mut String,
        longest: usize,
    ) -> egui::Response {
        row(ui, label, help, |ui| {
            let field = egui::TextEdit::singleline(text)
                .char_limit(longest)
                .desired_width(f32::INFINITY);
            ui.add(field).accessible_name(label).on_hover_text(help)
        })
    }

    /// A swatch that opens a picker, and the same colour as text.
    pub fn colour(
        &mut self,
        ui: &mut Ui,
        label: &'static str,
        help: &str,
        colour: &mut Rgb,
    ) -> bool {
        let before = *colour;
        row(ui, label, help, |ui| {
            ui.spacing_mut().interact_size.x =
                (ui.available_width() - VALUE_WIDTH - theme::GAP).max(24.0);
            colour_picker::button(ui, colour)
                .accessible_name(label)
                .on_hover_text(help);
            let id = ui.next_auto_id().with("hex");
            let is_typing = ui.memory(|memory| memory.has_focus(id));
            let typed = ui
                .data(|data| data.get_temp::<String>(id))
                .filter(|_| is_typing || ui.memory(|memory| memory.had_focus_last_frame(id)));
            let mut text = typed.unwrap_or_else(|| colour.to_string());
            let field = egui::TextEdit::singleline(&mut text)
                .id(id)
                .align(egui::Align2::LEFT_CENTER);
            let field = ui.add_sized([VALUE_WIDTH, theme::ROW_HEIGHT - 2.0], field);
            if field.gained_focus() {
                widgets::focus_and_select(&field, 0..text.chars().count());
            }
            if field.lost_focus() && text.parse::<Rgb>().is_err() {
                let text = "Not changed: a colour is six hex digits, like 3a6ea8.";
                remark::make(&field, text.to_owned());
            }
            let field = field.accessible_name(format!("{label} value"));
            if field.on_hover_text(help).changed() {
                *colour = text.parse().unwrap_or(*colour);
            }
            ui.data_mut(|data| data.insert_temp(id, text));
        });
        self.note(*colour != before, label)
    }

    /// A number that may be left out. `unset` says what holds then, and `otherwise` is the value that it gives, if it is known.
    pub fn optional(
        &mut self,
        ui: &mut Ui,
        parameter: &Parameter,
        value: &mut Option<f64>,
        (unset, otherwise): (&str, Option<f64>),
    ) -> bool {
        let (before, label, help) = (*value, parameter.label, parameter.help);
        let mut number = value.unwrap_or(to_hundredths(otherwise.unwrap_or(parameter.default)));
        let dial = self.dial(parameter, number);
        row(ui, label, help, |ui| {
            let (mut is_unset, mut is_typed) = (value.is_none(), false);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if is_unset {
                    ui.visuals_mut().override_text_color = Some(ui.visuals().weak_text_color());
                }
                ui.spacing_mut().button_padding.x = 2.0;
                let field = NumberField::new(&mut number, dial.allowed)
                    .unit(dial.unit)
                    .decimals(dial.decimals.min(2))
                    .speed(dial.speed)
                    .blank(is_unset && otherwise.is_none());
                is_typed = field
                    .show_as_value(ui, VALUE_WIDTH, label)
                    .on_hover_text(help)
                    .changed();
                ui.visuals_mut().override_text_color = None;
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.checkbox(&mut is_unset, unset).on_hover_text(help);
                });
            });
            *value = (is_typed || !is_unset).then(|| parameter.clamp(number));
        });
        self.note(*value != before, label)
    }

    /// A field that shows no value, and returns one when it is typed.
    pub fn once(&self, ui: &mut Ui, parameter: &Parameter) -> Option<f64> {
        let (mut value, dial) = (0.0, self.dial(parameter, 0.0));
        let field = NumberField::new(&mut value, dial.allowed)
            .unit(dial.unit)
            .decimals(2)
            .speed(0.0)
            .blank(true);
        let field = row(ui, parameter.label, parameter.help, |ui| {
            field.show_as_value(ui, ui.available_width(), parameter.label)
        });
        field
            .on_hover_text(parameter.help)
            .changed()
            .then_some(value)
    }

    /// A tool's setting. It is no part of the landscape.
    pub fn setting(&self, ui: &mut Ui, setting: &Setting, options: &mut Options) {
        let (least, most) = setting.allowed.clone().into_inner();
        let dial = Dial {
            shown: options.get(setting),
            slider: Some(least..=most.min(250.0)),
            allowed: least..=most,
            unit: setting.unit,
            decimals: 0,
            speed: 0.2,
            cell_size_m: self.cell_size_m,
        };
        if let Some(value) = dial.show(ui, setting.label, setting.help, Kind::Radius) {
            options.set(setting, value);
        }
    }

    fn dial(&self, parameter: &Parameter, value: f64) -> Dial {
        Dial::of(parameter, value, self.span, self.cell_size_m)
    }

    /// Converts a displayed value to the file's units, rounded to keep the file readable.
    fn stored(&self, parameter: &Parameter, shown: f64) -> f64 {
        let rounded = |value: f64, decimals: i32| {
            (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
        };
        let value = match parameter.kind {
            Kind::Height => rounded(self.span.height(shown), 6),
            Kind::NoiseScale if shown > 0.0 => {
                rounded(NOISE_CELL_PX / shown, 4 + shown.log10().max(0.0) as i32)
            }
            Kind::Share | Kind::Lean => rounded(shown / 100.0, 4),
            Kind::Seed => shown.round(),
            Kind::Radius
            | Kind::NoiseScale
            | Kind::CellSize
            | Kind::Weight
            | Kind::Degrees
            | Kind::Density
            | Kind::Factor
            | Kind::Metres
            | Kind::Area
            | Kind::Percent
            | Kind::Position
            | Kind::Variation => shown,
        };
        parameter.clamp(value)
    }
}

/// A line of explanation under some controls.
pub fn note(ui: &mut Ui, text: &str) {
    ui.add_space(theme::GAP / 2.0);
    ui.label(widgets::caption(text));
}

/// Runs a text field for a value that is kept trimmed, without losing the space that was just typed.
pub fn while_typing(
    ui: &mut Ui,
    salt: &str,
    saved: &str,
    field: impl FnOnce(&mut Ui, &mut String),
) -> String {
    let memory = ui.scope_id().with(salt);
    let typed = ui.data(|data| data.get_temp::<String>(memory));
    let typed = typed.filter(|typed| typed.trim() == saved);
    let mut text = typed.unwrap_or_else(|| saved.to_owned());
    field(ui, &mut text);
    let trimmed = text.trim().to_owned();
    ui.data_mut(|data| data.insert_temp(memory, text));
    trimmed
}
