use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use super::light::Lighting;
use super::reach::{Effect, Reads};
use super::solver::Solver;
use super::{Channels, Generator, Land, Look, Object, ShallowWater, Thinning, Viewer};
use crate::foundation::{Grid, Region, TileKey};
use crate::model::Landscape;

/// The preview's tiles, and which of them an edit has outdated.
pub struct TileCache {
    landscape: Landscape,
    look: Look,
    solver: Solver,
    /// Counts the states that it has been given.
    revision: u64,
    /// Of the tiles that were wanted last.
    stride_px: i32,
    batches_since_edit: u32,
    /// By level, for the current landscape and water levels.
    generators: HashMap<i8, Generator>,
    tiles: HashMap<TileKey, Tile>,
    /// The tiles that are wanted for their land alone.
    bare: HashSet<TileKey>,
}

/// An outdated tile stays, to be shown until a newer one is ready.
#[derive(Clone)]
pub struct Tile {
    pub content: Arc<TileContent>,
    /// The first revision that it is wrong for, or [`Tile::CURRENT`].
    pub outdated_at: u64,
    /// The same for its land, whatever the look.
    pub land_outdated_at: u64,
    needs: Needs,
    /// The part of its land that is outdated.
    stale: Option<Region>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Needs {
    Nothing,
    /// Its land holds, but the look has changed, or land that may shade it.
    Drawing,
    Land,
}

pub struct TileContent {
    /// The tile and two samples around it, within the map.
    pub land: Arc<Land>,
    /// The tile and one sample around it, so that filtering leaves no seams. A bare tile has none.
    pub picture: Option<Grid<[u8; 3]>>,
    /// The lowest and the highest of its surface.
    pub extremes: [f32; 2],
    pub viewer: Viewer,
}

impl TileContent {
    /// Without those of its neighbours, which stand on the samples around it. `key` is its own.
    pub fn objects(&self, key: TileKey) -> impl Iterator<Item = &Object> {
        self.land
            .objects
            .iter()
            .filter(move |object| key.region().contains(object.sample.0, object.sample.1))
    }
}

impl Tile {
    pub const CURRENT: u64 = u64::MAX;
    /// That of a draft for the top of the largest map.
    const HIGHEST_LEVEL: i8 = 10;

    /// Those of a tile and its ancestors that are among `tiles`, coarsest first.
    pub fn above(
        key: TileKey,
        tiles: &HashMap<TileKey, Self>,
    ) -> impl Iterator<Item = (TileKey, &Self)> {
        let keys = (key.level..=Self::HIGHEST_LEVEL)
            .rev()
            .map(move |level| key.ancestor(level - key.level));
        keys.filter_map(|key| Some((key, tiles.get(&key)?)))
    }

    fn outdate(&mut self, needs: Needs, revision: u64) {
        self.needs = self.needs.max(needs);
        self.outdated_at = self.outdated_at.min(revision);
        if needs == Needs::Land {
            self.land_outdated_at = self.land_outdated_at.min(revision);
        }
    }
}

impl TileCache {
    /// The tiles made before newer requests get a look, unless there are more threads.
    const BATCH: usize = 4;
    /// With more than this to make, and most of the view, a quick first picture is worth its cost.
    const DRAFT_FROM: usize = 24;
    /// How many levels up that picture is made.
    const DRAFT_LEVELS: i8 = 2;
    /// As far as the neighbours of a tile go, from the sample around it.
    const LIGHT_REACH: i32 = TileKey::SIDE - 1;
    /// Tiles kept besides the wanted ones: 100 to 250 MB.
    const SPARE_TILES: usize = 768;

    #[must_use]
    pub fn new(landscape: Landscape) -> Self {
        let solver = Solver::new(&landscape);
        Self {
            landscape,
            look: Look::default(),
            solver,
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

    /// Whether lakes and rivers may still be at the levels of an earlier state.
    #[must_use]
    pub fn is_solving_water(&self) -> bool {
        self.solver.is_busy()
    }

    #[must_use]
    pub fn shallow_water(&self) -> Option<ShallowWater> {
        ShallowWater::find(&self.landscape, self.solver.levels())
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
        let effect = Effect::of_edit(&old, landscape, self.stride_px);
        self.solver.follow([&old, landscape], &effect);
        self.outdate(&effect);
    }

    fn outdate(&mut self, effect: &Effect) {
        self.revision += 1;
        let after = |(level, old): (i8, Generator)| {
            (
                level,
                old.after(&self.landscape, self.solver.levels().clone(), effect),
            )
        };
        self.generators = std::mem::take(&mut self.generators)
            .into_iter()
            .map(after)
            .collect();
        let mut furthest_px: HashMap<i8, i32> = HashMap::new();
        for (key, tile) in &mut self.tiles {
            let (sampling, stride_px) = (
                TileKey::sampling(self.landscape.size(), key.level),
                key.stride_px(),
            );
            let whole = tile.content.land.region();
            // Most tiles are too far off for any terrain, which is quicker to tell.
            let furthest_px = furthest_px
                .entry(key.level)
                .or_insert_with(|| effect.furthest_read_px(stride_px));
            if tile.stale == Some(whole)
                || !effect.touches(sampling.pixels_under(whole).expanded(*furthest_px))
            {
                continue;
            }
            let is_reached = |part: Region| {
                effect.reaches(stride_px, |state| {
                    Reads::of_land(state, sampling.pixels_under(part), stride_px)
                })
            };
            if let Some(stale) = narrowed(whole, is_reached) {
                tile.stale = Some(tile.stale.map_or(stale, |before| before.union(stale)));
                tile.outdate(Needs::Land, self.revision);
            }
        }
    }

    fn needs(&self, key: TileKey) -> Needs {
        match self.tiles.get(&key).map_or(Needs::Land, |tile| tile.needs) {
            Needs::Drawing if self.bare.contains(&key) => Needs::Nothing,
            needs => needs,
        }
    }

    fn needing(&self, needs: Needs, keys: &[TileKey]) -> Vec<TileKey> {
        keys.iter()
            .copied()
            .filter(|key| self.needs(*key) == needs)
            .collect()
    }

    /// The wanted tiles that are missing or outdated.
    #[must_use]
    pub fn pending(&self, wanted: &[TileKey]) -> Vec<TileKey> {
        wanted
            .iter()
            .copied()
            .filter(|key| self.needs(*key) != Needs::Nothing)
            .collect()
    }

    /// Does one batch of work towards `wanted`, which is in order of urgency, and says if there was any.
    ///
    /// Tiles never wait for the water: they are made with the levels that there are, and again if those change.
    pub fn advance(&mut self, wanted: &[TileKey]) -> bool {
        self.stride_px = wanted.first().map_or(1, |key| key.stride_px());
        self.collect_water(Duration::ZERO);
        let batch = self.next_batch(wanted);
        if batch.is_empty() {
            let was_solving = self.is_solving_water();
            self.solver.start();
            self.collect_water(Duration::from_millis(4));
            return was_solving;
        }
        self.make(&batch);
        self.evict(wanted);
        self.batches_since_edit = self.batches_since_edit.saturating_add(1);
        // Only now, so that the tiles under the brush had every core.
        self.solver.start();
        true
    }

    fn collect_water(&mut self, patience: Duration) {
        let changed = self.solver.collect(patience);
        if !changed.is_empty() {
            self.outdate(&Effect::of_levels(
                &self.landscape.clone(),
                changed,
                self.stride_px,
            ));
        }
    }

    fn next_batch(&self, wanted: &[TileKey]) -> Vec<TileKey> {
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

    fn make(&mut self, keys: &[TileKey]) {
        for key in keys {
            let generator =
                || Generator::for_level(&self.landscape, *key, self.solver.levels().clone());
            self.generators.entry(key.level).or_insert_with(generator);
        }
        let generate = |key: TileKey| {
            let generator = &self.generators[&key.level];
            let whole = key
                .region()
                .expanded(2)
                .intersection(generator.sampling().bounds());
            let wanted = Channels {
                objects: Some(Thinning::ForPreview),
                ..Channels::PICTURE
            };
            let land = match self.tiles.get(&key) {
                Some(old) => old
                    .content
                    .land
                    .patched(&generator.generate_piece(old.stale.unwrap_or(whole), wanted)),
                None => generator.generate_piece(whole, wanted),
            };
            (key, Arc::new(land))
        };
        let lands: HashMap<_, _> = self
            .needing(Needs::Land, keys)
            .into_par_iter()
            .with_max_len(1)
            .map(generate)
            .collect();
        let draw = |key: &TileKey| {
            let content = self.draw(*key, &lands)?;
            let needs = if content.picture.is_some() {
                Needs::Nothing
            } else {
                Needs::Drawing
            };
            Some((
                *key,
                Tile {
                    content: Arc::new(content),
                    outdated_at: Tile::CURRENT,
                    land_outdated_at: Tile::CURRENT,
                    needs,
                    stale: None,
                },
            ))
        };
        let drawn: Vec<_> = keys.par_iter().with_max_len(1).filter_map(draw).collect();
        let lighting = Lighting::new(self.look.light, 1.0, Self::LIGHT_REACH);
        for (key, land) in lands.iter().filter(|_| self.look.looks_around()) {
            let changed = self
                .tiles
                .get(key)
                .and_then(|old| old.stale)
                .unwrap_or(land.region());
            let affected = lighting.affected_by(changed).expanded(1);
            for neighbour in key
                .neighbours(self.landscape.size())
                .filter(|neighbour| neighbour.region().overlaps(affected))
            {
                // It is not outdated enough to give way to a coarser tile.
                self.tiles
                    .entry(neighbour)
                    .and_modify(|tile| tile.outdate(Needs::Drawing, Tile::CURRENT));
            }
        }
        self.tiles.extend(drawn);
    }

    /// Draws a tile from the newest land that there is, which is in `fresh` or else in the cache.
    fn draw(&self, key: TileKey, fresh: &HashMap<TileKey, Arc<Land>>) -> Option<TileContent> {
        let land_of = |key: TileKey| {
            fresh
                .get(&key)
                .or_else(|| Some(&self.tiles.get(&key)?.content.land))
        };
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
        let region = key
            .region()
            .expanded(1)
            .intersection(generator.sampling().bounds());
        let around = if self.look.looks_around() {
            Lighting::new(self.look.light, 1.0, Self::LIGHT_REACH).reads(region)
        } else {
            region.expanded(1)
        };
        let mut surface = own.reframed(around.intersection(generator.sampling().bounds()));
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

    /// Drops the tiles furthest from what is wanted, counting in their own tile sides.
    fn evict(&mut self, wanted: &[TileKey]) {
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

/// What is left of `region` when the strips along its sides that are not reached are cut off.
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
