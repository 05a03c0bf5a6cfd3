//! Lays the solved paths and streams into the land, at the output's own resolution.

mod dig;
mod trace;

use self::trace::{Hit, Tracer};
use crate::foundation::curve::{ease_out, lerp, smoothstep};
use crate::foundation::simd::LANES;
use crate::foundation::{Grid, Region};
use crate::generation::footprint::{Reach, Resolution};
use crate::generation::invalidation::Invalidation;
use crate::generation::land::Wet;
use crate::generation::masks::bleed::total;
use crate::generation::masks::sculpting::firmness;
use crate::generation::routes::{Route, RouteKind};
use crate::generation::shoreline::Waterline;
use crate::generation::stage::{Earlier, Edit, Inputs, Patch, Request, Stage};
use crate::model::{Crossing, Terrain};

pub struct Paths;

impl Stage for Paths {
    fn new(_: &Inputs) -> Self {
        Self
    }

    fn reach(_: &Terrain, _: Resolution) -> Reach {
        Reach::default()
    }

    fn is_changed(invalidation: &Invalidation, pixels: Region, resolution: Resolution) -> bool {
        invalidation.changes_path(pixels.expanded(trace::margin_px(resolution.spacing_px)))
    }

    fn inherit(&mut self, _: Self, _: &Edit) {}

    fn run<'a>(&self, request: Request, earlier: Earlier<'a>) -> Patch<'a> {
        let (mut patch, inputs, sampling) =
            (earlier.run(request), earlier.inputs, request.sampling);
        let description = inputs.description();
        let pixels = sampling
            .pixels_under(request.region)
            .expanded(trace::margin_px(sampling.spacing_px()));
        let is_near = |route: &&Route| route.may_change(pixels);
        // Roads cross rivers, wherever each stands in the list.
        let (rivers, roads): (Vec<_>, Vec<_>) = inputs
            .routes
            .0
            .iter()
            .filter(is_near)
            .partition(|route| matches!(route.kind, RouteKind::River { .. }));
        let streams: Vec<_> = inputs.streams.0.iter().filter(is_near).collect();
        if rivers.is_empty() && streams.is_empty() && roads.is_empty() {
            return patch;
        }
        let mut works = Works::new(&patch, Waterline::new(description, sampling));
        let mut tracer = Tracer::new(sampling, request.region);
        let groups = [(rivers, false), (streams, true), (roads, false)];
        for (routes, are_streams) in groups.into_iter().filter(|(routes, _)| !routes.is_empty()) {
            let spared = are_streams.then(|| spared_by_streams(&patch)).flatten();
            let before = spared.as_ref().map(|_| patch.land.heights.clone());
            for route in routes {
                // The preview's routes can be older than its terrains.
                let Some(position) = description.position(route.terrain) else {
                    continue;
                };
                for (row, gains) in dig::dig(route, sampling, pixels, &patch.land.heights) {
                    works.slope(&mut patch, row, &gains);
                    if route.kind == RouteKind::Road {
                        works.bury_streams(&mut patch, row, &gains);
                    }
                }
                tracer.trace(route, pixels, &patch.land.heights);
                tracer.visit(route, |at, hit| {
                    let share = if are_streams {
                        let open = spared
                            .as_ref()
                            .map_or(1.0, |spared| 1.0 - spared.cells()[at]);
                        works.shape_stream(&mut patch, route, at, &hit.thinned(open))
                    } else {
                        works.shape(&mut patch, route, at, hit, Hit::earthworks)
                    };
                    works.lay(position, at, share);
                });
            }
            if let Some((spared, before)) = spared.zip(before) {
                let both = before.zip_map(&spared, |before, spared| (before, spared));
                patch.land.heights.update(&both, |own, (before, spared)| {
                    if spared >= 1.0 {
                        before
                    } else {
                        lerp(own, before, spared)
                    }
                });
            }
            patch.dry_out(inputs, sampling, &works.dried);
            for (position, shares) in works.take_shares() {
                patch.overlay(&description.terrains[position], &shares);
            }
        }
        patch
    }
}

/// The share of each sample that a stream runs beneath: painted roads, and held ground that it found no way round.
fn spared_by_streams(patch: &Patch) -> Option<Grid<f32>> {
    let roads: Vec<_> = patch
        .outlines
        .iter()
        .filter(|each| each.terrain.is_road())
        .cloned()
        .collect();
    let mut spared = (!roads.is_empty() || patch.sculpted.is_some())
        .then(|| total(&roads, patch.land.region()))?;
    if let Some(sculpted) = &patch.sculpted {
        spared.update(&sculpted.holds, |road, hold| road.max(firmness(hold)));
    }
    Some(spared)
}

/// What the paths have done to a patch so far. Its samples are named by their place in a grid's cells.
struct Works {
    waterline: Waterline,
    /// How near to a shore each sample is, from 0 to 1, and that water's level.
    shores: Grid<(f32, f32)>,
    /// The share of each sample's water that they have filled in.
    dried: Grid<f32>,
    /// The rank of the road whose bed each sample is on.
    beds: Grid<Option<u8>>,
    /// Whether each sample is on a stream or its bank, and on no other water.
    streams: Grid<bool>,
    /// The weights of their terrains, by position in the list.
    shares: Vec<(usize, Grid<f32>)>,
}

impl Works {
    fn new(patch: &Patch, waterline: Waterline) -> Self {
        let region = patch.land.region();
        let by_shore = |kept: f32, level| (1.0 - smoothstep((kept - 0.1) / 0.3), level);
        let shores = patch
            .banks
            .as_ref()
            .map(|banks| banks.kept.zip_map(&banks.levels, by_shore));
        Self {
            waterline,
            shores: shores.unwrap_or_else(|| Grid::filled(region, (0.0, 0.0))),
            dried: Grid::filled(region, 0.0),
            beds: Grid::filled(region, None),
            streams: Grid::filled(region, false),
            shares: Vec::new(),
        }
    }

    /// Moves the samples of `row` onto a side slope, as far as roads, water and held ground let it.
    #[inline]
    fn slope(&self, patch: &mut Patch, row: Region, gains: &[f32]) {
        let (first, count) = (self.beds.offset(row.left, row.top), row.width());
        let (own, dry) = (first..first + count, [Wet::default(); LANES]);
        let water =
            (patch.land.water.as_ref()).map_or(&dry[..count], |water| &water.cells()[own.clone()]);
        let holds = (patch.sculpted.as_ref()).map(|sculpted| &sculpted.holds.cells()[own.clone()]);
        let (beds, shores) = (
            &self.beds.cells()[own.clone()],
            &self.shores.cells()[own.clone()],
        );
        let (heights, gains) = (&mut patch.land.heights.cells_mut()[own], &gains[..count]);
        for x in 0..count {
            let before = heights[x];
            let height = (before + gains[x]).clamp(0.0, 1.0);
            let height = sparing_water([before, height], shores[x], water[x]);
            let height = sparing_hold([before, height], holds.map(|holds| holds[x]), false);
            heights[x] = if beds[x].is_none() { height } else { before };
        }
    }

    /// A stream goes through a road's embankment in a culvert, where other water would leave a gap.
    fn bury_streams(&mut self, patch: &mut Patch, row: Region, gains: &[f32]) {
        let (first, Some(water)) = (self.beds.offset(row.left, row.top), &patch.land.water) else {
            return;
        };
        for (at, gain) in (first..first + row.width()).zip(gains) {
            let wet = water.cells()[at];
            if self.streams.cells()[at]
                && wet.share > 0.0
                && *gain > 0.0
                && self.beds.cells()[at].is_none()
            {
                let height = &mut patch.land.heights.cells_mut()[at];
                *height = (*height + gain * wet.share).min(1.0);
                self.dried.cells_mut()[at] = self.waterline.above(*height, wet.level);
            }
        }
    }

    fn shape_stream(&mut self, patch: &mut Patch, route: &Route, at: usize, hit: &Hit) -> f32 {
        let before = patch.land.heights.cells()[at];
        let fit = hit.fit(route, before);
        if fit <= 0.0 {
            return 0.0;
        }
        let is_dry = (patch.land.water.as_ref()).is_none_or(|water| water.cells()[at].share <= 0.0);
        self.streams.cells_mut()[at] |= is_dry && hit.is_within_banks;
        let share = self.shape(patch, route, at, &hit.thinned(fit), Hit::in_valley);
        if fit < 1.0 {
            let height = &mut patch.land.heights.cells_mut()[at];
            *height = lerp(before, *height, fit);
        }
        share
    }

    /// Shapes one sample, and returns the share of it that the path's terrain gets.
    #[inline]
    fn shape(
        &mut self,
        patch: &mut Patch,
        route: &Route,
        at: usize,
        hit: &Hit,
        earthworks: impl Fn(&Hit, f32) -> f32,
    ) -> f32 {
        let kind = route.kind;
        let (before, region) = (patch.land.heights.cells()[at], patch.land.region());
        let wet = patch
            .land
            .water
            .as_ref()
            .map_or(Wet::default(), |water| water.cells()[at]);
        if kind == RouteKind::Strip {
            return hit.coverage * (1.0 - wet.share);
        }
        let mut height = earthworks(hit, before).clamp(0.0, 1.0);
        let is_on_road =
            kind == RouteKind::Road && hit.is_on_bed && hit.crossing != Some(Crossing::Bridge);
        // A road's bed gives way only to that of a road which it was solved to meet.
        if self.beds.cells()[at].is_some_and(|rank| !is_on_road || rank <= route.rank) {
            height = before;
        } else if is_on_road {
            self.beds.cells_mut()[at] = Some(route.rank);
        }
        let is_in_water = matches!(hit.crossing, Some(Crossing::Ford | Crossing::Causeway))
            || kind == RouteKind::Road
                && self.streams.cells()[at]
                && (is_on_road || height > before);
        if !is_in_water {
            height = sparing_water([before, height], self.shores.cells()[at], wet);
        }
        if !hit.overrides_hold {
            let hold = patch.sculpted.as_ref().map(|own| own.holds.cells()[at]);
            height = sparing_hold([before, height], hold, hit.is_on_bed);
        }
        let mut share = if hit.crossing == Some(Crossing::Bridge) {
            0.0
        } else {
            hit.coverage
        };
        if let RouteKind::River { depth, .. } = kind {
            share *= 1.0 - wet.share;
            if share > 0.0 {
                let depth = (depth * ease_out(hit.inward)).min(hit.height);
                height = lerp(height, hit.height - depth, share);
                patch
                    .land
                    .water
                    .get_or_insert_with(|| Grid::filled(region, Wet::default()))
                    .cells_mut()[at] = Wet {
                    share: wet.share + share,
                    depth: wet.depth + share * depth,
                    level: lerp(wet.level, hit.height, share / (wet.share + share)),
                };
            }
            if hit.is_within_banks
                && (self.shores.cells()[at].0 < 1.0 || self.shores.cells()[at].1 < hit.height)
            {
                self.shores.cells_mut()[at] = (1.0, hit.height);
            }
        } else if let Some(water) = patch.land.water.as_mut().filter(|_| wet.share > 0.0) {
            if is_in_water {
                water.cells_mut()[at].depth = wet.share * (wet.level - height).max(0.0);
                self.dried.cells_mut()[at] = self.waterline.above(height, wet.level);
            }
            share *= 1.0 - wet.share * (1.0 - self.dried.cells()[at]);
        }
        patch.land.heights.cells_mut()[at] = height;
        share
    }

    #[inline]
    fn lay(&mut self, position: usize, at: usize, share: f32) {
        if share > 0.0 {
            if self.shares.iter().all(|(own, _)| *own != position) {
                self.shares
                    .push((position, Grid::filled(self.dried.region(), 0.0)));
            }
            for (own, shares) in &mut self.shares {
                shares.cells_mut()[at] =
                    shares.cells()[at] * (1.0 - share) + if *own == position { share } else { 0.0 };
            }
        }
    }

    /// The shares so far, each as it is to be [laid over](Patch::overlay) those before it.
    fn take_shares(&mut self) -> Vec<(usize, Grid<f32>)> {
        let mut shares = std::mem::take(&mut self.shares);
        shares.sort_by_key(|(position, _)| *position);
        let mut uncovered = Grid::filled(self.dried.region(), 1.0_f32);
        for (_, own) in shares.iter_mut().rev() {
            let whole = own.clone();
            own.update(&uncovered, |own, room| (own / room.max(1e-6)).min(1.0));
            uncovered.update(&whole, |room, own| room - own);
        }
        shares
    }
}

/// No cutting may take a shore below its water, and no slope may fill that water.
#[inline]
fn sparing_water([before, height]: [f32; 2], (nearness, level): (f32, f32), wet: Wet) -> f32 {
    lerp(
        height + nearness * (level.min(before) - height).max(0.0),
        before,
        wet.share,
    )
}

/// Fully held ground stays as it is, and nearly held ground resists all but a path's bed.
#[inline]
fn sparing_hold([before, height]: [f32; 2], hold: Option<f32>, is_on_bed: bool) -> f32 {
    match hold.map(firmness) {
        Some(1.0..) => before,
        Some(firm) if !is_on_bed => lerp(height, before, firm * firm),
        _ => height,
    }
}
