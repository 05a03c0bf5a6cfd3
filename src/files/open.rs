use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::classify::classify;
use super::journal::{Journal, open_file};
use super::sources::Stamp;
use super::{Error, Warning, folder_of, name_of, picture, sources};
use crate::model::{Landscape, xml};

/// A landscape as it is on disk: an XML file and its terrain map.
#[derive(Clone, Debug)]
pub struct LandscapeFile {
    pub(super) path: PathBuf,
    pub(super) stamp: Stamp,
    pub(super) map: MapFile,
    pub(super) landscape: Landscape,
    pub(super) warnings: Vec<Warning>,
}

/// The picture that a terrain map was read from or written to.
#[derive(Clone, Debug)]
pub(super) struct MapFile {
    /// As the XML names it.
    pub reference: String,
    pub path: PathBuf,
    pub stamp: Stamp,
    pub is_png: bool,
    /// Whether every pixel is exactly a map colour.
    pub is_exact: bool,
}

impl LandscapeFile {
    /// Reads a landscape, and writes nothing.
    ///
    /// # Errors
    /// If the XML or the terrain map is missing, unreadable, not valid or past a limit.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = sources::followed(path.as_ref());
        Self::read(&path, &Journal::for_reading(&path), None)
    }

    /// Reads a landscape with `map` in place of the picture that it names.
    pub(crate) fn open_with_map(path: &Path, map: &Path) -> Result<Self, Error> {
        Self::read(path, &Journal::for_reading(path), Some(map))
    }

    /// The landscape.
    #[must_use]
    pub fn landscape(&self) -> &Landscape {
        &self.landscape
    }

    /// The XML file.
    #[must_use]
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the user should hear about how it was read.
    #[must_use]
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(super) fn read(path: &Path, journal: &Journal, map: Option<&Path>) -> Result<Self, Error> {
        let content = journal
            .pending_content(&name_of(path))
            .unwrap_or_else(|| path.to_owned());
        let stamp = Stamp::of(&content);
        let bytes = read_xml(&content).map_err(Error::io("read", path))?;
        let parsed = xml::read(&bytes).map_err(|xml::Fault { line, message }| Error::Invalid {
            path: path.to_owned(),
            line: Some(line),
            message,
        })?;
        let mut warnings: Vec<Warning> = (parsed.warnings.into_iter())
            .map(|fault| Warning {
                line: Some(fault.line),
                ..Warning::new(path, fault.message)
            })
            .collect();

        let folder = folder_of(path);
        let reference = map.map_or(parsed.map_reference, |map| sources::reference(folder, map));
        let pending = journal.pending_content(&reference);
        let map_path = match pending {
            Some(_) => folder.join(&reference),
            None => sources::resolve(folder, &reference),
        };
        let content = pending.as_ref().unwrap_or(&map_path);
        if content.try_exists().is_ok_and(|exists| !exists) {
            return Err(Error::MissingMap {
                landscape: path.to_owned(),
                map: map_path,
            });
        }
        let map_stamp = Stamp::of(content);
        let picture = picture::read(content)?;
        let (terrain_map, strays) = classify(&picture.pixels, &parsed.description);
        let is_exact = strays.is_none();
        warnings.extend(strays.map(|strays| Warning::new(&map_path, strays.to_string())));
        Ok(Self {
            path: path.to_owned(),
            stamp,
            map: MapFile {
                reference,
                path: map_path,
                stamp: map_stamp,
                is_png: picture.is_png,
                is_exact,
            },
            landscape: Landscape::new(parsed.description, terrain_map),
            warnings,
        })
    }
}

/// Reads just enough of a file to know if it is past the limit.
pub(super) fn read_xml(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open_file(path)?
        .take(xml::MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
