//! How much of the ground around each node of a grid some terrains cover.
//!
//! Each cell is split bilinearly between the four nodes around it, so that a thin line keeps its
//! position on a coarse grid. The sums are exact, so their order cannot matter.

use std::sync::LazyLock;

use super::crumble::CrumbledMap;
use crate::foundation::simd::vectorised;
use crate::foundation::{Grid, Region};
use crate::model::{Chunk, TerrainSet};

const SIDE: usize = Chunk::SIDE as usize;

/// The coarsest grid: a node a chunk.
pub const MAX_NODE_CELLS: i32 = Chunk::SIDE;

/// From 0 to 1 at each of `nodes`, which lie a power of two, `node_cells`, apart.
pub fn coverage(
    map: &CrumbledMap,
    terrains: TerrainSet,
    nodes: Region,
    node_cells: i32,
) -> Grid<f32> {
    /// The contribution of a fully covered chunk, for each power of two.
    static WHOLE_CHUNKS: LazyLock<[Grid<f32>; 7]> =
        LazyLock::new(|| std::array::from_fn(|power| shares(&[1; SIDE * SIDE], 1 << power)));
    let nodes_a_chunk = Chunk::SIDE / node_cells;
    let mut coverage = Grid::filled(nodes, 0.0);
    // A chunk also feeds the first nodes of the next one, unless each cell is a node.
    let spill = i32::from(node_cells > 1);
    let feeding = Region::new(
        nodes.left - spill..nodes.right,
        nodes.top - spill..nodes.bottom,
    );
    for (column, row) in feeding.squares(nodes_a_chunk).points() {
        let chunk = map.chunk(column, row);
        let ours = || chunk.terrains().filter(|id| terrains.contains(*id));
        let own = Region::square(column, row, nodes_a_chunk);
        let fed = Region::new(own.left..own.right + spill, own.top..own.bottom + spill)
            .intersection(nodes);
        let mixed_chunk;
        let shares = match chunk {
            _ if ours().next().is_none() => continue,
            Chunk::Mixed(mixed) if ours().count() < chunk.terrains().count() => {
                let mut mask = [0; SIDE * SIDE];
                for id in ours() {
                    vectorised!(
                        for (is_ours, cell) in mask.iter_mut().zip(mixed.pixels.cells()) {
                            *is_ours |= u8::from(*cell == id);
                        }
                    );
                }
                mixed_chunk = shares(&mask, node_cells);
                &mixed_chunk
            }
            _ => &WHOLE_CHUNKS[node_cells.ilog2() as usize],
        };
        for y in fed.rows() {
            let shares = &shares.row(y - own.top)[(fed.left - own.left) as usize..];
            for (node, share) in coverage.span_mut(y, fed.columns()).iter_mut().zip(shares) {
                *node += share;
            }
        }
    }
    coverage
}

/// The contribution of one chunk, whose cells are 0 or 1, to each node inside it or on its border.
fn shares(cells: &[u8; SIDE * SIDE], node_cells: i32) -> Grid<f32> {
    // With the spacing known, the usual ones vectorise.
    vectorised!(match node_cells {
        1 => {
            let mut shares = Grid::filled(Region::square(0, 0, Chunk::SIDE), 0.0);
            for (share, cell) in shares.cells_mut().iter_mut().zip(cells) {
                *share = f32::from(*cell);
            }
            shares
        }
        2 => shares_between(cells, 2),
        4 => shares_between(cells, 4),
        8 => shares_between(cells, 8),
        _ => shares_between(cells, node_cells as usize),
    })
}

#[inline(always)]
fn shares_between(cells: &[u8; SIDE * SIDE], node_cells: usize) -> Grid<f32> {
    let count = SIDE / node_cells;
    let per_unit = 1.0 / (node_cells as f32).powi(4);
    let mut shares = Grid::filled(Region::square(0, 0, count as i32 + 1), 0.0);
    let (rows, mut carried) = (cells.as_chunks::<SIDE>().0, [0_u16; SIDE]);
    for y in 0..=count {
        let mut sums = std::mem::replace(&mut carried, [0; SIDE]);
        for (past, row) in (0..).zip(rows[y * node_cells..].iter().take(node_cells)) {
            for x in 0..SIDE {
                sums[x] += u16::from(row[x]) * (node_cells as u16 - past);
                carried[x] += u16::from(row[x]) * past;
            }
        }
        let (mut own, mut from_before) = ([0_i32; SIDE / 2 + 1], [0_i32; SIDE / 2 + 1]);
        for node in 0..count {
            for past in 0..node_cells {
                let sum = i32::from(sums[node * node_cells + past]);
                own[node] += sum * (node_cells - past) as i32;
                from_before[node + 1] += sum * past as i32;
            }
        }
        for (share, (own, from_before)) in shares.row_mut(y as i32)[..=count]
            .iter_mut()
            .zip(own.iter().zip(&from_before))
        {
            *share = (own + from_before) as f32 * per_unit;
        }
    }
    shares
}
