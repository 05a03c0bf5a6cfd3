//! `<sculpt>`, `<path>`, `<object>` and `<lake>`: what the author has put at single places.

use enum_map::EnumMap;

use super::element::{Element, Value};
use super::output::{Attribute, Node, added_word, additions, number, text};
use super::{Fault, art, excerpt};
use crate::model::parameter::Parameter;
use crate::model::parameter::place::{
    BANK, LAKE_LEVEL, MAX_GRADE, OBJECT_HEIGHT, PATH_WIDTH, POINT_HEIGHT, POINT_WIDTH, ROTATION,
    SCALE, X, Y,
};
use crate::model::{
    Description, LakeLevel, Markup, Path, PathPoint, PlacedObject, Point, SculptPart,
};

pub const ELEMENTS: [&str; 4] = ["sculpt", "path", "object", "lake"];

/// Empty for a part that has no picture.
pub type SculptNames = EnumMap<SculptPart, String>;

/// Adds `elements`, which are among [`ELEMENTS`], to a description that has its terrains.
pub fn read(
    elements: Vec<Element>,
    description: &mut Description,
    warnings: &mut Vec<Fault>,
) -> Result<SculptNames, Fault> {
    let mut names = None;
    for mut element in elements {
        match element.name {
            "sculpt" if names.is_some() => {
                return Err(element.fault("this is a second <sculpt>; a landscape holds one"));
            }
            "sculpt" => {
                names = Some(sculpt_names(&mut element)?);
                description.sculpt_markup = element.finish(warnings)?;
            }
            "path" => {
                let path = read_path(element, description, warnings)?;
                description.paths_mut().push(path);
            }
            "object" => description.objects_mut().push(PlacedObject {
                name: element.required("name")?.text,
                at: position(&mut element)?,
                rotation_degrees: element.number(&ROTATION)?,
                scale: element.number(&SCALE)?,
                height_m: optional(&mut element, &OBJECT_HEIGHT)?,
                model: art::link(&mut element, "model")?,
                shape: element.parsed("figure", Value::word)?,
                markup: element.finish(warnings)?,
            }),
            _ => description.lakes.push(LakeLevel {
                at: position(&mut element)?,
                level_m: required(&mut element, &LAKE_LEVEL)?,
                markup: element.finish(warnings)?,
            }),
        }
    }
    Ok(names.unwrap_or_default())
}

pub fn sculpt_names(element: &mut Element) -> Result<SculptNames, Fault> {
    let mut names = SculptNames::default();
    for (part, name) in &mut names {
        let value = element.optional(part.attribute())?;
        *name = value
            .map(|value| value.text)
            .filter(|text| !text.trim().is_empty())
            .unwrap_or_default();
    }
    Ok(names)
}

fn read_path(
    mut element: Element,
    description: &Description,
    warnings: &mut Vec<Fault>,
) -> Result<Path, Fault> {
    let name = element.required("terrain")?;
    let is_like = |own: &str| own.trim().to_lowercase() == name.text.trim().to_lowercase();
    let terrains = &description.terrains;
    let terrain = description
        .with_name(&name.text)
        .or_else(|| terrains.iter().find(|each| is_like(&each.name)));
    let terrain = terrain.ok_or_else(|| {
        let known: Vec<_> = terrains
            .iter()
            .take(20)
            .map(|each| excerpt(&each.name))
            .collect();
        name.fault(format!(
            "no terrain has that name; there are {}",
            known.join(", ")
        ))
    })?;
    let mut points = Vec::new();
    for mut child in element.children(&["point"], warnings)? {
        points.push(PathPoint {
            at: position(&mut child)?,
            height_m: optional(&mut child, &POINT_HEIGHT)?,
            width_m: optional(&mut child, &POINT_WIDTH)?,
            bank_degrees: child.number(&BANK)?,
            markup: child.finish(warnings)?,
        });
    }
    if points.len() < 2 {
        let count = points.len();
        return Err(element.fault(format!(
            "<path> must hold two or more <point> elements, not {count}"
        )));
    }
    Ok(Path {
        name: element
            .optional("name")?
            .map(|name| name.text)
            .unwrap_or_default(),
        terrain: terrain.id,
        width_m: required(&mut element, &PATH_WIDTH)?,
        is_closed: element.flag("closed")?,
        max_grade_percent: optional(&mut element, &MAX_GRADE)?,
        crossing: element.parsed("crossing", Value::word)?.unwrap_or_default(),
        points,
        markup: element.finish(warnings)?,
    })
}

fn position(element: &mut Element) -> Result<Point, Fault> {
    Ok(Point::new(required(element, &X)?, required(element, &Y)?))
}

fn required(element: &mut Element, parameter: &Parameter) -> Result<f64, Fault> {
    element.required(parameter.attribute)?.number(parameter)
}

fn optional(element: &mut Element, parameter: &Parameter) -> Result<Option<f64>, Fault> {
    element.parsed(parameter.attribute, |value| value.number(parameter))
}

pub fn write<'a>(description: &'a Description, names: &SculptNames) -> Vec<Node<'a>> {
    let given = names.iter().filter(|(_, name)| !name.is_empty());
    let pictures: Vec<_> = given
        .map(|(part, name)| text(part.attribute(), name))
        .collect();
    let markup = &description.sculpt_markup;
    let has_sculpt = !pictures.is_empty() || *markup != Markup::default();
    let mut nodes = Vec::from_iter(has_sculpt.then(|| Node::new("sculpt", pictures, markup)));
    for lake in &description.lakes {
        let attributes = at(lake.at).chain([number(&LAKE_LEVEL, lake.level_m)]);
        nodes.push(Node::new("lake", attributes, &lake.markup));
    }
    nodes.extend(
        description
            .paths
            .iter()
            .map(|path| write_path(path, description)),
    );
    for object in description.objects.iter() {
        let attributes = [text("name", &object.name)]
            .into_iter()
            .chain(at(object.at))
            .chain(additions([
                (&ROTATION, object.rotation_degrees),
                (&SCALE, object.scale),
            ]))
            .chain(object.height_m.map(|metres| number(&OBJECT_HEIGHT, metres)))
            .chain(object.shape.map(|shape| text("figure", shape.into())))
            .chain(art::linked("model", object.model.as_deref()));
        nodes.push(Node::new("object", attributes, &object.markup));
    }
    nodes
}

fn write_path<'a>(path: &'a Path, description: &Description) -> Node<'a> {
    let terrain = description
        .terrain(path.terrain)
        .unwrap_or(description.background());
    let attributes = ((!path.name.is_empty())
        .then(|| text("name", &path.name))
        .into_iter())
    .chain([
        text("terrain", &terrain.name),
        number(&PATH_WIDTH, path.width_m),
    ])
    .chain(path.is_closed.then(|| text("closed", "true")))
    .chain(
        path.max_grade_percent
            .map(|percent| number(&MAX_GRADE, percent)),
    )
    .chain(added_word("crossing", path.crossing));
    let points = path.points.iter().map(|point| {
        let attributes = at(point.at)
            .chain(point.height_m.map(|metres| number(&POINT_HEIGHT, metres)))
            .chain(point.width_m.map(|metres| number(&POINT_WIDTH, metres)))
            .chain(additions([(&BANK, point.bank_degrees)]));
        Node::new("point", attributes, &point.markup)
    });
    Node::new("path", attributes, &path.markup).holding(points)
}

fn at(point: Point) -> impl Iterator<Item = Attribute> {
    [number(&X, point.x), number(&Y, point.y)].into_iter()
}
