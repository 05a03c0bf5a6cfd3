//! Where two solves of the paths differ, so that the preview makes only that land again.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Route, Routes, Station};
use crate::foundation::{Region, between_equal_ends};

impl Routes {
    /// Boxes around every segment that only one of the two has.
    pub fn differences(&self, other: &Self) -> Vec<Region> {
        if Arc::ptr_eq(&self.0, &other.0) {
            return Vec::new();
        }
        let is_same = |a: &Route, b: &Route| {
            (a.terrain, a.kind, a.rank, a.is_closed) == (b.terrain, b.kind, b.rank, b.is_closed)
                && a.stations == b.stations
                && a.earthworks == b.earthworks
        };
        let [ours, theirs] = between_equal_ends([&self.0, &other.0], is_same);
        // With a route more or fewer in the middle, the others lie in another order.
        if ours.len() != theirs.len() {
            return ours
                .iter()
                .chain(theirs)
                .flat_map(|route| {
                    route
                        .runs
                        .iter()
                        .copied()
                        .chain(route.earthworks.iter().map(|(_, own)| *own))
                })
                .collect();
        }
        let mut boxes = Vec::new();
        for (a, b) in ours.iter().zip(theirs).filter(|(a, b)| !is_same(a, b)) {
            boxes.extend(a.unlike(b).chain(b.unlike(a)));
        }
        boxes
    }
}

impl Route {
    /// For each run, the box around its segments that `other` lacks, and the box of each such earthwork.
    fn unlike<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Region> + 'a {
        // An open route's end segments reach past its ends.
        let key = |route: &Self, index: usize| {
            let is_end =
                [index == 0, index + 2 == route.stations.len()].map(|is| is && !route.is_closed);
            (
                route.stations[index].key(),
                route.stations[index + 1].key(),
                is_end,
            )
        };
        let is_alike =
            (self.terrain, self.kind, self.rank) == (other.terrain, other.kind, other.rank);
        let shared: HashSet<_> = (0..other.stations.len() - 1)
            .filter(|_| is_alike)
            .map(|index| key(other, index))
            .collect();
        let count = self.stations.len() - 1;
        let theirs = other.earthworks.iter().filter(|_| is_alike);
        let theirs: HashSet<_> = theirs
            .map(|(ends, _)| ends.each_ref().map(Station::key))
            .collect();
        let earthworks = self
            .earthworks
            .iter()
            .filter(move |(ends, _)| !theirs.contains(&ends.each_ref().map(Station::key)));
        let runs = (0..count).step_by(Self::RUN).filter_map(move |first| {
            let own = (first..count.min(first + Self::RUN))
                .filter(|index| !shared.contains(&key(self, *index)));
            own.map(|index| self.stations[index].surroundings(&self.stations[index + 1]))
                .reduce(Region::union)
        });
        runs.chain(earthworks.map(|(_, own)| *own))
    }
}

impl Station {
    /// Every number that shapes the land, as bits.
    fn key(&self) -> impl std::hash::Hash + Eq + use<> {
        let numbers = [
            self.height,
            self.ground,
            self.half_width_px,
            self.tilt,
            self.reach_px,
            self.bend,
        ];
        let flags = (self.crossing.map(|kind| kind as u8), self.overrides_hold);
        (
            [self.at.x, self.at.y].map(f64::to_bits),
            numbers.map(f32::to_bits),
            flags,
        )
    }
}
