//! Reads any picture as a drawing: its main colours, and which of them each pixel means.

mod colours;
mod lighting;

use std::path::Path;

use image::{ColorType, ImageFormat};

use self::lighting::Lighting;
use super::classify::classify;
use super::manifest::Listed;
use super::picture::{self, Pixels};
use crate::files::Error;
use crate::foundation::{Grid, Region, Rgb, Size};
use crate::model::{Drawing, Swatch, TerrainId, TerrainMap};

/// A picture that may be a drawing.
pub struct Sketch {
    pixels: Pixels,
    /// Whether it is a heightmap, if its format or a manifest settles that.
    holds_heights: Option<bool>,
}

impl Sketch {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let (image, format) = picture::read_image(path)?;
        let is_deep = matches!(
            image.color(),
            ColorType::L16 | ColorType::Rgb32F | ColorType::Rgba32F
        );
        let holds_heights = match format {
            _ if is_deep || matches!(Listed::beside(path), Ok(Some(_))) => Some(true),
            Some(ImageFormat::Png | ImageFormat::Tiff) => None,
            _ => Some(false),
        };
        Ok(Self {
            pixels: image.into(),
            holds_heights,
        })
    }

    pub fn size(&self) -> Size {
        self.pixels.size
    }

    /// Quantises it to at most `most` colours, or to as many as it seems to have.
    pub fn drawing(&self, most: Option<usize>) -> Drawing {
        let lighting =
            Lighting::of(&self.reduced(128)).filter(|_| !colours::is_exact(&self.pixels, most));
        let evened = lighting.map(|lighting| self.pixels.brightened(lighting.gain()));
        let pixels = evened.as_ref().unwrap_or(&self.pixels);
        let (mut colours, is_exact) = colours::find(pixels, most);
        let transparent = TerrainId(colours.len() as u8);
        if colours.is_empty() {
            colours.push(Rgb([0; 3]));
        }
        let found = classify(pixels, &colours).0;
        let mut ids = found.pixels(found.bounds());
        // A pixel near the darkest colour cannot be a blend of the others, so thin dark lines are kept.
        let darkest = (0..)
            .zip(&colours)
            .min_by_key(|(_, colour)| colour.distance_squared(Rgb([0; 3])));
        for (x, y) in found.bounds().points() {
            let here = pixels.colour(x, y);
            if pixels.get(x, y)[3] < 128 {
                ids[(x, y)] = transparent;
            } else if let Some((id, dark)) =
                darkest.filter(|(_, dark)| here.distance_squared(**dark) < 40 * 40)
                && 4 * here.distance_squared(*dark)
                    < here.distance_squared(colours[ids[(x, y)].index()])
            {
                ids[(x, y)] = TerrainId(id);
            }
        }

        let mut swatches: Vec<(usize, Swatch)> = measure(&ids, |id| {
            Some(colours[id % colours.len()]).filter(|_| id != transparent.index())
        })
        .collect();
        swatches.sort_by_key(|(_, swatch)| std::cmp::Reverse(swatch.pixels));
        let mut ranks = [TerrainId(0); 256];
        for (rank, (id, _)) in (0..).zip(&swatches) {
            ranks[*id] = TerrainId(rank);
        }
        Drawing {
            swatches: swatches.into_iter().map(|(_, swatch)| swatch).collect(),
            map: TerrainMap::from_fn(self.size(), |x, y| ranks[ids[(x, y)].index()]),
            is_exact,
        }
    }

    /// Whether it is more likely a heightmap: shades of grey, or colours that form no clusters.
    pub fn looks_like_heights(&self) -> bool {
        self.holds_heights.unwrap_or_else(|| {
            let (colours, is_exact) = colours::find(&self.pixels, None);
            let some: Vec<Rgb> = colours::places(self.size(), 20_000)
                .map(|(x, y)| self.pixels.colour(x, y))
                .collect();
            let is_grey = some.iter().all(|Rgb([red, green, blue])| {
                red.abs_diff(*green).max(green.abs_diff(*blue)) <= 2
            });
            let is_near = |a: &Rgb, b: &Rgb| a.distance_squared(*b) < 24 * 24;
            let is_explained = |pixel: &&Rgb| colours.iter().any(|colour| is_near(colour, pixel));
            let explained = some.iter().filter(is_explained).count();
            !is_exact && (is_grey || 2 * explained < some.len())
        })
    }

    /// An RGBA copy, box-filtered down to at most `side` pixels a side.
    pub fn reduced(&self, side: u32) -> Grid<[u8; 4]> {
        let step = self.size().longer_side().div_ceil(side) as i32;
        let bounds = Region::from(self.size());
        Grid::from_fn(bounds.squares(step), |column, row| {
            let square = Region::square(column, row, step).intersection(bounds);
            let sums = square.points().fold([0; 4], |sums: [usize; 4], (x, y)| {
                let pixel = self.pixels.get(x, y);
                std::array::from_fn(|channel| sums[channel] + usize::from(pixel[channel]))
            });
            sums.map(|sum| (sum / square.area()) as u8)
        })
    }
}

/// Each id that occurs, with its area, mean width and share of the picture's edge.
fn measure(
    ids: &Grid<TerrainId>,
    colour: impl Fn(usize) -> Option<Rgb>,
) -> impl Iterator<Item = (usize, Swatch)> {
    let bounds = ids.region();
    let (mut pixels, mut borders, mut edges) = ([0_usize; 256], [0_usize; 256], [0_usize; 256]);
    for (x, y) in bounds.points() {
        let own = ids[(x, y)].index();
        pixels[own] += 1;
        edges[own] += usize::from(!bounds.expanded(-1).contains(x, y));
        let others = [(x + 1, y), (x, y + 1)].map(|(x, y)| ids[bounds.nearest(x, y)].index());
        for other in others.into_iter().filter(|other| *other != own) {
            borders[own] += 1;
            borders[other] += 1;
        }
    }
    let edge: usize = edges.iter().sum();
    (0..256).filter(move |id| pixels[*id] > 0).map(move |id| {
        let swatch = Swatch {
            colour: colour(id),
            pixels: pixels[id],
            // A strip has two borders for each pixel of its length.
            breadth_px: 2.0 * pixels[id] as f64 / borders[id].max(1) as f64,
            edge_share: edges[id] as f64 / edge as f64,
        };
        (id, swatch)
    })
}
