mod glimpse;
mod making;
mod schedule;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::background::Background;
use super::tile::{Needs, Tile};
use super::view::Look;
use crate::foundation::{Region, TileKey};
use crate::generation::drainage::Drainage;
use crate::generation::{
    DrainagePass, Generator, Invalidation, Passes, ShallowWater, Solution, Solved, pipeline,
};
use crate::model::{Description, Landscape, MaterialArt, Materials, Terrain};

/// The preview's tiles, and which of them an edit has outdated.
pub struct TileCache {
    landscape: Landscape,
    look: Look,
    drainage: Background<DrainagePass>,
    passes: Background<Passes>,
    /// Goes up by one with each new state of the landscape.
    revision: u64,
    /// The stride of the tiles that were requested last.
    stride_px: i32,
    batches_since_edit: u32,
    /// The pixels under the brush, while it is down.
    brush: Option<Region>,
    has_just_glimpsed: bool,
    has_objects: bool,
    /// Whether the view is still catching up with a change to most of it.
    is_far_behind: bool,
    /// One for each level of detail, set up for the current landscape and its water.
    generators: HashMap<i8, Generator>,
    tiles: HashMap<TileKey, Tile>,
    /// The tiles that need land but no picture.
    bare: HashSet<TileKey>,
    /// While the 3D view is shown, fine tiles get their floor and the weights of these.
    materials: Option<Materials>,
}

impl TileCache {
    /// Tiles with samples further apart are not seen closely enough to need a floor.
    const FLOOR_SPACING_M: f64 = 5.0;

    #[must_use]
    pub fn new(landscape: Landscape) -> Self {
        let drainage =
            Background::new(DrainagePass::is_needed(&landscape).then(|| landscape.clone()));
        let passes = Background::new(
            Passes::is_needed(&landscape).then(|| (landscape.clone(), Drainage::default())),
        );
        Self {
            landscape,
            look: Look::default(),
            drainage,
            passes,
            revision: 0,
            stride_px: 1,
            batches_since_edit: 0,
            brush: None,
            has_objects: true,
            is_far_behind: false,
            has_just_glimpsed: false,
            generators: HashMap::new(),
            tiles: HashMap::new(),
            bare: HashSet::new(),
            materials: None,
        }
    }

    #[must_use]
    pub fn tiles(&self) -> &HashMap<TileKey, Tile> {
        &self.tiles
    }

    /// Whether drainage, lakes, rivers or paths may still be those of an earlier state.
    #[must_use]
    pub fn is_solving(&self) -> bool {
        self.drainage.is_busy() || self.passes.is_busy()
    }

    /// Whether the valleys on screen are still to change.
    #[must_use]
    pub fn is_settling(&self) -> bool {
        self.drainage.is_busy() || !self.drainage.output.is_same(&self.passes.output.drainage)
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

    /// Says which pixels to show first after an edit.
    pub fn follow_brush(&mut self, pixels: Option<Region>) {
        self.brush = pixels;
    }

    /// Says whether objects can be seen. From afar they cannot, and scattering them is a good part of the work.
    pub fn show_objects(&mut self, are_seen: bool) {
        if !std::mem::replace(&mut self.has_objects, are_seen) && are_seen {
            for tile in self.tiles.values_mut().filter(|tile| !tile.has_objects) {
                tile.outdate(Needs::Land, tile.content.land.region(), Tile::CURRENT);
            }
        }
    }

    /// Says whether the ground is seen from close by, and so needs its floor and its materials.
    pub fn look_closely(&mut self, is_close: bool) {
        if is_close != self.materials.is_some() {
            self.materials =
                is_close.then(|| Materials::of(&self.landscape.description, Materials::MOST_SHOWN));
            self.outdate_floors();
        }
    }

    fn has_floor(key: TileKey, description: &Description) -> bool {
        key.spacing_px() * description.cell_size_m <= Self::FLOOR_SPACING_M
            || key.level <= TileKey::finest_level(description.cell_size_m)
            || Self::has_own_colours(description)
    }

    /// Those show from any distance, so every tile needs its weights.
    fn has_own_colours(description: &Description) -> bool {
        description
            .materials
            .iter()
            .any(MaterialArt::has_own_colours)
    }

    fn outdate_floors(&mut self) {
        for (key, tile) in self.tiles.iter_mut().filter(|_| self.materials.is_some()) {
            if Self::has_floor(*key, &self.landscape.description) {
                tile.outdate(Needs::Land, tile.content.land.region(), Tile::CURRENT);
            }
        }
    }

    /// Moves on to a newer state, and outdates the tiles within reach of what changed.
    pub fn update(&mut self, landscape: &Landscape, look: Look) {
        if std::mem::replace(&mut self.look, look) != look {
            self.revision += 1;
            self.tiles.values_mut().for_each(|tile| {
                tile.outdate(Needs::Drawing, tile.content.land.region(), self.revision);
            });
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
        self.drainage.follow(
            landscape.clone(),
            DrainagePass::is_outdated_by(&invalidation),
        );
        self.passes
            .follow(self.passes_input(), Passes::is_outdated_by(&invalidation));
        self.outdate(&invalidation);
        if let Some(materials) = &mut self.materials {
            let before = std::mem::replace(
                materials,
                Materials::of(&landscape.description, Materials::MOST_SHOWN),
            );
            let keeps_material = |new: &Terrain| {
                old.description
                    .terrain(new.id)
                    .is_none_or(|old| old.material_name() == new.material_name())
            };
            if !materials.is_ordered_like(&before)
                || Self::has_own_colours(&old.description)
                    != Self::has_own_colours(&landscape.description)
                || !landscape.description.terrains.iter().all(keeps_material)
            {
                self.outdate_floors();
            }
        }
    }

    fn passes_input(&self) -> (Landscape, Drainage) {
        (self.landscape.clone(), self.drainage.output.clone())
    }

    fn outdate(&mut self, invalidation: &Invalidation) {
        self.revision += 1;
        // Drainage moves all the land a little. The tiles stay current, or a blurred draft would flash over them.
        let revision = if invalidation.is_drained_anew() {
            Tile::CURRENT
        } else {
            self.revision
        };
        let (solution, map) = (self.solution(), self.landscape.size());
        let inherit = || {
            self.generators = std::mem::take(&mut self.generators)
                .into_iter()
                .map(|(level, old)| (level, old.after(solution.clone(), invalidation)))
                .collect();
        };
        let mark = || {
            let mut by_stride = HashMap::new();
            for (key, tile) in &mut self.tiles {
                let whole = tile.content.land.region();
                tile.glimpsed = None;
                if tile.stale == Some(whole) && tile.land_outdated_at <= revision {
                    continue;
                }
                let sampling = TileKey::sampling(map, key.level);
                let staleness = (by_stride.entry(key.stride_px()))
                    .or_insert_with(|| pipeline::staleness(invalidation, key.stride_px()));
                let is_reached = |part| staleness.touches(sampling.pixels_under(part));
                if let Some(stale) = narrowed(whole, is_reached) {
                    tile.outdate(Needs::Land, stale, revision);
                }
            }
        };
        rayon::join(inherit, mark);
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
            self.drainage.start();
            self.collect_passes(Duration::from_millis(4));
            return was_solving;
        }
        // Never twice in a row, or a long stroke would show nothing else.
        let brush = self
            .brush
            .filter(|_| self.batches_since_edit == 0 && !self.has_just_glimpsed);
        self.has_just_glimpsed = brush.is_some_and(|pixels| self.glimpse(pixels, &batch));
        if self.has_just_glimpsed {
            return true;
        }
        self.make(&batch);
        self.evict(requested);
        self.batches_since_edit = self.batches_since_edit.saturating_add(1);
        // The solves start after the batch, so that the tiles under the brush get every core. After a slider's wide change, and for
        // drainage, which takes long anyway, they wait until the whole view shows the edit.
        let tiles = requested.iter().filter_map(|key| self.tiles.get(key));
        let behind = tiles
            .filter(|tile| tile.land_outdated_at != Tile::CURRENT)
            .count();
        self.is_far_behind = behind > Self::DRAFT_FROM || self.is_far_behind && behind > 0;
        if !self.is_far_behind || self.brush.is_some() {
            self.passes.start();
        }
        if behind == 0 {
            self.drainage.start();
        }
        true
    }

    fn collect_passes(&mut self, patience: Duration) {
        let old = self.drainage.collect(if self.passes.is_busy() {
            Duration::ZERO
        } else {
            patience
        });
        if old.is_some_and(|old| !old.is_same(&self.drainage.output)) {
            self.passes.follow(self.passes_input(), true);
        }
        let old = self.passes.collect(patience);
        let moved = old.map(|old| self.passes.output.moved_since(&old));
        if let Some(moved) = moved.filter(|moved| !moved.is_empty()) {
            let (landscape, stride_px) = (self.landscape.clone(), self.stride_px);
            self.outdate(&Invalidation::of_passes(&landscape, moved, stride_px));
        }
    }
}

/// Shrinks `region` by trimming, from each side, a strip for which `is_reached` is false.
fn narrowed(mut region: Region, is_reached: impl Fn(Region) -> bool) -> Option<Region> {
    if !is_reached(region) {
        return None;
    }
    // Each side's outermost strip of some width, and what is left without it.
    let sides: [fn(Region, i32) -> [Region; 2]; 4] = [
        |all, by| all.split_at_column(all.left + by),
        |all, by| reversed(all.split_at_column(all.right - by)),
        |all, by| all.split_at_row(all.top + by),
        |all, by| reversed(all.split_at_row(all.bottom - by)),
    ];
    for side in sides {
        // Most sides lose nothing, which the thinnest strip shows at once.
        if is_reached(side(region, 4)[0]) {
            continue;
        }
        for width in [64, 32, 16, 8, 4] {
            let [strip, rest] = side(region, width);
            if !rest.is_empty() && !is_reached(strip) {
                region = rest;
            }
        }
    }
    Some(region)
}

fn reversed([a, b]: [Region; 2]) -> [Region; 2] {
    [b, a]
}
