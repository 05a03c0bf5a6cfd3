//! Each water's surface and bed.

mod coast;

use crate::foundation::curve::{ease_out, lerp, smoothstep};
use crate::foundation::{Field, Grid, Region, Sampling};
use crate::generation::footprint::{Reach, Resolution};
use crate::generation::land::Wet;
use crate::generation::levels::{depth, sea_level};
use crate::generation::masks::bleed::{Bleed, Weights, total};
use crate::generation::masks::crumble::CrumbledMap;
use crate::generation::masks::sculpting::Sculpting;
use crate::generation::masks::shares;
use crate::generation::masks::shore::{Shore, ShoreGrid};
use crate::generation::noises;
use crate::generation::stage::{Earlier, Edit, Inputs, Patch, Request, Stage};
use crate::model::{Terrain, TerrainId, Water, WaterKind};

pub struct Waters(Vec<Body>);

/// One water terrain. Heights are from 0 to 1.
struct Body {
    id: TerrainId,
    kind: WaterKind,
    sea_level: Option<f32>,
    depth: f32,
    shelf_grid: ShoreGrid,
    /// The distance from the nearest shore, from 0 there to 1 where the shelf ends.
    shelf: Field<1>,
}

fn shelf_px(terrain: &Terrain, water: &Water) -> f64 {
    match water.kind {
        _ if water.shelf_px > 0.0 => water.shelf_px.max(0.5),
        WaterKind::River => 1.5,
        WaterKind::Sea | WaterKind::Lake => terrain.edge.bleed_px.max(3.0),
    }
}

impl Stage for Waters {
    fn new(inputs: &Inputs) -> Self {
        let description = inputs.description();
        let body = |terrain: &Terrain| {
            let water = terrain.kind.water()?;
            let shelf_grid = ShoreGrid::new(shelf_px(terrain, water), inputs.stride_px());
            Some(Body {
                id: terrain.id,
                kind: water.kind,
                sea_level: sea_level(water, description),
                depth: depth(water, description),
                shelf_grid,
                shelf: shelf_grid.field(description),
            })
        };
        Self(description.terrains.iter().filter_map(body).collect())
    }

    fn reach(terrain: &Terrain, resolution: Resolution) -> Reach {
        let mut reach = Reach::of_weight(terrain, resolution);
        if let Some(water) = terrain.kind.water() {
            let shelf = ShoreGrid::new(shelf_px(terrain, water), resolution.stride_px);
            reach.shores_px = reach.shores_px.max(shelf.reach_px());
        }
        reach
    }

    fn inherit(&mut self, old: Self, edit: &Edit) {
        for (body, old) in self.0.iter_mut().zip(old.0) {
            body.shelf_grid
                .inherit(&mut body.shelf, old.shelf, edit.invalidation);
        }
    }

    fn run<'a>(&self, request: Request, earlier: Earlier<'a>) -> Patch<'a> {
        let (sampling, region, inputs) = (request.sampling, request.region, earlier.inputs);
        let bleed = Bleed::new(&inputs.shown, sampling);
        let outlines = shares::outlines(&bleed, region);
        let sea = (outlines.iter())
            .find(|outline| outline.terrain.kind.water_kind() == Some(WaterKind::Sea))
            .map(|outline| &outline.grid);
        // In the open sea, the ground beneath does not matter.
        let sculpting = Sculpting::near(&inputs.landscape, sampling, region);
        let is_open = |sea: &Grid<f32>| sea.region() == region && sea.extremes()[0] >= 1.0;
        let mut patch = if sculpting.is_none() && sea.is_some_and(is_open) {
            Patch::new(Grid::filled(region, 0.0))
        } else {
            earlier.run(Request { sea, ..request })
        };
        patch.outlines = shares::blended(&bleed, &outlines, region);
        let heights = &mut patch.land.heights;
        patch.land.water = self.flood(inputs, sampling, [&outlines, &patch.outlines], heights);
        if let Some(water) = &mut patch.land.water {
            let is_road = |outline: &Weights| outline.terrain.kind.water().is_none();
            if sampling.spacing_px() < 1.0 && outlines.iter().any(is_road) {
                let description = inputs.description();
                let ripple = 0.02 * description.cell_size_m / description.span.length_m();
                dry_walls(&mut patch.outlines, water, heights, ripple as f32);
            }
            if let Some(gullies) = &mut patch.gullies {
                gullies.update(water, |gully, wet| gully * (1.0 - wet.share));
            }
        }
        coast::dry_cliffs(&mut patch, inputs, sampling);
        if let Some(sculpting) = &sculpting {
            coast::sculpt_bed(&mut patch, inputs, sampling, sculpting, &outlines);
            coast::flood(&mut patch, inputs, sampling);
        }
        // Sculpting and rounding can stray past either end.
        for height in patch.land.heights.cells_mut() {
            *height = height.clamp(0.0, 1.0);
        }
        patch
    }
}

impl Waters {
    /// Lowers `heights` to the bed wherever there is water, and says how wet each sample is.
    ///
    /// `outlines` give the surface, and `blended` the depth.
    fn flood(
        &self,
        inputs: &Inputs,
        sampling: &Sampling,
        [outlines, blended]: [&[Weights]; 2],
        heights: &mut Grid<f32>,
    ) -> Option<Grid<Wet>> {
        self.among(outlines).next()?;
        let (map, levels) = (&inputs.shown, &inputs.levels);
        let mut surfaces = Grid::filled(heights.region(), 0.0);
        let mut wet = Grid::filled(heights.region(), Wet::default());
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
                let position_px = [sampling.x_px(x), sampling.y_px(y)];
                let level = (levels.as_ref())
                    .and_then(|levels| levels.between(position_px, map.stride_px()));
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
        let cells = heights.cells_mut().iter_mut().zip(surfaces.cells());
        for ((height, surface), wet) in cells.zip(wet.cells_mut()) {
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
            let body = self.0.iter().find(|body| body.id == weights.terrain.id)?;
            Some((body, weights))
        })
    }
}

impl Body {
    fn outward(&self, map: &CrumbledMap, nodes: Region) -> Grid<f32> {
        let waters = map.description().waters();
        let shore = Shore {
            of: waters,
            except: waters,
        };
        let sources = self.shelf_grid.sources(map, shore, nodes, |_, _| Some(0.0));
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

/// The bed's profile: the fraction of the full depth at `outward`, from 0 on the shore to 1 where the shelf ends.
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

/// At outputs finer than the map, samples on a causeway's wall have some water weight. Where they stand
/// more than `ripple` above the water's surface, that weight goes to the road.
fn dry_walls(outlines: &mut [Weights], water: &mut Grid<Wet>, heights: &Grid<f32>, ripple: f32) {
    let region = heights.region();
    let is_water = |outline: &Weights| outline.terrain.kind.water().is_some();
    let roads: Vec<_> = outlines.iter().filter(|o| !is_water(o)).cloned().collect();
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
        let within = outline.grid.region().intersection(region);
        for at in within.points().filter(|at| dried[*at] > 0.0) {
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
