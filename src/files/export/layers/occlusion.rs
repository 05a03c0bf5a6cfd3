use std::borrow::Cow;
use std::io;

use super::Spec;
use crate::files::export::bands::{Bands, Stream};
use crate::files::export::content::{Content, Picture, Sheet, Stores, byte};
use crate::files::storage::Out;
use crate::preview::{Light, Lighting};

pub const LAYER: Spec = Spec {
    label: "Occlusion",
    help: "dark in hollows, and white under the open sky",
    contents: &[OCCLUSION],
};

const OCCLUSION: Content = Content::first(&Picture {
    margin: |sheet| sky(sheet).hollow_reach(),
    ..Picture::new("occlusion", |_| Stores::Png("share"), write)
});

fn write(sheet: &Sheet, _: usize, out: &mut Out, bands: Bands) -> io::Result<()> {
    let sky = sky(sheet);
    sheet.greys(out, bands, |band| {
        let heights = band.around(sky.hollow_reach(), |land| Cow::Borrowed(&land.heights));
        Some(sky.openness(&heights, band.region).map(byte))
    })
}

/// The occlusion radius covers the same ground at any output size, up to the widest band margin.
fn sky(sheet: &Sheet) -> Lighting {
    let reach = (128.0 / sheet.generator.sampling().spacing_px())
        .clamp(128.0, 6.0 * f64::from(Stream::WIDEST_MARGIN));
    Lighting::new(Light::default(), sheet.slope_scale().relief(), reach as i32)
}
