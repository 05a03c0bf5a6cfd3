//! Each number's name, default, limits and help, written once for the XML, the panels and the docs.

mod drainage;
pub mod place;

use std::ops::RangeInclusive;

pub use self::drainage::*;
use crate::foundation::HeightSpan;

/// One number in a description.
#[derive(Debug)]
pub struct Parameter {
    pub element: &'static str,
    pub attribute: &'static str,
    pub label: &'static str,
    /// What it does to the land.
    pub help: &'static str,
    pub default: f64,
    pub allowed: RangeInclusive<f64>,
    pub kind: Kind,
}

impl Parameter {
    /// The nearest value that is allowed.
    pub fn clamp(&self, value: f64) -> f64 {
        value.clamp(*self.allowed.start(), *self.allowed.end())
    }
}

/// What a number measures, which decides how it is read and shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Map pixels.
    Radius,
    /// 0 to 1 of the landscape's height span. Shown in metres, and clamped when read.
    Height,
    /// Four over the size of the largest features in map pixels. Shown as that size.
    NoiseScale,
    /// 0 to 1.
    Share,
    /// -1 to 1.
    Lean,
    /// Map pixels across.
    CellSize,
    /// A relative weight.
    Weight,
    Degrees,
    /// For each hectare.
    Density,
    /// Times the usual size.
    Factor,
    Metres,
    /// Square kilometres.
    Area,
    Percent,
    /// Map pixels from the north-west corner.
    Position,
    /// Any number. It only selects a different noise.
    Variation,
    /// Like a variation, but whole.
    Seed,
}

/// At a `scale` of 1, the first lattice cell of a noise is this many map pixels.
pub const NOISE_CELL_PX: f64 = 4.0;

const RADII: RangeInclusive<f64> = 0.0..=1000.0;
const ALTITUDES: RangeInclusive<f64> = -HeightSpan::LIMIT_M..=HeightSpan::LIMIT_M;
/// The whole numbers that an `f64` holds exactly.
const VARIATIONS: RangeInclusive<f64> = -9e15..=9e15;

pub const SMOOTHING: Parameter = Parameter {
    element: "equislandscape",
    attribute: "hfsmooth",
    label: "Smoothing",
    help: "Blurs all heights over this radius. More gives rounder, softer land, which erosion then cuts.",
    default: 0.0,
    allowed: RADII,
    kind: Kind::Radius,
};

pub const CELL_SIZE: Parameter = Parameter {
    element: "equislandscape",
    attribute: "cellsize",
    label: "Pixel size",
    help: "Metres from one map pixel to the next. More makes the world wider and its slopes gentler.",
    default: 10.0,
    allowed: 1e-6..=1e9,
    kind: Kind::Metres,
};

pub const MIN_HEIGHT: Parameter = Parameter {
    element: "equislandscape",
    attribute: "minheight",
    label: "World floor",
    help: "The lowest that any land can lie, or the bed of any water.",
    default: 0.0,
    allowed: ALTITUDES,
    kind: Kind::Metres,
};

pub const MAX_HEIGHT: Parameter = Parameter {
    element: "equislandscape",
    attribute: "maxheight",
    label: "Highest peak",
    help: "The world's ceiling: the highest that any land can reach. Every terrain stretches with it.",
    default: 800.0,
    allowed: ALTITUDES,
    kind: Kind::Metres,
};

pub const SEED: Parameter = Parameter {
    element: "equislandscape",
    attribute: "seed",
    label: "Seed",
    help: "Another number rerolls every hill, border and colour patch. The painting stays.",
    default: 0.0,
    allowed: VARIATIONS,
    kind: Kind::Seed,
};

pub const ORIGIN_X: Parameter = Parameter {
    element: "equislandscape",
    attribute: "originx",
    label: "Extend or crop",
    help: "Where the map's west edge lies in the noise. Cropping and extending set it, so that no hill moves.",
    default: 0.0,
    allowed: -1e9..=1e9,
    kind: Kind::Variation,
};

pub const ORIGIN_Y: Parameter = Parameter {
    attribute: "originy",
    help: "The same for its north edge.",
    ..ORIGIN_X
};

pub const BLEED: Parameter = Parameter {
    element: "edge",
    attribute: "bleed",
    label: "Blend",
    help: "How far its height and colour spread into its neighbours. More gives longer slopes.",
    default: 0.0,
    allowed: RADII,
    kind: Kind::Radius,
};

pub const CRUMBLE: Parameter = Parameter {
    element: "edge",
    attribute: "crumble",
    label: "Raggedness",
    help: "How far its borders wander from the painted line. The smaller value of two neighbours counts.",
    default: 0.0,
    allowed: RADII,
    kind: Kind::Radius,
};

pub const INTERLOCK: Parameter = Parameter {
    element: "edge",
    attribute: "interlock",
    label: "Interlock",
    help: "Breaks the blend of its colour into patches, like a tree line. 0 fades evenly.",
    default: 0.0,
    allowed: 0.0..=1.0,
    kind: Kind::Share,
};

pub const CLIFF: Parameter = Parameter {
    element: "edge",
    attribute: "cliff",
    label: "Cliff",
    help: "Keeps its own height right to its border and drops there, whatever lies beside it, even the sea.",
    default: 0.0,
    allowed: 0.0..=1.0,
    kind: Kind::Share,
};

pub const APRON: Parameter = Parameter {
    attribute: "apron",
    label: "Landward slope",
    help: "Turns the cliff into a slope over its blend where it meets dry land. At water it stays sheer.",
    ..CLIFF
};

pub const FOLLOW: Parameter = Parameter {
    element: "terrain",
    attribute: "follow",
    label: "Levelling",
    help: "Evens out the ground beneath it over this radius: a little for a smooth road, a lot for a flat site.",
    default: 0.0,
    allowed: RADII,
    kind: Kind::Radius,
};

pub const WATER_LEVEL: Parameter = Parameter {
    element: "water",
    attribute: "level",
    label: "Sea level",
    help: "The height of the surface of a sea. Lakes and rivers find their own.",
    default: 0.0,
    allowed: ALTITUDES,
    kind: Kind::Metres,
};

pub const WATER_DEPTH: Parameter = Parameter {
    element: "water",
    attribute: "depth",
    label: "Depth",
    help: "How far its bed lies below the surface, away from the shore.",
    default: 0.0,
    allowed: 0.0..=1e9,
    kind: Kind::Metres,
};

pub const WATER_SHELF: Parameter = Parameter {
    element: "water",
    attribute: "shelf",
    label: "Shallows",
    help: "How far from the shore it reaches its depth. 0 chooses for you.",
    default: 0.0,
    allowed: RADII,
    kind: Kind::Radius,
};

pub const HEIGHT_SCALE: Parameter = Parameter {
    element: "height",
    attribute: "scale",
    label: "Feature size",
    help: "How wide its hills and hollows are. 0 makes it flat.",
    default: 1.0,
    allowed: 0.0..=1e6,
    kind: Kind::NoiseScale,
};

pub const HEIGHT_BOTTOM: Parameter = Parameter {
    element: "height",
    attribute: "bottom",
    label: "Lowest point",
    help: "The floor of its deepest hollows.",
    default: 0.0,
    allowed: 0.0..=1.0,
    kind: Kind::Height,
};

pub const HEIGHT_TOP: Parameter = Parameter {
    element: "height",
    attribute: "top",
    label: "Highest point",
    help: "The top of its highest peaks. At the lowest point, the terrain is flat.",
    default: 1.0,
    allowed: 0.0..=1.0,
    kind: Kind::Height,
};

pub const HEIGHT_OFFSET: Parameter = Parameter {
    element: "height",
    attribute: "offset",
    label: "Variation",
    help: "Another number moves its hills and hollows elsewhere.",
    default: 0.0,
    allowed: VARIATIONS,
    kind: Kind::Variation,
};

pub const ROUGHNESS: Parameter = Parameter {
    element: "height",
    attribute: "roughness",
    label: "Roughness",
    help: "How strong its small bumps are against its large ones.",
    default: 0.5,
    allowed: 0.0..=1.0,
    kind: Kind::Share,
};

pub const RISE: Parameter = Parameter {
    element: "height",
    attribute: "rise",
    label: "Rise",
    help: "It climbs to its full height over this distance from the sea or lower ground, so a stroke becomes a range. 0 is off.",
    default: 0.0,
    allowed: RADII,
    kind: Kind::Radius,
};

pub const EROSION: Parameter = Parameter {
    element: "height",
    attribute: "erosion",
    label: "Erosion",
    help: "Cuts branching gullies and ridges down its slopes.",
    default: 0.0,
    allowed: 0.0..=1.0,
    kind: Kind::Share,
};

pub const IMAGE_MIN: Parameter = Parameter {
    element: "height",
    attribute: "min",
    label: "Lowest",
    help: "The metres that an image's black stands for.",
    default: 0.0,
    allowed: ALTITUDES,
    kind: Kind::Metres,
};

pub const IMAGE_MAX: Parameter = Parameter {
    attribute: "max",
    label: "Highest",
    help: "The metres that an image's white stands for.",
    ..IMAGE_MIN
};

pub const IMAGE_STRETCH: Parameter = Parameter {
    element: "height",
    attribute: "stretch",
    label: "Stretch",
    help: "Multiplies an image's metres.",
    default: 1.0,
    allowed: 0.0..=1e9,
    kind: Kind::Weight,
};

pub const IMAGE_OFFSET: Parameter = Parameter {
    attribute: "lift",
    label: "Lift",
    help: "Metres added to an image, after its stretch.",
    ..IMAGE_MIN
};

pub const PATCH_SCALE: Parameter = Parameter {
    element: "noisycolour",
    attribute: "scale",
    label: "Patch size",
    help: "How wide the patches of the two colours are. 0 mixes them evenly.",
    ..HEIGHT_SCALE
};

pub const PATCH_WEIGHT: Parameter = Parameter {
    element: "noisycolour",
    attribute: "weight",
    label: "Balance",
    help: "The share of the second colour: none of it at one end, nothing else at the other.",
    default: 0.5,
    allowed: 0.0..=1.0,
    kind: Kind::Share,
};

pub const PATCH_OFFSET: Parameter = Parameter {
    element: "noisycolour",
    help: "Another number moves the patches elsewhere.",
    ..HEIGHT_OFFSET
};

pub const RANGE_BOTTOM: Parameter = Parameter {
    element: "range",
    label: "From",
    help: "The height where this colour starts. It fades across an overlap or a gap with the range below.",
    ..HEIGHT_BOTTOM
};

pub const RANGE_TOP: Parameter = Parameter {
    element: "range",
    label: "Up to",
    help: "The height where this colour ends. It fades across an overlap or a gap with the range above.",
    ..HEIGHT_TOP
};

pub const SLOPE_BOTTOM: Parameter = Parameter {
    element: "range",
    attribute: "bottom",
    label: "From",
    help: "The slope in degrees where this colour starts.",
    default: 0.0,
    allowed: 0.0..=90.0,
    kind: Kind::Degrees,
};

pub const SLOPE_TOP: Parameter = Parameter {
    element: "range",
    attribute: "top",
    label: "Up to",
    help: "The slope in degrees where this colour ends.",
    default: 90.0,
    allowed: 0.0..=90.0,
    kind: Kind::Degrees,
};

pub const RANGE_GULLIES: Parameter = Parameter {
    element: "range",
    attribute: "gullies",
    label: "Gullies",
    help: "Above 0 it reaches further along eroded gullies, as snow does; below 0 along ridges, as rock does.",
    default: 0.0,
    allowed: -1.0..=1.0,
    kind: Kind::Lean,
};

pub const RANGE_RAGGED: Parameter = Parameter {
    element: "range",
    attribute: "ragged",
    label: "Ragged edge",
    help: "Breaks up the line where it starts.",
    default: 0.0,
    allowed: 0.0..=1.0,
    kind: Kind::Share,
};

pub const CELLS_SIZE: Parameter = Parameter {
    element: "weightedcolour",
    attribute: "size",
    label: "Cell size",
    help: "How wide each cell is.",
    default: 1.0,
    allowed: 0.1..=1000.0,
    kind: Kind::CellSize,
};

pub const CELLS_OFFSET: Parameter = Parameter {
    element: "weightedcolour",
    help: "Another number draws the cells anew.",
    ..HEIGHT_OFFSET
};

pub const COLOUR_WEIGHT: Parameter = Parameter {
    element: "colour",
    attribute: "weight",
    label: "Odds",
    help: "How often a cell draws this colour, against the others.",
    default: 1.0,
    allowed: 0.0..=1e9,
    kind: Kind::Weight,
};

pub const DENSITY: Parameter = Parameter {
    element: "scatter",
    attribute: "density",
    label: "Density",
    help: "How many stand on each hectare, which is 100 m by 100 m.",
    default: 0.0,
    allowed: 0.0..=100_000.0,
    kind: Kind::Density,
};

const MIN_SCALE: Parameter = Parameter {
    element: "scatter",
    attribute: "minscale",
    label: "Smallest",
    help: "Each object draws a scale from this up to the largest.",
    default: 0.8,
    allowed: 0.001..=1000.0,
    kind: Kind::Factor,
};

/// The two ends of a scatter's heights, slopes, scales, wetness, sediment and aspect.
pub const SCATTER_LIMITS: [[&Parameter; 2]; 6] = [
    [
        &Parameter {
            element: "scatter",
            label: "Lowest ground",
            help: "None stands below this height.",
            ..HEIGHT_BOTTOM
        },
        &Parameter {
            element: "scatter",
            label: "Highest ground",
            help: "None stands above this height, as with a tree line.",
            ..HEIGHT_TOP
        },
    ],
    [
        &Parameter {
            element: "scatter",
            attribute: "minslope",
            label: "Gentlest slope",
            help: "None stands on ground that is flatter than this.",
            ..SLOPE_BOTTOM
        },
        &Parameter {
            element: "scatter",
            attribute: "maxslope",
            label: "Steepest slope",
            help: "None stands on ground that is steeper than this.",
            ..SLOPE_TOP
        },
    ],
    [
        &MIN_SCALE,
        &Parameter {
            attribute: "maxscale",
            label: "Largest",
            help: "Each object draws a scale from the smallest up to this.",
            default: 1.2,
            ..MIN_SCALE
        },
    ],
    WETNESS_LIMITS,
    SEDIMENT_LIMITS,
    ASPECT_LIMITS,
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_parameter_as_it_is_here() {
        let manual = include_str!("../../../docs/format.md");
        let root = [
            SMOOTHING, CELL_SIZE, MIN_HEIGHT, MAX_HEIGHT, SEED, ORIGIN_X, ORIGIN_Y,
        ];
        let terrain = [
            FOLLOW,
            WATER_LEVEL,
            WATER_DEPTH,
            WATER_SHELF,
            BLEED,
            CRUMBLE,
            INTERLOCK,
            CLIFF,
            APRON,
            TROUGH,
            ROUGHNESS,
            RISE,
            EROSION,
            HEIGHT_SCALE,
            HEIGHT_BOTTOM,
            HEIGHT_TOP,
            HEIGHT_OFFSET,
            IMAGE_STRETCH,
            IMAGE_OFFSET,
        ];
        let texture = [
            PATCH_SCALE,
            PATCH_WEIGHT,
            PATCH_OFFSET,
            RANGE_BOTTOM,
            RANGE_TOP,
            SLOPE_BOTTOM,
            SLOPE_TOP,
            RANGE_GULLIES,
            RANGE_RAGGED,
            CELLS_SIZE,
            CELLS_OFFSET,
            COLOUR_WEIGHT,
        ];
        let places = {
            use place::*;
            [
                PATH_WIDTH,
                MAX_GRADE,
                POINT_HEIGHT,
                POINT_WIDTH,
                BANK,
                ROTATION,
                SCALE,
                OBJECT_HEIGHT,
                LAKE_LEVEL,
            ]
        };
        let row = |of: &Parameter| {
            let (element, attribute, label, help) = (of.element, of.attribute, of.label, of.help);
            let default = match (element, attribute) {
                ("range", "bottom" | "top")
                | (_, "density" | "catchment")
                | ("path", "width")
                | ("lake", _) => "required".to_owned(),
                (_, "maxgrade" | "height" | "width") => "none".to_owned(),
                _ => of.default.to_string(),
            };
            let allowed = format!("{} to {}", of.allowed.start(), of.allowed.end())
                .replace("000000000000000", "e15")
                .replace("000000000", "e9");
            format!("| `{element}` | `{attribute}` | {default} | {allowed} | {label} | {help} |")
        };
        let missing: Vec<String> = (root.iter().chain(&terrain).chain(&texture))
            .chain([
                &DENSITY,
                &DRAINAGE,
                &HARDNESS,
                &VALLEYS,
                &CATCHMENT,
                &RANGE_SHADE,
                &SHARE_BOTTOM,
                &SHARE_TOP,
                &SCATTER_GULLIES,
                &THINNING,
            ])
            .chain(&places)
            .chain(SCATTER_LIMITS.into_iter().flatten())
            .map(row)
            .filter(|row| !manual.contains(row))
            .collect();
        let missing = missing.join("\n");
        assert!(missing.is_empty(), "docs/format.md lacks:\n{missing}");
    }
}
