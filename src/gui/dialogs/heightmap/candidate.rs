//! The candidate decodings of a heightmap, each with a thumbnail and suggested import settings.

use std::path::Path;

use crate::files::{Error, Heightmap, Stored, Warning};
use crate::foundation::{DecodeOptions, Grid, HeightEncoding, HeightSpan, Size};
use crate::gui::commands::HeightmapChoice;
use crate::gui::widgets::{self, Thumbnails};
use crate::preview::Viewer;

/// Import settings that the user has changed. The others come from the candidate.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub range: Option<HeightSpan>,
    pub width_m: Option<f64>,
    pub enlargement: Option<u32>,
}

/// One way to read the file.
pub struct Candidate {
    suggested: HeightmapChoice,
    pub encoding: HeightEncoding,
    pub size: Size,
    pub heights: HeightSpan,
    pub is_scaled: bool,
    /// Whether the file gives no heights in metres, so that the default range is assumed.
    pub is_unmeasured: bool,
    pub has_spacing: bool,
    /// The names of the file's channels, if there is a choice.
    pub channels: Vec<String>,
    pub warnings: Vec<Warning>,
    pub picture: Grid<[u8; 3]>,
}

impl Candidate {
    pub fn choice(&self, overrides: Overrides) -> HeightmapChoice {
        let suggested = self.suggested.clone();
        HeightmapChoice {
            range: overrides.range.unwrap_or(suggested.range),
            width_m: overrides.width_m.unwrap_or(suggested.width_m),
            map: enlarged(suggested.map, self.enlargement(overrides)),
            ..suggested
        }
    }

    /// Each factor that the map may be enlarged by, and its size then.
    pub fn maps(&self) -> impl Iterator<Item = (u32, Size)> {
        let sizes = [1, 2, 4, 8].map(|factor| (factor, enlarged(self.suggested.map, factor)));
        sizes
            .into_iter()
            .filter(|(_, size)| size.is_within(Size::MAX_MAP_SIDE))
    }

    /// Unless the user says otherwise, a map that would be too small to paint on is enlarged.
    pub fn enlargement(&self, overrides: Overrides) -> u32 {
        let suits = |(factor, size): &(u32, Size)| match overrides.enlargement {
            Some(chosen) => chosen == *factor,
            None => size.longer_side() >= 128,
        };
        let found = self.maps().find(suits).or(self.maps().last());
        found.map_or(1, |(factor, _)| factor)
    }

    pub fn heights_text(&self) -> String {
        let ends = [self.heights.min_m, self.heights.max_m];
        let (unit, unit_m) = if ends.iter().any(|metres| metres.abs() >= 1e5) {
            ("km", 1000.0)
        } else {
            ("m", 1.0)
        };
        let decimals = usize::from(self.heights.length_m() < 10.0 * unit_m);
        let [lowest, highest] = ends.map(|metres| widgets::rounded_text(metres / unit_m, decimals));
        format!("{lowest} to {highest} {unit}")
    }
}

fn enlarged(map: Size, factor: u32) -> Size {
    Size::new((map.width - 1) * factor + 1, (map.height - 1) * factor + 1)
}

/// Decodes the file with each encoding that it could have.
pub fn decode_all(path: &Path, options: &DecodeOptions) -> Result<Vec<Candidate>, Error> {
    let stored = Stored::read(path, options)?;
    let channels = stored.channels().to_vec();
    let encodings = if stored.is_ambiguous() {
        HeightEncoding::OF_COLOURS.map(Some).to_vec()
    } else {
        vec![options.encoding]
    };
    let candidate = |(encoding, stored)| {
        let options = DecodeOptions {
            encoding,
            ..options.clone()
        };
        let heightmap = Heightmap::decode(stored, &options, Heightmap::USUAL_RANGE)?;
        let suggested = HeightmapChoice::for_file(&heightmap, options);
        Ok(Candidate {
            encoding: heightmap.encoding,
            size: heightmap.field.size(),
            heights: heightmap.field.extremes(),
            is_scaled: heightmap.is_scaled(),
            is_unmeasured: heightmap.is_unmeasured(),
            has_spacing: heightmap.has_spacing,
            channels: channels.clone(),
            warnings: heightmap.warnings.clone(),
            picture: Viewer::thumbnail(
                &suggested.landscape(heightmap)?,
                2 * Thumbnails::SIDE as u32,
            ),
            suggested,
        })
    };
    let copies = std::iter::repeat_n(stored, encodings.len());
    // Fail only if all do: a black picture is all no-data in one encoding, but valid in the others.
    let (decoded, failed): (Vec<Result<_, Error>>, Vec<_>) = encodings
        .into_iter()
        .zip(copies)
        .map(candidate)
        .partition(Result::is_ok);
    if decoded.is_empty() { failed } else { decoded }
        .into_iter()
        .collect()
}
