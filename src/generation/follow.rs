//! Step 6 for roads and building sites: the ground beneath them is evened out.

use super::banks::{Bank, BankBlend, Banked};
use super::bleed::{Bleed, Weights, occupied, total};
use super::coverage::{MAX_NODE_CELLS, coverage};
use super::crumble::CrumbledMap;
use super::ground::{Ground, Lattice};
use super::land::Wet;
use super::road_ends;
use crate::foundation::blur::{self, Kernel};
use crate::foundation::curve::{ease_out, lerp, smoothstep};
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
    radius_nodes: f32,
    kernel: Kernel,
    /// How much of the correction at a road's ends it takes.
    end_share: f32,
}

/// The heights in a region of a lattice, before any are evened out.
pub type Uneven<'a> = &'a dyn Fn(&Lattice, Region) -> Grid<f32>;

impl Plan {
    fn new(terrain: &Terrain, stride_px: i32) -> Option<Self> {
        // The banks need a level to meet, as far out as they go.
        let radius_px = terrain.kind.follow_px()?.max(1.25 * terrain.edge.bleed_px);
        let stride_px = f64::from(stride_px);
        let node_cells = blur::power_of_two_below(radius_px / stride_px / 6.0)
            .clamp(1.0, f64::from(MAX_NODE_CELLS));
        let node_px = node_cells * stride_px;
        Some(Self {
            node_px,
            radius_nodes: (radius_px / node_px) as f32,
            kernel: Kernel::plateau(radius_px / node_px),
            // Over a shorter radius, a plain mean is already right to about a pixel.
            end_share: if terrain.is_road() {
                smoothstep((radius_px as f32 - 3.0) / 2.0)
            } else {
                0.0
            },
        })
    }

    /// In nodes. A road looks for its ends twice as far away as it reads the ground.
    fn reach(&self) -> i32 {
        self.kernel.reach() * if self.end_share > 0.0 { 2 } else { 1 }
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
        Some((f64::from(plan.reach() + 3) * plan.node_px, plan.node_px))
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
            let node_cells = self.plan.node_px as i32 / map.stride_px();
            let wide_shares = coverage(
                map,
                self.id.into(),
                nodes.expanded(self.plan.reach()),
                node_cells,
            );
            let shares = wide_shares.reframed(needed);
            let Some(covered) = occupied(&shares) else {
                return [(); 2].map(|()| Grid::filled(nodes, 0.0));
            };
            let beneath = uneven(
                &self.nodes,
                covered.clamped_to(self.nodes.sampling.bounds()),
            )
            .reframed(needed)
            .zip_map(&shares, |height, share| height * share);
            let Plan {
                kernel,
                radius_nodes,
                end_share,
                ..
            } = &self.plan;
            let [mut sums, totals] = [&beneath, &shares].map(|grid| kernel.blur(grid, nodes));
            if *end_share > 0.0
                && let Some(more) =
                    road_ends::corrections(kernel, *radius_nodes, [&wide_shares, &beneath], nodes)
            {
                sums.update(
                    &more.zip_map(&totals, |more, total| end_share * more * total),
                    |sum, more| sum + more,
                );
            }
            [sums, totals]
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

/// Lays `followers` on `heights`.
pub fn even_out(
    followers: &[&Follower],
    map: &CrumbledMap,
    sampling: &Sampling,
    heights: &mut Grid<f32>,
    shores: Option<&Banked>,
    uneven: Uneven,
) {
    let region = heights.region();
    // From 1 on a shore to 0 a little way up its bank.
    let by_water = shores.map(|shores| shores.kept.map(|dry| 1.0 - ease_out(8.0 * dry)));
    let mut levels: Vec<_> = followers
        .iter()
        .map(|follower| follower.levels(map, sampling, heights, uneven))
        .collect();
    if let (Some(shores), Some(by_water)) = (shores, &by_water) {
        // Water must not stand above the road beside it.
        for levels in &mut levels {
            for at in region.points() {
                levels[at] += by_water[at] * (shores.levels[at] - levels[at]).max(0.0);
            }
        }
    }
    let mut bank_blend = BankBlend::new(region);
    for (follower, levels) in followers.iter().zip(&levels) {
        if let Some(bank) = &follower.bank {
            let [distances, _] = bank.measure(map, sampling, region, |_, _| Some(0.0));
            // An embankment must not bury a shore.
            let distances = match &by_water {
                Some(by_water) => distances.zip_map(by_water, |distance, near| {
                    distance + (1.0 - distance) * near
                }),
                None => distances,
            };
            bank_blend.add(bank, [&distances, levels], heights);
        }
    }
    bank_blend.apply(heights);
    for (follower, levels) in followers.iter().zip(&levels) {
        if let Some(outline) = Bleed::new(map, sampling).outline(follower.id.into(), region) {
            for at in outline.region().points() {
                heights[at] = lerp(heights[at], levels[at], outline[at]);
            }
        }
    }
}

/// Samples finer than the map climb the wall of a causeway with a share of water. Where they stand
/// more than `ripple` above its surface, that share goes to the road.
pub fn dry_walls(
    outlines: &mut [Weights],
    water: &mut Grid<Wet>,
    heights: &Grid<f32>,
    ripple: f32,
) {
    let region = heights.region();
    let is_water = |outline: &Weights| outline.terrain.kind.water().is_some();
    let roads: Vec<_> = outlines
        .iter()
        .filter(|outline| !is_water(outline))
        .cloned()
        .collect();
    let on_road = total(&roads, region);
    let dried = Grid::from_fn(region, |x, y| {
        let is_wall = water[(x, y)].share > 0.0 && on_road[(x, y)] > 1e-6;
        if is_wall {
            smoothstep((heights[(x, y)] - water[(x, y)].level) / ripple)
        } else {
            0.0
        }
    });
    for outline in outlines {
        let is_water = is_water(outline);
        for at in outline
            .grid
            .region()
            .intersection(region)
            .points()
            .filter(|at| dried[*at] > 0.0)
        {
            let gain = if is_water {
                -1.0
            } else {
                water[at].share / on_road[at]
            };
            outline.grid[at] *= 1.0 + gain * dried[at];
        }
    }
    water.update(&dried, |wet, dried| Wet {
        share: wet.share * (1.0 - dried),
        ..wet
    });
}
