use std::io;

use super::Spec;
use crate::files::export::bands::Bands;
use crate::files::export::content::{Content, Need, Picture, Sheet, Stores};
use crate::files::storage::Out;

pub const LAYER: Spec = Spec {
    label: "Terrain ids",
    help: "the number of the terrain at each sample",
    contents: &[TYPES],
};

pub const TYPES: Content = Content::first(&Picture {
    needs: &[Need::Types],
    ..Picture::new("types", |_| Stores::Png("id"), write)
});

fn write(sheet: &Sheet, _: usize, out: &mut Out, bands: Bands) -> io::Result<()> {
    let mut positions = [0; 256];
    for (position, terrain) in (0..=u8::MAX).zip(&sheet.description.terrains) {
        positions[terrain.id.index()] = position;
    }
    sheet.greys(out, bands, |band| {
        let types = band.part(band.land.types.as_ref()?);
        Some(types.map(|id| positions[id.index()]))
    })
}
