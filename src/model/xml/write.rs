//! From a description to text, always laid out the same way.

use super::output::{Node, added_word, additions, number, text};
use super::{MapNames, ROOT, art, export, image, places, tracing};
use crate::model::parameter;
use crate::model::{
    Colour, Description, Edge, Height, MapLayer, Numbers, Ranged, Scatter, Terrain, TerrainKind,
    Texture, Weighted,
};

pub fn write(description: &Description, maps: &MapNames) -> String {
    let layers =
        (maps.layers.iter()).filter(|(layer, name)| *layer == MapLayer::Shown || !name.is_empty());
    let mut attributes: Vec<_> = layers
        .map(|(layer, name)| text(layer.attribute(), name))
        .collect();
    attributes.push(number(&parameter::SMOOTHING, description.smoothing_px));
    attributes.extend(additions([
        (&parameter::CELL_SIZE, description.cell_size_m),
        (&parameter::MIN_HEIGHT, description.span.min_m),
        (&parameter::MAX_HEIGHT, description.span.max_m),
        (&parameter::SEED, description.seed as f64),
        (&parameter::ORIGIN_X, description.origin_px[0]),
        (&parameter::ORIGIN_Y, description.origin_px[1]),
        (&parameter::VALLEYS, description.valley_px),
    ]));
    attributes.extend(added_word("noise", description.noise));
    let streams = description.streams.iter().map(|streams| {
        Node::new(
            "streams",
            [number(&parameter::CATCHMENT, streams.catchment_km2)],
            &streams.markup,
        )
    });
    let exports = (description.exports.iter())
        .map(|settings| Node::new("export", export::attributes(settings), &settings.markup));
    let mut root = Node::new(ROOT, attributes, &description.markup)
        .holding(description.terrains.iter().map(|each| terrain(each, maps)))
        .holding(streams)
        .holding(places::write(description, &maps.sculpt))
        .holding(description.materials.iter().map(art::write))
        .holding(
            description
                .tracing
                .iter()
                .map(|own| tracing::write(own, &maps.tracing)),
        )
        .holding(exports);
    let for_exports = if description.exports.len() > 1 { 2 } else { 1 };
    if let version @ 2.. = root.version().max(for_exports) {
        root.attributes.insert(0, ("version", version.to_string()));
    }
    let mut lines = vec![r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned()];
    lines.extend(root.into_lines());
    lines.extend_from_slice(&description.epilogue);
    lines.join("\n") + "\n"
}

fn terrain<'a>(terrain: &'a Terrain, maps: &MapNames) -> Node<'a> {
    let mut attributes = vec![
        text("name", &terrain.name),
        ("mapcolour", terrain.map_colour.to_string()),
    ];
    let mut parts = Vec::new();
    match &terrain.kind {
        TerrainKind::Ground => {}
        TerrainKind::Cover { follow_px } => {
            attributes.push(text("cover", "true"));
            attributes.extend(additions([(&parameter::FOLLOW, *follow_px)]));
        }
        TerrainKind::Water(water) => {
            let attributes = [text("kind", water.kind.into())]
                .into_iter()
                .chain(additions(water.numbers()));
            parts.push(Node::new("water", attributes, &water.markup));
        }
    }
    parts.extend((terrain.edge != Edge::default()).then(|| edge(&terrain.edge)));
    parts.extend((terrain.height != Height::default()).then(|| height(&terrain.height, maps)));
    parts.extend(terrain.texture.iter().map(texture));
    parts.extend(terrain.scatters.iter().map(scatter));
    attributes.extend(terrain.material.iter().map(|name| text("material", name)));
    Node::new("terrain", attributes, &terrain.markup).holding(parts)
}

fn scatter(scatter: &Scatter) -> Node<'_> {
    let mut attributes = vec![
        text("name", &scatter.name),
        number(&parameter::DENSITY, scatter.per_hectare),
    ];
    let limits = parameter::SCATTER_LIMITS.into_iter().zip(scatter.limits());
    for ([lower, upper], [least, most]) in limits {
        attributes.extend(additions([(lower, least), (upper, most)]));
    }
    attributes.extend(additions([
        (&parameter::SCATTER_GULLIES, scatter.gullies),
        (&parameter::THINNING, scatter.thinning),
        (&parameter::place::ROADSIDE, scatter.roadside_m),
    ]));
    attributes.extend(scatter.shape.map(|shape| text("figure", shape.into())));
    attributes.extend(art::linked("model", scatter.model.as_deref()));
    Node::new("scatter", attributes, &scatter.markup)
}

fn edge(edge: &Edge) -> Node<'_> {
    // The classic format has the first two, so they are always written.
    let mut numbers = edge.numbers();
    let classic = numbers.by_ref().take(2);
    let mut attributes: Vec<_> = classic.map(|(of, value)| number(of, value)).collect();
    attributes.extend(additions(numbers));
    Node::new("edge", attributes, &edge.markup)
}

fn height<'a>(height: &'a Height, maps: &MapNames) -> Node<'a> {
    // The classic format has the first four, so they are always written for noise.
    let mut numbers = height.numbers();
    let classic = numbers.by_ref().take(4);
    let mut attributes: Vec<_> = match &height.image {
        Some(image) => {
            let named = maps.images.iter().find(|(file, _)| *file == image.file);
            let attributes = image::attributes(image, named.map_or("", |(_, name)| name));
            attributes.into_iter().chain(additions(classic)).collect()
        }
        None => classic.map(|(of, value)| number(of, value)).collect(),
    };
    attributes.extend(height.is_on_image.then(|| text("onimage", "true")));
    attributes.extend(added_word("shape", height.shape));
    attributes.extend(additions(numbers));
    Node::new("height", attributes, &height.markup)
}

fn texture(shown: &Texture) -> Node<'_> {
    match shown {
        Texture::Plain(plain) => colour(plain),
        Texture::Noisy(noisy) => {
            let attributes = [
                number(&parameter::PATCH_SCALE, noisy.scale),
                number(&parameter::PATCH_WEIGHT, noisy.weight),
                number(&parameter::PATCH_OFFSET, noisy.offset),
            ];
            Node::new("noisycolour", attributes, &noisy.markup)
                .holding(noisy.colours.iter().map(colour))
        }
        Texture::Ranged(ranges) => ranged(ranges),
        Texture::Weighted(cells) => weighted(cells),
    }
}

fn ranged(ranged: &Ranged) -> Node<'_> {
    let [bottom, top] = ranged.measure.ends();
    let children = ranged.ranges.iter().map(|range| {
        let mut attributes = vec![number(bottom, range.bottom), number(top, range.top)];
        attributes.extend(additions([
            (&parameter::RANGE_GULLIES, range.gullies),
            (&parameter::RANGE_SHADE, range.shade),
            (&parameter::RANGE_RAGGED, range.ragged),
        ]));
        attributes.extend(range.material.iter().map(|name| text("material", name)));
        Node::new("range", attributes, &range.markup).holding([texture(&range.texture)])
    });
    Node::new(ranged.measure.element(), [], &ranged.markup).holding(children)
}

fn weighted(weighted: &Weighted) -> Node<'_> {
    let mut attributes = Vec::from_iter(added_word("pattern", weighted.pattern));
    attributes.extend(additions([
        (&parameter::CELLS_SIZE, weighted.size_px),
        (&parameter::CELLS_OFFSET, weighted.offset),
    ]));
    let colours = weighted.colours.iter().map(|entry| {
        let mut node = colour(&entry.colour);
        node.attributes
            .push(number(&parameter::COLOUR_WEIGHT, entry.weight));
        node
    });
    Node::new("weightedcolour", attributes, &weighted.markup).holding(colours)
}

fn colour(colour: &Colour) -> Node<'_> {
    let value = ("value", colour.value.to_string());
    Node::new("colour", [value], &colour.markup)
}
