use std::io;

use super::Spec;
use crate::files::export::bands::Bands;
use crate::files::export::content::{Content, Need, Picture, Sheet, Stores};
use crate::files::export::render;
use crate::files::storage::Out;
use crate::preview::Look;

pub const LAYER: Spec = Spec {
    label: "Relief picture",
    help: "the land under the sun, for print",
    contents: &[RELIEF],
};

pub const RELIEF: Content = Content::first(&Picture {
    needs: &[Need::Colours, Need::Water],
    margin: |sheet| render::shadow_reach(sheet.generator),
    ..Picture::new("relief", |_| Stores::Png("srgb"), write)
});

fn write(sheet: &Sheet, _: usize, out: &mut Out, bands: Bands) -> io::Result<()> {
    render::write_lit(out, bands, sheet.generator, sheet.size, Look::default())
}
