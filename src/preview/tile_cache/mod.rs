mod schedule;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use super::background::Background;
use super::light::Lighting;
use super::tile::{Needs, Tile, TileContent};
use super::view::{Look, Viewer};
use crate::foundation::{Region, TileKey};
use crate::generation::{
    Channels, Generator, Invalidation, Land, Passes, ShallowWater, Solution, Solved, Thinning,
    pipeline,
};
use crate::model::Landscape;

/// The preview's tiles, and which of them an edit has outdated.
pub struct TileCache {
    landscape: Landscape,
    look: Look,
    passes: Background<Passes>,
    /// Goes up by one with each new state of the landscape.
    revision: u64,
    /// The stride of the tiles that were requested last.
    stride_px: i32,
    batches_since_edit: u32,
    /// One for each level of detail, set up for the current landscape and its water.
    generators: HashMap<i8, Generator>,
    tiles: HashMap<TileKey, Tile>,
    /// The tiles that need land but no picture.
    bare: HashSet<TileKey>,
}

impl TileCache {
    /// The range of shadows: from a picture's one-sample margin to the far side of the next tile.
    const LIGHT_REACH: i32 = TileKey::SIDE - 1;

    #[must_use]
    pub fn new(landscape: Landscape) -> Self {
        let passes = Background::new(&landscape);
        Self {
            landscape,
            look: Look::default(),
            passes,
            revision: 0,
            stride_px: 1,
            batches_since_edit: 0,
            generators: HashMap::new(),
            tiles: HashMap::new(),
            bare: HashSet::new(),
        }
    }

    #[must_use]
    pub fn tiles(&self) -> &HashMap<TileKey, Tile> {
        &self.tiles
    }

    /// Whether lakes, rivers and paths may still be those of an earlier state.
    #[must_use]
    pub fn is_solving(&self) -> bool {
        self.passes.is_busy()
    }

    /// The newest results of the whole-map passes.
    #[must_use]
    pub fn solved(&self) -> &Solved {
        &self.passes.output
    }

    #[must_use]
    pub fn shallow_water(&self) -> Option<ShallowWater> {
        ShallowWater::find(&self.landscape, &self.passes.output.levels)
    }

    /// Names the tiles that need no picture from now on.
    pub fn leave_bare(&mut self, keys: HashSet<TileKey>) {
        self.bare = keys;
    }

    /// Moves on to a newer state, and outdates the tiles within reach of what changed.
    pub fn update(&mut self, landscape: &Landscape, look: Look) {
        if std::mem::replace(&mut self.look, look) != look {
            self.revision += 1;
            self.tiles
                .values_mut()
                .for_each(|tile| tile.outdate(Needs::Drawing, self.revision));
        }
        if *landscape == self.landscape {
            return;
        }
        if landscape.size() != self.landscape.size() {
            self.tiles.clear();
            self.generators.clear();
        }
        self.batches_since_edit = 0;
        let old = std::mem::replace(&mut self.landscape, landscape.clone());
        let invalidation = pipeline::invalidation(&old, landscape, self.stride_px);
        self.passes.follow(landscape, &invalidation);
        self.outdate(&invalidation);
    }

    fn outdate(&mut self, invalidation: &Invalidation) {
        self.revision += 1;
        let solution = self.solution();
        self.generators = std::mem::take(&mut self.generators)
            .into_iter()
            .map(|(level, old)| (level, old.after(solution.clone(), invalidation)))
            .collect();
        let mut by_stride = HashMap::new();
        for (key, tile) in &mut self.tiles {
            let whole = tile.content.land.region();
            if tile.stale == Some(whole) {
                continue;
            }
            let sampling = TileKey::sampling(self.landscape.size(), key.level);
            let staleness = (by_stride.entry(key.stride_px()))
                .or_insert_with(|| pipeline::staleness(invalidation, key.stride_px()));
            let is_reached = |part| staleness.touches(sampling.pixels_under(part));
            if let Some(stale) = narrowed(whole, is_reached) {
                tile.stale = Some(tile.stale.map_or(stale, |before| before.union(stale)));
                tile.outdate(Needs::Land, self.revision);
            }
        }
    }

    fn solution(&self) -> Solution {
        Solution::given(&self.landscape, self.passes.output.clone())
    }

    fn needs(&self, key: TileKey) -> Needs {
        match self.tiles.get(&key).map_or(Needs::Land, |tile| tile.needs) {
            Needs::Drawing if self.bare.contains(&key) => Needs::Nothing,
            needs @ (Needs::Nothing | Needs::Drawing | Needs::Land) => needs,
        }
    }

    fn needing(&self, needs: Needs, keys: &[TileKey]) -> Vec<TileKey> {
        let has_needs = |key: &TileKey| self.needs(*key) == needs;
        keys.iter().copied().filter(has_needs).collect()
    }

    /// The requested tiles that are missing or outdated.
    #[must_use]
    pub fn pending(&self, requested: &[TileKey]) -> Vec<TileKey> {
        let is_pending = |key: &TileKey| self.needs(*key) != Needs::Nothing;
        requested.iter().copied().filter(is_pending).collect()
    }

    /// Does one batch of work towards `requested`, which is in order of urgency, and says if there was any.
    ///
    /// Tiles never wait for the whole-map passes: they are made with the latest results, and again if those change.
    pub fn advance(&mut self, requested: &[TileKey]) -> bool {
        self.stride_px = requested.first().map_or(1, |key| key.stride_px());
        self.collect_passes(Duration::ZERO);
        let batch = self.next_batch(requested);
        if batch.is_empty() {
            let was_solving = self.is_solving();
            self.passes.start();
            self.collect_passes(Duration::from_millis(4));
            return was_solving;
        }
        self.make(&batch);
        self.evict(requested);
        self.batches_since_edit = self.batches_since_edit.saturating_add(1);
        // The solve starts after the batch, so that the tiles under the brush get every core.
        self.passes.start();
        true
    }

    fn collect_passes(&mut self, patience: Duration) {
        let old = self.passes.collect(patience);
        let moved = old.map(|old| self.passes.output.moved_since(&old));
        if let Some(moved) = moved.filter(|moved| !moved.is_empty()) {
            let (landscape, stride_px) = (self.landscape.clone(), self.stride_px);
            self.outdate(&Invalidation::of_passes(&landscape, moved, stride_px));
        }
    }

    fn make(&mut self, keys: &[TileKey]) {
        for key in keys {
            let solution = self.solution();
            let sampling = TileKey::sampling(self.landscape.size(), key.level);
            (self.generators.entry(key.level))
                .or_insert_with(|| Generator::sampled(solution, sampling, key.stride_px()));
        }
        let generate = |key: TileKey| {
            let generator = &self.generators[&key.level];
            let bounds = generator.sampling().bounds();
            let whole = key.region().expanded(2).intersection(bounds);
            let channels = Channels {
                objects: Some(Thinning::ForPreview),
                ..Channels::PICTURE
            };
            let piece = |region| generator.generate_piece(region, channels);
            let land = match self.tiles.get(&key) {
                Some(old) => old.content.land.patched(&piece(old.stale.unwrap_or(whole))),
                None => piece(whole),
            };
            (key, Arc::new(land))
        };
        let outdated = self.needing(Needs::Land, keys).into_par_iter();
        let lands: HashMap<_, _> = outdated.with_max_len(1).map(generate).collect();
        let draw = |key: &TileKey| {
            let content = self.draw(*key, &lands)?;
            let needs = if content.picture.is_some() {
                Needs::Nothing
            } else {
                Needs::Drawing
            };
            let tile = Tile {
                content: Arc::new(content),
                outdated_at: Tile::CURRENT,
                land_outdated_at: Tile::CURRENT,
                needs,
                stale: None,
            };
            Some((*key, tile))
        };
        let drawn: Vec<_> = keys.par_iter().with_max_len(1).filter_map(draw).collect();
        let lighting = Lighting::new(self.look.light, 1.0, Self::LIGHT_REACH);
        for (key, land) in lands.iter().filter(|_| self.look.looks_around()) {
            let stale = self.tiles.get(key).and_then(|old| old.stale);
            let changed = stale.unwrap_or(land.region());
            let affected = lighting.affected_by(changed).expanded(1);
            let neighbours = key.neighbours(self.landscape.size());
            for neighbour in neighbours.filter(|near| near.region().overlaps(affected)) {
                // Only its shadows are stale, so it still counts as current and no coarser tile replaces it.
                self.tiles
                    .entry(neighbour)
                    .and_modify(|tile| tile.outdate(Needs::Drawing, Tile::CURRENT));
            }
        }
        self.tiles.extend(drawn);
    }

    /// Draws a tile from the newest land that there is, which is in `fresh` or else in the cache.
    fn draw(&self, key: TileKey, fresh: &HashMap<TileKey, Arc<Land>>) -> Option<TileContent> {
        let cached = |key| Some(&self.tiles.get(&key)?.content.land);
        let land_of = |key: TileKey| fresh.get(&key).or_else(|| cached(key));
        let (generator, land) = (&self.generators[&key.level], land_of(key)?.clone());
        let (own, viewer) = (land.surface(), Viewer::new(generator));
        let extremes = own.extremes();
        if self.bare.contains(&key) {
            return Some(TileContent {
                land,
                picture: None,
                extremes,
                viewer,
            });
        }
        let bounds = generator.sampling().bounds();
        let region = key.region().expanded(1).intersection(bounds);
        let around = if self.look.looks_around() {
            Lighting::new(self.look.light, 1.0, Self::LIGHT_REACH).reads(region)
        } else {
            region.expanded(1)
        };
        let mut surface = own.reframed(around.intersection(bounds));
        if self.look.looks_around() {
            for neighbour in key.neighbours(self.landscape.size()).filter_map(land_of) {
                neighbour.paste_surface(&mut surface);
            }
            surface.paste(&own);
        }
        if surface.region() != around {
            surface = surface.reframed(around);
        }
        Some(TileContent {
            picture: Some(viewer.picture(self.look, &land, &surface, region, Self::LIGHT_REACH)),
            extremes,
            land,
            viewer,
        })
    }
}

/// Shrinks `region` by trimming, from each side, the strips for which `is_reached` is false.
fn narrowed(region: Region, is_reached: impl Fn(Region) -> bool) -> Option<Region> {
    const STRIP: i32 = 22;
    let kept = |ends: Range<i32>, strip: &dyn Fn(Range<i32>) -> Region| {
        let starts = ends.clone().step_by(STRIP as usize);
        let mut reached = starts
            .map(|start| start..(start + STRIP).min(ends.end))
            .filter(|part| is_reached(strip(part.clone())));
        let first = reached.next()?;
        Some(first.start..reached.next_back().map_or(first.end, |last| last.end))
    };
    let region = Some(region).filter(|region| is_reached(*region))?;
    let columns = kept(region.columns(), &|columns| {
        Region::new(columns, region.rows())
    })?;
    let rows = kept(region.rows(), &|rows| Region::new(columns.clone(), rows))?;
    Some(Region::new(columns, rows))
}
