use std::io;

use super::Spec;
use crate::files::codecs::PngRows;
use crate::files::export::bands::Bands;
use crate::files::export::content::{Content, Need, Picture, Sheet, Stores};
use crate::files::storage::Out;
use crate::foundation::Grid;
use crate::generation::drainage::{Maps, NodeMap};

pub const FLOW: Spec = Spec {
    label: "Flow",
    help: "the area that drains through each place, on a logarithmic scale",
    contents: &[Content::first(&Picture {
        needs: &[Need::Drainage],
        ..Picture::new("flow", |_| Stores::Scaled("log10m2", POWERS), write_flow)
    })],
};

pub const SEDIMENT: Spec = Spec {
    label: "Sediment",
    help: "white on scree, fans, valley floors and beaches",
    contents: &[Content::first(&Picture {
        needs: &[Need::Drainage],
        ..Picture::new(
            "sediment",
            |_| SHARES,
            |sheet, _, out, bands| write(sheet, out, bands, |maps| &maps.sediment, |share| share),
        )
    })],
};

pub const WETNESS: Spec = Spec {
    label: "Wetness",
    help: "black on dry crests, and white where water gathers",
    contents: &[Content::first(&Picture {
        needs: &[Need::Drainage],
        ..Picture::new(
            "wetness",
            |_| SHARES,
            |sheet, _, out, bands| write(sheet, out, bands, |maps| &maps.wetness, |share| share),
        )
    })],
};

const SHARES: Stores = Stores::Scaled("share", [0.0, 1.0]);
/// Black and white are 10 to these powers of square metres: a square centimetre, and more than the largest world.
const POWERS: [f64; 2] = [-4.0, 14.0];

fn write_flow(sheet: &Sheet, _: usize, out: &mut Out, bands: Bands) -> io::Result<()> {
    let pixel_m2 = sheet.description.cell_size_m.powi(2);
    let share = |pixels: f32| {
        ((libm::log10(f64::from(pixels) * pixel_m2) - POWERS[0]) / (POWERS[1] - POWERS[0])) as f32
    };
    write(sheet, out, bands, |maps| &maps.flow, share)
}

fn write(
    sheet: &Sheet,
    out: &mut Out,
    bands: Bands,
    map: fn(&Maps) -> &NodeMap,
    share: impl Fn(f32) -> f32 + Sync,
) -> io::Result<()> {
    let (drainage, sampling) = (
        &sheet.generator.solution().solved().drainage,
        sheet.generator.sampling(),
    );
    PngRows::gray16(out, sheet.size, |rows| {
        bands.each(|band| {
            let values = drainage
                .sample(map, sampling, band.region)
                .unwrap_or_else(|| Grid::filled(band.region, 0.0));
            let greys = values.map(|value| ((share(value) * 65_535.0 + 0.5) as u16).to_be_bytes());
            rows.write(greys.cells().as_flattened())
        })
    })
}
