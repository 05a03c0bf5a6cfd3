//! A world's size in metres, and fitting terrains from one world into another.

use crate::foundation::{HeightSpan, Size};
use crate::model::parameter::{self, Parameter};
use crate::model::{Description, Measure, Terrain, TerrainKind, Texture, WaterKind};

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

    /// Stretches a world to this scale. Its sea stays at its level, and every shore where it is.
    pub fn apply(self, description: &mut Description, map: Size) {
        let (old, sea_m) = (Self::of(description, map), description.sea_level_m());
        if self.width_m.total_cmp(&old.width_m).is_ne() {
            description.cell_size_m = rounded(self.cell_size_m(map), 7, &parameter::CELL_SIZE);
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
        let world = |span| World { span, sea_m };
        let fitting = Fitting {
            from: world(old),
            to: world(description.span),
            landforms: 1.0,
            details: 1.0,
            density: 1.0,
            steepness: 1.0,
        };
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
    f64::from(map.longer_side().max(2) - 1)
}

/// Rounded to some significant digits, to keep the saved file readable, and within what is allowed.
fn rounded(value: f64, digits: usize, parameter: &Parameter) -> f64 {
    let value = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    parameter.clamp(value)
}

/// A length times a factor. It is rounded only if it changes.
fn scaled(value: f64, factor: f64, parameter: &Parameter) -> f64 {
    if (factor - 1.0).abs() < 1e-9 {
        value
    } else {
        rounded(value * factor, 3, parameter)
    }
}

/// How the terrains of one world are changed to look the same in another.
pub struct Fitting {
    from: World,
    to: World,
    /// The factor for the sizes of landforms, in pixels.
    landforms: f64,
    /// The factor for the sizes of trees, fields and roads.
    pub details: f64,
    /// The factor for the densities of objects.
    density: f64,
    /// The factor for gradients, applied to slope limits such as where cliffs start.
    steepness: f64,
}

struct World {
    span: HeightSpan,
    sea_m: f64,
}

impl World {
    fn peak_m(&self) -> f64 {
        self.span.max_m - self.sea_m
    }
}

impl Fitting {
    /// Heights keep their place between the sea and the ceiling, and landforms keep their slopes.
    pub fn between(from: &Description, to: &Description) -> Self {
        let pixels = from.cell_size_m / to.cell_size_m;
        let [from, to] = [from, to].map(|world| World {
            span: world.span,
            sea_m: world.sea_level_m(),
        });
        // At their true size, the fields of a small world would be few and its trees huge.
        Self {
            landforms: (pixels * to.peak_m() / from.peak_m()).clamp(0.1, 16.0),
            details: pixels.sqrt().clamp(0.5, 8.0),
            // At their true density, a continent would have billions of trees.
            density: (4.0 * pixels * pixels).min(1.0),
            steepness: 1.0,
            from,
            to,
        }
    }

    /// With landforms this many times as wide in pixels, whatever their slopes then are.
    pub fn with_landforms(self, landforms: f64) -> Self {
        // Gentler land simply has fewer cliffs.
        Self {
            landforms,
            steepness: (self.landforms / landforms).max(1.0),
            ..self
        }
    }

    pub fn fit(&self, terrain: &Terrain) -> Terrain {
        let mut fitted = terrain.clone();
        for radius_px in fitted.radii_mut() {
            *radius_px = scaled(*radius_px, self.landforms, &parameter::BLEED);
        }
        let factor = self.to.peak_m() / self.from.peak_m();
        let height = &mut fitted.height;
        match &mut fitted.kind {
            TerrainKind::Ground => {
                (height.bottom, height.top) = (self.height(height.bottom), self.height(height.top));
                height.scale = scaled(height.scale, 1.0 / self.landforms, &parameter::HEIGHT_SCALE);
            }
            TerrainKind::Cover { .. } => {}
            TerrainKind::Water(water) => {
                water.depth_m = scaled(water.depth_m, factor, &parameter::WATER_DEPTH);
                water.level_m = if water.kind == WaterKind::Sea {
                    self.metres(water.level_m)
                } else {
                    0.0
                };
            }
        }
        if let Some(image) = &mut height.image {
            image.stretch_by(factor, self.to.sea_m - self.from.sea_m * factor);
        }
        if let Some(texture) = &mut fitted.texture {
            self.fit_texture(texture);
        }
        for scatter in &mut fitted.scatters {
            scatter.per_hectare = scaled(scatter.per_hectare, self.density, &parameter::DENSITY);
            for end in &mut scatter.heights {
                if *end > 0.0 && *end < 1.0 {
                    *end = self.height(*end);
                }
            }
            scatter.slopes = scatter.slopes.map(|degrees| self.slope(degrees));
        }
        fitted
    }

    fn slope(&self, degrees: f64) -> f64 {
        if self.steepness > 1.05 {
            libm::atan(libm::tan(degrees.to_radians()) * self.steepness)
                .to_degrees()
                .round()
        } else {
            degrees
        }
    }

    fn fit_texture(&self, texture: &mut Texture) {
        match texture {
            Texture::Plain(_) => {}
            Texture::Noisy(noisy) => {
                noisy.scale = scaled(noisy.scale, 1.0 / self.landforms, &parameter::PATCH_SCALE);
            }
            Texture::Weighted(cells) => {
                cells.size_px = scaled(cells.size_px, self.details, &parameter::CELLS_SIZE);
            }
            Texture::Ranged(ranged) => {
                for range in &mut ranged.ranges {
                    if ranged.measure == Measure::Height {
                        // One that started at the floor still does.
                        range.bottom = if range.bottom > 0.0 {
                            self.height(range.bottom)
                        } else {
                            0.0
                        };
                        range.top = self.height(range.top);
                    } else {
                        [range.bottom, range.top] =
                            [range.bottom, range.top].map(|degrees| self.slope(degrees));
                    }
                    self.fit_texture(&mut range.texture);
                }
            }
        }
    }

    fn metres(&self, metres: f64) -> f64 {
        let above_sea = (metres - self.from.sea_m) / self.from.peak_m();
        let fitted_m = self.to.sea_m + above_sea * self.to.peak_m();
        rounded(fitted_m, 7, &parameter::WATER_LEVEL)
    }

    fn height(&self, height: f64) -> f64 {
        let metres = self.metres(self.from.span.metres(height));
        rounded(self.to.span.height(metres), 5, &parameter::HEIGHT_TOP)
    }
}
