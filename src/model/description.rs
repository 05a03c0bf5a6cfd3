use std::sync::Arc;

use super::{
    ExportSettings, HeightImage, LakeLevel, Markup, MaterialArt, ObjectKind, Path, PlacedObject,
    Terrain, TerrainId, TerrainSet, Tracing, WaterKind,
};
use crate::foundation::noise::Basis;
use crate::foundation::{HeightSpan, Rgb, Size};

/// Everything about a landscape but its layers.
#[derive(Clone, Debug, PartialEq)]
pub struct Description {
    pub smoothing_px: f64,
    pub cell_size_m: f64,
    pub span: HeightSpan,
    pub seed: i64,
    /// Where the map's north-west corner lies in the noise.
    pub origin_px: [f64; 2],
    pub noise: Basis,
    /// From one of drainage's large valleys to the next.
    pub valley_px: f64,
    pub streams: Option<Streams>,
    /// At least one. No two share an id or a map colour.
    pub terrains: Vec<Terrain>,
    /// A later one lies over an earlier one. Each has one of `terrains`.
    pub paths: Arc<Vec<Path>>,
    pub objects: Arc<Vec<PlacedObject>>,
    pub lakes: Vec<LakeLevel>,
    /// No two have one name.
    pub materials: Vec<MaterialArt>,
    /// No two have one preset.
    pub exports: Vec<ExportSettings>,
    pub tracing: Option<Tracing>,
    pub sculpt_markup: Markup,
    pub markup: Markup,
    /// Comments after the root element.
    pub epilogue: Vec<String>,
}

/// Water that shows by itself, wherever enough land drains through.
#[derive(Clone, Debug, PartialEq)]
pub struct Streams {
    pub catchment_km2: f64,
    pub markup: Markup,
}

impl Streams {
    /// The least catchment that a map can have, which keeps the streams to a few thousand.
    pub fn least_catchment_px2(map: Size) -> f64 {
        (map.area() as f64 / 5000.0).max(64.0)
    }
}

impl Description {
    pub const MAX_TERRAINS: usize = 255;

    /// The terrain that the eraser and transparent pixels leave.
    pub fn background(&self) -> &Terrain {
        &self.terrains[0]
    }

    pub fn terrain(&self, id: TerrainId) -> Option<&Terrain> {
        self.terrains.iter().find(|terrain| terrain.id == id)
    }

    pub fn terrain_mut(&mut self, id: TerrainId) -> Option<&mut Terrain> {
        self.terrains.iter_mut().find(|terrain| terrain.id == id)
    }

    pub fn paths_mut(&mut self) -> &mut Vec<Path> {
        Arc::make_mut(&mut self.paths)
    }

    pub fn objects_mut(&mut self) -> &mut Vec<PlacedObject> {
        Arc::make_mut(&mut self.objects)
    }

    /// Says which list is longer than a file may have, if one is.
    pub fn check_lists(&self) -> Result<(), String> {
        let points = self.paths.iter().map(|path| path.points.len()).sum();
        let lists = [
            (self.paths.len(), Path::MOST, "paths"),
            (points, Path::MOST_POINTS, "points of paths"),
            (self.objects.len(), PlacedObject::MOST, "placed objects"),
            (self.lakes.len(), LakeLevel::MOST, "lake levels"),
            (
                self.materials.len(),
                MaterialArt::MOST,
                "<material> elements",
            ),
            (
                self.model_files().len(),
                ObjectKind::MOST_MODELS,
                "model files",
            ),
        ];
        let over = lists.into_iter().find(|(count, most, _)| count > most);
        over.map_or(Ok(()), |(_, most, what)| {
            Err(format!("a landscape holds at most {most} {what}"))
        })
    }

    /// The level of the first sea; else 0 m; else the floor. It is below the ceiling.
    pub fn sea_level_m(&self) -> f64 {
        let waters = self.terrains.iter().filter_map(|each| each.kind.water());
        let seas = waters.filter(|water| water.kind == WaterKind::Sea);
        let mut levels = seas.map(|sea| sea.level_m).chain([0.0]);
        levels
            .find(|level| (self.span.min_m..self.span.max_m).contains(level))
            .unwrap_or(self.span.min_m)
    }

    /// Whether its land, its colours or its objects depend on where water runs.
    pub fn uses_flow(&self) -> bool {
        self.streams.is_some() || self.terrains.iter().any(Terrain::uses_flow)
    }

    /// The factor for heights that makes relief plain to see on a map of this size. Up to 30 km across, it is 1.
    pub fn exaggeration(&self, map: Size) -> f32 {
        let width_m = self.cell_size_m * f64::from(map.longer_side() - 1);
        // Mountains do not grow with the world. The limit leaves a wide plain looking flat.
        let factor =
            (0.06 * width_m / self.span.length_m()).min(libm::pow(width_m / 30_000.0, 0.75));
        (factor.clamp(1.0, 100.0) * 10.0).round() as f32 / 10.0
    }

    /// The water that streams are made of: the first river, else the first lake, else the first sea.
    pub fn stream_terrain(&self) -> Option<&Terrain> {
        let first = |kind| {
            self.terrains
                .iter()
                .find(|each| each.kind.water_kind() == Some(kind))
        };
        [WaterKind::River, WaterKind::Lake, WaterKind::Sea]
            .into_iter()
            .find_map(first)
    }

    /// The heightmap that terrains with `onimage` are added to.
    pub fn first_image(&self) -> Option<&HeightImage> {
        self.terrains
            .iter()
            .find_map(|terrain| terrain.height.image.as_ref())
    }

    /// How far crumbling can move any border.
    pub fn furthest_crumble_px(&self) -> i32 {
        let radii = self.terrains.iter().map(|terrain| terrain.edge.crumble_px);
        radii.fold(0.0, f64::max).ceil() as i32
    }

    /// The terrains that are ground, in list order.
    pub fn ground_terrains(&self) -> impl DoubleEndedIterator<Item = &Terrain> {
        self.terrains.iter().filter(|each| each.kind.is_ground())
    }

    pub fn grounds(&self) -> TerrainSet {
        self.those(|terrain| terrain.kind.is_ground())
    }

    pub fn waters(&self) -> TerrainSet {
        self.those(|terrain| terrain.kind.water().is_some())
    }

    pub fn waters_of(&self, kinds: &[WaterKind]) -> TerrainSet {
        let is_listed = |kind| kinds.contains(&kind);
        self.those(|terrain| terrain.kind.water_kind().is_some_and(is_listed))
    }

    /// The terrains that pass a test.
    pub fn those(&self, test: impl Fn(&Terrain) -> bool) -> TerrainSet {
        let passing = self.terrains.iter().filter(|terrain| test(terrain));
        passing.map(|terrain| terrain.id).collect()
    }

    pub fn position(&self, id: TerrainId) -> Option<usize> {
        self.terrains.iter().position(|terrain| terrain.id == id)
    }

    /// Maps each of its ids to the id of the terrain in `other` with the same map colour, or else
    /// the same name, or else to an unused id.
    pub fn ids_like(&self, other: &Self) -> [TerrainId; 256] {
        let by_colour = |own: &Terrain| other.with_map_colour(own.map_colour).map(|like| like.id);
        let by_name = |own: &Terrain| other.with_name(&own.name).map(|like| like.id);
        let mut ids = [None; 256];
        for find in [&by_colour as &dyn Fn(&Terrain) -> _, &by_name] {
            for own in &self.terrains {
                let free = find(own).filter(|id| !ids.contains(&Some(*id)));
                ids[own.id.index()] = ids[own.id.index()].or(free);
            }
        }
        for own in &self.terrains {
            let free = (0..u8::MAX)
                .map(TerrainId)
                .find(|id| !ids.contains(&Some(*id)));
            ids[own.id.index()] = ids[own.id.index()].or(free);
        }
        ids.map(Option::unwrap_or_default)
    }

    pub fn with_name(&self, name: &str) -> Option<&Terrain> {
        self.terrains.iter().find(|terrain| terrain.name == name)
    }

    pub fn with_map_colour(&self, colour: Rgb) -> Option<&Terrain> {
        self.terrains.iter().find(|each| each.map_colour == colour)
    }

    /// Each terrain's map colour, at its id's index.
    pub fn palette(&self) -> [Rgb; 256] {
        let mut palette = [Rgb([0; 3]); 256];
        for terrain in &self.terrains {
            palette[terrain.id.index()] = terrain.map_colour;
        }
        palette
    }
}
