mod covers;
mod exporting;
mod geotiffs;
mod heightmaps;
mod images;
mod killing;
mod leftovers;
mod meshes;
mod mutations;
mod pictures;
mod presets;
mod saving;
mod scatter;
mod tiles;
mod watching;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use image::{Rgb, RgbImage};

use super::{Error, Export, LandscapeFile, name_of};
use crate::model::Landscape;
use crate::testing::xml_text;

fn run(export: &Export) -> Result<Vec<PathBuf>, Error> {
    export.run(|_| std::ops::ControlFlow::Continue(()))
}

/// A scratch folder with `land.xml` in it: black, white and red terrains, on `map.png`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write_xml("land.xml", "map.png");
        Self::stripes().save(folder.path("map.png")).unwrap();
        folder
    }

    /// Black on the left and white on the right.
    fn stripes() -> RgbImage {
        RgbImage::from_fn(32, 16, |x, _| Rgb([if x < 16 { 0 } else { 255 }; 3]))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write_xml(&self, name: &str, map: &str) {
        fs::write(
            self.path(name),
            xml_text("", &["", "", ""]).replace("map.png", map),
        )
        .unwrap();
    }

    fn open(&self) -> LandscapeFile {
        LandscapeFile::open(self.path("land.xml")).unwrap()
    }

    fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        let paths = self
            .0
            .path()
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path());
        paths
            .map(|path| (name_of(&path), fs::read(&path).unwrap_or_default()))
            .collect()
    }

    /// An export of `out` into this folder.
    fn export(&self, landscape: &Landscape) -> Export {
        Export::named(landscape, "out".to_owned(), Vec::new()).folder(self.path(""))
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn picture(&self, name: &str) -> image::DynamicImage {
        image::open(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        self.contents().into_keys().collect()
    }
}
