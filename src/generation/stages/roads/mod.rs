//! Roads and building sites: the ground beneath each terrain with `follow` is evened out.

mod ends;

use crate::foundation::blur::{self, Kernel};
use crate::foundation::curve::{ease_out, lerp, smoothstep};
use crate::foundation::{Field, Grid, Sampling};
use crate::generation::footprint::{Reach, Resolution};
use crate::generation::masks::bank::{Bank, BankBlend, Banked};
use crate::generation::masks::bleed::{Bleed, occupied};
use crate::generation::masks::coverage::{MAX_NODE_CELLS, coverage};
use crate::generation::masks::sculpting::firmness;
use crate::generation::stage::{Earlier, Edit, Inputs, Patch, Request, Stage};
use crate::model::{Terrain, TerrainId};

pub struct Roads(Vec<Grading>);

impl Stage for Roads {
    fn new(inputs: &Inputs) -> Self {
        let description = inputs.description();
        let grading = |terrain: &Terrain| {
            let grid = GradingGrid::new(terrain, inputs.stride_px())?;
            Some(Grading {
                id: terrain.id,
                beneath: Field::new(grid.node_px, 16, description.terrains.len()),
                sums: Field::new(grid.node_px, 32, description.terrains.len()),
                bank: Bank::new(terrain, description, inputs.stride_px()),
                grid,
            })
        };
        Self(description.terrains.iter().filter_map(grading).collect())
    }

    fn reach(terrain: &Terrain, resolution: Resolution) -> Reach {
        GradingGrid::new(terrain, resolution.stride_px).map_or_else(Reach::default, |grid| {
            let weight = Reach::of_weight(terrain, resolution);
            Reach {
                heights_px: grid.px(grid.kernel.reach()),
                spacing_px: grid.node_px,
                is_beneath: true,
                shores_px: weight.shores_px.max(grid.px(grid.reach())),
                ..weight
            }
        })
    }

    fn inherit(&mut self, old: Self, edit: &Edit) {
        for (new, old) in self.0.iter_mut().zip(old.0) {
            let (stale, grid) = (edit.staleness(new.grid.node_px), &new.grid);
            let crumble_px = edit.invalidation.states[1]
                .description
                .furthest_crumble_px();
            let [ground_px, outline_px] =
                [grid.kernel.reach(), grid.reach()].map(|nodes| grid.px(nodes) as i32);
            new.sums.inherit(old.sums, |pixels| {
                stale.touches(pixels.expanded(ground_px))
                    || edit
                        .invalidation
                        .moves_shore(pixels.expanded(outline_px + crumble_px))
            });
            new.beneath.inherit(old.beneath, |pixels| {
                let outline = pixels.expanded(grid.px(0) as i32 + crumble_px);
                stale.touches(pixels) || edit.invalidation.moves_shore(outline)
            });
            if let Some((bank, old)) = new.bank.as_mut().zip(old.bank) {
                bank.inherit(old, edit.invalidation);
            }
        }
    }

    fn run<'a>(&self, request: Request, earlier: Earlier<'a>) -> Patch<'a> {
        let mut patch = earlier.run(request);
        let bleed = Bleed::new(&earlier.inputs.shown, request.sampling);
        let near: Vec<_> = (self.0.iter())
            .filter(|road| bleed.reaches(road.id, request.region))
            .collect();
        if !near.is_empty() {
            let (heights, banks) = (&mut patch.land.heights, patch.banks.as_ref());
            let held = (patch.sculpted.as_ref())
                .map(|sculpted| heights.zip_map(&sculpted.holds, |height, hold| (height, hold)));
            grade(&near, request.sampling, heights, banks, earlier);
            if let Some(held) = held {
                heights.update(&held, |graded, (height, hold)| {
                    lerp(graded, height, firmness(hold))
                });
            }
        }
        patch
    }
}

/// One terrain with `follow`.
struct Grading {
    id: TerrainId,
    grid: GradingGrid,
    /// The ground's height times the terrain's coverage.
    beneath: Field<1>,
    /// That and the coverage, each blurred over the radius.
    sums: Field<2>,
    bank: Option<Bank>,
}

struct GradingGrid {
    node_px: f64,
    radius_nodes: f32,
    kernel: Kernel,
    /// The strength of [`ends::corrections`], from 0 to 1.
    end_share: f32,
}

impl GradingGrid {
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

    /// How far from a sample a reach in nodes goes, with the spline between them.
    fn px(&self, nodes: i32) -> f64 {
        f64::from(nodes + 3) * self.node_px
    }
}

impl Grading {
    /// The mean of the ground beneath the terrain near each sample. Leaving out the ground beside it
    /// makes a road level from edge to edge, and a small site flat.
    fn levels(&self, sampling: &Sampling, heights: &Grid<f32>, earlier: Earlier) -> Grid<f32> {
        let map = &earlier.inputs.shown;
        let coarse = earlier.inputs.nodes(self.grid.node_px);
        let [sums, shares] = self.sums.sample(sampling, heights.region(), |nodes| {
            let needed = nodes.expanded(self.grid.kernel.reach());
            let node_cells = self.grid.node_px as i32 / map.stride_px();
            let wide = nodes.expanded(self.grid.reach());
            let wide_shares = coverage(map, self.id.into(), wide, node_cells);
            let shares = wide_shares.reframed(needed);
            if occupied(&shares).is_none() {
                return [(); 2].map(|()| Grid::filled(nodes, 0.0));
            }
            let [beneath] = self.beneath.at(needed, |block| {
                let mut shares = coverage(map, self.id.into(), block, node_cells);
                if let Some(covered) = occupied(&shares) {
                    let heights = earlier.heights(&coarse, covered.clamped_to(coarse.bounds()));
                    shares.update(&heights.reframed(covered), |share, height| height * share);
                }
                [shares]
            });
            let (kernel, end_share) = (&self.grid.kernel, self.grid.end_share);
            let [mut sums, totals] = [&beneath, &shares].map(|grid| kernel.blur(grid, nodes));
            let inputs = [&wide_shares, &beneath];
            if end_share > 0.0
                && let Some(more) = ends::corrections(kernel, self.grid.radius_nodes, inputs, nodes)
            {
                let more = more.zip_map(&totals, |more, total| end_share * more * total);
                sums.update(&more, |sum, more| sum + more);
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

/// Levels `heights` under each of `roads`, and slopes the ground beside them to meet that level.
fn grade(
    roads: &[&Grading],
    sampling: &Sampling,
    heights: &mut Grid<f32>,
    shores: Option<&Banked>,
    earlier: Earlier,
) {
    let (map, region) = (&earlier.inputs.shown, heights.region());
    // From 1 on a shore to 0 a little way up its bank.
    let by_water = shores.map(|shores| shores.kept.map(|dry| 1.0 - ease_out(8.0 * dry)));
    let levels_of = |road: &&Grading| road.levels(sampling, heights, earlier);
    let mut levels: Vec<_> = roads.iter().map(levels_of).collect();
    if let (Some(shores), Some(by_water)) = (shores, &by_water) {
        // Water must not stand above the road beside it.
        for levels in &mut levels {
            for at in region.points() {
                levels[at] += by_water[at] * (shores.levels[at] - levels[at]).max(0.0);
            }
        }
    }
    let mut bank_blend = BankBlend::new(region);
    for (road, levels) in roads.iter().zip(&levels) {
        if let Some(bank) = &road.bank {
            let [mut distances, _] = bank.measure(map, sampling, region, |_, _| Some(0.0));
            // An embankment must not bury a shore.
            if let Some(by_water) = &by_water {
                distances = distances.zip_map(by_water, |far, near| far + (1.0 - far) * near);
            }
            bank_blend.add(bank, [&distances, levels], heights);
        }
    }
    bank_blend.apply(heights);
    for (road, levels) in roads.iter().zip(&levels) {
        if let Some(outline) = Bleed::new(map, sampling).outline(road.id.into(), region) {
            for at in outline.region().points() {
                heights[at] = lerp(heights[at], levels[at], outline[at]);
            }
        }
    }
}
