//! The solved paths and streams as lines of points, for a game.

use std::ops::RangeInclusive;

use super::Solution;
use super::routes::{Route, RouteKind};
use crate::foundation::curve::lerp;
use crate::model::{Crossing, Landscape, Path, Point};

/// Points are at most this far apart, unless all paths together would then have over `MOST_POINTS`.
const STEP_M: f64 = 1.99;
const MOST_POINTS: f64 = 2e6;

/// The middle line of a road, a river or a stream.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathLine<'a> {
    /// It may be empty.
    pub name: &'a str,
    /// The name of the terrain that it lays.
    pub terrain: &'a str,
    /// What it is.
    pub kind: PathKind,
    /// Whether it is a loop.
    pub is_closed: bool,
    /// Metres east, up and south, and the width, about 2 m apart. Water runs from the first to the last.
    pub points: Vec<[f64; 4]>,
    /// For each point. Above 0, its right side is down.
    pub banks_degrees: Vec<f64>,
    /// Each with the indices of its points.
    pub crossings: Vec<(RangeInclusive<usize>, Crossing)>,
}

/// What a [`PathLine`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum PathKind {
    /// It levels the ground.
    Road,
    /// Water that the author laid.
    River,
    /// A band of some terrain that leaves the ground as it is.
    Strip,
    /// Water that drainage found.
    Stream,
}

impl<'a> PathLine<'a> {
    /// The author's paths and then the streams, if `is_wanted` passes the place where they start.
    pub(crate) fn all(solution: &'a Solution, is_wanted: impl Fn(Point) -> bool) -> Vec<Self> {
        let (landscape, solved) = (&solution.landscape, solution.solved());
        let named = landscape
            .description
            .paths
            .iter()
            .map(Some)
            .zip(solved.routes.0.iter());
        let all = named.chain(solved.streams.0.iter().map(|stream| (None, stream)));
        let lengths_px = all
            .clone()
            .filter_map(|(_, route)| route.distances_px().pop());
        let step_m = STEP_M.max(lengths_px.sum::<f64>() * landscape.cell_size_m() / MOST_POINTS);
        all.filter(|(_, route)| is_wanted(route.stations[0].at))
            .map(|(path, route)| Self::new(landscape, path, route, step_m))
            .collect()
    }

    /// With no `path`, it is a stream.
    fn new(landscape: &'a Landscape, path: Option<&'a Path>, route: &Route, step_m: f64) -> Self {
        let (description, cell_m) = (&landscape.description, landscape.cell_size_m());
        let (mut points, mut banks_degrees, mut firsts) = (Vec::new(), Vec::new(), Vec::new());
        for (index, from) in route.stations.iter().enumerate() {
            firsts.push(points.len());
            let to = route.stations.get(index + 1).unwrap_or(from);
            let run_m = from.at.distance(to.at) * cell_m;
            let rise_m = landscape.metres(to.height) - landscape.metres(from.height);
            let steps = ((run_m * run_m + rise_m * rise_m).sqrt().min(4.0 * run_m) / step_m)
                .ceil()
                .max(1.0);
            for share in (0..steps as u32).map(|step| f64::from(step) / steps) {
                let at = from.at.towards(to.at, share);
                let width_m = 2.0
                    * cell_m
                    * f64::from(lerp(from.half_width_px, to.half_width_px, share as f32));
                points.push([
                    at.x * cell_m,
                    landscape.metres(from.height) + rise_m * share,
                    at.y * cell_m,
                    width_m,
                ]);
                let tilt = f64::from(lerp(from.tilt, to.tilt, share as f32))
                    * description.span.length_m()
                    / cell_m;
                banks_degrees.push(libm::atan(tilt).to_degrees());
            }
        }
        if let RouteKind::River {
            is_reversed: true, ..
        } = route.kind
        {
            points.reverse();
        }
        let crossings = route.stretches(|station| station.crossing).into_iter();
        Self {
            name: path.map_or("", |path| &path.name),
            terrain: description
                .terrain(route.terrain)
                .map_or("", |terrain| &terrain.name),
            kind: match route.kind {
                RouteKind::Strip => PathKind::Strip,
                RouteKind::Road => PathKind::Road,
                RouteKind::River { .. } if path.is_none() => PathKind::Stream,
                RouteKind::River { .. } => PathKind::River,
            },
            is_closed: route.is_closed,
            points,
            banks_degrees,
            crossings: crossings
                .map(|(segments, kind)| (firsts[segments.start]..=firsts[segments.end], kind))
                .collect(),
        }
    }
}
