//! Notices when another program has changed a landscape's files.
//!
//! It polls, which works on network folders too, and whichever way the other program saves.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::files::storage::{Stamp, read_xml, sources};
use crate::files::{Error, LandscapeFile, folder_of};
use crate::model::{Description, xml};

pub struct Watch {
    xml: PathBuf,
    /// Each file as it was when it was last read.
    read: Vec<(PathBuf, Stamp)>,
    /// The stamps at the last poll, if that found a change.
    changing: Option<Vec<Stamp>>,
    /// The last description read. Its terrains keep their ids, so that the editor's selection survives a reload.
    earlier: Option<Arc<Description>>,
}

impl Watch {
    /// The polling interval. Files are read once they have been unchanged for one interval.
    pub const PAUSE: Duration = Duration::from_millis(250);

    /// Watches for changes from now on. The landscape need not be valid, or even exist.
    pub fn new(xml: &Path) -> Self {
        let mut read = vec![(xml.to_owned(), Stamp::of(xml))];
        let named = xml::files_named_in(&read_xml(xml).unwrap_or_default());
        for name in &named {
            let path = sources::resolve(folder_of(&sources::followed(xml)), name);
            let stamp = Stamp::of(&path);
            read.push((path, stamp));
        }
        Self {
            xml: xml.to_owned(),
            read,
            changing: None,
            earlier: None,
        }
    }

    /// Watches for changes since `file` was read or written.
    pub fn since(file: &LandscapeFile) -> Self {
        let maps = file
            .picture_files()
            .map(|map| (map.path.clone(), map.stamp));
        let images = file.images.iter();
        let images = images.map(|image| (image.path.clone(), image.stamp));
        let xml = std::iter::once((file.path.clone(), file.stamp));
        Self {
            xml: file.path.clone(),
            read: xml.chain(maps).chain(images).collect(),
            changing: None,
            earlier: Some(file.landscape.description.clone()),
        }
    }

    /// Polls once. After a change, returns the reloaded landscape or the error from reading it.
    pub fn look(&mut self) -> Option<Result<LandscapeFile, Error>> {
        let now = self.changed();
        if std::mem::replace(&mut self.changing, now) != self.changing || self.changing.is_none() {
            return None;
        }
        let fresh = Self::new(&self.xml).read;
        let before = std::mem::replace(&mut self.read, fresh);
        self.changing = None;
        // Some programs save by deleting a file and writing it anew.
        let is_art = |path: &Path| {
            LandscapeFile::read_description(&self.xml).is_ok_and(|description| {
                description
                    .art_files()
                    .iter()
                    .any(|file| file.file_name() == path.file_name())
            })
        };
        // A built-in picture or model stands in for a missing one.
        let has_gone = |(path, now): &&(PathBuf, Stamp)| {
            now.time().is_none()
                && !is_art(path)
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
