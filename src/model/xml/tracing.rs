//! `<tracing>`.

use super::element::Element;
use super::output::{Node, text};
use super::{Fault, image};
use crate::model::{Markup, Placement, Tracing};

/// A tracing whose picture is yet to be read.
#[derive(Debug)]
pub struct NamedTracing {
    pub name: String,
    pub placement: Placement,
    pub markup: Markup,
}

pub fn read(mut element: Element, warnings: &mut Vec<Fault>) -> Result<NamedTracing, Fault> {
    Ok(NamedTracing {
        name: element.required("picture")?.text,
        placement: image::placement(&mut element)?,
        markup: element.finish(warnings)?,
    })
}

pub fn write<'a>(tracing: &'a Tracing, name: &str) -> Node<'a> {
    let attributes = std::iter::once(text("picture", name))
        .chain(image::placement_attributes(tracing.placement));
    Node::new("tracing", attributes, &tracing.markup)
}
