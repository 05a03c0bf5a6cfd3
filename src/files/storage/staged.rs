//! Outputs that take their real names only once all of them are whole.

use std::cell::Cell;
use std::collections::btree_map::{BTreeMap, Entry};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::disk::{self, Lock};
use super::interrupt::{CriticalSection, ScratchFolder};
use super::sources::{self, Protected};
use crate::files::{Error, folder_of, name_of};

pub const PREFIX: &str = ".landbrush-";
pub const SUFFIX: &str = ".partial";
/// In a staging folder.
const LOCK: &str = "lock";

pub type Out<'a> = BufWriter<&'a File>;

/// One file of a [`Batch`], while it is written.
pub struct Staged {
    file: File,
    change: Change,
}

impl Staged {
    /// Writes one file in a batch of its own. Never overwrites `sources`.
    pub fn alone(
        target: &Path,
        sources: &[PathBuf],
        write: impl FnOnce(&Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut batch = Batch::new(folder_of(target), &[target.to_owned()], sources)?;
        let staged = batch.start(target)?;
        write(&staged)?;
        batch.finish(staged);
        batch.publish()
    }

    /// Writes the file's whole content, and flushes the buffer.
    pub fn fill<T>(&self, write: impl FnOnce(&mut Out) -> io::Result<T>) -> Result<T, Error> {
        let mut out = BufWriter::with_capacity(1 << 18, &self.file);
        write(&mut out)
            .and_then(|result| out.flush().map(|()| result))
            .map_err(Error::io("write", self.target()))
    }

    pub fn target(&self) -> &Path {
        &self.change.target
    }

    /// What has been written.
    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        fs::read(&self.change.new).map_err(Error::io("read", self.target()))
    }
}

/// One file to replace or to remove.
struct Change {
    /// As the user knows it.
    target: PathBuf,
    /// The same, through any symbolic link.
    real: PathBuf,
    /// Where the new content waits.
    new: PathBuf,
    /// Where the old content waits, in case it must be put back.
    old: PathBuf,
}

impl Change {
    fn replace(&self) -> io::Result<()> {
        // A hard link as the backup keeps the file readable throughout. But not every file system has
        // them, and Windows could not delete one while another program has the file open.
        if self.real.is_file() && (cfg!(windows) || fs::hard_link(&self.real, &self.old).is_err()) {
            self.remove()?;
        }
        fs::create_dir_all(folder_of(&self.real))?;
        disk::rename(&self.new, &self.real)
    }

    fn remove(&self) -> io::Result<()> {
        match disk::rename(&self.real, &self.old) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            outcome => outcome,
        }
    }

    fn undo(&self, was_replaced: bool) -> io::Result<()> {
        if self.old.symlink_metadata().is_ok() {
            disk::rename(&self.old, &self.real)
        } else if was_replaced {
            disk::remove_file(&self.real)
        } else {
            Ok(())
        }
    }
}

/// Changes to the files of one folder, which are made all or not at all. Dropping it makes none.
pub struct Batch {
    folder: PathBuf,
    /// Keyed by parent folder. A symbolic link can lead to another file system, which no rename can reach.
    staging: BTreeMap<PathBuf, Staging>,
    changes_begun: Cell<usize>,
    removals: Vec<Change>,
    replacements: Vec<Change>,
}

/// A hidden folder where files wait, since there can be more of them than may be open at once.
struct Staging {
    /// Tells other processes that it is in use. It comes first, so it is closed before the folder goes.
    _lock: Option<Lock>,
    folder: ScratchFolder,
}

impl Batch {
    /// For `targets` in `folder`, which is made if need be. None may be one of `sources`.
    pub fn new(folder: &Path, targets: &[PathBuf], sources: &[PathBuf]) -> Result<Self, Error> {
        let mut protected = Protected::new(sources);
        if let Some(path) = targets.iter().find(|target| protected.contains(target)) {
            return Err(Error::OverwritesSource { path: path.clone() });
        }
        fs::create_dir_all(folder).map_err(Error::io("make the folder", folder))?;
        let mut staging = BTreeMap::from([(folder.to_owned(), Staging::new(folder)?)]);
        for target in targets {
            check_replaceable(target).map_err(Error::io("write", target))?;
            if target.is_symlink()
                && let Entry::Vacant(free) =
                    staging.entry(folder_of(&sources::followed(target)).to_owned())
            {
                let made = Staging::new(free.key())?;
                free.insert(made);
            }
        }
        Ok(Self {
            folder: folder.to_owned(),
            staging,
            changes_begun: Cell::new(0),
            removals: Vec::new(),
            replacements: Vec::new(),
        })
    }

    pub fn start(&self, target: &Path) -> Result<Staged, Error> {
        let _section = CriticalSection::enter();
        let change = self.change(target, sources::followed(target));
        let file = File::create_new(&change.new).map_err(Error::io("write", target))?;
        if let Ok(existing) = change.real.metadata() {
            // Some disks have no permissions to set.
            let _ = file.set_permissions(existing.permissions());
        }
        Ok(Staged { file, change })
    }

    pub fn finish(&mut self, staged: Staged) {
        self.replacements.push(staged.change);
    }

    /// Of a symbolic link, it removes only the link.
    pub fn remove(&mut self, target: &Path) {
        self.removals.push(self.change(target, target.to_owned()));
    }

    /// Replaces the files in the order that they were finished. If one cannot be, all are put back.
    pub fn publish(self) -> Result<(), Error> {
        let _section = CriticalSection::enter();
        // Removals go first: where letter case does not count, one may have the name of a new file.
        let removals = self.removals.iter().map(|change| (change, false));
        let steps: Vec<_> = removals
            .chain(self.replacements.iter().map(|change| (change, true)))
            .collect();
        for (index, &(change, replaces)) in steps.iter().enumerate() {
            let (action, outcome) = if replaces {
                ("replace", change.replace())
            } else {
                ("remove", change.remove())
            };
            if let Err(cause) = outcome {
                let begun = steps[..index].iter().copied().chain([(change, false)]);
                let stuck: Vec<_> = begun
                    .rev()
                    .filter(|(change, was_replaced)| change.undo(*was_replaced).is_err())
                    .map(|(change, _)| name_of(&change.target))
                    .collect();
                let cause = if stuck.is_empty() {
                    cause
                } else {
                    let names = stuck.join(", ");
                    io::Error::other(format!(
                        "{}; {names} could not be put back, so export again",
                        cause.kind()
                    ))
                };
                return Err(Error::io(action, &change.target)(cause));
            }
        }
        Ok(())
    }

    fn change(&self, target: &Path, real: PathBuf) -> Change {
        let staging =
            (self.staging.get(folder_of(&real))).unwrap_or_else(|| &self.staging[&self.folder]);
        let number = self.changes_begun.replace(self.changes_begun.get() + 1);
        let [new, old] =
            ["new", "old"].map(|age| staging.folder.path().join(format!("{age}{number}")));
        Change {
            target: target.to_owned(),
            real,
            new,
            old,
        }
    }
}

impl Staging {
    fn new(parent: &Path) -> Result<Self, Error> {
        remove_abandoned(parent);
        let _section = CriticalSection::enter();
        let failed = Error::io("write into", parent);
        let mut builder = tempfile::Builder::new();
        builder.prefix(PREFIX).suffix(SUFFIX);
        // Report only the error's kind, because its message would name the hidden folder.
        let folder = ScratchFolder::new(|| Ok(builder.tempdir_in(parent)?.keep()))
            .map_err(|error| failed(error.kind().into()))?;
        let lock = File::create_new(folder.path().join(LOCK)).map_err(failed)?;
        Ok(Self {
            _lock: Lock::try_on(lock),
            folder,
        })
    }
}

/// Finds out now what would stop a file from being replaced later.
fn check_replaceable(target: &Path) -> io::Result<()> {
    match target.metadata() {
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file")),
        Ok(found) if cfg!(windows) && found.permissions().readonly() => {
            Err(io::Error::other("it is read-only"))
        }
        // A name that is too long, or a loop of symbolic links.
        Err(error)
            if error.kind() == io::ErrorKind::InvalidFilename
                || sources::followed(target).is_symlink() =>
        {
            Err(error)
        }
        _ => Ok(()),
    }
}

/// Removes the staging folders and files that a killed export left.
fn remove_abandoned(folder: &Path) {
    // Another machine may not see the lock, so what has been written to lately is left too.
    let is_idle = |path: &Path| {
        let age = || path.metadata().ok()?.modified().ok()?.elapsed().ok();
        age() > Some(Duration::from_mins(30))
    };
    let is_free = |lock: &Path| disk::open_file(lock).ok().and_then(Lock::try_on).is_some();
    for path in sources::entries(folder) {
        let name = name_of(&path);
        if !name.starts_with(PREFIX) || !name.ends_with(SUFFIX) {
            continue;
        }
        if is_free(&path.join(LOCK)) && sources::entries(&path).all(|entry| is_idle(&entry)) {
            let _ = fs::remove_dir_all(path);
        } else if is_idle(&path) && is_free(&path) {
            let _ = fs::remove_file(path);
        } else if is_idle(&path) {
            // This removes only an empty folder, such as a `FolderMutex`'s.
            let _ = fs::remove_dir(path);
        }
    }
}
