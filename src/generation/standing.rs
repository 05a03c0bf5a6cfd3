//! Where the objects stand on the land of one output size.
//!
//! The scattered ones are placed at the map's resolution, so every size gets the same ones. Their heights come from the
//! output's own triangles, and those that its water would cover are left out.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Channels, Generator, Object, Thinning};
use crate::foundation::Region;
use crate::foundation::curve::on_triangles;
use crate::model::PlacedObject;

/// One tree, rock, house or marker.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing<'a> {
    /// That of its scatter, or its own.
    pub name: &'a str,
    /// Its foot, in metres east of the west edge, up, and south of the north edge.
    pub position: [f64; 3],
    /// Anticlockwise from above. At 0, its front is to the south.
    pub rotation_degrees: f32,
    /// Times its usual size.
    pub scale: f32,
    /// Whether the author put it there, and no scatter did.
    pub is_placed: bool,
}

/// How an engine cuts each cell into two triangles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Diagonals {
    /// As in our own meshes.
    FromNorthEast,
    FromNorthWest,
    /// Like a chessboard, with the first from the north-west.
    Alternating,
}

impl Diagonals {
    fn is_from_north_west(self, [column, row]: [i32; 2]) -> bool {
        match self {
            Self::FromNorthEast => false,
            Self::FromNorthWest => true,
            Self::Alternating => (column + row) % 2 == 0,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Stand<'a> {
    pub generator: &'a Generator,
    pub diagonals: Diagonals,
}

impl<'a> Stand<'a> {
    /// The scattered objects on some map pixels, if `owns` passes their place among the output's samples.
    pub fn scattered(self, pixels: Region, owns: impl Fn([f64; 2]) -> bool) -> Vec<Standing<'a>> {
        let (landscape, on_map) = (self.generator.landscape(), self.generator.on_map());
        let channels = Channels {
            objects: Some(Thinning::None),
            ..Channels::default()
        };
        let mut groups: BTreeMap<_, (Vec<_>, Vec<_>)> = BTreeMap::new();
        for object in on_map.generate_piece(pixels, channels).objects {
            let place = self.among_samples(object.place());
            if owns(place) {
                let group = groups.entry(square_of(place)).or_default();
                group.0.push(object);
                group.1.push(place);
            }
        }
        let is_same_grid = self.generator.sampling() == on_map.sampling()
            && self.diagonals == Diagonals::FromNorthEast;
        let standing = |(object, (height, is_wet)): (Object, (f32, bool))| {
            let (id, index) = object.scatter.filter(|_| !is_wet)?;
            let [x, z] = object.place().map(|px| px * landscape.cell_size_m());
            Some(Standing {
                name: &landscape
                    .description
                    .terrain(id)?
                    .scatters
                    .get(usize::from(index))?
                    .name,
                position: [x, landscape.metres(height), z],
                rotation_degrees: f32::from(object.turn) * 360.0 / 256.0,
                scale: object.scale,
                is_placed: false,
            })
        };
        let of_group = |(objects, places): (Vec<Object>, Vec<_>)| {
            let grounds = if is_same_grid {
                objects
                    .iter()
                    .map(|object| (object.height, false))
                    .collect()
            } else {
                self.grounds(&places)
            };
            objects.into_iter().zip(grounds).filter_map(standing)
        };
        groups.into_values().flat_map(of_group).collect()
    }

    /// Some placed objects, in their order.
    pub fn placed(self, objects: &[&'a PlacedObject]) -> Vec<Standing<'a>> {
        let landscape = self.generator.landscape();
        let mut groups: BTreeMap<_, (Vec<_>, Vec<_>)> = BTreeMap::new();
        for (index, object) in objects.iter().enumerate() {
            let place = self.among_samples([object.at.x, object.at.y]);
            let group = groups.entry(square_of(place)).or_default();
            group.0.push(index);
            group.1.push(place);
        }
        let grounds: BTreeMap<_, _> = groups
            .into_par_iter()
            .flat_map_iter(|(_, (indices, places))| indices.into_iter().zip(self.grounds(&places)))
            .collect();
        let standing = |(object, (height, _)): (&&'a PlacedObject, (f32, bool))| {
            let [x, z] = [object.at.x, object.at.y].map(|px| px * landscape.cell_size_m());
            Standing {
                name: &object.name,
                position: [x, object.height_m.unwrap_or(landscape.metres(height)), z],
                rotation_degrees: object.rotation_degrees.rem_euclid(360.0) as f32,
                scale: object.scale as f32,
                is_placed: true,
            }
        };
        objects
            .iter()
            .zip(grounds.into_values())
            .map(standing)
            .collect()
    }

    pub fn among_samples(self, place_px: [f64; 2]) -> [f64; 2] {
        let steps_px = self.generator.sampling().steps_px();
        [0, 1].map(|axis| place_px[axis] / steps_px[axis])
    }

    /// The ground's height at each of some nearby places, and whether water covers it.
    fn grounds(self, places: &[[f64; 2]]) -> Vec<(f32, bool)> {
        let (sampling, diagonals) = (self.generator.sampling(), self.diagonals);
        let cells = places
            .iter()
            .map(|place| place.map(|at| at as i32))
            .map(|[x, y]| Region::new(x..x + 2, y..y + 2));
        let region = cells.reduce(Region::union).unwrap_or_default();
        let region = region.clamped_to(sampling.bounds());
        let channels = Channels {
            water: true,
            ..Channels::default()
        };
        let land = self.generator.generate_with(region, channels);
        let height = |place: &[f64; 2]| {
            let corners = land.heights.corners_around(*place);
            let [east, south] = place.map(f64::fract);
            let [nw, ne, sw, se] = corners.map(|corner| f64::from(land.heights[corner]));
            let height = if diagonals.is_from_north_west(place.map(|at| at as i32)) {
                on_triangles([ne, nw, se, sw], 1.0 - east, south)
            } else {
                on_triangles([nw, ne, sw, se], east, south)
            } as f32;
            let mut waters = land.water.iter().flat_map(|w| corners.map(|at| w[at]));
            (
                height,
                waters.any(|wet| wet.share > 0.0 && wet.level > height),
            )
        };
        places.iter().map(height).collect()
    }
}

fn square_of(place: [f64; 2]) -> [i32; 2] {
    place.map(|at| at as i32 / Generator::PIECE_SIDE)
}
