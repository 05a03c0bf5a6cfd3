use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use super::interrupt::ScratchFolder;
use super::sources::Stamp;
use super::staged::{PREFIX, SUFFIX};
use crate::files::Error;

/// A cross-process mutex on a folder. It is taken by creating a subfolder, which is atomic even on
/// network file systems that have no locks.
pub struct FolderMutex {
    _folder: ScratchFolder,
}

impl FolderMutex {
    /// After this long, the holder is assumed to have been killed.
    const LONGEST: Duration = Duration::from_secs(20);

    pub fn lock(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(format!("{PREFIX}turn{SUFFIX}"));
        let stamp = || Stamp::of(&path);
        let mut holder = (stamp(), Instant::now());
        loop {
            match ScratchFolder::new(|| fs::create_dir(&path).map(|()| path.clone())) {
                Ok(taken) => return Ok(Self { _folder: taken }),
                // Windows denies access to a folder that is being deleted, so retry on any error.
                Err(_) if holder.1.elapsed() < 2 * Self::LONGEST => {}
                Err(error) => return Err(Error::io("write into", folder)(error)),
            }
            std::thread::sleep(Duration::from_millis(10));
            if holder.0 != stamp() {
                holder = (stamp(), Instant::now());
            } else if holder.1.elapsed() > Self::LONGEST {
                // The waiters then compete for a new one, as usual.
                let _ = fs::remove_dir(&path);
            }
        }
    }
}
