use std::collections::HashMap;
use std::sync::Arc;

use super::view::Viewer;
use crate::foundation::{Grid, Region, TileKey};
use crate::generation::{Land, Object};

/// An outdated tile stays, to be shown until a newer one is ready.
#[derive(Clone)]
pub struct Tile {
    pub content: Arc<TileContent>,
    /// The first revision that it is wrong for, or [`Tile::CURRENT`].
    pub outdated_at: u64,
    /// The first revision that its land is wrong for. Changes of look do not count.
    pub land_outdated_at: u64,
    pub(super) needs: Needs,
    /// The part of its land that is outdated.
    pub(super) stale: Option<Region>,
    /// The samples whose picture is outdated. They can reach beyond it.
    pub(super) undrawn: Option<Region>,
    /// The samples whose picture shows the last edit already, although the tile is outdated.
    pub(super) glimpsed: Option<Region>,
    pub(super) has_objects: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Needs {
    Nothing,
    /// Its land is valid, but the look has changed, or nearby land that may shade it has.
    Drawing,
    Land,
}

pub struct TileContent {
    /// The tile and two samples around it, within the map.
    pub land: Arc<Land>,
    /// The tile and one sample around it, so that filtering leaves no seams. A bare tile has none.
    pub picture: Option<Grid<[u8; 3]>>,
    /// The lowest and highest height of its surface.
    pub extremes: [f32; 2],
    pub viewer: Viewer,
}

impl TileContent {
    /// The objects on the tile itself, at `key`, without those in the margin that it shares with its neighbours.
    pub fn objects(&self, key: TileKey) -> impl Iterator<Item = &Object> {
        let objects = self.land.objects.iter();
        objects.filter(move |object| key.region().contains(object.sample.0, object.sample.1))
    }
}

impl Tile {
    pub const CURRENT: u64 = u64::MAX;
    /// The coarsest level in use: that of a draft of the largest map's top tile.
    const HIGHEST_LEVEL: i8 = 10;

    /// The tile at `key` and its ancestors, coarsest first, leaving out any that `tiles` lacks.
    pub fn above(
        key: TileKey,
        tiles: &HashMap<TileKey, Self>,
    ) -> impl Iterator<Item = (TileKey, &Self)> {
        (key.level..=Self::HIGHEST_LEVEL)
            .rev()
            .map(move |level| key.ancestor(level - key.level))
            .filter_map(|key| Some((key, tiles.get(&key)?)))
    }

    /// Whether its picture of some samples shows the last edit.
    pub fn shows_edit_in(&self, samples: Region) -> bool {
        self.outdated_at == Self::CURRENT
            || self
                .glimpsed
                .is_some_and(|area| area.intersection(samples) == samples)
    }

    /// Notes that the land or the picture of `part` is outdated.
    pub(super) fn outdate(&mut self, needs: Needs, part: Region, revision: u64) {
        let add = |all: &mut Option<Region>| *all = Some(all.map_or(part, |all| all.union(part)));
        add(&mut self.undrawn);
        self.needs = self.needs.max(needs);
        self.outdated_at = self.outdated_at.min(revision);
        if needs == Needs::Land {
            add(&mut self.stale);
            self.land_outdated_at = self.land_outdated_at.min(revision);
        }
    }
}
