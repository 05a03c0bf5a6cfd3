//! The sculpt layer at an output's samples.

use crate::foundation::curve::{lerp, smoothstep};
use crate::foundation::{Grid, HeightSpan, Region, Sampling};
use crate::model::{Landscape, Sculpt, SculptMap};

pub struct Sculpting<'a> {
    map: &'a SculptMap,
    span: HeightSpan,
    sampling: Sampling,
    /// The pixels under the samples, if those are close enough together to read most of them.
    pixels: Option<Grid<Correction>>,
}

/// What one pixel does to a height from 0 to 1.
#[derive(Clone, Copy)]
pub struct Correction {
    hold: f32,
    added: f32,
}

impl Correction {
    pub fn new(cell: Sculpt, span: HeightSpan) -> Self {
        Self {
            hold: cell.held() as f32,
            added: ((cell.metres() - cell.held() * span.min_m) / span.length_m()) as f32,
        }
    }

    pub fn apply(self, height: f32) -> f32 {
        height * (1.0 - self.hold) + self.added
    }

    /// The height that it is held at, if it is held [firmly](firmness) at all.
    pub fn firm_height(self) -> Option<f32> {
        (firmness(self.hold) > 0.0).then(|| self.added / self.hold)
    }
}

/// How far a hold stands against banks and roads: not at all until it is nearly complete.
pub fn firmness(hold: f32) -> f32 {
    smoothstep((hold - 0.95) * 20.2)
}

impl<'a> Sculpting<'a> {
    /// How far from a sample it reads.
    pub const REACH_PX: i32 = 2;

    pub fn is_near(landscape: &Landscape, sampling: &Sampling, region: Region) -> bool {
        let pixels = sampling.pixels_under(region).expanded(Self::REACH_PX);
        landscape.sculpt.summary_near(pixels).moves_ground()
    }

    /// `None` if no sample of `region` is sculpted.
    pub fn near(landscape: &'a Landscape, sampling: &Sampling, region: Region) -> Option<Self> {
        let (map, span) = (&landscape.sculpt, landscape.description.span);
        let under = sampling.pixels_under(region).expanded(Self::REACH_PX);
        let pixels = || {
            let cells = map.pixels(under.clamped_to(map.bounds())).reframed(under);
            cells.map(|cell| Correction::new(cell, span))
        };
        Self::is_near(landscape, sampling, region).then(|| Self {
            map,
            span,
            sampling: *sampling,
            pixels: (sampling.spacing_px() < 2.0).then(pixels),
        })
    }

    /// The sculpted height at a sample whose generated one is `height`.
    pub fn height(&self, sample: (i32, i32), height: f32) -> f32 {
        self.interpolated(sample, |correction| correction.apply(height))
    }

    /// The same for a grid of heights.
    pub fn heights(&self, natural: &Grid<f32>) -> Grid<f32> {
        match self.as_samples() {
            Some(pixels) => natural.zip_map(pixels, |height, own| own.apply(height)),
            None => Grid::from_fn(natural.region(), |x, y| {
                self.height((x, y), natural[(x, y)])
            }),
        }
    }

    pub fn holds(&self, region: Region) -> Grid<f32> {
        match self.as_samples() {
            Some(pixels) => pixels.reframed(region).map(|own| own.hold),
            None => Grid::from_fn(region, |x, y| self.interpolated((x, y), |own| own.hold)),
        }
    }

    /// The pixels, if they are the samples.
    fn as_samples(&self) -> Option<&Grid<Correction>> {
        self.pixels
            .as_ref()
            .filter(|_| self.sampling.is_anchored_at(1))
    }

    fn interpolated(&self, (x, y): (i32, i32), value: impl Fn(Correction) -> f32) -> f32 {
        let pixel = |x, y| match &self.pixels {
            Some(pixels) => pixels[(x, y)],
            None => Correction::new(self.map.get(x, y), self.span),
        };
        let x_px = self.sampling.x_px(x);
        cubic(self.sampling.y_px(y), |y| {
            cubic(x_px, |x| value(pixel(x, y)))
        })
    }
}

/// A Catmull-Rom spline that is kept between its two nearest values, so that a flat site stays
/// exactly flat to its edge, and untouched ground exactly as it was.
#[inline]
fn cubic(position: f64, value: impl Fn(i32) -> f32) -> f32 {
    let first = position as i32;
    let (t, b) = ((position - f64::from(first)) as f32, value(first));
    if t <= 0.0 {
        return b;
    }
    let c = value(first + 1);
    if b.total_cmp(&c).is_eq() {
        return b;
    }
    let [early, late] = [
        value(first - 1) - 2.0 * b + c,
        b - 2.0 * c + value(first + 2),
    ];
    (lerp(b, c, t) - 0.5 * t * (1.0 - t) * lerp(early, late, t))
        .max(b.min(c))
        .min(b.max(c))
}
