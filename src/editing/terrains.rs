//! Edits to the list of terrains. Each keeps ids and map colours unique, and every pixel's id
//! valid.

use super::textures::thousandths;
use crate::foundation::Rgb;
use crate::model::{
    Description, Edge, Height, Landscape, MaterialArt, Materials, Terrain, TerrainId,
};

/// Gentle hills of one colour, to be [adopted](adopt) by `description`.
pub fn plain(description: &Description) -> Terrain {
    let floor = description.span.height(0.0).clamp(0.0, 0.7);
    let colour = distinct_colour(description);
    Terrain {
        edge: Edge {
            bleed_px: 24.0,
            crumble_px: 8.0,
            ..Edge::default()
        },
        height: Height {
            scale: 0.04,
            bottom: thousandths(floor + 0.05),
            top: thousandths(floor + 0.2),
            offset: description.terrains.len() as f64,
            ..Height::default()
        },
        ..Terrain::new(TerrainId::default(), "Terrain", colour)
    }
}

/// Adopts terrains and returns the last. They bring `pictures` for the materials that are new with them, and their own
/// models, which must not replace those of the objects that are here.
pub fn adopt_with_art(
    description: &mut Description,
    terrains: Vec<Terrain>,
    pictures: Vec<MaterialArt>,
) -> Option<TerrainId> {
    let names = |description: &Description| -> Vec<String> {
        let materials = Materials::of(description, usize::MAX);
        materials
            .list()
            .iter()
            .map(|material| material.name.clone())
            .collect()
    };
    let (before, mut last) = (names(description), None);
    for mut terrain in terrains {
        for scatter in terrain
            .scatters
            .iter_mut()
            .filter(|own| own.model.is_some())
        {
            let is_taken = description.figures().any(|(name, ..)| name == scatter.name);
            if is_taken && description.model_of(&scatter.name) != scatter.model.as_deref() {
                scatter.name = format!("{} {}", terrain.name, scatter.name);
            }
        }
        last = Some(adopt(description, terrain)?);
    }
    let after = names(description);
    for art in pictures {
        if after.contains(&art.name) && !before.contains(&art.name) {
            description.set_material_art(art);
        }
    }
    last
}

/// Adds a terrain of another landscape at the end of the list, unless it is full.
pub fn adopt(description: &mut Description, mut terrain: Terrain) -> Option<TerrainId> {
    let id = free_id(description)?;
    terrain.id = id;
    // On a heightmap it adds to the image; its own heights would dig a pit in higher ground.
    terrain.height.is_on_image = terrain.kind.is_ground()
        && terrain.height.image.is_none()
        && description.first_image().is_some();
    terrain.name = free_name(description, &terrain.name);
    let is_free = |colour: &Rgb| {
        let mut others = description.terrains.iter();
        others.all(|other| other.map_colour.distance_squared(*colour) > 12 * 12)
    };
    if !is_free(&terrain.map_colour) {
        terrain.texture = Some(terrain.shown_texture().into_owned());
        // Prefer a lighter or darker shade, which keeps the terrain recognisable.
        let mut shades = [0.25, 0.45, 0.65]
            .into_iter()
            .flat_map(|share| [0, 255].map(|grey| terrain.map_colour.mixed(Rgb([grey; 3]), share)));
        terrain.map_colour = shades
            .find(is_free)
            .unwrap_or_else(|| distinct_colour(description));
    }
    description.terrains.push(terrain);
    Some(id)
}

/// Adds a copy that makes the same land. It goes last, so that the others keep their number keys.
pub fn duplicate(description: &mut Description, original: TerrainId) -> Option<TerrainId> {
    let original = description.terrain(original)?;
    let copy = Terrain {
        id: free_id(description)?,
        name: free_name(description, &format!("{} copy", original.name)),
        map_colour: distinct_colour(description),
        texture: Some(original.shown_texture().into_owned()),
        ..original.clone()
    };
    let id = copy.id;
    description.terrains.push(copy);
    Some(id)
}

/// Removes a terrain, and gives its pixels and its paths to `heir`.
pub fn delete(landscape: &mut Landscape, id: TerrainId, heir: TerrainId) {
    if id != heir && landscape.description.terrain(heir).is_some() {
        for map in landscape.layers_mut().into_values() {
            map.replace(id, heir);
        }
        let description = landscape.description_mut();
        description.terrains.retain(|terrain| terrain.id != id);
        pass_on_paths(description, id, heir);
    }
}

fn pass_on_paths(description: &mut Description, old: TerrainId, new: TerrainId) {
    if description.paths.iter().any(|path| path.terrain == old) {
        for path in description
            .paths_mut()
            .iter_mut()
            .filter(|path| path.terrain == old)
        {
            path.terrain = new;
        }
        make_nameable(description, new);
    }
}

/// A file finds a path's terrain by name, so one that shares its name with another gets its own.
pub fn make_nameable(description: &mut Description, id: TerrainId) {
    let Some(name) = description.terrain(id).map(|terrain| terrain.name.clone()) else {
        return;
    };
    let is_shared = description
        .terrains
        .iter()
        .any(|other| other.id != id && other.name == name);
    let name = free_name(description, &name);
    if let Some(terrain) = description.terrain_mut(id).filter(|_| is_shared) {
        terrain.name = name;
    }
}

/// Puts `new` wherever `old` is painted. If both are ground, that goes for beneath the covers too.
pub fn substitute(landscape: &mut Landscape, old: TerrainId, new: TerrainId) {
    landscape.map.replace(old, new);
    pass_on_paths(landscape.description_mut(), old, new);
    if landscape.description.grounds().contains(new) {
        landscape.ground.replace(old, new);
    }
}

/// Removes a cover with its paths, and bares the ground beneath it. The last terrain stays.
pub fn remove_cover(landscape: &mut Landscape, id: TerrainId) {
    let mut ids = landscape.description.terrains.iter().map(|each| each.id);
    let Some(other) = ids.find(|other| *other != id) else {
        return;
    };
    let Landscape { map, ground, .. } = landscape;
    let uncovered = |shown, beneath| if shown == id { beneath } else { shown };
    for place in map.places_in(map.bounds()) {
        if map.chunk(place).contains(id) {
            let beneath = ground.chunk(place).pixels(ground.chunk_region(place));
            map.edit_chunk(place, |shown| *shown = shown.zip_map(&beneath, uncovered));
        }
    }
    landscape
        .description_mut()
        .paths_mut()
        .retain(|path| path.terrain != id);
    delete(landscape, id, other);
}

/// Moves a terrain so that it ends up at `position`, or last.
pub fn reorder(description: &mut Description, id: TerrainId, position: usize) {
    if let Some(from) = description.position(id) {
        let terrain = description.terrains.remove(from);
        let position = position.min(description.terrains.len());
        description.terrains.insert(position, terrain);
        // Of two terrains with one name, a saved path means the first.
        for path in description.paths.clone().iter() {
            make_nameable(description, path.terrain);
        }
    }
}

/// Changes a map colour. If another terrain has it, nothing changes, and that one's name comes back.
pub fn recolour(description: &mut Description, id: TerrainId, colour: Rgb) -> Result<(), String> {
    let owner = description.with_map_colour(colour);
    if let Some(owner) = owner.filter(|owner| owner.id != id) {
        return Err(owner.name.clone());
    }
    if let Some(terrain) = description.terrain_mut(id) {
        terrain.map_colour = colour;
    }
    Ok(())
}

/// Says why a terrain cannot be called this. Letter case does not count, as in the names of exported files.
pub fn check_name(description: &Description, id: TerrainId, name: &str) -> Result<(), String> {
    let mut others = description.terrains.iter().filter(|other| other.id != id);
    match others.find(|other| is_same_name(&other.name, name)) {
        _ if name.trim().is_empty() => Err("a terrain needs a name".to_owned()),
        Some(other) => Err(format!("there is already a terrain called {}", other.name)),
        None => Ok(()),
    }
}

fn is_same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

fn free_id(description: &Description) -> Option<TerrainId> {
    let mut ids = (0..Description::MAX_TERRAINS as u8).map(TerrainId);
    ids.find(|&id| description.terrain(id).is_none())
}

pub(super) fn free_name(description: &Description, stem: &str) -> String {
    let mut name = stem.to_owned();
    for number in 2.. {
        let mut terrains = description.terrains.iter();
        if terrains.all(|terrain| !is_same_name(&terrain.name, &name)) {
            break;
        }
        name = format!("{stem} {number}");
    }
    name
}

/// Of 343 muted colours, the one furthest from every map colour in use.
fn distinct_colour(description: &Description) -> Rgb {
    let level = |index: u32| (70 + index % 7 * 24) as u8;
    let candidates = (0..343).map(|i| Rgb([level(i / 49), level(i / 7), level(i)]));
    let nearest = |colour: &Rgb| {
        let used = description.terrains.iter().map(|each| each.map_colour);
        used.map(|used| used.distance_squared(*colour)).min()
    };
    candidates.max_by_key(nearest).unwrap_or(Rgb([0; 3]))
}
