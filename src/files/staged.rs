//! An output that takes its real name only once it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::{Error, folder_of, name_of, sources};

const PREFIX: &str = ".landbrush-";
const SUFFIX: &str = ".partial";

pub type Out<'a> = BufWriter<&'a File>;

/// Dropping it leaves the file that it was to replace as it was.
pub struct Staged {
    file: NamedTempFile,
    target: PathBuf,
}

impl Staged {
    fn new(target: &Path) -> Result<Self, Error> {
        let failed = Error::io("write", target);
        if target.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(failed(io::Error::other("it is not a regular file")));
        }
        remove_abandoned(folder_of(target));
        // Made by `File`, so that it has ordinary permissions and not a temporary file's.
        let create = |path: &Path| File::create_new(path);
        let file = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .make_in(folder_of(target), create)
            .map_err(failed)?;
        // The lock only marks the file as in use, so a system without locks can do without.
        let _ = file.as_file().try_lock();
        Ok(Self {
            file,
            target: target.to_owned(),
        })
    }

    /// For an output that must be none of `sources`. Its folder is made if need be.
    pub fn guarded(target: &Path, sources: &[PathBuf]) -> Result<Self, Error> {
        sources::guard(target, sources)?;
        let folder = folder_of(target);
        fs::create_dir_all(folder).map_err(Error::io("make the folder", folder))?;
        Self::new(target)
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

    pub fn publish(self) -> Result<PathBuf, Error> {
        let failed = Error::io("replace", &self.target);
        self.file
            .persist(&self.target)
            .map_err(|refused| failed(refused.error))?;
        Ok(self.target)
    }
}

/// Clears away what a killed export left.
fn remove_abandoned(folder: &Path) {
    let is_abandoned = |path: &Path| {
        let file = super::journal::open_file(path).ok()?;
        let age = file.metadata().ok()?.modified().ok()?.elapsed().ok()?;
        Some(age > Duration::from_mins(1) && file.try_lock().is_ok())
    };
    for path in fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
    {
        let name = name_of(&path);
        if name.starts_with(PREFIX) && name.ends_with(SUFFIX) && is_abandoned(&path) == Some(true) {
            let _ = fs::remove_file(path);
        }
    }
}
