//! The solved paths: each one's course, with its height, width and bank all along it.

mod bridges;
mod differences;
mod earthwork;

use std::ops::Range;
use std::sync::Arc;

pub use self::earthwork::Earthwork;
use serde::{Deserialize, Serialize};

use crate::foundation::Region;
use crate::foundation::curve::lerp;
use crate::model::{Crossing, Description, Point, TerrainId};

/// The rise over the run of a road's cuttings and embankments: 34 degrees, at which loose earth stands.
pub const SIDE_SLOPE: f64 = 0.67;
/// That of a river's valley.
pub const VALLEY_SLOPE: f64 = 0.42;

/// Clones share their data.
#[derive(Clone, Debug, Default)]
pub struct Routes(pub Arc<[Route]>);

#[derive(Debug, Serialize, Deserialize)]
pub struct Route {
    pub terrain: TerrainId,
    pub kind: RouteKind,
    /// At least two. A closed route ends with its first again.
    pub stations: Vec<Station>,
    pub is_closed: bool,
    /// Where two roads overlap, the one with the lower rank sets the height. Of equals, the earlier one does.
    pub rank: u8,
    /// The height that its side slopes gain in a pixel.
    pub side_slope: f32,
    /// Each with the ground that it may change.
    earthworks: Vec<(Earthwork, Region)>,
    /// The ground that it may change along every [`Self::RUN`] segments.
    runs: Vec<Region>,
    bounds: Region,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RouteKind {
    /// It lays its terrain's colour, and leaves the ground as it is.
    Strip,
    Road,
    River {
        depth: f32,
        /// Whether it flows from its last station to its first.
        is_reversed: bool,
    },
}

/// A point of a route. Heights are from 0 to 1, and flags are for the segment that starts here.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Station {
    pub at: Point,
    /// Of a road's middle, or a river's surface.
    pub height: f32,
    /// The ground before any path shaped it. Under water, it is the bed.
    pub ground: f32,
    pub half_width_px: f32,
    /// The height lost for each pixel to the right.
    pub tilt: f32,
    /// How far beyond its edge the side slopes may go.
    pub reach_px: f32,
    /// About the sine of the angle that the route turns by here, and 1 at its ends.
    pub bend: f32,
    pub crossing: Option<Crossing>,
    /// Whether the author has given it a height that differs from the held ground that it lies on.
    pub overrides_hold: bool,
    pub fault: Option<Fault>,
}

/// Why a stretch cannot be as it was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    TooSteep,
    Uphill,
    BelowWater,
}

impl Fault {
    pub fn words(self) -> &'static str {
        match self {
            Self::TooSteep => "cannot keep within its grade limit",
            Self::Uphill => "cannot have its given height, as water would run uphill",
            Self::BelowWater => "is given a height below the water beside it",
        }
    }
}

impl Station {
    /// The ground that the segment from here to `next` may change.
    fn surroundings(&self, next: &Self) -> Region {
        let radius_px =
            self.half_width_px.max(next.half_width_px) + self.reach_px.max(next.reach_px);
        self.at
            .surroundings(radius_px.into())
            .union(next.at.surroundings(radius_px.into()))
    }

    /// The height of the segment to `next` at a point, which is across from it.
    pub fn surface_at(&self, next: &Self, point: Point) -> f32 {
        let share = point.share_along([self.at, next.at]) as f32;
        let [east, south] = self.right(next);
        let aside_px = (point.x - self.at.x) * east + (point.y - self.at.y) * south;
        let half_px = lerp(self.half_width_px, next.half_width_px, share);
        let aside_px = (aside_px as f32).clamp(-half_px, half_px);
        lerp(self.height, next.height, share) - aside_px * lerp(self.tilt, next.tilt, share)
    }

    /// The unit vector to the right of the way to `next`, east and south.
    pub fn right(&self, next: &Self) -> [f64; 2] {
        let length = self.at.distance(next.at);
        if length < 1e-9 {
            return [1.0, 0.0];
        }
        [
            (self.at.y - next.at.y) / length,
            (next.at.x - self.at.x) / length,
        ]
    }
}

impl Route {
    const RUN: usize = 16;

    pub fn new(
        terrain: TerrainId,
        kind: RouteKind,
        mut stations: Vec<Station>,
        is_closed: bool,
        description: &Description,
    ) -> Self {
        let slope = if matches!(kind, RouteKind::River { .. }) {
            VALLEY_SLOPE
        } else {
            SIDE_SLOPE
        };
        let side_slope = (slope * description.cell_size_m / description.span.length_m()) as f32;
        for index in 1..stations.len() - 1 {
            let [before, after] =
                [index - 1, index].map(|from| stations[from].right(&stations[from + 1]));
            let chord = Point::new(before[0], before[1]).distance(Point::new(after[0], after[1]));
            stations[index].bend = chord.min(1.0) as f32;
        }
        let earthworks = earthwork::split_off(&mut stations, side_slope).into_iter();
        let earthworks: Vec<_> = earthworks
            .map(|ends| (ends, ends[0].surroundings(&ends[1])))
            .collect();
        let boxes: Vec<_> = stations
            .windows(2)
            .map(|pair| pair[0].surroundings(&pair[1]))
            .collect();
        let union = |boxes: &[Region]| {
            boxes
                .iter()
                .copied()
                .reduce(Region::union)
                .unwrap_or_default()
        };
        let runs: Vec<_> = boxes.chunks(Self::RUN).map(union).collect();
        Self {
            terrain,
            kind,
            stations,
            is_closed,
            rank: 0,
            bounds: earthworks
                .iter()
                .fold(union(&runs), |all, (_, own)| all.union(*own)),
            side_slope,
            earthworks,
            runs,
        }
    }

    pub fn ranked(self, rank: u8) -> Self {
        Self { rank, ..self }
    }

    /// The height that a side slope gains in a pixel, beside a stretch that itself gains `grade`.
    pub fn steepness(&self, grade: f32) -> f32 {
        // A slope that was gentler than the path itself would cut into its next segment.
        self.side_slope.max(1.3 * grade.abs())
    }

    pub fn may_change(&self, pixels: Region) -> bool {
        self.segments_near(pixels).next().is_some() || self.earthworks_near(pixels).next().is_some()
    }

    pub fn earthworks_near(&self, pixels: Region) -> impl Iterator<Item = &Earthwork> {
        let all = self
            .earthworks
            .iter()
            .take_while(move |_| self.bounds.overlaps(pixels));
        all.filter(move |(_, own)| own.overlaps(pixels))
            .map(|(ends, _)| ends)
    }

    /// The indices of the segments that may change the ground in `pixels`.
    pub fn segments_near(&self, pixels: Region) -> impl Iterator<Item = usize> {
        let runs = if self.bounds.overlaps(pixels) {
            &self.runs[..]
        } else {
            &[]
        };
        let near = runs
            .iter()
            .enumerate()
            .filter(move |(_, run)| run.overlaps(pixels));
        near.flat_map(|(run, _)| {
            run * Self::RUN..((run + 1) * Self::RUN).min(self.stations.len() - 1)
        })
    }

    /// The index of the station that is nearest to a point.
    pub fn nearest_station(&self, point: Point) -> Option<usize> {
        let apart = |index: &usize| self.stations[*index].at.distance(point);
        (0..self.stations.len()).min_by(|a, b| apart(a).total_cmp(&apart(b)))
    }

    /// Each station's distance from the first, along the route.
    pub fn distances_px(&self) -> Vec<f64> {
        distances_px(self.stations.iter().map(|station| station.at))
    }

    /// The longest runs of segments for which `value` gives the same thing.
    pub fn stretches<T: PartialEq>(
        &self,
        value: impl Fn(&Station) -> Option<T>,
    ) -> Vec<(Range<usize>, T)> {
        let (segments, mut start) = (&self.stations[..self.stations.len() - 1], 0);
        let runs = segments.chunk_by(|a, b| value(a) == value(b));
        let stretch = |run: &[Station]| {
            start += run.len();
            Some((start - run.len()..start, value(&run[0])?))
        };
        runs.filter_map(stretch).collect()
    }
}

pub fn distances_px(points: impl Iterator<Item = Point>) -> Vec<f64> {
    let add = |(sum, last): &mut (f64, Option<Point>), at: Point| {
        *sum += last.replace(at).map_or(0.0, |last| last.distance(at));
        Some(*sum)
    };
    points.scan((0.0, None), add).collect()
}
