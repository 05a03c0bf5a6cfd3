//! What a game's loader needs to know about the files of one export.

use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::files::storage::disk::open_file;
use crate::files::storage::sources;
use crate::files::{Error, folder_of, name_of, stem_of};
use crate::foundation::{HeightEncoding, HeightSpan, Size};
use crate::model::parameter::{CELL_SIZE, MAX_HEIGHT};

#[derive(Serialize)]
#[serde(rename = "landbrushmanifest")]
pub struct Manifest {
    #[serde(rename = "@version")]
    pub version: u32,
    /// From the west edge to the east edge, in metres.
    #[serde(rename = "@worldwidth")]
    pub world_width_m: f64,
    #[serde(rename = "@worlddepth")]
    pub world_depth_m: f64,
    /// The part of that which is the map, where the export is extended.
    #[serde(rename = "@mapwidth", skip_serializing_if = "Option::is_none")]
    pub map_width_m: Option<f64>,
    #[serde(rename = "@mapdepth", skip_serializing_if = "Option::is_none")]
    pub map_depth_m: Option<f64>,
    #[serde(rename = "@firstrow")]
    pub first_row: &'static str,
    #[serde(rename = "@preset", skip_serializing_if = "Option::is_none")]
    pub preset: Option<&'static str>,
    #[serde(rename = "@tiles", skip_serializing_if = "Option::is_none")]
    pub tiles: Option<String>,
    #[serde(rename = "file")]
    pub files: Vec<Entry>,
    #[serde(rename = "material")]
    pub materials: Vec<MaterialEntry>,
    #[serde(rename = "terrain")]
    pub terrains: Vec<TerrainEntry>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    #[serde(rename = "@layer")]
    pub layer: String,
    #[serde(rename = "@name")]
    pub name: String,
    #[serde(rename = "@width", skip_serializing_if = "Option::is_none")]
    pub width: Option<u32>,
    #[serde(rename = "@height", skip_serializing_if = "Option::is_none")]
    pub height: Option<u32>,
    #[serde(rename = "@metrespersample", skip_serializing_if = "Option::is_none")]
    pub metres_per_sample: Option<f64>,
    #[serde(rename = "@encoding", skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    #[serde(rename = "@min", skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(rename = "@max", skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    /// Where it is not the manifest's.
    #[serde(rename = "@firstrow", skip_serializing_if = "Option::is_none")]
    pub first_row: Option<String>,
    #[serde(rename = "@material", skip_serializing_if = "Option::is_none")]
    pub material: Option<String>,
    #[serde(rename = "@tile", skip_serializing_if = "Option::is_none")]
    pub tile: Option<String>,
    /// Of a tile's first sample, among those of the whole layer.
    #[serde(rename = "@column", skip_serializing_if = "Option::is_none")]
    pub column: Option<i32>,
    #[serde(rename = "@row", skip_serializing_if = "Option::is_none")]
    pub row: Option<i32>,
    /// A checksum of the landscape and the settings that a tile was built from.
    #[serde(rename = "@source", skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

#[derive(Serialize)]
pub struct MaterialEntry {
    #[serde(rename = "@id")]
    pub id: usize,
    #[serde(rename = "@name")]
    pub name: String,
    #[serde(rename = "@colour")]
    pub colour: String,
    #[serde(rename = "@splat")]
    pub splat: usize,
    #[serde(rename = "@channel")]
    pub channel: char,
}

#[derive(Serialize)]
pub struct TerrainEntry {
    #[serde(rename = "@id")]
    pub id: usize,
    #[serde(rename = "@name")]
    pub name: String,
    #[serde(rename = "@mapcolour")]
    pub map_colour: String,
}

impl Manifest {
    pub fn write(&self, mut out: impl io::Write) -> io::Result<()> {
        let mut text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned();
        let mut serializer = quick_xml::se::Serializer::new(&mut text);
        serializer.indent(' ', 4);
        self.serialize(serializer).map_err(io::Error::other)?;
        writeln!(out, "{text}")
    }
}

/// What is read back from a manifest.
#[derive(Default, Deserialize)]
pub struct Inventory {
    #[serde(rename = "@preset")]
    pub preset: Option<String>,
    #[serde(rename = "file", default)]
    pub files: Vec<Entry>,
}

impl Inventory {
    /// Above what the most tiles with the most materials come to.
    const MOST_BYTES: u64 = 512 << 20;

    pub fn read(manifest: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        open_file(manifest)
            .and_then(|file| file.take(Self::MOST_BYTES).read_to_end(&mut bytes))
            .map_err(Error::io("read", manifest))?;
        quick_xml::de::from_str(&crate::model::xml::decode(&bytes))
            .map_err(|cause| Error::invalid(manifest, format!("this is not a manifest ({cause})")))
    }
}

/// What a manifest says about a file of heights.
#[derive(Clone, Copy)]
pub struct Listed {
    pub encoding: HeightEncoding,
    pub range: HeightSpan,
    pub size: Size,
    pub spacing_m: f64,
    pub is_south_first: bool,
}

impl Listed {
    /// From `STEM_manifest.xml`, for `STEM_height` and its like. The error says why a manifest that
    /// is there cannot be used.
    pub fn beside(heights: &Path) -> Result<Option<Self>, String> {
        let stem = stem_of(heights);
        let end = stem.rfind("_height").max(stem.rfind("_water_surface"));
        let name = end.map(|end| format!("{}_manifest.xml", &stem[..end]));
        let Some(manifest) = name.and_then(|name| sources::in_any_case(folder_of(heights), &name))
        else {
            return Ok(None);
        };
        let (manifest_name, own_name) = (name_of(&manifest), name_of(heights).to_lowercase());
        let inventory =
            Inventory::read(&manifest).map_err(|_| format!("{manifest_name} cannot be read"))?;
        let mut entries = inventory.files.into_iter();
        let entry = (entries.find(|entry| entry.name.to_lowercase() == own_name))
            .ok_or_else(|| format!("{manifest_name} does not list it"))?;
        Self::of(entry).map(Some).ok_or_else(|| {
            format!("{manifest_name} gives it no valid encoding, size, spacing or range")
        })
    }

    fn of(entry: Entry) -> Option<Self> {
        let range = HeightSpan {
            min_m: entry.min?,
            max_m: entry.max?,
        };
        let is_sound = range.min_m < range.max_m
            && [range.min_m, range.max_m]
                .iter()
                .all(|end| MAX_HEIGHT.allowed.contains(end))
            && CELL_SIZE.allowed.contains(&entry.metres_per_sample?);
        is_sound.then_some(Self {
            encoding: HeightEncoding::named(&entry.encoding?)?,
            range,
            size: Size::new(entry.width?, entry.height?),
            spacing_m: entry.metres_per_sample?,
            is_south_first: entry.first_row.is_some_and(|row| row == "south"),
        })
    }
}
