use std::path::PathBuf;

use crate::editing::Scale;
use crate::editing::real_ground::{self, Sea};
use crate::files::{Error, Heightmap, Warning, Window};
use crate::foundation::{DecodeOptions, HeightSpan, Size};
use crate::model::Landscape;

/// Which heights are read, and how.
#[derive(Clone, PartialEq)]
pub struct GroundSource {
    /// One file, or several adjoining tiles.
    pub paths: Vec<PathBuf>,
    pub options: DecodeOptions,
    pub window: Window,
    pub smooths_steps: bool,
}

/// The settings for importing a heightmap as a landscape.
#[derive(Clone, PartialEq)]
pub struct HeightmapChoice {
    pub source: GroundSource,
    pub range: HeightSpan,
    pub map: Size,
    /// Along the longer side.
    pub width_m: f64,
    pub sea_level_m: Option<f64>,
}

impl HeightmapChoice {
    /// What the file itself suggests.
    pub fn for_file(heightmap: &Heightmap, source: GroundSource) -> Self {
        let map = real_ground::square_celled(&heightmap.field);
        let cell_size_m = real_ground::cell_size_m(&heightmap.field, heightmap.has_spacing, map);
        Self {
            source,
            range: heightmap.range,
            map,
            width_m: cell_size_m * f64::from(map.longer_span()),
            sea_level_m: real_ground::sea_level_m(
                &heightmap.field,
                !heightmap.is_scaled(),
                heightmap.outside.is_some(),
            ),
        }
    }

    pub fn open(&self) -> Result<(Landscape, Vec<Warning>), Error> {
        let GroundSource {
            paths,
            options,
            window,
            smooths_steps,
        } = &self.source;
        let heightmap = Heightmap::open_all(paths, options, *window)?.mended(*smooths_steps);
        let warnings = heightmap.warnings.clone();
        Ok((self.landscape(heightmap)?, warnings))
    }

    pub fn landscape(&self, mut heightmap: Heightmap) -> Result<Landscape, Error> {
        let outside = heightmap.outside.take();
        let sea = self.sea_level_m.map(|level_m| Sea {
            level_m,
            outside: outside.as_ref(),
        });
        Ok(real_ground::landscape(
            heightmap.into_image(self.range)?,
            self.range,
            self.map,
            self.cell_size_m(),
            sea,
        ))
    }

    pub fn cell_size_m(&self) -> f64 {
        Scale::natural(self.width_m).cell_size_m(self.map)
    }
}
