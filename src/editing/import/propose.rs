//! Guesses the terrain that each swatch of a drawing stands for.

use glam::Vec3;

use super::Meaning;
use super::drawing::{Drawing, Swatch};
use super::labels::Role;
use super::tone::Hsv;
use crate::editing::library;
use crate::foundation::Rgb;

pub fn meanings(drawing: &Drawing) -> Vec<Meaning> {
    let gains = if drawing.is_flat {
        Vec3::ONE
    } else {
        white_balance(&drawing.swatches)
    };
    let hsv = |swatch: &Swatch| {
        Hsv::of(
            swatch
                .evened
                .map(|colour| Rgb::from_channels((Vec3::from(colour.channels()) * gains).into())),
        )
    };
    let greens = drawing
        .swatches
        .iter()
        .filter(|swatch| swatch.role == Role::Area && swatch.share > 0.01)
        .map(hsv)
        .filter(|hsv| hsv.is_green());
    let lightest_green = greens.map(|hsv| hsv.value).fold(0.0, f32::max);
    let mut names: Vec<_> = drawing
        .swatches
        .iter()
        .map(|swatch| name(swatch, hsv(swatch), lightest_green))
        .collect();
    // Beside a blue country, the other pale colours are countries too.
    if drawing
        .swatches
        .iter()
        .any(|swatch| swatch.role == Role::Land)
    {
        for (name, _) in names
            .iter_mut()
            .zip(&drawing.swatches)
            .filter(|(_, swatch)| swatch.role == Role::Area && hsv(swatch).value > 0.75)
        {
            *name = Some("Plain");
        }
    }
    // If no colour is a plain, the commonest land becomes one.
    let is_land = |name: Option<&str>| !matches!(name, None | Some("Sea" | "Lake" | "River"));
    if let Some(index) = names.iter().copied().position(is_land) {
        let (own, has_plain) = (
            hsv(&drawing.swatches[index]),
            names.contains(&Some("Plain")),
        );
        let is_parchment = !drawing.is_flat && own.is_paper();
        let is_bare = own.is_grey() && index == 0;
        if is_parchment {
            // Green on bare parchment can only be woods.
            for (name, _) in names
                .iter_mut()
                .zip(&drawing.swatches)
                .filter(|(name, swatch)| **name == Some("Plain") && hsv(swatch).is_green())
            {
                *name = Some("Forest");
            }
        }
        if is_bare
            || is_parchment
            || (!has_plain && (own.is_grey() || matches!(names[index], Some("Hills" | "Forest"))))
        {
            names[index] = Some("Plain");
        }
    }
    let guesses = names
        .into_iter()
        .map(|name| name.and_then(Meaning::named).unwrap_or(Meaning::Ink));
    guesses
        .zip(&drawing.swatches)
        .map(|(guess, swatch)| {
            from_the_palette(swatch)
                .filter(|_| drawing.is_flat)
                .unwrap_or(guess)
        })
        .collect()
}

/// A picture that was painted with the library's own map colours needs no guess.
fn from_the_palette(swatch: &Swatch) -> Option<Meaning> {
    let mut terrains = library::description().terrains.iter();
    let index = terrains.position(|terrain| Some(terrain.map_colour) == swatch.colour)?;
    Some(Meaning::Terrain(index as u8))
}

/// The gains that undo lamp light, yellowed paper and a dim exposure. The dullest land is taken to have been grey.
fn white_balance(swatches: &[Swatch]) -> Vec3 {
    let colours = || {
        let large = swatches.iter().filter(|swatch| {
            swatch.share > 0.005 && (swatch.role == Role::Area || Hsv::of(swatch.evened).is_paper())
        });
        large
            .filter_map(|swatch| swatch.evened)
            .map(|colour| (Hsv::of(Some(colour)), Vec3::from(colour.channels())))
    };
    let could_be_grey = colours().filter(|(hsv, _)| {
        hsv.value > 0.25
            && (hsv.saturation < 0.08
                || (hsv.saturation < 0.38 && ((12.0..62.0).contains(&hsv.hue) || hsv.is_blue())))
    });
    let brightest = colours()
        .map(|(_, colour)| colour.max_element())
        .fold(0.0, f32::max);
    // A pale sand is as bright as anything, and is no sign of a tint unless it is nearly white.
    let grey = could_be_grey
        .filter(|(hsv, colour)| hsv.saturation < 0.2 || colour.max_element() < 0.85 * brightest)
        .min_by(|a, b| a.0.saturation.total_cmp(&b.0.saturation));
    let gains = grey.map_or(Vec3::ONE, |(_, colour)| {
        (colour.y / colour).lerp(Vec3::ONE, 0.25)
    });
    let brightest = colours()
        .map(|(_, colour)| (colour * gains).max_element())
        .fold(1.0, f32::max);
    gains * (215.0 / brightest).clamp(1.0, 2.0)
}

/// The name of the library terrain that a swatch looks like, or `None` for ink.
fn name(swatch: &Swatch, hsv: Hsv, lightest_green: f32) -> Option<&'static str> {
    let (
        Hsv {
            hue,
            saturation,
            value,
        },
        is_line,
    ) = (hsv, swatch.role == Role::Line);
    Some(match (swatch.role, hue as u32) {
        (Role::Ink | Role::Margin, _) => return None,
        (Role::Sea, _) => "Sea",
        (Role::Lake, _) => "Lake",
        (Role::River, _) => "River",
        (Role::Land, _) => "Plain",
        _ if swatch.colour.is_none() => {
            if swatch.share > 0.8 {
                "Plain"
            } else {
                "Sea"
            }
        }
        _ if hsv.is_grey() && is_line => "Road",
        // The countries of a political map.
        (_, ..30 | 250..) if value > 0.8 && (0.04..0.3).contains(&saturation) => "Plain",
        _ if hsv.is_grey() && value > 0.85 => "Glacier",
        _ if hsv.is_grey() => "Mountains",
        (_, 170..250) if is_line => "River",
        (_, 155..170) => "Marsh",
        (_, 64..155)
            if value < (0.82 * lightest_green).max(0.62) || (saturation > 0.8 && hue > 95.0) =>
        {
            "Forest"
        }
        (_, 64..155 | 170..250) => "Plain",
        (_, 250..335) => "Volcano",
        (_, 30..64) if value > 0.72 && is_line => "Beach",
        _ if is_line => "Road",
        (_, 30..64) if value > 0.72 => "Desert",
        (_, 14..64) if value < 0.66 => "Hills",
        (_, 14..64) => "Mesa",
        _ => "Village",
    })
}
