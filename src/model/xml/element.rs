//! Reads an element's known attributes and children, and preserves the rest.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Display;
use std::str::FromStr;

use quick_xml::escape::unescape;

use super::tree::{Attribute, Node, Tag, plain_spelling};
use super::{Fault, excerpt};
use crate::foundation::{HeightEncoding, Size};
use crate::model::parameter::{Kind, Parameter};
use crate::model::{Markup, Numbers};

/// A known element, part-way through being read.
pub struct Element<'a> {
    /// In the format's spelling.
    pub name: &'static str,
    pub line: usize,
    unread: Vec<Attribute>,
    /// The attributes asked for, which are the ones that a misspelling may have meant.
    known: Vec<&'static str>,
    children: Vec<Node<'a>>,
    markup: Markup,
}

impl<'a> Element<'a> {
    pub fn new(name: &'static str, tag: Tag<'a>, before: Vec<String>) -> Result<Self, Fault> {
        let mut seen = HashSet::new();
        let is_repeat = |a: &&Attribute| !seen.insert(plain_spelling(&a.name));
        if let Some(again) = tag.attributes.iter().find(is_repeat) {
            let message = format!("<{name}> has {} twice; keep one", excerpt(&again.name));
            return Err(Fault::new(again.line, message));
        }
        Ok(Self {
            name,
            line: tag.line,
            unread: tag.attributes,
            known: Vec::new(),
            children: tag.children,
            markup: Markup {
                before,
                ..Markup::default()
            },
        })
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.line, message)
    }

    pub fn optional(&mut self, name: &'static str) -> Result<Option<Value>, Fault> {
        self.known.push(name);
        let is_named = |a: &Attribute| plain_spelling(&a.name) == name;
        let found = self.unread.iter().position(is_named);
        found
            .map(|index| Value::new(name, &self.unread.remove(index)))
            .transpose()
    }

    /// An optional attribute, converted by `parse`.
    pub fn parsed<T>(
        &mut self,
        name: &'static str,
        parse: impl FnOnce(&Value) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.optional(name)?.as_ref().map(parse).transpose()
    }

    pub fn required(&mut self, name: &'static str) -> Result<Value, Fault> {
        self.optional(name)?.ok_or_else(|| {
            let mut unread = self.unread.iter();
            let misspelt = unread.find(|a| likely_meant(&a.name, &[name]).is_some());
            let hint = misspelt.map(|a| format!("; is {} a misspelling?", excerpt(&a.name)));
            let hint = hint.unwrap_or_default();
            self.fault(format!("<{}> needs {name}=\"…\"{hint}", self.name))
        })
    }

    /// A number, or else the parameter's default.
    pub fn number(&mut self, parameter: &Parameter) -> Result<f64, Fault> {
        let value = self.optional(parameter.attribute)?;
        value.map_or(Ok(parameter.default), |value| value.number(parameter))
    }

    /// `part`, with all of its numbers read from here.
    pub fn numbers<T: Numbers>(&mut self, mut part: T) -> Result<T, Fault> {
        for (parameter, value) in part.numbers_mut() {
            *value = self.number(parameter)?;
        }
        Ok(part)
    }

    /// A boolean attribute, false if it is absent.
    pub fn flag(&mut self, name: &'static str) -> Result<bool, Fault> {
        Ok(self.parsed(name, Value::yes_or_no)?.unwrap_or(false))
    }

    /// The children called one of `names`. Each takes along the unknown nodes before it.
    pub fn children(
        &mut self,
        names: &[&'static str],
        warnings: &mut Vec<Fault>,
    ) -> Result<Vec<Self>, Fault> {
        let mut known = Vec::new();
        for node in std::mem::take(&mut self.children) {
            let source = match node {
                Node::Remark(source) => source,
                Node::Text { source, line } => {
                    let what = format!("the text \"{}\"", excerpt(source));
                    warnings.push(self.ignored(line, &what, None));
                    source
                }
                Node::Element(tag) => {
                    let spelling = plain_spelling(&tag.name);
                    if let Some(name) = names.iter().find(|name| **name == spelling) {
                        let before = std::mem::take(&mut self.markup.closing);
                        known.push(Self::new(name, tag, before)?);
                        continue;
                    }
                    let what = format!("the unknown element <{}>", excerpt(&tag.name));
                    warnings.push(self.ignored(tag.line, &what, likely_meant(&tag.name, names)));
                    tag.source
                }
            };
            self.markup.closing.push(source.to_owned());
        }
        Ok(known)
    }

    /// Warns of everything that was not read, and returns it as markup to preserve.
    pub fn finish(mut self, warnings: &mut Vec<Fault>) -> Result<Markup, Fault> {
        self.children(&[], warnings)?;
        for attribute in &self.unread {
            let (name, raw_value) = (&attribute.name, &attribute.raw_value);
            if !name.starts_with("xmlns") && !name.starts_with("xsi:") {
                let what = format!("the unknown attribute {}", excerpt(name));
                warnings.push(self.ignored(attribute.line, &what, likely_meant(name, &self.known)));
            }
            let quote = if raw_value.contains('"') { '\'' } else { '"' };
            self.markup
                .attributes
                .push(format!("{name}={quote}{raw_value}{quote}"));
        }
        Ok(self.markup)
    }

    fn ignored(&self, line: usize, what: &str, likely: Option<&str>) -> Fault {
        let hint = likely.map_or(String::new(), |name| format!("; did you mean {name}?"));
        let message = format!("{what} in <{}> is kept, but has no effect{hint}", self.name);
        Fault::new(line, message)
    }
}

fn likely_meant(written: &str, names: &[&'static str]) -> Option<&'static str> {
    let written = plain_spelling(&excerpt(written));
    let distances = names
        .iter()
        .map(|name| (strsim::damerau_levenshtein(&written, name), *name));
    let (distance, name) = distances.min()?;
    (distance <= 1 + name.len() / 5).then_some(name)
}

/// An enum whose variants are written as words.
pub trait Word: Copy + strum::VariantArray + Into<&'static str> {}

impl<T: Copy + strum::VariantArray + Into<&'static str>> Word for T {}

/// A known attribute's text.
pub struct Value {
    name: &'static str,
    pub text: String,
    line: usize,
}

impl Value {
    fn new(name: &'static str, attribute: &Attribute) -> Result<Self, Fault> {
        let mut value = Self {
            name,
            text: attribute.raw_value.clone(),
            line: attribute.line,
        };
        let text = unescape(&attribute.raw_value)
            .map_err(|_| value.fault("write & as &amp; (other entities are not expanded)"))?;
        value.text = text.into_owned();
        Ok(value)
    }

    pub fn fault(&self, problem: impl Display) -> Fault {
        let text = excerpt(&self.text);
        Fault::new(self.line, format!("{}=\"{text}\": {problem}", self.name))
    }

    /// One of the words that name the variants of `T`, in any letter case.
    pub fn word<T: Word>(&self) -> Result<T, Fault> {
        let names: Vec<&str> = T::VARIANTS.iter().map(|&variant| variant.into()).collect();
        let text = self.text.trim();
        match names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(text))
        {
            Some(index) => Ok(T::VARIANTS[index]),
            None => Err(self.fault(format!("it must be one of {}", names.join(", ")))),
        }
    }

    /// Any number of such words, with commas or spaces between them.
    pub fn words<T: Word + Ord>(&self) -> Result<BTreeSet<T>, Fault> {
        let words = self.text.split([',', ' ', '\t', '\r', '\n']);
        let texts = words.filter(|word| !word.is_empty()).map(str::to_owned);
        texts.map(|text| Self { text, ..*self }.word()).collect()
    }

    fn yes_or_no(&self) -> Result<bool, Fault> {
        match self.text.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" => Ok(false),
            _ => Err(self.fault("it must be true or false")),
        }
    }

    pub fn parse<T: FromStr<Err: Display>>(&self) -> Result<T, Fault> {
        self.text.parse().map_err(|error| self.fault(error))
    }

    pub fn encoding(&self) -> Result<HeightEncoding, Fault> {
        let known = HeightEncoding::listed(&HeightEncoding::ALL);
        HeightEncoding::named(&self.text).ok_or_else(|| self.fault(format!("it must be {known}")))
    }

    /// `N` or `WxH`. `advice` is the message if it is neither.
    pub fn size(&self, advice: &str) -> Result<Size, Fault> {
        Size::parse(&self.text).ok_or_else(|| self.fault(advice))
    }

    /// A number that `parameter` allows, except that a height is left for the caller to clamp.
    pub fn number(&self, parameter: &Parameter) -> Result<f64, Fault> {
        let allowed = &parameter.allowed;
        let text = self.text.trim().replace('\u{2212}', "-");
        let is_whole = parameter.kind == Kind::Seed;
        let is_valid = |number: &f64| {
            number.is_finite()
                && (parameter.kind == Kind::Height || allowed.contains(number))
                && (!is_whole || number.fract() == 0.0)
        };
        let Some(number) = text.replacen(',', ".", 1).parse().ok().filter(is_valid) else {
            let kind = if is_whole { "whole number" } else { "number" };
            let (least, most) = (allowed.start(), allowed.end());
            return Err(self.fault(format!("it must be a {kind} from {least} to {most}")));
        };
        match as_thousands(&text).filter(|thousands| allowed.contains(thousands)) {
            Some(thousands) => Err(self.fault(format!("write either {thousands} or {number}"))),
            // Adding zero turns -0 into 0.
            None => Ok(number + 0.0),
        }
    }
}

/// The number, if its comma could be separating thousands.
fn as_thousands(text: &str) -> Option<f64> {
    let (before, after) = text.split_once(',')?;
    let digits = before.trim_start_matches(['-', '+']);
    let could_be = (1..=3).contains(&digits.len()) && !digits.starts_with('0') && after.len() == 3;
    format!("{before}{after}").parse().ok().filter(|_| could_be)
}
