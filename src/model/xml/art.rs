//! `<material>`, and the `model` of a scatter or an object.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use strum::VariantArray;

use super::element::Element;
use super::output::{Attribute, Node, number, text};
use super::{Fault, excerpt};
use crate::model::parameter::place::MATERIAL_SIZE;
use crate::model::{Description, MaterialArt, MaterialMap, Materials};

/// Adds the `<material>` elements to a description that has its terrains.
pub fn read(
    elements: Vec<Element>,
    description: &mut Description,
    warnings: &mut Vec<Fault>,
) -> Result<(), Fault> {
    let used = Materials::of(description, usize::MAX);
    for mut element in elements.into_iter().take(MaterialArt::MOST + 1) {
        let name = element.required("name")?;
        let mut art = MaterialArt::named(name.text.trim());
        if description
            .materials
            .iter()
            .any(|other| other.name == art.name)
        {
            return Err(name.fault("this is a second <material> of that name; keep one"));
        } else if used.list().iter().all(|material| material.name != art.name) {
            let known: Vec<_> = used
                .list()
                .iter()
                .take(20)
                .map(|material| excerpt(&material.name))
                .collect();
            warnings.push(name.fault(format!(
                "no terrain or range has that material, so it has no effect; there are {}",
                known.join(", ")
            )));
        }
        for &map in MaterialMap::VARIANTS {
            art.pictures[map] = link(&mut element, map.into())?;
        }
        art.size_m = element.parsed(MATERIAL_SIZE.attribute, |value| {
            value.number(&MATERIAL_SIZE)
        })?;
        art.is_tinted = element.flag("tinted")?;
        art.markup = element.finish(warnings)?;
        description.materials.push(art);
    }
    Ok(())
}

/// A file's name as it is written.
pub fn link(element: &mut Element, attribute: &'static str) -> Result<Option<PathBuf>, Fault> {
    let value = element.optional(attribute)?;
    Ok(value
        .filter(|value| !value.text.trim().is_empty())
        .map(|value| value.text.into()))
}

/// A message for the first name that is given two models.
pub fn rival_models(description: &Description) -> Option<String> {
    let mut firsts = HashMap::new();
    description.figures().find_map(|(name, _, model)| {
        let first = *firsts.entry(name).or_insert(model?);
        (Some(first) != model).then(|| {
            format!("objects named \"{}\" have more than one model, and all get the first, {}; give each model a name of its own", excerpt(name), excerpt(&first.to_string_lossy()))
        })
    })
}

pub fn linked(attribute: &'static str, path: Option<&Path>) -> Option<Attribute> {
    Some(text(attribute, &path?.to_string_lossy()))
}

pub fn write(art: &MaterialArt) -> Node<'_> {
    let pictures = art
        .pictures
        .iter()
        .filter_map(|(map, path)| linked(map.into(), path.as_deref()));
    let attributes = std::iter::once(text("name", &art.name))
        .chain(pictures)
        .chain(art.size_m.map(|metres| number(&MATERIAL_SIZE, metres)))
        .chain(art.is_tinted.then(|| text("tinted", "true")));
    Node::new("material", attributes, &art.markup)
}
