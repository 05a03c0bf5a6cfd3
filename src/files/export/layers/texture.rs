use std::io;

use crate::files::codecs::PngRows;
use crate::files::export::bands::Bands;
use crate::files::export::content::{Content, Need, Picture, Stores};
use crate::foundation::Size;

pub const TEXTURE: Content = Content::first(&Picture {
    goes_with_texture: true,
    needs: &[Need::Colours],
    ..Picture::new(
        "texture",
        |_| Stores::Png("srgb"),
        |sheet, _, out, bands| write(out, bands, sheet.size),
    )
});

pub fn write(out: impl io::Write + Send, bands: Bands, size: Size) -> io::Result<()> {
    PngRows::rgb(out, size, |rows| {
        bands.each(|band| rows.write(band.part(&band.land.colours).cells().as_flattened()))
    })
}
