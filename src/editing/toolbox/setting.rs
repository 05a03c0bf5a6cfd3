use std::ops::RangeInclusive;

/// A number that a tool declares for its options bar or its panel. [`super::Options`] holds its value.
#[derive(Debug, PartialEq)]
pub struct Setting {
    pub label: &'static str,
    pub help: &'static str,
    /// What screen readers call its field, and the key that its value is stored under.
    pub name: &'static str,
    pub unit: &'static str,
    pub allowed: RangeInclusive<f64>,
    pub default: f64,
}

/// Stroke stabilisation, in screen points. A tool that has it is freehand.
pub const STEADINESS: Setting = Setting {
    label: "Steady",
    help: "The pointer pulls the brush on a string this long, which evens out a shaky hand.",
    name: "String length",
    unit: "",
    allowed: 0.0..=100.0,
    default: 0.0,
};
