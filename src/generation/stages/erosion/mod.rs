//! Gullies and ridges that run downhill.
//!
//! This is a filter, not a simulation, so a sample needs only the slope around it. Each octave adds
//! stripes along the slope as the earlier octaves have changed it, which makes the gullies branch.
//! The idea is Clay John's and Felix Westin's; fading towards the crests is Rune Skovbo Johansen's.

mod stripes;

use std::collections::HashMap;

use self::stripes::Stripes;
use crate::foundation::blur::{self, Kernel};
use crate::foundation::curve::{ease_out, lerp};
use crate::foundation::simd::vectorised;
use crate::foundation::{Field, Grid, Region, Sampling};
use crate::generation::footprint::{Reach, Resolution};
use crate::generation::masks::bleed::{Weights, mixed};
use crate::generation::noises;
use crate::generation::stage::{Earlier, Edit, Inputs, Patch, Request, Stage};
use crate::model::parameter::NOISE_CELL_PX;
use crate::model::{Height, Terrain, TerrainId};

/// Each octave's weight in the gully mask that colour ranges read.
const CREASE_SHARES: [f32; 8] = [0.2, 0.3, 0.35, 0.3, 0.22, 0.15, 0.1, 0.05];

pub struct Erosion {
    eroders: HashMap<TerrainId, Eroder>,
    /// The heights of the earlier stages, for each node spacing that an eroder has.
    uneroded: HashMap<i32, Field<1>>,
    anchor: noises::Anchor,
}

struct Eroder {
    grid: GuideGrid,
    /// The gradient east and south, the mean steepness nearby, and convexity from -1 (valley) to 1 (crest).
    guide: Field<4>,
}

struct GuideGrid {
    /// From one of the largest gullies to the next.
    wavelength_px: f64,
    node_px: f64,
    smoothing: Kernel,
    surroundings: Kernel,
}

/// What erosion does to a region.
struct Cut {
    /// The change in height.
    heights: Grid<f32>,
    /// About 1 in a gully and -1 on a ridge.
    gullies: Grid<f32>,
}

impl GuideGrid {
    /// The width of the surroundings, in wavelengths.
    const SURROUNDINGS: f64 = 0.14;

    fn new(height: &Height, stride_px: i32) -> Self {
        let feature_px = if height.scale > 0.0 {
            NOISE_CELL_PX / height.scale
        } else {
            125.0
        };
        let landform_px = if height.rise_px > 0.0 {
            height.rise_px.max(0.5 * feature_px)
        } else {
            0.8 * feature_px
        };
        let wavelength_px = (0.7 * landform_px).clamp(12.0, 600.0);
        // Drainage makes the larger gullies itself, so these start small.
        let fine_px = (wavelength_px / 16.0).max(4.0);
        let wavelength_px =
            wavelength_px + (fine_px - wavelength_px) * (2.0 * height.drainage).min(1.0);
        let finest_px = stride_px.max(if height.drainage > 0.0 { 2 } else { 1 });
        let node_px = blur::power_of_two_below(wavelength_px / 14.0).max(f64::from(finest_px));
        let kernel = |wavelengths: f64| {
            let sigma = wavelengths * wavelength_px / node_px;
            Kernel::gaussian(sigma, (2.2 * sigma).round().max(1.0) as i32)
        };
        Self {
            wavelength_px,
            node_px,
            smoothing: kernel(0.06),
            surroundings: kernel(Self::SURROUNDINGS),
        }
    }

    fn margin(&self) -> i32 {
        self.smoothing.reach() + 1 + self.surroundings.reach()
    }

    /// How far from a sample the heights can change its erosion.
    fn reach_px(&self) -> f64 {
        f64::from(self.margin() + 2) * self.node_px
    }

    /// `heights` reaches [`Self::margin`] beyond `nodes`.
    fn guide(&self, heights: &Grid<f32>, nodes: Region) -> [Grid<f32>; 4] {
        let around = nodes.expanded(self.surroundings.reach());
        let heights = self.smoothing.blur(heights, around.expanded(1));
        let per_px = (0.5 / self.node_px) as f32;
        let slope_along = |(dx, dy): (i32, i32)| {
            let mut slopes = Grid::filled(around, 0.0);
            for y in around.rows() {
                let [behind, ahead] =
                    [-1, 1].map(|by| heights.span(y + by * dy, around.moved(by * dx, 0).columns()));
                for ((out, behind), ahead) in slopes.row_mut(y).iter_mut().zip(behind).zip(ahead) {
                    *out = (ahead - behind) * per_px;
                }
            }
            slopes
        };
        let (east, south) = (slope_along((1, 0)), slope_along((0, 1)));
        let steepness = east.zip_map(&south, |east, south| (east * east + south * south).sqrt());
        let steepness = self.surroundings.blur(&steepness, nodes);
        let crest_px = (0.5 * Self::SURROUNDINGS * self.wavelength_px) as f32;
        let means = self.surroundings.blur(&heights, nodes);
        let above_mean = means.zip_map(&heights, |mean, height| height - mean);
        let crest = above_mean.zip_map(&steepness, |above, steepness| {
            (above / (steepness * crest_px + 1e-9)).clamp(-1.0, 1.0)
        });
        let (east, south) = (east.reframed(nodes), south.reframed(nodes));
        [east, south, steepness, crest]
    }
}

impl Stage for Erosion {
    fn new(inputs: &Inputs) -> Self {
        let terrains = &inputs.description().terrains;
        let (mut eroders, mut uneroded) = (HashMap::new(), HashMap::new());
        for terrain in terrains.iter().filter(|t| t.height.erosion > 0.0) {
            let grid = GuideGrid::new(&terrain.height, inputs.stride_px());
            uneroded.insert(grid.node_px as i32, Field::new(grid.node_px, 48, 1));
            let guide = Field::new(grid.node_px, 32, terrains.len());
            eroders.insert(terrain.id, Eroder { grid, guide });
        }
        Self {
            eroders,
            uneroded,
            anchor: noises::Anchor::of(inputs.description()),
        }
    }

    fn reach(terrain: &Terrain, resolution: Resolution) -> Reach {
        if terrain.height.erosion <= 0.0 {
            return Reach::default();
        }
        let grid = GuideGrid::new(&terrain.height, resolution.stride_px);
        Reach {
            heights_px: grid.reach_px(),
            spacing_px: grid.node_px,
            ..Reach::default()
        }
    }

    fn inherit(&mut self, mut old: Self, edit: &Edit) {
        for (&node_px, field) in &mut self.uneroded {
            let stale = edit.staleness(node_px.into());
            if let Some(old) = old.uneroded.remove(&node_px) {
                field.inherit(old, |pixels| stale.touches(pixels));
            }
            for (id, Eroder { grid, guide }) in &mut self.eroders {
                if grid.node_px as i32 == node_px
                    && let Some(old) = old.eroders.remove(id)
                    && f64::total_cmp(&old.grid.wavelength_px, &grid.wavelength_px).is_eq()
                {
                    let reach_px = grid.reach_px() as i32;
                    guide.inherit(old.guide, |pixels| stale.touches(pixels.expanded(reach_px)));
                }
            }
        }
    }

    fn run<'a>(&self, request: Request, earlier: Earlier<'a>) -> Patch<'a> {
        let mut patch = earlier.run(request);
        if let Some(sea) = request.sea {
            for Weights { grid, .. } in &mut patch.ground {
                grid.update(sea, |weight, sea| if sea >= 1.0 { 0.0 } else { weight });
            }
        }
        if let Some(mut cut) = self.cut(&patch.ground, request.sampling, request.region, earlier) {
            if let Some(banks) = &patch.banks {
                cut.heights
                    .update(&banks.kept, |cut, dry| cut * ease_out(1.2 * dry));
            }
            let description = earlier.inputs.description();
            let sea = description.span.height(description.sea_level_m()) as f32;
            (patch.land.heights).update(&cut.heights, move |height, change| {
                within_range(height, change, sea)
            });
            // Between the gullies of drainage, these are a minor pattern.
            if let Some(larger) = &patch.gullies {
                let drained = mixed(&patch.ground, request.region, |terrain| {
                    terrain.height.drainage
                });
                cut.gullies
                    .update(&drained, |own, drained| own * (1.0 - 0.5 * drained));
                cut.gullies.update(larger, |own, larger| own + larger);
            }
            patch.gullies = Some(cut.gullies);
        }
        patch
    }
}

/// A height after a change. The change eases off near the ceiling and the sea, so that no peak is
/// clipped flat and no pit is dug below sea level.
#[inline]
fn within_range(height: f32, change: f32, sea: f32) -> f32 {
    let room = if change > 0.0 {
        1.0 - height
    } else {
        height.min((height - sea).abs())
    }
    .max(0.0);
    height + change * room / (room * room + change * change + 1e-20).sqrt()
}

impl Erosion {
    /// `None` if no terrain here erodes.
    fn cut(
        &self,
        all: &[Weights],
        sampling: &Sampling,
        region: Region,
        earlier: Earlier,
    ) -> Option<Cut> {
        let mut cut = None;
        for weights in all {
            let spans = weights.spans(region);
            let rows = spans.map(|(y, columns, _)| Region::new(columns, y..y + 1));
            let within = rows.reduce(Region::union).unwrap_or_default();
            let Some(eroder) = self.eroders.get(&weights.terrain.id) else {
                continue;
            };
            if within.is_empty() || !shows(eroder.grid.wavelength_px, sampling) {
                continue;
            }
            let guide = eroder.guide.sample(sampling, within, |nodes| {
                let coarse = earlier.inputs.nodes(eroder.grid.node_px);
                let field = &self.uneroded[&(eroder.grid.node_px as i32)];
                let (needed, bounds) = (nodes.expanded(eroder.grid.margin()), coarse.bounds());
                let [heights] = field.at(needed.clamped_to(bounds), |block| {
                    [earlier.heights(&coarse, block.intersection(bounds))]
                });
                eroder.grid.guide(&heights.reframed(needed), nodes)
            });
            let cut = cut.get_or_insert_with(|| Cut {
                heights: Grid::filled(region, 0.0),
                gullies: Grid::filled(region, 0.0),
            });
            self.add(weights, &guide, eroder.grid.wavelength_px, sampling, cut);
        }
        cut
    }

    fn add(
        &self,
        weights: &Weights,
        guide: &[Grid<f32>; 4],
        wavelength_px: f64,
        sampling: &Sampling,
        cut: &mut Cut,
    ) {
        let (height, within) = (&weights.terrain.height, guide[0].region());
        let x_px = |x| sampling.x_px(x) + self.anchor.origin_px[0];
        let mut octaves: Vec<Stripes> = (0..CREASE_SHARES.len() as u32)
            .map(|octave| (octave, wavelength_px / f64::from(1 << octave)))
            .take_while(|&(_, wavelength_px)| shows(wavelength_px, sampling))
            .map(|(octave, wavelength_px)| {
                let key = noises::stripes_key(self.anchor, height.offset, octave);
                Stripes::new(
                    key,
                    self.anchor.basis,
                    wavelength_px,
                    within.columns(),
                    x_px,
                )
            })
            .collect();
        let erosion = height.erosion as f32;
        let depth_px = 0.19 * erosion * wavelength_px as f32;
        let wander = noises::wander(self.anchor, height.offset, wavelength_px)
            .grid(sampling, within)
            .map(|noise| noise * 0.035 * wavelength_px as f32);
        let mut row = Row::default();
        for (y, columns, weights) in weights.spans(within) {
            let guide = guide.each_ref().map(|grid| grid.span(y, columns.clone()));
            vectorised!(row.start(guide));
            for (octave, stripes) in octaves.iter_mut().enumerate() {
                let waves = stripes.row(
                    sampling.y_px(y) + self.anchor.origin_px[1],
                    columns.clone(),
                    [&row.east, &row.south],
                    wander.span(y, columns.clone()),
                );
                vectorised!(row.add(octave, waves));
            }
            let heights = cut.heights.span_mut(y, columns.clone());
            let gullies = cut.gullies.span_mut(y, columns);
            // The bias of 0.3 makes erosion remove more than it deposits.
            for (((height, weight), steepness), sum) in
                heights.iter_mut().zip(weights).zip(guide[2]).zip(&row.sum)
            {
                *height += weight * depth_px * steepness * (sum - 0.3);
            }
            for ((gully, weight), crease) in gullies.iter_mut().zip(weights).zip(&row.creases) {
                *gully -= weight * ease_out(erosion * 1.5) * crease;
            }
        }
    }
}

/// Whether the samples are close enough for gullies this far apart.
fn shows(wavelength_px: f64, sampling: &Sampling) -> bool {
    wavelength_px >= 2.6 * sampling.spacing_px()
}

/// The filter's state along one row, from one octave to the next.
#[derive(Default)]
struct Row {
    /// Which way is uphill so far, as a unit vector.
    east: Vec<f32>,
    south: Vec<f32>,
    /// 0 on the crests and valley floors so far, which finer gullies must not cut across.
    flank: Vec<f32>,
    /// The value that the next octave fades to where `flank` is 0: 1 on a crest and -1 in a valley.
    extreme: Vec<f32>,
    sum: Vec<f32>,
    creases: Vec<f32>,
}

impl Row {
    /// Each octave's amplitude relative to the one before.
    const GAIN: f32 = 0.46;
    /// How far the sides of the largest gullies turn the slope. Finer ones turn it less, or they would
    /// end up running along the hillside.
    const TURN: f32 = 0.85;
    const TURN_GAIN: f32 = 0.8;
    /// How much of a crest the next octave keeps. All of it would sharpen crests into fins.
    const CREST_GAIN: f32 = 0.7;

    #[inline(always)]
    fn start(&mut self, [east, south, steepness, crest]: [&[f32]; 4]) {
        let count = east.len();
        for values in [
            &mut self.east,
            &mut self.south,
            &mut self.flank,
            &mut self.sum,
            &mut self.creases,
        ] {
            values.clear();
            values.resize(count, 0.0);
        }
        self.extreme.clear();
        self.extreme.extend_from_slice(crest);
        let outputs = self
            .east
            .iter_mut()
            .zip(&mut self.south)
            .zip(&mut self.flank);
        for (((own_east, own_south), flank), ((east, south), steepness)) in
            outputs.zip(east.iter().zip(south).zip(steepness))
        {
            let length = (east * east + south * south).sqrt() + 1e-12;
            (*own_east, *own_south) = (east / length, south / length);
            // The slope swings right round on a crest, and stripes that followed it would pile up.
            *flank = (1.1 * length / (steepness + 1e-9)).min(1.0);
        }
    }

    #[inline(always)]
    fn add(&mut self, octave: usize, [across, sides]: [&[f32]; 2]) {
        let (depth, turn) = (0..octave).fold((1.0, Self::TURN), |(depth, turn), _| {
            (depth * Self::GAIN, turn * Self::TURN_GAIN)
        });
        let (shrink, crease_share) = (1.0 / (1.0 + turn * turn).sqrt(), CREASE_SHARES[octave]);
        let count = across.len();
        let [east, south, flank, extreme, sum, creases] = [
            &mut self.east,
            &mut self.south,
            &mut self.flank,
            &mut self.extreme,
            &mut self.sum,
            &mut self.creases,
        ]
        .map(|values| &mut values[..count]);
        for (x, side) in sides[..count].iter().enumerate() {
            let value = lerp(extreme[x], across[x], flank[x]);
            sum[x] += depth * value;
            creases[x] += crease_share * value;
            extreme[x] = Self::CREST_GAIN * value;
            // The turn flips on the new crests, where `flank` hides the seam.
            let turn = turn.copysign(*side);
            (east[x], south[x]) = (
                (east[x] + turn * south[x]) * shrink,
                (south[x] - turn * east[x]) * shrink,
            );
            flank[x] = ease_out(flank[x]) * ease_out(1.2 * side.abs());
        }
    }
}
