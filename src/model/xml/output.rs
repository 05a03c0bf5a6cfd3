//! The elements and attributes that are to be written, and their layout as text.

use quick_xml::escape::escape;

use super::version;
use crate::model::Markup;
use crate::model::parameter::Parameter;

/// A name, and its value before escaping.
pub type Attribute = (&'static str, String);

pub struct Node<'a> {
    name: &'static str,
    pub attributes: Vec<Attribute>,
    children: Vec<Self>,
    markup: &'a Markup,
}

impl<'a> Node<'a> {
    pub fn new(
        name: &'static str,
        attributes: impl IntoIterator<Item = Attribute>,
        markup: &'a Markup,
    ) -> Self {
        Self {
            name,
            attributes: attributes.into_iter().collect(),
            children: Vec::new(),
            markup,
        }
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// The lowest format version that has it and all that it holds.
    pub fn version(&self) -> u32 {
        let own = version::needed_by(self.name, &self.attributes);
        self.children.iter().map(Self::version).fold(own, u32::max)
    }

    /// Preserved markup is one entry however many lines it has, so only its first line is indented.
    pub fn into_lines(self) -> Vec<String> {
        let attributes =
            (self.attributes.iter()).map(|(name, value)| format!("{name}=\"{}\"", escaped(value)));
        let children = (self.children.into_iter().flat_map(Self::into_lines)).collect();
        let lines = laid_out(self.name, attributes.collect(), children, self.markup);
        match &self.markup.wrapper {
            Some(wrapper) => laid_out("texture", Vec::new(), lines, wrapper),
            None => lines,
        }
    }
}

fn laid_out(
    name: &str,
    mut attributes: Vec<String>,
    mut inside: Vec<String>,
    markup: &Markup,
) -> Vec<String> {
    attributes.insert(0, name.to_owned());
    attributes.extend_from_slice(&markup.attributes);
    inside.extend_from_slice(&markup.closing);
    let (opening, mut lines) = (attributes.join(" "), markup.before.clone());
    if inside.is_empty() {
        lines.push(format!("<{opening} />"));
    } else {
        lines.push(format!("<{opening}>"));
        lines.extend(inside.iter().map(|line| format!("    {line}")));
        lines.push(format!("</{name}>"));
    }
    lines
}

fn escaped(value: &str) -> String {
    // XML has no way to write the other control characters.
    let is_legal = |c: &char| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
    let legal: String = value.chars().filter(is_legal).collect();
    escape(legal)
        .replace('\t', "&#9;")
        .replace('\n', "&#10;")
        .replace('\r', "&#13;")
}

pub fn text(name: &'static str, value: &str) -> Attribute {
    (name, value.to_owned())
}

pub fn number(parameter: &Parameter, value: f64) -> Attribute {
    // Adding zero turns -0 into 0.
    (parameter.attribute, (value + 0.0).to_string())
}

/// The numbers that are not at their defaults. Leaving the rest out keeps a classic file classic.
pub fn additions<'a>(
    values: impl IntoIterator<Item = (&'a Parameter, f64)>,
) -> impl Iterator<Item = Attribute> {
    values
        .into_iter()
        .filter(|(parameter, value)| (value + 0.0).total_cmp(&parameter.default).is_ne())
        .map(|(parameter, value)| number(parameter, value))
}

pub fn added_word<T: Default + PartialEq + Into<&'static str>>(
    name: &'static str,
    word: T,
) -> Option<Attribute> {
    (word != T::default()).then(|| text(name, word.into()))
}
