//! The candidate decodings of a heightmap, each with a thumbnail and suggested import settings.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::editing::reshape;
use crate::files::{self, Error, Heightmap, Stored, Warning};
use crate::foundation::curve::to_hundredths;
use crate::foundation::{DecodeOptions, Grid, HeightEncoding, HeightSpan, Region, Size};
use crate::gui::commands::{GroundSource, HeightmapChoice};
use crate::gui::widgets::{self, Thumbnails};
use crate::preview::Viewer;

/// Import settings that the user has changed. The others come from the candidate.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Overrides {
    pub range: Option<HeightSpan>,
    pub width_m: Option<f64>,
    pub enlargement: Option<u32>,
    pub has_sea: Option<bool>,
    /// As a share of the range, so that the coast stays when that changes.
    pub sea_level: Option<f64>,
}

/// One way to read the file.
pub struct Candidate {
    suggested: HeightmapChoice,
    pub encoding: HeightEncoding,
    pub size: Size,
    /// Before it was cropped or thinned.
    pub whole: Size,
    pub tiles: usize,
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
        let range = overrides.range.unwrap_or(suggested.range);
        // With no sea in sight, a measured ground is flooded to 0 m, and any other a tenth of the way up.
        let usual_m = if self.heights.min_m < 0.0 && !self.is_scaled {
            0.0
        } else {
            self.heights.metres(0.1).round()
        };
        let level = overrides.sea_level.unwrap_or(
            suggested
                .range
                .height(suggested.sea_level_m.unwrap_or(usual_m)),
        );
        let has_sea = overrides.has_sea.unwrap_or(suggested.sea_level_m.is_some());
        HeightmapChoice {
            range,
            sea_level_m: has_sea.then(|| to_hundredths(range.metres(level))),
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

/// Decodes the file with each encoding that it could have. With `tiles`, which keeps them, its neighbours are joined.
pub fn decode_all(
    mut source: GroundSource,
    tiles: Option<&OnceLock<Vec<PathBuf>>>,
    overrides: Overrides,
) -> Result<Vec<Candidate>, Error> {
    if let Some(tiles) = tiles {
        source.paths = tiles
            .get_or_init(|| files::adjoining(&source.paths[0], &source.options))
            .clone();
    }
    let options = &source.options;
    let stored = Stored::read(&source.paths, options, source.window)?;
    let whole = stored.whole;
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
        let heightmap = Heightmap::decode(stored, &options, Heightmap::USUAL_RANGE)?
            .mended(source.smooths_steps);
        let suggested = HeightmapChoice::for_file(
            &heightmap,
            GroundSource {
                options,
                ..source.clone()
            },
        );
        let mut candidate = Candidate {
            whole,
            tiles: heightmap.sources.len(),
            encoding: heightmap.encoding,
            size: heightmap.field.size(),
            heights: heightmap.field.extremes(),
            is_scaled: heightmap.is_scaled(),
            is_unmeasured: heightmap.is_unmeasured(),
            has_spacing: heightmap.has_spacing,
            channels: channels.clone(),
            warnings: heightmap.warnings.clone(),
            picture: Grid::filled(Region::default(), [0; 3]),
            suggested,
        };
        let choice = Some(candidate.choice(overrides))
            .filter(|choice| choice.range.min_m < choice.range.max_m);
        let landscape = choice
            .as_ref()
            .unwrap_or(&candidate.suggested)
            .landscape(heightmap)?;
        // The sea's shores are solved on the map's own pixels, which is slow on a large one.
        let small = reshape::resized(
            &landscape,
            landscape
                .size()
                .with_longer_side(landscape.size().longer_side().min(1025)),
        );
        candidate.picture = Viewer::thumbnail(&small, 4 * Thumbnails::SIDE as u32);
        Ok(candidate)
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
