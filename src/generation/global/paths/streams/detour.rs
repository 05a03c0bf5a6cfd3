//! Leads a stream round sculpted ground, and gives it a surface that never rises.
//!
//! Only the stretch that is in the way changes, so a correction moves no stream elsewhere.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::ops::Range;

use crate::foundation::Region;
use crate::generation::drainage::FlowNetwork;
use crate::generation::masks::sculpting::Correction;
use crate::model::{Landscape, Point};

/// One point of a stream. Heights are from 0 to 1.
#[derive(Clone, Copy)]
pub struct Spot {
    /// The node that it was traced through. It may lie a little way from that.
    pub node: usize,
    pub at: Point,
    pub ground: f32,
    pub level: f32,
    pub area_px2: f32,
}

impl Spot {
    pub fn on(flow: &FlowNetwork, node: usize) -> Self {
        let ((x, y), ground) = (place(flow, node), flow.heights.cells()[node]);
        let at = Point::new(flow.sampling.x_px(x), flow.sampling.y_px(y));
        Self {
            node,
            at,
            ground,
            level: ground,
            area_px2: flow.catchments.cells()[node],
        }
    }

    /// Smooths the line through some spots. Its ends stay.
    pub fn round_off(course: &mut [Self]) {
        for _ in 0..3 {
            let mut before = course[0].at;
            for index in 1..course.len() - 1 {
                let (own, after) = (course[index].at, course[index + 1].at);
                (course[index].at, before) = (own.towards(before.towards(after, 0.5), 0.5), own);
            }
        }
    }
}

fn place(flow: &FlowNetwork, node: usize) -> (i32, i32) {
    let width = flow.heights.region().width();
    ((node % width) as i32, (node / width) as i32)
}

pub struct Detours<'a> {
    landscape: &'a Landscape,
    flow: &'a FlowNetwork,
    /// The height that a slope of 1 gains from node to node.
    step: f32,
}

impl<'a> Detours<'a> {
    /// A detour leaves its stream this many nodes before the sculpted ground, and joins it as many after.
    const LEAD: usize = 4;
    /// It strays at most this many nodes from the stretch that it replaces.
    const FURTHEST: i32 = 128;

    pub fn new(landscape: &'a Landscape, flow: &'a FlowNetwork, step: f32) -> Self {
        Self {
            landscape,
            flow,
            step,
        }
    }

    /// The sculpted height at a point whose natural one is `ground`, and whether that is held.
    fn sculpted(&self, at: Point, ground: f32) -> (f32, bool) {
        let (x, y) = at.pixel();
        let correction = Correction::new(
            self.landscape.sculpt.get(x, y),
            self.landscape.description.span,
        );
        (
            correction.apply(ground).clamp(0.0, 1.0),
            correction.firm_height().is_some(),
        )
    }

    /// Whether a node has painted water that no sculpting has raised the ground through.
    fn is_water(&self, node: usize) -> bool {
        let own = Spot::on(self.flow, node);
        self.flow.is_wet.cells()[node] && self.sculpted(own.at, own.level).0 <= own.level + 1e-6
    }

    /// `natural` ends on the water that it runs into. `laid` gives the spot of another stream at a node.
    pub fn around(&self, natural: &[Spot], laid: impl Fn(usize) -> Option<Spot>) -> Vec<Spot> {
        let (mut spots, last) = (natural.to_vec(), natural.len() - 1);
        settle(&mut spots);
        let is_moved = |spot: &Spot| {
            let (ground, is_held) = self.sculpted(spot.at, spot.ground);
            is_held || (ground - spot.ground).abs() > 1e-6
        };
        let (moved, mut is_barred) = (
            spots.iter().map(is_moved).collect::<Vec<_>>(),
            vec![false; last + 1],
        );
        for (run, _) in Self::runs(&moved)
            .into_iter()
            .filter(|(_, is_moved)| *is_moved)
        {
            let is_first = run.start == 0;
            self.lower(&mut spots[run.clone()], is_first, &mut is_barred[run]);
        }
        // The stream that it joins may have gone another way.
        is_barred[last] |=
            spots[last].at.distance(spots[last - 1].at) > 8.0 * self.flow.sampling.spacing_px();
        let mut course = Vec::new();
        for (run, is_barred) in Self::runs(&is_barred) {
            let laid = (run.end > last).then_some(&laid);
            match (is_barred, run.start) {
                (false, _) => course.extend(&spots[run]),
                // It springs below the sculpted ground instead.
                (true, 0) => {}
                (true, _) => course.extend(self.search(&spots[run], laid)),
            }
        }
        course
    }

    /// Splits a course into the stretches that are within [`Self::LEAD`] of a marked spot, and the others.
    fn runs(marks: &[bool]) -> Vec<(Range<usize>, bool)> {
        let is_near = |index: usize| {
            marks[index.saturating_sub(Self::LEAD)..marks.len().min(index + Self::LEAD + 1)]
                .contains(&true)
        };
        let near: Vec<bool> = (0..marks.len()).map(is_near).collect();
        let runs = near.chunk_by(|a, b| a == b).scan(0, |end, run| {
            *end += run.len();
            Some((*end - run.len()..*end, run[0]))
        });
        runs.collect()
    }

    /// Lays a stretch on the sculpted ground, between the levels of its ends, and marks where it cannot run there.
    fn lower(&self, stretch: &mut [Spot], is_first: bool, is_barred: &mut [bool]) {
        let (natural, last) = (stretch.to_vec(), stretch.len() - 1);
        for (index, spot) in stretch.iter_mut().enumerate() {
            (spot.ground, is_barred[index]) = self.sculpted(spot.at, spot.ground);
            if index < last && (index > 0 || is_first) {
                spot.level = spot.ground;
            }
        }
        settle(stretch);
        let miss = |spot: &Spot| (spot.ground - spot.level).abs();
        for ((spot, natural), is_barred) in stretch.iter().zip(&natural).zip(is_barred) {
            *is_barred |= miss(spot) >= miss(natural) + 0.25 * self.step;
        }
    }

    /// The way between the ends of a stretch that needs the least cutting and filling. With `laid`, any lower water will do for its end.
    fn search(&self, stretch: &[Spot], laid: Option<&impl Fn(usize) -> Option<Spot>>) -> Vec<Spot> {
        let (flow, from, to) = (self.flow, stretch[0], stretch[stretch.len() - 1]);
        let is_filled_in = flow.is_wet.cells()[to.node] && !self.is_water(to.node);
        let square =
            |spot: &Spot| Region::square(place(flow, spot.node).0, place(flow, spot.node).1, 1);
        let window = stretch
            .iter()
            .map(square)
            .fold(square(&from), Region::union);
        let room = if is_filled_in {
            Self::FURTHEST
        } else {
            2 * stretch.len() as i32 + 16
        };
        let window = window
            .expanded(room.min(Self::FURTHEST))
            .intersection(flow.heights.region());
        // For each node that is reached: its cost, its spot, and the node before it.
        let mut best = HashMap::from([(from.node, (0, from, from.node))]);
        let (mut nearest, mut end) = (BinaryHeap::from([Reverse((0_u64, from.node))]), to);
        while let Some(Reverse((cost, node))) = nearest.pop() {
            let (least, own, _) = best[&node];
            let other = laid.and_then(|laid| {
                laid(node).or_else(|| self.is_water(node).then(|| Spot::on(flow, node)))
            });
            if let Some(found) = other
                .filter(|other| other.level <= own.level && node != from.node)
                .or((node == to.node && !is_filled_in).then_some(to))
            {
                end = if node == to.node { to } else { found };
                break;
            } else if cost > least {
                continue;
            }
            for (x, y) in square(&own).expanded(1).intersection(window).points() {
                let mut next = Spot {
                    area_px2: from.area_px2,
                    ..Spot::on(flow, flow.heights.offset(x, y))
                };
                let margin_px = flow.sampling.spacing_px() + 1.0;
                let corners = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
                let is_by_held = corners.into_iter().any(|(east, south)| {
                    self.sculpted(
                        Point::new(next.at.x + east * margin_px, next.at.y + south * margin_px),
                        0.0,
                    )
                    .1
                });
                let is_held;
                (next.ground, is_held) = self.sculpted(next.at, next.ground);
                next.level = next.ground.min(own.level).max(to.level);
                let is_barred = is_held || flow.is_wet.cells()[next.node] && laid.is_none();
                let toll = 1.0
                    + 40.0 * (next.ground - next.level).abs() / self.step
                    + 100.0 * f32::from(is_by_held)
                    + 3000.0 * f32::from(is_barred);
                let cost = cost + (f64::from(toll) * 10.0 * own.at.distance(next.at)) as u64 + 1;
                if best.get(&next.node).is_none_or(|(least, ..)| cost < *least) {
                    best.insert(next.node, (cost, next, node));
                    nearest.push(Reverse((cost, next.node)));
                }
            }
        }
        let earlier = |node: &usize| {
            best.get(node)
                .map(|(.., before)| *before)
                .filter(|before| before != node)
        };
        let mut way: Vec<_> = std::iter::successors(earlier(&end.node), earlier)
            .map(|node| best[&node].1)
            .collect();
        way.reverse();
        way.push(Spot {
            area_px2: to.area_px2,
            ..end
        });
        Spot::round_off(&mut way);
        settle(&mut way);
        way
    }
}

/// Lowers each level to the lowest upstream, but not below the last.
fn settle(course: &mut [Spot]) {
    let (mouth, mut lowest) = (course[course.len() - 1].level, f32::MAX);
    let count = course.len();
    for spot in &mut course[..count - 1] {
        lowest = lowest.min(spot.level).max(mouth);
        spot.level = lowest;
    }
}
