//! One number's slider and field.

use std::ops::RangeInclusive;

use egui::{Slider, SliderClamping, Ui};

use super::row::{VALUE_WIDTH, row};
use crate::gui::widgets::{Icon, NumberField};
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
    /// The change in value for each point dragged.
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
                let text = widgets::rounded_text(value, self.decimals) + self.unit;
                let field_width = VALUE_WIDTH.max(widgets::text_width(ui, &text) + 8.0);
                let rest = ui.available_width() - field_width - theme::GAP;
                ui.spacing_mut().slider_width = rest.max(24.0);
                let slider = Slider::new(&mut value, range)
                    .logarithmic(matches!(
                        kind,
                        Kind::NoiseScale | Kind::CellSize | Kind::Density | Kind::Factor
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
                    "the world's floor. You can lower that under Landscape",
                    "the world's ceiling. Highest peak, under Landscape, raises that",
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
