//! From an export's settings to its files, before any land is made.

use std::collections::HashSet;

use super::assets::Assets;
use super::content::{Content, Need, Series, Stores};
use super::layers::{SPLAT, contents};
use super::layout::{Layout, Tile};
use super::rules::Rules;
use super::slugs::slugs;
use crate::files::Error;
use crate::foundation::mesh::{Mesh, MeshDetail, MeshShape, Solid};
use crate::foundation::{HeightEncoding, Size};
use crate::model::{ExportSettings, Landscape, Materials, Path, Preset};

pub struct ExportPlan {
    pub landscape: Landscape,
    pub stem: String,
    /// Without one, no import instructions are written.
    pub preset: Option<Preset>,
    pub rules: &'static Rules,
    pub encoding: HeightEncoding,
    pub heights: Layout,
    pub texture: Layout,
    /// What `texture` is if no size is asked for.
    pub usual_texture: Layout,
    pub materials: Materials,
    /// The files of each tile.
    pub contents: Vec<Content>,
    pub assets: Assets,
    /// The triangle budget of each tile.
    pub triangles: u32,
    /// Along the longer side of all the tiles together.
    pub print_width_mm: u32,
    /// Whether the files' names say which tile they are.
    pub is_tiled: bool,
    /// Each material's part of a file name.
    slugs: Vec<String>,
}

impl ExportPlan {
    /// A tile of this width fits most printers.
    const PRINT_WIDTH_MM: u32 = 150;
    /// About 8 GB of CSV.
    const MOST_OBJECTS: f64 = 2e8;
    const MOST_OBJECTS_A_PIXEL: f64 = 1e5;

    pub fn new(
        landscape: &Landscape,
        stem: &str,
        settings: &ExportSettings,
    ) -> Result<Self, Error> {
        let rules = Rules::of(settings.preset.unwrap_or_default());
        let encoding = settings.encoding.unwrap_or(rules.encodings[0]);
        if !rules.encodings.contains(&encoding) {
            return Err(Error::unsuitable(format!(
                "{} takes its heights as {}, and not as {encoding}",
                rules.label,
                HeightEncoding::listed(rules.encodings)
            )));
        }
        let tiles = settings.tiles.unwrap_or(Size::new(1, 1));
        let mut heights = Layout::of_heights(landscape.size(), rules, settings.size, tiles)?;
        if let Some(step_m) = rules.spacing_step_m {
            heights = heights.with_spacing_in_steps_of(step_m / landscape.cell_size_m());
        }
        if settings.preset == Some(Preset::Unreal)
            && encoding == HeightEncoding::Raw16
            && heights.region([0, 0]).width() != heights.region([0, 0]).height()
        {
            return Err(Error::unsuitable(
                "Unreal cannot tell the size of a RAW file that is not square; use gray16",
            ));
        }
        let materials = Materials::of(&landscape.description, rules.most_materials);
        let roads_px: Vec<f64> = road_widths_m(landscape, rules)
            .map(|width_m| width_m / landscape.cell_size_m())
            .collect();
        let usual = heights.of_texture_showing(rules, &roads_px);
        let (texture, usual_texture) = match settings.texture_side {
            None => usual.map(|usual| (usual, usual))?,
            asked => {
                let texture = heights.of_texture(rules, asked)?;
                (texture, usual.unwrap_or(texture))
            }
        };
        let mut plan = Self {
            landscape: landscape.clone(),
            stem: stem.to_owned(),
            preset: settings.preset,
            rules,
            encoding,
            heights,
            texture,
            usual_texture,
            contents: contents(landscape, rules, &settings.layers, materials.list().len()),
            triangles: settings.triangles.unwrap_or(rules.triangles),
            print_width_mm: settings
                .print_width_mm
                .unwrap_or_else(|| Self::usual_print_width_mm(&heights)),
            is_tiled: settings.tiles.is_some(),
            slugs: slugs(materials.list().iter().map(|material| &*material.name)),
            assets: Assets::default(),
            materials,
        };
        let tiles = plan
            .heights
            .all_tiles()
            .filter(|_| plan.has(Content::Scatter));
        let lists: Vec<_> = tiles
            .map(|tile| plan.name(Content::Scatter, tile))
            .collect();
        plan.assets = Assets::new(
            &landscape.description,
            &plan.materials,
            rules,
            &settings.layers,
            stem,
            &lists,
        );
        plan.check_meshes()?;
        plan.check_objects()?;
        Ok(plan)
    }

    fn usual_print_width_mm(heights: &Layout) -> u32 {
        let spans = heights.frame.extent_m(1.0);
        let tiles = heights.tiles.sides().map(f64::from);
        let tile_span = (spans[0] / tiles[0]).max(spans[1] / tiles[1]);
        (f64::from(Self::PRINT_WIDTH_MM) * spans[0].max(spans[1]) / tile_span).round() as u32
    }

    pub fn has(&self, content: Content) -> bool {
        self.contents.contains(&content)
    }

    pub fn layout_of(&self, content: Content) -> &Layout {
        if content.goes_with_texture() {
            &self.texture
        } else {
            &self.heights
        }
    }

    /// Whether tiles have neighbours to meet.
    pub fn has_seams(&self) -> bool {
        self.heights.tiles.area() > 1
    }

    /// Metres from one sample to the next: east, and south.
    pub fn spacing_m(&self, layout: &Layout) -> [f64; 2] {
        layout.sampling.steps_px().map(|pixels| self.metres(pixels))
    }

    /// Converts a spacing from map pixels to metres, snapped to the engine's step if it has one.
    pub fn metres(&self, spacing_px: f64) -> f64 {
        let metres = spacing_px * self.landscape.cell_size_m();
        (self.rules.spacing_step_m).map_or(metres, |step_m| (metres / step_m).round() * step_m)
    }

    /// Metres from the first sample of the heights to the last: east, and south.
    pub fn extent_m(&self) -> [f64; 2] {
        let on_map = self.landscape.size().extent_m(self.landscape.cell_size_m());
        let spans = self.heights.frame.extent_m(1.0);
        let is_exact = |axis: usize| {
            self.rules.lattice.is_none()
                || self.rules.spacing_step_m.is_none()
                    && self.heights.frame.sides()[axis] == self.heights.frame.longer_side()
                    && on_map[axis] >= on_map[1 - axis]
        };
        [0, 1].map(|axis| {
            if is_exact(axis) {
                on_map[axis]
            } else {
                spans[axis] * self.spacing_m(&self.heights)[axis]
            }
        })
    }

    /// A tile's first sample and its last, in metres east and south of the map's north-west corner.
    pub fn corners_m(&self, tile: Tile) -> [[f64; 2]; 2] {
        let region = self.heights.region(tile);
        let [east_m, south_m] = self.spacing_m(&self.heights);
        let last = (region.right - 1, region.bottom - 1);
        [(region.left, region.top), last]
            .map(|(x, y)| [f64::from(x) * east_m, f64::from(y) * south_m])
    }

    /// The engine's z for a point `south_m` south of the north edge.
    pub fn z_m(&self, south_m: f64) -> f64 {
        if self.rules.z_is_north() {
            self.extent_m()[1] - south_m
        } else {
            south_m
        }
    }

    /// How many decimals a position in metres is written with.
    pub fn decimals(&self) -> usize {
        let finest_m = self
            .landscape
            .cell_size_m()
            .min(self.landscape.description.span.length_m());
        (3.0 - finest_m.log10().min(0.0)).ceil() as usize
    }

    /// The height of a 3D print's base. It is below the world's floor, so every tile has the same.
    pub fn print_base_m(&self) -> f64 {
        let floor_m = self.landscape.description.span.min_m;
        floor_m - (2.0 / self.print_mm_a_metre()).max(1e-5 * floor_m.abs())
    }

    pub fn print_mm_a_metre(&self) -> f64 {
        let [east_m, south_m] = self.extent_m();
        f64::from(self.print_width_mm) / east_m.max(south_m).max(self.landscape.cell_size_m())
    }

    pub fn tile_suffix(&self, [column, row]: Tile) -> String {
        if self.is_tiled {
            format!("_x{column}_y{row}")
        } else {
            String::new()
        }
    }

    pub fn name(&self, content: Content, tile: Tile) -> String {
        let heights = if self.encoding == HeightEncoding::Raw16 {
            self.rules.raw_extension
        } else {
            self.encoding.extension()
        };
        let (part, extension) = match content {
            Content::Picture(picture, index) => {
                let which = match picture.series {
                    Series::Single => String::new(),
                    Series::EachMaterial => format!("_{}", self.slugs[index]),
                    Series::EachFourMaterials => index.to_string(),
                };
                let extension = match (picture.stores)(self.rules) {
                    Stores::Heights => heights,
                    Stores::Png(_) | Stores::Scaled(..) => "png",
                    Stores::Exr(_) => "exr",
                };
                (format!("_{}{which}", picture.name), extension)
            }
            Content::Scatter => ("_scatter".to_owned(), "csv"),
            Content::Paths => ("_paths".to_owned(), "json"),
            Content::Bridges => (
                "_bridges".to_owned(),
                self.rules.water_mesh_extension.unwrap_or("glb"),
            ),
            Content::Mesh => (String::new(), "glb"),
            Content::Solid => (String::new(), "stl"),
            Content::WaterMesh => (
                "_water".to_owned(),
                self.rules.water_mesh_extension.unwrap_or_default(),
            ),
        };
        format!("{}{part}{}.{extension}", self.stem, self.tile_suffix(tile))
    }

    pub fn steps_name(&self) -> Option<String> {
        self.preset.map(|_| steps_name(&self.stem))
    }

    pub fn manifest_name(&self) -> String {
        format!("{}_manifest.xml", self.stem)
    }

    /// The file names of `tiles`, then those of the import instructions and the manifest.
    pub fn names(&self, tiles: impl IntoIterator<Item = Tile>) -> Vec<String> {
        let of_tile = |tile| {
            let assets = (tile == Assets::TILE).then(|| self.assets.entries());
            let own = self
                .contents
                .iter()
                .map(move |content| self.name(*content, tile));
            own.chain(assets.into_iter().flatten().map(|entry| entry.name))
        };
        let own = tiles.into_iter().flat_map(of_tile);
        let shared = self.steps_name().into_iter().chain([self.manifest_name()]);
        let mut seen = HashSet::new();
        own.chain(shared)
            .filter(|name| seen.insert(name.clone()))
            .collect()
    }

    /// What the user may not expect, each as a sentence.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.extension());
        let [spacing_m, _] = self.spacing_m(&self.heights);
        if self.heights.sampling.bounds().size().longer_side() > self.heights.frame.longer_side() {
            remarks.push(format!("To fit at a spacing of {spacing_m} m, the land ends one sample short of the map's far edge."));
        }
        if self.preset == Some(Preset::Godot) && spacing_m > 100.0 {
            remarks.push(format!("Terrain3D allows a spacing of up to 100 m, and this is {spacing_m} m. Export at a larger size, or scale every length alike."));
        }
        let divides = |layout: &Layout| {
            (0..2).all(|axis| {
                (layout.frame.sides()[axis] - 1).is_multiple_of(layout.tiles.sides()[axis])
            })
        };
        if self.texture != self.heights && !(divides(&self.heights) && divides(&self.texture)) {
            remarks.push("The tiles of the texture are cut up to a sample away from those of the heights; the manifest says where. They agree if each size, less one, divides by the tiles.".to_owned());
        }
        let materials = self.materials.list().iter();
        let merges: Vec<String> = materials
            .filter(|material| !material.merged.is_empty())
            .map(|material| {
                format!("{} into {}", material.merged.join(", "), material.name)
                    .replace(char::is_control, " ")
            })
            .collect();
        if !merges.is_empty() && self.has_materials() {
            remarks.push(format!(
                "There is room for {} materials, so the others are merged: {}.",
                self.rules.most_materials,
                merges.join("; ")
            ));
        }
        remarks.extend(self.faint_road());
        if self.has(SPLAT) {
            remarks.push("A splat map keeps a weight in its alpha, so it looks transparent in a picture viewer.".to_owned());
        }
        remarks
    }

    fn faint_road(&self) -> Option<String> {
        let width_m = road_widths_m(&self.landscape, self.rules).reduce(f64::min)?;
        // The other engines draw it from weights, which are as large as the heights.
        let (layout, which) = if self.rules.takes_a_mesh() || self.preset == Some(Preset::Unity) {
            (&self.texture, "texture size")
        } else {
            (&self.heights, "size")
        };
        let [spacing_m, _] = self.spacing_m(layout);
        let side = 2.0 * spacing_m / width_m * f64::from(layout.frame.longer_side());
        (spacing_m > width_m).then(|| {
            format!("A road is {width_m} m wide, and will be faint with samples {spacing_m:.1} m apart. A {which} of about {} shows it well.", (side / 500.0).ceil() * 500.0)
        })
    }

    /// What the user does next, for each program that has an importer.
    pub fn next_steps(&self) -> impl Iterator<Item = String> {
        self.rules
            .importers
            .iter()
            .map(|importer| importer.step(&self.stem))
    }

    /// Why and how the land is larger than the map, if it is.
    fn extension(&self) -> Option<String> {
        let lattice = self.rules.lattice.filter(|_| self.heights.is_extended())?;
        let (on_map, frame) = (self.heights.sampling.bounds().size(), self.heights.frame);
        let need = match self.rules.spacing_step_m {
            Some(step_m) => format!("{} and a spacing in steps of {step_m} m", lattice.need),
            None if self.has_seams() => "square tiles".to_owned(),
            None => lattice.need.to_owned(),
        };
        let [east_m, south_m] = self.landscape.size().extent_m(self.landscape.cell_size_m());
        let (edges, own) = match (frame.width > on_map.width, frame.height > on_map.height) {
            (true, true) => (
                "east and south edges",
                format!("{east_m:.0} x {south_m:.0} m from the north-west corner"),
            ),
            (true, false) => ("east edge", format!("{east_m:.0} m from the west edge")),
            (false, _) => ("south edge", format!("{south_m:.0} m from the north edge")),
        };
        Some(format!(
            "{} needs {need}, so the land is extended from {on_map} samples to {frame}, by repeating its {edges}. The map itself is the first {own}.",
            self.rules.label
        ))
    }

    pub fn has_materials(&self) -> bool {
        (self.contents.iter()).any(|content| content.needs().contains(&Need::Weights))
    }

    fn check_meshes(&self) -> Result<(), Error> {
        if !self.has(Content::Mesh) && !self.has(Content::Solid) {
            return Ok(());
        }
        let (has_seams, is_solid) = (self.has_seams(), self.has(Content::Solid));
        for tile in self.heights.all_tiles() {
            let size = self.heights.region(tile).size();
            MeshShape::Surface(MeshDetail::Triangles(0)).check(size)?;
            let perimeter = 2 * (size.width + size.height - 2) as usize;
            let rim = if has_seams { perimeter } else { 4 };
            let walls = rim * Solid::TRIANGLES_A_RIM_EDGE;
            let fewest = rim - 2 + if is_solid { walls } else { 0 };
            if !(fewest..=Mesh::MAX_TRIANGLES).contains(&(self.triangles as usize)) {
                let why = if has_seams {
                    ", since each sample on a tile's edge is a vertex"
                } else {
                    ""
                };
                return Err(Error::unsuitable(format!(
                    "{} triangles are not possible: this mesh takes from {fewest} to {}{why}",
                    self.triangles,
                    Mesh::MAX_TRIANGLES
                )));
            }
        }
        Ok(())
    }

    fn check_objects(&self) -> Result<(), Error> {
        if !self.has(Content::Scatter) {
            return Ok(());
        }
        let (counts, mut total) = (self.landscape.map.counts(), 0.0);
        let terrains = self.landscape.description.terrains.iter();
        for terrain in terrains.filter(|terrain| counts[terrain.id.index()] > 0) {
            let each = terrain.objects_on(self.landscape.cell_size_m());
            total += each * counts[terrain.id.index()] as f64;
            if each > Self::MOST_OBJECTS_A_PIXEL
                || total > Self::MOST_OBJECTS * self.heights.tiles.area() as f64
            {
                return Err(Error::unsuitable(format!(
                    "\"{}\" scatters too many objects: the limits are {} million a tile and {} a map pixel, so lower its density",
                    terrain.name.replace(char::is_control, " "),
                    Self::MOST_OBJECTS / 1e6,
                    Self::MOST_OBJECTS_A_PIXEL
                )));
            }
        }
        Ok(())
    }
}

pub fn steps_name(stem: &str) -> String {
    format!("{stem}_import.txt")
}

/// The widths of the roads in an importer's scene, where they show only through the texture and the weights.
fn road_widths_m(landscape: &Landscape, rules: &Rules) -> impl Iterator<Item = f64> {
    let (description, has_scene) = (&landscape.description, !rules.importers.is_empty());
    let paths = description.paths.iter();
    let roads = paths.filter(move |path| has_scene && !description.waters().contains(path.terrain));
    roads.map(Path::widest_m)
}
