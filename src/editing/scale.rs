//! A world's size in metres.

use super::fitting::{Fitting, rounded, scaled};
use crate::foundation::{HeightSpan, Size};
use crate::model::parameter;
use crate::model::{Description, Measure, TerrainKind, Texture, WaterKind};

/// How large a world is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// Along the map's longer side.
    pub width_m: f64,
    /// From the sea to the world's ceiling.
    pub peak_m: f64,
}

impl Default for Scale {
    fn default() -> Self {
        Self::natural(10_000.0)
    }
}

impl Scale {
    pub const METRES: std::ops::RangeInclusive<f64> = 1.0..=1e7;

    /// With peaks that give the slopes that the library was tuned for.
    pub fn natural(width_m: f64) -> Self {
        Self {
            width_m,
            peak_m: (width_m / 10.0).clamp(1.0, 9000.0),
        }
    }

    pub fn of(description: &Description, map: Size) -> Self {
        Self {
            width_m: description.cell_size_m * spans(map),
            peak_m: description.span.max_m - description.sea_level_m(),
        }
    }

    pub fn cell_size_m(self, map: Size) -> f64 {
        self.width_m / spans(map)
    }

    /// Stretches a world to this scale. Its sea stays at its level, and every shore and stream where it is.
    pub fn apply(self, description: &mut Description, map: Size) {
        let cell_size_m = description.cell_size_m;
        let (old, sea_m) = (Self::of(description, map), description.sea_level_m());
        if self.width_m.total_cmp(&old.width_m).is_ne() {
            description.cell_size_m = rounded(self.cell_size_m(map), 7, &parameter::CELL_SIZE);
        }
        if let Some(streams) = &mut description.streams {
            let factor = (description.cell_size_m / cell_size_m).powi(2);
            streams.catchment_km2 = scaled(streams.catchment_km2, factor, &parameter::CATCHMENT);
        }
        let factor = self.peak_m / old.peak_m;
        let stretched =
            |metres: f64| rounded(sea_m + (metres - sea_m) * factor, 7, &parameter::MAX_HEIGHT);
        let span = HeightSpan {
            min_m: stretched(description.span.min_m),
            max_m: stretched(description.span.max_m),
        };
        if self.peak_m.total_cmp(&old.peak_m).is_ne() && span.min_m < span.max_m {
            let (stretch, offset_m) = description.span.stretch_to(span);
            description.span = span;
            for terrain in &mut description.terrains {
                if let Some(image) = &mut terrain.height.image {
                    image.stretch_by(stretch, offset_m);
                }
                if let TerrainKind::Water(water) = &mut terrain.kind {
                    water.depth_m = rounded(water.depth_m * factor, 7, &parameter::WATER_DEPTH);
                    if water.kind == WaterKind::Sea {
                        water.level_m = stretched(water.level_m);
                    }
                }
            }
        }
    }
}

/// Moves the world's floor, if that leaves it below the ceiling and no higher than any sea.
///
/// With water or a heightmap in the world, the land keeps its metres, so that only the room below it changes.
/// Without, the land stretches.
pub fn move_floor(description: &mut Description, floor_m: f64) {
    let (old, sea_m) = (description.span, description.sea_level_m());
    let mut terrains = description.terrains.iter();
    let has_metres =
        terrains.any(|terrain| terrain.kind.water().is_some() || terrain.height.image.is_some());
    let has_sea = !description.waters_of(&[WaterKind::Sea]).is_empty();
    if floor_m >= old.max_m || (has_sea && floor_m > sea_m) {
        return;
    }
    description.span.min_m = floor_m;
    if has_metres {
        let fitting = Fitting::of_heights(old, description.span, sea_m);
        for terrain in &mut description.terrains {
            *terrain = fitting.fit(terrain);
        }
    }
}

/// Moves a terrain's ranges of height up by `by`, except for ends at the floor or the ceiling.
pub fn shift_ranges(texture: &mut Texture, by: f64) {
    let Texture::Ranged(ranged) = texture else {
        return;
    };
    for range in &mut ranged.ranges {
        if ranged.measure == Measure::Height {
            for end in [&mut range.bottom, &mut range.top] {
                if *end > 0.0 && *end < 1.0 {
                    *end = rounded(*end + by, 5, &parameter::RANGE_TOP);
                }
            }
        }
        shift_ranges(&mut range.texture, by);
    }
}

/// Multiplies every length in map pixels, within its limits. None is rounded, as that would move
/// hills.
pub fn multiply_pixels(description: &mut Description, factor: f64) {
    fn in_texture(texture: &mut Texture, factor: f64) {
        match texture {
            Texture::Plain(_) => {}
            Texture::Noisy(noisy) => {
                noisy.scale = parameter::PATCH_SCALE.clamp(noisy.scale / factor);
            }
            Texture::Weighted(cells) => {
                cells.size_px = parameter::CELLS_SIZE.clamp(cells.size_px * factor);
            }
            Texture::Ranged(ranged) => ranged
                .ranges
                .iter_mut()
                .for_each(|range| in_texture(&mut range.texture, factor)),
        }
    }
    // Otherwise it has no effect, and a file of version 1 must gain no attribute.
    if description.uses_flow() {
        description.valley_px = parameter::VALLEYS.clamp(description.valley_px * factor);
    }
    description.smoothing_px = parameter::SMOOTHING.clamp(description.smoothing_px * factor);
    for terrain in &mut description.terrains {
        for radius_px in terrain.radii_mut() {
            *radius_px = parameter::BLEED.clamp(*radius_px * factor);
        }
        if terrain.kind.is_ground() {
            terrain.height.scale = parameter::HEIGHT_SCALE.clamp(terrain.height.scale / factor);
        }
        if let Some(texture) = &mut terrain.texture {
            in_texture(texture, factor);
        }
    }
}

fn spans(map: Size) -> f64 {
    f64::from(map.longer_span())
}
