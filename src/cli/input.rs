//! A file that may be a landscape or a heightmap.

use std::path::Path;

use clap::Args;

use super::console::{self, warn};
use super::values::{encodings, has_extension, range};
use crate::files::{self, Error, Heightmap, LandscapeFile};
use crate::foundation::{DecodeOptions, HeightEncoding, HeightSpan, LengthUnit, NoData, Size};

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

    /// Opens a heightmap, and prints its warnings.
    pub fn open(&self, path: &Path) -> Result<Heightmap, Error> {
        Heightmap::open(path, &self.options()).inspect(|heightmap| warn(&heightmap.warnings))
    }
}

pub enum Input {
    Landscape(Box<LandscapeFile>),
    Heightmap(Box<Heightmap>),
}

impl Input {
    pub fn open(path: &Path, arguments: &DecodeArguments) -> Result<Self, Error> {
        let has_options = arguments.options() != DecodeOptions::default();
        if has_options && has_extension(path, "xml") {
            super::refuse(
                "--from, --range, --fractions, --unit, --channel, --raw-size, --big-endian and --nodata are for a heightmap, and not for a landscape",
            );
        }
        Ok(if has_options || !files::is_landscape(path) {
            Self::Heightmap(arguments.open(path)?.into())
        } else {
            Self::Landscape(console::open(path)?.into())
        })
    }
}
