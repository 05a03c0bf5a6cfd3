//! The numbers of paths, placed objects and lake levels.

use std::ops::RangeInclusive;

use super::{ALTITUDES, Kind, Parameter};

/// Wide enough for what a crop leaves outside the map.
const POSITIONS: RangeInclusive<f64> = -65_536.0..=65_536.0;
const WIDTHS: RangeInclusive<f64> = 0.01..=100_000.0;

pub const X: Parameter = Parameter {
    element: "point",
    attribute: "x",
    label: "East",
    help: "How far it is from the map's west edge.",
    default: 0.0,
    allowed: POSITIONS,
    kind: Kind::Position,
};

pub const Y: Parameter = Parameter {
    element: "point",
    attribute: "y",
    label: "South",
    help: "How far it is from the map's north edge.",
    default: 0.0,
    allowed: POSITIONS,
    kind: Kind::Position,
};

pub const PATH_WIDTH: Parameter = Parameter {
    element: "path",
    attribute: "width",
    label: "Width",
    help: "Metres from edge to edge. A river is this wide at its mouth, and narrower upstream.",
    default: 6.0,
    allowed: WIDTHS,
    kind: Kind::Metres,
};

pub const MAX_GRADE: Parameter = Parameter {
    element: "path",
    attribute: "maxgrade",
    label: "Grade limit",
    help: "The steepest that a road may be, in percent. It cuts and fills to keep within that.",
    default: 10.0,
    allowed: 0.0..=1000.0,
    kind: Kind::Percent,
};

pub const POINT_HEIGHT: Parameter = Parameter {
    element: "point",
    attribute: "height",
    label: "Height",
    help: "The height in metres at this point. With none, the path follows the ground.",
    default: 0.0,
    allowed: ALTITUDES,
    kind: Kind::Metres,
};

pub const POINT_WIDTH: Parameter = Parameter {
    element: "point",
    attribute: "width",
    label: "Width here",
    help: "The width in metres at this point, in place of the path's.",
    default: 6.0,
    allowed: WIDTHS,
    kind: Kind::Metres,
};

pub const BANK: Parameter = Parameter {
    element: "point",
    attribute: "bank",
    label: "Bank",
    help: "Degrees that a road leans: above 0 its right side is down, going from its first point.",
    default: 0.0,
    allowed: -80.0..=80.0,
    kind: Kind::Degrees,
};

pub const ROTATION: Parameter = Parameter {
    element: "object",
    attribute: "rotation",
    label: "Rotation",
    help: "Degrees about the upright, anticlockwise from above.",
    default: 0.0,
    allowed: -360.0..=360.0,
    kind: Kind::Degrees,
};

pub const SCALE: Parameter = Parameter {
    element: "object",
    attribute: "scale",
    label: "Scale",
    help: "Times its usual size.",
    default: 1.0,
    allowed: 0.001..=1000.0,
    kind: Kind::Factor,
};

pub const OBJECT_HEIGHT: Parameter = Parameter {
    element: "object",
    attribute: "height",
    label: "Height",
    help: "The height of its foot in metres. With none, it stands on the ground.",
    default: 0.0,
    allowed: ALTITUDES,
    kind: Kind::Metres,
};

pub const LAKE_LEVEL: Parameter = Parameter {
    element: "lake",
    attribute: "level",
    label: "Lake level",
    help: "The height of this lake's surface in metres. Its banks rise or fall to meet it.",
    default: 0.0,
    allowed: ALTITUDES,
    kind: Kind::Metres,
};

pub const ROADSIDE: Parameter = Parameter {
    element: "scatter",
    attribute: "roadside",
    label: "Along roads",
    help: "Above 0, they line the roads at this distance from the edge, and face them. Far from any road, they are scattered as usual.",
    default: 0.0,
    allowed: 0.0..=50.0,
    kind: Kind::Metres,
};

pub const MATERIAL_SIZE: Parameter = Parameter {
    element: "material",
    attribute: "size",
    label: "Picture size",
    help: "The metres of ground that one picture covers before it repeats.",
    default: 4.0,
    allowed: 0.05..=1000.0,
    kind: Kind::Metres,
};
