//! What a game's loader needs to know about the files of one export.

use std::io;

use serde::Serialize;

use crate::foundation::{HeightEncoding, HeightSpan, Size};

#[derive(Serialize)]
#[serde(rename = "landbrushmanifest")]
pub struct Manifest {
    #[serde(rename = "@version")]
    version: u32,
    /// From the west edge to the east edge, in metres.
    #[serde(rename = "@worldwidth")]
    world_width_m: f64,
    #[serde(rename = "@worlddepth")]
    world_depth_m: f64,
    #[serde(rename = "@firstrow")]
    first_row: &'static str,
    #[serde(rename = "file")]
    files: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    #[serde(rename = "@layer")]
    layer: &'static str,
    #[serde(rename = "@name")]
    name: String,
    #[serde(rename = "@width")]
    width: u32,
    #[serde(rename = "@height")]
    height: u32,
    #[serde(rename = "@metrespersample")]
    metres_per_sample: f64,
    #[serde(rename = "@encoding")]
    encoding: String,
    #[serde(rename = "@min", skip_serializing_if = "Option::is_none")]
    min_m: Option<f64>,
    #[serde(rename = "@max", skip_serializing_if = "Option::is_none")]
    max_m: Option<f64>,
}

/// The samples that every file of an export shares.
#[derive(Clone, Copy)]
pub struct Layout {
    pub map: Size,
    pub cell_size_m: f64,
    pub size: Size,
    pub metres_per_sample: f64,
}

impl Manifest {
    pub fn new(
        layout: Layout,
        [height_name, texture_name]: [String; 2],
        encoding: HeightEncoding,
        span: HeightSpan,
    ) -> Self {
        let entry = |layer, name, encoding, span: Option<HeightSpan>| Entry {
            layer,
            name,
            width: layout.size.width,
            height: layout.size.height,
            metres_per_sample: layout.metres_per_sample,
            encoding,
            min_m: span.map(|span| span.min_m),
            max_m: span.map(|span| span.max_m),
        };
        let [world_width_m, world_depth_m] = layout.map.extent_m(layout.cell_size_m);
        Self {
            version: 1,
            world_width_m,
            world_depth_m,
            first_row: "north",
            files: vec![
                entry("height", height_name, encoding.to_string(), Some(span)),
                entry("texture", texture_name, "srgb".to_owned(), None),
            ],
        }
    }

    pub fn write(&self, mut out: impl io::Write) -> io::Result<()> {
        let mut text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned();
        let mut serializer = quick_xml::se::Serializer::new(&mut text);
        serializer.indent(' ', 4);
        self.serialize(serializer).map_err(io::Error::other)?;
        writeln!(out, "{text}")
    }
}
