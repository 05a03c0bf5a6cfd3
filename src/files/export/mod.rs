//! Exports: settings become a plan, and the plan's files are written tile by tile.

mod assets;
mod bands;
mod content;
mod earlier;
mod fingerprint;
mod importers;
mod layers;
mod layout;
mod listing;
mod meshes;
mod objects;
mod paths;
mod plan;
pub mod render;
mod rules;
mod run;
mod single_mesh;
mod slugs;
mod solved_file;
mod steps;

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use self::assets::Assets;
use self::earlier::Leftovers;
pub use self::layout::Layout;
use self::layout::Tile;
pub use self::plan::{ExportPlan, steps_name};
pub use self::rules::{Rules, TextureSides};
use self::run::{Meter, Run};
pub use self::single_mesh::MeshExport;
pub use self::solved_file::Sharing;
use super::storage::{Batch, FolderMutex};
use super::{Error, LandscapeFile, Warning, folder_of, stem_of};
use crate::foundation::{AskedSize, HeightEncoding, Size};
use crate::generation::Solution;
use crate::model::{ExportSettings, Landscape, Layer, Preset};

/// Writes a landscape's heights, its texture, other layers and a manifest.
///
/// Memory use is that of a few bands of rows, except for a mesh. No file is replaced until all are complete.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use landbrush::{Export, LandscapeFile, Layer, Preset};
///
/// let folder = tempfile::tempdir().expect("there is a temporary folder");
/// let file = LandscapeFile::open("tests/fixtures/version1.xml")?;
/// let export = Export::new(&file).preset(Preset::Unreal).with(Layer::Normal).folder(folder.path());
/// let written = export.run(|_| ControlFlow::Continue(()))?;
/// assert!(written.contains(&folder.path().join("version1_import.txt")));
/// # Ok::<(), landbrush::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is written until it is run"]
pub struct Export {
    solution: Solution,
    /// Files that must not be overwritten.
    sources: Vec<PathBuf>,
    folder: PathBuf,
    stem: String,
    /// Its `folder` is ignored.
    settings: ExportSettings,
    only_tile: Option<Tile>,
    threads: Option<NonZeroUsize>,
    removes_earlier_files: bool,
}

/// What an export did.
pub struct Report {
    pub written: Vec<PathBuf>,
    /// Files of the previous export that this one no longer writes.
    pub removed: Vec<PathBuf>,
    /// How many other tiles are still from another state of the landscape, or from other settings.
    pub outdated_tiles: usize,
    /// For the pictures and models that could not be used.
    pub warnings: Vec<Warning>,
}

impl Export {
    /// Reads the results of the whole-map passes from `path`, or else solves them and writes them there.
    pub(crate) fn share_solved(&mut self, path: &Path, wants_flow: bool) -> Result<Sharing, Error> {
        if wants_flow {
            self.solution = self.solution.with_flow();
        }
        solved_file::share(&self.solution, path, &self.sources)
    }

    /// The files that Save writes: beside the XML, at the map's size, with `rgb24` heights.
    pub fn new(file: &LandscapeFile) -> Self {
        let export = Self::named(file.landscape(), stem_of(file.path()), file.sources());
        export.folder(folder_of(file.path()))
    }

    /// The first export that is stored in the landscape, if it has any.
    #[must_use]
    pub fn again(file: &LandscapeFile) -> Option<Self> {
        Self::all_again(file).into_iter().next()
    }

    /// Every export that is stored in the landscape. There is at most one for each preset.
    #[must_use]
    pub fn all_again(file: &LandscapeFile) -> Vec<Self> {
        let (plain, stored) = (Self::new(file), file.landscape().description.exports.iter());
        stored
            .map(|settings| plain.clone().configured(settings.clone(), file.path()))
            .collect()
    }

    /// For a landscape that may differ from any file.
    pub(crate) fn named(landscape: &Landscape, stem: String, sources: Vec<PathBuf>) -> Self {
        Self {
            solution: Solution::new(landscape),
            sources,
            folder: PathBuf::from("."),
            stem,
            settings: ExportSettings::default(),
            only_tile: None,
            threads: None,
            removes_earlier_files: true,
        }
    }

    /// With all of `settings`, for a landscape whose XML is or will be at `xml`.
    pub(crate) fn configured(self, settings: ExportSettings, xml: &Path) -> Self {
        Self {
            folder: Self::folder_for(&settings, xml),
            settings,
            ..self
        }
    }

    /// The folder in `settings`, or `STEM_PRESET`: by default not the XML's own, where Save would replace the files.
    pub(crate) fn folder_for(settings: &ExportSettings, xml: &Path) -> PathBuf {
        let usual = || format!("{}_{}", stem_of(xml), settings.preset.unwrap_or_default());
        let named = settings.folder.as_ref();
        folder_of(xml).join(named.map_or_else(usual, |folder| folder.replace('\\', "/")))
    }

    /// Writes into `folder`, which is made if need be.
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folder = folder.into();
        self
    }

    /// Writes what one engine takes, and `STEM_import.txt` with the steps and the numbers to type there.
    pub fn preset(mut self, preset: Preset) -> Self {
        self.settings.preset = Some(preset);
        self
    }

    /// Generates at another size, in the map's proportions.
    pub fn size(mut self, size: Size) -> Self {
        self.settings.size = Some(AskedSize::Exact(size));
        self
    }

    /// Gives the texture, the normal map and the splat maps this many samples along their longer side.
    ///
    /// Without it they follow the heights, but some presets enlarge them to show narrow roads.
    pub fn texture_size(mut self, longer_side: u32) -> Self {
        self.settings.texture_side = Some(longer_side);
        self
    }

    /// Stores the heights another way.
    pub fn heights(mut self, encoding: HeightEncoding) -> Self {
        self.settings.encoding = Some(encoding);
        self
    }

    /// Writes one more layer.
    pub fn with(mut self, layer: Layer) -> Self {
        self.settings.layers.insert(layer);
        self
    }

    /// Gives each tile's mesh at most this many triangles.
    pub fn triangles(mut self, triangles: u32) -> Self {
        self.settings.triangles = Some(triangles);
        self
    }

    /// Cuts every layer into tiles that share their edges and one range of heights.
    pub fn tiles(mut self, columns: u32, rows: u32) -> Self {
        self.settings.tiles = Some(Size::new(columns, rows));
        self
    }

    /// Writes one of the tiles alone, counted from 0 at the north-west. Its bytes are those of a full run.
    pub fn only_tile(mut self, column: u32, row: u32) -> Self {
        self.only_tile = Some([column, row]);
        self
    }

    /// Works on this many threads, and not on every core. The files come out the same.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Removes no earlier files. It is for the export that follows a save.
    pub(crate) fn sparing_earlier_files(mut self) -> Self {
        self.removes_earlier_files = false;
        self
    }

    /// Writes the files, and returns their paths. Files that the previous manifest listed, and that
    /// this export no longer writes, are removed.
    ///
    /// `progress` receives the fraction done, from 0 to 1, and may stop the work.
    ///
    /// # Errors
    /// If the settings do not suit the map or the preset, a height does not fit the encoding, a file would
    /// replace a landscape's source or cannot be written, or `progress` stops it.
    pub fn run(&self, progress: impl FnMut(f32) -> ControlFlow<()>) -> Result<Vec<PathBuf>, Error> {
        Ok(self.run_and_report(progress)?.written)
    }

    pub(crate) fn run_and_report(
        &self,
        mut progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Report, Error> {
        let plan = self.plan()?;
        let tiles = self.tiles_to_write(&plan)?;
        let names = plan.names(tiles.iter().copied());
        let paths: Vec<PathBuf> = names.iter().map(|name| self.folder.join(name)).collect();
        let mut batch = Batch::new(&self.folder, &paths, &self.sources)?;
        let pool = bands::pool(self.threads, &self.folder)?;
        let threads = pool.current_num_threads();
        let solution = if self.settings.wants_flow() {
            self.solution.with_flow()
        } else {
            self.solution.clone()
        };
        let solved = solution.solve(threads, &mut || progress(0.0));
        if solved.is_break() {
            return Err(Error::Cancelled);
        }
        let warnings = if tiles.contains(&Assets::TILE) {
            plan.assets
                .write(&self.folder, &mut batch, &pool, || progress(0.0))?
        } else {
            Vec::new()
        };
        let run = Run::new(&plan, &solution, &self.folder, pool);
        let mut meter = Meter::new(&run, tiles.len(), &mut progress);
        for tile in tiles {
            run.tile(tile, &mut batch, &mut meter)?;
        }
        if let Some(name) = plan.steps_name() {
            let file = batch.start(&self.folder.join(name))?;
            file.fill(|out| out.write_all(steps::text(&plan).as_bytes()))?;
            batch.finish(file);
        }
        let mut manifest = listing::manifest(&plan);
        // Jobs for other tiles rewrite the same manifest.
        let _turn = (self.only_tile.map(|_| FolderMutex::lock(&self.folder))).transpose()?;
        let leftovers = Leftovers::of(self, &plan, &manifest.files);
        leftovers.list_in(&mut manifest.files);
        for path in &leftovers.obsolete {
            batch.remove(path);
        }
        let file = batch.start(&self.folder.join(plan.manifest_name()))?;
        file.fill(|out| manifest.write(out))?;
        batch.finish(file);
        batch.publish()?;
        // It goes only if it is empty.
        let _ = std::fs::remove_dir(self.folder.join(importers::unity_folder(&self.stem)));
        Ok(Report {
            written: paths,
            warnings,
            outdated_tiles: leftovers.outdated_tiles(),
            removed: leftovers.obsolete,
        })
    }

    pub(crate) fn plan(&self) -> Result<ExportPlan, Error> {
        ExportPlan::new(&self.solution.landscape, &self.stem, &self.settings)
    }

    /// The files of an earlier export that running this one would remove.
    pub(crate) fn would_remove(&self, plan: &ExportPlan) -> Vec<PathBuf> {
        Leftovers::of(self, plan, &listing::entries(plan)).obsolete
    }

    pub(crate) fn solution(&self) -> &Solution {
        &self.solution
    }

    pub(crate) fn target_folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn stem(&self) -> &str {
        &self.stem
    }

    fn tiles_to_write(&self, plan: &ExportPlan) -> Result<Vec<Tile>, Error> {
        let Size { width, height } = plan.heights.tiles;
        match self.only_tile {
            None => Ok(plan.heights.all_tiles().collect()),
            Some(_) if self.settings.tiles.is_none() => Err(Error::unsuitable(
                "one tile is asked for, but the export has no tiles (--tiles CxR)",
            )),
            Some(tile @ [column, row]) if column < width && row < height => Ok(vec![tile]),
            Some([column, row]) => Err(Error::unsuitable(format!(
                "there is no tile {column},{row}: {width} x {height} tiles run from 0,0 to {},{}",
                width - 1,
                height - 1
            ))),
        }
    }
}
