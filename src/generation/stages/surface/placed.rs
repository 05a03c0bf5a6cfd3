//! The placed objects, indexed by place.

use std::collections::HashMap;

use crate::foundation::{Grid, Region, Sampling};
use crate::generation::land::Object;
use crate::model::{Description, NameKey, Point};

/// The side of a bucket, in map pixels.
const SIDE: i32 = 32;

/// The indices of the objects whose clearance touches each bucket.
pub struct PlacedIndex(HashMap<(i32, i32), Vec<usize>>);

impl PlacedIndex {
    pub fn new(description: &Description, map: Region) -> Self {
        let mut buckets = HashMap::<_, Vec<_>>::new();
        for (index, object) in description.objects.iter().enumerate() {
            let around = object
                .at
                .surroundings(object.clearance_px(description.cell_size_m));
            for place in around.intersection(map).squares(SIDE).points() {
                buckets.entry(place).or_default().push(index);
            }
        }
        Self(buckets)
    }

    /// Whether a point of the map is too near a placed object for a scattered one.
    pub fn crowds(&self, description: &Description, point: Point) -> bool {
        let (x, y) = point.pixel();
        let near = self.0.get(&(x / SIDE, y / SIDE)).into_iter().flatten();
        near.map(|index| &description.objects[*index])
            .any(|object| object.at.distance(point) < object.clearance_px(description.cell_size_m))
    }

    /// Those whose nearest sample is in `region`, for the views to draw. `heights` reaches a sample beyond it.
    pub fn objects(
        &self,
        description: &Description,
        sampling: &Sampling,
        heights: &Grid<f32>,
        region: Region,
    ) -> Vec<Object> {
        let around = sampling
            .pixels_under(region)
            .expanded(sampling.spacing_px() as i32 + 1);
        let mut near: Vec<_> = around
            .squares(SIDE)
            .points()
            .filter_map(|place| self.0.get(&place))
            .flatten()
            .collect();
        near.sort_unstable();
        near.dedup();
        let object = |index: &usize| {
            let own = &description.objects[*index];
            let place = [own.at.x, own.at.y].map(|px| px / sampling.spacing_px());
            let sample = ((place[0] + 0.5) as i32, (place[1] + 0.5) as i32);
            (place.iter().all(|at| *at >= 0.0) && region.contains(sample.0, sample.1)).then(|| {
                Object {
                    sample,
                    offset: [
                        place[0] - f64::from(sample.0),
                        place[1] - f64::from(sample.1),
                    ]
                    .map(|by| by as f32),
                    height: own.height_m.map_or_else(
                        || heights.on_triangles(place),
                        |metres| description.span.height(metres),
                    ) as f32,
                    scatter: None,
                    name: NameKey::of(&own.name),
                    shape: own.shown_shape(),
                    turn: (own.rotation_degrees / 360.0 * 256.0)
                        .round()
                        .rem_euclid(256.0) as u8,
                    scale: own.scale as f32,
                }
            })
        };
        near.into_iter().filter_map(object).collect()
    }
}
