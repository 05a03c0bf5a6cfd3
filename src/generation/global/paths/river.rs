//! The surface of a river path, which never rises on its way to its outlet.

use super::course::{Course, Site};
use super::network::Network;
use crate::foundation::profile::averaged;
use crate::generation::levels::depth;
use crate::generation::routes::{Fault, Route, RouteKind};

/// The width at its source, as a share of that at its mouth, unless any point has a width.
const SOURCE_WIDTH: f64 = 0.35;

/// The rivers among `courses`, those with the lowest mouth first, so that a tributary finds its river.
pub fn order(courses: &[Course]) -> Vec<usize> {
    let lowest_m = |course: &Course| {
        let ends = [&course.sites[0], &course.sites[course.sites.len() - 1]];
        let [first, last] =
            ends.map(|site| site.water_m.or(site.given_m).unwrap_or(site.grounds_m[1]));
        first.min(last)
    };
    let mut rivers: Vec<_> = (0..courses.len())
        .filter(|index| courses[*index].is_river())
        .collect();
    rivers.sort_by(|a, b| lowest_m(&courses[*a]).total_cmp(&lowest_m(&courses[*b])));
    rivers
}

pub fn solve(course: &Course, network: &Network) -> Route {
    let (description, mut sites) = (course.description, course.sites.clone());
    let water = course.terrain.kind.water();
    let step_px = |index: usize| {
        (course.distances_m[index] - course.distances_m[index.saturating_sub(1)])
            / description.cell_size_m
    };
    for (index, site) in sites.iter_mut().enumerate() {
        let is_river = |kind| matches!(kind, RouteKind::River { .. });
        let joined = network.meeting(
            site.on.at,
            site.half_width_px + 0.5 * step_px(index),
            is_river,
        );
        site.water_m = site
            .water_m
            .or(joined.map(|level| description.span.metres(level.into())));
        site.tilt = 0.0;
    }
    let is_reversed = flows_backwards(&sites);
    let (mut distances, length_m) = (
        course.distances_m.clone(),
        course.distances_m[sites.len() - 1],
    );
    if is_reversed {
        sites.reverse();
        distances = distances
            .iter()
            .rev()
            .map(|metres| length_m - metres)
            .collect();
    }
    if !course.path.is_closed
        && course
            .path
            .points
            .iter()
            .all(|point| point.width_m.is_none())
    {
        for (site, metres) in sites.iter_mut().zip(&distances) {
            site.half_width_px *= SOURCE_WIDTH + (1.0 - SOURCE_WIDTH) * metres / length_m.max(1e-9);
        }
    }
    let sunk_m = water.map_or(0.0, |water| {
        (0.5 * water.depth_m).min(0.15 * course.path.width_m)
    });
    let radius_m = (3.0 * course.path.width_m).max(4.0 * description.cell_size_m);
    let mut levels = levels(&sites, &distances, sunk_m, radius_m);
    if course.path.is_closed {
        // Water in a ring has nowhere to run.
        let lowest = levels[levels.len() - 1];
        levels.fill(lowest);
    }
    let station = |(site, level_m): (&Site, f64)| {
        let mut station = course.station(site, level_m.max(description.span.min_m));
        station.fault = site
            .given_m
            .filter(|given| (given - level_m).abs() > 0.005)
            .map(|_| Fault::Uphill);
        // A valley's sides are gentler than a road's.
        station.reach_px = (1.5 * station.reach_px).min(200.0);
        station
    };
    let mut stations: Vec<_> = sites.iter().zip(levels).map(station).collect();
    if is_reversed {
        stations.reverse();
    }
    // A fault belongs to the segment that starts at its station, and the last station starts none.
    let last = stations.len() - 1;
    stations[last - 1].fault = stations[last - 1].fault.or(stations[last].fault);
    let depth = water.map_or(0.0, |water| depth(water, description));
    Route::new(
        course.terrain.id,
        RouteKind::River { depth, is_reversed },
        stations,
        course.path.is_closed,
        description,
    )
}

/// It flows towards its lower end, unless two or more given heights say otherwise.
fn flows_backwards(sites: &[Site]) -> bool {
    let mut given = sites.iter().filter_map(|site| site.given_m);
    if let Some((first, last)) = given.next().zip(given.next_back())
        && first.total_cmp(&last).is_ne()
    {
        return first < last;
    }
    let [first, last] = [&sites[0], &sites[sites.len() - 1]]
        .map(|site| site.water_m.or(site.given_m).unwrap_or(site.grounds_m[1]));
    first < last
}

/// `sites` run downstream.
fn levels(sites: &[Site], distances: &[f64], sunk_m: f64, radius_m: f64) -> Vec<f64> {
    let lowest_so_far = |value: &dyn Fn(&Site) -> f64| {
        let lower = |lowest: &mut f64, site| {
            Some(*{
                *lowest = lowest.min(value(site));
                lowest
            })
        };
        sites.iter().scan(f64::MAX, lower).collect::<Vec<_>>()
    };
    // It meets other water and given heights exactly, and cannot climb again once it has.
    let fixed = |site: &Site| site.water_m.or(site.given_m);
    let ceilings = lowest_so_far(&|site| fixed(site).or(site.held_bank_m).unwrap_or(f64::MAX));
    let mut floors = vec![f64::MIN; sites.len() + 1];
    for index in (0..sites.len()).rev() {
        floors[index] =
            floors[index + 1].max(fixed(&sites[index]).map_or(f64::MIN, |_| ceilings[index]));
    }
    let ground = |site: &Site| {
        site.water_m
            .unwrap_or(site.grounds_m.into_iter().fold(f64::MAX, f64::min) - sunk_m)
    };
    let mut levels = lowest_so_far(&ground);
    for round in 0..3 {
        if round > 0 {
            levels = averaged(&levels, distances, radius_m);
        }
        let mut lowest = f64::MAX;
        for ((level, floor), ceiling) in levels.iter_mut().zip(&floors).zip(&ceilings) {
            lowest = level.min(lowest).min(*ceiling).max(*floor);
            *level = lowest;
        }
    }
    levels
}
