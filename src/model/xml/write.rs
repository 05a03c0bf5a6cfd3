//! From a description to text, always laid out the same way.

use quick_xml::escape::escape;

use super::ROOT;
use crate::model::parameter::{self, Parameter};
use crate::model::{Colour, Description, Edge, Height, Markup, Terrain, Texture};

pub fn write(description: &Description, map_reference: &str) -> String {
    let mut attributes = vec![
        text("terrainmap", map_reference),
        number(&parameter::SMOOTHING, description.smoothing_px),
    ];
    // Our additions are left out at their defaults, so that a classic file stays classic.
    let additions = [
        (&parameter::CELL_SIZE, description.cell_size_m),
        (&parameter::MIN_HEIGHT, description.span.min_m),
        (&parameter::MAX_HEIGHT, description.span.max_m),
        (&parameter::SEED, description.seed as f64),
    ];
    for (parameter, value) in additions {
        if value.total_cmp(&parameter.default).is_ne() {
            attributes.push(number(parameter, value));
        }
    }
    let terrains: Lines = description.terrains.iter().flat_map(terrain).collect();
    let mut lines = vec![r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned()];
    lines.extend(element(ROOT, &attributes, &terrains, &description.markup));
    lines.extend_from_slice(&description.epilogue);
    lines.join("\n") + "\n"
}

/// Kept markup is one entry however many lines it has, so only its first line is ever indented.
type Lines = Vec<String>;

fn terrain(terrain: &Terrain) -> Lines {
    let Terrain { edge, height, .. } = terrain;
    let mut parts = Lines::new();
    if *edge != Edge::default() {
        let attributes = [
            number(&parameter::BLEED, edge.bleed_px),
            number(&parameter::CRUMBLE, edge.crumble_px),
        ];
        parts.extend(element("edge", &attributes, &[], &edge.markup));
    }
    if *height != Height::default() {
        let attributes = [
            number(&parameter::HEIGHT_SCALE, height.scale),
            number(&parameter::HEIGHT_BOTTOM, height.bottom),
            number(&parameter::HEIGHT_TOP, height.top),
            number(&parameter::HEIGHT_OFFSET, height.offset),
        ];
        parts.extend(element("height", &attributes, &[], &height.markup));
    }
    parts.extend(terrain.texture.iter().flat_map(texture));
    let attributes = [
        text("name", &terrain.name),
        text("mapcolour", &terrain.map_colour.to_string()),
    ];
    element("terrain", &attributes, &parts, &terrain.markup)
}

fn texture(shown: &Texture) -> Lines {
    match shown {
        Texture::Plain(plain) => colour(plain),
        Texture::Noisy(noisy) => {
            let attributes = [
                number(&parameter::PATCH_SCALE, noisy.scale),
                number(&parameter::PATCH_WEIGHT, noisy.weight),
                number(&parameter::PATCH_OFFSET, noisy.offset),
            ];
            let colours: Lines = noisy.colours.iter().flat_map(colour).collect();
            element("noisycolour", &attributes, &colours, &noisy.markup)
        }
        Texture::HeightBased(by_height) => {
            let ranges = by_height.ranges.iter().flat_map(|range| {
                let attributes = [
                    number(&parameter::RANGE_BOTTOM, range.bottom),
                    number(&parameter::RANGE_TOP, range.top),
                ];
                element(
                    "range",
                    &attributes,
                    &texture(&range.texture),
                    &range.markup,
                )
            });
            element(
                "heightbasedcolour",
                &[],
                &ranges.collect::<Lines>(),
                &by_height.markup,
            )
        }
    }
}

fn colour(colour: &Colour) -> Lines {
    element(
        "colour",
        &[text("value", &colour.value.to_string())],
        &[],
        &colour.markup,
    )
}

fn element(name: &str, attributes: &[String], children: &[String], markup: &Markup) -> Lines {
    let mut opening = format!("<{name}");
    for attribute in attributes.iter().chain(&markup.attributes) {
        opening.push(' ');
        opening.push_str(attribute);
    }
    let mut lines = markup.before.clone();
    if children.is_empty() && markup.closing.is_empty() {
        lines.push(opening + " />");
    } else {
        lines.push(opening + ">");
        lines.extend(
            children
                .iter()
                .chain(&markup.closing)
                .map(|line| format!("    {line}")),
        );
        lines.push(format!("</{name}>"));
    }
    match &markup.wrapper {
        Some(wrapper) => element("texture", &[], &lines, wrapper),
        None => lines,
    }
}

fn number(parameter: &Parameter, value: f64) -> String {
    // Adding zero turns -0 into 0.
    format!("{}=\"{}\"", parameter.attribute, value + 0.0)
}

fn text(name: &str, value: &str) -> String {
    // XML has no way to write the other control characters.
    let is_legal = |c: &char| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
    let legal: String = value.chars().filter(is_legal).collect();
    let escaped = escape(legal)
        .replace('\t', "&#9;")
        .replace('\n', "&#10;")
        .replace('\r', "&#13;");
    format!("{name}=\"{escaped}\"")
}
