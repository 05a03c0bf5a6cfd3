//! Finds the elevation files in folders and archives.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::format::{EXTENSIONS, Format};
use crate::files::storage::{is_plain_name, open_file, sources};
use crate::files::{Error, ends_in, name_of, stem_of};
use crate::foundation::DecodeOptions;

/// The most that one archive may unpack to.
const MOST_BYTES: u64 = 2 << 30;
pub const MOST_FILES: usize = 4096;

/// One elevation file.
pub struct Member {
    pub path: PathBuf,
    /// What messages call it.
    pub name: PathBuf,
    /// The file that the user has: itself, or its archive.
    pub source: PathBuf,
    /// Holds it and its sidecars, if it was unpacked.
    pub folder: Option<std::sync::Arc<TempDir>>,
}

pub fn members(path: &Path, options: &DecodeOptions) -> Result<Vec<Member>, Error> {
    if path.is_dir() {
        let nested = likeliest(path, path)?
            .into_iter()
            .map(|file| members(&file, options));
        return Ok(nested
            .collect::<Result<Vec<_>, _>>()?
            .into_iter()
            .flatten()
            .collect());
    }
    let unpack = match Format::of(path, path, options)? {
        Format::Zip => unzip,
        Format::Gzip => gunzip,
        _ => {
            return Ok(vec![Member {
                path: path.to_owned(),
                name: path.to_owned(),
                source: path.to_owned(),
                folder: None,
            }]);
        }
    };
    let folder = tempfile::tempdir().map_err(Error::io("unpack", path))?;
    let file = open_file(path).map_err(Error::io("read", path))?;
    unpack(file, path, folder.path()).map_err(Error::io("unpack", path))?;
    let mut files: Vec<_> = sources::entries(folder.path()).collect();
    if files.len() != 1 {
        files = likeliest(folder.path(), path)?;
        // Surveys such as ASTER pack masks and counts beside the heights.
        let is_heights = |file: &PathBuf| {
            ["_dem", "_dsm", "_dtm"]
                .iter()
                .any(|end| stem_of(file).to_lowercase().ends_with(end))
        };
        if files.iter().any(is_heights) {
            files.retain(is_heights);
        }
    }
    let folder = Some(std::sync::Arc::new(folder));
    let member = |file: PathBuf| Member {
        name: path.join(name_of(&file)),
        path: file,
        source: path.to_owned(),
        folder: folder.clone(),
    };
    Ok(files.into_iter().map(member).collect())
}

/// The files of a folder with the extension that is likeliest to be the heights.
fn likeliest(folder: &Path, shown: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut of_each = EXTENSIONS
        .iter()
        .map(|extension| with_extension(folder, extension));
    of_each.find(|files| !files.is_empty()).ok_or_else(|| {
        Error::invalid(
            shown,
            format!(
                "it holds no heightmap, which is one of .{}",
                EXTENSIONS.join(", .")
            ),
        )
    })
}

pub fn with_extension(folder: &Path, extension: &str) -> Vec<PathBuf> {
    // macOS adds a hidden twin of each file to an archive.
    let is_wanted = |file: &PathBuf| {
        ends_in(file, &[extension]) && !name_of(file).starts_with('.') && file.is_file()
    };
    let mut files: Vec<_> = sources::entries(folder).filter(is_wanted).collect();
    // A landscape that was saved beside its tiles has a copy of them all.
    let named = sources::landscapes_in(folder);
    files.retain(|file| {
        !named
            .iter()
            .any(|(_, own)| own == file && stem_of(own).contains("_image"))
    });
    files.sort();
    files
}

/// Its folders are left out, so that no name can lead outside `folder`.
fn unzip(file: File, _: &Path, folder: &Path) -> io::Result<()> {
    let mut archive = zip::ZipArchive::new(BufReader::new(file))?;
    if archive.len() > MOST_FILES {
        return Err(io::Error::other(format!(
            "it holds over {MOST_FILES} files, the limit for an archive"
        )));
    }
    let mut total = 0_u64;
    for index in 0..archive.len() {
        total = total.saturating_add(archive.by_index_raw(index)?.size());
    }
    check_length(total)?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let name = entry.enclosed_name().map(|name| name_of(&name));
        if let Some(name) = name.filter(|name| entry.is_file() && is_plain_name(name)) {
            let target = folder.join(&name);
            if target.exists() && ends_in(&target, EXTENSIONS) {
                return Err(io::Error::other(format!(
                    "it holds two files called {name:?}; unpack it, and choose"
                )));
            }
            let length = entry.size();
            // One byte more reaches its end, where the checksum is compared.
            if io::copy(&mut entry.take(length + 1), &mut File::create(target)?)? > length {
                return Err(io::Error::other("it unpacks to more than it says"));
            }
        }
    }
    Ok(())
}

fn gunzip(mut file: File, path: &Path, folder: &Path) -> io::Result<()> {
    // Its last four bytes give its length, though only modulo 4 GB.
    let mut stated = [0; 4];
    file.seek(SeekFrom::End(-4))?;
    file.read_exact(&mut stated)?;
    file.rewind()?;
    // Deflate shrinks by 1,032 at most, so the end of a file that is cut short is not taken for a length.
    check_length(u64::from(u32::from_le_bytes(stated)).min(1032 * file.metadata()?.len()))?;
    let name = if ends_in(path, &["gz"]) {
        stem_of(path)
    } else {
        name_of(path)
    };
    let mut unpacked = flate2::read::MultiGzDecoder::new(file).take(MOST_BYTES + 1);
    check_length(io::copy(
        &mut unpacked,
        &mut File::create(folder.join(name))?,
    )?)
}

fn check_length(bytes: u64) -> io::Result<()> {
    if bytes > MOST_BYTES {
        return Err(io::Error::other(
            "it is damaged, or unpacks to over 2 GB, the limit for an archive; unpack it first",
        ));
    }
    Ok(())
}
