//! Heightmaps of other programs: what their files store, and the metres that it stands for.

mod container;
mod convert;
pub(super) mod exr;
mod geo;
mod pgm;
mod raw;
mod stored;
mod tiff;
mod write;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::container::{Container, EXTENSIONS};
pub use self::convert::convert;
pub use self::stored::Stored;
pub use self::write::HeightWriter;
use super::manifest::Listed;
use super::{Error, Warning, shown};
use crate::foundation::{
    Gauge, Grid, HeightEncoding, HeightSpan, Heightfield, NoData, Reading, voids,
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
    /// With nothing left open, so that it gives the same heights wherever the file goes.
    reading: Reading,
    range_origin: RangeOrigin,
    geo_tags: geo::Tags,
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
    /// What SRTM marks voids with, and many files made from it, without saying so.
    const USUAL_VOID: f32 = -32_768.0;

    pub fn open(path: &Path, reading: Reading) -> Result<Self, Error> {
        Self::decode(Stored::read(path, reading)?, reading, Self::USUAL_RANGE)
    }

    /// `usual_range` holds if neither `reading`, a manifest nor the data gives one.
    pub fn decode(
        stored: Stored,
        reading: Reading,
        usual_range: HeightSpan,
    ) -> Result<Self, Error> {
        let stated = reading
            .encoding
            .or(stored.listed.map(|listed| listed.encoding));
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
        let (mut values, white) = samples
            .into_values(encoding)
            .map_err(|problem| Error::invalid(&path, problem))?;
        let voids = fill_voids(&mut values, encoding, reading.nodata, tags.void);
        warnings.extend(
            voids
                .map_err(|problem| Error::invalid(&path, problem))?
                .map(|note| Warning::new(&path, note)),
        );

        let [lowest, highest] = values.extremes();
        let looks_like_shares =
            stated.is_none() && !tags.is_in_metres && lowest >= 0.0 && highest <= 1.0;
        let fractions =
            encoding == HeightEncoding::Float && (reading.fractions || looks_like_shares);
        let gauge = |range| match encoding {
            HeightEncoding::Float if fractions => Gauge::across(range, 1.0),
            HeightEncoding::Float => tags.gauge.unwrap_or(Gauge::METRES),
            _ => white.map_or(encoding.gauge(range), |white| Gauge::across(range, white)),
        };
        let [min_m, max_m] = [lowest, highest].map(|value| gauge(usual_range).metres(value));
        if tags.gauge.is_some() && min_m.abs().max(max_m.abs()) > HeightSpan::LIMIT_M {
            return Err(Error::invalid(
                &path,
                "its scale and offset give heights of over a billion metres",
            ));
        }
        let (range, range_origin) = match (reading.range, listed) {
            (Some(range), _) => (range, RangeOrigin::Given),
            (_, Some(listed)) => (listed.range, RangeOrigin::Manifest),
            _ if fractions || encoding.is_scaled() => (usual_range, RangeOrigin::Usual),
            _ if encoding == HeightEncoding::Rgb24 && max_m <= usual_range.max_m => {
                (usual_range, RangeOrigin::Usual)
            }
            _ if encoding == HeightEncoding::Rgb24 => (
                HeightSpan {
                    max_m,
                    ..usual_range
                },
                RangeOrigin::Data,
            ),
            _ => (
                HeightSpan {
                    min_m,
                    max_m: if max_m > min_m { max_m } else { min_m + 1.0 },
                },
                RangeOrigin::Data,
            ),
        };
        let spacing_m = listed
            .map(|listed: Listed| [listed.spacing_m; 2])
            .or(tags.spacing_m);
        Ok(Self {
            reading: Reading {
                encoding: Some(encoding),
                range: Some(range),
                fractions,
                raw_size: tags.is_raw.then(|| values.region().size()),
                ..reading
            },
            field: Heightfield {
                values,
                gauge: gauge(range),
                spacing_m: spacing_m.unwrap_or([1.0; 2]),
            },
            has_spacing: spacing_m.is_some(),
            path,
            encoding,
            range,
            warnings,
            range_origin,
            geo_tags: tags.geo,
        })
    }

    /// Whether neither it nor anything else says what its metres are.
    pub fn is_unmeasured(&self) -> bool {
        self.is_scaled() && self.range_origin == RangeOrigin::Usual
    }

    /// Whether its range decides every height.
    pub fn is_scaled(&self) -> bool {
        self.reading.is_scaled()
    }

    /// As a terrain's heights, stretched so that its range becomes `range`.
    pub fn into_image(mut self, range: HeightSpan) -> Result<HeightImage, Error> {
        let (mut stretch, mut lift_m) = self.range.stretch_to(range);
        if self.is_scaled() {
            // Just as it will be read again, so that only the range needs saving.
            (self.field.gauge, self.reading.range) =
                (self.field.gauge.spanning(range), Some(range));
            (stretch, lift_m) = (1.0, 0.0);
        }
        let path = self.path.clone();
        Ok(HeightImage {
            placement: Placement::default(),
            file: self.into_file(&path)?,
            stretch,
            lift_m,
        })
    }

    /// `content` is where its bytes are.
    pub(super) fn into_file(self, content: &Path) -> Result<Arc<ImageFile>, Error> {
        let bytes = std::fs::read(content).map_err(Error::io("read", &self.path))?;
        Ok(Arc::new(ImageFile::new(
            self.path,
            bytes,
            self.reading,
            self.field,
        )))
    }
}

/// What was found, and what was used to read it.
impl fmt::Display for Heightmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {} samples of {}",
            shown(&self.path),
            self.field.size(),
            self.encoding
        )?;
        if self.is_scaled() {
            let [lowest, highest] = self.field.values.extremes();
            let kind = if self.reading.fractions {
                "fractions"
            } else {
                "values"
            };
            write!(f, ", {kind} {lowest} to {highest}")?;
        }
        let HeightSpan { min_m, max_m } = self.field.extremes();
        let [min_m, max_m] = [min_m, max_m].map(|metres| (metres * 1000.0).round() / 1000.0 + 0.0);
        write!(
            f,
            ", heights {min_m} to {max_m} m; range {}:{} ({})",
            self.range.min_m, self.range.max_m, self.range_origin
        )
    }
}

/// Fills the voids, and says what it did.
fn fill_voids(
    values: &mut Grid<f32>,
    encoding: HeightEncoding,
    nodata: NoData,
    tagged: Option<f64>,
) -> Result<Option<String>, &'static str> {
    // Nobody knows the steps of these two, so their voids go by metres.
    let as_stored = |value: f32| match encoding {
        HeightEncoding::Terrarium | HeightEncoding::Mapbox => {
            Gauge::METRES.onto(encoding.gauge(Heightmap::USUAL_RANGE))(value).round() as f32
        }
        _ => value,
    };
    let (marked, suspected) = match nodata {
        NoData::Usual => ([tagged, None], Some(as_stored(Heightmap::USUAL_VOID))),
        NoData::None => ([None; 2], None),
        NoData::Value(value) => (
            [tagged, Some(value)],
            Some(as_stored(Heightmap::USUAL_VOID)),
        ),
    };
    let marked = marked.map(|value| value.map(|value| as_stored(value as f32)));
    let (mut count, mut is_untagged) = (0, false);
    for value in values.cells_mut() {
        let is_void = marked.contains(&Some(*value))
            || !(0.0..=HeightSpan::LIMIT_M as f32).contains(&value.abs());
        if is_void || Some(*value) == suspected {
            (*value, count, is_untagged) = (f32::NAN, count + 1, is_untagged || !is_void);
        }
    }
    if count == values.cells().len() {
        return Err("it holds no heights: every sample is a void");
    }
    voids::fill(values);
    let what = if count == 1 {
        "1 void was".to_owned()
    } else {
        format!("{count} voids were")
    };
    let doubt = if is_untagged {
        "; -32768 was taken for a void, though the file does not say so (--nodata none keeps it)"
    } else {
        ""
    };
    Ok((count > 0).then(|| format!("{what} filled from the heights around{doubt}")))
}
