//! Lengths on the map are stored in pixels, and shown in metres unless the user asks for pixels.

use egui::{Context, Id};

/// How lengths on one map are shown.
#[derive(Clone, Copy, Debug)]
pub struct Lengths {
    pub unit: &'static str,
    /// How many of that unit a map pixel is.
    pub per_px: f64,
}

impl Lengths {
    pub const PIXELS: Self = Self {
        unit: " px",
        per_px: 1.0,
    };

    /// Sets the unit for the whole window.
    pub fn prefer_pixels(ctx: &Context, in_pixels: bool) {
        ctx.data_mut(|data| data.insert_temp(Self::id(), in_pixels));
    }

    pub fn new(ctx: &Context, cell_size_m: f64) -> Self {
        if ctx.data(|data| data.get_temp(Self::id())) == Some(true) {
            Self::PIXELS
        } else if cell_size_m >= 100.0 {
            Self {
                unit: " km",
                per_px: cell_size_m / 1000.0,
            }
        } else {
            Self {
                unit: " m",
                per_px: cell_size_m,
            }
        }
    }

    /// The number alone, as precise as `decimals` of a pixel.
    pub fn number(self, px: f64, decimals: usize) -> String {
        let decimals = decimals as f64
            + if self.unit == " px" {
                0.0
            } else {
                0.2 - self.per_px.log10()
            };
        super::rounded_text(px * self.per_px, decimals.ceil().clamp(0.0, 9.0) as usize)
    }

    pub fn text(self, px: f64) -> String {
        self.number(px, 0) + self.unit
    }

    /// Like [`Self::text`], but in kilometres if it is long.
    pub fn distance_text(self, px: f64) -> String {
        if self.unit == " m" && px * self.per_px >= 1000.0 {
            super::distance_text(px * self.per_px)
        } else {
            self.text(px)
        }
    }

    fn id() -> Id {
        Id::unique("lengths in pixels")
    }
}
