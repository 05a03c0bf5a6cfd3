//! One number's slider and field.

use std::ops::RangeInclusive;

use egui::{Slider, SliderClamping, Ui};

use super::row::{VALUE_WIDTH, row};
use crate::foundation::HeightSpan;
use crate::gui::widgets::{Icon, Lengths, NumberField};
use crate::gui::{theme, widgets};
use crate::model::parameter::{Kind, NOISE_CELL_PX, Parameter};

/// How a number looks to the user, in the units that they see.
pub struct Dial {
    pub shown: f64,
    pub slider: Option<RangeInclusive<f64>>,
    /// What may be typed, which can go beyond the slider.
    pub allowed: RangeInclusive<f64>,
    pub unit: &'static str,
    pub decimals: usize,
    /// The change in value for each point dragged.
    pub speed: f64,
    pub cell_size_m: f64,
}

impl Dial {
    #[expect(clippy::too_many_lines, reason = "one arm for each kind")]
    pub fn of(parameter: &Parameter, value: f64, span: HeightSpan, cell_size_m: f64) -> Self {
        let allowed = parameter.allowed.clone();
        let plain = Self {
            shown: value,
            slider: None,
            allowed,
            unit: "",
            decimals: 0,
            speed: 0.2,
            cell_size_m,
        };
        let pixel_km2 = cell_size_m * cell_size_m / 1e6;
        match parameter.kind {
            Kind::Radius => Self {
                slider: Some(0.0..=250.0),
                unit: " px",
                speed: 0.5,
                ..plain
            },
            Kind::Height => Self {
                shown: span.metres(value),
                slider: Some(span.min_m..=span.max_m),
                allowed: span.min_m..=span.max_m,
                unit: " m",
                decimals: widgets::height_decimals(span.length_m()),
                speed: span.length_m() / 1000.0,
                ..plain
            },
            Kind::NoiseScale => Self {
                // A scale of 0, which is no noise at all, is shown as a size of 0.
                shown: if value > 0.0 {
                    NOISE_CELL_PX / value
                } else {
                    0.0
                },
                slider: Some(2.0..=2000.0),
                allowed: 0.0..=1e6,
                unit: " px",
                decimals: usize::from(value > 0.4),
                speed: 0.5,
                ..plain
            },
            Kind::Share => Self {
                shown: value * 100.0,
                slider: Some(0.0..=100.0),
                allowed: 0.0..=100.0,
                unit: "%",
                ..plain
            },
            Kind::Lean => Self {
                shown: value * 100.0,
                slider: Some(-100.0..=100.0),
                allowed: -100.0..=100.0,
                unit: "%",
                ..plain
            },
            Kind::CellSize => Self {
                slider: Some(if parameter.default > 100.0 {
                    40.0..=800.0
                } else {
                    1.0..=200.0
                }),
                unit: " px",
                decimals: usize::from(value < 100.0),
                ..plain
            },
            Kind::Weight => Self {
                slider: Some(0.0..=10.0),
                decimals: 1,
                speed: 0.05,
                ..plain
            },
            Kind::Degrees => Self {
                slider: Some(parameter.allowed.clone()),
                unit: "°",
                ..plain
            },
            Kind::Density => Self {
                slider: Some(0.05..=500.0),
                unit: " /ha",
                decimals: (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize,
                speed: (value / 100.0).max(0.001),
                ..plain
            },
            Kind::Factor => Self {
                slider: Some(0.1..=4.0),
                unit: "×",
                decimals: 2,
                speed: 0.01,
                ..plain
            },
            Kind::Metres => Self {
                unit: " m",
                decimals: 3,
                speed: (value.abs() / 200.0).max(0.1),
                ..plain
            },
            Kind::Area => Self {
                slider: Some(200.0 * pixel_km2..=200_000.0 * pixel_km2),
                unit: " km²",
                decimals: (1.0 - value.log10().floor()).clamp(0.0, 6.0) as usize,
                speed: value / 100.0,
                ..plain
            },
            Kind::Percent => Self {
                slider: Some(0.0..=40.0),
                unit: "%",
                decimals: 1,
                ..plain
            },
            Kind::Position => Self {
                unit: " px",
                decimals: 1,
                ..plain
            },
            Kind::Variation => Self {
                decimals: if value.fract() == 0.0 { 0 } else { 3 },
                ..plain
            },
            Kind::Seed => plain,
        }
    }

    /// Returns the new value, in the units shown.
    pub fn show(self, ui: &mut Ui, label: &str, help: &str, kind: Kind) -> Option<f64> {
        let (mut value, mut changed) = (self.shown, false);
        row(ui, label, help, |ui| {
            if let Some(range) = self.slider {
                // A number that overflowed its field would widen the panel in every frame.
                let text = if self.unit == " px" {
                    let lengths = Lengths::new(ui.ctx(), self.cell_size_m);
                    lengths.number(value, self.decimals) + lengths.unit
                } else {
                    widgets::rounded_text(value, self.decimals) + self.unit
                };
                let field_width = VALUE_WIDTH.max(widgets::text_width(ui, &text) + 8.0);
                let rest = ui.available_width() - field_width - theme::GAP;
                ui.spacing_mut().slider_width = rest.max(24.0);
                let slider = Slider::new(&mut value, range)
                    .logarithmic(matches!(
                        kind,
                        Kind::NoiseScale
                            | Kind::CellSize
                            | Kind::Density
                            | Kind::Factor
                            | Kind::Area
                    ))
                    .clamping(SliderClamping::Edits)
                    .max_decimals(self.decimals)
                    .show_value(false);
                let slider = ui.add(slider).accessible_name(label);
                changed |= slider.on_hover_text(help).changed();
            }
            let can_reroll = matches!(kind, Kind::Variation | Kind::Seed);
            let mut width = ui.available_width();
            if can_reroll {
                width -= theme::ROW_HEIGHT + theme::GAP;
            }
            let mut field = NumberField::new(&mut value, self.allowed)
                .decimals(self.decimals)
                .speed(self.speed)
                .unit(self.unit);
            if self.unit == " px" {
                field = field.on_pixels_of(self.cell_size_m);
            } else if kind == Kind::Height {
                field = field.limits([
                    "the world's floor. You can lower that under World",
                    "the world's ceiling. Highest peak, under World, raises that",
                ]);
            }
            ui.spacing_mut().button_padding.x = 2.0;
            let field = field.show_as_value(ui, width, label);
            changed |= field.on_hover_text(help).changed();
            if can_reroll && widgets::row_icon(ui, Icon::Dice, &format!("Reroll {label}"), help) {
                (value, changed) = (widgets::reroll(value), true);
            }
        });
        changed.then_some(value)
    }
}
