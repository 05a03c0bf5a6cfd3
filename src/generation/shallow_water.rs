use std::fmt;

use super::levels::Levels;
use super::solution::Solution;
use crate::model::{Description, Landscape, Terrain, WaterKind};

/// Water whose bed stops at the world's floor, short of its depth.
#[derive(Clone, Debug, PartialEq)]
pub struct ShallowWater {
    pub name: String,
    /// The `minheight` that would give it room.
    pub floor_m: f64,
}

impl ShallowWater {
    /// Solves the lakes and rivers only if one could lie low enough to matter.
    pub fn of(solution: &Solution) -> Option<Self> {
        let landscape = &solution.landscape;
        let Description { terrains, span, .. } = &*landscape.description;
        let lowest_m = terrains
            .iter()
            .filter_map(|terrain| match terrain.kind.water() {
                Some(water) => (water.kind == WaterKind::Sea).then_some(water.level_m),
                None => terrain.kind.is_ground().then(|| {
                    terrain
                        .height
                        .image
                        .as_ref()
                        .map_or(span.metres(terrain.height.bottom), |image| {
                            image.extremes().min_m
                        })
                }),
            })
            .reduce(f64::min)
            .unwrap_or(span.min_m);
        // A river sinks into the ground by its depth, and has its bed below that.
        let may_lack = terrains
            .iter()
            .filter_map(|terrain| terrain.kind.water())
            .any(|water| {
                water.kind != WaterKind::Sea && lowest_m - 2.0 * water.depth_m < span.min_m
            });
        if may_lack {
            Self::find(landscape, solution.levels())
        } else {
            Self::find(landscape, &Levels::default())
        }
    }

    /// The painted water that lacks the most room, if any does.
    pub fn find(landscape: &Landscape, levels: &Levels) -> Option<Self> {
        let (map, span) = (&landscape.map, landscape.description.span);
        let painted = map.terrains_near(map.bounds());
        let lacking = |terrain: &Terrain| {
            let water = terrain
                .kind
                .water()
                .filter(|_| painted.contains(terrain.id))?;
            let surface_m = match water.kind {
                WaterKind::Sea => water.level_m,
                WaterKind::Lake | WaterKind::River => span.metres(f64::from(
                    levels.lowest(|x, y| map.get(x, y) == terrain.id)?,
                )),
            };
            // Levels are single precision.
            let bed_m = surface_m - water.depth_m + 1e-6 * span.length_m();
            (bed_m < span.min_m).then(|| Self {
                name: terrain.name.replace(char::is_control, " "),
                floor_m: bed_m.floor(),
            })
        };
        landscape
            .description
            .terrains
            .iter()
            .filter_map(lacking)
            .min_by(|a, b| a.floor_m.total_cmp(&b.floor_m))
    }
}

impl fmt::Display for ShallowWater {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the bed of \"{}\" stops at the world's floor; its full depth needs minheight=\"{}\"",
            self.name, self.floor_m
        )
    }
}
