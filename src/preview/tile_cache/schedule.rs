//! Which tiles to make next, and which to drop.

use std::collections::HashSet;

use super::TileCache;
use crate::foundation::TileKey;
use crate::preview::tile::Needs;

impl TileCache {
    /// The tiles made before newer requests get a look, unless there are more threads.
    const BATCH: usize = 4;
    /// With more than this to make, and most of the view, a quick first picture is worth its cost.
    const DRAFT_FROM: usize = 24;
    /// How many levels up that picture is made.
    const DRAFT_LEVELS: i8 = 2;
    /// Tiles kept besides the wanted ones: 100 to 250 MB.
    const SPARE_TILES: usize = 768;

    pub(super) fn next_batch(&self, wanted: &[TileKey]) -> Vec<TileKey> {
        let mut batch = self.needing(Needs::Land, wanted);
        if batch.len() > Self::DRAFT_FROM.max(wanted.len() * 2 / 3) {
            let mut drafts: Vec<_> = batch
                .iter()
                .map(|key| key.ancestor(Self::DRAFT_LEVELS))
                .collect();
            drafts.sort_unstable();
            drafts.dedup();
            drafts = self.needing(Needs::Land, &drafts);
            if !drafts.is_empty() {
                return drafts;
            }
        }
        if batch.is_empty() && self.look.looks_around() {
            // Land just out of sight casts shadows too.
            let mut seen: HashSet<TileKey> = wanted.iter().copied().collect();
            let beyond: Vec<_> = wanted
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
            batch = self.needing(Needs::Drawing, wanted);
            batch.truncate(4 * most);
        }
        batch
    }

    /// Drops the tiles furthest from what is wanted, counting in their own tile sides.
    pub(super) fn evict(&mut self, wanted: &[TileKey]) {
        let excess = self
            .tiles
            .len()
            .saturating_sub(wanted.len() + Self::SPARE_TILES);
        let Some(focus) = wanted.first().filter(|_| excess > 0) else {
            return;
        };
        let wanted: HashSet<_> = wanted.iter().collect();
        let mut spare: Vec<_> = self
            .tiles
            .keys()
            .filter(|k| !wanted.contains(k))
            .copied()
            .collect();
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
