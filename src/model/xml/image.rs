//! The attributes of a `<height>` that name a heightmap and decode it.

use super::Fault;
use super::element::Element;
use super::output::{Attribute, additions, number, text};
use crate::foundation::{DecodeOptions, HeightEncoding, HeightSpan, NoData, Size};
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
    let mut options = DecodeOptions {
        range: range(height)?,
        ..DecodeOptions::default()
    };
    if let Some(value) = height.optional("encoding")? {
        let unknown = || {
            value.fault(format!(
                "it must be {}",
                HeightEncoding::listed(&HeightEncoding::ALL)
            ))
        };
        options.encoding = Some(HeightEncoding::named(&value.text).ok_or_else(unknown)?);
    }
    if let Some(value) = height.optional("rawsize")? {
        options.raw_size = Some(
            Size::parse(&value.text)
                .ok_or_else(|| value.fault("write a width and a height, like 1025x513"))?,
        );
    }
    if let Some(value) = height.optional("nodata")? {
        options.nodata = value.text.parse().map_err(|problem| value.fault(problem))?;
    }
    if let Some(value) = height.optional("unit")? {
        options.unit = Some(value.text.parse().map_err(|problem| value.fault(problem))?);
    }
    options.channel = height.optional("channel")?.map(|value| value.text);
    options.is_saved = options.encoding.is_some() && options.range.is_some();
    for (attribute, flag) in [
        ("mask", &mut options.is_masked),
        ("fractions", &mut options.fractions),
        ("bigendian", &mut options.big_endian),
    ] {
        *flag = height.flag(attribute)?;
    }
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

fn placement(height: &mut Element) -> Result<Placement, Fault> {
    let mut placement = Placement {
        is_transposed: height.flag("transposed")?,
        ..Placement::default()
    };
    if let Some(area) = height.optional("area")? {
        let numbers: Option<Vec<f64>> = area
            .text
            .split_whitespace()
            .map(|word| {
                word.replacen(',', ".", 1)
                    .parse()
                    .ok()
                    .filter(|share: &f64| share.is_finite())
            })
            .collect();
        let Some(&[x0, y0, x1, y1]) = numbers.as_deref() else {
            return Err(area.fault("write the x and y of its first sample and of its last, as shares of the map, like 0 0 1 1"));
        };
        placement.ends = [[x0, x1], [y0, y1]];
    }
    Ok(placement)
}

fn range(height: &mut Element) -> Result<Option<HeightSpan>, Fault> {
    let [min_m, max_m] = [parameter::IMAGE_MIN, parameter::IMAGE_MAX].map(|end| {
        height
            .optional(end.attribute)?
            .map(|value| value.number(&end))
            .transpose()
    });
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
    attributes.extend(range.into_iter().flat_map(|range| {
        [
            number(&parameter::IMAGE_MIN, range.min_m),
            number(&parameter::IMAGE_MAX, range.max_m),
        ]
    }));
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
    let Placement {
        ends: [[x0, x1], [y0, y1]],
        is_transposed,
    } = image.placement;
    attributes.extend(
        (image.placement.ends != Placement::default().ends)
            .then(|| text("area", &format!("{x0} {y0} {x1} {y1}"))),
    );
    attributes.extend(is_transposed.then(|| text("transposed", "true")));
    attributes
}
