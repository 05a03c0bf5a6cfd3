//! Step 6 for roads and building sites: the ground beneath them is evened out.

use super::banks::{Bank, Pull};
use super::bleed::{Bleed, occupied};
use super::coverage::{MAX_NODE_CELLS, coverage};
use super::crumble::CrumbledMap;
use super::ground::{Ground, Lattice};
use crate::foundation::blur::{self, Kernel};
use crate::foundation::curve::{ease_out, lerp};
use crate::foundation::{Field, Grid, Region, Sampling};
use crate::model::{Terrain, TerrainId};

/// One terrain with `follow`.
pub struct Follower {
    pub id: TerrainId,
    plan: Plan,
    nodes: Lattice,
    /// The heights beneath the terrain summed over the radius, and how much of it there is.
    sums: Field<2>,
    bank: Option<Bank>,
}

struct Plan {
    node_px: f64,
    kernel: Kernel,
}

/// The heights in a region of a lattice, before any are evened out.
pub type Uneven<'a> = &'a dyn Fn(&Lattice, Region) -> Grid<f32>;

impl Plan {
    fn new(terrain: &Terrain, stride_px: i32) -> Option<Self> {
        // The banks need a level to meet, as far out as they go.
        let radius_px = terrain
            .nature
            .follow_px()?
            .max(1.25 * terrain.edge.bleed_px);
        let stride_px = f64::from(stride_px);
        let node_cells = blur::power_of_two_below(radius_px / stride_px / 6.0)
            .clamp(1.0, f64::from(MAX_NODE_CELLS));
        let node_px = node_cells * stride_px;
        Some(Self {
            node_px,
            kernel: Kernel::plateau(radius_px / node_px),
        })
    }
}

impl Follower {
    pub fn new(terrain: &Terrain, ground: &Ground, stride_px: i32) -> Option<Self> {
        let plan = Plan::new(terrain, stride_px)?;
        Some(Self {
            id: terrain.id,
            nodes: ground.nodes(plan.node_px),
            sums: Field::new(plan.node_px, 32, ground.description().terrains.len()),
            bank: Bank::new(terrain, ground.description(), stride_px),
            plan,
        })
    }

    /// How far from a sample the heights can change its level, and the spacing they are read at.
    pub fn reach_px(terrain: &Terrain, stride_px: i32) -> Option<(f64, f64)> {
        let plan = Plan::new(terrain, stride_px)?;
        Some((
            f64::from(plan.kernel.reach() + 3) * plan.node_px,
            plan.node_px,
        ))
    }

    /// The mean of the ground beneath the terrain near each sample. Leaving out the ground beside it
    /// makes a road level from edge to edge, and a small site flat.
    fn levels(
        &self,
        map: &CrumbledMap,
        sampling: &Sampling,
        heights: &Grid<f32>,
        uneven: Uneven,
    ) -> Grid<f32> {
        let [sums, shares] = self.sums.sample(sampling, heights.region(), |nodes| {
            let needed = nodes.expanded(self.plan.kernel.reach());
            let shares = coverage(
                map,
                self.id.into(),
                needed,
                self.plan.node_px as i32 / map.stride_px(),
            );
            let Some(covered) = occupied(&shares) else {
                return [(); 2].map(|()| Grid::filled(nodes, 0.0));
            };
            let beneath = uneven(
                &self.nodes,
                covered.clamped_to(self.nodes.sampling.bounds()),
            )
            .reframed(needed);
            [
                &beneath.zip_map(&shares, |height, share| height * share),
                &shares,
            ]
            .map(|grid| self.plan.kernel.blur(grid, nodes))
        });
        Grid::from_fn(heights.region(), |x, y| {
            if shares[(x, y)] > 0.0 {
                sums[(x, y)] / shares[(x, y)]
            } else {
                heights[(x, y)]
            }
        })
    }
}

/// Lays `followers` on `heights`. `dry` is the share of each height that no water's bank has taken.
pub fn even_out(
    followers: &[&Follower],
    map: &CrumbledMap,
    sampling: &Sampling,
    heights: &mut Grid<f32>,
    dry: Option<&Grid<f32>>,
    uneven: Uneven,
) {
    let region = heights.region();
    let levels: Vec<_> = followers
        .iter()
        .map(|follower| follower.levels(map, sampling, heights, uneven))
        .collect();
    let mut pull = Pull::new(region);
    for (follower, levels) in followers.iter().zip(&levels) {
        if let Some(bank) = &follower.bank {
            let [distances, _] = bank.measure(map, sampling, region, |_, _| Some(0.0));
            // An embankment must not bury a shore.
            let distances = match dry {
                Some(dry) => distances.zip_map(dry, |distance, dry| {
                    distance + (1.0 - distance) * (1.0 - ease_out(8.0 * dry))
                }),
                None => distances,
            };
            pull.add(bank, [&distances, levels], heights);
        }
    }
    pull.apply(heights);
    for (follower, levels) in followers.iter().zip(&levels) {
        if let Some(outline) = Bleed::new(map, sampling).outline(follower.id.into(), region) {
            for at in outline.region().points() {
                heights[at] = lerp(heights[at], levels[at], outline[at]);
            }
        }
    }
}
