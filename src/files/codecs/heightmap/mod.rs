//! Reading and writing heightmaps, and converting their stored values to metres.

mod archive;
mod container;
pub mod convert;
mod copy;
mod crs;
pub mod exr;
mod feed;
mod format;
mod geo;
mod grids;
mod mending;
mod mosaic;
mod pgm;
mod raw;
mod raw_layout;
mod samples;
mod sidecars;
mod stored;
mod tiff;
mod voids;
mod window;
mod words;
mod write;

use std::fmt;
use std::path::{Path, PathBuf};

pub use self::container::Container;
pub use self::convert::convert;
pub use self::format::{EXTENSIONS, Format};
pub use self::mosaic::{adjoining, others_like, spare_tile};
pub use self::stored::Stored;
pub use self::tiff::is_elevation_tiff;
pub use self::window::{Thinning, Window};
pub use self::write::HeightWriter;
use crate::files::{Error, Warning, shown};
use crate::foundation::{
    DecodeOptions, Grid, HeightEncoding, HeightSpan, Heightfield, LengthUnit, ScaleOffset,
};

/// The advice for a file that is not read.
const TRANSLATE: &str = "make a GeoTIFF of it with GDAL: gdal_translate IN OUT.tif";

/// A decoded heightmap, with its voids filled.
pub struct Heightmap {
    pub path: PathBuf,
    /// Every file that it was read from.
    pub sources: Vec<PathBuf>,
    /// Its large voids at the edge, if it has any.
    pub outside: Option<Grid<bool>>,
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
    /// Whether a copy of its file gives the same heights.
    is_verbatim: bool,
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
        Self::open_all(&[path.to_owned()], options, Window::default())
    }

    /// Joins adjoining tiles, which may be in archives and folders.
    pub fn open_all(
        paths: &[PathBuf],
        options: &DecodeOptions,
        window: Window,
    ) -> Result<Self, Error> {
        Self::decode(
            Stored::read(paths, options, window)?,
            options,
            Self::USUAL_RANGE,
        )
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
            sources,
            spacing_m,
            is_verbatim,
            whole,
        } = stored;
        let (mut values, white) = (samples.into_values(encoding)).map_err(Error::about(&path))?;
        let mut options = options.clone();
        let (mut notes, outside) =
            voids::fill(&mut values, encoding, &tags, &mut options).map_err(Error::about(&path))?;

        let (extremes, is_float) = (values.extremes(), encoding == HeightEncoding::Float);
        let could_be_fractions = is_float && stated.is_none() && !tags.is_in_metres;
        let fractions = (is_float && options.fractions)
            || (could_be_fractions
                && look_like_fractions(extremes, tags.geo.is_placed(), options.range, &mut notes));
        let went_by_values =
            fractions || (is_float && white.is_some() && tags.scale_offset.is_none());
        if went_by_values
            && stated.is_none()
            && !options.fractions
            && whole != values.region().size()
        {
            let taken = if fractions {
                "fractions of the range"
            } else {
                "metres"
            };
            notes.push(format!("its values are taken for {taken}, going only by the part that was read (--from says what they are)"));
        }
        if encoding == HeightEncoding::Gray16
            && stated.is_none()
            && tags.geo.is_placed()
            && extremes[1] <= 9000.0
        {
            notes.push("it has a place on Earth and low values, so they may be metres, and not shares of its range (--unit m says so)".to_owned());
        }
        notes.extend(unused_options(&options, encoding, fractions));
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
        let stated_range = (options.range.map(|range| (range, RangeOrigin::Given)))
            .or(listed.map(|listed| (listed.range, RangeOrigin::Manifest)));
        let data = HeightSpan { min_m, max_m };
        let (range, range_origin) =
            stated_range.unwrap_or_else(|| implied_range(encoding, fractions, data, usual_range));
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
            sources,
            outside,
            is_verbatim,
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
}

/// A summary of the file and of how it was decoded.
impl fmt::Display for Heightmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, size) = (shown(&self.path), self.field.size());
        match self.sources.len() {
            1 => write!(f, "{path}")?,
            tiles => write!(f, "{path} and {} more", tiles - 1)?,
        }
        write!(f, ": {size} samples of {}", self.encoding)?;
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

fn unused_options(
    options: &DecodeOptions,
    encoding: HeightEncoding,
    fractions: bool,
) -> impl Iterator<Item = String> {
    let is_float = encoding == HeightEncoding::Float;
    let unit = "its range or its encoding gives its metres, so the unit that was given is not used";
    let unit = (options.unit.is_some() && (fractions || !is_float)).then(|| unit.to_owned());
    let as_fractions = options.fractions && !is_float && !options.is_saved;
    as_fractions
        .then(|| format!("its encoding is {encoding}, so its values are not read as fractions"))
        .into_iter()
        .chain(unit)
}

fn implied_range(
    encoding: HeightEncoding,
    fractions: bool,
    data: HeightSpan,
    usual: HeightSpan,
) -> (HeightSpan, RangeOrigin) {
    match encoding {
        _ if fractions || encoding.is_scaled() => (usual, RangeOrigin::Usual),
        HeightEncoding::Rgb24 if data.max_m <= usual.max_m => (usual, RangeOrigin::Usual),
        HeightEncoding::Rgb24 => (
            HeightSpan {
                min_m: usual.min_m,
                ..data
            },
            RangeOrigin::Data,
        ),
        _ if data.max_m > data.min_m => (data, RangeOrigin::Data),
        _ => (
            HeightSpan {
                max_m: data.min_m + 1.0,
                ..data
            },
            RangeOrigin::Data,
        ),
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
