use super::{
    Description, Edge, Landscape, Terrain, TerrainId, TerrainKind, TerrainMap, TerrainSet,
};
use crate::foundation::{Region, differing};

/// How one state of a landscape differs from another, in what shapes, colours or stands on the land.
///
/// It is worked out from the two states, so no edit can forget to report itself.
#[derive(Debug, Default)]
pub struct Change {
    everywhere: bool,
    repainted: Vec<Region>,
    retuned: TerrainSet,
    /// Whether a terrain came or went, or has another nature or edge.
    redefined: bool,
}

impl Change {
    pub fn between(old: &Landscape, new: &Landscape) -> Self {
        if old.size() != new.size() || differ_everywhere(&old.description, &new.description) {
            return Self {
                everywhere: true,
                ..Self::default()
            };
        }
        let is_retuned = |terrain: &&Terrain| {
            old.description.terrain(terrain.id).is_none_or(|was| {
                was.kind != terrain.kind
                    || was.edge != terrain.edge
                    || was.height != terrain.height
                    || was.scatters != terrain.scatters
                    || was.shown_texture() != terrain.shown_texture()
            })
        };
        Self {
            everywhere: false,
            repainted: (old.planes().into_iter().zip(new.planes()))
                .flat_map(|(old, new)| {
                    new.places_unlike(old)
                        .filter_map(|place| repainted_in(place, old, new))
                })
                .collect(),
            retuned: new
                .description
                .terrains
                .iter()
                .filter(is_retuned)
                .map(|t| t.id)
                .collect(),
            redefined: !borders(&old.description).eq(borders(&new.description)),
        }
    }

    /// Whether borders and shores can have moved only near what was repainted.
    pub fn keeps_borders(&self) -> bool {
        !self.everywhere && !self.redefined
    }

    pub fn repaints(&self, pixels: Region) -> bool {
        self.repainted.iter().any(|area| area.overlaps(pixels))
    }

    /// Boxes around the pixels that are another terrain now, in either plane.
    pub fn repainted(&self) -> &[Region] {
        &self.repainted
    }

    /// Whether anything changed in `pixels`. `landscape` is the newer one.
    pub fn touches(&self, pixels: Region, landscape: &Landscape) -> bool {
        self.everywhere
            || self.repaints(pixels)
            || (!self.retuned.is_empty()
                && landscape
                    .planes()
                    .iter()
                    .any(|map| map.terrains_near(pixels).overlaps(self.retuned)))
    }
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
    // Terrains are summed in their order, so that can change the last bit.
    let order = |of: &Description, other: &Description| -> Vec<TerrainId> {
        of.terrains
            .iter()
            .map(|t| t.id)
            .filter(|&id| other.terrain(id).is_some())
            .collect()
    };
    settings(old) != settings(new) || order(old, new) != order(new, old)
}

/// The box around the pixels of one chunk that differ.
fn repainted_in(place: (i32, i32), old: &TerrainMap, new: &TerrainMap) -> Option<Region> {
    let region = new.chunk_region(place);
    let [old, new] = [old, new].map(|map| map.chunk(place).pixels(region));
    let repainted_in_row = |y: i32| {
        let columns = differing(region.left, old.row(y), new.row(y))?;
        Some(Region::new(columns, y..y + 1))
    };
    region
        .rows()
        .filter_map(repainted_in_row)
        .reduce(Region::union)
}
