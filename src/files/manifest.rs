//! What a game's loader needs to know about the files of one export.

use std::io;

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::open::read_xml;
use super::{folder_of, name_of, sources, stem_of};
use crate::foundation::{HeightEncoding, HeightSpan, Size};
use crate::model::parameter::{CELL_SIZE, MAX_HEIGHT};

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

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Entry {
    #[serde(rename = "@layer")]
    layer: String,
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
        let entry = |layer: &str, name, encoding, span: Option<HeightSpan>| Entry {
            layer: layer.to_owned(),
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

/// What a manifest says about a file of heights.
#[derive(Clone, Copy)]
pub struct Listed {
    pub encoding: HeightEncoding,
    pub range: HeightSpan,
    pub size: Size,
    pub spacing_m: f64,
}

impl Listed {
    /// From `STEM_manifest.xml`, for `STEM_height`. A manifest that cannot be read says nothing.
    pub fn beside(heights: &Path) -> Option<Self> {
        #[derive(Deserialize)]
        struct Files {
            file: Vec<Entry>,
        }

        let name = format!(
            "{}_manifest.xml",
            stem_of(heights).rsplit_once("_height")?.0
        );
        let bytes = read_xml(&sources::in_any_case(folder_of(heights), &name)?).ok()?;
        let files: Files = quick_xml::de::from_str(&crate::model::xml::decode(&bytes)).ok()?;
        let entry = files
            .file
            .into_iter()
            .find(|entry| entry.name == name_of(heights))?;
        let range = HeightSpan {
            min_m: entry.min_m?,
            max_m: entry.max_m?,
        };
        let is_sound = range.min_m < range.max_m
            && [range.min_m, range.max_m]
                .iter()
                .all(|end| MAX_HEIGHT.allowed.contains(end))
            && CELL_SIZE.allowed.contains(&entry.metres_per_sample);
        is_sound.then_some(Self {
            encoding: HeightEncoding::named(&entry.encoding)?,
            range,
            size: Size::new(entry.width, entry.height),
            spacing_m: entry.metres_per_sample,
        })
    }
}
