//! From the tree to a description.

mod texture;

use std::sync::Arc;

use super::element::{Element, Value};
use super::image::{self, NamedImage};
use super::tracing::{self, NamedTracing};
use super::tree::{self, Node, plain_spelling};
use super::{Fault, MAX_BYTES, MapNames, ROOT, art, excerpt, export, places, text, version};
use crate::foundation::{HeightSpan, Rgb};
use crate::model::parameter;
use crate::model::{
    Description, Edge, Height, MapLayer, Markup, PerLayer, Scatter, Streams, Terrain, TerrainId,
    TerrainKind, Water, WaterKind,
};

/// What a landscape file says.
#[derive(Debug)]
pub struct Parsed {
    pub description: Description,
    pub maps: MapNames,
    /// The description lacks these until they are read.
    pub images: Vec<NamedImage>,
    pub tracing: Option<NamedTracing>,
    /// A terrain that was added for the streams. No pixel of the maps is meant to be it.
    pub unpainted: Option<TerrainId>,
    pub warnings: Vec<Fault>,
}

pub fn read(bytes: &[u8]) -> Result<Parsed, Fault> {
    if bytes.len() > MAX_BYTES {
        let message = "the file is over 4 MB, the limit for a landscape's XML";
        return Err(Fault::new(1, message));
    }
    let text = text::decode(bytes);
    let (root, epilogue) = root(&text)?;
    let mut reader = Reader::default();
    let (description, maps) = reader.landscape(root, epilogue)?;
    reader.warnings.sort_by_key(|warning| warning.line);
    Ok(Parsed {
        description,
        maps,
        images: reader.images,
        tracing: reader.tracing,
        unpainted: reader.unpainted,
        warnings: reader.warnings,
    })
}

/// The maps, heightmaps, pictures and models of a landscape file, however wrong or unfinished the rest of it is.
pub fn files_named_in(bytes: &[u8]) -> Vec<String> {
    use quick_xml::events::Event::{Empty, Eof, Start};
    let text = text::decode(bytes);
    let mut reader = quick_xml::Reader::from_str(&text);
    let events = std::iter::from_fn(|| reader.read_event().ok().filter(|event| *event != Eof));
    let mut tags = events.filter_map(|event| match event {
        Start(opening) | Empty(opening) => Some(format!("<{}/>", &*opening)),
        _ => None,
    });
    let maps_in = |first: String| map_names(&mut root(&first).ok()?.0).ok();
    let Some(maps) = tags.next().and_then(maps_in) else {
        return Vec::new();
    };
    let pictures = |alone: String| {
        let Node::Element(tag) = tree::parse(&alone).ok()?.pop()? else {
            return None;
        };
        let [is_sculpt, is_material] =
            ["sculpt", "material"].map(|name| plain_spelling(&tag.name) == name);
        let mut element = Element::new("height", tag, Vec::new()).ok()?;
        if is_sculpt {
            return Some(
                places::sculpt_names(&mut element)
                    .ok()?
                    .into_values()
                    .collect(),
            );
        }
        let links = ["image", "picture", "model", "albedo", "normal", "roughness"];
        // A height's roughness is a number.
        let links = links
            .into_iter()
            .filter(|name| *name != "roughness" || is_material);
        Some(
            links
                .filter_map(|name| Some(element.optional(name).ok()??.text))
                .collect::<Vec<_>>(),
        )
    };
    let names = maps
        .layers
        .into_values()
        .chain(tags.filter_map(pictures).flatten());
    names.filter(|name| !name.is_empty()).collect()
}

/// The root element, and what follows it.
fn root(text: &str) -> Result<(Element<'_>, Vec<String>), Fault> {
    let expected = format!("a landscape is XML with one <{ROOT}> element");
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    if !start.starts_with('<') {
        let message = format!("this is not a landscape file: {expected}");
        return Err(Fault::new(1, message));
    }
    let mut root = None;
    let mut remarks = Vec::new();
    for node in tree::parse(text)? {
        match node {
            Node::Remark(source) => remarks.push(source.to_owned()),
            Node::Element(tag) if root.is_none() && plain_spelling(&tag.name) == ROOT => {
                root = Some(Element::new(ROOT, tag, std::mem::take(&mut remarks))?);
            }
            Node::Element(tag) => {
                let message = format!("found <{}>, but {expected}", excerpt(&tag.name));
                return Err(Fault::new(tag.line, message));
            }
            Node::Text { source, line } => {
                let message = format!("the text \"{}\" is outside <{ROOT}>", excerpt(source));
                return Err(Fault::new(line, message));
            }
        }
    }
    Ok((root.ok_or_else(|| Fault::new(1, expected))?, remarks))
}

/// The last is a wrapper around any of the others.
const TEXTURES: [&str; 9] = [
    "colour",
    "noisycolour",
    "heightbasedcolour",
    "slopebasedcolour",
    "wetnessbasedcolour",
    "sedimentbasedcolour",
    "aspectbasedcolour",
    "weightedcolour",
    "texture",
];

#[derive(Default)]
struct Reader {
    unpainted: Option<TerrainId>,
    images: Vec<NamedImage>,
    tracing: Option<NamedTracing>,
    warnings: Vec<Fault>,
}

impl Reader {
    fn landscape(
        &mut self,
        mut root: Element,
        epilogue: Vec<String>,
    ) -> Result<(Description, MapNames), Fault> {
        root.parsed("version", check_version)?;
        let mut maps = map_names(&mut root)?;
        let min_m = root.number(&parameter::MIN_HEIGHT)?;
        let max_m = root.number(&parameter::MAX_HEIGHT)?;
        if min_m >= max_m {
            let message = format!("minheight ({min_m}) must be below maxheight ({max_m})");
            return Err(root.fault(message));
        }
        let names = [
            &["terrain", "streams", "material", "tracing", "export"][..],
            &places::ELEMENTS,
        ]
        .concat();
        let mut children = root.children(&names, &mut self.warnings)?;
        let mut take = |name| {
            children
                .extract_if(.., |child| child.name == name)
                .collect::<Vec<_>>()
        };
        let (terrains, streams, exports) =
            (take("terrain"), only(take("streams"))?, take("export"));
        let traced =
            only(take("tracing"))?.map(|element| tracing::read(element, &mut self.warnings));
        self.tracing = traced.transpose()?;
        let (materials, line) = (take("material"), root.line);
        let mut description = Description {
            smoothing_px: root.number(&parameter::SMOOTHING)?,
            cell_size_m: root.number(&parameter::CELL_SIZE)?,
            span: HeightSpan { min_m, max_m },
            seed: root.number(&parameter::SEED)? as i64,
            origin_px: [
                root.number(&parameter::ORIGIN_X)?,
                root.number(&parameter::ORIGIN_Y)?,
            ],
            noise: root.parsed("noise", Value::word)?.unwrap_or_default(),
            valley_px: root.number(&parameter::VALLEYS)?,
            streams: None,
            terrains: self.terrains(&root, terrains)?,
            paths: Arc::default(),
            objects: Arc::default(),
            lakes: Vec::new(),
            materials: Vec::new(),
            tracing: None,
            sculpt_markup: Markup::default(),
            exports: export::read(exports, &mut self.warnings)?,
            markup: root.finish(&mut self.warnings)?,
            epilogue,
        };
        if let Some(element) = streams {
            self.streams(element, &mut description)?;
        }
        maps.sculpt = places::read(children, &mut description, &mut self.warnings)?;
        art::read(materials, &mut description, &mut self.warnings)?;
        self.warnings
            .extend(art::rival_models(&description).map(|message| Fault::new(line, message)));
        description
            .check_lists()
            .map_err(|message| Fault::new(line, message))?;
        Ok((description, maps))
    }

    fn streams(
        &mut self,
        mut element: Element,
        description: &mut Description,
    ) -> Result<(), Fault> {
        let catchment_km2 = element
            .required("catchment")?
            .number(&parameter::CATCHMENT)?;
        let mut blues = (0..=u8::MAX).map(|green| Rgb([59, green.wrapping_add(108), 122]));
        let free = blues.find(|blue| description.with_map_colour(*blue).is_none());
        let count = description.terrains.len();
        if let Some(colour) = free
            .filter(|_| description.stream_terrain().is_none() && count < Description::MAX_TERRAINS)
        {
            self.warnings
                .push(element.fault(
                    "no terrain is water, so one named \"Stream\" is added for the streams",
                ));
            let water = Water {
                kind: WaterKind::River,
                depth_m: 2.0,
                ..Water::default()
            };
            let dry = Terrain::new(TerrainId(count as u8), "Stream", colour);
            self.unpainted = Some(dry.id);
            description.terrains.push(Terrain {
                kind: TerrainKind::Water(water),
                ..dry
            });
        }
        let markup = element.finish(&mut self.warnings)?;
        description.streams = Some(Streams {
            catchment_km2,
            markup,
        });
        Ok(())
    }

    fn terrains(&mut self, root: &Element, elements: Vec<Element>) -> Result<Vec<Terrain>, Fault> {
        /// Map colours within this squared distance can be told apart only in a lossless image.
        const NEAR_EQUAL: u32 = 5 * 5;
        self.check_count(root, elements.len(), "terrain", Description::MAX_TERRAINS)?;
        let mut terrains: Vec<Terrain> = Vec::new();
        for element in elements {
            let line = element.line;
            let terrain = self.terrain(element, TerrainId(terrains.len() as u8))?;
            let colour = terrain.map_colour;
            let distance = |other: &&Terrain| other.map_colour.distance_squared(colour);
            if let Some(other) = terrains.iter().min_by_key(distance) {
                let [first, second] = [other, &terrain].map(|terrain| excerpt(&terrain.name));
                let names = format!("\"{first}\" and \"{second}\"");
                if other.map_colour == colour {
                    let message =
                        format!("{names} both have mapcolour=\"{colour}\"; each needs its own");
                    return Err(Fault::new(line, message));
                } else if distance(&other) <= NEAR_EQUAL {
                    let message = format!(
                        "{names} have nearly the same map colour ({} and {colour}), which a paint \
                         program may mix up",
                        other.map_colour
                    );
                    self.warnings.push(Fault::new(line, message));
                }
            }
            terrains.push(terrain);
        }
        Ok(terrains)
    }

    fn terrain(&mut self, mut element: Element, id: TerrainId) -> Result<Terrain, Fault> {
        let name = element.required("name")?.text;
        let mut terrain = Terrain::new(id, name, element.required("mapcolour")?.parse()?);
        let is_cover = element.flag("cover")?;
        let follow_px = element.number(&parameter::FOLLOW)?;
        if is_cover || follow_px > 0.0 {
            terrain.kind = TerrainKind::Cover { follow_px };
        }
        terrain.material = material(&mut element)?;
        let names = [&["edge", "height", "water", "scatter"][..], &TEXTURES].concat();
        let mut seen = Vec::new();
        for child in element.children(&names, &mut self.warnings)? {
            let is_texture = TEXTURES.contains(&child.name);
            let part = if is_texture { "texture" } else { child.name };
            if part != "scatter" && seen.contains(&part) {
                return Err(child.fault(format!("this is a second {part}; a terrain holds one")));
            }
            seen.push(part);
            match part {
                "edge" => terrain.edge = self.edge(child)?,
                "height" => terrain.height = self.height(child, id)?,
                "water" if follow_px > 0.0 => {
                    let message = "water sets its own level; remove follow from its <terrain>";
                    return Err(child.fault(message));
                }
                "water" => terrain.kind = TerrainKind::Water(self.water(child)?),
                "scatter" if terrain.scatters.len() == Scatter::MOST_A_TERRAIN => {
                    let most = Scatter::MOST_A_TERRAIN;
                    let message = format!("a terrain holds at most {most} <scatter> elements");
                    return Err(child.fault(message));
                }
                "scatter" => terrain.scatters.push(self.scatter(child)?),
                _ => terrain.texture = Some(self.texture(child)?),
            }
        }
        if !terrain.scatters.is_empty() && !terrain.bears_objects() {
            self.warnings.push(element.fault(
                "nothing stands in water or on a road, so this terrain's <scatter> has no effect",
            ));
        }
        terrain.markup = element.finish(&mut self.warnings)?;
        Ok(terrain)
    }

    fn scatter(&mut self, mut element: Element) -> Result<Scatter, Fault> {
        let name = element.required("name")?.text;
        let density = element.required("density")?.number(&parameter::DENSITY)?;
        let mut scatter = Scatter::new(name, density);
        let limits = scatter.limits_mut().into_iter();
        for (ends, [lower, upper]) in limits.zip(parameter::SCATTER_LIMITS) {
            let least = element.parsed(lower.attribute, |value| value.number(lower))?;
            let most = element.parsed(upper.attribute, |value| value.number(upper))?;
            // An omitted limit takes its default, moved if needed so as not to cross the other.
            *ends = [
                least.unwrap_or(lower.default.min(most.unwrap_or(f64::MAX))),
                most.unwrap_or(upper.default.max(least.unwrap_or(0.0))),
            ];
            if ends[0] > ends[1] {
                return Err(element.fault(format!(
                    "{} ({}) must not be above {} ({})",
                    lower.attribute, ends[0], upper.attribute, ends[1]
                )));
            }
        }
        let [bottom, top] = scatter.heights;
        scatter.heights = self.heights(&element, bottom, top)?.into();
        scatter.gullies = element.number(&parameter::SCATTER_GULLIES)?;
        scatter.thinning = element.number(&parameter::THINNING)?;
        scatter.roadside_m = element.number(&parameter::place::ROADSIDE)?;
        scatter.model = art::link(&mut element, "model")?;
        scatter.shape = element.parsed("figure", Value::word)?;
        scatter.markup = element.finish(&mut self.warnings)?;
        Ok(scatter)
    }

    fn water(&mut self, mut element: Element) -> Result<Water, Fault> {
        let kind = element.required("kind")?.word()?;
        let mut water = element.numbers(Water::default())?;
        water.kind = kind;
        water.markup = element.finish(&mut self.warnings)?;
        Ok(water)
    }

    fn edge(&mut self, mut element: Element) -> Result<Edge, Fault> {
        let mut edge = element.numbers(Edge::default())?;
        edge.markup = element.finish(&mut self.warnings)?;
        Ok(edge)
    }

    fn height(&mut self, mut element: Element, id: TerrainId) -> Result<Height, Fault> {
        self.images.extend(image::read(&mut element, id)?);
        let mut height = element.numbers(Height::default())?;
        (height.bottom, height.top) = self.heights(&element, height.bottom, height.top)?;
        height.shape = element.parsed("shape", Value::word)?.unwrap_or_default();
        height.is_on_image = element.flag("onimage")?;
        height.markup = element.finish(&mut self.warnings)?;
        Ok(height)
    }

    /// Checks the order of a `bottom` and a `top`, and clamps them.
    fn heights(&mut self, element: &Element, bottom: f64, top: f64) -> Result<(f64, f64), Fault> {
        check_order(element, bottom, top)?;
        let mut clamped = |name: &str, height: f64| {
            let clamped = height.clamp(0.0, 1.0);
            if !(0.0..=1.0).contains(&height) {
                let message =
                    format!("{name}=\"{height}\" is outside 0 to 1, and is read as {clamped}");
                self.warnings.push(element.fault(message));
            }
            clamped
        };
        Ok((clamped("bottom", bottom), clamped("top", top)))
    }

    fn check_count(
        &self,
        parent: &Element,
        count: usize,
        child: &str,
        most: usize,
    ) -> Result<(), Fault> {
        if (1..=most).contains(&count) {
            return Ok(());
        }
        let wanted = format!("1 to {most} <{child}> elements, not {count}");
        Err(self.wrong_children(parent, &wanted))
    }

    /// An ignored child is the likely cause, and an error shows no warnings, so this quotes it.
    fn wrong_children(&self, parent: &Element, wanted: &str) -> Fault {
        let ignored = self.warnings.last().filter(|last| last.line >= parent.line);
        let cause = ignored.map(|warning| format!(" (line {}: {})", warning.line, warning.message));
        let cause = cause.unwrap_or_default();
        parent.fault(format!("<{}> must hold {wanted}{cause}", parent.name))
    }
}

fn only(mut elements: Vec<Element>) -> Result<Option<Element>, Fault> {
    match elements.get(1) {
        Some(second) => Err(second.fault(format!(
            "this is a second <{}>; a landscape holds one",
            second.name
        ))),
        None => Ok(elements.pop()),
    }
}

fn map_names(root: &mut Element) -> Result<MapNames, Fault> {
    let mut layers = PerLayer::default();
    for (layer, name) in &mut layers {
        let is_required = layer == MapLayer::Shown;
        let value = if is_required {
            Some(root.required(layer.attribute())?)
        } else {
            root.optional(layer.attribute())?
        };
        match value {
            Some(value) if !value.text.trim().is_empty() => *name = value.text,
            Some(value) if is_required => {
                return Err(value.fault("it must name the terrain map's picture"));
            }
            _ => {}
        }
    }
    Ok(MapNames {
        layers,
        ..MapNames::default()
    })
}

fn material(element: &mut Element) -> Result<Option<String>, Fault> {
    let name = element.parsed("material", |value| Ok(value.text.trim().to_owned()))?;
    Ok(name.filter(|name| !name.is_empty()))
}

fn check_order(element: &Element, bottom: f64, top: f64) -> Result<(), Fault> {
    if bottom > top {
        return Err(element.fault(format!("bottom ({bottom}) must not be above top ({top})")));
    }
    Ok(())
}

fn check_version(version: &Value) -> Result<(), Fault> {
    let newest = f64::from(version::NEWEST);
    match version.text.trim().replace(',', ".").parse::<f64>() {
        Ok(number) if (1.0..=newest).contains(&number) => Ok(()),
        Ok(number) if number > newest => Err(version.fault(format!(
            "this file is from a newer Landbrush; this one reads up to version {newest}"
        ))),
        _ => Err(version.fault("it must be a whole number from 1")),
    }
}
