//! Pictures of generated land, for the preview and `render`. Exports carry no light.

use serde::{Deserialize, Serialize};

use super::{Generator, Land};
use crate::foundation::{Grid, HeightEncoding, HeightSpan, Region, Rgb, Sampling};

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
                let above = TINTS
                    .partition_point(|tint| tint.0 < height)
                    .clamp(1, TINTS.len() - 1);
                let ((start, low), (end, high)) = (TINTS[above - 1], TINTS[above]);
                Some(Rgb(low).mixed(Rgb(high), (height - start) / (end - start)))
            }
            Self::Lit | Self::Texture | Self::Encoded => None,
        }
    }
}

/// Measures and draws the land of one generator.
#[derive(Clone, Copy, Debug)]
pub struct Viewer {
    sampling: Sampling,
    cell_size_m: f64,
    span: HeightSpan,
}

impl Viewer {
    pub fn new(generator: &Generator) -> Self {
        let description = &generator.landscape().description;
        Self {
            sampling: *generator.sampling(),
            cell_size_m: description.cell_size_m,
            span: description.span,
        }
    }

    /// `land` must cover `region` and, where the map goes on, one sample around it.
    pub fn picture(&self, view: View, land: &Land, region: Region) -> Grid<[u8; 3]> {
        Grid::from_fn(region, |x, y| {
            let height = land.heights[(x, y)];
            let colour = view
                .legend_colour(height)
                .unwrap_or(Rgb(land.colours[(x, y)]));
            let lit = |strength: f32| {
                let light = 1.0 + strength * (sunlight(self.gradient(land, x, y)) - 1.0);
                Rgb::from_channels(colour.channels().map(|channel| exposed(channel, light))).0
            };
            match view {
                View::Lit => lit(1.0),
                View::TintedHeights => lit(0.4),
                View::Texture | View::GreyHeights => colour.0,
                View::Encoded => HeightEncoding::rgb24(f64::from(height) * self.span.length_m())
                    .unwrap_or([255; 3]),
            }
        })
    }

    pub fn height_m(&self, land: &Land, x: i32, y: i32) -> f64 {
        self.span.metres(f64::from(land.heights[(x, y)]))
    }

    pub fn slope_degrees(&self, land: &Land, x: i32, y: i32) -> f32 {
        let [east, south] = self.gradient(land, x, y);
        east.hypot(south).atan().to_degrees()
    }

    /// Metres climbed for each metre east, and south.
    fn gradient(&self, land: &Land, x: i32, y: i32) -> [f32; 2] {
        let (west, north) = land.region().nearest(x - 1, y - 1);
        let (east, south) = land.region().nearest(x + 1, y + 1);
        let steepness = (self.span.length_m() / self.cell_size_m) as f32;
        let slope = |from, to, run_px: f64| {
            if run_px > 0.0 {
                (land.heights[to] - land.heights[from]) * steepness / run_px as f32
            } else {
                0.0
            }
        };
        [
            slope(
                (west, y),
                (east, y),
                self.sampling.x_px(east) - self.sampling.x_px(west),
            ),
            slope(
                (x, north),
                (x, south),
                self.sampling.y_px(south) - self.sampling.y_px(north),
            ),
        ]
    }
}

/// The light on a slope from a sun 45° up in the north-west. Flat ground gets 1.
fn sunlight([east, south]: [f32; 2]) -> f32 {
    let upward = 1.0 / (1.0 + east * east + south * south).sqrt();
    let direct = (1.0 + (east + south) * std::f32::consts::FRAC_1_SQRT_2) * upward;
    // The sky is brightest overhead and in the north, so slopes in shade still show their shape.
    let sky = 0.6 + (0.4 + 0.15 * south) * upward;
    0.36 * sky + 0.64 * direct.max(0.0)
}

/// A channel under a light. Pale colours are held back, so that sunlit snow keeps its relief.
fn exposed(channel: f32, light: f32) -> f32 {
    let paleness = channel / 255.0;
    channel * light / (1.0 + 0.1 * paleness * paleness * paleness * light)
}
