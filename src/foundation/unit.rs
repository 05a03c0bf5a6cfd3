//! Units of length, by the names that people and GIS programs give them.

use std::fmt;
use std::str::FromStr;

/// A unit of length, as the metres in one of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LengthUnit(pub f64);

impl LengthUnit {
    pub const METRE: Self = Self(1.0);
    pub const FOOT: Self = Self(0.3048);
    pub const SURVEY_FOOT: Self = Self(1200.0 / 3937.0);

    /// The first name of each is the one that is written.
    const NAMES: [(Self, &str); 10] = [
        (Self::METRE, "m,metre,meter"),
        (
            Self::FOOT,
            "ft,foot,feet,international foot,international feet",
        ),
        (
            Self::SURVEY_FOOT,
            "us-ft,ftus,foot_us,us survey foot,us survey feet",
        ),
        (Self(0.001), "mm,millimetre,millimeter"),
        (Self(0.01), "cm,centimetre,centimeter"),
        (Self(0.1), "dm,decimetre,decimeter"),
        (Self(1000.0), "km,kilometre,kilometer"),
        (Self(0.9144), "yd,yard"),
        (Self(1.8288), "fathom,fath"),
        (Self(1609.344), "mi,mile"),
    ];

    /// Looks a unit up by name, in any letter case, singular or plural.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let singular = name.strip_suffix('s').filter(|stem| stem.len() > 2);
        let is_it = |known: &str| known == name || Some(known) == singular;
        let found = Self::NAMES
            .iter()
            .find(|(_, names)| names.split(',').any(is_it));
        found.map(|(unit, _)| *unit)
    }

    /// Snaps a factor to a named unit that it nearly equals, since GIS tables round their factors.
    pub fn of_metres(metres: f64) -> Option<Self> {
        let mut named = Self::NAMES.iter().map(|(unit, _)| *unit);
        let unit = named.find(|unit| (metres / unit.0 - 1.0).abs() < 1e-9);
        (1e-9..=1e9)
            .contains(&metres)
            .then_some(unit.unwrap_or(Self(metres)))
    }
}

impl FromStr for LengthUnit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let as_number = || Self::of_metres(text.trim().replacen(',', ".", 1).parse().ok()?);
        (Self::named(text).or_else(as_number))
            .ok_or("write m, ft, us-ft, cm or the like, or the metres in one unit")
    }
}

impl fmt::Display for LengthUnit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMES.iter().find(|(unit, _)| unit == self) {
            Some((_, names)) => f.write_str(names.split(',').next().unwrap_or(names)),
            None => self.0.fmt(f),
        }
    }
}
