//! Replaces several files of one folder as one step.
//!
//! 1. Each new file is written whole under a hidden name, and flushed.
//! 2. The journal, a list of their real names, is renamed into place. This is the commit.
//! 3. Each file is renamed to its real name, and the journal is deleted.
//!
//! While a journal exists, readers take each listed file from its hidden name if it is still
//! there. So they see all of the old files or all of the new ones, and never need to write.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::disk::{self, Lock, open_file};
use super::interrupt::CriticalSection;
use super::sources;
use crate::files::{Error, folder_of, name_of};

/// The save journal of one landscape. It holds the folder's lock while it lives.
pub struct Journal {
    folder: PathBuf,
    landscape_name: String,
    /// The files of a save that was committed but not finished.
    pending: Vec<String>,
    _lock: Option<Lock>,
}

impl Journal {
    pub fn for_reading(landscape: &Path) -> Self {
        Self::new(landscape, File::try_lock_shared)
    }

    /// Whether a save was committed and not finished.
    pub fn is_pending(landscape: &Path) -> bool {
        journal_path(landscape).exists()
    }

    /// Finishes any interrupted save first.
    pub fn for_writing(landscape: &Path) -> Result<Self, Error> {
        let mut journal = Self::new(landscape, File::try_lock);
        journal.finish()?;
        Ok(journal)
    }

    fn new(landscape: &Path, try_lock: fn(&File) -> Result<(), fs::TryLockError>) -> Self {
        let folder = folder_of(landscape).to_owned();
        let lock = disk::lock_folder(&folder, try_lock);
        let mut journal = Self {
            folder,
            landscape_name: name_of(landscape),
            pending: Vec::new(),
            _lock: lock,
        };
        let mut text = String::new();
        let read =
            open_file(&journal.path()).and_then(|f| f.take(1 << 17).read_to_string(&mut text));
        if read.is_ok() {
            // Only plain names count, so that an untrusted journal cannot reach outside the folder.
            journal.pending = text
                .split('\0')
                .filter(|name| sources::is_plain_name(name))
                .map(str::to_owned)
                .collect();
        }
        journal
    }

    /// Where the content of the folder's file `name` is, if not yet under that name.
    pub fn pending_content(&self, name: &str) -> Option<PathBuf> {
        let index = self.pending.iter().position(|pending| pending == name)?;
        Some(self.hidden(index)).filter(|hidden| hidden.is_file())
    }

    /// The file that the landscape names by `reference`, and where its content is now.
    pub fn locate(&self, reference: &str) -> (PathBuf, PathBuf) {
        if let Some(content) = self.pending_content(reference) {
            return (self.folder.join(reference), content);
        }
        let path = sources::resolve(&self.folder, reference);
        (path.clone(), path)
    }

    /// Replaces all of the named files, or none of them.
    pub fn commit(mut self, files: &[(String, Vec<u8>)]) -> Result<(), Error> {
        let _section = CriticalSection::enter();
        let names: Vec<String> = files.iter().map(|(name, _)| name.clone()).collect();
        let write_all = || {
            for (index, (name, bytes)) in files.iter().enumerate() {
                let target = self.folder.join(name);
                stage(&self.hidden(index), bytes, &target).map_err(Error::io("write", &target))?;
            }
            let list = self.hidden(files.len());
            stage(&list, names.join("\0").as_bytes(), &self.path())
                .and_then(|()| {
                    disk::flush_folder(&self.folder);
                    disk::rename(&list, &self.path())
                })
                .map_err(Error::io("write in", &self.folder))
        };
        if let Err(error) = write_all() {
            for index in 0..=files.len() {
                // Nothing reads these, and the next save replaces any that stay.
                let _ = disk::remove_file(&self.hidden(index));
            }
            return Err(error);
        }
        self.pending = names;
        self.finish()
    }

    fn finish(&mut self) -> Result<(), Error> {
        if self.pending.is_empty() {
            return Ok(());
        }
        disk::flush_folder(&self.folder);
        for name in &self.pending {
            if let Some(hidden) = self.pending_content(name) {
                let target = self.folder.join(name);
                disk::rename(&hidden, &target).map_err(Error::io("replace", &target))?;
            }
        }
        disk::flush_folder(&self.folder);
        self.pending.clear();
        disk::remove_file(&self.path()).map_err(Error::io("remove", &self.path()))?;
        // The next save reuses the hidden names, so the journal must be gone for good by then.
        disk::flush_folder(&self.folder);
        Ok(())
    }

    fn path(&self) -> PathBuf {
        journal_path(&self.folder.join(&self.landscape_name))
    }

    fn hidden(&self, index: usize) -> PathBuf {
        self.folder
            .join(format!(".{}.new{index}", self.landscape_name))
    }
}

fn journal_path(landscape: &Path) -> PathBuf {
    landscape.with_added_extension("journal")
}

/// Writes a file that is to replace `target`, with that one's permissions.
fn stage(path: &Path, bytes: &[u8], target: &Path) -> io::Result<()> {
    let existing = fs::metadata(target).ok();
    match &existing {
        Some(found) if found.is_dir() => return Err(io::Error::other("it is a folder")),
        Some(found) if found.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    // Made afresh, so that a link left under this name is not written through.
    let _ = disk::remove_file(path);
    let mut file = File::create_new(path)?;
    file.write_all(bytes)?;
    if let Some(existing) = existing {
        // Some file systems have no permissions to set.
        let _ = file.set_permissions(existing.permissions());
    }
    file.sync_all()
}
