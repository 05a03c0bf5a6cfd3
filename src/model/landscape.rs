use std::sync::Arc;

use super::{Description, Sculpt, SculptMap, Streams, Terrain, TerrainMap, WaterKind};
use crate::foundation::Size;

/// A terrain map, and the description of what its terrains are like.
///
/// Clones share their data, so one is a cheap snapshot.
#[derive(Clone, Debug, PartialEq)]
pub struct Landscape {
    /// Has a terrain for every id in the layers.
    pub(crate) description: Arc<Description>,
    pub(crate) map: TerrainMap,
    pub(crate) ground: TerrainMap,
    pub(crate) sculpt: SculptMap,
}

/// The terrain maps of a landscape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum)]
pub enum MapLayer {
    /// The visible terrains, covers included.
    Shown,
    /// The terrains that give the heights: the shown layer, except beneath covers.
    Ground,
}

impl MapLayer {
    /// The attribute that names its picture in the XML.
    pub fn attribute(self) -> &'static str {
        match self {
            Self::Shown => "terrainmap",
            Self::Ground => "groundmap",
        }
    }
}

pub type PerLayer<T> = enum_map::EnumMap<MapLayer, T>;

impl Landscape {
    /// A landscape with no covers painted.
    pub(crate) fn new(description: Description, map: TerrainMap) -> Self {
        Self {
            description: Arc::new(description),
            ground: map.clone(),
            sculpt: SculptMap::filled(map.size(), Sculpt::default()),
            map,
        }
    }

    /// The size of the terrain map.
    #[must_use]
    pub fn size(&self) -> Size {
        self.map.size()
    }

    /// Metres from one map pixel to the next.
    #[must_use]
    pub fn cell_size_m(&self) -> f64 {
        self.description.cell_size_m
    }

    /// The metres that a generated height in 0..=1 stands for.
    #[must_use]
    pub fn metres(&self, height: f32) -> f64 {
        self.description.span.metres(f64::from(height))
    }

    pub(crate) fn layers(&self) -> PerLayer<&TerrainMap> {
        PerLayer::from_array([&self.map, &self.ground])
    }

    pub(crate) fn layers_mut(&mut self) -> PerLayer<&mut TerrainMap> {
        PerLayer::from_array([&mut self.map, &mut self.ground])
    }

    /// The same description, with `change` made to every terrain map. If that changes their size,
    /// the sculpt layer is left untouched at the new size.
    pub(crate) fn with_layers(&self, change: impl Fn(&TerrainMap) -> TerrainMap) -> Self {
        let shown = change(&self.map);
        // Layers that are equal are changed once, and go on sharing their memory.
        let layers = (self.layers()).map(|_, map| {
            if *map == self.map {
                shown.clone()
            } else {
                change(map)
            }
        });
        let mut changed = Self::from_layers((*self.description).clone(), layers);
        if changed.size() == self.size() {
            changed.sculpt.clone_from(&self.sculpt);
        }
        changed
    }

    /// The catchment at which a stream starts, if there are streams.
    pub(crate) fn stream_catchment_px2(&self) -> Option<f64> {
        let (streams, cell_m) = (
            self.description.streams.as_ref()?,
            self.description.cell_size_m,
        );
        Some(
            (streams.catchment_km2 * 1e6 / (cell_m * cell_m))
                .max(Streams::least_catchment_px2(self.size())),
        )
    }

    /// The factor for heights that makes relief plain to see.
    pub(crate) fn exaggeration(&self) -> f32 {
        self.description.exaggeration(self.size())
    }

    /// The sea that fills what is sculpted below its level: the first that is painted anywhere.
    pub(crate) fn sea(&self) -> Option<&Terrain> {
        let terrains = self.description.terrains.iter();
        let mut seas = terrains.filter(|each| each.kind.water_kind() == Some(WaterKind::Sea));
        seas.find(|sea| self.map.holds(sea.id, self.map.bounds()))
    }

    pub(crate) fn description_mut(&mut self) -> &mut Description {
        Arc::make_mut(&mut self.description)
    }
}
