//! The sculpt layer as PNGs: Terrarium for the metres, and grey for the hold and the clearing.

use std::io;
use std::path::Path;

use image::{DynamicImage, ImageFormat};

use super::picture;
use super::png_rows::PngRows;
use crate::files::Error;
use crate::foundation::raster::Chunk;
use crate::foundation::{Grid, Region, Size};
use crate::model::{Sculpt, SculptMap, SculptPart};

/// A layer with only this part. A pixel that is more than half transparent is untouched.
pub fn read(path: &Path, part: SculptPart) -> Result<SculptMap, Error> {
    let (image, format) = picture::read_image(path)?;
    let size = Size::new(image.width(), image.height());
    if part == SculptPart::Metres
        && (format == Some(ImageFormat::Jpeg) || !image.color().has_color())
    {
        let message = "sculpted metres need a Terrarium PNG, in which the colour (128,0,0) is 0 m; a grey picture or a JPEG cannot hold them";
        return Err(Error::invalid(path, message));
    }
    let cells = |region: Region| {
        let Size { width, height } = region.size();
        let piece = image.crop_imm(region.left as u32, region.top as u32, width, height);
        Chunk::new(Grid::from_cells(region, decoded(&piece, part)))
    };
    Ok(SculptMap::from_chunks(size, cells))
}

fn decoded(piece: &DynamicImage, part: SculptPart) -> Vec<Sculpt> {
    let blank = Sculpt::default();
    let greys = |cell: &dyn Fn(u16) -> Sculpt| {
        let shown = |[grey, alpha]: [u16; 2]| {
            if alpha > u16::MAX / 2 {
                cell(grey)
            } else {
                blank
            }
        };
        piece
            .to_luma_alpha16()
            .pixels()
            .map(|pixel| shown(pixel.0))
            .collect()
    };
    match part {
        SculptPart::Metres => {
            let cell = |[red, green, blue, alpha]: [u8; 4]| {
                let steps = i32::from_be_bytes([0, red, green, blue]) - Sculpt::STEP_LIMIT;
                if alpha > u8::MAX / 2 {
                    Sculpt { steps, ..blank }
                } else {
                    blank
                }
            };
            piece
                .to_rgba8()
                .pixels()
                .map(|pixel| cell(pixel.0))
                .collect()
        }
        SculptPart::Hold => greys(&|hold| Sculpt { hold, ..blank }),
        SculptPart::Clear => greys(&|grey| Sculpt {
            is_cleared: grey > u16::MAX / 2,
            ..blank
        }),
    }
}

/// Adds to `whole` the one part that `layer`, which has its size, was [read] with.
pub fn merge(whole: &mut SculptMap, layer: &SculptMap) {
    let both = |a: Sculpt, b: Sculpt| Sculpt {
        steps: a.steps + b.steps,
        hold: a.hold + b.hold,
        is_cleared: a.is_cleared || b.is_cleared,
    };
    for region in layer.touched() {
        let place = Chunk::<Sculpt>::place_of(region.left, region.top);
        whole.edit_chunk(place, |cells| cells.update(&layer.pixels(region), both));
    }
}

pub fn encode(layer: &SculptMap, part: SculptPart) -> io::Result<Vec<u8>> {
    let write = |rows: &mut PngRows| {
        for band in layer.bounds().squares(Chunk::<Sculpt>::SIDE).rows() {
            let band = Region::new(
                layer.bounds().columns(),
                layer.chunk_region((0, band)).rows(),
            );
            let mut bytes = Vec::with_capacity(3 * band.area());
            for cell in layer.pixels(band).cells() {
                match part {
                    SculptPart::Metres => {
                        bytes.extend(&(cell.steps + Sculpt::STEP_LIMIT).to_be_bytes()[1..]);
                    }
                    SculptPart::Hold => bytes.extend(cell.hold.to_be_bytes()),
                    SculptPart::Clear => bytes.push(u8::MAX * u8::from(cell.is_cleared)),
                }
            }
            rows.write(&bytes)?;
        }
        Ok(())
    };
    let mut file = Vec::new();
    match part {
        SculptPart::Metres => PngRows::rgb(&mut file, layer.size(), write)?,
        SculptPart::Hold => PngRows::gray16(&mut file, layer.size(), write)?,
        SculptPart::Clear => PngRows::gray8(&mut file, layer.size(), write)?,
    }
    Ok(file)
}
