//! How every tool's pixels reach the map: mirrored, and only where they may go.

use super::fill::fill;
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

/// What the mix brush lays.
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
            (
                if *across { map.width as i32 - 1 - x } else { x },
                if *down { map.height as i32 - 1 - y } else { y },
            )
        })
    }
}

/// The rules for one gesture.
#[derive(Clone, Copy)]
pub struct PaintContext<'a> {
    /// The landscape as the gesture found it, and the pixel where that began.
    pub found: &'a Landscape,
    pub start: (i32, i32),
    pub guard: Guard,
    pub symmetry: Symmetry,
}

impl PaintContext<'_> {
    pub fn paint(&self, stencil: &Stencil, map: &mut TerrainMap, id: TerrainId) {
        let open = self.open_to(id);
        self.mirrored(stencil)
            .recolour(map, |shown| if open.contains(shown) { id } else { shown });
    }

    /// A cell's draw depends on its place alone, so strokes that overlap agree.
    pub fn mix(&self, stencil: &Stencil, map: &mut TerrainMap, mix: &Mix) {
        let present = mix
            .weights
            .iter()
            .filter(|(id, _)| self.found.description.terrain(*id).is_some());
        let mut total = 0.0;
        let odds: Vec<_> = present
            .map(|&(id, weight)| {
                total += weight;
                (total, id, self.open_to(id))
            })
            .collect();
        self.mirrored(stencil).repaint(map, |at, shown| {
            let (x, y) = self
                .symmetry
                .images(at, self.found.size())
                .min()
                .unwrap_or(at);
            let draw = f64::from(
                mixed(&[x, y].map(|at| at as u64 / u64::from(mix.cell_px.max(1)))) as u32,
            ) / 4_294_967_296.0
                * (total + mix.gaps);
            odds.iter()
                .find(|(end, ..)| draw < *end)
                .filter(|(.., open)| open.contains(shown))
                .map_or(shown, |(_, id, _)| *id)
        });
    }

    /// Takes off one layer. A stroke that starts on a cover must not take the mountain beside it too.
    pub fn erase(&self, stencil: &Stencil, map: &mut TerrainMap) {
        let (found, stencil) = (self.found, self.mirrored(stencil));
        let background = found.description.background().id;
        if found.map == found.ground {
            return stencil.recolour(map, |shown| {
                if self.guard.allows(shown) {
                    background
                } else {
                    shown
                }
            });
        }
        let is_covered = |(x, y)| found.map.get(x, y) != found.ground.get(x, y);
        let spares_ground = is_covered(self.start);
        stencil.repaint(map, |(x, y), shown| match () {
            () if !self.guard.allows(found.map.get(x, y)) => shown,
            () if spares_ground || is_covered((x, y)) => found.ground.get(x, y),
            () => background,
        });
    }

    /// The area around the start, or with `everywhere` all of the terrain that is there.
    pub fn fill(&self, landscape: &mut Landscape, id: TerrainId, everywhere: bool) {
        for (x, y) in self.symmetry.images(self.start, self.found.size()) {
            let old = self.found.map.get(x, y);
            if !self.found.map.bounds().contains(x, y)
                || !self.guard.allows(old)
                || landscape.map.get(x, y) != old
            {
                continue;
            }
            if everywhere {
                super::terrains::substitute(landscape, old, id);
            } else {
                fill(&mut landscape.map, (x, y), id);
            }
        }
    }

    pub fn mirrored(&self, stencil: &Stencil) -> Stencil {
        Stencil::union(
            self.symmetry
                .mirrors()
                .iter()
                .map(|mirror| stencil.mirrored(*mirror, self.found.size())),
        )
    }

    /// What `id` may be painted over. A river ends where it meets standing water. A forest or a village goes
    /// around water and roads, unless the stroke starts on one, or the guard names them.
    fn open_to(&self, id: TerrainId) -> TerrainSet {
        let description = &self.found.description;
        let outlined =
            description.those(|other| other.kind.water().is_some() || other.is_drawn_as_line());
        let spared = match description.terrain(id).map(|terrain| &terrain.kind) {
            _ if self.guard.rule == GuardRule::OnlyOver => TerrainSet::default(),
            Some(kind) if kind.water_kind() == Some(WaterKind::River) => {
                description.waters_of(&[WaterKind::Sea, WaterKind::Lake])
            }
            Some(kind)
                if !kind.is_ground()
                    && !outlined.contains(id)
                    && !outlined.contains(self.found.map.get(self.start.0, self.start.1)) =>
            {
                outlined
            }
            _ => TerrainSet::default(),
        };
        description.those(|other| self.guard.allows(other.id) && !spared.contains(other.id))
    }
}
