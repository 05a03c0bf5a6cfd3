use crate::editing::paint_context::{Guard, Mix, PaintContext, Symmetry};
use crate::editing::stencil::Stencil;
use crate::editing::{Brush, Editor};
use crate::model::{Description, Landscape, Point, Terrain, TerrainId};

/// The settings that tools share, and that last when another tool is chosen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub brush: Brush,
    pub mix: Mix,
    pub guard: Guard,
    pub symmetry: Symmetry,
    /// How much thinner a line or a curve starts than it ends, from 0 to 1.
    pub taper: f64,
    /// The length in screen points of a string that the pointer pulls the brush by.
    pub steadiness: f64,
    /// The brush size for areas while a river or road is chosen, and for those lines otherwise.
    other_size: Option<u32>,
    draws_lines: bool,
    terrain: TerrainId,
    previous_terrain: TerrainId,
}

impl Options {
    /// Only those that do not depend on a landscape.
    pub(super) fn portable(&self) -> Self {
        Self {
            brush: self.area_brush(),
            taper: self.taper,
            steadiness: self.steadiness,
            ..Self::default()
        }
    }

    /// The chosen terrain, or the first if that one is gone.
    #[must_use]
    pub fn terrain(&self, description: &Description) -> TerrainId {
        description
            .terrain(self.terrain)
            .unwrap_or(description.background())
            .id
    }

    pub fn choose(&mut self, id: TerrainId) {
        if id != self.terrain {
            self.previous_terrain = std::mem::replace(&mut self.terrain, id);
        }
    }

    pub fn swap_terrains(&mut self) {
        self.choose(self.previous_terrain);
    }

    /// Rivers and roads have a brush size of their own, since nobody draws them as wide as a range.
    /// The mix brush starts with the two terrains that were chosen last.
    pub(super) fn suit_brush(&mut self, is_mixing: bool, description: &Description) {
        if is_mixing && self.mix.weights.is_empty() {
            let others = description
                .terrains
                .iter()
                .map(|terrain| terrain.id)
                .filter(|id| *id != self.terrain(description));
            self.mix.weights = [self.terrain(description)]
                .into_iter()
                .chain(others.min_by_key(|id| *id != self.previous_terrain))
                .map(|id| (id, 1.0))
                .collect();
        }
        let chosen = description
            .terrain(self.terrain(description))
            .filter(|_| !is_mixing);
        let draws_lines = chosen.is_some_and(Terrain::is_drawn_as_line);
        if std::mem::replace(&mut self.draws_lines, draws_lines) != draws_lines {
            self.brush.size_px = self
                .other_size
                .replace(self.brush.size_px)
                .unwrap_or(Brush::LINE_PX);
        }
    }

    /// Keeps the brush for areas as large a share of the map, when the longer side changes.
    pub fn fit_brush(&mut self, [old_px, new_px]: [u32; 2]) {
        if old_px != new_px {
            let set_aside = self.other_size.as_mut().filter(|_| self.draws_lines);
            let size_px = set_aside.unwrap_or(&mut self.brush.size_px);
            let scaled = f64::from(*size_px) * f64::from(new_px) / f64::from(old_px.max(1));
            *size_px = (scaled.round() as u32).min(new_px / 4).max(1);
        }
    }

    /// The brush as it is for all but rivers and roads.
    #[must_use]
    pub fn area_brush(&self) -> Brush {
        let set_aside = self.other_size.filter(|_| self.draws_lines);
        Brush {
            size_px: set_aside.unwrap_or(self.brush.size_px),
            ..self.brush
        }
    }

    pub(super) fn paint_context<'a>(&self, found: &'a Landscape, start: Point) -> PaintContext<'a> {
        PaintContext {
            found,
            start: start.pixel(),
            guard: self.guard,
            symmetry: self.symmetry,
        }
    }

    /// Paints a shape on `base`, in place of the one that was painted a moment ago.
    pub(super) fn lay(
        &self,
        editor: &mut Editor,
        label: &str,
        base: &Landscape,
        start: Point,
        stencil: &Stencil,
    ) {
        let (paint_context, id) = (
            self.paint_context(base, start),
            self.terrain(&base.description),
        );
        editor.redo_on(label, base, |landscape| {
            paint_context.paint(stencil, &mut landscape.map, id);
        });
    }
}
