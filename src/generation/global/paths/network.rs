//! The routes that are solved so far, indexed so that the next can find where it meets them.

use std::collections::HashMap;

use crate::foundation::Region;
use crate::generation::routes::{Route, RouteKind, Routes};
use crate::model::Point;

/// The side of a bucket, in map pixels.
const SIDE: i32 = 8;

pub struct Network {
    /// Paths meet only on the map.
    map: Region,
    routes: Vec<Option<Route>>,
    /// The indices of a route and of one of its segments, for each bucket that its surface touches.
    buckets: HashMap<(i32, i32), Vec<(u32, u32)>>,
}

impl Network {
    pub fn new(count: usize, map: Region) -> Self {
        Self {
            map,
            routes: std::iter::repeat_with(|| None).take(count).collect(),
            buckets: HashMap::new(),
        }
    }

    pub fn add(&mut self, index: usize, route: Route) {
        for (segment, pair) in (0..).zip(route.stations.windows(2)) {
            let [from, to] =
                [&pair[0], &pair[1]].map(|end| end.at.surroundings(end.half_width_px.into()));
            for place in from
                .union(to)
                .expanded(-1)
                .intersection(self.map)
                .squares(SIDE)
                .points()
            {
                self.buckets
                    .entry(place)
                    .or_default()
                    .push((index as u32, segment));
            }
        }
        self.routes[index] = Some(route);
    }

    /// The height of the nearest route of a kind that passes `test`, if its edge is within `radius_px` of a point.
    pub fn meeting(
        &self,
        point: Point,
        radius_px: f64,
        test: impl Fn(RouteKind) -> bool,
    ) -> Option<f32> {
        let places = point
            .surroundings(radius_px)
            .expanded(-1)
            .intersection(self.map)
            .squares(SIDE)
            .points();
        let near = places
            .filter_map(|place| self.buckets.get(&place))
            .flatten();
        let found = near.filter_map(|&(route, segment)| {
            let route = self.routes[route as usize]
                .as_ref()
                .filter(|route| test(route.kind))?;
            let [from, to] = [0, 1].map(|end| &route.stations[segment as usize + end]);
            let apart_px =
                point.distance_to_segment([from.at, to.at]) - f64::from(from.half_width_px);
            (apart_px <= radius_px).then_some((apart_px, from, to))
        });
        let (_, from, to) = found.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(from.surface_at(to, point))
    }

    pub fn into_routes(self) -> Routes {
        Routes(self.routes.into_iter().flatten().collect())
    }
}
