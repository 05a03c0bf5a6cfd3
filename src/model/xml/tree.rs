//! Parses XML into a tree that keeps line numbers and source text.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::{Fault, excerpt};

const MAX_DEPTH: usize = 32;

pub enum Node<'a> {
    Element(Tag<'a>),
    /// A comment, a processing instruction or a DOCTYPE.
    Remark(&'a str),
    Text {
        source: &'a str,
        line: usize,
    },
}

pub struct Tag<'a> {
    pub name: String,
    pub line: usize,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Node<'a>>,
    /// The whole element, as written.
    pub source: &'a str,
}

pub struct Attribute {
    pub name: String,
    /// With its entities as written.
    pub raw_value: String,
    pub line: usize,
}

/// The nodes at the top of a document. Entities are never expanded.
pub fn parse(text: &str) -> Result<Vec<Node<'_>>, Fault> {
    // The reader would skip a byte-order mark without counting it in its positions.
    let text = text.trim_start_matches('\u{feff}');
    let mut reader = Reader::from_str(text);
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_unmatched_ends = true;
    reader.config_mut().allow_dangling_amp = true;
    let line_starts = text.match_indices('\n').map(|(at, _)| at + 1).collect();
    Parser {
        text,
        reader,
        line_starts,
    }
    .children(None, 0)
}

struct Parser<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    line_starts: Vec<usize>,
}

impl<'a> Parser<'a> {
    fn children(&mut self, parent: Option<&Tag>, depth: usize) -> Result<Vec<Node<'a>>, Fault> {
        let mut nodes = Vec::new();
        // Text arrives in pieces, split at each entity.
        let mut text_start = None;
        loop {
            let start = self.position();
            let line = self.line_at(start);
            let not_xml =
                |error| Fault::new(line, format!("this is not well-formed XML ({error})"));
            let event = self.reader.read_event().map_err(not_xml)?;
            if let Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) = event {
                text_start.get_or_insert(start);
                continue;
            }
            if let Some(from) = text_start.take() {
                nodes.extend(self.text_node(from, start));
            }
            match event {
                Event::Start(_) | Event::Empty(_) if depth == MAX_DEPTH => {
                    let message = format!("elements nest over {MAX_DEPTH} deep");
                    return Err(Fault::new(line, message));
                }
                Event::Start(opening) => {
                    let mut tag = self.tag(&opening, start)?;
                    tag.children = self.children(Some(&tag), depth + 1)?;
                    tag.source = self.source_from(start);
                    nodes.push(Node::Element(tag));
                }
                Event::Empty(opening) => nodes.push(Node::Element(self.tag(&opening, start)?)),
                Event::End(end) => {
                    return check_end(parent, Some(end.name().0), line).map(|()| nodes);
                }
                Event::Eof => return check_end(parent, None, line).map(|()| nodes),
                Event::Decl(_) => {}
                _ => nodes.push(Node::Remark(self.source_from(start))),
            }
        }
    }

    fn tag(&self, opening: &BytesStart, start: usize) -> Result<Tag<'a>, Fault> {
        let line = self.line_at(start);
        let mut attributes = Vec::new();
        // `Element::new` finds duplicates, ignoring letter case.
        for attribute in opening.attributes().with_checks(false) {
            let attribute = attribute.map_err(|_| {
                let name = excerpt(opening.name().0);
                let message = format!("write each attribute of <{name}> as name=\"value\"");
                Fault::new(line, message)
            })?;
            // The name is a slice of the text, so its address gives its place.
            let address = attribute.key.0.as_ptr().addr();
            let offset = address.wrapping_sub(self.text.as_ptr().addr());
            attributes.push(Attribute {
                name: attribute.key.0.to_owned(),
                raw_value: attribute.value.into_owned(),
                line: self.line_at(offset),
            });
        }
        let name = opening.name().0.to_owned();
        Ok(Tag {
            name,
            line,
            attributes,
            children: Vec::new(),
            source: self.source_from(start),
        })
    }

    fn text_node(&self, start: usize, end: usize) -> Option<Node<'a>> {
        let text = self.text.get(start..end)?.trim_start();
        let line = self.line_at(end - text.len());
        let source = text.trim_end();
        (!source.is_empty()).then_some(Node::Text { source, line })
    }

    fn position(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    fn source_from(&self, start: usize) -> &'a str {
        self.text.get(start..self.position()).unwrap_or_default()
    }

    fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) + 1
    }
}

/// Checks that an end tag, or the end of the file, is what `open` needs.
fn check_end(open: Option<&Tag>, end: Option<&str>, line: usize) -> Result<(), Fault> {
    let message = match (open, end) {
        (None, None) => return Ok(()),
        (Some(open), Some(end)) if plain_spelling(&open.name) == plain_spelling(end) => {
            return Ok(());
        }
        (None, Some(end)) => format!("</{}> closes nothing", excerpt(end)),
        (Some(open), end) => {
            let end = end.map(|end| format!("</{}>", excerpt(end)));
            let end = end.as_deref().unwrap_or("the end of the file");
            let name = excerpt(&open.name);
            format!("<{name}> from line {} is still open at {end}", open.line)
        }
    };
    Err(Fault::new(line, message))
}

/// A name as the format spells it.
pub fn plain_spelling(name: &str) -> String {
    let name = name.to_lowercase().replace("color", "colour");
    if name == "heightbasedtexture" {
        "heightbasedcolour".to_owned()
    } else {
        name
    }
}
