//! Step 6 for water: its banks, its surface and its bed.

mod culverts;
mod lakes;
mod levels;
mod river;
mod runs;
mod shallow;
pub mod solve;

use std::sync::Arc;

pub use self::culverts::LONGEST_PX as CULVERT_PX;
pub use self::levels::Levels;
pub use self::shallow::ShallowWater;
pub use self::solve::{Survey, solve, solve_again, solve_in_parallel};
use super::banks::{Bank, BankBlend, Banked};
use super::bleed::Weights;
use super::crumble::CrumbledMap;
use super::land::Wet;
use super::noises;
use super::reach::Effect;
use super::shore::{Shore, ShoreGrid};
use crate::foundation::curve::{ease_out, lerp, smoothstep};
use crate::foundation::{Field, Grid, Region, Sampling};
use crate::model::{Description, Terrain, TerrainId, Water, WaterKind};

/// The water terrains of a landscape.
pub struct Waters {
    bodies: Vec<Body>,
    levels: Arc<Levels>,
}

/// One water terrain. Heights are from 0 to 1.
struct Body {
    id: TerrainId,
    kind: WaterKind,
    sea_level: Option<f32>,
    depth: f32,
    bank: Option<Bank>,
    shelf_grid: ShoreGrid,
    /// How far out from any shore a place is, from 0 to 1 where the shelf ends.
    shelf: Field<1>,
}

/// The surface of a sea, within the heights that there are.
fn sea_level(water: &Water, description: &Description) -> Option<f32> {
    (water.kind == WaterKind::Sea)
        .then(|| description.span.height(water.level_m).clamp(0.0, 1.0) as f32)
}

fn depth(water: &Water, description: &Description) -> f32 {
    (water.depth_m / description.span.length_m()).min(1.0) as f32
}

fn shelf_px(terrain: &Terrain, water: &Water) -> f64 {
    match water.kind {
        _ if water.shelf_px > 0.0 => water.shelf_px.max(0.5),
        WaterKind::River => 1.5,
        WaterKind::Sea | WaterKind::Lake => terrain.edge.bleed_px.max(3.0),
    }
}

impl Waters {
    pub fn new(description: &Description, levels: Arc<Levels>, stride_px: i32) -> Self {
        let body = |terrain: &Terrain| {
            let water = terrain.kind.water()?;
            let shelf_grid = ShoreGrid::new(shelf_px(terrain, water), stride_px);
            Some(Body {
                id: terrain.id,
                kind: water.kind,
                sea_level: sea_level(water, description),
                depth: depth(water, description),
                bank: Bank::new(terrain, description, stride_px),
                shelf_grid,
                shelf: shelf_grid.field(description),
            })
        };
        Self {
            bodies: description.terrains.iter().filter_map(body).collect(),
            levels,
        }
    }

    /// Only the seas, whose levels need no solving.
    fn seas(description: &Description) -> Self {
        let mut waters = Self::new(description, Arc::default(), 1);
        waters.bodies.retain(|body| body.kind == WaterKind::Sea);
        waters
    }

    /// `old` is of the same terrains.
    pub fn inherit(&mut self, old: Self, effect: &Effect) {
        for (body, old) in self.bodies.iter_mut().zip(old.bodies) {
            body.shelf_grid.inherit(&mut body.shelf, old.shelf, effect);
            if let (Some(bank), Some(old)) = (&mut body.bank, old.bank) {
                bank.inherit(old, effect);
            }
        }
    }

    /// How far from a sample the cells can change the bed there.
    pub fn shelf_reach_px(terrain: &Terrain, stride_px: i32) -> f64 {
        terrain.kind.water().map_or(0.0, |water| {
            ShoreGrid::new(shelf_px(terrain, water), stride_px).reach_px()
        })
    }

    /// Brings `heights` to meet the water near them.
    pub fn shape_banks(
        &self,
        map: &CrumbledMap,
        sampling: &Sampling,
        heights: &mut Grid<f32>,
    ) -> Option<Banked> {
        let region = heights.region();
        let mut bank_blend = None;
        for body in &self.bodies {
            if let Some(bank) = body
                .bank
                .as_ref()
                .filter(|_| map.bleeds_into(body.id, sampling, region))
            {
                let level = |x, y| {
                    body.sea_level
                        .or_else(|| self.levels.of_cell((x, y), map.stride_px()))
                };
                let measures = bank.measure(map, sampling, region, level);
                bank_blend
                    .get_or_insert_with(|| BankBlend::new(region))
                    .add(bank, measures.each_ref(), heights);
            }
        }
        bank_blend.map(|bank_blend| bank_blend.apply(heights))
    }

    /// Lowers `heights` to the bed wherever there is water, and says how wet each sample is.
    ///
    /// `outlines` give the surface, and `blended` the depth.
    pub fn flood(
        &self,
        map: &CrumbledMap,
        sampling: &Sampling,
        [outlines, blended]: [&[Weights]; 2],
        heights: &mut Grid<f32>,
    ) -> Option<Grid<Wet>> {
        self.among(outlines).next()?;
        let (mut surfaces, mut wet) = (
            Grid::filled(heights.region(), 0.0),
            Grid::filled(heights.region(), Wet::default()),
        );
        for (body, outline) in self.among(outlines) {
            if let Some(level) = body.sea_level {
                surfaces.update(&outline.grid, move |surface, share| surface + share * level);
                wet.update(&outline.grid, |wet, share| Wet {
                    share: wet.share + share,
                    ..wet
                });
                continue;
            }
            for ((x, y), share) in outline.samples() {
                let level = self
                    .levels
                    .between([sampling.x_px(x), sampling.y_px(y)], map.stride_px());
                // Water whose level is still being solved lies on the ground.
                surfaces[(x, y)] += share * level.unwrap_or(heights[(x, y)]);
                wet[(x, y)].share += share;
            }
        }
        for (body, shares) in self.among(blended) {
            let [mut depths] = body.shelf.sample(sampling, shares.grid.region(), |nodes| {
                [body.outward(map, nodes)]
            });
            let (kind, depth) = (body.kind, body.depth);
            depths.update(&shares.grid, move |outward, share| {
                share * depth * deepening(kind, outward)
            });
            wet.update(&depths, |wet, depth| Wet {
                depth: wet.depth + depth,
                ..wet
            });
        }
        for ((height, surface), wet) in heights
            .cells_mut()
            .iter_mut()
            .zip(surfaces.cells())
            .zip(wet.cells_mut())
        {
            wet.depth = wet.depth.min(*surface);
            wet.level = surface / wet.share.max(f32::MIN_POSITIVE);
            *height = *height * (1.0 - wet.share) + (surface - wet.depth);
        }
        Some(wet)
    }

    fn among<'a>(
        &'a self,
        all: &'a [Weights],
    ) -> impl Iterator<Item = (&'a Body, &'a Weights<'a>)> {
        all.iter().filter_map(|weights| {
            Some((
                self.bodies
                    .iter()
                    .find(|body| body.id == weights.terrain.id)?,
                weights,
            ))
        })
    }
}

impl Body {
    fn outward(&self, map: &CrumbledMap, nodes: Region) -> Grid<f32> {
        let waters = map.description().waters();
        let sources = self.shelf_grid.sources(
            map,
            Shore {
                of: waters,
                except: waters,
            },
            nodes,
            |_, _| Some(0.0),
        );
        let distances = self.shelf_grid.distances(map, &sources, waters, nodes);
        let node_px = self.shelf_grid.node_px;
        let sampling = Sampling::anchored(map.painted().size(), node_px);
        let shoals =
            noises::shoals(noises::Anchor::of(map.description()), node_px).grid(&sampling, nodes);
        // An even shelf would look like a glow around the coast.
        distances.zip_map(&shoals, |distance, shoal| {
            (-distance * (1.0 + 1.1 * (1.0 + shoal) * (1.0 + shoal))).min(1.0)
        })
    }
}

/// The share of its depth that water has, some way out.
#[inline]
fn deepening(kind: WaterKind, outward: f32) -> f32 {
    // A little over, so that rounding in the spline leaves the bed level.
    let outward = outward * 1.001;
    match kind {
        // Shallows, and then a drop.
        WaterKind::Sea => lerp(smoothstep(1.6 * outward - 0.6), ease_out(outward), 0.25),
        WaterKind::Lake | WaterKind::River => ease_out(outward),
    }
}
