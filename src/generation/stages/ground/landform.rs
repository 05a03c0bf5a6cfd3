//! The shapes of a terrain's noise.

use std::ops::Range;

use crate::foundation::Sampling;
use crate::foundation::curve::{lerp, smoothstep, whole_below, wrapped};
use crate::foundation::noise::{Noise, NoiseRows, spread};
use crate::foundation::simd::vectorised;
use crate::generation::noises;
use crate::model::parameter::NOISE_CELL_PX;
use crate::model::{Height, Landform};

/// Reads one terrain's heights a row at a time, from -1 at its bottom to 1 at its top.
pub struct LandformRows<'a> {
    height: &'a Height,
    sampling: &'a Sampling,
    noises: Vec<NoiseRows<'a>>,
    values: Vec<f32>,
    /// What the shape needs to keep between its noises.
    scratch: [Vec<f32>; 2],
}

impl<'a> LandformRows<'a> {
    /// The noises that [`Self::new`] needs. A flat terrain has none.
    pub fn noises(height: &Height, anchor: noises::Anchor) -> Vec<Noise> {
        if height.top <= height.bottom || height.scale <= 0.0 {
            return Vec::new();
        }
        match height.shape {
            Landform::Smooth | Landform::Terraced | Landform::Volcanic => {
                vec![noises::height(anchor, height)]
            }
            Landform::Ridged | Landform::Billowy => noises::folds(anchor, height),
            Landform::Dunes => noises::dunes(anchor, height),
        }
    }

    pub fn new(
        height: &'a Height,
        noises: &'a [Noise],
        sampling: &'a Sampling,
        columns: Range<i32>,
    ) -> Self {
        let rows = noises
            .iter()
            .map(|noise| noise.rows(sampling, columns.clone()));
        Self {
            height,
            sampling,
            noises: rows.collect(),
            values: Vec::new(),
            scratch: Default::default(),
        }
    }

    /// `rise` holds each sample's progress from the terrain's foot (0) to its full height (1).
    pub fn row(&mut self, y: i32, columns: Range<i32>, rise: Option<&[f32]>) -> &[f32] {
        vectorised!(self.shape(y, columns, rise));
        &self.values
    }

    #[inline(always)]
    fn shape(&mut self, y: i32, columns: Range<i32>, rise: Option<&[f32]>) {
        self.values.clear();
        self.values.resize(columns.len(), 0.0);
        match self.height.shape {
            _ if self.noises.is_empty() => {}
            Landform::Ridged => self.fold(y, &columns, ridge, -0.22),
            Landform::Billowy => self.fold(y, &columns, billow, 0.12),
            Landform::Dunes => self.dunes(y, &columns),
            Landform::Smooth | Landform::Terraced | Landform::Volcanic => {
                self.values.copy_from_slice(self.noises[0].row(y, columns));
            }
        }
        match (self.height.shape, rise) {
            (Landform::Volcanic, Some(rise)) => self.shape_each(rise, cone),
            (Landform::Volcanic, None) => self.each(|value| cone(0.0, 0.5 + 0.5 * value)),
            (_, Some(rise)) => {
                // Noise that fell to the bottom again would cut a range into lumps.
                let rise_features = self.height.rise_px * self.height.scale / NOISE_CELL_PX;
                let floor = if self.noises.is_empty() {
                    1.0
                } else {
                    (0.9 * rise_features).min(0.3) as f32
                };
                self.shape_each(rise, |value, rise| {
                    2.0 * rise * lerp(0.5 + 0.5 * value, 1.0, floor) - 1.0
                });
            }
            (_, None) => {}
        }
        if self.height.shape == Landform::Terraced {
            self.each(terrace);
        }
    }

    #[inline(always)]
    fn each(&mut self, shape: impl Fn(f32) -> f32) {
        for value in &mut self.values {
            *value = shape(*value);
        }
    }

    #[inline(always)]
    fn shape_each(&mut self, rise: &[f32], shape: impl Fn(f32, f32) -> f32) {
        for (value, rise) in self.values.iter_mut().zip(rise) {
            *value = shape(*value, *rise);
        }
    }

    /// Sums octaves that are each folded where they cross zero. `fold` gives a value whose mean is
    /// zero, and the strength that it leaves the next octave. `shift` moves the folds away from the
    /// end of the S-curve, which would round them.
    #[inline(always)]
    fn fold(&mut self, y: i32, columns: &Range<i32>, fold: impl Fn(f32) -> (f32, f32), shift: f32) {
        let [first, carried] = &mut self.scratch;
        carried.clear();
        carried.resize(columns.len(), 1.0);
        let roughness = noises::roughness(self.height);
        let mut strength = (1.0 - roughness * roughness).sqrt();
        let pairs = self.noises.chunks_exact_mut(2);
        for pair in pairs.take_while(|pair| pair.iter().all(NoiseRows::shows)) {
            first.clear();
            first.extend_from_slice(pair[0].sum(y, columns.clone()));
            let inputs = first.iter().zip(pair[1].sum(y, columns.clone()));
            for ((value, carried), (a, b)) in self.values.iter_mut().zip(&mut *carried).zip(inputs)
            {
                let (folded, next) = fold(a + b);
                *value += strength * *carried * folded;
                *carried = next;
            }
            strength *= roughness;
        }
        self.each(|sum| spread(sum + shift));
    }

    /// Two trains of dunes, roughly across the same wind, whose heights vary and whose crests merge.
    fn dunes(&mut self, y: i32, columns: &Range<i32>) {
        const TRAINS: [[f64; 2]; 2] = [[0.88, 0.48], [1.13, 0.21]];
        let crests_per_px = self.height.scale / NOISE_CELL_PX;
        // Crests too fine for the output would show as a moiré.
        let shown = smoothstep((0.5 / (crests_per_px * self.sampling.spacing_px()) - 1.0) as f32);
        let [swell, phases] = &mut self.scratch;
        swell.clear();
        swell.extend_from_slice(self.noises[2].row(y, columns.clone()));
        for ((bends, [east, south]), side) in self.noises.iter_mut().zip(TRAINS).zip([1.0, -1.0]) {
            let [west_px, north_px] = bends.origin_px();
            let along = |x| {
                ((self.sampling.x_px(x) + west_px) * east
                    + (self.sampling.y_px(y) + north_px) * south)
                    * crests_per_px
            };
            phases.clear();
            let fraction = |at: f64| (at - whole_below(at) as f64) as f32;
            phases.extend(columns.clone().map(along).map(fraction));
            let bends = bends.sum(y, columns.clone());
            let inputs = phases.iter().zip(bends).zip(&*swell);
            for (value, ((phase, bend), swell)) in self.values.iter_mut().zip(inputs) {
                let size = smoothstep(0.62 + 0.55 * side * swell);
                *value =
                    value.max(size * lerp(0.4, dune(wrapped(phase + 1.7 * bend) + 0.5), shown));
            }
        }
        self.each(|value| 2.0 * value - 1.0);
    }
}

fn ridge(noise: f32) -> (f32, f32) {
    let crest = 1.0 / (1.0 + 2.2 * noise.abs());
    let crest = crest * crest;
    // Valleys fill and stay smooth, while crests break up.
    (1.2 * (crest - 0.44), 0.35 + 0.6 * crest)
}

fn billow(noise: f32) -> (f32, f32) {
    (2.2 * (noise.abs() / (0.75 + noise.abs()) - 0.245), 0.8)
}

/// A long windward slope, a sharp crest and a short slip face. The phase and the result are from 0 to 1.
fn dune(phase: f32) -> f32 {
    const CREST: f32 = 0.66;
    let up = (phase / CREST).min((1.0 - phase) / (1.0 - CREST));
    up * up * (1.35 - 0.35 * up)
}

/// A concave flank up to a rim, and a crater inside it.
fn cone(noise: f32, rise: f32) -> f32 {
    const RIM: f32 = 0.82;
    let up = rise / RIM;
    let profile =
        (up * (0.45 + 0.55 * up)).min(1.0 - 0.3 * smoothstep(0.3 + (rise - RIM) * 5.0) + 0.065);
    2.0 * profile.min(1.0) * (0.94 + 0.06 * noise) - 1.0
}

/// Benches that each end in a scree slope and a cliff.
fn terrace(value: f32) -> f32 {
    const STEPS: f32 = 4.0;
    let steps = (0.5 + 0.5 * value) * STEPS;
    let within = wrapped(steps - 0.5) + 0.5;
    let stepped = 0.1 * within
        + 0.35 * smoothstep(within * 1.7 - 0.25)
        + 0.55 * smoothstep(within * 6.0 - 3.4);
    2.0 * (steps - within + stepped) / STEPS - 1.0
}
