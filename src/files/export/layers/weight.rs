use std::borrow::Cow;
use std::io;

use super::Spec;
use crate::files::export::bands::{Band, Bands};
use crate::files::export::content::{Content, Need, Picture, Series, Sheet, Stores};
use crate::files::storage::Out;
use crate::foundation::Grid;

pub const LAYER: Spec = Spec {
    label: "Weight maps",
    help: "a grey picture for each material",
    contents: &[WEIGHT],
};

pub const WEIGHT: Content = Content::first(&Picture {
    series: Series::EachMaterial,
    needs: &[Need::Weights],
    ..Picture::new("weight", |_| Stores::Png("share"), write)
});

fn write(sheet: &Sheet, index: usize, out: &mut Out, bands: Bands) -> io::Result<()> {
    sheet.greys(out, bands, |band| weight(band, index).map(Cow::into_owned))
}

pub fn weight(band: &Band, material: usize) -> Option<Cow<'_, Grid<u8>>> {
    Some(band.part(band.land.weights.get(material)?.as_ref()?))
}
