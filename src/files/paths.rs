//! Parts of a path.

use std::ffi::OsStr;
use std::path::Path;

/// The folder that a file is in, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

pub fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    let is_known = |found: &OsStr| extensions.iter().any(|e| found.eq_ignore_ascii_case(e));
    path.extension().is_some_and(is_known)
}

/// A path for a message, without the `./` that [`folder_of`] can put before it.
pub fn shown(path: &Path) -> std::path::Display<'_> {
    let rest = path.strip_prefix(".").ok();
    let rest = rest.filter(|rest| *rest != Path::new(""));
    rest.unwrap_or(path).display()
}

/// A file's name, for showing and for building other names.
pub fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

/// A file's name without its extension.
pub fn stem_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
