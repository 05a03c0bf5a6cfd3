//! Saving a landscape: which picture its map goes to, and whether it needs to.

use std::path::{Path, PathBuf};

use super::journal::Journal;
use super::open::MapFile;
use super::sources::Stamp;
use super::{Error, LandscapeFile, Warning, folder_of, name_of, picture, sources, stem_of};
use crate::model::{Landscape, xml};

impl LandscapeFile {
    /// Saves a later state of this landscape in its place.
    pub(crate) fn save(&self, landscape: &Landscape) -> Result<Self, Error> {
        let journal = Journal::for_writing(&self.path)?;
        if self.picture_still_gives(landscape) {
            return commit(journal, &self.path, landscape, self.map.clone(), None);
        }
        let Some(reason) = self.reason_to_keep_picture() else {
            return commit_with_map(journal, &self.path, landscape, name_of(&self.map.path));
        };
        let name = free_map_name(&self.path);
        let old_name = name_of(&self.map.path);
        let note = format!(
            "the map is now saved as {name}; {old_name} is left as it was, because {reason}"
        );
        let mut saved = commit_with_map(journal, &self.path, landscape, name)?;
        saved.warnings.push(Warning::new(&self.path, note));
        Ok(saved)
    }

    /// Saves a landscape at `path` with a map of its own, replacing any landscape there.
    pub(crate) fn save_as(path: &Path, landscape: &Landscape) -> Result<Self, Error> {
        let path = &sources::followed(path);
        let journal = Journal::for_writing(path)?;
        let usual_name = map_name(path, 1);
        let takes_over_map = Self::read(path, &journal, None).is_ok_and(|replaced| {
            name_of(&replaced.map.path) == usual_name && replaced.reason_to_keep_picture().is_none()
        });
        let name = if takes_over_map {
            usual_name.clone()
        } else {
            free_map_name(path)
        };
        let note = (name != usual_name)
            .then(|| format!("{usual_name} is taken, so the map is saved as {name}"));
        let mut saved = commit_with_map(journal, path, landscape, name)?;
        saved
            .warnings
            .extend(note.map(|note| Warning::new(path, note)));
        Ok(saved)
    }

    /// The file whose changes by another program would be lost or set aside by saving `landscape`.
    pub(crate) fn conflict(&self, landscape: &Landscape) -> Option<&Path> {
        // After an interrupted save, the files are the older ones until the next save moves ours in.
        if Journal::is_pending(&self.path) {
            None
        } else if self.stamp.is_outdated_by(&self.path) {
            Some(&self.path)
        } else {
            let is_changed = self.map.stamp.is_outdated_by(&self.map.path);
            (is_changed && !self.picture_still_gives(landscape)).then_some(&self.map.path)
        }
    }

    /// The XML and the map.
    pub(crate) fn sources(&self) -> Vec<PathBuf> {
        vec![self.path.clone(), self.map.path.clone()]
    }

    /// Whether opening the picture on disk with `landscape`'s terrains would give its map.
    fn picture_still_gives(&self, landscape: &Landscape) -> bool {
        let [old, new] = [&self.landscape, landscape].map(|of| &of.description.terrains);
        let keeps_colours = if self.map.is_exact {
            let (counts, palette) = (landscape.map.counts(), landscape.description.palette());
            old.iter()
                .all(|t| counts[t.id.index()] == 0 || palette[t.id.index()] == t.map_colour)
        } else {
            // Where a stray pixel goes depends on every colour, and on which comes first.
            old.iter()
                .map(|t| (t.id, t.map_colour))
                .eq(new.iter().map(|t| (t.id, t.map_colour)))
        };
        keeps_colours && self.landscape.map == landscape.map && self.map.path.is_file()
    }

    /// Why the map's picture must not be overwritten, if there is a reason.
    fn reason_to_keep_picture(&self) -> Option<String> {
        let (folder, map) = (folder_of(&self.path), &self.map.path);
        if self.map.stamp.is_outdated_by(map) {
            return Some("another program changed it".to_owned());
        } else if !self.map.is_png {
            return Some("it is not a PNG".to_owned());
        } else if !self.map.is_exact {
            return Some("it has soft edges or other colours, which would be lost".to_owned());
        } else if map.is_symlink() || !sources::is_same_file(folder_of(map), folder) {
            return Some("it is in another folder".to_owned());
        } else if map
            .metadata()
            .is_ok_and(|found| found.permissions().readonly())
        {
            return Some("it is read-only".to_owned());
        }
        let mut others = sources::landscapes_in(folder).into_iter();
        let (other, _) = others.find(|(other, its_map)| {
            !sources::is_same_file(&sources::followed(other), &self.path)
                && sources::is_same_file(its_map, map)
        })?;
        Some(format!("{} uses it too", name_of(&other)))
    }
}

fn commit_with_map(
    journal: Journal,
    path: &Path,
    landscape: &Landscape,
    name: String,
) -> Result<LandscapeFile, Error> {
    let map_path = folder_of(path).join(&name);
    let png = picture::encode(landscape).map_err(Error::io("write", &map_path))?;
    let map = MapFile {
        reference: name,
        path: map_path,
        stamp: Stamp::default(),
        is_png: true,
        is_exact: true,
    };
    commit(journal, path, landscape, map, Some(png))
}

fn commit(
    journal: Journal,
    path: &Path,
    landscape: &Landscape,
    mut map: MapFile,
    png: Option<Vec<u8>>,
) -> Result<LandscapeFile, Error> {
    if path.file_name().is_none_or(|name| name.to_str().is_none()) {
        return Err(Error::invalid(
            path,
            "a landscape needs a file name in Unicode; save it under another",
        ));
    }
    let text = xml::write(&landscape.description, &map.reference);
    // Never replace a landscape with one that could not be opened again.
    if let Err(fault) = xml::read(text.as_bytes()) {
        return Err(Error::invalid(
            path,
            format!("not saved, because {}", fault.message),
        ));
    }
    let writes_map = png.is_some();
    let mut files = Vec::from_iter(png.map(|png| (map.reference.clone(), png)));
    files.push((name_of(path), text.into_bytes()));
    journal.commit(&files)?;
    if writes_map {
        map.stamp = Stamp::of(&map.path);
    }
    Ok(LandscapeFile {
        path: path.to_owned(),
        stamp: Stamp::of(path),
        map,
        landscape: landscape.clone(),
        warnings: Vec::new(),
    })
}

fn map_name(path: &Path, number: usize) -> String {
    let number = if number == 1 {
        String::new()
    } else {
        number.to_string()
    };
    format!("{}_map{number}.png", stem_of(path))
}

/// The first name that no file has, in any letter case, and that no other landscape is waiting for.
fn free_map_name(path: &Path) -> String {
    let folder = folder_of(path);
    let others = sources::landscapes_in(folder);
    let is_taken = |name: &str| {
        sources::in_any_case(folder, name).is_some()
            || others
                .iter()
                .any(|(xml, map)| !sources::is_same_file(xml, path) && *map == folder.join(name))
    };
    let mut number = 1;
    while is_taken(&map_name(path, number)) {
        number += 1;
    }
    map_name(path, number)
}
