//! Whether a colour is a blend of others.
//!
//! JPEG and WebP smear chroma further than luma, so the two are compared separately.

use super::matcher::NEAR;
use crate::foundation::Rgb;
use crate::model::TerrainId;

/// If `colour` is a blend of the nearest two or three terrains `around` it, the one that it is most like.
pub fn blended_from(colour: Rgb, around: &[TerrainId], palette: &[Rgb]) -> Option<TerrainId> {
    let colour = Tone::from(colour);
    let of = |id: &TerrainId| Tone::from(palette[id.index()]);
    let first = of(around.first()?);
    let mixed = (around.len().min(2)..=around.len())
        .map(|count| &around[..count])
        .find(|mixed| {
            let tones = || mixed.iter().map(of);
            let contrast = tones()
                .map(|tone| tone.distance(first, 1.0))
                .fold(0.0, f32::max);
            // Blending in linear light and JPEG ringing both cause errors in proportion to the contrast.
            colour.distance(colour.nearest_blend(first, tones()), 1.0) <= NEAR.max(0.2 * contrast)
        })?;
    let unlikeness = |id: &&TerrainId| colour.distance(of(id), 0.3);
    mixed
        .iter()
        .min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)))
        .copied()
}

/// A colour as luma and chroma, as JPEG stores it.
#[derive(Clone, Copy)]
struct Tone {
    brightness: f32,
    hue: [f32; 2],
}

impl From<Rgb> for Tone {
    fn from(colour: Rgb) -> Self {
        let [red, green, blue] = colour.channels();
        let brightness = 0.299 * red + 0.587 * green + 0.114 * blue;
        Self {
            brightness,
            hue: [blue - brightness, red - brightness],
        }
    }
}

impl Tone {
    fn distance(self, other: Self, hue_weight: f32) -> f32 {
        let brighter = self.brightness - other.brightness;
        let [bluer, redder] = self.hue_from(other);
        (3.0 * brighter * brighter + hue_weight * (bluer * bluer + redder * redder)).sqrt()
    }

    fn hue_from(self, other: Self) -> [f32; 2] {
        [self.hue[0] - other.hue[0], self.hue[1] - other.hue[1]]
    }

    /// Walks from `start` towards each of `tones` in turn, as far as that brings it nearer.
    fn nearest_blend(self, start: Self, tones: impl Iterator<Item = Self> + Clone) -> Self {
        let dot = |a: [f32; 2], b: [f32; 2]| a[0] * b[0] + a[1] * b[1];
        // Two passes, because a third colour shifts the best mix of the first two.
        tones.clone().chain(tones).fold(start, |blend, towards| {
            let way = towards.hue_from(blend);
            let share = (dot(self.hue_from(blend), way) / dot(way, way).max(1e-6)).clamp(0.0, 1.0);
            let [from, to] = [blend.brightness, towards.brightness];
            Self {
                brightness: self.brightness.clamp(from.min(to), from.max(to)),
                hue: [0, 1].map(|i| blend.hue[i] + way[i] * share),
            }
        })
    }
}
