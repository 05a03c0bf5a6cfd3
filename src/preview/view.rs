//! Pictures of generated land, for the preview and `render`. Exports carry no light.

use serde::{Deserialize, Serialize};

use super::light::{Light, Lighting};
use crate::foundation::curve::{lerp, slope_degrees, smoothstep};
use crate::foundation::simd::vectorised;
use crate::foundation::{Grid, HeightEncoding, HeightSpan, Region, Rgb, Sampling};
use crate::generation::{Channels, Generator, Land, Slopes, Solution, Wet};
use crate::model::Landscape;

/// A way to look at the land.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray,
)]
pub enum View {
    #[default]
    Lit,
    Texture,
    GreyHeights,
    TintedHeights,
    Encoded,
}

impl View {
    /// The colour that stands for a height in 0..=1, in the views that have a legend.
    #[must_use]
    pub fn legend_colour(self, height: f32) -> Option<Rgb> {
        const TINTS: [(f32, [u8; 3]); 7] = [
            (0.0, [28, 58, 110]),
            (0.08, [44, 128, 132]),
            (0.2, [96, 168, 96]),
            (0.4, [214, 204, 122]),
            (0.6, [190, 128, 76]),
            (0.8, [142, 104, 100]),
            (1.0, [250, 250, 250]),
        ];
        match self {
            Self::GreyHeights => Some(Rgb::from_channels([height * 255.0; 3])),
            Self::TintedHeights => {
                let above = TINTS.partition_point(|tint| tint.0 < height);
                let above = above.clamp(1, TINTS.len() - 1);
                let ((start, low), (end, high)) = (TINTS[above - 1], TINTS[above]);
                Some(Rgb(low).mixed(Rgb(high), (height - start) / (end - start)))
            }
            Self::Lit | Self::Texture | Self::Encoded => None,
        }
    }
}

/// All that decides how land is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub view: View,
    pub light: Light,
    /// The height from one contour line to the next, if they are drawn.
    pub contours_m: Option<f64>,
    /// Dry ground that is steeper than this is tinted.
    pub steep_degrees: Option<f32>,
    /// Stretches the heights, for the shading only. With none, the world's size decides.
    pub exaggeration: Option<f32>,
}

impl Look {
    pub const CONTOURS_M: std::ops::RangeInclusive<f64> = 0.01..=10_000.0;
    pub const EXAGGERATIONS: std::ops::RangeInclusive<f32> = 0.25..=100.0;

    /// Whether a sample's colour depends on land beyond its neighbours.
    pub fn looks_around(self) -> bool {
        self.view == View::Lit && self.light.looks_around()
    }
}

/// Measures and draws the land of one generator.
#[derive(Clone, Copy, Debug)]
pub struct Viewer {
    slopes: Slopes,
    span: HeightSpan,
    usual_exaggeration: f32,
}

impl Viewer {
    pub fn new(generator: &Generator) -> Self {
        let description = &generator.landscape().description;
        Self {
            slopes: Slopes::new(description, generator.sampling()),
            span: description.span,
            usual_exaggeration: generator.landscape().exaggeration(),
        }
    }

    /// A whole landscape in the usual light, `side` samples along its longer side, made on this thread.
    pub fn thumbnail(landscape: &Landscape, side: u32) -> Grid<[u8; 3]> {
        let sampling =
            Sampling::stretched(landscape.size(), landscape.size().with_longer_side(side));
        let generator = Generator::sampled(Solution::new(landscape), sampling, 1);
        let region = generator.sampling().bounds();
        let land = generator.generate_piece(region, Channels::PICTURE);
        let surface = land.surface().reframed(region.expanded(64));
        Self::new(&generator).picture(Look::default(), &land, &surface, region, 64)
    }

    pub fn lighting(&self, look: Look, reach: i32) -> Lighting {
        let exaggeration = look.exaggeration.unwrap_or(self.usual_exaggeration);
        Lighting::new(look.light, self.slopes.relief(), reach).exaggerated(exaggeration)
    }

    /// `land` covers `region`. Shadows fall up to `reach` samples, which is at least 32, and `surface` covers all that
    /// the light [reads](Lighting::reads).
    pub fn picture(
        &self,
        look: Look,
        land: &Land,
        surface: &Grid<f32>,
        region: Region,
        reach: i32,
    ) -> Grid<[u8; 3]> {
        let heights = || land.heights.reframed(region);
        let lighting = self.lighting(look, reach);
        let slopes = self.slopes.of(surface, region);
        let legend = |height| look.view.legend_colour(height).unwrap_or(Rgb([0; 3]));
        let mut picture = match look.view {
            View::Lit => lit(&lighting, land, surface, &slopes),
            View::TintedHeights => heights().zip_map(&slopes, |height, slope| {
                let (colour, light) = (legend(height).channels(), lighting.on(slope, 1.0, 1.0));
                let shaded = |i| lerp(colour[i], light.expose(i, colour[i]), 0.55);
                Rgb::from_channels(std::array::from_fn(shaded)).0
            }),
            View::GreyHeights => heights().map(|height| legend(height).0),
            View::Texture => land.colours.reframed(region),
            View::Encoded => {
                return heights().map(|height| {
                    HeightEncoding::rgb24(f64::from(height) * self.span.length_m())
                        .unwrap_or([255; 3])
                });
            }
        };
        if let (Some(water), View::TintedHeights) = (&land.water, look.view) {
            const ATLAS_BLUE: Rgb = Rgb([96, 160, 214]);
            picture = picture.zip_map(water, |land, wet| {
                let blue = std::array::from_fn(|i| tinted(i, ATLAS_BLUE.channels()[i], wet));
                Rgb(land).mixed(Rgb::from_channels(blue), wet.share).0
            });
        }
        if let Some(limit) = look.steep_degrees {
            const RED: Rgb = Rgb([230, 40, 50]);
            for at in region.points() {
                let ([east, south], wet) = (
                    slopes[at],
                    land.water.as_ref().map_or(0.0, |water| water[at].share),
                );
                let over = smoothstep(slope_degrees(east.hypot(south)) - limit + 0.5);
                picture[at] = Rgb(picture[at]).mixed(RED, 0.55 * over * (1.0 - wet)).0;
            }
        }
        if let Some(interval_m) = look.contours_m {
            self.draw_contours(&mut picture, surface, &slopes, interval_m);
        }
        picture
    }

    /// Every fifth line is heavier. Lines fade where they would run together.
    fn draw_contours(
        &self,
        picture: &mut Grid<[u8; 3]>,
        surface: &Grid<f32>,
        slopes: &Grid<[f32; 2]>,
        interval_m: f64,
    ) {
        const INK: Rgb = Rgb([62, 36, 18]);
        let lines_per_slope = (self.span.length_m() / interval_m) as f32 / self.slopes.relief();
        for at in picture.region().points() {
            let [east, south] = slopes[at];
            let lines_per_sample = (east * east + south * south).sqrt() * lines_per_slope;
            let lines = self.span.metres(f64::from(surface[at])) / interval_m;
            let (width, crowded) = if lines.round() % 5.0 == 0.0 {
                (1.25, 2.0)
            } else {
                (0.85, 0.6)
            };
            // Still water has no slope, and must get no line even if it lies just on one.
            if lines_per_sample > 1e-4 {
                let samples_away = (lines - lines.round()).abs() as f32 / lines_per_sample;
                let ink = smoothstep(width - samples_away)
                    * smoothstep(2.0 - 2.0 * lines_per_sample / crowded);
                picture[at] = Rgb(picture[at]).mixed(INK, 0.7 * ink).0;
            }
        }
    }

    pub fn height_m(&self, land: &Land, x: i32, y: i32) -> f64 {
        self.span.metres(f64::from(land.heights[(x, y)]))
    }

    pub fn slope_degrees(&self, land: &Land, x: i32, y: i32) -> f32 {
        let [east, south] = self.slopes.of(&land.heights, Region::square(x, y, 1))[(x, y)];
        slope_degrees(east.hypot(south)).max(0.0)
    }
}

/// The land's colours under a light, over the region of `slopes`.
fn lit(
    lighting: &Lighting,
    land: &Land,
    surface: &Grid<f32>,
    slopes: &Grid<[f32; 2]>,
) -> Grid<[u8; 3]> {
    let region = slopes.region();
    let sunlit = lighting.sunlit(surface, region);
    let open = lighting.openness(surface, region);
    let mut picture = Grid::filled(region, [0; 3]);
    let dry = vec![Wet::default(); region.width()];
    vectorised!(for y in region.rows() {
        let out = picture.row_mut(y);
        let count = out.len();
        let water = land
            .water
            .as_ref()
            .map_or(&dry[..], |water| water.span(y, region.columns()));
        let water = &water[..count];
        let colours = &land.colours.span(y, region.columns())[..count];
        let slopes = &slopes.row(y)[..count];
        let sunlit = &sunlit.row(y)[..count];
        let open = &open.row(y)[..count];
        for x in 0..count {
            let (wet, [east, south], [red, green, blue]) = (water[x], slopes[x], colours[x]);
            // Water scatters light from within, so slopes and shadows show less on it.
            let calm = 1.0 - 0.9 * wet.share;
            let light = lighting.on(
                [east * calm, south * calm],
                lerp(sunlit[x], 1.0, 0.45 * wet.share),
                lerp(open[x], 1.0, 0.7 * wet.share),
            );
            out[x] = Rgb::from_channels([
                light.expose(0, tinted(0, red.into(), wet)),
                light.expose(1, tinted(1, green.into(), wet)),
                light.expose(2, tinted(2, blue.into(), wet)),
            ])
            .0;
        }
    });
    picture
}

/// Shallow water lets the bed shine through, and deep water is darker and bluer.
#[inline(always)]
fn tinted(channel: usize, value: f32, wet: Wet) -> f32 {
    const BED: [f32; 3] = [150.0, 178.0, 160.0];
    const DEEP: [f32; 3] = [0.55, 0.68, 0.8];
    let clear = 0.0022 / (wet.depth + 0.0022);
    let dark = wet.depth / (wet.depth + 0.02);
    lerp(value, BED[channel], 0.4 * clear * clear * wet.share) * lerp(1.0, DEEP[channel], dark)
}
