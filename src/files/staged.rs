//! Outputs that take their real names only once they are whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{NamedTempFile, TempDir, TempPath};

use super::{Error, folder_of, name_of, sources};

const PREFIX: &str = ".landbrush-";
const SUFFIX: &str = ".partial";
/// In a batch's folder.
const LOCK: &str = "lock";

pub type Out<'a> = BufWriter<&'a File>;

/// Dropping it leaves the file that it was to replace as it was.
pub struct Staged {
    file: NamedTempFile,
    target: PathBuf,
}

impl Staged {
    /// For an output that must be none of `sources`. Its folder is made if need be.
    pub fn guarded(target: &Path, sources: &[PathBuf]) -> Result<Self, Error> {
        sources::guard([target], sources)?;
        prepare(folder_of(target), [target])?;
        Self::within(folder_of(target), target)
    }

    fn within(folder: &Path, target: &Path) -> Result<Self, Error> {
        // Made by `File`, so that it has ordinary permissions and not a temporary file's.
        let create = |path: &Path| File::create_new(path);
        let file = hidden()
            .make_in(folder, create)
            .map_err(Error::io("write", target))?;
        mark_in_use(file.as_file());
        Ok(Self {
            file,
            target: target.to_owned(),
        })
    }

    /// Writes all of it.
    pub fn fill(&self, write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<(), Error> {
        let mut out = BufWriter::with_capacity(1 << 18, self.file.as_file());
        write(&mut out)
            .and_then(|()| out.flush())
            .map_err(Error::io("write", &self.target))
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    /// What has been written.
    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        fs::read(self.file.path()).map_err(Error::io("read", &self.target))
    }

    pub fn publish(self) -> Result<PathBuf, Error> {
        publish(self.file.into_temp_path(), self.target)
    }
}

/// Files for one folder, of which none is replaced until all are whole. They wait in a hidden folder, since
/// there can be more of them than may be open at once.
pub struct Batch {
    finished: Vec<(TempPath, PathBuf)>,
    _lock: File,
    waiting_room: TempDir,
}

impl Batch {
    /// For `targets` in `folder`, which is made if need be. None may be one of `sources`.
    pub fn new(folder: &Path, targets: &[PathBuf], sources: &[PathBuf]) -> Result<Self, Error> {
        let targets = || targets.iter().map(PathBuf::as_path);
        sources::guard(targets(), sources)?;
        prepare(folder, targets())?;
        let failed = Error::io("write into", folder);
        let waiting_room = hidden()
            .tempdir_in(folder)
            .map_err(|error| failed(error.kind().into()))?;
        let lock = File::create_new(waiting_room.path().join(LOCK)).map_err(failed)?;
        mark_in_use(&lock);
        Ok(Self {
            finished: Vec::new(),
            _lock: lock,
            waiting_room,
        })
    }

    pub fn start(&self, target: &Path) -> Result<Staged, Error> {
        Staged::within(self.waiting_room.path(), target)
    }

    pub fn finish(&mut self, staged: Staged) {
        self.finished
            .push((staged.file.into_temp_path(), staged.target));
    }

    /// In the order that they were finished. If one cannot take its place, those before it are put back.
    pub fn publish(mut self) -> Result<(), Error> {
        let mut replaced = Vec::new();
        let outcome = self.finished.drain(..).try_for_each(|(file, target)| {
            let old = self.waiting_room.path().join(replaced.len().to_string());
            // A link leaves it in place for other jobs, but not every disk has links.
            let is_kept = target.is_file()
                && (fs::hard_link(&target, &old).is_ok() || fs::rename(&target, &old).is_ok());
            let (is_new, outcome) = (!is_kept && !target.exists(), publish(file, target.clone()));
            replaced.push((is_kept.then_some(old), is_new, target));
            outcome.map(drop)
        });
        for (old, is_new, target) in replaced.into_iter().filter(|_| outcome.is_err()) {
            // There is nothing more to try if this fails too.
            let _ = match old {
                Some(old) => fs::rename(old, target),
                None if is_new => fs::remove_file(target),
                None => Ok(()),
            };
        }
        outcome
    }
}

fn hidden() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX).suffix(SUFFIX);
    builder
}

/// That is all that the lock is for, so a system without locks can do without.
fn mark_in_use(file: &File) {
    let _ = file.try_lock();
}

/// Finds out now what would stop the targets from being replaced later.
fn prepare<'a>(folder: &Path, targets: impl IntoIterator<Item = &'a Path>) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(Error::io("make the folder", folder))?;
    for target in targets {
        let cause = match target.metadata() {
            Ok(found) if !found.is_file() => io::Error::other("it is not a regular file"),
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => error,
            _ => continue,
        };
        return Err(Error::io("write", target)(cause));
    }
    remove_abandoned(folder);
    Ok(())
}

fn publish(file: TempPath, target: PathBuf) -> Result<PathBuf, Error> {
    file.persist(&target)
        .map_err(|refused| Error::io("replace", &target)(refused.error))?;
    Ok(target)
}

/// Clears away what a killed export left.
fn remove_abandoned(folder: &Path) {
    // Another machine may not see the lock, so what has been written to lately is left too.
    let is_idle = |path: &Path| {
        path.metadata()
            .and_then(|found| found.modified())
            .is_ok_and(|time| {
                time.elapsed()
                    .is_ok_and(|age| age > Duration::from_mins(30))
            })
    };
    let is_abandoned = |path: &Path, is_batch: bool| {
        let lock = super::journal::open_file(&if is_batch {
            path.join(LOCK)
        } else {
            path.to_owned()
        })
        .ok()?;
        let is_idle = if is_batch {
            fs::read_dir(path)
                .ok()?
                .flatten()
                .all(|entry| is_idle(&entry.path()))
        } else {
            is_idle(path)
        };
        Some(is_idle && lock.try_lock().is_ok())
    };
    for path in fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
    {
        let (name, is_batch) = (name_of(&path), path.is_dir());
        if name.starts_with(PREFIX)
            && name.ends_with(SUFFIX)
            && is_abandoned(&path, is_batch) == Some(true)
        {
            let _ = if is_batch {
                fs::remove_dir_all(path)
            } else {
                fs::remove_file(path)
            };
        }
    }
}
