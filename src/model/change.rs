use super::{
    Description, Edge, Landscape, MapLayer, PerLayer, PlacedObject, Terrain, TerrainId,
    TerrainKind, TerrainMap, TerrainSet,
};
use crate::foundation::{Region, between_equal_ends};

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
    /// Boxes around where the sculpt layer has another effect.
    pub sculpted: Vec<Region>,
    /// Boxes around the paths whose terrain was retuned.
    pub retuned_paths: Vec<Region>,
    /// Whether the terrain that streams are made of was retuned.
    pub retuned_streams: bool,
    /// Boxes around the placed objects that came, went or changed, with their clearance.
    pub objects: Vec<Region>,
}

impl Change {
    pub fn between(old: &Landscape, new: &Landscape) -> Self {
        // Naming every field makes a new one a compile error here. The maps come from `layers`.
        let Landscape {
            description,
            map: _,
            ground: _,
            sculpt,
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
        let retuned = description.those(is_retuned);
        let mut sculpted: Vec<_> = sculpt.dirty_regions(&old.sculpt).collect();
        let sea = |state: &Landscape| state.sea().map(|sea| sea.id);
        if sea(old) != sea(new) || sea(new).is_some_and(|id| retuned.contains(id)) {
            sculpted.extend(sculpt.touched());
        }
        let paths = old.description.paths.iter();
        let is_gone = |id| description.terrain(id).is_none();
        Self {
            sculpted,
            retuned_paths: paths
                .filter(|path| retuned.contains(path.terrain) || is_gone(path.terrain))
                .flat_map(|path| path.boxes(description.cell_size_m))
                .collect(),
            objects: changed_objects(&old.description, description),
            everywhere: false,
            dirty: (new.layers())
                .map(|layer, map| map.dirty_regions(old.layers()[layer]).collect()),
            retuned_streams: description.streams.is_some()
                && old
                    .description
                    .stream_terrain()
                    .is_some_and(|water| retuned.contains(water.id) || is_gone(water.id)),
            retuned,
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

    /// Whether any terrain changed in `pixels`. `landscape` is the newer one.
    pub fn touches(&self, pixels: Region, landscape: &Landscape) -> bool {
        let is_retuned = |map: &&TerrainMap| map.terrains_near(pixels).overlaps(self.retuned);
        self.everywhere
            || self.repaints_any(pixels)
            || (!self.retuned.is_empty() && landscape.layers().values().any(is_retuned))
    }
}

fn changed_objects(old: &Description, new: &Description) -> Vec<Region> {
    if old.objects == new.objects {
        return Vec::new();
    }
    // An edit adds, removes or changes neighbours in the list, so what lies between the equal ends will do.
    let [before, after] = between_equal_ends([&old.objects, &new.objects], PlacedObject::eq);
    let around =
        |object: &PlacedObject| object.at.surroundings(object.clearance_px(new.cell_size_m));
    before.iter().chain(after).map(around).collect()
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
            noise,
            valley_px,
            terrains: _,
            objects: _,
            // These reach the land through the whole-map passes, which report what moved.
            paths: _,
            lakes: _,
            streams: _,
            materials: _,
            tracing: _,
            sculpt_markup: _,
            exports: _,
            markup: _,
            epilogue: _,
        } = description;
        (
            *smoothing_px,
            *cell_size_m,
            *span,
            *seed,
            *origin_px,
            (*noise, *valley_px),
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
