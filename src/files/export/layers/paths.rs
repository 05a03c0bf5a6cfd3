use super::Spec;
use crate::files::export::content::Content;
use crate::model::{Crossing, Landscape};

pub const LAYER: Spec = Spec {
    label: "Paths",
    help: "the line of each road, river and stream as JSON, and the bridges as a mesh",
    contents: &[Content::Paths],
};

/// Whether any path is a road that would bridge water, and there is water. Which do cross is known only once they are solved.
pub fn may_have_bridges(landscape: &Landscape) -> bool {
    let (description, waters) = (&landscape.description, landscape.description.waters());
    let mut paths = description.paths.iter();
    let has_water = landscape
        .map
        .terrains_near(landscape.map.bounds())
        .overlaps(waters)
        || description.streams.is_some()
        || paths.clone().any(|path| waters.contains(path.terrain));
    has_water
        && paths.any(|path| path.crossing == Crossing::Bridge && !waters.contains(path.terrain))
}
