use crate::foundation::Rgb;
use crate::model::TerrainId;

/// The colour distance that lossy compression or a colour profile can explain.
pub const NEAR: f32 = 16.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    Exact,
    /// An exact colour, partly transparent.
    Faded,
    Near,
    Far,
    Transparent,
}

#[derive(Clone, Copy)]
pub struct Match {
    pub id: TerrainId,
    pub fit: Fit,
}

/// Finds the nearest map colour, with a cache of recent answers.
pub struct Matcher<'a> {
    colours: &'a [Rgb],
    remembered: Vec<Option<([u8; 4], Match)>>,
}

impl<'a> Matcher<'a> {
    pub fn new(colours: &'a [Rgb]) -> Self {
        Self {
            colours,
            remembered: vec![None; 1 << 16],
        }
    }

    #[inline]
    pub fn find(&mut self, pixel: [u8; 4]) -> Match {
        let slot = (u32::from_le_bytes(pixel).wrapping_mul(0x9e37_79b1) >> 16) as usize;
        match self.remembered[slot] {
            Some((known, found)) if known == pixel => found,
            _ => {
                let found = self.search(pixel);
                self.remembered[slot] = Some((pixel, found));
                found
            }
        }
    }

    #[cold]
    fn search(&self, [red, green, blue, alpha]: [u8; 4]) -> Match {
        if alpha < 128 {
            return Match {
                id: TerrainId(0),
                fit: Fit::Transparent,
            };
        }
        let colour = Rgb([red, green, blue]);
        let distances = self.colours.iter().map(|c| c.distance_squared(colour));
        let (distance, nearest) = distances.zip(0..=u8::MAX).min().unwrap_or_default();
        let fit = match distance {
            0 if alpha == 255 => Fit::Exact,
            0 => Fit::Faded,
            squared if squared as f32 <= NEAR * NEAR => Fit::Near,
            _ => Fit::Far,
        };
        Match {
            id: TerrainId(nearest),
            fit,
        }
    }
}
