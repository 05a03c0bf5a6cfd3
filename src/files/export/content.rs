//! The kinds of file in an export.

use std::borrow::Cow;
use std::io;

use super::bands::{Band, Bands};
use super::rules::Rules;
use crate::files::codecs::PngRows;
use crate::files::storage::Out;
use crate::foundation::{Grid, HeightEncoding, Size};
use crate::generation::{Channels, Generator, Slopes};
use crate::model::{Description, Materials};

/// What one file of a tile holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// With its index in its [`Series`].
    Picture(&'static Picture, usize),
    Scatter,
    Mesh,
    Solid,
    WaterMesh,
    Paths,
    Bridges,
}

impl Content {
    /// The first or only file of a picture's series.
    pub const fn first(picture: &'static Picture) -> Self {
        Self::Picture(picture, 0)
    }

    /// In the manifest, and in most files' names.
    pub fn name(self) -> &'static str {
        match self {
            Self::Picture(picture, _) => picture.name,
            Self::Scatter => "scatter",
            Self::Mesh => "mesh",
            Self::Solid => "solid",
            Self::WaterMesh => "water_mesh",
            Self::Paths => "paths",
            Self::Bridges => "bridges",
        }
    }

    pub fn picture(self) -> Option<(&'static Picture, usize)> {
        let Self::Picture(picture, index) = self else {
            return None;
        };
        Some((picture, index))
    }

    /// Another picture of its series.
    pub fn nth(self, index: usize) -> Self {
        self.picture()
            .map_or(self, |(picture, _)| Self::Picture(picture, index))
    }

    /// All the files of its series.
    pub fn series(self, materials: usize) -> impl Iterator<Item = Self> {
        let count = match self.picture().map(|(picture, _)| picture.series) {
            None | Some(Series::Single) => 1,
            Some(Series::EachMaterial) => materials,
            Some(Series::EachFourMaterials) => materials.div_ceil(4),
        };
        (0..count).map(move |index| self.nth(index))
    }

    /// Whether it has the texture's resolution, and not the heightmap's.
    pub fn goes_with_texture(self) -> bool {
        self.picture()
            .is_some_and(|(picture, _)| picture.goes_with_texture)
    }

    pub fn needs(self) -> &'static [Need] {
        match self {
            Self::Picture(picture, _) => picture.needs,
            Self::Solid | Self::WaterMesh => &[Need::Water],
            Self::Scatter | Self::Mesh | Self::Paths | Self::Bridges => &[],
        }
    }
}

/// A kind of file that has a value for each sample.
pub struct Picture {
    pub name: &'static str,
    pub stores: fn(&Rules) -> Stores,
    /// Writes the file with this index in the series.
    pub write: fn(&Sheet, usize, &mut Out, Bands) -> io::Result<()>,
    pub series: Series,
    pub goes_with_texture: bool,
    pub needs: &'static [Need],
    /// How many samples around each one it reads.
    pub margin: fn(&Sheet) -> i32,
}

impl Picture {
    /// One file of the heights' size, which needs only each sample's own height.
    pub const fn new(
        name: &'static str,
        stores: fn(&Rules) -> Stores,
        write: fn(&Sheet, usize, &mut Out, Bands) -> io::Result<()>,
    ) -> Self {
        Self {
            name,
            stores,
            write,
            series: Series::Single,
            goes_with_texture: false,
            needs: &[],
            margin: |_| 0,
        }
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// What a picture's values mean, which decides its file type and its entry in the manifest.
#[derive(Clone, Copy, PartialEq)]
pub enum Stores {
    /// In the export's height encoding.
    Heights,
    /// With the manifest's name for its encoding.
    Png(&'static str),
    /// The same, with the values that black and white stand for.
    Scaled(&'static str, [f64; 2]),
    Exr(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Series {
    Single,
    EachMaterial,
    EachFourMaterials,
}

/// What the generator must make besides the heights.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Colours,
    Water,
    Weights,
    Types,
    Drainage,
}

/// One tile of an export, at one generator's samples.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub description: &'a Description,
    pub materials: &'a Materials,
    pub rules: &'a Rules,
    pub encoding: HeightEncoding,
    pub generator: &'a Generator,
    pub size: Size,
}

impl<'a> Sheet<'a> {
    pub fn channels(&self, contents: &[Content]) -> Channels<'a> {
        let has = |need| contents.iter().any(|c| c.needs().contains(&need));
        Channels {
            colours: has(Need::Colours),
            water: has(Need::Water),
            weights: has(Need::Weights).then_some(self.materials),
            floor: false,
            types: has(Need::Types),
            objects: None,
        }
    }

    /// How many samples around each one `content` reads.
    pub fn margin(&self, content: Content) -> i32 {
        match content {
            Content::Picture(picture, _) => (picture.margin)(self),
            Content::Mesh => 1,
            Content::Scatter
            | Content::Solid
            | Content::WaterMesh
            | Content::Paths
            | Content::Bridges => 0,
        }
    }

    pub fn slope_scale(&self) -> Slopes {
        Slopes::new(self.description, self.generator.sampling())
    }

    /// The height gradient, in metres per metre east and south. It needs a margin of 1.
    pub fn slopes(&self, band: &Band) -> Grid<[f32; 2]> {
        let heights = band.around(1, |land| Cow::Borrowed(&land.heights));
        self.slope_scale().of(&heights, band.region)
    }

    /// Writes an 8-bit grey PNG. A band for which `of` returns `None` is black.
    pub fn greys(
        &self,
        out: &mut Out,
        bands: Bands,
        of: impl Fn(&Band) -> Option<Grid<u8>> + Sync,
    ) -> io::Result<()> {
        PngRows::gray8(out, self.size, |rows| {
            bands.each(|band| {
                let greys = of(band).unwrap_or_else(|| Grid::filled(band.region, 0));
                rows.write(greys.cells())
            })
        })
    }
}

/// Quantises a value in 0..=1.
pub fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
