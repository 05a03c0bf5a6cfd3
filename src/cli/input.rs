//! A file that may be a landscape or a heightmap.

use std::path::PathBuf;

use clap::Args;

use super::console::{say, warn};
use super::values::{encodings, has_extension, metres, range};
use crate::editing::real_ground::{self, Sea};
use crate::files::{Error, FileKind, Heightmap, LandscapeFile, Thinning, Window};
use crate::foundation::{
    DecodeOptions, HeightEncoding, HeightSpan, LengthUnit, NoData, Region, Size,
};
use crate::model::{Landscape, parameter};

#[derive(Args)]
#[command(next_help_heading = "Reading a heightmap")]
pub struct DecodeArguments {
    /// How it stores heights [default: what a manifest beside it says, or what is plain to see]
    #[arg(long, value_name = "ENCODING", ignore_case = true, value_parser = encodings(), hide_possible_values = true)]
    #[arg(long_help = format!("How it stores heights: {} [default: what a manifest beside it says, or what is plain to see]", HeightEncoding::listed(&HeightEncoding::ALL)))]
    from: Option<HeightEncoding>,
    /// The metres at black and at white [default: a manifest's; else those of data in metres; else 0:800]
    #[arg(long, value_name = "MIN:MAX", allow_hyphen_values = true, value_parser = range)]
    range: Option<HeightSpan>,
    /// Its floats are shares of the range [default: if all are within 0 and 1, or nearly]
    #[arg(long, conflicts_with = "unit")]
    fractions: bool,
    /// The unit of its heights: m, ft, us-ft, cm, or the metres in one [default: the file's own, or m]
    #[arg(long)]
    unit: Option<LengthUnit>,
    /// The channel of an EXR, or the band of a TIFF, that holds the heights
    #[arg(long, value_name = "NAME|NUMBER")]
    channel: Option<String>,
    /// The size of a file with no header [default: the square that its length gives]
    #[arg(long, value_name = "WxH", value_parser = |text: &str| Size::parse(text).ok_or("write a width and a height, like 1025x513"))]
    raw_size: Option<Size>,
    /// A file with no header has the high byte first
    #[arg(long)]
    big_endian: bool,
    /// The value that marks a void [default: the file's own and its mask, -32768, and a lone -9999 or the like]
    #[arg(long, value_name = "VALUE|none", allow_hyphen_values = true)]
    nodata: Option<NoData>,
    /// Read only this part, in samples from the north-west corner
    #[arg(long, value_name = "X,Y,WxH", value_parser = crop)]
    crop: Option<Region>,
    /// Keep every second sample, or third, or as few as leave no side longer than N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=i64::from(Size::MAX_MAP_SIDE)))]
    reduce: Option<u32>,
}

fn crop(text: &str) -> Result<Region, &'static str> {
    let parsed = || {
        let [x, y, size] = text.split(',').collect::<Vec<_>>().try_into().ok()?;
        let place = |text: &str| {
            text.trim()
                .parse::<u32>()
                .ok()
                .filter(|place| *place < Window::MOST_SIDE)
        };
        let size = Size::parse(size).filter(|size| size.is_within(Window::MOST_SIDE))?;
        Some(Region::from(size).moved(place(x)? as i32, place(y)? as i32))
    };
    parsed().ok_or("write a column, a row and a size, like 2000,500,1025x1025")
}

impl DecodeArguments {
    fn options(&self) -> DecodeOptions {
        DecodeOptions {
            encoding: self.from,
            range: self.range,
            fractions: self.fractions,
            raw_size: self.raw_size,
            big_endian: self.big_endian,
            nodata: self.nodata.unwrap_or_default(),
            unit: self.unit,
            channel: self.channel.clone(),
            ..DecodeOptions::default()
        }
    }

    fn window(&self) -> Window {
        Window {
            crop: self.crop,
            thinning: self.reduce.map_or(Thinning::None, Thinning::ToSide),
        }
    }

    pub fn are_given(&self) -> bool {
        self.options() != DecodeOptions::default() || self.window() != Window::default()
    }

    /// Opens a heightmap, and prints its warnings.
    pub fn open(&self, tiles: &[PathBuf]) -> Result<Heightmap, Error> {
        Heightmap::open_all(tiles, &self.options(), self.window())
            .inspect(|heightmap| warn(&heightmap.warnings))
    }
}

/// How a heightmap becomes land.
#[derive(Args)]
#[command(next_help_heading = "Reading a heightmap")]
pub struct GroundArguments {
    /// Flood it up to this height [default: that of large voids at its edge; for import, also of a sea that it seems to have]
    #[arg(long, value_name = "METRES|none", allow_hyphen_values = true, value_parser = sea_level)]
    sea_level: Option<SeaLevel>,
    /// Do not smooth the steps of an 8-bit file
    #[arg(long)]
    keep_steps: bool,
}

#[derive(Clone, Copy)]
struct SeaLevel(Option<f64>);

fn sea_level(text: &str) -> Result<SeaLevel, String> {
    let level_m =
        (!text.eq_ignore_ascii_case("none")).then(|| metres(text, &parameter::WATER_LEVEL.allowed));
    level_m.transpose().map(SeaLevel)
}

impl GroundArguments {
    pub fn are_given(&self) -> bool {
        self.sea_level.is_some() || self.keep_steps
    }

    /// Says what it read and assumed. Unless it `seeks_sea`, only large voids at the edge become one.
    pub fn landscape(&self, heightmap: Heightmap, seeks_sea: bool) -> Result<Landscape, Error> {
        say(&heightmap.to_string());
        if heightmap.has_steps() && !self.keep_steps {
            say("its 8-bit steps are smoothed; --keep-steps leaves them");
        }
        let said = heightmap.warnings.len();
        let mut heightmap = heightmap.mended(!self.keep_steps);
        warn(&heightmap.warnings[said..]);
        let (map, range) = (
            real_ground::square_celled(&heightmap.field),
            heightmap.range,
        );
        let cell_size_m = real_ground::cell_size_m(&heightmap.field, heightmap.has_spacing, map);
        let (outside, is_measured) = (heightmap.outside.take(), !heightmap.is_scaled());
        let level_m = self.sea_level.map_or_else(
            || {
                let found = (seeks_sea || outside.is_some()).then(|| {
                    real_ground::sea_level_m(&heightmap.field, is_measured, outside.is_some())
                })?;
                found.inspect(|level_m| {
                    say(&format!(
                        "it seems to have a sea, at {level_m} m; --sea-level sets another, or none"
                    ));
                })
            },
            |given| given.0,
        );
        if outside.is_some() && level_m.is_some() {
            say("the large voids at its edge are sea too");
        }
        let sea = level_m.map(|level_m| Sea {
            level_m,
            outside: outside.as_ref(),
        });
        Ok(real_ground::landscape(
            heightmap.into_image(range)?,
            range,
            map,
            cell_size_m,
            sea,
        ))
    }
}

pub enum Input {
    /// Its warnings are still to be printed.
    Landscape(Box<LandscapeFile>),
    Heightmap(Box<Heightmap>),
}

impl Input {
    pub fn open(paths: &[PathBuf], arguments: &DecodeArguments) -> Result<Self, Error> {
        let (path, has_options) = (&paths[0], arguments.are_given() || paths.len() > 1);
        if has_options && has_extension(path, "xml") {
            super::refuse(
                "several files, --from, --range, --fractions, --unit, --channel, --raw-size, --big-endian, --nodata, --crop and --reduce are for a heightmap, and not for a landscape",
            );
        }
        Ok(
            if has_options || FileKind::of(path) != FileKind::Landscape {
                Self::Heightmap(arguments.open(paths)?.into())
            } else {
                Self::Landscape(LandscapeFile::open(path)?.into())
            },
        )
    }
}
