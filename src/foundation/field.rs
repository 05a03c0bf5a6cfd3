//! Smooth, costly functions of position, cached on a coarse grid of nodes aligned with the map.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::spline::Resampler;
use super::{Grid, Region, Sampling};

/// `N` values at each node, computed a block at a time when first read.
///
/// A block does not depend on the region that was asked for, so tiling never changes the result.
pub struct Field<const N: usize> {
    node_px: f64,
    block_nodes: i32,
    /// Past this the cache is cleared, so memory grows with neither the map nor the number of
    /// fields.
    most_nodes: usize,
    blocks: Mutex<HashMap<(i32, i32), Block<N>>>,
}

type Block<const N: usize> = Arc<OnceLock<[Grid<f32>; N]>>;

impl<const N: usize> Field<N> {
    /// `count` is how many such fields share the memory budget, such as one for each terrain.
    pub fn new(node_px: f64, block_nodes: i32, count: usize) -> Self {
        Self {
            node_px,
            block_nodes,
            most_nodes: (1 << 23) / count.max(8),
            blocks: Mutex::default(),
        }
    }

    /// The values at the samples of `region`, with continuous slope.
    ///
    /// `make` gives the values at some nodes. It must not read this field, nor wait on other threads.
    pub fn sample(
        &self,
        sampling: &Sampling,
        region: Region,
        make: impl Fn(Region) -> [Grid<f32>; N],
    ) -> [Grid<f32>; N] {
        let resampler = Resampler::new(sampling, region, self.node_px);
        self.at(resampler.nodes(), make)
            .map(|values| resampler.resample(&values))
    }

    /// The values at some nodes. `make` is as for [`Self::sample`].
    pub fn at(&self, nodes: Region, make: impl Fn(Region) -> [Grid<f32>; N]) -> [Grid<f32>; N] {
        let mut values = [(); N].map(|()| Grid::filled(nodes, 0.0));
        for (column, row) in nodes.squares(self.block_nodes).points() {
            let block = self.block((column, row));
            let block = block.get_or_init(|| make(Region::square(column, row, self.block_nodes)));
            for (values, block) in values.iter_mut().zip(block) {
                values.paste(block);
            }
        }
        values
    }

    /// Reuses the blocks of `old`, which has the same layout, except where `has_changed` holds for
    /// their map pixels.
    pub fn inherit(&mut self, old: Self, has_changed: impl Fn(Region) -> bool) {
        let side_px = (self.node_px * f64::from(self.block_nodes)) as i32;
        let blocks = old.blocks.into_inner();
        let mut blocks = blocks.unwrap_or_else(PoisonError::into_inner);
        blocks.retain(|&(column, row), _| !has_changed(Region::square(column, row, side_px)));
        self.blocks = blocks.into();
    }

    fn block(&self, place: (i32, i32)) -> Block<N> {
        let mut blocks = self.blocks.lock().unwrap_or_else(PoisonError::into_inner);
        if blocks.len() * (self.block_nodes * self.block_nodes) as usize > self.most_nodes {
            blocks.clear();
        }
        blocks.entry(place).or_default().clone()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn each_of_many_fields_keeps_less() {
        let blocks_made = |count| {
            let (field, made) = (Field::new(1.0, 32, count), Cell::new(0));
            for _ in 0..2 {
                field.at(Region::square(0, 0, 512), |nodes| {
                    made.set(made.get() + 1);
                    [Grid::filled(nodes, 0.0)]
                });
            }
            made.get()
        };
        assert_eq!([blocks_made(8), blocks_made(255)], [256, 512]);
    }
}
