//! What becomes of the files that an earlier export left in the folder.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::listing::tile_label;
use super::plan::{ExportPlan, steps_name};
use super::{Export, importers};
use crate::files::codecs::manifest::{Entry, Inventory};
use crate::files::storage::{Protected, is_plain_name};

/// The files that the earlier manifest lists, and that this run does not replace.
pub struct Leftovers {
    pub obsolete: Vec<PathBuf>,
    /// Earlier files that stay on disk, although the new plan would list them differently or not at all.
    kept: Vec<Entry>,
}

impl Leftovers {
    /// `planned` has the files of every tile, whichever of them are written now.
    pub fn of(export: &Export, plan: &ExportPlan, planned: &[Entry]) -> Self {
        let path = |name: &str| export.folder.join(name);
        // Without a readable manifest, no file is known to come from an earlier export.
        let earlier = Inventory::read(&path(&plan.manifest_name())).unwrap_or_default();
        let only_tile = export.only_tile.map(tile_label);
        let is_in_this_run = |entry: &Entry| only_tile.is_none() || entry.tile == only_tile;
        let by_name: HashMap<&str, &Entry> =
            planned.iter().map(|entry| (&*entry.name, entry)).collect();
        let is_left_over = |old: &Entry| {
            let name = old.name.strip_prefix(&importers::unity_folder(&plan.stem));
            let is_ours =
                is_plain_name(name.unwrap_or(&old.name)) && old.name.starts_with(&plan.stem);
            let is_settled = by_name
                .get(&*old.name)
                .is_some_and(|new| is_in_this_run(new) || old == *new);
            is_ours && !is_settled && path(&old.name).is_file()
        };
        let leftovers: Vec<Entry> = earlier.files.into_iter().filter(is_left_over).collect();

        // A job for one tile leaves the other tiles alone. Files that belong to no planned tile are
        // removed only by the last job, so that one mistyped job loses nothing.
        let tiles: HashSet<_> = planned.iter().map(|entry| &entry.tile).collect();
        let is_last_job = leftovers
            .iter()
            .all(|old| is_in_this_run(old) || !tiles.contains(&old.tile))
            && planned
                .iter()
                .all(|new| is_in_this_run(new) || path(&new.name).is_file());
        let (obsolete, kept): (Vec<_>, Vec<_>) = leftovers
            .into_iter()
            .partition(|old| export.removes_earlier_files && (is_in_this_run(old) || is_last_job));

        // An export with a preset also wrote import instructions, which its manifest does not list.
        let drops_steps = export.removes_earlier_files
            && is_last_job
            && earlier.preset.is_some()
            && plan.preset.is_none();
        let names = obsolete.into_iter().map(|old| old.name);
        let mut protected = Protected::new(&export.sources);
        Self {
            obsolete: (names.chain(drops_steps.then(|| steps_name(&plan.stem))))
                .map(|name| path(&name))
                .filter(|path| path.is_file() && !protected.contains(path))
                .collect(),
            kept,
        }
    }

    /// Makes the new manifest describe the files that stay as they are.
    pub fn list_in(&self, entries: &mut Vec<Entry>) {
        let names: HashSet<&str> = self.kept.iter().map(|old| &*old.name).collect();
        entries.retain(|new| !names.contains(&*new.name));
        entries.extend_from_slice(&self.kept);
    }

    pub fn outdated_tiles(&self) -> usize {
        let tiles: HashSet<_> = self.kept.iter().flat_map(|old| &old.tile).collect();
        tiles.len()
    }
}
