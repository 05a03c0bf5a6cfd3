//! A drawing becomes a landscape, once each of its colours has a meaning.

mod propose;
mod specks;

use super::{Scale, library, terrains};
use crate::foundation::{Grid, Rgb};
use crate::model::{Drawing, Landscape, PerLayer, Terrain, TerrainId, TerrainMap, spread};

/// What one of a drawing's colours stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// A terrain of its own, like the library's at this index.
    Terrain(usize),
    /// The same meaning as the colour at this index.
    SameAs(usize),
    /// Outlines and lettering, which are filled from their neighbours.
    Ink,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    /// For each swatch.
    pub meanings: Vec<Meaning>,
    /// Smaller patches are filled from their neighbours.
    pub speck_pixels: usize,
    pub scale: Scale,
}

/// Pixels that are yet to be filled.
const HOLE: TerrainId = TerrainId(u8::MAX);

impl Import {
    /// The most that a drawn border is made to wander.
    const CRUMBLE_PX: f64 = 2.0;

    pub fn proposed(drawing: &Drawing) -> Self {
        let speck_pixels = if drawing.is_exact {
            0
        } else {
            (drawing.map.size().area() / 50_000).clamp(3, 60)
        };
        Self {
            meanings: propose::meanings(drawing),
            speck_pixels,
            scale: Scale::default(),
        }
    }

    /// Follows `SameAs` links to a swatch with a terrain, and returns that swatch and the terrain's
    /// library index. `None` for ink or a cycle.
    pub fn resolved(&self, swatch: usize) -> Option<(usize, usize)> {
        let next = |swatch: &usize| match self.meanings[*swatch] {
            Meaning::SameAs(other) => Some(other),
            Meaning::Terrain(_) | Meaning::Ink => None,
        };
        let last = std::iter::successors(Some(swatch), next)
            .take(self.meanings.len())
            .last()?;
        match self.meanings[last] {
            Meaning::Terrain(index) => Some((last, index)),
            Meaning::SameAs(_) | Meaning::Ink => None,
        }
    }

    /// Each terrain's id is its swatch's index, and its map colour that swatch's.
    pub fn landscape(&self, drawing: &Drawing) -> Landscape {
        let mut world = library::world(drawing.map.size(), 0, self.scale);
        let kinds: Vec<Terrain> = library::description()
            .terrains
            .iter()
            .map(|terrain| library::fitted(terrain, &world, drawing.map.size()))
            .collect();
        let own = (0..self.meanings.len())
            .filter_map(|swatch| self.resolved(swatch).filter(|(owner, _)| *owner == swatch));
        let mut wanted: Vec<_> = own
            .map(|(swatch, kind)| (swatch, &kinds[kind], drawing.swatches[swatch].colour))
            .collect();
        if !wanted.iter().any(|(_, kind, _)| kind.kind.is_ground()) {
            wanted.push((self.meanings.len(), &kinds[0], None));
        }
        // Ground goes first, since the eraser paints the first terrain.
        wanted.sort_by_key(|(_, kind, _)| !kind.kind.is_ground());
        world.terrains.clear();
        for (swatch, kind, colour) in wanted {
            let is_free = |colour: &Rgb| {
                let mut swatches = drawing.swatches.iter();
                swatches.all(|swatch| swatch.colour != Some(*colour))
                    && world.with_map_colour(*colour).is_none()
            };
            let free = || {
                (0..=u8::MAX)
                    .map(|step| Rgb(kind.map_colour.0.map(|value| value.wrapping_add(step))))
                    .find(is_free)
            };
            let mut terrain = Terrain {
                id: TerrainId(swatch as u8),
                name: terrains::free_name(&world, &kind.name),
                map_colour: colour.or_else(free).unwrap_or(kind.map_colour),
                ..kind.clone()
            };
            terrain.edge.crumble_px = terrain.edge.crumble_px.min(Self::CRUMBLE_PX);
            world.terrains.push(terrain);
        }

        let ids: Vec<TerrainId> = (0..self.meanings.len())
            .map(|swatch| self.resolved(swatch))
            .map(|found| found.map_or(HOLE, |(owner, _)| TerrainId(owner as u8)))
            .collect();
        let bounds = drawing.map.bounds();
        let mut pixels = drawing.map.pixels(bounds).map(|swatch| ids[swatch.index()]);
        if !drawing.is_exact && ids.contains(&HOLE) {
            specks::widen_holes(&mut pixels, world.those(Terrain::is_drawn_as_line));
        }
        let known = world.those(|_| true);
        let filled = |pixels: &Grid<TerrainId>| {
            let map = TerrainMap::from_fn(drawing.map.size(), |x, y| pixels[(x, y)]);
            if !map.holds(HOLE, bounds) {
                return Some(map);
            }
            let has_terrain = map.terrains_near(bounds).overlaps(known);
            has_terrain.then(|| spread(&map, known))
        };
        let mut map = filled(&pixels)
            .unwrap_or_else(|| TerrainMap::filled(drawing.map.size(), world.background().id));
        if self.speck_pixels > 1 {
            // Specks go after the ink is filled, so that a river which ink had cut up counts as one
            // patch.
            let mut pixels = map.pixels(map.bounds());
            specks::open(&mut pixels, self.speck_pixels);
            map = filled(&pixels).unwrap_or(map);
        }
        Landscape::from_layers(world, PerLayer::from_fn(|_| map.clone()))
    }
}
