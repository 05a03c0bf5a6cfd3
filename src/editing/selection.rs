//! A rectangle of the map that can be moved, copied and pasted.

use super::laying::Laying;
use super::stencil::Stencil;
use super::terrains;
use crate::foundation::{Grid, Region};
use crate::model::{Description, Landscape, Terrain, TerrainId};

/// Pixels that have been taken up, with the ground beneath them.
#[derive(Clone, Debug)]
pub struct Clip {
    /// What shows, and the ground. Their corner is at 0, 0.
    planes: [Grid<TerrainId>; 2],
    /// Those that they hold.
    terrains: Vec<Terrain>,
}

impl Clip {
    /// `area` is on the map, and not empty.
    pub fn of(landscape: &Landscape, area: Region) -> Self {
        let planes = landscape
            .planes()
            .map(|plane| Grid::from_cells(area.size().into(), plane.pixels(area).cells().to_vec()));
        let is_held = |terrain: &&Terrain| {
            landscape
                .planes()
                .iter()
                .any(|plane| plane.holds(terrain.id, area))
                && planes
                    .iter()
                    .any(|plane| plane.cells().contains(&terrain.id))
        };
        Self {
            terrains: landscape
                .description
                .terrains
                .iter()
                .filter(is_held)
                .cloned()
                .collect(),
            planes,
        }
    }

    /// Where it would lie with its corner at a pixel.
    pub fn area_at(&self, (x, y): (i32, i32)) -> Region {
        self.planes[0].region().moved(x, y)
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
            planes: self
                .planes
                .each_ref()
                .map(|plane| plane.map(|id| ids[id.index()])),
            terrains,
        }
    }

    /// Puts it down over `area`, which has its size. `landscape` is as `laying` found it.
    pub fn lay(&self, landscape: &mut Landscape, area: Region, laying: &Laying) {
        let (found, grounds) = (laying.found, landscape.description.grounds());
        let stencil = laying.mirrored(&Stencil::rectangle(area, found.map.bounds()));
        for (is_ground, map) in [&mut landscape.map, &mut landscape.ground]
            .into_iter()
            .enumerate()
            .map(|(index, map)| (index == 1, map))
        {
            stencil.repaint(map, |at, there| {
                let source = laying
                    .symmetry
                    .images(at, found.size())
                    .filter(|(x, y)| area.contains(*x, *y))
                    .min();
                let id = source.map(|(x, y)| {
                    self.planes[usize::from(is_ground)][(x - area.left, y - area.top)]
                });
                id.filter(|id| {
                    laying.guard.allows(found.map.get(at.0, at.1))
                        && (!is_ground || grounds.contains(*id))
                })
                .unwrap_or(there)
            });
        }
    }
}

/// Leaves the first ground terrain of the list in `area`.
pub fn clear(landscape: &mut Landscape, area: Region, laying: &Laying) {
    let description = &laying.found.description;
    let bare = description
        .terrains
        .iter()
        .find(|terrain| terrain.nature.is_ground())
        .unwrap_or(description.background());
    laying.paint(
        &Stencil::rectangle(area, landscape.map.bounds()),
        &mut landscape.map,
        bare.id,
    );
    landscape.settle_ground(laying.found);
}
