//! Culverts: water continues under a road, and a lake across a river, so that neither is cut in two.

use std::collections::BTreeSet;

use super::runs::{Run, runs};
use crate::foundation::Region;
use crate::generation::masks::crumble::CrumbledMap;
use crate::model::TerrainSet;

/// The greatest length of a culvert.
pub const LONGEST_PX: i32 = 20;

/// The pixels of `lines`, as (y, x), that lie on a short straight path between water of `from` and of `to`.
pub fn between(
    map: &CrumbledMap,
    from: TerrainSet,
    lines: TerrainSet,
    to: TerrainSet,
) -> BTreeSet<(i32, i32)> {
    // Sixteen directions, in halves of a pixel.
    let directions = || {
        (-2..=2_i32)
            .flat_map(|east| (-2..=2_i32).map(move |south| (east, south)))
            .filter(|(east, south)| east.abs() == 2 || south.abs() == 2)
    };
    let mut culverts = BTreeSet::new();
    let is_near = |run: &Run| {
        map.terrains_near(Region::new(run.columns.clone(), run.y..run.y + 1).expanded(1))
            .overlaps(from)
    };
    for run in runs(map, lines).into_iter().filter(is_near) {
        for (x, y) in run.columns.map(|x| (x, run.y)) {
            for (east, south) in directions() {
                let along = |steps: i32| (x + steps * east / 2, y + steps * south / 2);
                let terrain = |steps: i32| map.get(along(steps).0, along(steps).1);
                if from.contains(terrain(-1))
                    && let Some(length) =
                        (1..=LONGEST_PX).find(|&steps| !lines.contains(terrain(steps)))
                    && to.contains(terrain(length))
                {
                    let on_map = |&(x, y): &(i32, i32)| map.cells().contains(x, y);
                    culverts.extend((0..length).map(along).filter(on_map).map(|(x, y)| (y, x)));
                }
            }
        }
    }
    culverts
}
