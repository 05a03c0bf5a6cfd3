//! The tools, one file each.

mod brush;
mod curve;
mod ellipse;
mod eraser;
mod fill;
mod lasso;
mod line;
mod measure;
mod mix;
mod picker;
mod rectangle;
pub mod select;

use super::setting::STEADINESS;
use super::spec::{Control, Spec};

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
            Self::Select => &select::SPEC,
            Self::Picker => &picker::SPEC,
            Self::Measure => &measure::SPEC,
        }
    }

    pub fn uses(self, control: Control) -> bool {
        self.spec().controls.contains(&control)
    }

    /// A freehand tool gets every pointer event, not only each frame's last.
    pub fn is_freehand(self) -> bool {
        self.uses(Control::Number(&STEADINESS))
    }
}
