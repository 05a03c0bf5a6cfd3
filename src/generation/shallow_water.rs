use std::fmt;

use super::levels::Levels;
use super::solution::Solution;
use crate::model::{Description, Landscape, Terrain, WaterKind};

/// Water whose bed stops at the world's floor, short of its depth.
#[derive(Clone, Debug, PartialEq)]
pub struct ShallowWater {
    pub name: String,
    /// The `minheight` that its full depth needs.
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
                None if terrain.kind.is_ground() => Some(match &terrain.height.image {
                    Some(image) => image.extremes().min_m,
                    None => span.metres(terrain.height.bottom),
                }),
                None => None,
            })
            .reduce(f64::min)
            .unwrap_or(span.min_m);
        // A river sinks into the ground by its depth, and has its bed below that.
        let mut waters = terrains.iter().filter_map(|terrain| terrain.kind.water());
        let may_hit_floor =
            waters.any(|w| w.kind != WaterKind::Sea && lowest_m - 2.0 * w.depth_m < span.min_m);
        if may_hit_floor {
            Self::find(landscape, &solution.solved().levels)
        } else {
            Self::find(landscape, &Levels::default())
        }
    }

    /// The painted water whose bed would reach furthest below the floor, if any would.
    pub fn find(landscape: &Landscape, levels: &Levels) -> Option<Self> {
        let (map, span) = (&landscape.map, landscape.description.span);
        let painted = map.terrains_near(map.bounds());
        let shallow = |terrain: &Terrain| {
            let water = terrain.kind.water()?;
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
        (landscape.description.terrains.iter())
            .filter(|terrain| painted.contains(terrain.id))
            .filter_map(shallow)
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
