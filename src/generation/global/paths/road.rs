//! The heights of a road: as near to the ground as its grade limit, its given heights and the water allow.

use std::collections::HashMap;

use super::course::{Course, Site};
use super::network::Network;
use crate::foundation::curve::smoothstep;
use crate::foundation::profile::{averaged, fit_within, spread_ceilings, spread_floors};
use crate::generation::routes::{Fault, Route, RouteKind, SIDE_SLOPE, Station};
use crate::model::{Crossing, Path, Point};

/// Where it can, a road keeps this far within its limit, so that a coarse export of it still does.
const AIM: f64 = 0.96;
const FORD_DEPTH_M: f64 = 0.3;
/// At the map's resolution, another path's bed or bank can shape the samples this far beyond its edge.
const BED_MARGIN_PX: f64 = 3.0;
/// A road with no limit is taken to have this one, in percent.
const STEEPEST: f64 = 1e4;

/// The roads among `courses`. Those that are least free come first, so that the others adapt to them.
pub fn order(courses: &[Course]) -> Vec<usize> {
    let mut roads: Vec<_> = (0..courses.len())
        .filter(|index| !courses[*index].is_river())
        .collect();
    roads.sort_by_key(|index| rank(courses[*index].path));
    roads
}

fn rank(path: &Path) -> u8 {
    let has_no_height = path.points.iter().all(|point| point.height_m.is_none());
    2 * u8::from(has_no_height) + u8::from(path.max_grade_percent.is_none())
}

pub fn solve(course: &Course, network: &Network) -> Route {
    let path = course.path;
    let is_shaped = path
        .points
        .iter()
        .any(|point| point.height_m.is_some() || point.bank_degrees != 0.0);
    if course.terrain.kind.follow_px().is_none() && path.max_grade_percent.is_none() && !is_shaped {
        let station = |site: &Site| Station {
            reach_px: 0.0,
            ..course.station(site, site.grounds_m[1])
        };
        return Route::new(
            course.terrain.id,
            RouteKind::Strip,
            course.sites.iter().map(station).collect(),
            path.is_closed,
            course.description,
        );
    }
    let mut road = Road::new(course, network);
    let mut heights = road.heights();
    if road.pin_own_crossings(&heights) {
        heights = road.heights();
    }
    Route::new(
        course.terrain.id,
        RouteKind::Road,
        road.stations(&heights),
        path.is_closed,
        course.description,
    )
    .ranked(rank(path))
}

/// Heights are in metres.
struct Road<'a> {
    course: &'a Course<'a>,
    /// With the water of river paths added.
    sites: Vec<Site>,
    /// The heights that it must have.
    pins: Vec<Option<f64>>,
    /// For each span, whether a given height at one of its ends differs from held ground there.
    overrides_hold: Vec<bool>,
}

impl<'a> Road<'a> {
    fn new(course: &'a Course, network: &Network) -> Self {
        let (description, mut sites, last) = (
            course.description,
            course.sites.clone(),
            course.sites.len() - 1,
        );
        let metres = |height: f32| description.span.metres(height.into());
        let mut overrides_hold = vec![false; course.path.span_count()];
        for (index, site) in sites.iter().enumerate() {
            if site
                .given_m
                .zip(site.held_m)
                .is_some_and(|(given, held)| (given - held).abs() > 0.005)
            {
                overrides_hold[site.on.span] = true;
                overrides_hold[sites[(index + 1).min(last)].on.span] = true;
            }
        }
        let held = |index: usize| {
            course.sites[index]
                .held_m
                .filter(|_| !overrides_hold[course.sites[index].on.span])
        };
        let (mut pins, junctions) = (Vec::new(), junctions(course, network));
        for (index, site) in sites.iter_mut().enumerate() {
            let (before, after) = (index.saturating_sub(1), (index + 1).min(last));
            let half_step_px = course.half_step_px(index);
            let river = |radius_px| {
                network
                    .meeting(site.on.at, radius_px, |kind| {
                        matches!(kind, RouteKind::River { .. })
                    })
                    .map(metres)
            };
            // A new seed moves the streams, and must not open a gap in the road. So they go through culverts.
            if site.crossing == Crossing::Bridge
                && site.water_m.is_none()
                && !network.has_river(site.on.at, half_step_px)
            {
                site.crossing = Crossing::Causeway;
            }
            site.water_m = site.water_m.or_else(|| river(half_step_px));
            site.shore_m = site
                .shore_m
                .or(site.water_m)
                .or_else(|| river(site.half_width_px + BED_MARGIN_PX));
            let ford = site
                .water_m
                .filter(|_| course.path.crossing == Crossing::Ford)
                .map(|level| level - FORD_DEPTH_M);
            // It is level for one more segment outside held ground, whose edge lies somewhere along that.
            let on_held = held(index).or(held(before)).or(held(after));
            pins.push(
                site.given_m
                    .or(on_held)
                    .or(junctions[index].map(metres))
                    .or(ford),
            );
        }
        Self {
            course,
            sites,
            pins,
            overrides_hold,
        }
    }

    fn grade(&self) -> f64 {
        self.course.path.max_grade_percent.unwrap_or(STEEPEST) / 100.0
    }

    /// The most that each segment may rise. Between two pins that are too far apart in height, that is what they need.
    fn rises(&self) -> Vec<f64> {
        let steps: Vec<f64> = self.course.steps_m().collect();
        let mut rises: Vec<f64> = steps.iter().map(|metres| metres * self.grade()).collect();
        let mut pinned: Vec<_> = self
            .pins
            .iter()
            .enumerate()
            .filter_map(|(index, pin)| Some((index, (*pin)?)))
            .collect();
        if let Some(&(first, height)) = pinned.first().filter(|_| self.course.path.is_closed) {
            pinned.push((first + steps.len(), height));
        }
        for pair in pinned.windows(2) {
            let segments = || (pair[0].0..pair[1].0).map(|index| index % steps.len());
            let needed = (pair[1].1 - pair[0].1).abs()
                / segments().map(|index| steps[index]).sum::<f64>().max(1e-9);
            if needed > self.grade() {
                segments().for_each(|index| rises[index] = steps[index] * needed);
            }
        }
        rises
    }

    /// The lowest that a site may be, for the water there.
    fn clear_of_water(&self, site: &Site) -> Option<f64> {
        let width_m = 2.0 * site.half_width_px * self.course.description.cell_size_m;
        let clearance_m = match (site.water_m, site.crossing) {
            (_, Crossing::Ford) => return None,
            (Some(_), Crossing::Bridge) => (0.5 * width_m).clamp(1.0, 8.0),
            (Some(_), Crossing::Causeway) => 0.8,
            (None, _) => 0.3,
        };
        Some(site.shore_m? + clearance_m + (site.tilt * width_m / 2.0).abs())
    }

    /// The height that each site would like: the ground, bent to pass through the given heights.
    fn targets(&self) -> Vec<f64> {
        let (path, description) = (self.course.path, self.course.description);
        let ground = |site: &Site| {
            let dry = site.grounds_m.iter().sum::<f64>() / 3.0;
            site.water_m
                .map_or(dry, |level| self.clear_of_water(site).unwrap_or(level))
        };
        let radius_m = (2.0 * path.width_m).max(2.0 * description.cell_size_m);
        let mut targets =
            self.smoothed(&self.sites.iter().map(ground).collect::<Vec<_>>(), radius_m);
        let (natural, mut start) = (targets.clone(), 0);
        for end in (1..self.sites.len()).filter(|index| self.sites[*index].on.share >= 1.0) {
            let given = [start, end].map(|index| self.sites[index].given_m);
            let distances = &self.course.distances_m;
            for index in start..=end {
                let share = (distances[index] - distances[start])
                    / (distances[end] - distances[start]).max(1e-9);
                targets[index] = match given {
                    [Some(from), Some(to)] => from + (to - from) * share,
                    [Some(from), None] => natural[index] + (from - natural[start]) * (1.0 - share),
                    [None, Some(to)] => natural[index] + (to - natural[end]) * share,
                    [None, None] => natural[index],
                };
            }
            start = end;
        }
        targets
    }

    /// Runs `work` on some heights and their distances. A loop is laid out three times, so that its joint is like any other place.
    fn along(&self, heights: &[f64], work: impl Fn(&[f64], &[f64]) -> Vec<f64>) -> Vec<f64> {
        let (distances, last) = (&self.course.distances_m, heights.len() - 1);
        if !self.course.path.is_closed {
            return work(heights, distances);
        }
        let laps = |index: usize| {
            (
                heights[index % last],
                distances[index % last] + (index / last) as f64 * distances[last],
            )
        };
        let (heights, distances): (Vec<_>, Vec<_>) = (0..=3 * last).map(laps).unzip();
        work(&heights, &distances)[last..=2 * last].to_vec()
    }

    fn smoothed(&self, heights: &[f64], radius_m: f64) -> Vec<f64> {
        self.along(heights, |heights, distances| {
            averaged(heights, distances, radius_m)
        })
    }

    /// The lowest and the highest height at each site that keeps every pin within reach.
    fn bounds(&self, pins: &[Option<f64>], rises: &[f64]) -> [Vec<f64>; 2] {
        let (span, is_loop) = (self.course.description.span, self.course.path.is_closed);
        let mut ceilings: Vec<_> = pins.iter().map(|pin| pin.unwrap_or(span.max_m)).collect();
        spread_ceilings(&mut ceilings, rises, is_loop);
        let floor = |((site, pin), ceiling): ((&Site, &Option<f64>), &f64)| {
            pin.or(self.clear_of_water(site))
                .unwrap_or(span.min_m)
                .min(*ceiling)
        };
        let mut floors: Vec<_> = self
            .sites
            .iter()
            .zip(pins)
            .zip(&ceilings)
            .map(floor)
            .collect();
        spread_floors(&mut floors, rises, is_loop);
        [floors, ceilings]
    }

    fn heights(&self) -> Vec<f64> {
        let (rises, description) = (self.rises(), self.course.description);
        let clamp = |heights: &mut [f64], [floors, ceilings]: &[Vec<f64>; 2]| {
            for ((height, floor), ceiling) in heights.iter_mut().zip(floors).zip(ceilings) {
                *height = height.min(*ceiling).max(*floor);
            }
        };
        let aimed: Vec<_> = rises.iter().map(|rise| AIM * rise).collect();
        let (gentle, bounds) = (
            self.bounds(&self.pins, &aimed),
            self.bounds(&self.pins, &rises),
        );
        let mut heights = self.targets();
        // A junction or a site bends the road over some way, and not in one segment.
        let lead_in: Vec<_> = self.course.steps_m().map(|metres| 0.08 * metres).collect();
        let misses: Vec<_> = self
            .pins
            .iter()
            .zip(&heights)
            .map(|(pin, own)| pin.map_or(0.0, |pin| pin - own))
            .collect();
        let [mut up, mut down] = [f64::max, f64::min].map(|pick| {
            misses
                .iter()
                .map(|miss| pick(*miss, 0.0))
                .collect::<Vec<_>>()
        });
        spread_floors(&mut up, &lead_in, self.course.path.is_closed);
        spread_ceilings(&mut down, &lead_in, self.course.path.is_closed);
        for ((height, up), down) in heights.iter_mut().zip(up).zip(down) {
            *height += up + down;
        }
        clamp(&mut heights, &gentle);
        if self.course.path.max_grade_percent.is_some() {
            heights = self.along(&heights, |targets, distances| {
                let rises: Vec<_> = distances
                    .windows(2)
                    .map(|pair| (pair[1] - pair[0]) * AIM * self.grade())
                    .collect();
                let weight = |index: usize| {
                    (distances[(index + 1).min(rises.len())] - distances[index.saturating_sub(1)])
                        .max(1e-6)
                };
                fit_within(
                    targets,
                    &(0..targets.len()).map(weight).collect::<Vec<_>>(),
                    &rises,
                )
            });
        }
        let radius_m = 2.5 * self.course.path.width_m.max(description.cell_size_m);
        heights = self.through_pins(self.smoothed(&heights, radius_m), 3.0 * radius_m, &aimed);
        clamp(&mut heights, &gentle);
        clamp(&mut heights, &bounds);
        if self.course.path.is_closed {
            let (mut pins, last) = (self.pins.clone(), heights.len() - 1);
            (pins[0], pins[last]) = (Some(heights[0]), Some(heights[0]));
            clamp(&mut heights, &self.bounds(&pins, &rises));
        }
        heights
    }

    /// Eases `heights` onto the pins over `radius_m`, since clamping alone would leave a bump at each.
    fn through_pins(&self, mut heights: Vec<f64>, radius_m: f64, rises: &[f64]) -> Vec<f64> {
        let misses: Vec<_> = self
            .pins
            .iter()
            .zip(&heights)
            .map(|(pin, own)| pin.map_or(f64::NAN, |pin| pin - own))
            .collect();
        let corrections = self.along(&misses, |misses, distances| {
            let pinned: Vec<_> = (0..misses.len())
                .filter(|index| !misses[*index].is_nan())
                .collect();
            let correction = |index: usize| {
                let next = pinned.partition_point(|pin| *pin <= index);
                let around = [next.wrapping_sub(1), next].map(|pin| pinned.get(pin).copied());
                let gap_m = around[0]
                    .zip(around[1])
                    .map_or(radius_m, |(from, to)| distances[to] - distances[from]);
                let faded = |pin: usize| {
                    let share =
                        (distances[pin] - distances[index]).abs() / gap_m.min(radius_m).max(1e-9);
                    misses[pin] * f64::from(1.0 - smoothstep(share as f32))
                };
                around.into_iter().flatten().map(faded).sum()
            };
            (0..misses.len()).map(correction).collect()
        });
        heights
            .iter_mut()
            .zip(corrections)
            .for_each(|(height, by)| *height += by);
        // The mean of the two envelopes keeps within `rises`, and is the same line where that already did.
        let (mut upper, is_loop) = (heights.clone(), self.course.path.is_closed);
        spread_floors(&mut upper, rises, is_loop);
        spread_ceilings(&mut heights, rises, is_loop);
        heights
            .into_iter()
            .zip(upper)
            .map(|(low, high)| low.midpoint(high))
            .collect()
    }

    /// Where it crosses itself, pins both ways to one height. Returns whether it does anywhere.
    fn pin_own_crossings(&mut self, heights: &[f64]) -> bool {
        let ends = |index: usize| [index, index + 1].map(|end| self.sites[end].on.at);
        let side_px = 4 + self
            .course
            .steps_m()
            .fold(0.0, f64::max)
            .div_euclid(self.course.description.cell_size_m) as i32;
        let (mut buckets, mut crossings) = (HashMap::<_, Vec<usize>>::new(), Vec::new());
        for index in 0..heights.len() - 1 {
            let [from, to] = ends(index).map(|end| end.surroundings(0.0).expanded(-2));
            for place in from.union(to).squares(side_px).points() {
                let earlier = buckets.entry(place).or_default();
                crossings.extend(
                    earlier
                        .iter()
                        .filter(|other| cross(ends(**other), ends(index)))
                        .map(|other| [*other, index]),
                );
                earlier.push(index);
            }
        }
        for [a, b] in &crossings {
            let around = [*a, a + 1, *b, b + 1];
            let pinned = around.iter().find_map(|index| self.pins[*index]);
            for index in around {
                self.pins[index].get_or_insert(pinned.unwrap_or(heights[*a].midpoint(heights[*b])));
            }
        }
        !crossings.is_empty()
    }

    fn stations(&self, heights: &[f64]) -> Vec<Station> {
        let (course, last) = (self.course, heights.len() - 1);
        let mut stations: Vec<_> = self
            .sites
            .iter()
            .zip(heights)
            .map(|(site, height)| course.station(site, *height))
            .collect();
        let is_crossing =
            |site: &Site| site.water_m.is_some() && site.crossing == course.path.crossing;
        let mut is_over_water: Vec<_> = self.sites.iter().map(is_crossing).collect();
        if course.path.crossing == Crossing::Bridge {
            self.extend_bridges(&mut is_over_water, heights);
        }
        for (index, step_m) in course.steps_m().enumerate() {
            let (station, next) = (&mut stations[index], (index + 1).min(last));
            let culvert = self.sites[index..=next]
                .iter()
                .find(|site| site.water_m.is_some());
            station.crossing = (is_over_water[index] || is_over_water[next])
                .then_some(course.path.crossing)
                .or(culvert.map(|site| site.crossing));
            station.overrides_hold = self.overrides_hold[self.sites[next].on.span];
            let is_drowned = |end: usize| {
                course.path.crossing != Crossing::Ford
                    && self.sites[end]
                        .shore_m
                        .is_some_and(|level| heights[end] < level - 0.005)
            };
            if (heights[next] - heights[index]).abs() > self.grade() * step_m * 1.001 + 1e-6 {
                station.fault = Some(Fault::TooSteep);
            } else if is_drowned(index) || is_drowned(next) {
                station.fault = Some(Fault::BelowWater);
            }
        }
        stations
    }

    /// Carries each bridge on over dry land for as long as an embankment there would spill into the water.
    fn extend_bridges(&self, is_bridged: &mut [bool], heights: &[f64]) {
        let distances = &self.course.distances_m;
        let forwards: Vec<_> = (0..heights.len()).collect();
        for order in [forwards.iter().rev().copied().collect(), forwards] {
            let mut shore_m = None;
            for index in order {
                let site = &self.sites[index];
                if site.water_m.is_some() && site.crossing == Crossing::Bridge {
                    shore_m = Some(distances[index]);
                } else if let Some(from_m) = shore_m {
                    let spills = heights[index] - site.grounds_m[1]
                        > SIDE_SLOPE * (distances[index] - from_m).abs();
                    is_bridged[index] |= spills;
                    shore_m = shore_m.filter(|_| spills);
                }
            }
        }
    }
}

/// For each site, the height of a road that it meets. It stays at that for as long as it is beside that road's bed.
fn junctions(course: &Course, network: &Network) -> Vec<Option<f32>> {
    let within = |index: usize, margin_px: f64| {
        let site = &course.sites[index];
        let radius_px = course.half_step_px(index) + 0.5 * site.half_width_px + margin_px;
        network.meeting(site.on.at, radius_px, |kind| kind == RouteKind::Road)
    };
    let mut heights: Vec<_> = (0..course.sites.len())
        .map(|index| within(index, BED_MARGIN_PX))
        .collect();
    let mut start = 0;
    for run in heights.chunk_by_mut(|a, b| a.is_some() == b.is_some()) {
        if run[0].is_some() && (start..start + run.len()).all(|index| within(index, 0.0).is_none())
        {
            run.fill(None);
        }
        start += run.len();
    }
    heights
}

/// Whether two segments cross, other than at their ends.
fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let side = |from: Point, to: Point, at: Point| {
        (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x)
    };
    side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0
}
