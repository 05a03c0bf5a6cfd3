//! Finds what one route asks of each sample near it.

use crate::foundation::curve::{lerp, smoothstep};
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
    /// The distance to the nearest segment, which the next seven fields are of.
    distance_px: f32,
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
    /// The lowest of the cuttings' slopes and the highest of the embankments', each with its distance from the bed.
    ceiling: (f32, f32),
    floor: (f32, f32),
}

impl Hit {
    const NONE: Self = Self {
        distance_px: f32::MAX,
        height: 0.0,
        is_on_bed: false,
        is_within_banks: false,
        coverage: 0.0,
        inward: 0.0,
        crossing: None,
        overrides_hold: false,
        ceiling: (f32::MAX, 0.0),
        floor: (f32::MIN, 0.0),
    };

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

pub struct Tracer<'a> {
    sampling: &'a Sampling,
    xs_px: Vec<f64>,
    hits: Vec<((i32, i32), Hit)>,
    /// For each sample, one more than its index in `hits`, or 0.
    slots: Grid<u32>,
}

impl<'a> Tracer<'a> {
    pub fn new(sampling: &'a Sampling, region: Region) -> Self {
        Self {
            sampling,
            xs_px: region.columns().map(|x| sampling.x_px(x)).collect(),
            hits: Vec::new(),
            slots: Grid::filled(region, 0),
        }
    }

    /// Every sample that the segments of `route` near `pixels` reach.
    pub fn trace(
        &mut self,
        route: &Route,
        pixels: Region,
        ground: &Grid<f32>,
    ) -> &[((i32, i32), Hit)] {
        for (at, _) in self.hits.drain(..) {
            self.slots[at] = 0;
        }
        for index in route.segments_near(pixels) {
            self.add(route, index, ground);
        }
        &self.hits
    }

    /// The samples in the box that a segment reaches.
    fn reached_by(&self, segment: &Segment) -> Region {
        let (from, to, region) = (segment.from.at, segment.to.at, self.slots.region());
        let radius_px = f64::from(segment.radius_px);
        let ends = |a: f64, b: f64| (a.min(b) - radius_px, a.max(b) + radius_px);
        let ((west, east), (north, south)) = (ends(from.x, to.x), ends(from.y, to.y));
        let columns =
            self.xs_px.partition_point(|x| *x < west)..self.xs_px.partition_point(|x| *x <= east);
        let step_px = self.sampling.steps_px()[1];
        let rows = ((north / step_px) as i32).max(region.top)
            ..((south / step_px) as i32)
                .saturating_add(2)
                .min(region.bottom);
        if columns.is_empty() || rows.is_empty() {
            return Region::default();
        }
        let left = region.left + columns.start as i32;
        Region::new(left..left + columns.len() as i32, rows)
    }

    fn add(&mut self, route: &Route, index: usize, ground: &Grid<f32>) {
        let (from, to) = (&route.stations[index], &route.stations[index + 1]);
        let are_ends =
            [index == 0, index + 2 == route.stations.len()].map(|is| is && !route.is_closed);
        let segment = Segment::new(
            route,
            [from, to],
            are_ends,
            self.sampling.spacing_px() as f32,
        );
        let area = self.reached_by(&segment);
        let ([right_x, right_y], left) = (segment.right, self.slots.region().left);
        for y in area.rows() {
            let south = (self.sampling.y_px(y) - from.at.y) as f32;
            let xs_px = &self.xs_px[(area.left - left) as usize..(area.right - left) as usize];
            // The distance along the segment changes steadily across a row, so its part of that is one run.
            let along = |x_px: &f64| (x_px - from.at.x) as f32 * right_y - south * right_x;
            let [first_px, last_px] = segment.owned_px;
            let run = if right_y >= 0.0 {
                xs_px.partition_point(|x| along(x) < first_px)
                    ..xs_px.partition_point(|x| along(x) <= last_px)
            } else {
                xs_px.partition_point(|x| along(x) > last_px)
                    ..xs_px.partition_point(|x| along(x) >= first_px)
            };
            let columns = area.left + run.start as i32..area.left + run.end as i32;
            let samples = self
                .slots
                .span_mut(y, columns.clone())
                .iter_mut()
                .zip(ground.span(y, columns.clone()));
            for ((slot, natural), (x, x_px)) in samples.zip(columns.zip(&xs_px[run])) {
                let (offset_px, mut fresh) = ([(x_px - from.at.x) as f32, south], Hit::NONE);
                let hit = self
                    .hits
                    .get_mut((*slot as usize).wrapping_sub(1))
                    .map_or(&mut fresh, |(_, hit)| hit);
                if segment.apply(offset_px, *natural, hit) && *slot == 0 {
                    self.hits.push(((x, y), fresh));
                    *slot = self.hits.len() as u32;
                }
            }
        }
    }
}

/// One segment of a route, set up for samples of one spacing. Slopes are in heights for each pixel.
struct Segment {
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
    /// `are_ends` says which of its stations are ends of the route.
    fn new(route: &Route, [from, to]: [&Station; 2], are_ends: [bool; 2], spacing_px: f32) -> Self {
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
            from: *from,
            to: *to,
            spacing_px,
            length_px,
            right: from.right(to).map(|part| part as f32),
            grade,
            usual_slope,
            // A slope that was gentler than the path itself would cut into its next segment.
            slope: usual_slope.max(1.3 * grade.abs()),
            radius_px,
            owned_px: [-overlap_px(from), length_px + overlap_px(to)],
            graded_px: [-overruns_px[0], length_px + overruns_px[1]],
            is_river,
        }
    }

    /// Adds itself to the hit of a sample that is some pixels east and south of its start. Returns whether it reaches that far.
    #[inline]
    fn apply(&self, [east, south]: [f32; 2], natural: f32, hit: &mut Hit) -> bool {
        let (from, to, spacing_px) = (&self.from, &self.to, self.spacing_px);
        let [right_x, right_y] = self.right;
        let (along, aside) = (
            east * right_y - south * right_x,
            east * right_x + south * right_y,
        );
        let beyond = along - along.max(0.0).min(self.length_px);
        let square = beyond * beyond + aside * aside;
        if square >= self.radius_px * self.radius_px {
            return false;
        }
        let (distance_px, share) = (square.sqrt(), (along - beyond) / self.length_px);
        let half_px = lerp(from.half_width_px, to.half_width_px, share);
        let bed_px = half_px.max(LEAST_BED * spacing_px);
        let reach_px = lerp(from.reach_px, to.reach_px, share) + MORE_REACH * spacing_px;
        let out_px = (distance_px - bed_px).max(0.0);
        if out_px >= reach_px {
            return false;
        }
        let tilted =
            aside * (bed_px / distance_px.max(1e-6)).min(1.0) * lerp(from.tilt, to.tilt, share);
        let height =
            from.height + self.grade * along.max(self.graded_px[0]).min(self.graded_px[1]) - tilted;
        if distance_px < hit.distance_px {
            let covered =
                |edge_px: f32| ((edge_px - distance_px) / spacing_px + 0.5).clamp(0.0, 1.0);
            *hit = Hit {
                distance_px,
                height,
                is_on_bed: out_px <= 0.0,
                is_within_banks: distance_px <= half_px + 2.0 * spacing_px,
                coverage: covered(half_px) - covered(-half_px),
                inward: if half_px < spacing_px {
                    1.0
                } else {
                    1.6 * (1.0 - distance_px / half_px)
                },
                crossing: from.crossing,
                overrides_hold: from.overrides_hold,
                ..*hit
            };
        }
        // Where a slope has not met the ground by half its reach, it bends to meet it.
        let slack = smoothstep(2.0 * out_px / reach_px - 1.0);
        let rise = self.slope * out_px + slack * self.usual_slope * reach_px;
        let ceiling = height + rise + slack * (natural - height).max(0.0);
        if ceiling < hit.ceiling.0 {
            hit.ceiling = (ceiling, out_px);
        }
        // A river's bank stays level for a way, so that no water stands above it.
        let shoulder_px = if self.is_river {
            (spacing_px + 0.3 * half_px) * (1.0 - slack)
        } else {
            0.0
        };
        let floor = height
            - (rise - self.slope * shoulder_px).max(0.0)
            - slack * (height - natural).max(0.0);
        if floor > hit.floor.0 && from.crossing != Some(Crossing::Bridge) {
            hit.floor = (floor, out_px);
        }
        true
    }
}
