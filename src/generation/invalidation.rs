use super::masks::sculpting::Sculpting;
use super::solved::Moved;
use crate::foundation::Region;
use crate::model::{Change, Landscape, Terrain, TerrainId};

/// Which inputs of the stages differ, after an edit or a new result of the whole-map passes.
pub struct Invalidation<'a> {
    /// Before and after.
    pub(super) states: [&'a Landscape; 2],
    pub(super) change: Change,
    /// Where the outline of water or of a road, or a water level, may differ.
    shores: Vec<Region>,
    /// Where a path's course, height or width differs.
    routes: Vec<Region>,
    is_drained_anew: bool,
    /// A stride, and where each terrain's rise differs at that stride. If `None`, any rise near a change may differ.
    pub(super) rises: Option<(i32, Vec<(TerrainId, Region)>)>,
}

impl<'a> Invalidation<'a> {
    pub(super) fn between(old: &'a Landscape, new: &'a Landscape) -> Self {
        let change = Change::between(old, new);
        let outlined = new.description.those(|t| t.kind.keeps_outline());
        let is_by_shore = |area: &Region| {
            [old, new].iter().any(|state| {
                let around = area.expanded(state.description.furthest_crumble_px() + 1);
                state.map.terrains_near(around).overlaps(outlined)
            })
        };
        Self {
            states: [old, new],
            shores: change.repainted().filter(is_by_shore).collect(),
            routes: Vec::new(),
            is_drained_anew: false,
            rises: None,
            change,
        }
    }

    /// For what the whole-map passes have moved while the landscape stayed the same.
    pub fn of_passes(landscape: &'a Landscape, moved: Moved, stride_px: i32) -> Self {
        Self {
            states: [landscape; 2],
            change: Change::default(),
            shores: moved.shores,
            routes: moved.routes,
            is_drained_anew: moved.is_drained_anew,
            rises: Some((stride_px, Vec::new())),
        }
    }

    /// With what the whole-map passes have moved as well.
    pub(super) fn with(mut self, moved: Moved) -> Self {
        self.shores.extend(moved.shores);
        self.routes.extend(moved.routes);
        self.is_drained_anew |= moved.is_drained_anew;
        self
    }

    pub fn is_drained_anew(&self) -> bool {
        self.is_drained_anew
    }

    pub(super) fn resculpts(&self, pixels: Region) -> bool {
        self.change
            .sculpted
            .iter()
            .any(|area| area.overlaps(pixels))
    }

    /// Whether no height has changed but by sculpting, and none at a node that `terrain` covers.
    pub(super) fn sculpts_only_beside(&self, terrain: &Terrain, node_px: f64) -> bool {
        let map = &self.states[1].map;
        let margin = Sculpting::REACH_PX + (terrain.edge.crumble_px + 2.0 * node_px).ceil() as i32;
        !self.is_drained_anew
            && !self.touches(map.bounds())
            && self
                .change
                .sculpted
                .iter()
                .all(|area| !map.holds(terrain.id, area.expanded(margin)))
    }

    pub(super) fn changes_path(&self, pixels: Region) -> bool {
        self.change.retuned_streams
            || (self.routes.iter().chain(&self.change.retuned_paths))
                .any(|area| area.overlaps(pixels))
    }

    pub(super) fn moves_object(&self, pixels: Region) -> bool {
        self.change.objects.iter().any(|area| area.overlaps(pixels))
    }

    /// Whether any terrain or shore differs in `pixels`.
    pub(super) fn touches(&self, pixels: Region) -> bool {
        self.change.touches(pixels, self.states[1]) || self.moves_shore(pixels)
    }

    /// Whether borders and shores are unchanged away from new paint. Otherwise no cache is reused.
    pub(super) fn keeps_borders(&self) -> bool {
        self.change.keeps_borders()
    }

    pub(super) fn moves_shore(&self, pixels: Region) -> bool {
        self.shores.iter().any(|area| area.overlaps(pixels))
    }

    pub(super) fn changed_rises(&self, stride_px: i32) -> Option<&[(TerrainId, Region)]> {
        let (known_at, rises) = self.rises.as_ref()?;
        (*known_at == stride_px).then_some(rises)
    }
}
