//! Lets Ctrl+C end the process at once, yet never between two renames, and with no hidden file left.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

struct Writing {
    critical_sections: usize,
    scratch_folders: Vec<PathBuf>,
}

static WRITING: Mutex<Writing> = Mutex::new(Writing {
    critical_sections: 0,
    scratch_folders: Vec::new(),
});
static SECTION_ENDED: Condvar = Condvar::new();

fn writing() -> MutexGuard<'static, Writing> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While one lives, an interrupt waits. They may nest.
pub struct CriticalSection(());

impl CriticalSection {
    pub fn enter() -> Self {
        writing().critical_sections += 1;
        Self(())
    }
}

impl Drop for CriticalSection {
    fn drop(&mut self) {
        writing().critical_sections -= 1;
        SECTION_ENDED.notify_all();
    }
}

/// A folder that is removed when this is dropped, or on an interrupt.
pub struct ScratchFolder(PathBuf);

impl ScratchFolder {
    pub fn new(make: impl FnOnce() -> std::io::Result<PathBuf>) -> std::io::Result<Self> {
        let mut writing = writing();
        let path = make()?;
        writing.scratch_folders.push(path.clone());
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        let _section = CriticalSection::enter();
        let _ = fs::remove_dir_all(&self.0);
        writing().scratch_folders.retain(|path| *path != self.0);
    }
}

/// Waits for the critical sections, and removes the scratch folders. Any thread that goes on to
/// write then blocks for good, so the caller must end the process.
pub fn stop_writing() {
    let writing = SECTION_ENDED
        .wait_while(writing(), |writing| writing.critical_sections > 0)
        .unwrap_or_else(PoisonError::into_inner);
    for folder in &writing.scratch_folders {
        let _ = fs::remove_dir_all(folder);
    }
    std::mem::forget(writing);
}
