//! Everything that a landscape's land depends on, for a checksum.

use crate::model::{Chunk, Description, Landscape, xml};

pub fn feed(landscape: &Landscape, add: &mut dyn FnMut(&[u8])) {
    let mut description = Description {
        exports: Vec::new(),
        tracing: None,
        ..(*landscape.description).clone()
    };
    // Jobs on other machines find the same files at other paths.
    description.relink(|path| crate::files::name_of(path).into());
    add(xml::write(&description, &xml::MapNames::default()).as_bytes());
    let terrains = description.terrains.iter();
    for image in terrains.flat_map(|terrain| &terrain.height.image) {
        add(&image.file.bytes);
    }
    // Ids differ between the editor and the saved file, and places in the list do not.
    let mut positions = [0; 256];
    (0..)
        .zip(&description.terrains)
        .for_each(|(position, terrain)| positions[terrain.id.index()] = position);
    add(landscape
        .size()
        .sides()
        .map(u32::to_le_bytes)
        .as_flattened());
    for map in landscape.layers().values() {
        for place in map.places_in(map.bounds()) {
            match map.chunk(place) {
                Chunk::Mixed(mixed) => add(mixed.pixels.map(|id| positions[id.index()]).cells()),
                Chunk::Uniform(id) => add(&[u8::MAX, positions[id.index()]]),
            }
        }
    }
    for region in landscape.sculpt.touched() {
        add(format!("{region:?}").as_bytes());
        for cell in landscape.sculpt.pixels(region).cells() {
            let words = [cell.steps, cell.hold.into(), cell.is_cleared.into()];
            add(words.map(i32::to_le_bytes).as_flattened());
        }
    }
}
