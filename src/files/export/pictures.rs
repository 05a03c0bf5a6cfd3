//! The layers that have a value for each sample.

use std::borrow::Cow;
use std::io::{self, Seek, SeekFrom, Write};

use super::content::Content;
use super::plan::ExportPlan;
use super::rules::ColourMap;
use crate::files::bands::{Band, Bands, Stream};
use crate::files::heightmap::{HeightWriter, exr};
use crate::files::png_rows::PngRows;
use crate::files::render;
use crate::files::staged::Out;
use crate::foundation::{Grid, Size};
use crate::generation::{Channels, Generator, Slopes};
use crate::preview::{Light, Lighting, Look};

/// Writes the pictures of one tile, from one generator's samples.
#[derive(Clone, Copy)]
pub struct Pictures<'a> {
    pub plan: &'a ExportPlan,
    pub generator: &'a Generator,
    pub size: Size,
}

impl<'a> Pictures<'a> {
    /// The land that `contents` are made of.
    pub fn wanted(&self, contents: &[Content]) -> Channels<'a> {
        let has = |test: fn(&Content) -> bool| contents.iter().any(test);
        Channels {
            colours: has(|content| {
                matches!(
                    content,
                    Content::Texture | Content::ColourMap(_) | Content::Relief
                )
            }),
            water: has(|content| {
                matches!(
                    content,
                    Content::WaterMask
                        | Content::WaterSurface
                        | Content::WaterMesh
                        | Content::Relief
                        | Content::Solid
                )
            }),
            weights: has(|content| {
                matches!(
                    content,
                    Content::Splat(_) | Content::Weight(_) | Content::Control
                )
            })
            .then_some(&self.plan.materials),
            types: contents.contains(&Content::Types),
            objects: None,
        }
    }

    /// How far around a sample `content` looks.
    pub fn margin(&self, content: Content) -> i32 {
        match content {
            Content::Normal | Content::Slope | Content::Mesh => 1,
            Content::Occlusion => self.sky().hollow_reach(),
            Content::Relief => render::shadow_reach(self.generator),
            _ => 0,
        }
    }

    /// `content` is a picture.
    pub fn write(&self, content: Content, out: &mut Out, bands: Bands) -> io::Result<()> {
        let size = self.size;
        match content {
            Content::Heights => self.heights(out, bands, |band| band.part(&band.land.heights)),
            Content::WaterSurface => self.heights(out, bands, |band| {
                Cow::Owned(band.land.surface().reframed(band.region))
            }),
            Content::Texture => Self::texture(out, bands, size),
            Content::ColourMap(kind) => colour_map(out, bands, size, kind),
            Content::Relief => render::write_lit(out, bands, self.generator, size, Look::default()),
            Content::Normal => PngRows::rgb(out, size, |rows| {
                bands.each(|band| rows.write(self.normals(band).cells().as_flattened()))
            }),
            Content::Splat(index) => PngRows::rgba(out, size, |rows| {
                bands.each(|band| rows.write(splat(band, index).cells().as_flattened()))
            }),
            Content::Control => exr::write(
                out,
                size,
                |bits| bits,
                |sink| bands.each(|band| sink(control(band).cells())),
            ),
            _ => PngRows::gray8(out, size, |rows| {
                bands.each(|band| rows.write(self.greys(content, band).cells()))
            }),
        }
    }

    pub fn texture(out: impl Write + Send, bands: Bands, size: Size) -> io::Result<()> {
        PngRows::rgb(out, size, |rows| {
            bands.each(|band| rows.write(band.part(&band.land.colours).cells().as_flattened()))
        })
    }

    /// Metres climbed for each metre east, and south.
    pub fn slopes(&self, band: &Band) -> Grid<[f32; 2]> {
        self.scale_offset().of(
            &band.around(1, |land| Cow::Borrowed(&land.heights)),
            band.region,
        )
    }

    fn scale_offset(&self) -> Slopes {
        Slopes::new(&self.plan.landscape.description, self.generator.sampling())
    }

    fn heights(
        &self,
        out: &mut Out,
        bands: Bands,
        of: impl Fn(&Band) -> Cow<Grid<f32>> + Sync,
    ) -> io::Result<()> {
        let writer = HeightWriter::for_land(
            self.plan.encoding,
            self.plan.landscape.description.span,
            self.size,
        );
        if self.plan.rules.z_is_north() {
            let rows = LastRowFirst {
                out,
                row_bytes: 2 * u64::from(self.size.width),
                rows: self.size.height.into(),
                written: 0,
            };
            writer.write(rows, |sink| bands.each(|band| sink(of(band).cells())))
        } else {
            writer.write(out, |sink| bands.each(|band| sink(of(band).cells())))
        }
    }

    fn normals(&self, band: &Band) -> Grid<[u8; 3]> {
        let towards_green = if self.plan.rules.green_is_south() {
            -1.0
        } else {
            1.0
        };
        self.slopes(band).map(|[east, south]| {
            let length = (1.0 + east * east + south * south).sqrt();
            [-east, towards_green * south, 1.0]
                .map(|part| ((part / length + 1.0) * 127.5 + 0.5) as u8)
        })
    }

    /// It sees hollows as wide on the ground at any size, as far as a band's margin allows.
    fn sky(&self) -> Lighting {
        let reach = (128.0 / self.generator.sampling().spacing_px())
            .clamp(128.0, 6.0 * f64::from(Stream::WIDEST_MARGIN));
        Lighting::new(Light::default(), self.scale_offset().relief(), reach as i32)
    }

    fn greys(&self, content: Content, band: &Band) -> Grid<u8> {
        let (land, byte) = (&band.land, |share: f32| (share * 255.0 + 0.5) as u8);
        let greys = match content {
            Content::Weight(index) => weight(band, index).map(Cow::into_owned),
            Content::Types => land.types.as_ref().map(|types| {
                let mut positions = [0; 256];
                for (position, terrain) in
                    (0..=u8::MAX).zip(&self.plan.landscape.description.terrains)
                {
                    positions[terrain.id.index()] = position;
                }
                band.part(types).map(|id| positions[id.index()])
            }),
            Content::Slope => Some(self.slopes(band).map(|[east, south]| {
                byte(
                    libm::atanf((east * east + south * south).sqrt()) / std::f32::consts::FRAC_PI_2,
                )
            })),
            Content::Occlusion => {
                let heights =
                    band.around(self.margin(content), |land| Cow::Borrowed(&land.heights));
                Some(self.sky().openness(&heights, band.region).map(byte))
            }
            _ => land
                .water
                .as_ref()
                .map(|water| band.part(water).map(|wet| byte(wet.share))),
        };
        greys.unwrap_or_else(|| Grid::filled(band.region, 0))
    }
}

fn colour_map(out: &mut Out, bands: Bands, size: Size, kind: ColourMap) -> io::Result<()> {
    let decoded = |byte: usize| match byte as f32 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        value => libm::powf((value + 0.055) / 1.055, 2.4),
    };
    let linear: [u8; 256] = std::array::from_fn(|byte| (decoded(byte) * 255.0).round() as u8);
    let pixel = |colour: [u8; 3]| {
        let ([red, green, blue], alpha) = match kind {
            ColourMap::WithRoughness => (colour, 128),
            ColourMap::Linear => (colour.map(|byte| linear[usize::from(byte)]), 255),
        };
        [red, green, blue, alpha]
    };
    PngRows::rgba(out, size, |rows| {
        bands.each(|band| {
            rows.write(
                band.part(&band.land.colours)
                    .map(pixel)
                    .cells()
                    .as_flattened(),
            )
        })
    })
}

fn weight(band: &Band, material: usize) -> Option<Cow<'_, Grid<u8>>> {
    Some(band.part(band.land.weights.get(material)?.as_ref()?))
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

/// Takes the rows of a file with no header from the first to the last, and stores them the other way round.
struct LastRowFirst<W> {
    out: W,
    row_bytes: u64,
    rows: u64,
    written: u64,
}

impl<W: Write + Seek> Write for LastRowFirst<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (row, within) = (self.written / self.row_bytes, self.written % self.row_bytes);
        let part = &bytes[..bytes.len().min((self.row_bytes - within) as usize)];
        self.out.seek(SeekFrom::Start(
            self.rows.saturating_sub(row + 1) * self.row_bytes + within,
        ))?;
        self.out.write_all(part)?;
        self.written += part.len() as u64;
        Ok(part.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl<W> Seek for LastRowFirst<W> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}
