use std::io;

use super::Spec;
use super::weight::weight;
use crate::files::codecs::PngRows;
use crate::files::export::bands::{Band, Bands};
use crate::files::export::content::{Content, Need, Picture, Series, Sheet, Stores};
use crate::files::storage::Out;
use crate::foundation::Grid;

pub const LAYER: Spec = Spec {
    label: "Splat maps",
    help: "four materials' weights in each RGBA picture",
    contents: &[SPLAT],
};

pub const SPLAT: Content = Content::first(&Picture {
    series: Series::EachFourMaterials,
    goes_with_texture: true,
    needs: &[Need::Weights],
    ..Picture::new("splat", |_| Stores::Png("share"), write)
});

fn write(sheet: &Sheet, index: usize, out: &mut Out, bands: Bands) -> io::Result<()> {
    PngRows::rgba(out, sheet.size, |rows| {
        bands.each(|band| rows.write(splat(band, index).cells().as_flattened()))
    })
}

fn splat(band: &Band, index: usize) -> Grid<[u8; 4]> {
    let mut pixels = Grid::filled(band.region, [0; 4]);
    for (channel, weights) in
        (0..4).filter_map(|channel| Some((channel, weight(band, 4 * index + channel)?)))
    {
        for (pixel, weight) in pixels.cells_mut().iter_mut().zip(weights.cells()) {
            pixel[channel] = *weight;
        }
    }
    pixels
}
