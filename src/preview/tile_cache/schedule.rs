//! Which tiles to make next, and which to drop.

use std::collections::HashSet;

use super::TileCache;
use crate::foundation::TileKey;
use crate::preview::tile::{Needs, Tile};

impl TileCache {
    /// The tiles made between checks for newer requests. With more threads, it is one per thread.
    pub(super) const BATCH: usize = 4;
    /// A coarse draft comes first if more tiles than this, and over two thirds of the view, need land.
    pub(super) const DRAFT_FROM: usize = 24;
    /// How many levels coarser that draft is.
    const DRAFT_LEVELS: i8 = 2;
    /// Tiles kept besides the requested ones: 100 to 250 MB.
    const SPARE_TILES: usize = 768;

    pub(super) fn next_batch(&self, requested: &[TileKey]) -> Vec<TileKey> {
        let mut batch = self.needing(Needs::Land, requested);
        let is_unshown = |key: &&TileKey| {
            self.tiles
                .get(key)
                .is_none_or(|tile| tile.land_outdated_at != Tile::CURRENT)
        };
        if batch.iter().filter(is_unshown).count() > Self::DRAFT_FROM.max(requested.len() * 2 / 3) {
            let draft_of = |key: &TileKey| key.ancestor(Self::DRAFT_LEVELS);
            let mut drafts: Vec<_> = batch.iter().map(draft_of).collect();
            drafts.sort_unstable();
            drafts.dedup();
            drafts = self.needing(Needs::Land, &drafts);
            if !drafts.is_empty() {
                return drafts;
            }
        }
        if batch.is_empty() && self.look.looks_around() {
            // Land just out of sight casts shadows too.
            let mut seen: HashSet<TileKey> = requested.iter().copied().collect();
            let beyond: Vec<_> = requested
                .iter()
                .filter(|key| !self.bare.contains(key))
                .flat_map(|key| key.neighbours(self.landscape.size()))
                .filter(|key| seen.insert(*key))
                .collect();
            batch = self.needing(Needs::Land, &beyond);
        }
        // Once the most urgent tiles are done, longer batches keep the threads busier.
        let most = Self::BATCH.max(rayon::current_num_threads()) << self.batches_since_edit.min(2);
        batch.truncate(most);
        if batch.is_empty() {
            batch = self.needing(Needs::Drawing, requested);
            batch.truncate(4 * most);
        }
        batch
    }

    /// Drops the tiles furthest from what is requested, counting in their own tile sides.
    pub(super) fn evict(&mut self, requested: &[TileKey]) {
        let capacity = requested.len() + Self::SPARE_TILES;
        let excess = self.tiles.len().saturating_sub(capacity);
        let Some(focus) = requested.first().filter(|_| excess > 0) else {
            return;
        };
        let requested: HashSet<_> = requested.iter().collect();
        let mut spare: Vec<_> = self.tiles.keys().copied().collect();
        spare.retain(|key| !requested.contains(key));
        spare.sort_by_key(|key| {
            let apart = |at: i32, focus_at: i32| {
                (at - (f64::from(focus_at) * focus.spacing_px() / key.spacing_px()) as i32).abs()
            };
            std::cmp::Reverse(apart(key.column, focus.column).max(apart(key.row, focus.row)))
        });
        for key in spare.iter().take(excess) {
            self.tiles.remove(key);
        }
    }
}
