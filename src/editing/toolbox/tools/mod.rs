//! The tools, one file each.

mod brush;
mod clear;
mod curve;
mod ellipse;
mod eraser;
mod fill;
mod flatten;
mod lasso;
mod line;
mod lock;
mod lower;
mod measure;
mod mix;
mod picker;
mod place;
mod raise;
mod ramp;
mod rectangle;
mod restore;
mod route;
pub mod select;
pub mod set_height;
mod smooth;

use super::setting::STEADINESS;
use super::spec::{Control, Family, Spec};

/// In the order of the tool strip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum Tool {
    #[default]
    Brush,
    Mix,
    Eraser,
    Line,
    Curve,
    Rectangle,
    Ellipse,
    Lasso,
    Fill,
    Raise,
    Lower,
    Smooth,
    Flatten,
    Ramp,
    SetHeight,
    Lock,
    Restore,
    Route,
    Place,
    Clear,
    Select,
    Picker,
    Measure,
}

impl Tool {
    pub fn spec(self) -> &'static Spec {
        match self {
            Self::Brush => &brush::SPEC,
            Self::Mix => &mix::SPEC,
            Self::Eraser => &eraser::SPEC,
            Self::Line => &line::SPEC,
            Self::Curve => &curve::SPEC,
            Self::Rectangle => &rectangle::SPEC,
            Self::Ellipse => &ellipse::SPEC,
            Self::Lasso => &lasso::SPEC,
            Self::Fill => &fill::SPEC,
            Self::Raise => &raise::SPEC,
            Self::Lower => &lower::SPEC,
            Self::Smooth => &smooth::SPEC,
            Self::Flatten => &flatten::SPEC,
            Self::Ramp => &ramp::SPEC,
            Self::SetHeight => &set_height::SPEC,
            Self::Lock => &lock::SPEC,
            Self::Restore => &restore::SPEC,
            Self::Route => &route::SPEC,
            Self::Place => &place::SPEC,
            Self::Clear => &clear::SPEC,
            Self::Select => &select::SPEC,
            Self::Picker => &picker::SPEC,
            Self::Measure => &measure::SPEC,
        }
    }

    /// The tools of its family, in their order.
    pub fn relatives(self) -> impl Iterator<Item = Self> {
        let all = <Self as strum::VariantArray>::VARIANTS.iter().copied();
        all.filter(move |other| other.spec().family == self.spec().family)
    }

    /// The tool whose button in the strip stands for it.
    pub fn in_strip(self) -> Self {
        self.relatives()
            .next()
            .filter(|_| self.spec().family != Family::Paint)
            .unwrap_or(self)
    }

    /// Whether it edits the sculpt layer, which is then worth showing.
    pub fn shows_sculpting(self) -> bool {
        self.spec().family == Family::Sculpt || self == Self::Clear
    }

    pub fn uses(self, control: Control) -> bool {
        self.spec().controls.contains(&control)
    }

    /// A freehand tool gets every pointer event, not only each frame's last.
    pub fn is_freehand(self) -> bool {
        self.uses(Control::Number(&STEADINESS))
    }
}
