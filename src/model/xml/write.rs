//! From a description to text, always laid out the same way.

use quick_xml::escape::escape;

use super::{MapNames, ROOT};
use crate::model::parameter::{self, Parameter};
use crate::model::{
    Colour, Description, Edge, Height, Markup, Measure, Ranged, Scatter, Terrain, TerrainKind,
    Texture, Weighted,
};

pub fn write(description: &Description, maps: &MapNames) -> String {
    // An older program must refuse a file that it would build other land from, and no other file.
    let mut images = description
        .terrains
        .iter()
        .flat_map(|terrain| &terrain.height.image);
    let is_version_2 = images.any(|image| image.file.options.needs_version_2());
    let mut attributes = Vec::from_iter(is_version_2.then(|| text("version", "2")));
    attributes.push(text("terrainmap", &maps.shown));
    attributes.extend(maps.ground.iter().map(|ground| text("groundmap", ground)));
    attributes.push(number(&parameter::SMOOTHING, description.smoothing_px));
    attributes.extend(additions([
        (&parameter::CELL_SIZE, description.cell_size_m),
        (&parameter::MIN_HEIGHT, description.span.min_m),
        (&parameter::MAX_HEIGHT, description.span.max_m),
        (&parameter::SEED, description.seed as f64),
        (&parameter::ORIGIN_X, description.origin_px[0]),
        (&parameter::ORIGIN_Y, description.origin_px[1]),
    ]));
    let mut children: Lines = description
        .terrains
        .iter()
        .flat_map(|each| terrain(each, maps))
        .collect();
    if let Some(settings) = &description.export {
        children.extend(element(
            "export",
            &super::export::attributes(settings),
            &[],
            &settings.markup,
        ));
    }
    let mut lines = vec![r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned()];
    lines.extend(element(ROOT, &attributes, &children, &description.markup));
    lines.extend_from_slice(&description.epilogue);
    lines.join("\n") + "\n"
}

/// Kept markup is one entry however many lines it has, so only its first line is ever indented.
type Lines = Vec<String>;

fn terrain(terrain: &Terrain, maps: &MapNames) -> Lines {
    let mut attributes = vec![
        text("name", &terrain.name),
        text("mapcolour", &terrain.map_colour.to_string()),
    ];
    let mut parts = Lines::new();
    match &terrain.kind {
        TerrainKind::Ground => {}
        TerrainKind::Cover { follow_px } => {
            attributes.push(text("cover", "true"));
            attributes.extend(additions([(&parameter::FOLLOW, *follow_px)]));
        }
        TerrainKind::Water(water) => {
            let mut attributes = vec![text("kind", water.kind.into())];
            attributes.extend(additions([
                (&parameter::WATER_LEVEL, water.level_m),
                (&parameter::WATER_DEPTH, water.depth_m),
                (&parameter::WATER_SHELF, water.shelf_px),
            ]));
            parts.extend(element("water", &attributes, &[], &water.markup));
        }
    }
    if terrain.edge != Edge::default() {
        parts.extend(edge(&terrain.edge));
    }
    if terrain.height != Height::default() {
        parts.extend(height(&terrain.height, maps));
    }
    parts.extend(terrain.texture.iter().flat_map(texture));
    parts.extend(terrain.scatters.iter().flat_map(scatter));
    attributes.extend(terrain.material.iter().map(|name| text("material", name)));
    element("terrain", &attributes, &parts, &terrain.markup)
}

fn scatter(scatter: &Scatter) -> Lines {
    let mut attributes = vec![
        text("name", &scatter.name),
        number(&parameter::DENSITY, scatter.per_hectare),
    ];
    for ([lower, upper], [least, most]) in
        parameter::SCATTER_LIMITS.into_iter().zip(scatter.limits())
    {
        attributes.extend(additions([(lower, least), (upper, most)]));
    }
    attributes.extend(scatter.shape.map(|shape| text("figure", shape.into())));
    element("scatter", &attributes, &[], &scatter.markup)
}

fn edge(edge: &Edge) -> Lines {
    let mut attributes = vec![
        number(&parameter::BLEED, edge.bleed_px),
        number(&parameter::CRUMBLE, edge.crumble_px),
    ];
    attributes.extend(additions([(&parameter::INTERLOCK, edge.interlock)]));
    element("edge", &attributes, &[], &edge.markup)
}

fn height(height: &Height, maps: &MapNames) -> Lines {
    let classic = [
        (&parameter::HEIGHT_SCALE, height.scale),
        (&parameter::HEIGHT_BOTTOM, height.bottom),
        (&parameter::HEIGHT_TOP, height.top),
        (&parameter::HEIGHT_OFFSET, height.offset),
    ];
    let mut attributes: Vec<String> = match &height.image {
        Some(image) => {
            let named = maps.images.iter().find(|(file, _)| *file == image.file);
            super::image::attributes(image, named.map_or("", |(_, name)| name))
                .into_iter()
                .chain(additions(classic))
                .collect()
        }
        None => classic
            .map(|(parameter, value)| number(parameter, value))
            .into(),
    };
    attributes.extend(height.is_on_image.then(|| text("onimage", "true")));
    attributes.extend(added_word("shape", height.shape));
    attributes.extend(additions([
        (&parameter::ROUGHNESS, height.roughness),
        (&parameter::RISE, height.rise_px),
        (&parameter::EROSION, height.erosion),
    ]));
    element("height", &attributes, &[], &height.markup)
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
        Texture::Ranged(ranges) => ranged(ranges),
        Texture::Weighted(cells) => weighted(cells),
    }
}

fn ranged(ranged: &Ranged) -> Lines {
    let [bottom, top] = ranged.measure.ends();
    let lines = ranged.ranges.iter().flat_map(|range| {
        let mut attributes = vec![number(bottom, range.bottom), number(top, range.top)];
        attributes.extend(additions([
            (&parameter::RANGE_GULLIES, range.gullies),
            (&parameter::RANGE_RAGGED, range.ragged),
        ]));
        attributes.extend(range.material.iter().map(|name| text("material", name)));
        element(
            "range",
            &attributes,
            &texture(&range.texture),
            &range.markup,
        )
    });
    let name = match ranged.measure {
        Measure::Height => "heightbasedcolour",
        Measure::Slope => "slopebasedcolour",
    };
    element(name, &[], &lines.collect::<Lines>(), &ranged.markup)
}

fn weighted(weighted: &Weighted) -> Lines {
    let mut attributes = Vec::from_iter(added_word("pattern", weighted.pattern));
    attributes.extend(additions([
        (&parameter::CELLS_SIZE, weighted.size_px),
        (&parameter::CELLS_OFFSET, weighted.offset),
    ]));
    let colours = weighted.colours.iter().flat_map(|entry| {
        let attributes = [
            text("value", &entry.colour.value.to_string()),
            number(&parameter::COLOUR_WEIGHT, entry.weight),
        ];
        element("colour", &attributes, &[], &entry.colour.markup)
    });
    element(
        "weightedcolour",
        &attributes,
        &colours.collect::<Lines>(),
        &weighted.markup,
    )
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

/// Our additions are left out at their defaults, so that a classic file stays classic.
pub(super) fn additions<const N: usize>(
    values: [(&Parameter, f64); N],
) -> impl Iterator<Item = String> {
    values
        .into_iter()
        .filter(|(parameter, value)| (value + 0.0).total_cmp(&parameter.default).is_ne())
        .map(|(parameter, value)| number(parameter, value))
}

fn added_word<T: Default + PartialEq + Into<&'static str>>(name: &str, word: T) -> Option<String> {
    (word != T::default()).then(|| text(name, word.into()))
}

pub(super) fn number(parameter: &Parameter, value: f64) -> String {
    // Adding zero turns -0 into 0.
    format!("{}=\"{}\"", parameter.attribute, value + 0.0)
}

pub(super) fn text(name: &str, value: &str) -> String {
    // XML has no way to write the other control characters.
    let is_legal = |c: &char| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
    let legal: String = value.chars().filter(is_legal).collect();
    let escaped = escape(legal)
        .replace('\t', "&#9;")
        .replace('\n', "&#10;")
        .replace('\r', "&#13;");
    format!("{name}=\"{escaped}\"")
}
