use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Generator, Land, View, Viewer};
use crate::foundation::{Grid, TileKey};
use crate::model::{Change, Landscape};

/// The preview's tiles, and which of them an edit has outdated.
pub struct TileCache {
    landscape: Landscape,
    view: View,
    /// Counts the states that it has been given.
    revision: u64,
    /// By level, for the current landscape.
    generators: HashMap<u8, Generator>,
    tiles: HashMap<TileKey, Tile>,
}

/// An outdated tile stays, to be shown until a newer one is ready.
#[derive(Clone)]
pub struct Tile {
    pub content: Arc<TileContent>,
    /// The first revision that it is wrong for, or [`Tile::CURRENT`].
    pub outdated_at: u64,
}

pub struct TileContent {
    /// The tile and two samples around it, within the map.
    pub land: Land,
    /// The tile and one sample around it, so that filtering leaves no seams.
    pub picture: Grid<[u8; 3]>,
    pub viewer: Viewer,
}

impl Tile {
    pub const CURRENT: u64 = u64::MAX;
}

impl TileCache {
    /// The most tiles made before newer requests get a look. A brush outdates fewer than this.
    const BATCH: usize = 24;
    /// How many levels up a quick first picture is made.
    const DRAFT_LEVELS: u8 = 2;
    /// Tiles kept besides the wanted ones: about 100 MB.
    const SPARE_TILES: usize = 768;

    #[must_use]
    pub fn new(landscape: Landscape) -> Self {
        let (generators, tiles) = (HashMap::new(), HashMap::new());
        Self {
            landscape,
            view: View::default(),
            revision: 0,
            generators,
            tiles,
        }
    }

    #[must_use]
    pub fn tiles(&self) -> &HashMap<TileKey, Tile> {
        &self.tiles
    }

    /// Moves on to a newer state, and outdates the tiles within reach of what changed.
    pub fn update(&mut self, landscape: Landscape, view: View) {
        if landscape == self.landscape && view == self.view {
            return;
        }
        if landscape.size() != self.landscape.size() {
            self.tiles.clear();
        }
        self.revision += 1;
        let change = Change::between(&self.landscape, &landscape);
        for (key, tile) in self
            .tiles
            .iter_mut()
            .filter(|(_, t)| t.outdated_at == Tile::CURRENT)
        {
            let sampling = TileKey::sampling(landscape.size(), key.level);
            let reach_px =
                |of: &Landscape| Generator::reach_px(&of.description, sampling.spacing_px());
            let reach_px = reach_px(&self.landscape).max(reach_px(&landscape));
            let read = sampling
                .pixels_under(tile.content.land.region())
                .expanded(reach_px);
            if view != self.view || change.touches(read, &landscape.map) {
                tile.outdated_at = self.revision;
            }
        }
        self.generators.clear();
        (self.landscape, self.view) = (landscape, view);
    }

    /// The wanted tiles that are missing or outdated.
    #[must_use]
    pub fn pending(&self, wanted: &[TileKey]) -> Vec<TileKey> {
        let is_current = |key| {
            self.tiles
                .get(key)
                .is_some_and(|t| t.outdated_at == Tile::CURRENT)
        };
        wanted
            .iter()
            .filter(|key| !is_current(key))
            .copied()
            .collect()
    }

    /// Makes one batch towards `wanted`, which is in order of urgency, and says if any was needed.
    ///
    /// When more than a batch is pending, coarse drafts of all of it come first.
    pub fn advance(&mut self, wanted: &[TileKey]) -> bool {
        let mut batch = self.pending(wanted);
        if batch.len() > Self::BATCH {
            let mut drafts: Vec<_> = batch
                .iter()
                .map(|key| key.ancestor(Self::DRAFT_LEVELS))
                .collect();
            drafts.sort_unstable();
            drafts.dedup();
            let drafts = self.pending(&drafts);
            batch.truncate(Self::BATCH);
            if !drafts.is_empty() {
                batch = drafts;
            }
        }
        self.generate(&batch);
        self.evict(wanted);
        !batch.is_empty()
    }

    fn generate(&mut self, keys: &[TileKey]) {
        for key in keys {
            let generator = || Generator::for_level(&self.landscape, key.level);
            self.generators.entry(key.level).or_insert_with(generator);
        }
        let tile = |key: &TileKey| {
            let generator = &self.generators[&key.level];
            let around = |by| {
                key.region()
                    .expanded(by)
                    .intersection(generator.sampling().bounds())
            };
            let land = generator.generate_piece(around(2));
            let viewer = Viewer::new(generator);
            let picture = viewer.picture(self.view, &land, around(1));
            let content = Arc::new(TileContent {
                land,
                picture,
                viewer,
            });
            (
                *key,
                Tile {
                    content,
                    outdated_at: Tile::CURRENT,
                },
            )
        };
        let made: Vec<_> = keys.par_iter().with_max_len(1).map(tile).collect();
        self.tiles.extend(made);
    }

    /// Drops the tiles furthest from what is wanted, counting in their own tile sides.
    fn evict(&mut self, wanted: &[TileKey]) {
        let excess = self
            .tiles
            .len()
            .saturating_sub(wanted.len() + Self::SPARE_TILES);
        let Some(focus) = wanted.first().filter(|_| excess > 0) else {
            return;
        };
        let mut spare: Vec<_> = self
            .tiles
            .keys()
            .filter(|k| !wanted.contains(k))
            .copied()
            .collect();
        spare.sort_by_key(|key| {
            let apart =
                |at: i32, focus_at: i32| (at - ((focus_at << focus.level) >> key.level)).abs();
            std::cmp::Reverse(apart(key.column, focus.column).max(apart(key.row, focus.row)))
        });
        for key in &spare[..excess] {
            self.tiles.remove(key);
        }
    }
}
