//! The decks of bridges, to draw, to export and to walk on.

use std::ops::Range;

use super::{Route, Routes, Station};
use crate::foundation::mesh::Mesh;
use crate::model::{Crossing, Description, Point};

impl Route {
    /// The segments of each bridge.
    pub fn bridges(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let bridges =
            self.stretches(|station| station.crossing.filter(|kind| *kind == Crossing::Bridge));
        bridges.into_iter().map(|(segments, _)| segments)
    }

    /// The middle of a bridge's deck and its right edge at each station: east, up and south, in metres.
    pub fn deck(&self, segments: Range<usize>, description: &Description) -> Vec<[[f64; 3]; 2]> {
        let (stations, cell_m) = (
            &self.stations[segments.start..=segments.end],
            description.cell_size_m,
        );
        let section = |(index, own): (usize, &Station)| {
            let next = stations.get(index + 1).unwrap_or(own);
            let [east, south] = stations[index.saturating_sub(1)].right(next);
            [0.0, own.half_width_px].map(|aside| {
                let up = description
                    .span
                    .metres(f64::from(own.height - aside * own.tilt));
                let aside = f64::from(aside);
                [
                    (own.at.x + aside * east) * cell_m,
                    up,
                    (own.at.y + aside * south) * cell_m,
                ]
            })
        };
        stations.iter().enumerate().map(section).collect()
    }

    /// A bridge as a slab with two parapets, on piers, in metres.
    pub fn bridge_mesh(&self, segments: Range<usize>, description: &Description) -> Mesh {
        let stations = &self.stations[segments.start..=segments.end];
        let grounds_m: Vec<_> = stations
            .iter()
            .map(|each| description.span.metres(each.ground.into()))
            .collect();
        Mesh::bridge(&self.deck(segments, description), &grounds_m)
    }
}

impl Routes {
    /// The height of the highest bridge at a point.
    pub fn deck_at(&self, point: Point) -> Option<f32> {
        let segments = self.0.iter().flat_map(|route| {
            let near = route.segments_near(point.surroundings(0.0));
            near.map(|index| (&route.stations[index], &route.stations[index + 1]))
        });
        let on_deck = segments.filter(|(from, to)| {
            from.crossing == Some(Crossing::Bridge)
                && point.distance_to_segment([from.at, to.at]) <= f64::from(from.half_width_px)
        });
        on_deck
            .map(|(from, to)| from.surface_at(to, point))
            .reduce(f32::max)
    }
}
