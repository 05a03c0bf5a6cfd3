//! Notices when another program has changed a landscape's files.
//!
//! It polls, which works on network folders too, and whichever way the other program saves.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::files::storage::sources::read_xml;
use crate::files::storage::sources::{self, Stamp};
use crate::files::{Error, LandscapeFile, folder_of};
use crate::model::{Description, xml};

pub struct Watch {
    xml: PathBuf,
    /// Each file as it was when it was last read.
    read: Vec<(PathBuf, Stamp)>,
    /// As they were at the last look, if that found them changed.
    changing: Option<Vec<Stamp>>,
    /// Whose terrains keep their ids, so that the editor's choices of terrain outlast a change.
    earlier: Option<Arc<Description>>,
}

impl Watch {
    /// From one look to the next. Files are read once they have held still for as long.
    pub const PAUSE: Duration = Duration::from_millis(250);

    /// From now on. The landscape need not be valid, or even there.
    pub fn new(xml: &Path) -> Self {
        let mut read = vec![(xml.to_owned(), Stamp::of(xml))];
        let named = xml::files_named_in(&read_xml(xml).unwrap_or_default());
        read.extend(
            named
                .iter()
                .map(|name| sources::resolve(folder_of(&sources::followed(xml)), name))
                .map(|path| {
                    let stamp = Stamp::of(&path);
                    (path, stamp)
                }),
        );
        Self {
            xml: xml.to_owned(),
            read,
            changing: None,
            earlier: None,
        }
    }

    /// From when `file` was read or written.
    pub fn since(file: &LandscapeFile) -> Self {
        let maps = file.map_files().map(|map| (map.path.clone(), map.stamp));
        let images = file
            .images
            .iter()
            .map(|image| (image.path.clone(), image.stamp));
        Self {
            xml: file.path.clone(),
            read: [(file.path.clone(), file.stamp)]
                .into_iter()
                .chain(maps)
                .chain(images)
                .collect(),
            changing: None,
            earlier: Some(file.landscape.description.clone()),
        }
    }

    /// Looks once. After a change, it gives the landscape as it is now, or why that cannot be read.
    pub fn look(&mut self) -> Option<Result<LandscapeFile, Error>> {
        let now = self.changed();
        if std::mem::replace(&mut self.changing, now) != self.changing || self.changing.is_none() {
            return None;
        }
        let fresh = Self::new(&self.xml).read;
        let before = std::mem::replace(&mut self.read, fresh);
        self.changing = None;
        // Some programs save by deleting a file and writing it anew.
        let has_gone = |(path, now): &&(PathBuf, Stamp)| {
            now.time().is_none()
                && before
                    .iter()
                    .any(|(old, then)| old == path && then.time().is_some())
        };
        if let Some((path, _)) = self.read.iter().find(has_gone) {
            return Some(Err(Error::invalid(path, "it is no longer there")));
        }
        let opened = LandscapeFile::open(&self.xml).and_then(|file| match &file.layer_fault {
            // It may be half written, and to go on without it would lose the ground beneath the covers.
            Some(fault) => Err(Error::invalid(&self.xml, fault.clone())),
            None => Ok(match &mut self.earlier {
                Some(earlier) => {
                    let file = file.numbered_like(earlier);
                    earlier.clone_from(&file.landscape.description);
                    file
                }
                None => file,
            }),
        });
        self.changed().is_none().then_some(opened)
    }

    fn changed(&self) -> Option<Vec<Stamp>> {
        let now: Vec<Stamp> = self.read.iter().map(|(path, _)| Stamp::of(path)).collect();
        (!now.iter().eq(self.read.iter().map(|(_, stamp)| stamp))).then_some(now)
    }
}
