//! Distance fields from the outline of water or of a road.

use super::coverage::MAX_NODE_CELLS;
use super::crumble::CrumbledMap;
use crate::foundation::distance_field::{self, Source};
use crate::foundation::{Field, Grid, Region, blur, differing};
use crate::generation::invalidation::Invalidation;
use crate::model::{Chunk, Description, TerrainSet};

/// A grid of nodes that is fine enough to measure distances up to a radius on.
#[derive(Clone, Copy)]
pub struct ShoreGrid {
    pub node_px: f64,
    node_cells: i32,
    /// In nodes.
    radius: f32,
}

/// The line where some terrains meet others.
#[derive(Clone, Copy)]
pub struct Shore {
    pub of: TerrainSet,
    /// Borders with these terrains are not shore. The set includes `of`.
    pub except: TerrainSet,
}

impl ShoreGrid {
    /// A spline reads nodes this far apart, so values must be known that much beyond the radius.
    const VALUE_MARGIN: f32 = 5.0;

    pub fn new(radius_px: f64, stride_px: i32) -> Self {
        let stride_px = f64::from(stride_px);
        let node_cells = (blur::power_of_two_below(radius_px / stride_px / 12.0) as i32)
            .clamp(1, MAX_NODE_CELLS);
        let node_px = f64::from(node_cells) * stride_px;
        Self {
            node_px,
            node_cells,
            radius: (radius_px / node_px) as f32,
        }
    }

    /// An empty cache of values on this grid, for one of the terrains of `description`.
    pub fn field<const N: usize>(self, description: &Description) -> Field<N> {
        let block_side = if self.node_cells > 2 { 32 } else { 64 };
        Field::new(self.node_px, block_side, description.terrains.len())
    }

    /// Gives `field` the blocks of `old` that no moved shore is near.
    pub fn inherit<const N: usize>(
        self,
        field: &mut Field<N>,
        old: Field<N>,
        invalidation: &Invalidation,
    ) {
        let crumble_px = invalidation.states[1].description.furthest_crumble_px();
        let reach_px = self.reach_px() as i32 + crumble_px;
        field.inherit(old, |pixels| {
            invalidation.moves_shore(pixels.expanded(reach_px))
        });
    }

    /// How far from a sample the cells can change what is measured there.
    pub fn reach_px(self) -> f64 {
        f64::from(self.radius + Self::VALUE_MARGIN + 5.0) * self.node_px
    }

    /// The shore around `nodes`, as a point for each node that it passes. A cell with no `value` is left out.
    pub fn sources(
        self,
        map: &CrumbledMap,
        shore: Shore,
        nodes: Region,
        value: impl Fn(i32, i32) -> Option<f32>,
    ) -> Vec<Source> {
        let around = nodes.expanded((self.radius + Self::VALUE_MARGIN) as i32 + 2);
        let side = self.node_cells;
        // The count of cell edges, and the sums of their offsets and their values.
        let mut sums = Grid::filled(around, [0.0_f64; 4]);
        let cells = around.expanded(1).scaled(side).intersection(map.cells());
        for (column, row) in cells.squares(Chunk::SIDE).points() {
            let square = Region::square(column, row, Chunk::SIDE).intersection(cells);
            let near = map.terrains_near(square.expanded(1));
            if !near.overlaps(shore.of) || near.ids().all(|id| shore.except.contains(id)) {
                continue;
            }
            let ids = map.region(square.expanded(1));
            let may_be_shore = |y| {
                let (here, left) = (ids.span(y, square.columns()), square.left);
                let others = [(-1, 0), (1, 0), (0, -1), (0, 1)]
                    .map(|(east, south)| ids.span(y + south, left + east..square.right + east));
                (others.into_iter())
                    .filter_map(|other| differing(left, here, other))
                    .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
                    .unwrap_or_default()
                    .map(move |x| (x, y))
            };
            let candidates = square.rows().flat_map(may_be_shore);
            for (x, y) in candidates.filter(|&cell| shore.of.contains(ids[cell])) {
                for (east, south) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                    let node = ((x + side / 2) / side, (y + side / 2) / side);
                    if !shore.except.contains(ids[(x + east, y + south)])
                        && around.contains(node.0, node.1)
                        && let Some(value) = value(x, y)
                    {
                        let offset = |cell: i32, node: i32, step: i32| {
                            f64::from(2 * (cell - node * side) + step) / f64::from(2 * side)
                        };
                        let (dx, dy) = (offset(x, node.0, east), offset(y, node.1, south));
                        let edge = [1.0, dx, dy, f64::from(value)];
                        for (sum, part) in sums[node].iter_mut().zip(edge) {
                            *sum += part;
                        }
                    }
                }
            }
        }
        let passed = around.points().filter(|&node| sums[node][0] > 0.0);
        passed
            .map(|node| {
                let [_, east, south, value] = sums[node].map(|sum| (sum / sums[node][0]) as f32);
                Source {
                    node,
                    offset: [east, south],
                    value,
                }
            })
            .collect()
    }

    pub fn cell_at(self, map: &CrumbledMap, (x, y): (i32, i32)) -> (i32, i32) {
        map.cells()
            .nearest(x * self.node_cells, y * self.node_cells)
    }

    /// Each node's distance from `sources` as a share of the radius, negative within `inside`.
    pub fn distances(
        self,
        map: &CrumbledMap,
        sources: &[Source],
        inside: TerrainSet,
        nodes: Region,
    ) -> Grid<f32> {
        let distances = distance_field::distances(sources, self.radius, nodes);
        Grid::from_fn(nodes, |x, y| {
            let share = distances[(x, y)] / self.radius;
            let id = map.get(x * self.node_cells, y * self.node_cells);
            if inside.contains(id) { -share } else { share }
        })
    }

    /// The value of the sources nearest to each node.
    pub fn values(self, sources: &[Source], nodes: Region) -> Grid<f32> {
        distance_field::blended(sources, self.radius + Self::VALUE_MARGIN, nodes)
    }
}
