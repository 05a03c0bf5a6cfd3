use std::ops::RangeInclusive;

/// A number that a tool declares for its options bar. [`super::Options`] holds its value.
#[derive(Debug, PartialEq)]
pub struct Setting {
    /// On its button. It is also the key that its value is stored under.
    pub label: &'static str,
    pub help: &'static str,
    /// What screen readers call its field.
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
