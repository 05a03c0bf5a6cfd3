//! Guesses the terrain that each colour of a drawing stands for.

use super::Meaning;
use crate::editing::library;
use crate::foundation::Rgb;
use crate::model::{Drawing, Swatch};

pub fn meanings(drawing: &Drawing) -> Vec<Meaning> {
    let thin_px = (f64::from(drawing.map.size().longer_side()) / 70.0).clamp(2.5, 30.0);
    let mut names: Vec<Option<&str>> = drawing
        .swatches
        .iter()
        .enumerate()
        .map(|(rank, swatch)| {
            // In a picture of exact colours, every pixel is kept until the user says otherwise.
            let may_be_ink = rank > 0 && !drawing.is_exact;
            // What covers much of the picture in small patches is no line.
            let most_share = if may_be_ink { 0.15 } else { 0.05 };
            let is_thin = rank > 0
                && swatch.breadth_px < thin_px
                && (swatch.pixels as f64) < most_share * drawing.map.size().area() as f64;
            name(swatch, is_thin, may_be_ink, rank == 0)
        })
        .collect();
    let is_paper = |swatch: &Swatch| {
        let is_pale = |colour: Rgb| colour.0.iter().all(|value| *value > 190);
        swatch.edge_share > 0.8 && swatch.colour.is_some_and(is_pale)
    };
    if names.iter().skip(1).all(Option::is_none) {
        // Outlines are all that there is, so they stay, to be filled between.
        for name in names.iter_mut().skip(1) {
            *name = Some("Beach");
        }
    } else if drawing.swatches.first().is_some_and(is_paper) && !names.contains(&Some("Sea")) {
        names[0] = Some("Sea");
    }
    // If no colour is a plain, the commonest land becomes one.
    let is_land = |name: Option<&str>| !matches!(name, None | Some("Sea" | "Lake" | "River"));
    if !names.contains(&Some("Plain"))
        && let Some(index) = names.iter().copied().position(is_land)
        && matches!(names[index], Some("Hills" | "Forest" | "Glacier"))
    {
        names[index] = Some("Plain");
    }
    let kinds = &library::description().terrains;
    let meaning = |name: Option<&str>| {
        let index = kinds.iter().position(|kind| Some(&*kind.name) == name);
        index.map_or(Meaning::Ink, Meaning::Terrain)
    };
    names.into_iter().map(meaning).collect()
}

/// The name of the library terrain that a swatch looks like, or `None` for ink.
fn name(
    swatch: &Swatch,
    is_thin: bool,
    may_be_ink: bool,
    is_commonest: bool,
) -> Option<&'static str> {
    let Some(colour) = swatch.colour else {
        return Some("Sea");
    };
    let (hue, saturation, value) = hue_saturation_value(colour);
    // Red dots are thin too, but they are villages.
    let is_long_and_narrow =
        swatch.breadth_px < 8.0 && swatch.pixels as f64 > 40.0 * swatch.breadth_px.powi(2);
    let is_grey = saturation < 0.14 || value < 0.16;
    Some(match hue as u32 {
        _ if may_be_ink && is_thin && (value < 0.4 || (is_grey && value < 0.6)) => return None,
        _ if is_grey && is_commonest => "Plain",
        _ if is_grey && is_thin => "Road",
        _ if is_grey && value > 0.88 => "Glacier",
        _ if is_grey => "Mountains",
        170..265 if is_thin => "River",
        170..265 if is_commonest || swatch.edge_share > 0.02 => "Sea",
        170..265 => "Lake",
        155..170 => "Marsh",
        68..155 if value < 0.72 || (saturation > 0.8 && hue > 95.0) => "Forest",
        68..155 => "Plain",
        265..335 => "Volcano",
        14..68 if is_thin && value < 0.75 => "Road",
        ..14 | 335.. if is_thin && is_long_and_narrow => "Road",
        30..68 if value > 0.75 && is_thin => "Beach",
        30..68 if value > 0.75 => "Desert",
        14..68 if value < 0.66 => "Hills",
        14..68 => "Mesa",
        _ => "Village",
    })
}

/// Hue in degrees; saturation and value from 0 to 1.
fn hue_saturation_value(colour: Rgb) -> (f32, f32, f32) {
    let [red, green, blue] = colour.channels();
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let hue = libm::atan2f(3.0_f32.sqrt() * (green - blue), 2.0 * red - green - blue)
        .to_degrees()
        .rem_euclid(360.0);
    (hue, (most - least) / most.max(1.0), most / 255.0)
}
