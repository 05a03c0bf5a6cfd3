//! The texture in the form that a Godot plugin's colour map takes.

use std::io;

use crate::files::codecs::PngRows;
use crate::files::export::bands::Bands;
use crate::files::export::content::{Content, Need, Picture, Sheet, Stores};
use crate::files::export::rules::{ColourMap, Rules};
use crate::files::storage::Out;

pub const COLOUR_MAP: Content = Content::first(&Picture {
    goes_with_texture: true,
    needs: &[Need::Colours],
    ..Picture::new("colourmap", stores, write)
});

fn stores(rules: &Rules) -> Stores {
    Stores::Png(match rules.colour_map {
        Some(ColourMap::Linear) => "linear",
        Some(ColourMap::WithRoughness) | None => "srgb",
    })
}

fn write(sheet: &Sheet, _: usize, out: &mut Out, bands: Bands) -> io::Result<()> {
    let decoded = |byte: usize| match byte as f32 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        value => libm::powf((value + 0.055) / 1.055, 2.4),
    };
    let linear: [u8; 256] = std::array::from_fn(|byte| (decoded(byte) * 255.0).round() as u8);
    let pixel = |colour: [u8; 3]| {
        let ([red, green, blue], alpha) = match sheet.rules.colour_map {
            Some(ColourMap::WithRoughness) | None => (colour, 128),
            Some(ColourMap::Linear) => (colour.map(|byte| linear[usize::from(byte)]), 255),
        };
        [red, green, blue, alpha]
    };
    PngRows::rgba(out, sheet.size, |rows| {
        bands.each(|band| {
            let pixels = band.part(&band.land.colours).map(pixel);
            rows.write(pixels.cells().as_flattened())
        })
    })
}
