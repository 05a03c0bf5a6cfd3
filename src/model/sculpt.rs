//! The sculpt layer: the author's corrections to the generated ground.

use std::ops::BitOr;

use crate::foundation::raster::{Cell, Raster};
use crate::foundation::{Grid, Region};

pub type SculptMap = Raster<Sculpt>;

/// One pixel of the layer. The ground there is `generated * (1 - hold) + metres`.
///
/// It has exactly the precision of the saved pictures, so saving changes no land.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sculpt {
    /// In 256ths of a metre.
    pub steps: i32,
    pub hold: u16,
    /// Whether scattered objects are kept off it.
    pub is_cleared: bool,
}

impl Sculpt {
    /// `steps` runs from minus this to one less than this, as in a Terrarium PNG.
    pub const STEP_LIMIT: i32 = 1 << 23;

    pub fn metres(self) -> f64 {
        f64::from(self.steps) / 256.0
    }

    /// From 0 to 1.
    pub fn held(self) -> f64 {
        f64::from(self.hold) / f64::from(u16::MAX)
    }

    pub fn with_metres(self, metres: f64) -> Self {
        let steps = (metres * 256.0).round() as i32;
        Self {
            steps: steps.clamp(-Self::STEP_LIMIT, Self::STEP_LIMIT - 1),
            ..self
        }
    }

    pub fn with_hold(self, share: f64) -> Self {
        let hold = (share * f64::from(u16::MAX)).round() as u16;
        Self { hold, ..self }
    }

    /// Moves the ground `share` of the way to a fixed height, and holds it by as much.
    pub fn held_at(self, height_m: f64, share: f64) -> Self {
        let (before, after) = (
            self.held(),
            self.with_hold(self.held() + (1.0 - self.held()) * share),
        );
        // Follow the rounded hold, or its error would be multiplied by the altitude.
        let share = if before < 1.0 {
            (after.held() - before) / (1.0 - before)
        } else {
            share
        };
        after.with_metres(self.metres() + (height_m - self.metres()) * share)
    }

    /// The height that it is held at, if the generated ground has no say there.
    pub fn fixed_m(self) -> Option<f64> {
        (self.hold == u16::MAX).then(|| self.metres())
    }
}

/// The layer is saved as a picture for each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum)]
pub enum SculptPart {
    Metres,
    Hold,
    Clear,
}

impl SculptPart {
    /// The attribute of `<sculpt>` that names its picture.
    pub fn attribute(self) -> &'static str {
        match self {
            Self::Metres => "metres",
            Self::Hold => "hold",
            Self::Clear => "clear",
        }
    }
}

/// The parts that are not zero somewhere in an area.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SculptParts(u8);

impl SculptParts {
    pub fn contains(self, part: SculptPart) -> bool {
        self.0 & (1 << part as u8) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn moves_ground(self) -> bool {
        self.contains(SculptPart::Metres) || self.contains(SculptPart::Hold)
    }
}

impl From<Sculpt> for SculptParts {
    fn from(cell: Sculpt) -> Self {
        let [metres, hold, clear] =
            [cell.steps != 0, cell.hold != 0, cell.is_cleared].map(u8::from);
        Self(metres | hold << 1 | clear << 2)
    }
}

impl BitOr for SculptParts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Cell for Sculpt {
    type Tally = SculptParts;
    type Summary = SculptParts;

    fn tally(pixels: &Grid<Self>) -> Option<SculptParts> {
        let cells = pixels.cells();
        let parts = || {
            cells
                .iter()
                .fold(SculptParts::default(), |all, cell| all | (*cell).into())
        };
        cells.iter().any(|cell| *cell != cells[0]).then(parts)
    }

    fn summary(parts: &SculptParts) -> SculptParts {
        *parts
    }
}

impl SculptMap {
    pub fn parts(&self) -> SculptParts {
        self.summary_near(self.bounds())
    }

    /// The chunks that are not untouched.
    pub fn touched(&self) -> impl Iterator<Item = Region> {
        let places = self.places_in(self.bounds());
        let places = places.filter(|place| !self.chunk(*place).summary().is_empty());
        places.map(|place| self.chunk_region(place))
    }
}
