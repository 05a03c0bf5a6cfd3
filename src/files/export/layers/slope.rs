use std::io;

use super::Spec;
use crate::files::export::bands::Bands;
use crate::files::export::content::{Content, Picture, Sheet, Stores, byte};
use crate::files::storage::Out;

pub const LAYER: Spec = Spec {
    label: "Slope",
    help: "black is level, and white upright",
    contents: &[SLOPE],
};

const SLOPE: Content = Content::first(&Picture {
    margin: |_| 1,
    ..Picture::new("slope", |_| Stores::Scaled("degrees", [0.0, 90.0]), write)
});

fn write(sheet: &Sheet, _: usize, out: &mut Out, bands: Bands) -> io::Result<()> {
    let grey = |[east, south]: [f32; 2]| {
        byte(libm::atanf((east * east + south * south).sqrt()) / std::f32::consts::FRAC_PI_2)
    };
    sheet.greys(out, bands, |band| Some(sheet.slopes(band).map(grey)))
}
