//! The file of `build --solved`, through which jobs share the results of the whole-map passes.
//!
//! It is a signature, a hash of the landscape and the solvers' edition, a hash of the results, and the results.

use std::hash::Hasher;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use twox_hash::XxHash64;

use super::fingerprint;
use crate::files::storage::{Staged, open_file};
use crate::files::{Error, folder_of};
use crate::generation::{Solution, Solved};

const SIGNATURE: &[u8] = b"landbrush solved";
/// The hash of one sample's results. A test makes it change with the solvers, so that no build trusts another's file.
const EDITION: u64 = 0xf7df_931e_7aaa_9da8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    Read,
    Written,
    /// The file was damaged, or was of another landscape.
    Replaced,
}

enum Found {
    Nothing,
    Unfit,
    Results(Box<Solved>),
}

/// Takes the results from `path` if it has those of this landscape, and otherwise solves and writes them.
/// It overwrites no file of another kind.
pub fn share(solution: &Solution, path: &Path, sources: &[PathBuf]) -> Result<Sharing, Error> {
    let mut key = XxHash64::with_seed(EDITION);
    key.write(env!("CARGO_PKG_VERSION").as_bytes());
    fingerprint::feed(&solution.landscape, &mut |bytes| key.write(bytes));
    let key = key.finish().to_le_bytes();
    let outcome = match read(path, key)? {
        // An earlier job had no use for the flow.
        Found::Results(solved) if solution.has_flow() && solved.drainage.maps.is_none() => {
            Sharing::Written
        }
        Found::Results(mut solved) => {
            solved.drainage.maps.take_if(|_| !solution.has_flow());
            solution.restore(*solved);
            return Ok(Sharing::Read);
        }
        Found::Nothing => Sharing::Written,
        Found::Unfit => Sharing::Replaced,
    };
    let folder = folder_of(path);
    std::fs::create_dir_all(folder).map_err(Error::io("make the folder", folder))?;
    Staged::alone(path, sources, |staged| {
        staged.fill(|out| {
            let results = solution
                .solved()
                .to_bytes()
                .ok_or(io::ErrorKind::InvalidData)?;
            let hash = XxHash64::oneshot(0, &results).to_le_bytes();
            [SIGNATURE, &key, &hash, &results]
                .into_iter()
                .try_for_each(|part| out.write_all(part))
        })
    })?;
    Ok(outcome)
}

fn read(path: &Path, key: [u8; 8]) -> Result<Found, Error> {
    let mut file = match open_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Found::Nothing),
        opened => opened.map_err(Error::io("read", path))?,
    };
    let mut next = |most: usize| {
        let mut bytes = Vec::new();
        let read = (&mut file).take(most as u64).read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(Error::io("read", path))
    };
    if !SIGNATURE.starts_with(&next(SIGNATURE.len())?) {
        let message = "--solved did not write it, so it is left as it is; name another file, or remove this one";
        return Err(Error::invalid(path, message));
    } else if next(key.len())? != key {
        return Ok(Found::Unfit);
    }
    let (hash, results) = (next(8)?, next(usize::MAX)?);
    let is_whole = hash == XxHash64::oneshot(0, &results).to_le_bytes();
    let solved = is_whole.then(|| Solved::from_bytes(&results)).flatten();
    Ok(solved.map_or(Found::Unfit, |solved| Found::Results(solved.into())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::LandscapeFile;
    use crate::model::{Landscape, TerrainId};
    use crate::testing::undrained;

    fn sample() -> Landscape {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version2.xml");
        LandscapeFile::open(path).unwrap().landscape().clone()
    }

    #[test]
    fn the_edition_follows_the_solvers() {
        let results = Solution::new(&sample()).solved().to_bytes().unwrap();
        assert_eq!(EDITION, XxHash64::oneshot(0, &results));
    }

    #[test]
    fn a_file_that_fits_spares_the_solve_whatever_layers_the_job_wants() {
        let folder = tempfile::tempdir().unwrap();
        let shared = |solution: Solution| {
            let outcome = share(&solution, &folder.path().join("kept"), &[]).unwrap();
            assert!(solution.is_solved());
            assert_eq!(
                solution.solved().drainage.maps.is_some(),
                solution.has_flow()
            );
            outcome
        };
        let mut land = undrained(&sample());
        land.description_mut()
            .terrains
            .iter_mut()
            .for_each(|terrain| (terrain.texture, terrain.scatters) = (None, Vec::new()));
        let plain = || Solution::new(&land);
        assert!(!plain().has_flow());
        assert_eq!(
            [plain(), plain()].map(shared),
            [Sharing::Written, Sharing::Read]
        );
        assert_eq!(shared(plain().with_flow()), Sharing::Written);
        assert_eq!(
            [plain(), plain().with_flow()].map(shared),
            [Sharing::Read; 2]
        );
        land.map = crate::model::TerrainMap::filled(land.size(), TerrainId(0));
        assert_eq!(shared(Solution::new(&land)), Sharing::Replaced);
    }
}
