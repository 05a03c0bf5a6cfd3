//! The numbers of running water, and of the colours and objects that follow it.

use super::{EROSION, Kind, Parameter, RANGE_GULLIES};

pub const DRAINAGE: Parameter = Parameter {
    attribute: "drainage",
    label: "Drainage",
    help: "How far running water reshapes it into valleys, ridges and plains.",
    ..EROSION
};

pub const HARDNESS: Parameter = Parameter {
    attribute: "hardness",
    label: "Rock hardness",
    help: "With drainage, hard rock stands in long, steep slopes and crags. Soft rock wears into many rounded spurs.",
    default: 0.5,
    ..EROSION
};

pub const TROUGH: Parameter = Parameter {
    element: "edge",
    attribute: "trough",
    label: "Trough",
    help: "Drainage gives this cover a valley of its own, with a smooth and gentle floor, as a glacier has.",
    ..EROSION
};

pub const VALLEYS: Parameter = Parameter {
    element: "equislandscape",
    attribute: "valleys",
    label: "Valley size",
    help: "About how far apart drainage cuts its large valleys.",
    default: 200.0,
    allowed: 16.0..=4000.0,
    kind: Kind::CellSize,
};

pub const CATCHMENT: Parameter = Parameter {
    element: "streams",
    attribute: "catchment",
    label: "Catchment",
    help: "A stream starts where this many square kilometres drain through. Less gives more streams.",
    default: 1.0,
    allowed: 1e-6..=1e7,
    kind: Kind::Area,
};

pub const RANGE_SHADE: Parameter = Parameter {
    attribute: "shade",
    label: "Shade",
    help: "Above 0 it reaches further on slopes that face north, as snow does; below 0 on those that face south.",
    ..RANGE_GULLIES
};

/// The ends of a range of wetness, sediment or aspect.
pub const SHARE_BOTTOM: Parameter = Parameter {
    element: "range",
    attribute: "bottom",
    label: "From",
    help: "The wetness, sediment or aspect where this colour starts.",
    ..EROSION
};

pub const SHARE_TOP: Parameter = Parameter {
    attribute: "top",
    label: "Up to",
    help: "The wetness, sediment or aspect where this colour ends.",
    default: 1.0,
    ..SHARE_BOTTOM
};

pub const SCATTER_GULLIES: Parameter = Parameter {
    element: "scatter",
    help: "Below 0 they stand higher up in gullies, as trees do; above 0 on ridges.",
    ..RANGE_GULLIES
};

pub const THINNING: Parameter = Parameter {
    element: "scatter",
    attribute: "thinning",
    label: "Thin out uphill",
    help: "The upper share of their heights over which they thin out to none.",
    ..EROSION
};

const fn limit(
    attribute: &'static str,
    label: &'static str,
    help: &'static str,
    default: f64,
) -> Parameter {
    Parameter {
        element: "scatter",
        attribute,
        label,
        help,
        default,
        ..EROSION
    }
}

pub const WETNESS_LIMITS: [&Parameter; 2] = [
    &limit(
        "minwetness",
        "Driest ground",
        "None stands on ground that is drier than this.",
        0.0,
    ),
    &limit(
        "maxwetness",
        "Wettest ground",
        "None stands on ground that is wetter than this.",
        1.0,
    ),
];

pub const SEDIMENT_LIMITS: [&Parameter; 2] = [
    &limit(
        "minsediment",
        "Least sediment",
        "None stands on ground with less scree, silt or sand than this.",
        0.0,
    ),
    &limit(
        "maxsediment",
        "Most sediment",
        "None stands on ground with more scree, silt or sand than this.",
        1.0,
    ),
];

pub const ASPECT_LIMITS: [&Parameter; 2] = [
    &limit(
        "minaspect",
        "Sunniest side",
        "None stands on a sunnier side than this: the least faces south, and the most north.",
        0.0,
    ),
    &limit(
        "maxaspect",
        "Shadiest side",
        "None stands on a shadier side than this.",
        1.0,
    ),
];
