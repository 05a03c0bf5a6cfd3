//! One number's slider and field.

use std::ops::RangeInclusive;

use egui::{Slider, SliderClamping, Ui};

use super::row::{VALUE_WIDTH, row};
use crate::gui::widgets::icon::Icon;
use crate::gui::widgets::number_field::NumberField;
use crate::gui::{theme, widgets};
use crate::model::parameter::Kind;

/// How a number looks to the user, in the units that they see.
pub struct Dial {
    pub shown: f64,
    pub slider: Option<RangeInclusive<f64>>,
    /// What may be typed, which can go beyond the slider.
    pub allowed: RangeInclusive<f64>,
    pub unit: &'static str,
    pub decimals: usize,
    /// For each point that the value is dragged.
    pub speed: f64,
    pub cell_size_m: f64,
}

impl Dial {
    /// Returns the new value, in the units shown.
    pub fn show(self, ui: &mut Ui, label: &str, help: &str, kind: Kind) -> Option<f64> {
        let (mut value, mut changed) = (self.shown, false);
        row(ui, label, help, |ui| {
            if let Some(range) = self.slider {
                // A number that overflowed its field would widen the panel in every frame.
                let text = format!(
                    "{}{}",
                    widgets::rounded_text(value, self.decimals),
                    self.unit
                );
                ui.spacing_mut().slider_width = (ui.available_width()
                    - VALUE_WIDTH.max(widgets::text_width(ui, &text) + 8.0)
                    - theme::GAP)
                    .max(24.0);
                let slider = Slider::new(&mut value, range)
                    .logarithmic(matches!(
                        kind,
                        Kind::NoiseScale | Kind::CellSize | Kind::Density | Kind::Factor
                    ))
                    .clamping(SliderClamping::Edits)
                    .max_decimals(self.decimals)
                    .show_value(false);
                changed |= ui
                    .add(slider)
                    .accessible_name(label)
                    .on_hover_text(help)
                    .changed();
            }
            let can_reroll = matches!(kind, Kind::Variation | Kind::Seed);
            let width = ui.available_width()
                - if can_reroll {
                    theme::ROW_HEIGHT + theme::GAP
                } else {
                    0.0
                };
            let mut field = NumberField::new(&mut value, self.allowed)
                .decimals(self.decimals)
                .speed(self.speed)
                .unit(self.unit);
            if self.unit == " px" {
                field = field.on_pixels_of(self.cell_size_m);
            } else if kind == Kind::Height {
                field = field.limits([
                    "the world's floor. You can lower that under Landscape",
                    "the world's ceiling. Highest peak, under Landscape, raises that",
                ]);
            }
            ui.spacing_mut().button_padding.x = 2.0;
            let field = ui.add_sized([width, theme::ROW_HEIGHT - 2.0], field);
            changed |= field
                .accessible_name(format!("{label} value"))
                .on_hover_text(help)
                .changed();
            if can_reroll {
                let dice = widgets::icon_button(
                    ui,
                    Icon::Dice,
                    &format!("Reroll {label}"),
                    theme::ROW_HEIGHT,
                    false,
                );
                if dice.on_hover_text(help).clicked() {
                    (value, changed) = (widgets::reroll(value), true);
                }
            }
        });
        changed.then_some(value)
    }
}
