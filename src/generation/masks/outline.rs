use crate::foundation::blur::Kernel;
use crate::foundation::curve::smoothstep;

/// Draws a hard border on samples finer than the map, without its pixels showing as stairs.
///
/// The mask is rounded by a blur, interpolated, and narrowed again to the width of its bleed.
pub struct Outline {
    /// How hard a pixel that rounding took across the border is pushed back.
    push: f32,
    /// Half the range of the rounded mask over which the weight goes from 0 to 1.
    half_ramp: f32,
}

impl Outline {
    /// From here up, the bleed hides the stairs by itself.
    pub const WIDEST_BLEED_PX: f64 = 3.0;

    /// Towards the widest bleed, both parameters approach those of a plain blur.
    pub fn new(bleed_px: f64) -> Self {
        Self {
            push: 2.5 * ((Self::WIDEST_BLEED_PX - bleed_px) / 2.0).min(1.0) as f32,
            half_ramp: (bleed_px / 6.0).max(0.15) as f32,
        }
    }

    pub fn rounding() -> Kernel {
        Kernel::gaussian(1.2, 3)
    }

    /// Keeps a pixel on its own side of the border, so that thin lines and dots survive.
    pub fn keep_side(&self, rounded: f32, is_inside: bool) -> f32 {
        if (rounded > 0.5) == is_inside {
            rounded
        } else {
            0.5 + self.push * (0.5 - rounded)
        }
    }

    pub fn sharpen(&self, rounded: f32) -> f32 {
        let ramp = smoothstep(0.5 + (rounded - 0.5) / (2.0 * self.half_ramp));
        // Where several terrains meet, every ramp may be 0. The small quadratic term then breaks the tie.
        ramp + 0.001 * rounded * rounded
    }
}
