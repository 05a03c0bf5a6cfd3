//! Copies of unsaved work, each in a folder of its own, far from the user's files.
//!
//! The window that owns a copy holds the lock in its folder. The system frees the lock when a process
//! dies, so an unlocked copy is one that a crash left.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::files::storage::{Journal, Lock, sources};
use crate::files::{Error, LandscapeFile};
use crate::model::Landscape;

const LOCK: &str = "lock";
const COPY: &str = "copy.xml";
/// The landscape's name. If it has an original, two more lines give that one's time in nanoseconds, and its path.
const NOTE: &str = "note.txt";

/// Dropping it leaves the copy, as a crash does.
pub struct RecoveryCopy {
    folder: PathBuf,
    lock: Lock,
    written: Option<LandscapeFile>,
    pub name: String,
    /// Where the landscape is saved, if it ever was.
    pub original: Option<Original>,
}

pub struct Original {
    pub path: PathBuf,
    /// Any later change to the original was made by another program.
    pub known_until: SystemTime,
}

impl Original {
    pub fn of(file: &LandscapeFile) -> Self {
        Self {
            path: file.path().to_owned(),
            known_until: file.newest_time().unwrap_or(UNIX_EPOCH),
        }
    }

    fn parse(lines: &str) -> Option<Self> {
        let (nanoseconds, path) = lines.split_once('\n')?;
        Some(Self {
            path: path.into(),
            known_until: UNIX_EPOCH.checked_add(Duration::from_nanos(nanoseconds.parse().ok()?))?,
        })
    }

    fn lines(&self) -> String {
        let since = self.known_until.duration_since(UNIX_EPOCH);
        let since = since.unwrap_or_default();
        format!("{}\n{}", since.as_nanos(), self.path.display())
    }
}

impl RecoveryCopy {
    /// Creates and locks an empty copy in `home`.
    pub fn new(home: &Path) -> Result<Self, Error> {
        let failed = Error::io("write into", home);
        fs::create_dir_all(home).map_err(&failed)?;
        let made = tempfile::Builder::new().prefix("work-").tempdir_in(home);
        let folder = made.map_err(&failed)?.keep();
        let lock = File::create_new(folder.join(LOCK))
            .and_then(Lock::wait_on)
            .map_err(failed)?;
        Ok(Self {
            folder,
            lock,
            written: None,
            name: String::new(),
            original: None,
        })
    }

    /// Locks and returns the copies in `home` that no window owns, newest first.
    pub fn abandoned(home: &Path) -> Vec<Self> {
        let claim = |folder: PathBuf| {
            let lock = File::options().write(true).open(folder.join(LOCK)).ok()?;
            // A folder with no note yet may be one that is being made.
            let note = fs::read(folder.join(NOTE)).ok()?;
            let note = String::from_utf8_lossy(&note);
            let lock = Lock::try_on(lock)?;
            let (name, original) = note.split_once('\n').unwrap_or((&note, ""));
            let copy = Self {
                folder,
                lock,
                written: None,
                name: name.to_owned(),
                original: Original::parse(original)
                    .filter(|_| !original.contains(char::REPLACEMENT_CHARACTER)),
            };
            if copy.written_at().is_some() {
                return Some(copy);
            }
            copy.discard();
            None
        };
        let mut copies: Vec<Self> = sources::entries(home).filter_map(claim).collect();
        copies.sort_by_key(|copy| std::cmp::Reverse(copy.written_at()));
        copies
    }

    /// Uses the save journal, so a crash while writing leaves the previous copy intact.
    pub fn write(
        &mut self,
        landscape: &Landscape,
        name: &str,
        original: Option<&Original>,
    ) -> Result<(), Error> {
        let original = original.map(Original::lines).unwrap_or_default();
        let note = format!("{}\n{original}", name.replace('\n', " "));
        let path = self.folder.join(NOTE);
        if fs::read_to_string(&path).ok().as_ref() != Some(&note) {
            fs::write(&path, note).map_err(Error::io("write", &path))?;
        }
        let saved = self.written.take().map_or_else(
            || LandscapeFile::save_as(&self.folder.join(COPY), landscape),
            |file| file.save(landscape),
        );
        self.written = Some(saved?);
        Ok(())
    }

    /// The landscape's file, which is opened like any other.
    pub fn path(&self) -> PathBuf {
        self.folder.join(COPY)
    }

    pub fn written_at(&self) -> Option<SystemTime> {
        let content = Journal::for_reading(&self.path())
            .pending_content(COPY)
            .unwrap_or_else(|| self.path());
        content.metadata().ok()?.modified().ok()
    }

    pub fn discard(self) {
        // Remove the note first, so that no other window claims the copy once it is unlocked.
        let _ = fs::remove_file(self.folder.join(NOTE));
        drop(self.lock);
        let _ = fs::remove_dir_all(self.folder);
    }
}
