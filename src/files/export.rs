use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::bands::{self, Layer};
use super::heightmap::HeightWriter;
use super::manifest::{Layout, Manifest};
use super::png_rows::PngRows;
use super::staged::Staged;
use super::{Error, LandscapeFile, folder_of, name_of, stem_of};
use crate::foundation::{HeightEncoding, Size};
use crate::generation::Generator;
use crate::model::Landscape;

/// Writes a landscape's heights, its texture and a manifest.
///
/// Memory follows a band of rows, not the area. Until all three files are whole, none is replaced.
#[derive(Clone, Debug)]
#[must_use = "nothing is written until it is run"]
pub struct Export {
    landscape: Landscape,
    /// Files that must not be overwritten.
    sources: Vec<PathBuf>,
    folder: PathBuf,
    stem: String,
    size: Size,
    encoding: HeightEncoding,
    threads: Option<NonZeroUsize>,
}

impl Export {
    /// The files that Save writes: beside the XML, at the map's size, with `rgb24` heights.
    pub fn new(file: &LandscapeFile) -> Self {
        let export = Self::named(file.landscape(), stem_of(file.path()), file.sources());
        export.folder(folder_of(file.path()))
    }

    /// For a landscape that may differ from any file.
    pub(crate) fn named(landscape: &Landscape, stem: String, sources: Vec<PathBuf>) -> Self {
        Self {
            landscape: landscape.clone(),
            sources,
            folder: PathBuf::from("."),
            stem,
            size: landscape.size(),
            encoding: HeightEncoding::default(),
            threads: None,
        }
    }

    /// Where a landscape's exports go when they differ from Save's files, which would replace them.
    pub(crate) fn usual_folder(landscape: &Path) -> PathBuf {
        folder_of(landscape).join(format!("{}_native", stem_of(landscape)))
    }

    /// Writes into `folder`, which is made if need be.
    pub fn folder(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            ..self
        }
    }

    /// Generates at another size, in the map's proportions.
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// Stores the heights another way.
    pub fn heights(self, encoding: HeightEncoding) -> Self {
        Self { encoding, ..self }
    }

    /// Works on this many threads, and not on every core. The files come out the same.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self {
            threads: Some(threads),
            ..self
        }
    }

    /// Writes the files, and returns their paths.
    ///
    /// `progress` hears the share done, from 0 to 1, and may stop the work.
    ///
    /// # Errors
    /// If the size does not suit the map, a height does not fit the encoding, a file would replace
    /// a landscape's source or cannot be written, or `progress` stops it.
    pub fn run(&self, progress: impl FnMut(f32) -> ControlFlow<()>) -> Result<Vec<PathBuf>, Error> {
        let generator = Generator::new(&self.landscape, self.size)?;
        let paths = self.paths();
        let [heights, texture, manifest] = paths
            .each_ref()
            .map(|path| Staged::guarded(path, &self.sources));
        let (heights, texture, manifest) = (heights?, texture?, manifest?);

        let (size, description) = (self.size, &self.landscape.description);
        let layers = [
            Layer::new(&heights, |out, bands| {
                HeightWriter::for_land(self.encoding, description.span, size)
                    .write(out, |sink| bands.each(|band| sink(band.land.heights())))
            }),
            Layer::new(&texture, |out, bands| {
                PngRows::rgb(out, size, |rows| {
                    bands.each(|band| rows.write(band.land.colours().as_flattened()))
                })
            }),
        ];
        bands::stream(&generator, self.threads, layers, progress)?;

        let layout = Layout {
            map: self.landscape.size(),
            cell_size_m: description.cell_size_m,
            size,
            metres_per_sample: description.cell_size_m * generator.sampling().spacing_px(),
        };
        let names = [&heights, &texture].map(|file| name_of(file.target()));
        manifest
            .fill(|out| Manifest::new(layout, names, self.encoding, description.span).write(out))?;
        [heights, texture, manifest]
            .into_iter()
            .map(Staged::publish)
            .collect()
    }

    /// The heights, the texture and the manifest.
    pub(crate) fn paths(&self) -> [PathBuf; 3] {
        let heights = format!("height.{}", self.encoding.extension());
        [&heights, "texture.png", "manifest.xml"]
            .map(|end| self.folder.join(format!("{}_{end}", self.stem)))
    }
}
