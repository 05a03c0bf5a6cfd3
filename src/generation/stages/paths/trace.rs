//! Finds what one route asks of each sample near it.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};

use crate::foundation::curve::{lerp, smoothstep};
use crate::foundation::simd::{LANES, Lanes, between, eased, load, vectorised};
use crate::foundation::{Grid, Region, Sampling};
use crate::generation::routes::{Route, RouteKind, Station};
use crate::model::Crossing;

/// A path's bed is level for at least this many sample spacings on each side. Then all four corners of
/// any cell that its middle runs through lie on it, and a coarse output keeps its grade.
pub const LEAST_BED: f32 = 1.42;
/// Side slopes get this many more sample spacings, for the wider bed.
pub const MORE_REACH: f32 = 1.5;

/// How much further than a route says that it may change samples with this spacing.
pub fn margin_px(spacing_px: f64) -> i32 {
    (f64::from(LEAST_BED + MORE_REACH) * spacing_px).ceil() as i32
}

/// What a route asks of one sample. Heights are from 0 to 1.
#[derive(Clone, Copy)]
pub struct Hit {
    /// Of the path's surface, at the nearest point of its bed.
    pub height: f32,
    pub is_on_bed: bool,
    /// Whether it is on the path or in the two samples beside it, which hold a river's water.
    pub is_within_banks: bool,
    /// The share of the sample that lies on the path.
    pub coverage: f32,
    /// From 0 at its edge to 1 where a river has its full depth.
    pub inward: f32,
    pub crossing: Option<Crossing>,
    pub overrides_hold: bool,
    /// How far from its middle the sample reaches, and how far above or below the ground it was solved to lie.
    distance_px: f32,
    miss: f32,
    /// From 0 where the path covers all of the sample to 1 a little beyond its edge.
    aside: f32,
    /// The path's width in samples, up to 1.
    breadth: f32,
    /// The lowest of the cuttings' slopes and the highest of the embankments', each with its distance from the bed.
    ceiling: (f32, f32),
    floor: (f32, f32),
}

impl Hit {
    /// From 1 on the ground that a stream was solved on, to 0 on ground that is far from that. Under new paint, the
    /// preview's streams would otherwise cut canyons until drainage has caught up.
    pub fn fit(&self, route: &Route, ground: f32) -> f32 {
        let per_px = (2.4 * route.side_slope).min(0.012);
        let allowed = self.miss + per_px * (self.distance_px + 1.0);
        // Banks must hold the water, so they may be higher than a cutting is deep.
        let apart = (ground - self.height).max(0.25 * (self.height - ground));
        smoothstep(2.0 - apart / allowed)
    }

    /// The same as [`Self::earthworks`] for a stream. That has its valley already, in which a level bed would
    /// leave walls. So the ground beside it sinks only by the depth that the stream lies below the solved ground.
    pub fn in_valley(&self, ground: f32) -> f32 {
        let shaped = self.earthworks(ground);
        let shaped = lerp(shaped, shaped.max(ground - self.miss), self.aside);
        // A stream that is narrower than a sample has its banks within that, and must not scratch the ones beside it.
        // Once it fills half a sample, those must hold its water.
        let share = self.breadth * self.breadth * if shaped > ground { 4.0 } else { 1.0 };
        lerp(ground, shaped, share.min(1.0))
    }

    /// With only a share of its coverage.
    pub fn thinned(&self, share: f32) -> Self {
        Self {
            coverage: self.coverage * share,
            ..*self
        }
    }

    /// The height of the bed or of a side slope, where the ground was at `ground`.
    pub fn earthworks(&self, ground: f32) -> f32 {
        let ((ceiling, cut_px), (floor, filled_px)) = (self.ceiling, self.floor);
        if self.is_on_bed && self.crossing != Some(Crossing::Bridge) {
            self.height
        } else if floor > ceiling {
            // Between the legs of a hairpin there is no room for both slopes, so one steeper slope joins them.
            lerp(floor, ceiling, filled_px / (filled_px + cut_px).max(1e-6))
        } else {
            ground.max(floor).min(ceiling)
        }
    }
}

/// What the segments so far ask of some samples of a row. The first five fields are of the nearest segment.
#[derive(Clone, Copy)]
struct Strip {
    distances_px: Lanes,
    segments: [u32; LANES],
    heights: Lanes,
    half_widths_px: Lanes,
    /// How far beyond the bed each sample is.
    outs_px: Lanes,
    /// As in [`Hit`].
    ceilings: [Lanes; 2],
    floors: [Lanes; 2],
}

impl Strip {
    const UNREACHED: Self = Self {
        distances_px: [f32::MAX; LANES],
        segments: [0; LANES],
        heights: [0.0; LANES],
        half_widths_px: [0.0; LANES],
        outs_px: [0.0; LANES],
        ceilings: [[f32::MAX; LANES], [0.0; LANES]],
        floors: [[f32::MIN; LANES], [0.0; LANES]],
    };

    #[inline]
    fn hit(&self, lane: usize, route: &Route, spacing_px: f32) -> Hit {
        let (distance_px, half_px) = (self.distances_px[lane], self.half_widths_px[lane]);
        let covered = |edge_px: f32| ((edge_px - distance_px) / spacing_px + 0.5).clamp(0.0, 1.0);
        let from = &route.stations[self.segments[lane] as usize];
        Hit {
            height: self.heights[lane],
            is_on_bed: self.outs_px[lane] <= 0.0,
            is_within_banks: distance_px <= half_px + 2.0 * spacing_px,
            coverage: covered(half_px) - covered(-half_px),
            inward: if half_px < spacing_px {
                1.0
            } else {
                1.6 * (1.0 - distance_px / half_px)
            },
            crossing: from.crossing,
            overrides_hold: from.overrides_hold,
            distance_px: distance_px + spacing_px,
            miss: (from.ground - from.height).abs(),
            aside: smoothstep((distance_px - half_px + 0.5 * spacing_px) / (spacing_px + half_px)),
            breadth: (2.0 * half_px / spacing_px).min(1.0),
            ceiling: (self.ceilings[0][lane], self.ceilings[1][lane]),
            floor: (self.floors[0][lane], self.floors[1][lane]),
        }
    }
}

/// It works on strips of samples. A strip's place is its number in its row, and that row.
pub struct Tracer<'a> {
    sampling: &'a Sampling,
    region: Region,
    /// For each strip of a row. The last one repeats the last column.
    xs_px: Vec<[f64; LANES]>,
    /// Each with its place and the ground beneath it.
    strips: Vec<((i32, i32), Lanes, Strip)>,
    /// For each place, one more than its index in `strips`, or 0.
    slots: Grid<u32>,
}

impl<'a> Tracer<'a> {
    pub fn new(sampling: &'a Sampling, region: Region) -> Self {
        let xs_px = |left: i32| {
            std::array::from_fn(|lane| sampling.x_px((left + lane as i32).min(region.right - 1)))
        };
        let xs_px: Vec<_> = region.columns().step_by(LANES).map(xs_px).collect();
        Self {
            sampling,
            region,
            strips: Vec::new(),
            slots: Grid::filled(Region::new(0..xs_px.len() as i32, region.rows()), 0),
            xs_px,
        }
    }

    /// Finds the samples that the segments of `route` near `pixels` reach.
    pub fn trace(&mut self, route: &Route, pixels: Region, ground: &Grid<f32>) {
        for (place, ..) in self.strips.drain(..) {
            self.slots[place] = 0;
        }
        for index in route.segments_near(pixels) {
            let segment = Segment::new(route, index, self.sampling.spacing_px() as f32);
            vectorised!(simd => self.add(simd, &segment, ground));
        }
    }

    /// Goes through the samples that were found for `route`, each with its place in a grid's cells.
    #[inline]
    pub fn visit(&self, route: &Route, mut visit: impl FnMut(usize, &Hit)) {
        let (spacing_px, width) = (self.sampling.spacing_px() as f32, self.region.width());
        for ((number, y), _, strip) in &self.strips {
            let (left, row) = (*number as usize * LANES, (y - self.region.top) as usize);
            for lane in 0..LANES.min(width - left) {
                if strip.distances_px[lane] < f32::MAX {
                    visit(
                        row * width + left + lane,
                        &strip.hit(lane, route, spacing_px),
                    );
                }
            }
        }
    }

    /// The places in the box that a segment reaches.
    fn reached_by(&self, segment: &Segment) -> Region {
        let (from, to) = (segment.from.at, segment.to.at);
        let radius_px = f64::from(segment.radius_px);
        let ends = |a: f64, b: f64| (a.min(b) - radius_px, a.max(b) + radius_px);
        let ((west, east), (north, south)) = (ends(from.x, to.x), ends(from.y, to.y));
        let numbers = self.xs_px.partition_point(|xs| xs[LANES - 1] < west) as i32
            ..self.xs_px.partition_point(|xs| xs[0] <= east) as i32;
        let step_px = self.sampling.steps_px()[1];
        let rows = (north / step_px) as i32..((south / step_px) as i32).saturating_add(2);
        Region::new(numbers, rows).intersection(self.slots.region())
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, segment: &Segment, ground: &Grid<f32>) {
        let (area, start) = (self.reached_by(segment), segment.from.at);
        for number in area.columns() {
            let mut easts = [0.0; LANES];
            for (east, x_px) in easts.iter_mut().zip(&self.xs_px[number as usize]) {
                *east = (x_px - start.x) as f32;
            }
            for y in area.rows() {
                let south = (self.sampling.y_px(y) - start.y) as f32;
                if !segment.may_own([easts[0], easts[LANES - 1]], south) {
                    continue;
                }
                let slot = &mut self.slots[(number, y)];
                if *slot == 0 {
                    let left = self.region.left + number * LANES as i32;
                    let own = ground.span(y, left..self.region.right.min(left + LANES as i32));
                    let naturals = load(simd, own).into();
                    self.strips.push(((number, y), naturals, Strip::UNREACHED));
                    *slot = self.strips.len() as u32;
                }
                let (_, naturals, strip) = &mut self.strips[*slot as usize - 1];
                segment.apply((load(simd, &easts), south), load(simd, naturals), strip);
            }
        }
    }
}

/// One segment of a route, set up for samples of one spacing. Slopes are in heights for each pixel.
#[derive(Clone, Copy)]
struct Segment {
    index: u32,
    from: Station,
    to: Station,
    spacing_px: f32,
    length_px: f32,
    /// The unit vector to its right.
    right: [f32; 2],
    grade: f32,
    usual_slope: f32,
    slope: f32,
    /// It reaches no sample further away than this.
    radius_px: f32,
    /// How far along it the bed keeps its grade.
    graded_px: [f32; 2],
    /// How far along it a sample may lie. Further on, its neighbours decide.
    owned_px: [f32; 2],
    is_river: bool,
}

impl Segment {
    fn new(route: &Route, index: usize, spacing_px: f32) -> Self {
        let (from, to) = (&route.stations[index], &route.stations[index + 1]);
        let are_ends =
            [index == 0, index + 2 == route.stations.len()].map(|is| is && !route.is_closed);
        let length_px = (from.at.distance(to.at) as f32).max(1e-6);
        let is_river = matches!(route.kind, RouteKind::River { .. });
        let usual_slope = route.side_slope;
        let (grade, least_bed_px) = (
            if length_px > 1e-3 {
                (to.height - from.height) / length_px
            } else {
                0.0
            },
            LEAST_BED * spacing_px,
        );
        // The bed keeps its grade past the ends, so that the ends themselves are exact between samples.
        let overruns_px = are_ends.map(|is_end| if is_end { least_bed_px } else { 0.0 });
        let radius_px = from.half_width_px.max(to.half_width_px).max(least_bed_px)
            + from.reach_px.max(to.reach_px)
            + MORE_REACH * spacing_px;
        // A bend leaves a wedge to fill, and a climb shifts the side slopes along the route.
        let overlap_px = |end: &Station| radius_px * (end.bend + grade.abs() / usual_slope + 0.02);
        Self {
            index: index as u32,
            from: *from,
            to: *to,
            spacing_px,
            length_px,
            right: from.right(to).map(|part| part as f32),
            grade,
            usual_slope,
            slope: route.steepness(grade),
            radius_px,
            owned_px: [-overlap_px(from), length_px + overlap_px(to)],
            graded_px: [-overruns_px[0], length_px + overruns_px[1]],
            is_river,
        }
    }

    /// Whether any sample between two of one row lies within `owned_px`.
    #[inline(always)]
    fn may_own(&self, [first, last]: [f32; 2], south: f32) -> bool {
        let along = |east: f32| east * self.right[1] - south * self.right[0];
        let (a, b) = (along(first), along(last));
        a.max(b) >= self.owned_px[0] && a.min(b) <= self.owned_px[1]
    }

    /// Adds itself to a strip whose samples are some pixels east and south of its start.
    #[inline(always)]
    fn apply<S: Simd>(
        &self,
        (easts, south): (f32x16<S>, f32),
        naturals: f32x16<S>,
        strip: &mut Strip,
    ) {
        let (from, to, spacing_px, simd) = (&self.from, &self.to, self.spacing_px, easts.simd);
        let [right_x, right_y] = self.right;
        let (along, aside) = (
            easts * right_y - south * right_x,
            easts * right_x + south * right_y,
        );
        let within = along.max(0.0).min(self.length_px);
        let (beyond, share) = (along - within, within * self.length_px.recip());
        let distance_px = (beyond * beyond + aside * aside).sqrt();
        let half_px = between(share, [from.half_width_px, to.half_width_px]);
        let bed_px = half_px.max(LEAST_BED * spacing_px);
        let reach_px = between(share, [from.reach_px, to.reach_px]) + MORE_REACH * spacing_px;
        let out_px = (distance_px - bed_px).max(0.0);
        let is_reached = out_px.simd_lt(reach_px)
            & along.simd_ge(self.owned_px[0])
            & along.simd_le(self.owned_px[1]);
        let tilted = aside
            * (bed_px / distance_px.max(1e-6)).min(1.0)
            * between(share, [from.tilt, to.tilt]);
        let graded_px = along.max(self.graded_px[0]).min(self.graded_px[1]);
        let height = from.height + self.grade * graded_px - tilted;

        let is_nearest = is_reached & distance_px.simd_lt(load(simd, &strip.distances_px));
        replace(is_nearest, &mut strip.distances_px, distance_px);
        replace(is_nearest, &mut strip.heights, height);
        replace(is_nearest, &mut strip.half_widths_px, half_px);
        replace(is_nearest, &mut strip.outs_px, out_px);
        let segments = u32x16::load_array_ref(simd, &strip.segments);
        is_nearest
            .select(u32x16::splat(simd, self.index), segments)
            .store_array(&mut strip.segments);

        // Where a slope has not met the ground by half its reach, it bends to meet it.
        let slack = eased(2.0 * out_px / reach_px - 1.0);
        let rise = self.slope * out_px + slack * self.usual_slope * reach_px;
        let ceiling = height + rise + slack * (naturals - height).max(0.0);
        let is_lowest = is_reached & ceiling.simd_lt(load(simd, &strip.ceilings[0]));
        replace(is_lowest, &mut strip.ceilings[0], ceiling);
        replace(is_lowest, &mut strip.ceilings[1], out_px);

        if from.crossing != Some(Crossing::Bridge) {
            // A river's bank stays level for a way, so that no water stands above it.
            let shoulder_px =
                (spacing_px + 0.3 * half_px) * (1.0 - slack) * f32::from(self.is_river);
            let floor = height
                - (rise - self.slope * shoulder_px).max(0.0)
                - slack * (height - naturals).max(0.0);
            let is_highest = is_reached & floor.simd_gt(load(simd, &strip.floors[0]));
            replace(is_highest, &mut strip.floors[0], floor);
            replace(is_highest, &mut strip.floors[1], out_px);
        }
    }
}

#[inline(always)]
fn replace<S: Simd>(mask: mask32x16<S>, old: &mut Lanes, new: f32x16<S>) {
    mask.select(new, load(new.simd, old)).store_array(old);
}
