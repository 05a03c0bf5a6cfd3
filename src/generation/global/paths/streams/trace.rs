//! Follows the flow from each spring down to painted water, a river path, another stream or the map's edge.

use std::collections::HashMap;

use super::detour::{Detours, Spot};
use crate::foundation::Region;
use crate::foundation::curve::{saturation, smoothstep};
use crate::foundation::noise::{scramble, signed};
use crate::generation::drainage::FlowNetwork;
use crate::generation::global::Cancel;
use crate::generation::global::paths::network::Network;
use crate::generation::levels::{Levels, depth};
use crate::generation::routes::{Route, RouteKind, Routes, Station, VALLEY_SLOPE};
use crate::generation::solved::Solved;
use crate::model::{Description, Landscape, Point};

/// A stream's width, as a share of the root of its catchment: 8 m for a square kilometre.
const WIDTH: f32 = 0.008;
/// One with fewer nodes than this would be a stub.
const FEWEST_NODES: usize = 8;

/// `None` if there is nothing to trace them on or no water to make them of, or once it is cancelled.
pub fn all(
    landscape: &Landscape,
    solved: &Solved,
    rivers: &Network,
    cancel: &Cancel,
) -> Option<Routes> {
    let (description, flow) = (
        &*landscape.description,
        &solved.drainage.maps.as_ref()?.network,
    );
    let terrain = description
        .stream_terrain()
        .filter(|_| flow.sampling.map_size() == landscape.size())?;
    let (least_px2, deepest) = (
        landscape.stream_catchment_px2()? as f32,
        depth(terrain.kind.water()?, description),
    );
    let mut tracer = Tracer {
        flow,
        levels: &solved.levels,
        rivers,
        step: step(description, flow),
        least_px2,
        // Elevation data has false dams wherever a gorge is narrower than its samples.
        deepest_cut: if description.first_image().is_some() {
            0.08
        } else {
            0.012
        },
        laid: HashMap::new(),
    };
    let (detours, mut routes) = (Detours::new(landscape, flow, tracer.step), Vec::new());
    let troughs = description.those(|terrain| terrain.trough() > 0.0);
    // A river path that ends on dry land goes on as a stream.
    let mouths = rivers
        .routes()
        .filter(|river| !river.is_closed)
        .map(|river| match river.kind {
            RouteKind::River {
                is_reversed: true, ..
            } => river.stations[0],
            _ => river.stations[river.stations.len() - 1],
        });
    let mouths = mouths.filter_map(|mouth| Some((flow.node_at(mouth.at)?, Some(mouth))));
    for (spring, mouth) in mouths.chain(
        springs(flow, least_px2)
            .into_iter()
            .map(|node| (node, None)),
    ) {
        cancel.check()?;
        let Some(natural) = tracer.follow(spring, mouth) else {
            continue;
        };
        let course = detours.around(&natural, |node| {
            tracer
                .laid
                .get(&node)
                .filter(|own| own.node == node)
                .copied()
        });
        if course.len() < 2 {
            continue;
        }
        tracer.lay(&natural, &course);
        let stations: Vec<_> = course
            .iter()
            .map(|spot| {
                let ((x, y), mut own) = (spot.at.pixel(), station(spot, least_px2, description));
                // Water runs beneath a glacier.
                if troughs.contains(landscape.map.get(x, y)) {
                    (own.half_width_px, own.reach_px) = (0.0, 0.0);
                }
                own
            })
            .collect();
        let widest_px = stations
            .iter()
            .map(|own| own.half_width_px)
            .fold(0.0, f32::max);
        let width = widest_px * (description.cell_size_m / description.span.length_m()) as f32;
        let kind = RouteKind::River {
            depth: deepest.min(0.2 * width),
            is_reversed: false,
        };
        routes.push(Route::new(terrain.id, kind, stations, false, description));
    }
    Some(Routes(routes.into()))
}

/// The height that a slope of 1 gains from node to node.
fn step(description: &Description, flow: &FlowNetwork) -> f32 {
    (flow.sampling.spacing_px() * description.cell_size_m / description.span.length_m()) as f32
}

/// The first node of each stream. A larger stream's comes before those of its tributaries.
fn springs(flow: &FlowNetwork, least_px2: f32) -> Vec<usize> {
    let (areas, receivers) = (flow.catchments.cells(), flow.receivers.cells());
    let nodes = (0..areas.len())
        .filter(|node| areas[*node] >= least_px2 && receivers[*node] as usize != *node);
    let mut nodes: Vec<usize> = nodes.collect();
    nodes.sort_by(|a, b| areas[*a].total_cmp(&areas[*b]));
    // Going downstream, each node takes the spring of its largest donor.
    let (mut spring_of, mut sizes) = (HashMap::new(), HashMap::new());
    for node in nodes {
        let spring = spring_of.get(&node).copied().unwrap_or(node);
        spring_of.insert(receivers[node] as usize, spring);
        sizes.insert(spring, areas[node]);
    }
    let mut springs: Vec<_> = sizes.into_iter().collect();
    springs.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    springs.into_iter().map(|(spring, _)| spring).collect()
}

struct Tracer<'a> {
    flow: &'a FlowNetwork,
    levels: &'a Levels,
    rivers: &'a Network,
    step: f32,
    least_px2: f32,
    /// How deep a stream may cut to get out of a hollow.
    deepest_cut: f32,
    /// For each node that a stream has taken, where water that reaches that node joins it.
    laid: HashMap<usize, Spot>,
}

impl Tracer<'_> {
    /// The course over the land as drainage left it. Its last spot is on the water that it runs into.
    /// With a `source`, it springs from that end of a river path.
    fn follow(&self, spring: usize, source: Option<Station>) -> Option<Vec<Spot>> {
        let (mut course, mut node) = (Vec::<Spot>::new(), spring);
        let mouth = loop {
            let own = Spot::on(self.flow, node);
            let node_px = self.flow.sampling.spacing_px();
            let is_leaving = source.is_some_and(|end| {
                end.at.distance(own.at) < f64::from(end.half_width_px) + 2.0 * node_px
            });
            let river = self.rivers.meeting(own.at, node_px, |_| !is_leaving);
            let next = self.flow.receivers.cells()[node] as usize;
            if let Some(joined) = self.laid.get(&node) {
                break *joined;
            } else if let Some(level) = river {
                break Spot {
                    level,
                    at: self
                        .rivers
                        .nearest(own.at, self.flow.sampling.spacing_px())
                        .unwrap_or(own.at),
                    ..own
                };
            } else if next == node {
                break self.outlet(own);
            }
            course.push(own);
            node = next;
        };
        course.drain(..self.last_rim(&course, mouth.level));
        course.get(if source.is_some() {
            0
        } else {
            FEWEST_NODES - 1
        })?;
        course.push(Spot {
            area_px2: course.last()?.area_px2,
            ..mouth
        });
        if let Some(end) = source {
            let area_px2 = (2.0 * end.half_width_px / WIDTH)
                .powi(2)
                .min(self.least_px2);
            for spot in &mut course {
                spot.area_px2 = spot.area_px2.max(self.least_px2 + area_px2);
            }
            if course[0].node == spring {
                (course[0].at, course[0].level) = (end.at, end.height.min(course[0].level));
            }
        }
        self.wind(&mut course);
        Some(course)
    }

    /// Where a course leaves its last deep hollow, or else 0. Only a gorge or an embankment could carry water out of
    /// that, so the stream springs on its rim.
    fn last_rim(&self, course: &[Spot], mouth: f32) -> usize {
        let (mut rim, mut highest) = (course.len(), mouth);
        for (index, spot) in course.iter().enumerate().rev() {
            if spot.ground >= highest {
                (rim, highest) = (index, spot.ground);
            } else if spot.ground < (highest - self.deepest_cut).max(mouth - self.step.min(0.01)) {
                return rim;
            }
        }
        0
    }

    /// On the painted water of an outlet's node, which may be narrower than that.
    fn outlet(&self, own: Spot) -> Spot {
        let (x, y) = own.at.pixel();
        let around = Region::square(x, y, 1)
            .expanded(self.flow.sampling.spacing_px() as i32)
            .points();
        let wet = around
            .filter_map(|(x, y)| Some((Point::new(x.into(), y.into()), self.levels.at(x, y)?)));
        let nearest = wet.min_by(|a, b| a.0.distance(own.at).total_cmp(&b.0.distance(own.at)));
        nearest
            .filter(|_| self.flow.is_wet.cells()[own.node])
            .map_or(own, |(at, level)| Spot { at, level, ..own })
    }

    /// Rounds the grid's steps off a course, and lets it meander where it is nearly level.
    fn wind(&self, course: &mut [Spot]) {
        Spot::round_off(course);
        let (straight, last) = (course.to_vec(), course.len() - 1);
        let (mut phase, mut pace) = (0.0, 1.0);
        for (index, spot) in course.iter_mut().enumerate().take(last).skip(1) {
            let [before, after] =
                [index.saturating_sub(4), (index + 4).min(last)].map(|index| straight[index]);
            let (run_px, node_px) = (
                before.at.distance(after.at).max(1e-6),
                self.flow.sampling.spacing_px(),
            );
            let slope =
                (before.ground - after.ground).abs() / self.step * (node_px / run_px) as f32;
            // Bends are about twelve widths long, and no two are alike.
            let length_px = (f64::from(12.0 * WIDTH * spot.area_px2.sqrt())).max(10.0 * node_px);
            pace = 0.8 * pace + 0.2 * (1.0 + 2.2 * f64::from(signed(scramble(spot.node as u64))));
            phase += pace * std::f64::consts::TAU * node_px / length_px;
            let freedom = (1.0 - saturation((slope / 0.035).powi(2)))
                * smoothstep(index.min(last - index) as f32 / 6.0);
            let swing = 0.12 * length_px / run_px;
            let aside = |share: f64| {
                Point::new(
                    spot.at.x + (before.at.y - after.at.y) * swing * share,
                    spot.at.y + (after.at.x - before.at.x) * swing * share,
                )
            };
            // It swings only over level ground, or it would cut into a valley's sides or perch on a slope.
            let rise = [-1.0, 1.0]
                .into_iter()
                .filter_map(|side| self.flow.node_at(aside(side)))
                .map(|node| (self.flow.heights.cells()[node] - spot.ground).abs())
                .fold(0.0, f32::max);
            let across = rise / self.step * (node_px / (0.12 * length_px)) as f32;
            let room = 1.0 - saturation((across / 0.15).powi(2));
            spot.at = aside(f64::from(freedom * room) * libm::sin(phase));
        }
    }

    fn lay(&mut self, natural: &[Spot], course: &[Spot]) {
        let on_course: HashMap<_, _> = course.iter().map(|spot| (spot.node, *spot)).collect();
        // What was to join a stretch that a detour has left, joins below it.
        let mut below = course[course.len() - 1];
        let first = natural
            .iter()
            .position(|spot| on_course.contains_key(&spot.node))
            .unwrap_or(0);
        for spot in natural[first..natural.len() - 1].iter().rev() {
            below = on_course.get(&spot.node).copied().unwrap_or(below);
            self.laid.insert(spot.node, below);
        }
        self.laid.extend(
            course[..course.len() - 1]
                .iter()
                .map(|spot| (spot.node, *spot)),
        );
    }
}

fn station(spot: &Spot, least_px2: f32, description: &Description) -> Station {
    let height_px = (description.span.length_m() / description.cell_size_m) as f32;
    let half_width_px = 0.5 * WIDTH * (spot.area_px2 - 0.85 * least_px2).max(0.0).sqrt();
    let cut_px = (spot.ground - spot.level).abs() * height_px;
    Station {
        at: spot.at,
        height: spot.level,
        ground: spot.ground,
        half_width_px,
        tilt: 0.0,
        reach_px: (1.5 + 2.0 * cut_px / VALLEY_SLOPE as f32).min(60.0),
        bend: 1.0,
        crossing: None,
        overrides_hold: false,
        fault: None,
    }
}
