//! A rectangle of the map that can be moved, copied and pasted.

use super::paint_context::{GuardRule, PaintContext, Symmetry};
use super::stencil::Stencil;
use super::terrains;
use crate::foundation::Region;
use crate::model::{
    Description, Landscape, MapLayer, PerLayer, Terrain, TerrainId, TerrainMap, WaterKind,
};

/// Pixels that have been taken up, with the ground beneath them.
#[derive(Clone, Debug)]
pub struct Clip {
    /// Their corner is at 0, 0.
    layers: PerLayer<TerrainMap>,
    /// Those that they hold.
    terrains: Vec<Terrain>,
}

impl Clip {
    /// `area` is on the map, and not empty.
    pub fn of(landscape: &Landscape, area: Region) -> Self {
        let layers = landscape.layers().map(|_, map| {
            TerrainMap::from_chunks(area.size(), |region| {
                map.chunk_from(region.moved(area.left, area.top), region)
            })
        });
        let is_held = |terrain: &&Terrain| {
            layers
                .values()
                .any(|map| map.holds(terrain.id, map.bounds()))
        };
        Self {
            terrains: landscape
                .description
                .terrains
                .iter()
                .filter(is_held)
                .cloned()
                .collect(),
            layers,
        }
    }

    /// Where it would lie with its corner at a pixel.
    pub fn area_at(&self, (x, y): (i32, i32)) -> Region {
        self.layers[MapLayer::Shown].bounds().moved(x, y)
    }

    /// The same in the terrains of `description`, which gains those that it lacks.
    pub fn adopted_by(&self, description: &mut Description) -> Self {
        let mut ids = [description.background().id; 256];
        for terrain in &self.terrains {
            let likeness = |own: &&Terrain| {
                2 * u8::from(own.name == terrain.name)
                    + u8::from(own.map_colour == terrain.map_colour)
            };
            let known = description
                .terrains
                .iter()
                .rev()
                .max_by_key(likeness)
                .filter(|own| likeness(own) > 0)
                .map(|own| own.id);
            if let Some(id) = known.or_else(|| terrains::adopt(description, terrain.clone())) {
                ids[terrain.id.index()] = id;
            }
        }
        let terrains = description
            .terrains
            .iter()
            .filter(|own| {
                self.terrains
                    .iter()
                    .any(|terrain| ids[terrain.id.index()] == own.id)
            })
            .cloned()
            .collect();
        Self {
            layers: PerLayer::from_fn(|layer| self.layers[layer].renumbered(&ids)),
            terrains,
        }
    }

    /// Puts it down over `area`, which has its size. `landscape` is as `paint_context` found it.
    pub fn lay(&self, landscape: &mut Landscape, area: Region, paint_context: &PaintContext) {
        let (found, grounds) = (paint_context.found, landscape.description.grounds());
        let ground = &self.layers[MapLayer::Ground];
        if paint_context.symmetry == Symmetry::None
            && paint_context.guard.rule == GuardRule::Anywhere
            && ground
                .terrains_near(ground.bounds())
                .ids()
                .all(|id| grounds.contains(id))
        {
            for (layer, map) in landscape.layers_mut() {
                map.paste(&self.layers[layer], area);
            }
            return;
        }
        let stencil = paint_context.mirrored(&Stencil::rectangle(area, found.map.bounds()));
        for (layer, map) in landscape.layers_mut() {
            stencil.repaint(map, |at, there| {
                let source = paint_context
                    .symmetry
                    .images(at, found.size())
                    .filter(|(x, y)| area.contains(*x, *y))
                    .min();
                let id = source.map(|(x, y)| self.layers[layer].get(x - area.left, y - area.top));
                id.filter(|id| {
                    paint_context.guard.allows(found.map.get(at.0, at.1))
                        && (layer != MapLayer::Ground || grounds.contains(*id))
                })
                .unwrap_or(there)
            });
        }
    }
}

/// Leaves in `area` the sea, lake or ground that lies along most of its edge.
pub fn clear(landscape: &mut Landscape, area: Region, paint_context: &PaintContext) {
    let found = paint_context.found;
    let standing = found
        .description
        .waters_of(&[WaterKind::Sea, WaterKind::Lake]);
    let above_and_below = area
        .columns()
        .flat_map(|x| [(x, area.top - 1), (x, area.bottom)]);
    let beside = area
        .rows()
        .flat_map(|y| [(area.left - 1, y), (area.right, y)]);
    let mut counts = [0; 256];
    for (x, y) in above_and_below.chain(beside) {
        let shown = Some(found.map.get(x, y)).filter(|id| standing.contains(*id));
        counts[shown.unwrap_or(found.ground.get(x, y)).index()] += 1;
    }
    let commonest = (0..=u8::MAX)
        .map(TerrainId)
        .max_by_key(|id| counts[id.index()]);
    paint_context.paint(
        &Stencil::rectangle(area, landscape.map.bounds()),
        &mut landscape.map,
        commonest.unwrap_or_default(),
    );
    landscape.settle_ground(paint_context.found);
}
