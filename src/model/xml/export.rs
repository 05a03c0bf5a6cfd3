//! `<export>`. Its attributes are the flags of `landbrush build`.

use super::Fault;
use super::element::{Element, Value};
use super::output::Attribute;
use crate::foundation::AskedSize;
use crate::model::ExportSettings;

pub fn read(
    elements: Vec<Element>,
    warnings: &mut Vec<Fault>,
) -> Result<Vec<ExportSettings>, Fault> {
    let mut all: Vec<ExportSettings> = Vec::new();
    for element in elements {
        let (line, own) = (element.line, settings(element, warnings)?);
        let preset = own.preset.unwrap_or_default();
        if all.iter().any(|other| other.is_for(preset)) {
            return Err(Fault::new(
                line,
                format!(
                    "this is a second <export> for {preset}; a landscape holds one for each preset"
                ),
            ));
        }
        all.push(own);
    }
    Ok(all)
}

fn settings(mut element: Element, warnings: &mut Vec<Fault>) -> Result<ExportSettings, Fault> {
    let count = |value: &Value| {
        let count = value.text.trim().parse().ok().filter(|count| *count > 0);
        count.ok_or_else(|| value.fault("it must be a whole number from 1"))
    };
    let tiles = |value: &Value| value.size("write the columns and the rows, like 4x2");
    let folder = |value: Value| Some(value.text).filter(|text| !text.trim().is_empty());
    Ok(ExportSettings {
        preset: element.parsed("preset", Value::word)?,
        size: element.parsed("size", Value::parse)?,
        texture_side: element.parsed("texturesize", count)?,
        encoding: element.parsed("height", Value::encoding)?,
        layers: element.parsed("with", Value::words)?.unwrap_or_default(),
        triangles: element.parsed("triangles", count)?,
        tiles: element.parsed("tiles", tiles)?,
        print_width_mm: element.parsed("printwidth", count)?,
        folder: element.optional("out")?.and_then(folder),
        markup: element.finish(warnings)?,
    })
}

pub fn attributes(settings: &ExportSettings) -> Vec<Attribute> {
    fn text(value: Option<impl ToString>) -> Option<String> {
        value.map(|value| value.to_string())
    }
    let layers: Vec<&str> = settings.layers.iter().map(Into::into).collect();
    [
        ("preset", text(settings.preset)),
        ("size", text(settings.size)),
        ("texturesize", text(settings.texture_side)),
        ("height", text(settings.encoding)),
        ("with", (!layers.is_empty()).then(|| layers.join(","))),
        ("triangles", text(settings.triangles)),
        ("tiles", text(settings.tiles.map(AskedSize::Exact))),
        ("printwidth", text(settings.print_width_mm)),
        ("out", settings.folder.clone()),
    ]
    .into_iter()
    .filter_map(|(name, value)| Some((name, value?)))
    .collect()
}
