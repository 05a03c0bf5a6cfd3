//! `<export>`. Its attributes are the flags of `landbrush build`.

use super::Fault;
use super::element::{Element, Value};
use super::output::Attribute;
use crate::foundation::{AskedSize, HeightEncoding, Size};
use crate::model::ExportSettings;

pub fn read(mut element: Element, warnings: &mut Vec<Fault>) -> Result<ExportSettings, Fault> {
    let count = |value: Value| {
        value
            .text
            .trim()
            .parse()
            .ok()
            .filter(|count| *count > 0)
            .ok_or_else(|| value.fault("it must be a whole number from 1"))
    };
    let encoding = |value: Value| {
        HeightEncoding::named(&value.text).ok_or_else(|| {
            value.fault(format!(
                "it must be {}",
                HeightEncoding::listed(&HeightEncoding::ALL)
            ))
        })
    };
    let tiles = |value: Value| {
        Size::parse(&value.text)
            .ok_or_else(|| value.fault("write the columns and the rows, like 4x2"))
    };
    let size = |value: Value| {
        value
            .text
            .parse::<AskedSize>()
            .map_err(|problem| value.fault(problem))
    };
    Ok(ExportSettings {
        preset: element
            .optional("preset")?
            .map(|value| value.word())
            .transpose()?,
        size: element.optional("size")?.map(size).transpose()?,
        texture_side: element.optional("texturesize")?.map(count).transpose()?,
        encoding: element.optional("height")?.map(encoding).transpose()?,
        layers: element
            .optional("with")?
            .map(|value| value.words())
            .transpose()?
            .into_iter()
            .flatten()
            .collect(),
        triangles: element.optional("triangles")?.map(count).transpose()?,
        tiles: element.optional("tiles")?.map(tiles).transpose()?,
        print_width_mm: element.optional("printwidth")?.map(count).transpose()?,
        folder: element
            .optional("out")?
            .map(|value| value.text)
            .filter(|folder| !folder.trim().is_empty()),
        markup: element.finish(warnings)?,
    })
}

pub fn attributes(settings: &ExportSettings) -> Vec<Attribute> {
    let layers: Vec<&str> = settings.layers.iter().map(Into::into).collect();
    [
        ("preset", settings.preset.map(|preset| preset.to_string())),
        ("size", settings.size.map(|size| size.to_string())),
        (
            "texturesize",
            settings.texture_side.map(|side| side.to_string()),
        ),
        (
            "height",
            settings.encoding.map(|encoding| encoding.to_string()),
        ),
        ("with", (!layers.is_empty()).then(|| layers.join(","))),
        (
            "triangles",
            settings.triangles.map(|count| count.to_string()),
        ),
        (
            "tiles",
            settings
                .tiles
                .map(|tiles| AskedSize::Exact(tiles).to_string()),
        ),
        (
            "printwidth",
            settings.print_width_mm.map(|width| width.to_string()),
        ),
        ("out", settings.folder.clone()),
    ]
    .into_iter()
    .filter_map(|(name, value)| Some((name, value?)))
    .collect()
}
