mod art;
mod covers;
mod elevation;
mod engines;
mod exporting;
mod geotiffs;
mod heightmaps;
mod images;
mod killing;
mod leftovers;
mod meshes;
mod mutations;
mod paintings;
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

use super::{Container, Error, Export, Heightmap, LandscapeFile, convert, name_of};
use crate::foundation::{DecodeOptions, HeightEncoding};
use crate::model::Landscape;
use crate::testing::{landscape, xml_text};

/// A landscape of one terrain, given as XML like the `world`'s attributes.
fn uniform(world: &str, terrain: &str, size: (u32, u32)) -> Landscape {
    landscape(world, &[terrain], size, |_, _| 0)
}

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

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn write_xml(&self, name: &str, map: &str) {
        self.write(name, xml_text("", &["", "", ""]).replace("map.png", map));
    }

    fn open(&self) -> LandscapeFile {
        self.load("land.xml")
    }

    fn load(&self, name: &str) -> LandscapeFile {
        LandscapeFile::open(self.path(name)).unwrap()
    }

    fn save_as(&self, name: &str, landscape: &Landscape) -> LandscapeFile {
        LandscapeFile::save_as(&self.path(name), landscape).unwrap()
    }

    /// Opens a heightmap with the default options.
    fn heights(&self, name: &str) -> Heightmap {
        Heightmap::open(&self.path(name), &DecodeOptions::default()).unwrap()
    }

    /// Writes `from` in the container that `name` implies.
    fn convert(&self, from: &Heightmap, name: &str, to: HeightEncoding) -> Result<(), String> {
        let target = self.path(name);
        let container = Container::named_by(&target).unwrap();
        convert(from, &target, container, to).map_err(|error| error.to_string())
    }

    fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        let entries = self.0.path().read_dir().unwrap();
        entries
            .map(|entry| entry.unwrap().path())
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
