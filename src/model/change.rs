use super::{
    Description, Edge, Landscape, MapLayer, PerLayer, Terrain, TerrainId, TerrainKind, TerrainMap,
    TerrainSet,
};
use crate::foundation::Region;

/// The difference between two states of a landscape, as far as it affects heights, colours or
/// objects.
///
/// It is worked out from the two states, so no edit can forget to report itself.
#[derive(Debug, Default)]
pub struct Change {
    everywhere: bool,
    /// Boxes around the pixels that changed.
    dirty: PerLayer<Vec<Region>>,
    retuned: TerrainSet,
    /// Whether a terrain was added or removed, or its kind or edge changed.
    redefined: bool,
}

impl Change {
    pub fn between(old: &Landscape, new: &Landscape) -> Self {
        // Naming every field makes a new one a compile error here. The maps come from `layers`.
        let Landscape {
            description,
            map: _,
            ground: _,
        } = new;
        if old.size() != new.size() || differ_everywhere(&old.description, description) {
            return Self {
                everywhere: true,
                ..Self::default()
            };
        }
        let is_retuned = |terrain: &Terrain| {
            (old.description.terrain(terrain.id)).is_none_or(|was| tuning(was) != tuning(terrain))
        };
        Self {
            everywhere: false,
            dirty: (new.layers())
                .map(|layer, map| map.dirty_regions(old.layers()[layer]).collect()),
            retuned: description.those(is_retuned),
            redefined: !borders(&old.description).eq(borders(description)),
        }
    }

    /// Whether borders and shores can have moved only near what was repainted.
    pub fn keeps_borders(&self) -> bool {
        !self.everywhere && !self.redefined
    }

    pub fn repaints(&self, layer: MapLayer, pixels: Region) -> bool {
        self.dirty[layer].iter().any(|area| area.overlaps(pixels))
    }

    pub fn repaints_any(&self, pixels: Region) -> bool {
        self.repainted().any(|area| area.overlaps(pixels))
    }

    /// The dirty regions of all layers.
    pub fn repainted(&self) -> impl Iterator<Item = Region> {
        self.dirty.values().flatten().copied()
    }

    /// Whether anything changed in `pixels`. `landscape` is the newer one.
    pub fn touches(&self, pixels: Region, landscape: &Landscape) -> bool {
        let is_retuned = |map: &&TerrainMap| map.terrains_near(pixels).overlaps(self.retuned);
        self.everywhere
            || self.repaints_any(pixels)
            || (!self.retuned.is_empty() && landscape.layers().values().any(is_retuned))
    }
}

/// The settings of a terrain that the generated land depends on.
fn tuning(terrain: &Terrain) -> impl PartialEq {
    let Terrain {
        kind,
        edge,
        height,
        scatters,
        id: _,
        name: _,
        material: _,
        markup: _,
        // These two are compared through `shown_texture`.
        texture: _,
        map_colour: _,
    } = terrain;
    (kind, edge, height, scatters, terrain.shown_texture())
}

fn borders(description: &Description) -> impl Iterator<Item = (TerrainId, &TerrainKind, &Edge)> {
    (description.terrains.iter()).map(|terrain| (terrain.id, &terrain.kind, &terrain.edge))
}

fn differ_everywhere(old: &Description, new: &Description) -> bool {
    let settings = |description: &Description| {
        let Description {
            smoothing_px,
            cell_size_m,
            span,
            seed,
            origin_px,
            terrains: _,
            export: _,
            markup: _,
            epilogue: _,
        } = description;
        (
            *smoothing_px,
            *cell_size_m,
            *span,
            *seed,
            *origin_px,
            description.sea_level_m(),
            description.first_image().cloned(),
        )
    };
    // Terrains are summed in list order, so reordering them can change the rounding.
    let order = |of: &Description, other: &Description| -> Vec<TerrainId> {
        let ids = of.terrains.iter().map(|terrain| terrain.id);
        ids.filter(|&id| other.terrain(id).is_some()).collect()
    };
    settings(old) != settings(new) || order(old, new) != order(new, old)
}
