//! What files that are dropped on the window ask for.

use std::path::{Path, PathBuf};

use crate::files::{self, FileKind};
use crate::gui::commands::{Action, ArtSlot, Destination, FileAction};

/// `slot` is the place for a picture or a model that the inspector shows.
pub fn actions(paths: &[PathBuf], slot: Option<&ArtSlot>) -> Vec<Action> {
    let Some(first) = paths.first() else {
        return Vec::new();
    };
    let fitting: Vec<_> = paths
        .iter()
        .filter_map(|path| Some((slot?.for_dropped(path)?, path)))
        .collect();
    if fitting.is_empty() {
        return vec![opening(first, paths)];
    }
    let links: Vec<_> = fitting
        .into_iter()
        .filter(|(_, path)| paths.len() == 1 || !ArtSlot::is_unused_map(path))
        .map(|(slot, path)| Action::Link(slot, path.clone()))
        .collect();
    if links.is_empty() {
        let reason = "By their names, none of these is a material's colour, normal or roughness. To use one anyway, drop it alone.";
        return vec![Action::Complain(reason.to_owned())];
    }
    links
}

fn opening(first: &Path, all: &[PathBuf]) -> Action {
    if files::ends_in(first, &["glb"]) {
        let reason =
            "To use a model, first choose a placed object, or a kind under a terrain's Objects.";
        return Action::Complain(reason.to_owned());
    }
    let are_tiles = all.len() > 1
        && all
            .iter()
            .all(|other| other.extension() == first.extension())
        && FileKind::of(first) != FileKind::Landscape;
    FileAction::Leave(if are_tiles {
        Destination::Tiles(all.to_vec())
    } else {
        Destination::File(first.to_owned())
    })
    .into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::MaterialMap;

    #[test]
    fn maps_that_a_material_has_no_place_for_are_not_opened_as_a_drawing() {
        let slot = ArtSlot::Picture("rock".to_owned(), MaterialMap::Albedo);
        let paths = ["rock_ao.png", "rock_height.png"].map(PathBuf::from);
        assert!(matches!(
            actions(&paths, Some(&slot))[..],
            [Action::Complain(_)]
        ));
        assert!(matches!(
            actions(&paths[..1], Some(&slot))[..],
            [Action::Link(..)]
        ));
    }
}
