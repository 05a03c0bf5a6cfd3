//! Reading and writing heightmaps, and converting their stored values to metres.

mod container;
pub mod convert;
mod crs;
pub mod exr;
mod feed;
mod gdal_metadata;
mod geo;
mod pgm;
mod raw;
mod raw_layout;
mod samples;
mod stored;
mod tiff;
mod tiff_bands;
mod voids;
mod write;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::container::{Container, EXTENSIONS};
pub use self::convert::convert;
pub use self::stored::Stored;
pub use self::write::HeightWriter;
use crate::files::{Error, Warning, shown};
use crate::foundation::{
    DecodeOptions, HeightEncoding, HeightSpan, Heightfield, LengthUnit, ScaleOffset,
};
use crate::model::{HeightImage, ImageFile, Placement};

/// A decoded heightmap, with its voids filled.
pub struct Heightmap {
    pub path: PathBuf,
    /// Its samples are 1 m apart, unless it [`Self::has_spacing`].
    pub field: Heightfield,
    pub has_spacing: bool,
    pub encoding: HeightEncoding,
    /// The floor and the ceiling of its world.
    pub range: HeightSpan,
    pub warnings: Vec<Warning>,
    /// Fully resolved, so that they give the same heights wherever the file is moved.
    options: DecodeOptions,
    range_origin: RangeOrigin,
    /// The unit of the file's values, if they are lengths.
    unit: Option<LengthUnit>,
    geo_tags: geo::Tags,
    is_south_first: bool,
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
enum RangeOrigin {
    #[strum(to_string = "as given")]
    Given,
    #[strum(to_string = "from its manifest")]
    Manifest,
    #[strum(to_string = "from its data")]
    Data,
    #[strum(to_string = "the default")]
    Usual,
}

impl Heightmap {
    /// The range when nothing gives one.
    pub const USUAL_RANGE: HeightSpan = HeightSpan {
        min_m: 0.0,
        max_m: 800.0,
    };

    pub fn open(path: &Path, options: &DecodeOptions) -> Result<Self, Error> {
        Self::decode(Stored::read(path, options)?, options, Self::USUAL_RANGE)
    }

    /// `usual_range` applies if neither `options`, a manifest nor the data gives a range.
    pub fn decode(
        stored: Stored,
        options: &DecodeOptions,
        usual_range: HeightSpan,
    ) -> Result<Self, Error> {
        let stated = (options.encoding).or(stored.listed.map(|listed| listed.encoding));
        let encoding = stated.or_else(|| stored.evident_encoding()).ok_or_else(|| {
            let names = HeightEncoding::listed(&HeightEncoding::OF_COLOURS);
            let message = format!("this picture is in colour, and no manifest says how it stores heights; name its encoding (--from): {names}");
            Error::invalid(&stored.path, message)
        })?;
        let Stored {
            path,
            samples,
            listed,
            tags,
            mut warnings,
        } = stored;
        let (mut values, white) = (samples.into_values(encoding)).map_err(Error::about(&path))?;
        let mut options = options.clone();
        let mut notes =
            voids::fill(&mut values, encoding, &tags, &mut options).map_err(Error::about(&path))?;

        let (extremes, is_float) = (values.extremes(), encoding == HeightEncoding::Float);
        let could_be_fractions = is_float && stated.is_none() && !tags.is_in_metres;
        let fractions = (is_float && options.fractions)
            || (could_be_fractions
                && look_like_fractions(extremes, tags.geo.is_placed(), options.range, &mut notes));
        if options.fractions && !is_float && !options.is_saved {
            notes.push(format!(
                "its encoding is {encoding}, so its values are not read as fractions"
            ));
        }
        if options.unit.is_some() && (fractions || !is_float) {
            notes.push("its range or its encoding gives its metres, so the unit that was given is not used".to_owned());
        }
        let scale_offset = |range| match white {
            _ if fractions => ScaleOffset::across(range, 1.0),
            _ if is_float => tags.scale_offset.unwrap_or(ScaleOffset::METRES),
            Some(white) => ScaleOffset::across(range, white),
            None => encoding.scale_offset(range),
        };
        let [min_m, max_m] = extremes.map(|value| scale_offset(usual_range).metres(value));
        if tags.scale_offset.is_some() && min_m.abs().max(max_m.abs()) > HeightSpan::LIMIT_M {
            let message = "its scale, offset and unit give heights of over a billion metres";
            return Err(Error::invalid(&path, message));
        }
        let (range, range_origin) = match (options.range, listed) {
            (Some(range), _) => (range, RangeOrigin::Given),
            (_, Some(listed)) => (listed.range, RangeOrigin::Manifest),
            _ if fractions || encoding.is_scaled() => (usual_range, RangeOrigin::Usual),
            _ if encoding == HeightEncoding::Rgb24 && max_m <= usual_range.max_m => {
                (usual_range, RangeOrigin::Usual)
            }
            _ if encoding == HeightEncoding::Rgb24 => {
                let min_m = usual_range.min_m;
                (HeightSpan { min_m, max_m }, RangeOrigin::Data)
            }
            _ => {
                let max_m = if max_m > min_m { max_m } else { min_m + 1.0 };
                (HeightSpan { min_m, max_m }, RangeOrigin::Data)
            }
        };
        let listed_spacing_m = listed.map(|listed| [listed.spacing_m; 2]);
        let spacing_m = listed_spacing_m.or(tags.spacing_m);
        warnings.extend(notes.into_iter().map(|note| Warning::new(&path, note)));
        let unit = options.unit.or(tags.unit_to_save);
        Ok(Self {
            unit: unit
                .or(tags.geo.crs.height_unit())
                .filter(|_| is_float && !fractions && tags.scale_offset.is_some()),
            options: DecodeOptions {
                encoding: Some(encoding),
                range: Some(range),
                fractions,
                raw_size: tags.is_raw.then(|| values.region().size()),
                unit: unit.filter(|_| is_float && !fractions),
                channel: tags.channel_to_save,
                is_saved: true,
                ..options
            },
            field: Heightfield {
                values,
                scale_offset: scale_offset(range),
                spacing_m: spacing_m.unwrap_or([1.0; 2]),
            },
            has_spacing: spacing_m.is_some(),
            path,
            encoding,
            range,
            warnings,
            range_origin,
            geo_tags: tags.geo,
            is_south_first: tags.is_south_first,
        })
    }

    /// Its range, widened for fractions that overshoot it.
    pub fn full_range(&self) -> HeightSpan {
        if self.options.fractions {
            self.range.union(self.field.extremes())
        } else {
            self.range
        }
    }

    /// Whether its heights depend on a range that is only the default.
    pub fn is_unmeasured(&self) -> bool {
        self.is_scaled() && self.range_origin == RangeOrigin::Usual
    }

    /// Whether its values are normalised, so that its range sets every height.
    pub fn is_scaled(&self) -> bool {
        self.options.is_scaled()
    }

    /// As a terrain's heights, stretched so that its range becomes `range`.
    pub fn into_image(mut self, range: HeightSpan) -> Result<HeightImage, Error> {
        let (mut stretch, mut offset_m) = self.range.stretch_to(range);
        if self.is_scaled() {
            // Change the range that it is decoded with, so that no stretch or offset needs saving.
            (self.field.scale_offset, self.options.range) =
                (self.field.scale_offset.spanning(range), Some(range));
            (stretch, offset_m) = (1.0, 0.0);
        }
        let path = self.path.clone();
        Ok(HeightImage {
            placement: Placement::default(),
            file: self.into_file(&path)?,
            stretch,
            offset_m,
        })
    }

    /// `content` is the path that holds its bytes, which is a staged file during an unfinished save.
    pub fn into_file(self, content: &Path) -> Result<Arc<ImageFile>, Error> {
        let mut bytes = std::fs::read(content).map_err(Error::io("read", &self.path))?;
        if self.is_south_first {
            // A copy will have no manifest to give the row order, so store it north first.
            let row = (bytes.len() / self.field.size().height as usize).max(1);
            bytes = bytes.rchunks(row).flatten().copied().collect();
        }
        let file = ImageFile::new(self.path, bytes, self.options, self.field);
        Ok(Arc::new(file))
    }
}

/// A summary of the file and of how it was decoded.
impl fmt::Display for Heightmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, size) = (shown(&self.path), self.field.size());
        write!(f, "{path}: {size} samples of {}", self.encoding)?;
        if let Some(channel) = &self.options.channel {
            write!(f, " in channel {}", channel.replace(char::is_control, " "))?;
        }
        if let Some(unit) = self.unit.filter(|unit| *unit != LengthUnit::METRE) {
            write!(f, " in {unit}")?;
        }
        if self.is_scaled() {
            let [lowest, highest] = self.field.values.extremes();
            let kind = if self.options.fractions {
                "fractions"
            } else {
                "values"
            };
            write!(f, ", {kind} {lowest} to {highest}")?;
        }
        let HeightSpan { min_m, max_m } = self.field.extremes();
        let to_mm = |metres: f64| (metres * 1000.0).round() / 1000.0;
        let [min_m, max_m] = [min_m, max_m].map(|metres| to_mm(metres) + 0.0);
        write!(
            f,
            ", heights {min_m} to {max_m} m; range {}:{} ({})",
            self.range.min_m, self.range.max_m, self.range_origin
        )?;
        match self.field.spacing_m.map(to_mm) {
            _ if !self.has_spacing => Ok(()),
            [east, south] if east.total_cmp(&south).is_eq() => write!(f, "; spacing {east} m"),
            [east, south] => write!(f, "; spacing {east} x {south} m"),
        }
    }
}

/// Whether floats with no unit are normalised heights. Filters and erosion can push those a little outside 0 to 1.
fn look_like_fractions(
    [lowest, highest]: [f32; 2],
    is_placed: bool,
    range: Option<HeightSpan>,
    notes: &mut Vec<String>,
) -> bool {
    let is_within = |slack: f32| lowest >= -slack && highest <= 1.0 + slack;
    let nearly = !is_placed && is_within(0.1);
    if nearly && !is_within(0.0) {
        notes.push(format!("its values, {lowest} to {highest}, are taken for fractions that overshoot the range a little (--from float says that they are metres)"));
    } else if !is_within(0.0)
        && range.is_some_and(|range| f64::from(highest - lowest) < range.length_m() / 50.0)
    {
        notes.push(format!("its values, {lowest} to {highest}, are taken for metres, so the range does not stretch them (--fractions does)"));
    }
    nearly || is_within(0.0)
}
