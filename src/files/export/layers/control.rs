use std::io;

use super::weight::weight;
use crate::files::codecs::heightmap::exr;
use crate::files::export::bands::{Band, Bands};
use crate::files::export::content::{Content, Need, Picture, Sheet, Stores};
use crate::files::storage::Out;
use crate::foundation::Grid;

pub const CONTROL: Content = Content::first(&Picture {
    needs: &[Need::Weights],
    ..Picture::new("control", |_| Stores::Exr("terrain3d"), write)
});

fn write(sheet: &Sheet, _: usize, out: &mut Out, bands: Bands) -> io::Result<()> {
    exr::write(
        out,
        sheet.size,
        |bits| bits,
        |sink| bands.each(|band| sink(control(band).cells())),
    )
}

/// `Terrain3D` keeps two textures and their blend in the bits of a float.
fn control(band: &Band) -> Grid<f32> {
    let mut heaviest = Grid::filled(band.region, [(0_u8, 0_u8); 2]);
    for (material, weights) in
        (0..band.land.weights.len()).filter_map(|index| Some((index as u8, weight(band, index)?)))
    {
        for ([first, second], &weight) in heaviest.cells_mut().iter_mut().zip(weights.cells()) {
            if weight > first.0 {
                (*first, *second) = ((weight, material), *first);
            } else if weight > second.0 {
                *second = (weight, material);
            }
        }
    }
    heaviest.map(|pair| {
        let [(most, base), (next, overlay)] =
            pair.map(|(weight, material)| (u32::from(weight), u32::from(material)));
        let blend = (255 * next).div_ceil((most + next).max(1));
        f32::from_bits(base << 27 | (if next > 0 { overlay } else { base }) << 22 | blend << 14)
    })
}
