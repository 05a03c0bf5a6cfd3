//! Applies symmetry and the paint guard to the pixels that every tool paints.

use super::fill::{fill, fill_traced};
use super::stencil::Stencil;
use crate::foundation::Size;
use crate::foundation::noise::mixed;
use crate::model::{Landscape, TerrainId, TerrainMap, TerrainSet, WaterKind};

/// Which terrains the tools may paint over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Guard {
    pub rule: GuardRule,
    pub terrains: TerrainSet,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GuardRule {
    #[default]
    Anywhere,
    OnlyOver,
    NeverOver,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    WestEast,
    NorthSouth,
    Quarters,
    HalfTurn,
}

/// The terrains that the mix brush paints, and their weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Mix {
    pub weights: Vec<(TerrainId, f64)>,
    /// The weight of leaving a cell as it is.
    pub gaps: f64,
    pub cell_px: u32,
}

impl Default for Mix {
    fn default() -> Self {
        Self {
            weights: Vec::new(),
            gaps: 0.0,
            cell_px: 24,
        }
    }
}

impl Guard {
    pub fn allows(self, shown: TerrainId) -> bool {
        match self.rule {
            GuardRule::Anywhere => true,
            GuardRule::OnlyOver => self.terrains.contains(shown),
            GuardRule::NeverOver => !self.terrains.contains(shown),
        }
    }
}

impl Symmetry {
    /// For each copy of a stroke, whether it is mirrored across the map, and down it.
    pub fn mirrors(self) -> &'static [[bool; 2]] {
        match self {
            Self::None => &[[false; 2]],
            Self::WestEast => &[[false; 2], [true, false]],
            Self::NorthSouth => &[[false; 2], [false, true]],
            Self::Quarters => &[[false; 2], [true, false], [false, true], [true; 2]],
            Self::HalfTurn => &[[false; 2], [true; 2]],
        }
    }

    /// A pixel, and its mirror images.
    pub(super) fn images(self, (x, y): (i32, i32), map: Size) -> impl Iterator<Item = (i32, i32)> {
        self.mirrors().iter().map(move |[across, down]| {
            let x = if *across { map.width as i32 - 1 - x } else { x };
            let y = if *down { map.height as i32 - 1 - y } else { y };
            (x, y)
        })
    }
}

/// The rules for one gesture.
#[derive(Clone, Copy)]
pub struct PaintContext<'a> {
    /// The landscape at the start of the gesture.
    pub before: &'a Landscape,
    pub start: (i32, i32),
    pub guard: Guard,
    pub symmetry: Symmetry,
    /// Whether ground goes beneath covers, and not over them.
    pub is_beneath_covers: bool,
    /// Whether a fill stops at the lines of the tracing.
    pub stops_at_tracing: bool,
}

impl PaintContext<'_> {
    pub fn paint(&self, stencil: &Stencil, landscape: &mut Landscape, id: TerrainId) {
        let (open, stencil) = (self.open_to(id), self.mirrored(stencil));
        stencil.recolour(&mut landscape.map, |shown| {
            if open.contains(shown) { id } else { shown }
        });
        self.paint_beneath(&stencil, landscape, |_| Some(id));
    }

    fn goes_beneath(&self, id: TerrainId) -> bool {
        self.is_beneath_covers
            && self
                .before
                .description
                .terrain(id)
                .is_some_and(|terrain| terrain.kind.is_ground())
    }

    /// Paints the ground layer with what `choose` gives, where that is to go beneath covers.
    fn paint_beneath(
        &self,
        stencil: &Stencil,
        landscape: &mut Landscape,
        choose: impl Fn((i32, i32)) -> Option<TerrainId>,
    ) {
        if self.is_beneath_covers {
            stencil.repaint(&mut landscape.ground, |(x, y), there| {
                let id = choose((x, y)).filter(|id| self.goes_beneath(*id));
                id.filter(|_| self.guard.allows(self.before.map.get(x, y)))
                    .unwrap_or(there)
            });
        }
    }

    /// Paints random cells. A cell's terrain depends only on its position, so overlapping strokes
    /// agree.
    pub fn mix(&self, stencil: &Stencil, landscape: &mut Landscape, mix: &Mix) {
        let exists = |id| self.before.description.terrain(id).is_some();
        let present = mix.weights.iter().filter(|(id, _)| exists(*id));
        let mut total = 0.0;
        let odds: Vec<_> = present
            .map(|&(id, weight)| {
                total += weight;
                (total, id, self.open_to(id))
            })
            .collect();
        let drawn = |at| {
            let images = self.symmetry.images(at, self.before.size());
            let (x, y) = images.min().unwrap_or(at);
            let cell = [x, y].map(|at| at as u64 / u64::from(mix.cell_px.max(1)));
            let draw = f64::from(mixed(&cell) as u32) / 4_294_967_296.0 * (total + mix.gaps);
            odds.iter().find(|(end, ..)| draw < *end)
        };
        let stencil = self.mirrored(stencil);
        stencil.repaint(&mut landscape.map, |at, shown| {
            drawn(at)
                .filter(|(.., open)| open.contains(shown))
                .map_or(shown, |(_, id, _)| *id)
        });
        self.paint_beneath(&stencil, landscape, |at| Some(drawn(at)?.1));
    }

    /// Erases one layer. A stroke that starts on a cover removes only covers, and leaves bare
    /// ground alone.
    pub fn erase(&self, stencil: &Stencil, map: &mut TerrainMap) {
        let (before, stencil) = (self.before, self.mirrored(stencil));
        let background = before.description.background().id;
        if before.map == before.ground {
            let erased = |id| {
                if self.guard.allows(id) {
                    background
                } else {
                    id
                }
            };
            return stencil.recolour(map, erased);
        }
        let is_covered = |(x, y)| before.map.get(x, y) != before.ground.get(x, y);
        let spares_ground = is_covered(self.start);
        stencil.repaint(map, |(x, y), shown| match () {
            () if !self.guard.allows(before.map.get(x, y)) => shown,
            () if spares_ground || is_covered((x, y)) => before.ground.get(x, y),
            () => background,
        });
    }

    /// Fills the connected area at the start, or with `everywhere` all pixels of that terrain.
    pub fn fill(&self, landscape: &mut Landscape, id: TerrainId, everywhere: bool) {
        let fill = |map: &mut TerrainMap, start, id| match &self.before.description.tracing {
            Some(tracing) if self.stops_at_tracing => fill_traced(map, start, id, tracing),
            _ => fill(map, start, id),
        };
        for (x, y) in self.symmetry.images(self.start, self.before.size()) {
            let old = self.before.map.get(x, y);
            if !self.before.map.bounds().contains(x, y)
                || !self.guard.allows(old)
                || landscape.map.get(x, y) != old
            {
                continue;
            }
            if self.goes_beneath(id) && !everywhere {
                fill(&mut landscape.ground, (x, y), id);
                self.show_new_ground(landscape);
            } else if everywhere {
                super::terrains::substitute(landscape, old, id);
            } else {
                fill(&mut landscape.map, (x, y), id);
            }
        }
    }

    /// Copies the ground layer to the map, where it has changed and nothing covers it.
    fn show_new_ground(&self, landscape: &mut Landscape) {
        let grounds = self.before.description.grounds();
        for place in landscape.ground.places_unlike(&self.before.ground) {
            let ground = landscape
                .ground
                .pixels(landscape.ground.chunk_region(place));
            landscape.map.edit_chunk(place, |shown| {
                shown.update(&ground, |shown, ground| {
                    if grounds.contains(shown) {
                        ground
                    } else {
                        shown
                    }
                });
            });
        }
    }

    pub fn mirrored(&self, stencil: &Stencil) -> Stencil {
        let mirrors = self.symmetry.mirrors().iter();
        Stencil::union(mirrors.map(|mirror| stencil.mirrored(*mirror, self.before.size())))
    }

    /// What `id` may be painted over. A river ends where it meets standing water. A forest or a village goes
    /// around water and roads, unless the stroke starts on one, or the guard names them.
    fn open_to(&self, id: TerrainId) -> TerrainSet {
        let description = &self.before.description;
        let outlined =
            description.those(|other| other.kind.water().is_some() || other.is_drawn_as_line());
        let spared = match description.terrain(id).map(|terrain| &terrain.kind) {
            _ if self.goes_beneath(id) => description.those(|other| !other.kind.is_ground()),
            _ if self.guard.rule == GuardRule::OnlyOver => TerrainSet::default(),
            Some(kind) if kind.water_kind() == Some(WaterKind::River) => {
                description.waters_of(&[WaterKind::Sea, WaterKind::Lake])
            }
            Some(kind)
                if !kind.is_ground()
                    && !outlined.contains(id)
                    && !outlined.contains(self.before.map.get(self.start.0, self.start.1)) =>
            {
                outlined
            }
            _ => TerrainSet::default(),
        };
        description.those(|other| self.guard.allows(other.id) && !spared.contains(other.id))
    }
}
