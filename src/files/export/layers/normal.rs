use std::io;

use super::Spec;
use crate::files::codecs::PngRows;
use crate::files::export::bands::Bands;
use crate::files::export::content::{Content, Picture, Sheet, Stores};
use crate::files::export::rules::Rules;
use crate::files::storage::Out;

pub const LAYER: Spec = Spec {
    label: "Normal map",
    help: "which way the ground faces",
    contents: &[NORMAL],
};

pub const NORMAL: Content = Content::first(&Picture {
    goes_with_texture: true,
    margin: |_| 1,
    ..Picture::new("normal", stores, write)
});

fn stores(rules: &Rules) -> Stores {
    Stores::Png(if rules.green_is_south() {
        "directx"
    } else {
        "opengl"
    })
}

fn write(sheet: &Sheet, _: usize, out: &mut Out, bands: Bands) -> io::Result<()> {
    let is_directx = sheet.rules.green_is_south();
    let towards_green = if is_directx { -1.0 } else { 1.0 };
    let normal = |[east, south]: [f32; 2]| {
        let length = (1.0 + east * east + south * south).sqrt();
        [-east, towards_green * south, 1.0].map(|part| ((part / length + 1.0) * 127.5 + 0.5) as u8)
    };
    PngRows::rgb(out, sheet.size, |rows| {
        bands.each(|band| rows.write(sheet.slopes(band).map(normal).cells().as_flattened()))
    })
}
