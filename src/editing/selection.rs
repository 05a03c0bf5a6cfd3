//! A rectangle of the map that can be moved, copied and pasted.

use super::paint_context::{GuardRule, PaintContext, Symmetry};
use super::stencil::Stencil;
use super::terrains;
use crate::foundation::Region;
use crate::model::{
    Description, Landscape, MapLayer, PerLayer, Point, Sculpt, SculptMap, Terrain, TerrainId,
    TerrainMap, WaterKind,
};

/// Copied pixels of both terrain maps and of the sculpt layer.
#[derive(Clone, Debug)]
pub struct Clip {
    /// Their corner is at 0, 0.
    layers: PerLayer<TerrainMap>,
    sculpt: SculptMap,
    /// The terrains that occur in the layers.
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
        let mut terrains = landscape.description.terrains.clone();
        terrains.retain(|each| layers.values().any(|map| map.holds(each.id, map.bounds())));
        let sculpt = SculptMap::from_chunks(area.size(), |region| {
            landscape
                .sculpt
                .chunk_from(region.moved(area.left, area.top), region)
        });
        Self {
            layers,
            sculpt,
            terrains,
        }
    }

    /// Where it would lie with its corner at a pixel.
    pub fn area_at(&self, (x, y): (i32, i32)) -> Region {
        self.layers[MapLayer::Shown].bounds().moved(x, y)
    }

    /// A copy renumbered to the terrains of `description`. Missing terrains are added to that.
    pub fn adopted_by(&self, description: &mut Description) -> Self {
        let mut ids = [description.background().id; 256];
        for terrain in &self.terrains {
            let likeness = |own: &&Terrain| {
                2 * u8::from(own.name == terrain.name)
                    + u8::from(own.map_colour == terrain.map_colour)
            };
            let best = description.terrains.iter().rev().max_by_key(likeness);
            let known = best.filter(|own| likeness(own) > 0).map(|own| own.id);
            if let Some(id) = known.or_else(|| terrains::adopt(description, terrain.clone())) {
                ids[terrain.id.index()] = id;
            }
        }
        let mut terrains = description.terrains.clone();
        terrains.retain(|own| self.terrains.iter().any(|of| ids[of.id.index()] == own.id));
        Self {
            layers: PerLayer::from_fn(|layer| self.layers[layer].renumbered(&ids)),
            sculpt: self.sculpt.clone(),
            terrains,
        }
    }

    /// Pastes it over `area`, which has its size. `landscape` must equal `paint_context.before`.
    pub fn paste(&self, landscape: &mut Landscape, area: Region, paint_context: &PaintContext) {
        let (before, grounds) = (paint_context.before, landscape.description.grounds());
        paste_sculpting(landscape, &self.sculpt, area, paint_context);
        let ground = &self.layers[MapLayer::Ground];
        let present = ground.terrains_near(ground.bounds());
        if paint_context.symmetry == Symmetry::None
            && paint_context.guard.rule == GuardRule::Anywhere
            && present.ids().all(|id| grounds.contains(id))
        {
            for (layer, map) in landscape.layers_mut() {
                map.paste(&self.layers[layer], area);
            }
            return;
        }
        let stencil = paint_context.mirrored(&Stencil::rectangle(area, before.map.bounds()));
        for (layer, map) in landscape.layers_mut() {
            stencil.repaint(map, |at, there| {
                let images = paint_context.symmetry.images(at, before.size());
                let source = images.filter(|(x, y)| area.contains(*x, *y)).min();
                let id = source.map(|(x, y)| self.layers[layer].get(x - area.left, y - area.top));
                id.filter(|id| {
                    paint_context.guard.allows(before.map.get(at.0, at.1))
                        && (layer != MapLayer::Ground || grounds.contains(*id))
                })
                .unwrap_or(there)
            });
        }
    }
}

/// Fills `area` with the sea, lake or ground terrain that is commonest along its border, and
/// takes its sculpting away.
pub fn clear(landscape: &mut Landscape, area: Region, paint_context: &PaintContext) {
    let before = paint_context.before;
    let description = &before.description;
    let standing = description.waters_of(&[WaterKind::Sea, WaterKind::Lake]);
    let (columns, rows) = (area.columns(), area.rows());
    let above_and_below = columns.flat_map(|x| [(x, area.top - 1), (x, area.bottom)]);
    let beside = rows.flat_map(|y| [(area.left - 1, y), (area.right, y)]);
    let mut counts = [0; 256];
    for (x, y) in above_and_below.chain(beside) {
        let shown = Some(before.map.get(x, y)).filter(|id| standing.contains(*id));
        counts[shown.unwrap_or(before.ground.get(x, y)).index()] += 1;
    }
    let ids = (0..=u8::MAX).map(TerrainId);
    let commonest = ids.max_by_key(|id| counts[id.index()]).unwrap_or_default();
    let stencil = Stencil::rectangle(area, landscape.map.bounds());
    PaintContext {
        is_beneath_covers: false,
        ..*paint_context
    }
    .paint(&stencil, landscape, commonest);
    let untouched = SculptMap::filled(area.size(), Sculpt::default());
    paste_sculpting(landscape, &untouched, area, paint_context);
    landscape.settle_ground(paint_context.before);
}

/// Puts `piece` over `area`, with the mirror and the guard that paint has.
fn paste_sculpting(
    landscape: &mut Landscape,
    piece: &SculptMap,
    area: Region,
    paint_context: &PaintContext,
) {
    let PaintContext {
        before,
        symmetry,
        guard,
        ..
    } = *paint_context;
    let layer = &mut landscape.sculpt;
    if symmetry == Symmetry::None && guard.rule == GuardRule::Anywhere {
        return layer.paste(piece, area);
    } else if piece.parts().is_empty() && layer.parts().is_empty() {
        return;
    }
    for &mirror in symmetry.mirrors() {
        let image = |(x, y): (i32, i32)| {
            Point::new(x.into(), y.into())
                .mirrored(mirror, before.size())
                .pixel()
        };
        let target = Point::mirrored_area(area, mirror, before.size());
        for place in layer.places_in(target) {
            layer.edit_chunk(place, |cells| {
                for at in cells
                    .region()
                    .intersection(target)
                    .points()
                    .filter(|at| guard.allows(before.map.get(at.0, at.1)))
                {
                    let (x, y) = image(at);
                    cells[at] = piece.get(x - area.left, y - area.top);
                }
            });
        }
    }
}
