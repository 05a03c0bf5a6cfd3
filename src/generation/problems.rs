//! What the author asked for that the land cannot give.

use super::levels::lake_search_px;
use super::solution::Solution;
use crate::foundation::Region;
use crate::model::{Landscape, Point, Streams};

/// One sentence for each. It runs the whole-map passes only if there are paths, lake levels or held ground.
pub fn problems(solution: &Solution) -> Vec<String> {
    let (landscape, mut problems) = (&solution.landscape, Vec::new());
    let description = &landscape.description;
    let place = |at: Point| format!("pixel {:.0}, {:.0}", at.x, at.y);
    let span = description.span;
    let is_outside = |metres: f64| metres < span.min_m - 0.005 || metres > span.max_m + 0.005;
    let range = format!(
        "outside the world's heights, {} to {} m, and is cut off there",
        span.min_m, span.max_m
    );
    problems.extend(
        held_where(landscape, |_, metres| is_outside(metres)).map(|(at, metres)| {
            format!(
                "the ground at {} is held at {metres:.2} m, which is {range}",
                place(at)
            )
        }),
    );
    let is_below_water = |(x, y): (i32, i32), metres: f64| {
        let levels = &solution.solved().levels;
        let beside = levels.near((x, y), 1).filter(|_| levels.at(x, y).is_none());
        beside.is_some_and(|level| landscape.metres(level) > metres + 0.1)
    };
    problems.extend(held_where(landscape, is_below_water).map(|(at, metres)| {
        format!("the ground at {} is held at {metres:.2} m, below the water beside it, which has no lower outlet", place(at))
    }));
    for (index, path) in description.paths.iter().enumerate() {
        let given = path
            .points
            .iter()
            .filter_map(|point| Some((point.at, point.height_m?)));
        for (at, metres) in given.filter(|(_, metres)| is_outside(*metres)).take(1) {
            problems.push(format!(
                "{} is at {metres} m at {}, which is {range}",
                path.title(index),
                place(at)
            ));
        }
        let route = &solution.solved().routes.0[index];
        let distances = route.distances_px();
        for (segments, fault) in route.stretches(|station| station.fault) {
            let [from, to] = [segments.start, segments.end].map(|end| {
                format!(
                    "{:.0} m ({})",
                    distances[end] * description.cell_size_m,
                    place(route.stations[end].at)
                )
            });
            problems.push(format!(
                "{} {} from {from} to {to} along it",
                path.title(index),
                fault.words()
            ));
        }
    }
    let least_km2 =
        Streams::least_catchment_px2(landscape.size()) * description.cell_size_m.powi(2) / 1e6;
    if let Some(streams) = description
        .streams
        .as_ref()
        .filter(|streams| streams.catchment_km2 < 0.99 * least_km2)
    {
        problems.push(format!("a catchment of {} km² is too small for this map, so streams start at {least_km2:.6} km²", streams.catchment_km2));
    }
    for lake in &description.lakes {
        let (at, level_m) = (place(lake.at), lake.level_m);
        let found = solution
            .solved()
            .levels
            .near(lake.at.pixel(), lake_search_px(description));
        match found.map(|level| landscape.metres(level)) {
            None => problems.push(format!("there is no lake at {at}, so its level of {level_m} m has no effect")),
            Some(found_m) if (found_m - level_m).abs() > 0.005 + 1e-6 * span.length_m() => problems.push(format!(
                "the water at {at} lies at {found_m:.2} m, and not at {level_m} m: a lake takes the level of a sea that it joins, \
                 stays below held ground on its shore, and needs a bleed to stand above the land"
            )),
            Some(_) => {}
        }
    }
    problems
}

/// The first fully held pixel whose height passes `test`.
fn held_where(
    landscape: &Landscape,
    test: impl Fn((i32, i32), f64) -> bool,
) -> Option<(Point, f64)> {
    let mut pixels = landscape.sculpt.touched().flat_map(Region::points);
    pixels.find_map(|(x, y)| {
        let metres = landscape
            .sculpt
            .get(x, y)
            .fixed_m()
            .filter(|metres| test((x, y), *metres))?;
        Some((Point::new(x.into(), y.into()), metres))
    })
}
