//! Building lots along the roads, painted or laid as paths. They depend on the roads alone, and not on the region asked for.

use glam::DVec2;

use crate::foundation::Region;
use crate::foundation::noise::{scramble, signed};
use crate::generation::noises;
use crate::generation::routes::Station;
use crate::generation::stage::Inputs;
use crate::model::{Point, Scatter, Terrain, TerrainSet};

/// Further than this from any road, objects are scattered as usual.
const INFLUENCE_M: f64 = 150.0;
/// The lots along one side of a road stand for the objects of a strip this deep.
const DEPTH_M: f64 = 50.0;
/// Between two lots, for objects of the usual size.
const APART_M: f64 = 14.0;
/// Candidates lie on a jittered grid of this spacing. Those within it of the building line are moved onto that.
const GRID_M: f64 = 7.0;

/// In map pixels.
#[derive(Clone, Copy)]
pub struct Lot {
    pub place: DVec2,
    /// Towards the road.
    pub facing: DVec2,
    pub bits: u64,
}

/// The roads that matter to some pixels.
pub struct Roads<'a> {
    inputs: &'a Inputs,
    painted: TerrainSet,
    segments: Vec<&'a [Station]>,
    /// Map pixels for each metre.
    metre: f64,
}

impl<'a> Roads<'a> {
    pub const LARGEST_PIXEL_M: f64 = 50.0;

    /// How far a road can affect objects.
    pub fn reach_px(cell_size_m: f64) -> i32 {
        ((INFLUENCE_M + 10.0) / cell_size_m).min(1e5) as i32 + 4
    }

    pub fn around(inputs: &'a Inputs, pixels: Region) -> Self {
        let description = inputs.description();
        let (around, roads) = (
            pixels.expanded(Self::reach_px(description.cell_size_m)),
            description.those(Terrain::is_road),
        );
        let routes = inputs
            .routes
            .0
            .iter()
            .filter(|route| roads.contains(route.terrain));
        let segments = routes.flat_map(|route| {
            route
                .segments_near(around)
                .map(|index| &route.stations[index..=index + 1])
        });
        let near = inputs.landscape.map.terrains_near(around);
        Self {
            inputs,
            painted: description.those(|terrain| terrain.is_road() && near.contains(terrain.id)),
            segments: segments.collect(),
            metre: 1.0 / description.cell_size_m,
        }
    }

    pub fn is_near(&self, place: DVec2) -> bool {
        self.nearest(place, INFLUENCE_M * self.metre).is_some()
    }

    /// The room that a lot keeps clear of other objects.
    pub fn clearance_px(&self, scatter: &Scatter) -> f64 {
        0.7 * self.apart_px(scatter)
    }

    fn apart_px(&self, scatter: &Scatter) -> f64 {
        APART_M * scatter.scales[1].clamp(0.3, 2.5) * self.metre
    }

    /// The lots of a scatter that stand on `pixels`, or keep some of them clear.
    pub fn lots(&self, terrain: &Terrain, scatter: &Scatter, pixels: Region) -> Vec<Lot> {
        if self.painted.is_empty() && self.segments.is_empty() {
            return Vec::new();
        }
        let (landscape, apart) = (&self.inputs.landscape, self.apart_px(scatter));
        let (grid, setback) = (GRID_M * self.metre, scatter.roadside_m * self.metre);
        let (key, origin) = (
            noises::scatter_key(noises::Anchor::of(&landscape.description)),
            DVec2::from(landscape.description.origin_px),
        );
        let margin = 2.0 * (apart + grid);
        let [columns, rows] =
            [(pixels.columns(), origin.x), (pixels.rows(), origin.y)].map(|(ends, origin)| {
                ((f64::from(ends.start) + origin - margin) / grid).floor() as i64
                    ..=((f64::from(ends.end) + origin + margin) / grid) as i64
            });
        let candidate = |(column, row): (i64, i64)| {
            let bits = scramble(scramble(key ^ column as u64) ^ row as u64);
            let jitter = DVec2::new(signed(bits).into(), signed(bits >> 16).into());
            let start = (DVec2::new(column as f64, row as f64) + 0.5 * jitter) * grid - origin;
            let (x, y) = Point::new(start.x, start.y).pixel();
            if !landscape.map.bounds().contains(x, y) || landscape.map.get(x, y) != terrain.id {
                return None;
            }
            let (distance, facing) = self
                .nearest(start, setback + grid)
                .filter(|(distance, _)| *distance > (setback - grid).max(0.0))?;
            let place = start + facing * (distance - setback);
            // Moving back from one road can bring it up against another.
            let (distance, facing) = self.nearest(place, setback + grid)?;
            (distance > 0.8 * setback).then_some(Lot {
                place,
                facing,
                bits: scramble(bits),
            })
        };
        let mut all: Vec<Lot> = rows
            .flat_map(|row| columns.clone().map(move |column| (column, row)))
            .filter_map(candidate)
            .collect();
        all.sort_by(|a, b| a.place.x.total_cmp(&b.place.x));
        // Of those that crowd each other, the one with the highest bits stays. That leaves them about twice `apart` apart.
        let share = scatter.count_on(1.0) * DEPTH_M * 2.0 * apart / self.metre;
        let stays = |lot: &&Lot| {
            let first = all.partition_point(|other| other.place.x < lot.place.x - apart);
            let mut near = all[first..]
                .iter()
                .take_while(|other| other.place.x <= lot.place.x + apart);
            f64::from(signed(lot.bits >> 24).abs()) < share
                && near
                    .all(|other| other.bits <= lot.bits || other.place.distance(lot.place) >= apart)
        };
        all.iter()
            .filter(stays)
            .map(|lot| Lot {
                bits: scramble(lot.bits),
                ..*lot
            })
            .collect()
    }

    /// The distance to the nearest road's edge and the direction of that road, if it is within `reach`.
    fn nearest(&self, place: DVec2, reach: f64) -> Option<(f64, DVec2)> {
        let point = Point::new(place.x, place.y);
        let laid = self.segments.iter().map(|ends| {
            let foot = ends[0]
                .at
                .towards(ends[1].at, point.share_along([ends[0].at, ends[1].at]));
            let offset = DVec2::new(foot.x, foot.y) - place;
            (offset.length() - f64::from(ends[0].half_width_px), offset)
        });
        let (distance, offset) = laid
            .chain(self.nearest_painted(place, reach))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        (distance <= reach).then(|| (distance, offset.normalize_or(DVec2::Y)))
    }

    fn nearest_painted(&self, place: DVec2, reach: f64) -> Option<(f64, DVec2)> {
        let map = &self.inputs.landscape.map;
        let step = (self.metre as i32).max(1);
        let around = Point::new(place.x, place.y)
            .surroundings(reach + 2.0 * f64::from(step))
            .intersection(map.bounds());
        if !map.terrains_near(around).overlaps(self.painted) {
            return None;
        }
        let pixels = around
            .squares(step)
            .points()
            .map(|(x, y)| (x * step, y * step));
        let roads = pixels.filter(|&(x, y)| self.painted.contains(map.get(x, y)));
        let offsets: Vec<DVec2> = roads
            .map(|(x, y)| DVec2::new(x.into(), y.into()) - place)
            .collect();
        let nearest = offsets
            .iter()
            .map(|offset| offset.length())
            .reduce(f64::min)?;
        // The mean direction of the pixels just beyond the nearest one does not follow the stairs of their outline.
        let weight = |offset: &DVec2| (nearest + 1.5 * f64::from(step) - offset.length()).max(0.0);
        Some((
            nearest - 0.5,
            offsets.iter().map(|offset| offset * weight(offset)).sum(),
        ))
    }
}
