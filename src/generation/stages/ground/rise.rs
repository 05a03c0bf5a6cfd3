//! `rise`: a terrain climbs with its distance from the sea or lower ground.

use std::collections::HashMap;

use crate::foundation::blur::{self, Kernel};
use crate::foundation::curve::{ease_out, lerp};
use crate::foundation::distance_field::{self, Source};
use crate::foundation::{Field, Grid, Region, Sampling, differing};
use crate::generation::invalidation::Invalidation;
use crate::generation::masks::coverage::coverage;
use crate::generation::masks::crumble::CrumbledMap;
use crate::generation::noises;
use crate::model::{
    Description, Height, Landform, Landscape, MapLayer, Terrain, TerrainId, TerrainSet, WaterKind,
};

pub struct Rises {
    // Both maps are uncrumbled, because the warp moves a range further than crumbling would.
    ground: CrumbledMap,
    shown: CrumbledMap,
    fields: HashMap<TerrainId, Field<1>>,
}

/// The dimensions of one terrain's rise, in nodes unless they say otherwise.
struct RiseGrid {
    node_px: f64,
    radius: f32,
    /// How far the crest may stray from the middle of the paint.
    warp: f32,
    rounding: Kernel,
}

impl RiseGrid {
    fn new(terrain: &Terrain, stride_px: i32) -> Self {
        let rise_px = terrain.height.rise_px.max(0.1);
        let node_px = blur::power_of_two_below(rise_px / 12.0).max(f64::from(stride_px));
        let radius = rise_px / node_px;
        let is_cone = terrain.height.shape == Landform::Volcanic;
        let warp = if is_cone { 0.08 } else { 0.3 };
        Self {
            node_px,
            radius: radius as f32,
            warp: (warp * radius) as f32,
            rounding: Kernel::gaussian(radius / 24.0, 2),
        }
    }

    fn warp_margin(&self) -> i32 {
        self.warp as i32 + 2
    }

    fn distance_margin(&self) -> i32 {
        self.radius as i32 + 2
    }
}

impl Rises {
    pub fn new(landscape: &Landscape, stride_px: i32) -> Self {
        let terrains = &landscape.description.terrains;
        let rising = terrains.iter().filter(|t| t.height.rise_px > 0.0);
        let rise = |terrain: &Terrain| {
            let node_px = RiseGrid::new(terrain, stride_px).node_px;
            (terrain.id, Field::new(node_px, 32, terrains.len()))
        };
        Self {
            ground: CrumbledMap::as_painted(landscape, MapLayer::Ground, stride_px),
            shown: CrumbledMap::as_painted(landscape, MapLayer::Shown, stride_px),
            fields: rising.map(rise).collect(),
        }
    }

    /// From 0 at the terrain's foot to 1 where it has its full height, if it has a `rise`.
    pub fn rise(
        &self,
        terrain: &Terrain,
        sampling: &Sampling,
        region: Region,
    ) -> Option<Grid<f32>> {
        let field = self.fields.get(&terrain.id)?;
        let [rise] = field.sample(sampling, region, |nodes| [self.at_nodes(terrain, nodes)]);
        Some(rise)
    }

    pub fn inherit(&mut self, mut old: Self, invalidation: &Invalidation) {
        for terrain in &self.ground.description().terrains {
            let before = old.ground.description();
            let is_alike = |was: &Terrain| {
                let inputs = |height: &Height| (height.rise_px, height.shape, height.offset);
                inputs(&was.height) == inputs(&terrain.height)
                    && lower_than(was, before) == lower_than(terrain, self.ground.description())
            };
            if let Some(rise) = self.fields.get_mut(&terrain.id)
                && before.terrain(terrain.id).is_some_and(is_alike)
                && let Some(old) = old.fields.remove(&terrain.id)
            {
                let reach_px = reach_px(terrain, self.ground.stride_px()) as i32;
                rise.inherit(old, |pixels| {
                    invalidation.change.repaints_any(pixels.expanded(reach_px))
                });
            }
        }
        self.ground.inherit(old.ground, invalidation);
        self.shown.inherit(old.shown, invalidation);
    }

    fn at_nodes(&self, terrain: &Terrain, nodes: Region) -> Grid<f32> {
        let grid = RiseGrid::new(terrain, self.ground.stride_px());
        let warped = nodes.expanded(grid.warp_margin());
        let measured = warped.expanded(grid.rounding.reach());
        let searched = measured.expanded(grid.distance_margin() + 1);
        let low = self.low_ground(terrain, &grid, searched);
        let distances = distance_field::distances(&border(&low), grid.radius, measured);
        let inward = distances.zip_map(&low, |distance, low| {
            if low < 0.5 {
                distance / grid.radius
            } else {
                0.0
            }
        });
        let inward = grid.rounding.blur(&inward, warped);

        let sampling = Sampling::anchored(self.ground.painted().size(), grid.node_px);
        let anchor = noises::Anchor::of(self.ground.description());
        let warp = noises::warp(anchor, &terrain.height);
        let [east, south] = warp.map(|noise| noise.grid(&sampling, nodes));
        let is_cone = terrain.height.shape == Landform::Volcanic;
        Grid::from_fn(nodes, |x, y| {
            // The foot stays where it was painted.
            let by = grid.warp * ease_out(inward[(x, y)] * 2.5);
            let inward = inward.between((x, y), [by * east[(x, y)], by * south[(x, y)]]);
            if is_cone {
                inward
            } else {
                lerp(inward, ease_out(inward), 0.25)
            }
        })
    }

    /// The share of the ground around each node that `terrain` rises from.
    fn low_ground(&self, terrain: &Terrain, grid: &RiseGrid, nodes: Region) -> Grid<f32> {
        let description = self.ground.description();
        let lower = lower_than(terrain, description);
        let seas = description.waters_of(&[WaterKind::Sea]);
        let node_cells = grid.node_px as i32 / self.ground.stride_px();
        coverage(&self.ground, lower, nodes, node_cells)
            .zip_map(&coverage(&self.shown, seas, nodes, node_cells), f32::max)
    }
}

/// How far from a sample the paint can change its rise.
pub fn reach_px(terrain: &Terrain, stride_px: i32) -> f64 {
    if terrain.height.rise_px <= 0.0 {
        return 0.0;
    }
    let grid = RiseGrid::new(terrain, stride_px);
    // The spline reads two nodes further, a border one, and coverage one.
    f64::from(grid.warp_margin() + grid.rounding.reach() + grid.distance_margin() + 4)
        * grid.node_px
}

/// Narrows the invalidation of a stroke. A rise reaches far, but a stroke seldom changes much of it, so
/// the rises are generated before and after, and compared.
pub fn compared(mut invalidation: Invalidation, stride_px: i32) -> Invalidation {
    /// Around more paint than this, comparing would take longer than it saves.
    const MOST_COMPARED_PX: usize = 700 * 700;
    let [old, new] = invalidation.states;
    let repainted = invalidation.change.repainted();
    let painted = repainted.reduce(Region::union).unwrap_or_default();
    if old.description == new.description
        && old.size() == new.size()
        && painted.area() <= MOST_COMPARED_PX
    {
        invalidation.rises = Some((stride_px, differences([old, new], painted, stride_px)));
    }
    invalidation
}

/// For each terrain whose rise differs, the bounding box of the difference. The states differ only in `painted`.
fn differences(
    states: [&Landscape; 2],
    painted: Region,
    stride_px: i32,
) -> Vec<(TerrainId, Region)> {
    let rises = states.map(|state| Rises::new(state, stride_px));
    let difference = |terrain: &Terrain| {
        let near = painted.expanded(reach_px(terrain, stride_px) as i32);
        let spread = (terrain.edge.bleed_px + terrain.edge.crumble_px) as i32 + 1;
        let is_there = |state: &&Landscape| state.ground.holds(terrain.id, near.expanded(spread));
        if terrain.height.rise_px <= 0.0 || painted.is_empty() || !states.iter().any(is_there) {
            return None;
        }
        let node_px = RiseGrid::new(terrain, stride_px).node_px as i32;
        let nodes = near.squares(node_px).expanded(1);
        let (old, new) = rayon::join(
            || rises[0].at_nodes(terrain, nodes),
            || rises[1].at_nodes(terrain, nodes),
        );
        let in_row = |y| {
            let columns = differing(nodes.left, old.row(y), new.row(y))?;
            Some(Region::new(columns, y..y + 1))
        };
        let changed = nodes.rows().filter_map(in_row).reduce(Region::union)?;
        Some((terrain.id, changed.expanded(2).scaled(node_px)))
    };
    let terrains = &states[1].description.terrains;
    terrains.iter().filter_map(difference).collect()
}

/// The ground that `terrain` rises from.
fn lower_than(terrain: &Terrain, description: &Description) -> TerrainSet {
    description.those(|other| other.height.image.is_some() || other.height.top < terrain.height.top)
}

/// The points between nodes where `share` passes one half.
fn border(share: &Grid<f32>) -> Vec<Source> {
    let mut sources = Vec::new();
    for (x, y) in share.region().expanded(-1).points() {
        let here = share[(x, y)];
        for (east, south) in [(1, 0), (0, 1)] {
            let next = share[(x + east, y + south)];
            if (here < 0.5) != (next < 0.5) {
                let way = (0.5 - here) / (next - here);
                sources.push(Source {
                    node: (x, y),
                    offset: [way * east as f32, way * south as f32],
                    value: 0.0,
                });
            }
        }
    }
    sources
}
