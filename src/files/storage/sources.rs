//! Finding the files that landscapes are made of, so as to read them and never overwrite them.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::disk::read_at_most;
use crate::files::{ends_in, folder_of, name_of};
use crate::model::xml;

/// A file's length and time, to tell later whether another program has written it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp(Option<(u64, std::time::SystemTime)>);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let found = path.metadata().ok();
        Self(found.and_then(|found| Some((found.len(), found.modified().ok()?))))
    }

    pub fn time(self) -> Option<std::time::SystemTime> {
        self.0.map(|(_, modified)| modified)
    }

    /// Whether the file has changed since. A deleted file does not count, as there is nothing to lose.
    pub fn is_outdated_by(self, path: &Path) -> bool {
        let now = Self::of(path);
        now.0.is_some() && now != self
    }
}

/// The file that `reference` means in `folder`, forgiving backslashes and letter case.
pub fn resolve(folder: &Path, reference: &str) -> PathBuf {
    let as_written = folder.join(reference);
    if as_written.exists() {
        return as_written;
    }
    let mut path = folder.to_owned();
    for part in Path::new(&reference.trim().replace('\\', "/")).components() {
        path = match part {
            Component::Normal(name) => in_any_case(&path, &name.to_string_lossy()),
            _ => None,
        }
        .unwrap_or_else(|| path.join(part));
    }
    path
}

/// The entry of `folder` called `name`, in that letter case or else in any.
pub fn in_any_case(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.symlink_metadata().is_ok() {
        return Some(exact);
    }
    entries(folder)
        .filter(|entry| name_of(entry).to_lowercase() == name.to_lowercase())
        .min()
}

/// How an XML file in `folder` names `map`: relative if it is inside that folder.
pub fn reference(folder: &Path, map: &Path) -> String {
    let [folder, map] =
        [folder, map].map(|path| dunce::canonicalize(path).unwrap_or(path.to_owned()));
    match map.strip_prefix(folder) {
        Ok(inside) => inside
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/"),
        Err(_) => map.to_string_lossy().into_owned(),
    }
}

/// The whole path of a picture or a model that an XML file in `folder` links to. It need not exist.
pub fn linked(folder: &Path, link: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in resolve(&real(folder), &link.to_string_lossy()).components() {
        match part {
            Component::ParentDir => drop(whole.pop()),
            Component::CurDir => {}
            _ => whole.push(part),
        }
    }
    whole
}

/// How an XML file in `folder` links to `file`: relative, unless that climbs further than a project's folders are likely to go.
pub fn link(folder: &Path, file: &Path) -> PathBuf {
    const MOST_UP: usize = 3;
    let from = |(up, above): (usize, &Path)| {
        let inside = file
            .strip_prefix(above)
            .ok()
            .filter(|_| up == 0 || above.parent().is_some())?;
        Some(
            "../".repeat(up)
                + &inside
                    .to_string_lossy()
                    .replace(std::path::MAIN_SEPARATOR, "/"),
        )
    };
    let relative = real(folder)
        .ancestors()
        .take(MOST_UP + 1)
        .enumerate()
        .find_map(from);
    relative.map_or_else(|| file.to_owned(), PathBuf::from)
}

fn real(folder: &Path) -> PathBuf {
    dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned())
}

/// The file behind a symbolic link, which need not exist yet, so that writing replaces it and not the link.
pub fn followed(path: &Path) -> PathBuf {
    /// Symbolic links can form a loop.
    const MOST_LINKS: usize = 40;
    let behind = |link: &PathBuf| {
        let target = folder_of(link).join(link.read_link().ok()?);
        let real_folder = dunce::canonicalize(folder_of(&target)).ok();
        let tidy = real_folder
            .zip(target.file_name())
            .map(|(folder, name)| folder.join(name));
        Some(tidy.unwrap_or(target))
    };
    let chain = std::iter::successors(Some(path.to_owned()), behind);
    chain.take(MOST_LINKS).last().unwrap_or_default()
}

/// Whether `name` stays within any folder that it is joined to.
pub fn is_plain_name(name: &str) -> bool {
    Path::new(name).file_name() == Some(name.as_ref())
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // Comparing opens both, which would wait for ever on a pipe.
    let can_open = |path: &Path| path.is_file() || path.is_dir();
    a == b || (can_open(a) && can_open(b) && same_file::is_same_file(a, b).unwrap_or(false))
}

/// Each landscape file in `folder`, once with each file that it names.
pub fn landscapes_in(folder: &Path) -> Vec<(PathBuf, PathBuf)> {
    let with_maps = |path: PathBuf| {
        let names = xml::files_named_in(&read_xml(&path).ok()?).into_iter();
        Some(names.map(move |name| (path.clone(), resolve(folder, &name))))
    };
    let landscapes = entries(folder).filter(|path| ends_in(path, &["xml"]));
    landscapes.filter_map(with_maps).flatten().collect()
}

/// The files that no output may replace or remove: some that are given, and the sources of any
/// landscape beside that output.
pub struct Protected<'a> {
    given: &'a [PathBuf],
    by_folder: HashMap<PathBuf, Vec<PathBuf>>,
}

impl<'a> Protected<'a> {
    pub fn new(given: &'a [PathBuf]) -> Self {
        Self {
            given,
            by_folder: HashMap::new(),
        }
    }

    pub fn contains(&mut self, output: &Path) -> bool {
        let is_among =
            |sources: &[PathBuf]| sources.iter().any(|source| is_same_file(source, output));
        let mut is_named_beside = |path: &Path| {
            let sources = self.by_folder.entry(folder_of(path).to_owned());
            is_among(sources.or_insert_with_key(|folder| {
                let pairs = landscapes_in(folder).into_iter();
                pairs.flat_map(<[PathBuf; 2]>::from).collect()
            }))
        };
        output.exists()
            && (is_among(self.given)
                || is_named_beside(output)
                || (output.is_symlink() && is_named_beside(&followed(output))))
    }
}

pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

/// Reads a landscape's XML, up to one byte past the size limit so that the parser can refuse it.
pub fn read_xml(path: &Path) -> io::Result<Vec<u8>> {
    read_at_most(path, xml::MAX_BYTES as u64 + 1)
}
