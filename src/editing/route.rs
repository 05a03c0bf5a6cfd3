//! Finds a way for a road between two places, within a grade limit.
//!
//! It is an A* search on a coarse grid, with long steps in 48 directions so that a road can run nearly
//! along a contour. Turning costs, so a climb becomes a few long legs with hairpins between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::TAU;

use crate::foundation::blur::Kernel;
use crate::foundation::{Grid, Region};
use crate::model::{Landscape, Point, Survey, WaterKind};

/// The search area has about this many nodes along its longer side.
const NODES: f64 = 170.0;
/// A node is reached at most once from each of this many sectors.
const SECTORS: usize = 8;
/// The route aims below the limit, as the smooth curve through its corners is a little shorter.
const AIM: f64 = 0.88;

struct Step {
    by: (i32, i32),
    length: f64,
    heading: f64,
}

/// Heights are in node spacings.
struct Terrain {
    heights: Grid<f32>,
    /// The cost of each unit of length at a node. It is infinite in a lake or a sea.
    costs: Grid<f32>,
}

/// The points of a path from one end to the other, or `None` if lakes or the sea cut them off from each other.
pub fn find(
    landscape: &Landscape,
    survey: &dyn Survey,
    ends: [Point; 2],
    grade: f64,
    width_m: f64,
) -> Option<Vec<Point>> {
    let (bounds, cell_m) = (landscape.map.bounds(), landscape.cell_size_m());
    let [from_m, to_m] = ends.map(|end| survey.sounding(landscape, end).ground_m);
    // A climb needs room to the sides, and a lake may call for a long way round.
    let near_px = (0.6 * ends[0].distance(ends[1]))
        .max(0.15 * (to_m - from_m).abs() / grade.max(0.01) / cell_m);
    let whole_px = f64::from(landscape.size().longer_side());
    [near_px.min(whole_px), whole_px]
        .into_iter()
        .find_map(|margin_px| {
            let area = ends[0]
                .surroundings(margin_px)
                .union(ends[1].surroundings(margin_px))
                .intersection(bounds);
            // The legs of a hairpin are at least a node apart, which must leave room for the road.
            let spacing_px = (f64::from(area.size().longer_side()) / NODES)
                .max(1.5 * width_m / cell_m)
                .clamp(1.0, whole_px)
                .ceil() as i32;
            let nodes = area.squares(spacing_px);
            let node_of = |end: Point| {
                let (x, y) =
                    Point::new(end.x / f64::from(spacing_px), end.y / f64::from(spacing_px))
                        .pixel();
                nodes.nearest(x, y)
            };
            let terrain = Terrain::new(landscape, survey, nodes, spacing_px, ends.map(node_of));
            let way = terrain.search(ends.map(node_of), AIM * grade.max(0.005))?;
            let mut points: Vec<_> = way
                .iter()
                .map(|(x, y)| Point::new((x * spacing_px).into(), (y * spacing_px).into()))
                .collect();
            points.truncate(points.len().max(2) - 1);
            points[0] = ends[0];
            points.push(ends[1]);
            Some(simplified(&points, 0.6 * f64::from(spacing_px)))
        })
}

impl Terrain {
    fn new(
        landscape: &Landscape,
        survey: &dyn Survey,
        nodes: Region,
        spacing_px: i32,
        ends: [(i32, i32); 2],
    ) -> Self {
        // A road cuts through bumps, so the search should not see them.
        let kernel = Kernel::gaussian(1.0, 2);
        let land = survey.soundings(landscape, spacing_px, nodes.expanded(kernel.reach()));
        let spacing_m = f64::from(spacing_px) * landscape.cell_size_m();
        let surface = land.map(|each| {
            (each.water.map_or(each.ground_m, |(_, level_m)| level_m) / spacing_m) as f32
        });
        let is_standing = |at| {
            land[at]
                .water
                .is_some_and(|(kind, _)| kind != WaterKind::River)
        };
        let cost = |x: i32, y: i32| {
            let is_by_an_end = ends
                .iter()
                .any(|end| (end.0 - x).abs().max((end.1 - y).abs()) <= 2);
            let [east, south] = [(1, 0), (0, 1)].map(|(east, south)| {
                surface[(x + east, y + south)] - surface[(x - east, y - south)]
            });
            if is_standing((x, y)) && !is_by_an_end {
                f32::INFINITY
            } else if land[(x, y)].water.is_some()
                || Region::square(x, y, 1)
                    .expanded(1)
                    .points()
                    .any(is_standing)
            {
                8.0
            } else {
                // A steep hillside needs more digging.
                1.0 + 0.25 * (east * east + south * south)
            }
        };
        Self {
            heights: kernel.blur(&surface, nodes),
            costs: Grid::from_fn(nodes, cost),
        }
    }

    fn search(&self, [start, goal]: [(i32, i32); 2], grade: f64) -> Option<Vec<(i32, i32)>> {
        let (steps, nodes) = (steps(), self.heights.region());
        let state = |(x, y): (i32, i32), step: usize| {
            self.heights.offset(x, y) * SECTORS + step * SECTORS / steps.len()
        };
        let estimate = |(x, y): (i32, i32)| {
            let climb = f64::from((self.heights[(x, y)] - self.heights[goal]).abs()) / grade;
            f64::from((x - goal.0).pow(2) + (y - goal.1).pow(2))
                .sqrt()
                .max(climb)
        };
        // For each state: the cost so far, the step that led there, and the state before.
        let mut best = vec![(f64::INFINITY, 0, usize::MAX); nodes.area() * SECTORS];
        let mut is_done = vec![false; best.len()];
        let mut waiting = BinaryHeap::from([Reverse((0, state(start, 0), start))]);
        best[state(start, 0)].0 = 0.0;
        while let Some(Reverse((_, own, at))) = waiting.pop() {
            if std::mem::replace(&mut is_done[own], true) {
                continue;
            }
            let (so_far, arrival, before) = best[own];
            if at == goal {
                let back = std::iter::successors(Some((own, at)), |&(own, (x, y))| {
                    let (_, step, before) = best[own];
                    (before != usize::MAX)
                        .then(|| (before, (x - steps[step].by.0, y - steps[step].by.1)))
                });
                let mut way: Vec<_> = back.map(|(_, at)| at).collect();
                way.reverse();
                return Some(way);
            }
            for (index, step) in steps.iter().enumerate() {
                let next = (at.0 + step.by.0, at.1 + step.by.1);
                let turn = if before == usize::MAX {
                    0.0
                } else {
                    ((step.heading - steps[arrival].heading + 1.5 * TAU) % TAU - TAU / 2.0).abs()
                };
                if turn > 0.26 * TAU
                    || !nodes.contains(next.0, next.1)
                    || is_done[state(next, index)]
                {
                    continue;
                }
                let cost = so_far + self.cost(at, step, grade) + 2.0 * turn + 4.0 * turn * turn;
                if cost < best[state(next, index)].0 {
                    best[state(next, index)] = (cost, index, own);
                    waiting.push(Reverse((
                        (64.0 * (cost + estimate(next))) as u64,
                        state(next, index),
                        next,
                    )));
                }
            }
        }
        None
    }

    /// Climbing more steeply than `grade` is allowed, but costs more than the detour that would avoid it.
    fn cost(&self, (x, y): (i32, i32), step: &Step, grade: f64) -> f64 {
        let (east, south) = step.by;
        let count = east.abs().max(south.abs());
        let part = |of: i32, index: i32| (2 * of * index + count * of.signum()) / (2 * count);
        let passed =
            (1..=count).map(|index| self.costs[(x + part(east, index), y + part(south, index))]);
        let rate = f64::from(passed.sum::<f32>()) / f64::from(count);
        let rise = f64::from((self.heights[(x + east, y + south)] - self.heights[(x, y)]).abs());
        step.length * rate + 6.0 * (rise / grade - step.length).max(0.0)
    }
}

/// Every direction with parts of up to 4, in order round the compass.
fn steps() -> Vec<Step> {
    let is_shortest = |&(east, south): &(i32, i32)| {
        [2, 3]
            .iter()
            .all(|factor| east % factor != 0 || south % factor != 0)
    };
    let step = |by: (i32, i32)| {
        let (east, south) = (f64::from(by.0), f64::from(by.1));
        Step {
            by,
            length: (east * east + south * south).sqrt(),
            heading: libm::atan2(south, east),
        }
    };
    let mut steps: Vec<_> = Region::square(0, 0, 1)
        .expanded(4)
        .points()
        .filter(is_shortest)
        .map(step)
        .collect();
    steps.sort_by(|a, b| a.heading.total_cmp(&b.heading));
    steps
}

/// The Douglas-Peucker simplification of two or more points.
fn simplified(points: &[Point], tolerance_px: f64) -> Vec<Point> {
    let ends = [points[0], points[points.len() - 1]];
    let apart = |index: &usize| points[*index].distance_to_segment(ends);
    match (1..points.len() - 1).max_by(|a, b| apart(a).total_cmp(&apart(b))) {
        // The curve through a long leg would swing wide, so that is split too.
        Some(furthest)
            if apart(&furthest) > tolerance_px
                || ends[0].distance(ends[1]) > 20.0 * tolerance_px =>
        {
            let split = if apart(&furthest) > tolerance_px {
                furthest
            } else {
                points.len() / 2
            };
            let mut kept = simplified(&points[..=split], tolerance_px);
            kept.extend(&simplified(&points[split..], tolerance_px)[1..]);
            kept
        }
        _ => ends.to_vec(),
    }
}
