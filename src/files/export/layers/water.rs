use std::borrow::Cow;
use std::io;

use super::Spec;
use super::heights::write_heights;
use crate::files::export::bands::Bands;
use crate::files::export::content::{Content, Need, Picture, Sheet, Stores, byte};
use crate::files::storage::Out;

pub const LAYER: Spec = Spec {
    label: "Water maps",
    help: "a mask of the water, and the height of its surface",
    contents: &[MASK, SURFACE],
};

const MASK: Content = Content::first(&Picture {
    needs: &[Need::Water],
    ..Picture::new("water", |_| Stores::Png("share"), write_mask)
});

const SURFACE: Content = Content::first(&Picture {
    needs: &[Need::Water],
    ..Picture::new("water_surface", |_| Stores::Heights, write_surface)
});

fn write_mask(sheet: &Sheet, _: usize, out: &mut Out, bands: Bands) -> io::Result<()> {
    sheet.greys(out, bands, |band| {
        let water = band.part(band.land.water.as_ref()?);
        Some(water.map(|wet| byte(wet.share)))
    })
}

fn write_surface(sheet: &Sheet, _: usize, out: &mut Out, bands: Bands) -> io::Result<()> {
    write_heights(sheet, out, bands, |band| {
        Cow::Owned(band.land.surface().reframed(band.region))
    })
}
