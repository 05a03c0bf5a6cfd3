//! Renaming, locking and flushing, which Windows does differently from Unix.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

/// Opens a regular file. A pipe or a device would block or never end.
pub fn open_file(path: &Path) -> io::Result<File> {
    match fs::metadata(path)? {
        found if found.is_file() => File::open(path),
        found if found.is_dir() => Err(io::Error::other("it is a folder")),
        _ => Err(io::Error::other("it is not a regular file")),
    }
}

/// Reads up to `limit` bytes from the start of a regular file.
pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open_file(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces whatever is at `to`.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    patiently(|| fs::remove_file(path))
}

/// Windows will not move or delete a file that another program has open. Virus scanners and engines
/// open each new file for a moment, so that is worth waiting for.
fn patiently(attempt: impl Fn() -> io::Result<()>) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_in_use = |error: &io::Error| {
        cfg!(windows)
            && matches!(
                error.raw_os_error(),
                Some(ACCESS_DENIED | SHARING_VIOLATION)
            )
    };
    for _ in 0..40 {
        match attempt() {
            Err(error) if is_in_use(&error) => sleep(Duration::from_millis(50)),
            outcome => return outcome,
        }
    }
    Err(io::Error::new(
        io::ErrorKind::PermissionDenied,
        "another program has it open, or you may not change it",
    ))
}

/// Makes a folder's renames durable against a power cut, where the file system supports it.
pub fn flush_folder(folder: &Path) {
    let mut options = File::options();
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;
        // A folder opens only with this flag, and flushes only if it is open for writing.
        let flag = windows_sys::Win32::Storage::FileSystem::FILE_FLAG_BACKUP_SEMANTICS;
        options.write(true).custom_flags(flag);
    }
    let _ = (options.read(true).open(folder)).and_then(|folder| folder.sync_all());
}

/// Locks a folder against other processes without writing in it. Gives up after five seconds.
pub fn lock_folder(folder: &Path, try_lock: fn(&File) -> Result<(), TryLockError>) -> Option<Lock> {
    let file = lockable(Some(folder).filter(|folder| folder.is_dir())?).ok()?;
    for _ in 0..500 {
        match try_lock(&file) {
            Ok(()) => return Some(Lock(file)),
            Err(TryLockError::WouldBlock) => sleep(Duration::from_millis(10)),
            Err(TryLockError::Error(_)) => break,
        }
    }
    None
}

/// Windows locks no folders, so an empty file among the user's temporary ones stands in for each.
fn lockable(folder: &Path) -> io::Result<File> {
    if !cfg!(windows) {
        return File::open(folder);
    }
    let key = crc32fast::hash(folder.canonicalize()?.as_os_str().as_encoded_bytes());
    let locks = std::env::temp_dir().join("landbrush-locks");
    fs::create_dir_all(&locks)?;
    // Folders share 256 files, so that these do not pile up.
    let path = locks.join((key % 256).to_string());
    File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
}

/// A locked file. It must hold no data, because Windows keeps every other handle from reading it.
pub struct Lock(File);

impl Lock {
    /// `None` if it is locked already or its file system has no locks.
    pub fn try_on(file: File) -> Option<Self> {
        file.try_lock().ok().map(|()| Self(file))
    }

    pub fn wait_on(file: File) -> io::Result<Self> {
        file.lock().map(|()| Self(file))
    }
}

impl Drop for Lock {
    /// Closing is not enough. Windows may free the lock late, and on Unix a program that is being
    /// started holds our open files for a moment.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
