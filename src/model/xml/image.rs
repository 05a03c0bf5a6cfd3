//! The attributes of a `<height>` that name a heightmap and decode it.

use super::Fault;
use super::element::{Element, Value};
use super::output::{Attribute, additions, number, text};
use crate::foundation::{DecodeOptions, HeightSpan, NoData};
use crate::model::{HeightImage, Placement, TerrainId, parameter};

/// A heightmap that is yet to be read, and to be given to its terrain.
#[derive(Debug)]
pub struct NamedImage {
    pub terrain: TerrainId,
    pub line: usize,
    pub name: String,
    pub options: DecodeOptions,
    pub stretch: f64,
    pub offset_m: f64,
    pub placement: Placement,
}

pub fn read(height: &mut Element, terrain: TerrainId) -> Result<Option<NamedImage>, Fault> {
    let Some(name) = height.optional("image")? else {
        return Ok(None);
    };
    if name.text.trim().is_empty() {
        return Err(name.fault("it must name a heightmap"));
    }
    let range = range(height)?;
    let encoding = height.parsed("encoding", Value::encoding)?;
    let raw_size = |value: &Value| value.size("write a width and a height, like 1025x513");
    let options = DecodeOptions {
        range,
        encoding,
        raw_size: height.parsed("rawsize", raw_size)?,
        nodata: height.parsed("nodata", Value::parse)?.unwrap_or_default(),
        unit: height.parsed("unit", Value::parse)?,
        channel: height.optional("channel")?.map(|value| value.text),
        is_masked: height.flag("mask")?,
        fractions: height.flag("fractions")?,
        big_endian: height.flag("bigendian")?,
        is_saved: encoding.is_some() && range.is_some(),
    };
    Ok(Some(NamedImage {
        terrain,
        line: height.line,
        name: name.text,
        options,
        stretch: height.number(&parameter::IMAGE_STRETCH)?,
        offset_m: height.number(&parameter::IMAGE_OFFSET)?,
        placement: placement(height)?,
    }))
}

pub fn placement(height: &mut Element) -> Result<Placement, Fault> {
    let mut placement = Placement {
        is_transposed: height.flag("transposed")?,
        ..Placement::default()
    };
    if let Some(area) = height.optional("area")? {
        let share = |word: &str| {
            let share: f64 = word.replacen(',', ".", 1).parse().ok()?;
            share.is_finite().then_some(share)
        };
        let numbers: Option<Vec<f64>> = area.text.split_whitespace().map(share).collect();
        let Some(&[x0, y0, x1, y1]) = numbers.as_deref() else {
            return Err(area.fault("write the x and y of its first sample and of its last, as shares of the map, like 0 0 1 1"));
        };
        placement.ends = [[x0, x1], [y0, y1]];
    }
    Ok(placement)
}

fn range(height: &mut Element) -> Result<Option<HeightSpan>, Fault> {
    let [min_m, max_m] = [parameter::IMAGE_MIN, parameter::IMAGE_MAX]
        .map(|end| height.parsed(end.attribute, |value| value.number(&end)));
    match (min_m?, max_m?) {
        (None, None) => Ok(None),
        (Some(_), None) => Err(height.fault("<height> has min, so it needs max too")),
        (min_m, Some(max_m)) => match min_m.unwrap_or(0.0) {
            min_m if min_m < max_m => Ok(Some(HeightSpan { min_m, max_m })),
            min_m => Err(height.fault(format!("min ({min_m}) must be below max ({max_m})"))),
        },
    }
}

pub fn attributes(image: &HeightImage, name: &str) -> Vec<Attribute> {
    let DecodeOptions {
        encoding,
        range,
        fractions,
        raw_size,
        big_endian,
        nodata,
        unit,
        ref channel,
        is_masked,
        is_saved: _,
    } = image.file.options;
    let mut attributes = vec![text("image", name)];
    attributes.extend(encoding.map(|encoding| text("encoding", encoding.name())));
    attributes.extend(fractions.then(|| text("fractions", "true")));
    if let Some(range) = range {
        attributes.push(number(&parameter::IMAGE_MIN, range.min_m));
        attributes.push(number(&parameter::IMAGE_MAX, range.max_m));
    }
    attributes
        .extend(raw_size.map(|size| text("rawsize", &format!("{}x{}", size.width, size.height))));
    attributes.extend(big_endian.then(|| text("bigendian", "true")));
    attributes.extend(match nodata {
        NoData::Usual => None,
        NoData::None => Some(text("nodata", "none")),
        NoData::Value(value) => Some(text("nodata", &value.to_string())),
    });
    attributes.extend(unit.map(|unit| text("unit", &unit.to_string())));
    attributes.extend(channel.iter().map(|channel| text("channel", channel)));
    attributes.extend(is_masked.then(|| text("mask", "true")));
    attributes.extend(additions([
        (&parameter::IMAGE_STRETCH, image.stretch),
        (&parameter::IMAGE_OFFSET, image.offset_m),
    ]));
    attributes.extend(placement_attributes(image.placement));
    attributes
}

pub fn placement_attributes(placement: Placement) -> Vec<Attribute> {
    let mut attributes = Vec::new();
    if placement.ends != Placement::default().ends {
        let [[x0, x1], [y0, y1]] = placement.ends;
        attributes.push(text("area", &format!("{x0} {y0} {x1} {y1}")));
    }
    attributes.extend(placement.is_transposed.then(|| text("transposed", "true")));
    attributes
}
