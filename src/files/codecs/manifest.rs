//! What a game's loader needs to know about the files of one export.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::files::storage::{read_at_most, sources};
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
    /// The map's own extent, if the export is padded beyond it.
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
    /// Set only if it differs from the manifest's.
    #[serde(rename = "@firstrow", skip_serializing_if = "Option::is_none")]
    pub first_row: Option<String>,
    #[serde(rename = "@material", skip_serializing_if = "Option::is_none")]
    pub material: Option<String>,
    /// The metres of ground that a material's picture covers.
    #[serde(rename = "@size", skip_serializing_if = "Option::is_none")]
    pub size_m: Option<f64>,
    /// Whether the world texture should tint a material's albedo.
    #[serde(rename = "@tinted", skip_serializing_if = "Option::is_none")]
    pub is_tinted: Option<bool>,
    /// How many of the first objects are placed ones.
    #[serde(rename = "@placed", skip_serializing_if = "Option::is_none")]
    pub placed: Option<usize>,
    /// The name of the objects that a model is for.
    #[serde(rename = "@object", skip_serializing_if = "Option::is_none")]
    pub object: Option<String>,
    #[serde(rename = "@tile", skip_serializing_if = "Option::is_none")]
    pub tile: Option<String>,
    /// The position of a tile's first sample in the whole layer.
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
    /// More than the manifest of the largest possible export.
    const MOST_BYTES: u64 = 512 << 20;

    pub fn read(manifest: &Path) -> Result<Self, Error> {
        let bytes =
            read_at_most(manifest, Self::MOST_BYTES).map_err(Error::io("read", manifest))?;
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
    /// Looks up a `STEM_height` or `STEM_water_surface` file in `STEM_manifest.xml`. The error says why
    /// an existing manifest cannot be used.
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
        let (min_m, max_m) = (entry.min?, entry.max?);
        let is_sound = min_m < max_m
            && MAX_HEIGHT.allowed.contains(&min_m)
            && MAX_HEIGHT.allowed.contains(&max_m)
            && CELL_SIZE.allowed.contains(&entry.metres_per_sample?);
        is_sound.then_some(Self {
            encoding: HeightEncoding::named(&entry.encoding?)?,
            range: HeightSpan { min_m, max_m },
            size: Size::new(entry.width?, entry.height?),
            spacing_m: entry.metres_per_sample?,
            is_south_first: entry.first_row.is_some_and(|row| row == "south"),
        })
    }
}
