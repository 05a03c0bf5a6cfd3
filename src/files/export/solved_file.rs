//! The file of `build --solved`, through which jobs share the results of the whole-map passes.
//!
//! It is a signature, a hash of the landscape and the program's version, a hash of the results, and the results.

use std::hash::Hasher;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use twox_hash::XxHash64;

use super::fingerprint;
use crate::files::storage::{Staged, open_file};
use crate::files::{Error, folder_of};
use crate::generation::{Solution, Solved};

/// Its number goes up whenever the passes or their types change.
const SIGNATURE: &[u8] = b"landbrush solved 1\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    Read,
    Written,
    /// The file was damaged, or was of another landscape.
    Replaced,
}

/// Takes the results from `path` if it has those of this landscape, and otherwise solves and writes them. Never overwrites `sources`.
pub fn keep(solution: &Solution, path: &Path, sources: &[PathBuf]) -> Result<Kept, Error> {
    let mut key = XxHash64::with_seed(solution.has_flow().into());
    key.write(env!("CARGO_PKG_VERSION").as_bytes());
    fingerprint::feed(&solution.landscape, &mut |bytes| key.write(bytes));
    let header = [SIGNATURE, &key.finish().to_le_bytes()].concat();
    if let Some(solved) = read(path, &header) {
        solution.restore(solved);
        return Ok(Kept::Read);
    }
    let (outcome, folder) = (
        if path.exists() {
            Kept::Replaced
        } else {
            Kept::Written
        },
        folder_of(path),
    );
    std::fs::create_dir_all(folder).map_err(Error::io("make the folder", folder))?;
    Staged::alone(path, sources, |staged| {
        staged.fill(|out| {
            let results = solution
                .solved()
                .to_bytes()
                .ok_or(std::io::ErrorKind::InvalidData)?;
            [
                &header[..],
                &XxHash64::oneshot(0, &results).to_le_bytes(),
                &results,
            ]
            .into_iter()
            .try_for_each(|part| out.write_all(part))
        })
    })?;
    Ok(outcome)
}

fn read(path: &Path, header: &[u8]) -> Option<Solved> {
    let (mut file, mut bytes) = (open_file(path).ok()?, vec![0; header.len()]);
    file.read_exact(&mut bytes)
        .ok()
        .filter(|()| bytes == header)?;
    file.read_to_end(&mut bytes).ok()?;
    let (hash, results) = bytes[header.len()..].split_first_chunk()?;
    (u64::from_le_bytes(*hash) == XxHash64::oneshot(0, results))
        .then(|| Solved::from_bytes(results))?
}
