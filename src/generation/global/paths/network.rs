//! The routes that are solved so far, indexed so that the next can find where it meets them.

use std::collections::HashMap;

use crate::foundation::Region;
use crate::generation::routes::{Route, RouteKind, Routes, Station};
use crate::model::Point;

/// The side of a bucket, in map pixels.
const SIDE: i32 = 8;

pub struct Network {
    /// Paths meet only on the map.
    map: Region,
    routes: Vec<Option<Route>>,
    /// Their indices follow those of `routes`.
    streams: Routes,
    /// The indices of a route and of one of its segments, for each bucket that its surface touches.
    buckets: HashMap<(i32, i32), Vec<(u32, u32)>>,
}

impl Network {
    pub fn new(count: usize, map: Region) -> Self {
        Self {
            map,
            routes: std::iter::repeat_with(|| None).take(count).collect(),
            streams: Routes::default(),
            buckets: HashMap::new(),
        }
    }

    pub fn add(&mut self, index: usize, route: Route) {
        self.index(index, &route);
        self.routes[index] = Some(route);
    }

    pub fn add_streams(&mut self, streams: &Routes) {
        for (index, stream) in (self.routes.len()..).zip(streams.0.iter()) {
            self.index(index, stream);
        }
        self.streams = streams.clone();
    }

    /// The paths so far.
    pub fn routes(&self) -> impl Iterator<Item = &Route> {
        self.routes.iter().flatten()
    }

    fn index(&mut self, index: usize, route: &Route) {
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
    }

    /// The height of the nearest route of a kind that passes `test`, if its edge is within `radius_px` of a point.
    pub fn meeting(
        &self,
        point: Point,
        radius_px: f64,
        test: impl Fn(RouteKind) -> bool,
    ) -> Option<f32> {
        let [from, to] = self.segment(point, radius_px, |_, kind| test(kind))?;
        Some(from.surface_at(to, point))
    }

    /// Whether there is a river path within `radius_px` of a point. Streams do not count.
    pub fn has_river(&self, point: Point, radius_px: f64) -> bool {
        let is_river =
            |index, kind| index < self.routes.len() && matches!(kind, RouteKind::River { .. });
        self.segment(point, radius_px, is_river).is_some()
    }

    /// The nearest point on the middle of any route, if its edge is within `radius_px` of a point.
    pub fn nearest(&self, point: Point, radius_px: f64) -> Option<Point> {
        let ends = self
            .segment(point, radius_px, |_, _| true)?
            .map(|end| end.at);
        Some(ends[0].towards(ends[1], point.share_along(ends)))
    }

    /// The nearest segment of a route whose index and kind pass `test`.
    fn segment(
        &self,
        point: Point,
        radius_px: f64,
        test: impl Fn(usize, RouteKind) -> bool,
    ) -> Option<[&Station; 2]> {
        let places = point
            .surroundings(radius_px)
            .expanded(-1)
            .intersection(self.map)
            .squares(SIDE)
            .points();
        let near = places
            .filter_map(|place| self.buckets.get(&place))
            .flatten();
        let found = near.filter_map(|&(index, segment)| {
            let route = match self.routes.get(index as usize) {
                Some(path) => path.as_ref(),
                None => self.streams.0.get(index as usize - self.routes.len()),
            };
            let route = route.filter(|route| test(index as usize, route.kind))?;
            let [from, to] = [0, 1].map(|end| &route.stations[segment as usize + end]);
            let apart_px =
                point.distance_to_segment([from.at, to.at]) - f64::from(from.half_width_px);
            (apart_px <= radius_px).then_some((apart_px, from, to))
        });
        let (_, from, to) = found.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some([from, to])
    }

    pub fn into_routes(self) -> Routes {
        Routes(self.routes.into_iter().flatten().collect())
    }
}
