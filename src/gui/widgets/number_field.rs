//! A number to drag or type. It converts units, and explains input that it rejects or clamps.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{DragValue, Response, Slider, SliderClamping, Ui, Widget};

use super::lengths::Lengths;
use super::remark;
use crate::foundation::LengthUnit;
use crate::gui::theme;

pub struct NumberField<'a, T> {
    value: &'a mut T,
    speed: f64,
    is_blank: bool,
    rules: Rules,
}

/// What may be typed.
struct Rules {
    allowed: RangeInclusive<f64>,
    /// The suffix shown after the number.
    unit: &'static str,
    decimals: usize,
    is_whole: bool,
    pixel_m: Option<f64>,
    /// How it is shown and typed, if it is a length in map pixels.
    lengths: Option<Lengths>,
    /// Descriptions of the minimum and maximum, for the message shown when a value is clamped.
    limits: [&'static str; 2],
}

/// The result of parsing typed text: the accepted value, and a message for the user.
#[derive(Debug, PartialEq)]
struct Typed {
    value: Option<f64>,
    remark: Option<String>,
}

impl<'a, T: Numeric> NumberField<'a, T> {
    pub fn new(value: &'a mut T, allowed: RangeInclusive<impl Numeric>) -> Self {
        Self {
            value,
            speed: if T::INTEGRAL { 0.25 } else { 1.0 },
            is_blank: false,
            rules: Rules {
                allowed: allowed.start().to_f64()..=allowed.end().to_f64(),
                unit: "",
                decimals: 0,
                is_whole: T::INTEGRAL,
                pixel_m: None,
                lengths: None,
                limits: ["the least that it can be", "the most that it can be"],
            },
        }
    }

    /// The change in value for each point dragged.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// Shows no number until one is typed or dragged.
    pub fn blank(self, is_blank: bool) -> Self {
        Self { is_blank, ..self }
    }

    pub fn unit(mut self, unit: &'static str) -> Self {
        self.rules.unit = unit;
        self
    }

    pub fn decimals(mut self, decimals: usize) -> Self {
        self.rules.decimals = decimals;
        self
    }

    /// Lets metres be typed for pixels, and pixels for metres. Pixels are shown as [`Lengths`].
    pub fn on_pixels_of(mut self, metres: f64) -> Self {
        self.rules.pixel_m = Some(metres);
        self
    }

    pub fn limits(mut self, limits: [&'static str; 2]) -> Self {
        self.rules.limits = limits;
        self
    }

    /// Adds the field at the width that dialogs use. `name` is for screen readers.
    pub fn show(self, ui: &mut Ui, name: &str) -> Response {
        let size = [80.0, theme::ROW_HEIGHT];
        ui.add_sized(size, self).accessible_name(name)
    }

    /// Adds the field as the readout of the slider called `name`.
    pub fn show_as_value(self, ui: &mut Ui, width: f32, name: &str) -> Response {
        let field = ui.add_sized([width, theme::ROW_HEIGHT - 2.0], self);
        field.accessible_name(format!("{name} value"))
    }

    /// Adds the field after a slider that spans its allowed range.
    pub fn beside_slider(self, ui: &mut Ui, name: &str, is_logarithmic: bool) -> Response {
        let (least, most) = self.rules.allowed.clone().into_inner();
        let row = ui.horizontal(|ui| {
            let slider = Slider::new(&mut *self.value, T::from_f64(least)..=T::from_f64(most))
                .logarithmic(is_logarithmic)
                .max_decimals(self.rules.decimals)
                .clamping(SliderClamping::Edits)
                .show_value(false);
            let slider = ui.add(slider).accessible_name(name);
            let speed = (most - least) / 200.0;
            slider | self.speed(speed).show_as_value(ui, 60.0, name)
        });
        row.inner
    }
}

impl<T: Numeric> Widget for NumberField<'_, T> {
    fn ui(mut self, ui: &mut Ui) -> Response {
        let pixel_m = self.rules.pixel_m.filter(|_| self.rules.unit == " px");
        self.rules.lengths = pixel_m.map(|metres| Lengths::new(ui.ctx(), metres));
        let (rules, before) = (&self.rules, self.value.to_f64());
        let shown = |value: f64| {
            if self.is_blank {
                "–".to_owned()
            } else {
                rules.number(value)
            }
        };
        let typed = RefCell::new(None);
        let field = DragValue::new(self.value)
            .range(rules.allowed.clone())
            .clamp_existing_to_range(false)
            .update_while_editing(false)
            .custom_formatter(|value, _| shown(value))
            .custom_parser(|text| {
                // Leaving the field parses its rounded text again, which is no edit.
                let outcome = Some(text).filter(|text| *text != shown(before))?;
                typed.borrow_mut().insert(rules.read(outcome)).value
            })
            .max_decimals(rules.decimals)
            .speed(self.speed)
            .suffix(rules.shown_unit());
        let mut response = ui.add(field);

        // The caller may clamp the value further, which shows only in the next frame.
        let memory = response.id.with("typed");
        if let Some(asked) = ui.data_mut(|data| data.remove_temp::<f64>(memory))
            && !self.is_blank
            && rules.number(asked) != rules.number(before)
            && (asked - before).abs() > 0.01 * asked.abs()
        {
            let [asked, given] = [asked, before].map(|value| rules.text(value));
            let text = format!("{asked} does not fit with the other settings, so it is {given}.");
            remark::make(&response, text);
        }
        if let Some(Typed { value, remark }) = typed.into_inner() {
            if let Some(value) = value {
                if self.is_blank {
                    response.mark_changed();
                }
                ui.data_mut(|data| data.insert_temp(memory, value));
                ui.ctx().request_repaint();
            }
            if let Some(text) = remark {
                remark::make(&response, text);
            }
        }
        response
    }
}

impl Rules {
    fn number(&self, value: f64) -> String {
        self.lengths
            .unwrap_or(Lengths::PIXELS)
            .number(value, self.decimals)
    }

    fn shown_unit(&self) -> &'static str {
        self.lengths.map_or(self.unit, |lengths| lengths.unit)
    }

    fn text(&self, value: f64) -> String {
        format!("{}{}", self.number(value), self.shown_unit())
    }

    fn read(&self, text: &str) -> Typed {
        let text = text.trim();
        let (asked, used_pixel_size) = match self.parse(text) {
            Ok(parsed) => parsed,
            Err(problem) => {
                return Typed {
                    value: None,
                    remark: Some(format!("Not changed: {problem}.")),
                };
            }
        };
        let exact = asked / self.lengths.map_or(1.0, |lengths| lengths.per_px);
        let asked = match self.lengths {
            _ if self.is_whole => exact.round(),
            // This keeps the saved file readable.
            Some(_) => (exact * 1000.0).round() / 1000.0,
            None => exact,
        };
        let (least, most) = self.allowed.clone().into_inner();
        let value = asked.clamp(least, most.max(least));
        let (shown, [lower, upper]) = (self.text(value), self.limits);
        let remark = match asked.total_cmp(&value) {
            Ordering::Less => Some(format!("Raised to {shown}, which is {lower}.")),
            Ordering::Greater => Some(format!("Lowered to {shown}, which is {upper}.")),
            Ordering::Equal
                if self.lengths.is_some() && (asked - exact).abs() > 0.05 * exact.abs() =>
            {
                Some(format!("Rounded to {shown}, a whole number of map pixels."))
            }
            Ordering::Equal => used_pixel_size.then(|| format!("{text} is {shown} on this map.")),
        };
        Typed {
            value: Some(value),
            remark,
        }
    }

    /// The number in this field's unit, and whether the conversion used the pixel size.
    fn parse(&self, text: &str) -> Result<(f64, bool), String> {
        let digits = text.trim_end_matches(|c: char| c.is_alphabetic() || "%°×/- ".contains(c));
        let (own, unit) = (
            self.shown_unit().trim(),
            text[digits.len()..].trim().to_lowercase(),
        );
        let digits = digits
            .replace(char::is_whitespace, "")
            .replace('\u{2212}', "-");
        if let Some((whole, part)) = digits.split_once(',')
            && part.len() == 3
            && whole.parse::<i64>().is_ok_and(|whole| whole != 0)
        {
            return Err(format!("{digits} could be {whole}{part} or {whole}.{part}"));
        }
        let number = digits.replacen(',', ".", 1).parse::<f64>();
        let number = number.ok().filter(|number| number.is_finite());
        // Adding zero turns -0 into 0.
        let number = number.ok_or("that is not a number")? + 0.0;
        let unit = match &*unit {
            "" => own,
            "pixel" | "pixels" => "px",
            "deg" | "degrees" => "°",
            "x" => "×",
            other => other,
        };
        let metres_in = |unit: &str| {
            if unit == "px" {
                self.pixel_m
            } else {
                LengthUnit::named(unit).map(|unit| unit.0)
            }
        };
        match (metres_in(unit), metres_in(own)) {
            _ if unit == own => Ok((number, false)),
            (Some(theirs), Some(ours)) => Ok((number * theirs / ours, unit == "px" || own == "px")),
            _ if own.is_empty() => Err("this takes a number with no unit".to_owned()),
            _ => Err(format!("this takes {own}, and not {unit}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_text_is_converted_or_limited_or_refused_with_a_reason() {
        let mut value = 0.0;
        let rules = NumberField::new(&mut value, -5.0..=5000.0)
            .unit(" m")
            .on_pixels_of(4.0)
            .rules;
        for (text, value, words) in [
            (" 12,5 ", Some(12.5), ""),
            ("\u{2212}2m", Some(-2.0), ""),
            ("1 200 M", Some(1200.0), ""),
            ("0,125 km", Some(125.0), ""),
            ("100 feet", Some(30.48), ""),
            ("3 px", Some(12.0), "3 px is 12 m on this map."),
            (
                "6 km",
                Some(5000.0),
                "Lowered to 5000 m, which is the most that it can be.",
            ),
            (
                "-9",
                Some(-5.0),
                "Raised to -5 m, which is the least that it can be.",
            ),
            ("1,500", None, "Not changed: 1,500 could be 1500 or 1.500."),
            ("20%", None, "Not changed: this takes m, and not %."),
            ("nan", None, "Not changed: that is not a number."),
            ("1e999", None, "Not changed: that is not a number."),
        ] {
            let remark = Some(words.to_owned()).filter(|words| !words.is_empty());
            assert_eq!(rules.read(text), Typed { value, remark }, "{text}");
        }
    }
}
