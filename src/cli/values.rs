//! Value parsers for the arguments.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::foundation::{AskedSize, HeightEncoding, HeightSpan, Size};
use crate::model::{Landscape, parameter};
use crate::preview::{Light, Look};

pub fn output_size(argument: Option<AskedSize>, landscape: &Landscape) -> Size {
    let map = landscape.size();
    argument.map_or(map, |size| size.for_map(map))
}

pub fn one_of<T: Copy + Send + Sync>(
    options: &'static [T],
    name: fn(T) -> &'static str,
    words: fn(T) -> (&'static str, &'static str),
) -> impl TypedValueParser<Value = T> {
    let values = options.iter().map(|&option| {
        let (label, help) = words(option);
        PossibleValue::new(name(option)).help(format!("{label}: {help}"))
    });
    PossibleValuesParser::new(values).try_map(move |text| {
        let is_chosen = |&option: &T| name(option).eq_ignore_ascii_case(&text);
        let chosen = options.iter().copied().find(is_chosen);
        chosen.ok_or("not one of the choices")
    })
}

pub fn seeds() -> clap::builder::RangedI64ValueParser {
    let allowed = parameter::SEED.allowed;
    clap::value_parser!(i64).range(*allowed.start() as i64..=*allowed.end() as i64)
}

pub fn exaggeration(text: &str) -> Result<f32, String> {
    let allowed = Look::EXAGGERATIONS;
    (text.parse().ok())
        .filter(|factor| allowed.contains(factor))
        .ok_or_else(|| {
            format!(
                "it must be a number from {} to {}",
                allowed.start(),
                allowed.end()
            )
        })
}

pub fn sun(text: &str) -> Result<Light, &'static str> {
    let degrees = |text: &str| text.trim().parse::<f32>().ok();
    let angles = text
        .split_once(',')
        .and_then(|(azimuth, elevation)| degrees(azimuth).zip(degrees(elevation)));
    let (azimuth_degrees, elevation_degrees) = angles
        .filter(|(azimuth, elevation)| {
            (0.0..=360.0).contains(azimuth) && Light::ELEVATIONS.contains(elevation)
        })
        .ok_or("write an azimuth from 0 to 360 and an elevation from 5 to 90, like 305,40")?;
    Ok(Light {
        azimuth_degrees,
        elevation_degrees,
        ..Light::default()
    })
}

pub fn metres(text: &str, allowed: &RangeInclusive<f64>) -> Result<f64, String> {
    let (min, max) = (allowed.start(), allowed.end());
    match text.trim().parse() {
        Ok(metres) if allowed.contains(&metres) => Ok(metres),
        _ => Err(format!("write a number of metres from {min} to {max}")),
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn with_extension(text: &str, extension: &str) -> Result<PathBuf, String> {
    has_extension(Path::new(text), extension)
        .then(|| text.into())
        .ok_or_else(|| format!("the name must end in .{extension}"))
}

pub fn encodings() -> impl TypedValueParser<Value = HeightEncoding> {
    one_of(
        &HeightEncoding::ALL,
        HeightEncoding::name,
        HeightEncoding::words,
    )
}

pub fn range(text: &str) -> Result<HeightSpan, String> {
    let (min, max) = text
        .split_once(':')
        .ok_or("write the lowest and the highest metres, like -50:1200")?;
    let [min_m, max_m] = [min, max].map(|end| metres(end, &parameter::MAX_HEIGHT.allowed));
    let (min_m, max_m) = (min_m?, max_m?);
    (min_m < max_m)
        .then_some(HeightSpan { min_m, max_m })
        .ok_or_else(|| "the first must be below the second".to_owned())
}

/// Takes the last of the positional arguments, which is the file to write. They are one list to clap, since
/// it would otherwise take a file before an option for the last.
pub fn take_output(files: &mut Vec<PathBuf>, extension: Option<&str>) -> PathBuf {
    let Some(out) = files.pop().filter(|_| !files.is_empty()) else {
        super::refuse("name the file to read, and then the file to write");
    };
    if let Some(extension) = extension.filter(|extension| !has_extension(&out, extension)) {
        super::refuse(&format!(
            "the name of the file to write must end in .{extension}"
        ));
    }
    out
}
