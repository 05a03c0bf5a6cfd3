use std::path::PathBuf;

use crate::editing::{Scale, real_ground};
use crate::files::{Error, Heightmap, Warning};
use crate::foundation::{DecodeOptions, HeightSpan, Size};
use crate::model::Landscape;

/// The settings for importing a heightmap as a landscape.
#[derive(Clone)]
pub struct HeightmapChoice {
    pub path: PathBuf,
    pub options: DecodeOptions,
    pub range: HeightSpan,
    pub map: Size,
    /// Along the longer side.
    pub width_m: f64,
}

impl HeightmapChoice {
    /// What the file itself suggests.
    pub fn for_file(heightmap: &Heightmap, options: DecodeOptions) -> Self {
        let map = real_ground::square_celled(&heightmap.field);
        let cell_size_m = real_ground::cell_size_m(&heightmap.field, heightmap.has_spacing, map);
        Self {
            path: heightmap.path.clone(),
            options,
            range: heightmap.range,
            map,
            width_m: cell_size_m * f64::from(map.longer_side().max(2) - 1),
        }
    }

    pub fn open(&self) -> Result<(Landscape, Vec<Warning>), Error> {
        let heightmap = Heightmap::open(&self.path, &self.options)?;
        let warnings = heightmap.warnings.clone();
        Ok((self.landscape(heightmap)?, warnings))
    }

    pub fn landscape(&self, heightmap: Heightmap) -> Result<Landscape, Error> {
        let image = heightmap.into_image(self.range)?;
        let cell_m = self.cell_size_m();
        Ok(real_ground::landscape(image, self.range, self.map, cell_m))
    }

    pub fn cell_size_m(&self) -> f64 {
        Scale::natural(self.width_m).cell_size_m(self.map)
    }
}
