//! Each number's name, default, limits and help, written once for the XML, the panels and the docs.

use std::ops::RangeInclusive;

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
    Metres,
    /// Any number; only whether it differs matters.
    Variation,
    /// Like a variation, but whole.
    Seed,
}

/// At a `scale` of 1, the first lattice cell of a noise is this many map pixels.
pub const NOISE_CELL_PX: f64 = 4.0;

const RADII: RangeInclusive<f64> = 0.0..=1000.0;
const ALTITUDES: RangeInclusive<f64> = -1e9..=1e9;
/// The whole numbers that an `f64` holds exactly.
const VARIATIONS: RangeInclusive<f64> = -9e15..=9e15;

pub const SMOOTHING: Parameter = Parameter {
    element: "equislandscape",
    attribute: "hfsmooth",
    label: "Smoothing",
    help: "Blurs all heights over this radius. More gives rounder, softer land.",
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
    help: "The lowest that any land can lie. Every terrain stretches with it.",
    default: 0.0,
    allowed: ALTITUDES,
    kind: Kind::Metres,
};

pub const MAX_HEIGHT: Parameter = Parameter {
    element: "equislandscape",
    attribute: "maxheight",
    label: "World ceiling",
    help: "The highest that any land can reach. Every terrain stretches with it.",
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

pub const BLEED: Parameter = Parameter {
    element: "edge",
    attribute: "bleed",
    label: "Blend",
    help: "How far its height and colour spread into its neighbours. 0 is a cliff; more gives long slopes.",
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_parameter_as_it_is_here() {
        let manual = include_str!("../../docs/format.md");
        let root = [SMOOTHING, CELL_SIZE, MIN_HEIGHT, MAX_HEIGHT, SEED];
        let terrain = [
            BLEED,
            CRUMBLE,
            HEIGHT_SCALE,
            HEIGHT_BOTTOM,
            HEIGHT_TOP,
            HEIGHT_OFFSET,
        ];
        let texture = [
            PATCH_SCALE,
            PATCH_WEIGHT,
            PATCH_OFFSET,
            RANGE_BOTTOM,
            RANGE_TOP,
        ];
        let missing: Vec<String> = (root.iter().chain(&terrain).chain(&texture))
            .map(
                |Parameter {
                     element,
                     attribute,
                     label,
                     help,
                     default,
                     allowed,
                     ..
                 }| {
                    let default = if *element == "range" {
                        "required".to_owned()
                    } else {
                        default.to_string()
                    };
                    let allowed = format!("{} to {}", allowed.start(), allowed.end());
                    let allowed = allowed
                        .replace("000000000000000", "e15")
                        .replace("000000000", "e9");
                    format!(
                        "| `{element}` | `{attribute}` | {default} | {allowed} | {label} | {help} |"
                    )
                },
            )
            .filter(|row| !manual.contains(row))
            .collect();
        assert!(
            missing.is_empty(),
            "docs/format.md lacks:\n{}",
            missing.join("\n")
        );
    }
}
