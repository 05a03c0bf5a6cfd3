//! Fits terrains from one world into another.

use crate::foundation::{HeightSpan, Size};
use crate::model::parameter::{self, Parameter};
use crate::model::{Description, Measure, Terrain, TerrainKind, Texture, WaterKind};

/// How the terrains of one world are changed to look the same in another.
pub struct Fitting {
    from: World,
    to: World,
    /// These three are factors for sizes in pixels. This is for blends and rises, which suit the painted shapes.
    pub outlines: f64,
    /// For hills, valleys and patches of colour.
    pub landforms: f64,
    /// For trees, fields and roads.
    pub details: f64,
    /// The factor for the depth of gullies.
    erosion: f64,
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
    /// Only the floor and the ceiling differ.
    pub fn of_heights(from: HeightSpan, to: HeightSpan, sea_m: f64) -> Self {
        let [from, to] = [from, to].map(|span| World { span, sea_m });
        Self {
            from,
            to,
            outlines: 1.0,
            landforms: 1.0,
            details: 1.0,
            erosion: 1.0,
            density: 1.0,
            steepness: 1.0,
        }
    }

    /// Heights keep their place between the sea and the ceiling, and landforms keep their slopes.
    pub fn between(from: &Description, to: &Description) -> Self {
        let pixels = from.cell_size_m / to.cell_size_m;
        let [from, to] = [from, to].map(|world| World {
            span: world.span,
            sea_m: world.sea_level_m(),
        });
        let landforms = (pixels * to.peak_m() / from.peak_m()).clamp(0.1, 16.0);
        Self {
            outlines: landforms,
            landforms,
            // At their true size, a small world would hold only a field or two.
            details: pixels.min(libm::pow(pixels, 0.7)),
            erosion: 1.0,
            // At their true density, a continent would have billions of trees.
            density: (4.0 * pixels * pixels).min(1.0),
            steepness: 1.0,
            from,
            to,
        }
    }

    /// The rule of scale, from one world and its map to another. Painted shapes grow with the map, so landforms
    /// do too. But a wider world holds more of them, and a smaller one fewer and smoother.
    pub fn by_scale(
        (from, from_map): (&Description, Size),
        (to, to_map): (&Description, Size),
    ) -> Self {
        let side_px = |map: Size| (f64::from(map.width - 1) * f64::from(map.height - 1)).sqrt();
        let map = (side_px(to_map) / side_px(from_map)).max(0.05);
        let narrowing = from.cell_size_m / (to.cell_size_m * map);
        let zoom = libm::pow(narrowing, 0.3).clamp(0.2, 3.0);
        let (same_slopes, outlines) = (Self::between(from, to), map * zoom.sqrt());
        let gradient =
            narrowing * same_slopes.to.peak_m() / same_slopes.from.peak_m() / zoom.sqrt();
        Self {
            outlines,
            landforms: map * zoom,
            // A small world is smoother, and in a wide one the gullies shrink towards the size of a pixel.
            erosion: zoom.recip().min((zoom * zoom).max(0.5)),
            // Gentler land simply has fewer cliffs, unless it only seems gentle because its pixels are large.
            steepness: gradient.max((1.4 / f64::from(to.exaggeration(to_map))).min(1.0)),
            ..same_slopes
        }
    }

    pub fn fit(&self, terrain: &Terrain) -> Terrain {
        let mut fitted = terrain.clone();
        // A road's banks and a village's terrace are as wide as what is built there needs.
        let is_built = terrain.kind.follow_px().is_some();
        let radii = if is_built {
            (self.outlines * self.details)
                .sqrt()
                .max(0.5 * self.outlines)
        } else {
            self.outlines
        };
        for radius_px in fitted.radii_mut() {
            *radius_px = scaled(*radius_px, radii, &parameter::BLEED);
        }
        let factor = self.to.peak_m() / self.from.peak_m();
        let height = &mut fitted.height;
        match &mut fitted.kind {
            TerrainKind::Ground => {
                (height.bottom, height.top) = (self.height(height.bottom), self.height(height.top));
                height.scale = scaled(height.scale, 1.0 / self.landforms, &parameter::HEIGHT_SCALE);
                height.erosion = scaled(height.erosion, self.erosion, &parameter::EROSION);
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
        if (self.steepness - 1.0).abs() > 0.05 && degrees < 90.0 {
            let radians = libm::atan(libm::tan(degrees.to_radians()) * self.steepness);
            rounded(radians.to_degrees(), 2, &parameter::SLOPE_TOP)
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
                    } else if ranged.measure == Measure::Slope {
                        [range.bottom, range.top] =
                            [range.bottom, range.top].map(|degrees| self.slope(degrees));
                        for moved in [&mut range.gullies, &mut range.ragged, &mut range.shade] {
                            *moved =
                                scaled(*moved, self.steepness.min(1.0), &parameter::RANGE_GULLIES);
                        }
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

/// Rounded to some significant digits, to keep the saved file readable, and within what is allowed.
pub(super) fn rounded(value: f64, digits: usize, parameter: &Parameter) -> f64 {
    let value = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    parameter.clamp(value)
}

/// A length times a factor. It is rounded only if it changes.
pub(super) fn scaled(value: f64, factor: f64, parameter: &Parameter) -> f64 {
    if (factor - 1.0).abs() < 1e-9 {
        value
    } else {
        rounded(value * factor, 3, parameter)
    }
}
