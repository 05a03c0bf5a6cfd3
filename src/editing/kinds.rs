//! Changes a terrain between ground, cover and water, and keeps the land about as high as it was.

use super::terrains;
use crate::model::{Height, Landscape, Terrain, TerrainId, TerrainKind, TerrainMap, WaterKind};

pub fn change(landscape: &mut Landscape, id: TerrainId, kind: TerrainKind) {
    let Some(old) = landscape.description.terrain(id).cloned() else {
        return;
    };
    let height = match (old.kind.is_ground(), kind.is_ground()) {
        (false, true) => take_heights(landscape, &old),
        (true, false) => {
            leave_heights(landscape, &old);
            None
        }
        _ => None,
    };
    if let Some(terrain) = landscape.description_mut().terrain_mut(id) {
        terrain.kind = kind;
        terrain.height = height.unwrap_or(old.height);
    }
}

/// For a cover or a water that becomes ground: the heights of the ground that most of it lies on.
fn take_heights(landscape: &mut Landscape, old: &Terrain) -> Option<Height> {
    let counts = counts_beneath(landscape, old.id);
    let grounds = landscape.description.ground_terrains().rev();
    // Reversed, so that the first wins a tie.
    let beneath = grounds.max_by_key(|each| counts[each.id.index()])?.clone();
    let sea = (old.kind.water()).filter(|water| water.kind == WaterKind::Sea);
    if beneath.name == stand_in_name(old) && !is_painted(&landscape.map, beneath.id) {
        terrains::delete(landscape, beneath.id, old.id);
    } else if let Some(sea) = sea {
        let span = landscape.description.span;
        let level = span.height(sea.level_m).clamp(0.0, 1.0);
        return Some(Height {
            bottom: level,
            top: level,
            ..Height::default()
        });
    } else if counts[beneath.id.index()] == 0 && old.height != Height::default() {
        return None;
    }
    Some(Height {
        markup: old.height.markup.clone(),
        ..beneath.height
    })
}

/// Ground that becomes a cover or a water needs something to lie on. That is another terrain with the
/// same heights, or else a copy of it.
fn leave_heights(landscape: &mut Landscape, old: &Terrain) {
    if !is_painted(&landscape.ground, old.id) {
        return;
    }
    let is_twin = |other: &&Terrain| {
        let height = Height {
            markup: old.height.markup.clone(),
            ..other.height.clone()
        };
        other.id != old.id && other.kind.is_ground() && height == old.height
    };
    let mut others = landscape.description.terrains.iter();
    let twin = others.find(is_twin).map(|twin| twin.id);
    let heir = twin.or_else(|| {
        let description = landscape.description_mut();
        let name = terrains::free_name(description, &stand_in_name(old));
        let copy = terrains::duplicate(description, old.id)?;
        description.terrain_mut(copy)?.name = name;
        Some(copy)
    });
    if let Some(heir) = heir {
        landscape.ground.replace(old.id, heir);
    }
}

fn stand_in_name(terrain: &Terrain) -> String {
    format!("{} ground", terrain.name)
}

fn is_painted(map: &TerrainMap, id: TerrainId) -> bool {
    map.terrains_near(map.bounds()).contains(id)
}

/// The pixels of each ground terrain beneath `cover`, by id.
fn counts_beneath(landscape: &Landscape, cover: TerrainId) -> [usize; 256] {
    let (mut counts, Landscape { map, ground, .. }) = ([0; 256], landscape);
    let places = map.places_in(map.bounds());
    for place in places.filter(|place| map.chunk(*place).contains(cover)) {
        let [shown, beneath] =
            [map, ground].map(|layer| layer.chunk(place).pixels(map.chunk_region(place)));
        for (shown, beneath) in shown.cells().iter().zip(beneath.cells()) {
            counts[beneath.index()] += usize::from(*shown == cover);
        }
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editing::Editor;
    use crate::testing::{build, covered};

    const COVER: TerrainKind = TerrainKind::Cover { follow_px: 0.0 };

    /// A plain (0) and a mountain (1), with a village (2) on the plain and a sea (3) along the north.
    fn world() -> Landscape {
        let terrains = [
            "<height scale='0.05' bottom='0.2' top='0.25'/>",
            "<height scale='0.05' bottom='0.6' top='0.9'/>",
            "follow='8'>",
            "<water kind='sea' level='80'/>",
        ];
        let cover_at = |x, y| match (x, y) {
            (_, ..20) => 3,
            (30..60, 70..100) => 2,
            _ => 0,
        };
        let ground_at = |x, _| u8::from(x > 110);
        covered("", &terrains, (200, 140), ground_at, cover_at)
    }

    #[test]
    fn a_change_of_kind_keeps_the_height_of_the_place() {
        for (id, kind, place) in [
            (2, TerrainKind::Ground, (45, 85)),
            (1, COVER, (160, 85)),
            (3, TerrainKind::Ground, (45, 3)),
        ] {
            let mut editor = Editor::new(world());
            editor.edit("Kind", |landscape| change(landscape, TerrainId(id), kind));
            let [was, is] =
                [&world(), editor.landscape()].map(|landscape| build(landscape).heights[place]);
            assert!((was - is).abs() < 0.01, "{id}: from {was} to {is}");
        }
    }

    #[test]
    fn changing_back_leaves_the_same_terrains_and_the_same_land() {
        for (id, other) in [(1, COVER), (2, TerrainKind::Ground)] {
            let mut editor = Editor::new(world());
            let own = world().description.terrains[usize::from(id)].kind.clone();
            for kind in [other, own] {
                editor.edit("Kind", |landscape| change(landscape, TerrainId(id), kind));
            }
            assert_eq!(editor.landscape().description.terrains.len(), 4);
            assert!(build(editor.landscape()).heights == build(&world()).heights);
        }
    }
}
