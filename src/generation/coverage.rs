//! How much of the ground around each node of a grid some terrains cover.
//!
//! A cell is shared between the four nodes around it by nearness, so that a thin line keeps its
//! place on a coarse grid. The sums are whole numbers, so their order cannot matter.

use std::cell::LazyCell;

use super::crumble::CrumbledMap;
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
    let nodes_a_chunk = Chunk::SIDE / node_cells;
    let per_unit = 1.0 / (node_cells as f32).powi(4);
    let whole_chunk = LazyCell::new(|| share_chunk(&[true; SIDE * SIDE], node_cells as usize));
    let mut coverage = Grid::filled(nodes, 0.0);
    // A chunk also feeds the first nodes of the next one.
    let feeding = Region::new(nodes.left - 1..nodes.right, nodes.top - 1..nodes.bottom);
    for (column, row) in feeding.squares(nodes_a_chunk).points() {
        let mixed_chunk;
        let chunk = map.chunk(column, row);
        let ours = || chunk.terrains().filter(|id| terrains.contains(*id));
        let shares = match chunk {
            _ if ours().next().is_none() => continue,
            Chunk::Mixed(mixed) if ours().count() < chunk.terrains().count() => {
                let mut mask = [false; SIDE * SIDE];
                for id in ours() {
                    mask.iter_mut()
                        .zip(mixed.pixels.cells())
                        .for_each(|(is_ours, cell)| *is_ours |= *cell == id);
                }
                mixed_chunk = share_chunk(&mask, node_cells as usize);
                &mixed_chunk
            }
            _ => &*whole_chunk,
        };
        let own = Region::square(column, row, nodes_a_chunk);
        let fed = Region::new(own.left..own.right + 1, own.top..own.bottom + 1).intersection(nodes);
        for y in fed.rows() {
            let shares = &shares.row(y - own.top)[(fed.left - own.left) as usize..];
            for (node, &share) in coverage.span_mut(y, fed.columns()).iter_mut().zip(shares) {
                *node += share as f32 * per_unit;
            }
        }
    }
    coverage
}

/// What one chunk gives each node on or in it, out of `node_cells` to the fourth.
fn share_chunk(cells: &[bool], node_cells: usize) -> Grid<i32> {
    let node_count = SIDE / node_cells + 1;
    let mut node_rows = vec![[0_u16; SIDE]; node_count];
    for (y, row) in cells.chunks_exact(SIDE).enumerate() {
        let past = (y % node_cells) as u16;
        for (node, share) in [(0, node_cells as u16 - past), (1, past)] {
            for (sum, cell) in node_rows[y / node_cells + node].iter_mut().zip(row) {
                *sum += u16::from(*cell) * share;
            }
        }
    }
    let mut shares = Grid::filled(Region::square(0, 0, node_count as i32), 0);
    for (y, sums) in (0..)
        .zip(&node_rows)
        .filter(|(_, sums)| **sums != [0; SIDE])
    {
        let nodes = shares.row_mut(y);
        for (node, between) in sums.chunks_exact(node_cells).enumerate() {
            let (mut total, mut for_next) = (0, 0);
            for (past, &sum) in (0..).zip(between) {
                total += i32::from(sum);
                for_next += i32::from(sum) * past;
            }
            nodes[node] += total * node_cells as i32 - for_next;
            nodes[node + 1] = for_next;
        }
    }
    shares
}
