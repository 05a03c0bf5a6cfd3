use std::collections::BTreeMap;

use super::focus::Focus;
use super::setting::Setting;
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
    pub is_beneath_covers: bool,
    pub stops_at_tracing: bool,
    pub focus: Focus,
    /// The height that ground is flattened to. With none, it is that of the ground where the tool starts.
    pub level_m: Option<f64>,
    /// The values that have been given to [`Setting`]s, by name.
    numbers: BTreeMap<&'static str, f64>,
    /// The inactive brush size: for areas while a river or road is chosen, and otherwise for lines.
    other_size: Option<u32>,
    draws_lines: bool,
    terrain: TerrainId,
    previous_terrain: TerrainId,
}

impl Options {
    /// A copy with only the options that do not depend on a landscape.
    pub(super) fn portable(&self) -> Self {
        Self {
            brush: self.area_brush(),
            numbers: self.numbers.clone(),
            ..Self::default()
        }
    }

    pub fn get(&self, setting: &Setting) -> f64 {
        *self.numbers.get(setting.name).unwrap_or(&setting.default)
    }

    pub fn set(&mut self, setting: &Setting, value: f64) {
        self.numbers.insert(setting.name, value);
    }

    /// The chosen terrain, or the first if that one is gone.
    pub fn terrain(&self, description: &Description) -> TerrainId {
        let chosen = description.terrain(self.terrain);
        chosen.unwrap_or(description.background()).id
    }

    pub fn choose(&mut self, id: TerrainId) {
        if id != self.terrain {
            if let Focus::Path(..) = self.focus {
                self.focus = Focus::Nothing;
            }
            self.previous_terrain = std::mem::replace(&mut self.terrain, id);
        }
    }

    pub fn swap_terrains(&mut self) {
        self.choose(self.previous_terrain);
    }

    /// Switches between the brush sizes for areas and for rivers and roads, which are far narrower.
    /// An empty mix starts with the two terrains that were chosen last.
    pub(super) fn suit_brush(
        &mut self,
        [is_mixing, is_painting]: [bool; 2],
        description: &Description,
    ) {
        let id = self.terrain(description);
        if is_mixing && self.mix.weights.is_empty() {
            let ids = description.terrains.iter().map(|terrain| terrain.id);
            let others = ids.filter(|other| *other != id);
            let second = others.min_by_key(|other| *other != self.previous_terrain);
            self.mix.weights = [id].into_iter().chain(second).map(|id| (id, 1.0)).collect();
        }
        let chosen = description
            .terrain(id)
            .filter(|_| is_painting && !is_mixing);
        let draws_lines = chosen.is_some_and(Terrain::is_drawn_as_line);
        if std::mem::replace(&mut self.draws_lines, draws_lines) != draws_lines {
            let other_size = self.other_size.replace(self.brush.size_px);
            // In a small world, it is still wide enough to drive on.
            let line_px = ((5.0 / description.cell_size_m) as u32).clamp(Brush::LINE_PX, 48);
            self.brush.size_px = other_size.unwrap_or(line_px);
        }
    }

    /// Scales the area brush with the map, when its longer side changes.
    pub fn fit_brush(&mut self, [old_px, new_px]: [u32; 2]) {
        if old_px != new_px {
            let set_aside = self.other_size.as_mut().filter(|_| self.draws_lines);
            let size_px = set_aside.unwrap_or(&mut self.brush.size_px);
            let scaled = f64::from(*size_px) * f64::from(new_px) / f64::from(old_px.max(1));
            *size_px = (scaled.round() as u32).min(new_px / 4).max(1);
        }
    }

    /// The brush as it is for all but rivers and roads.
    pub fn area_brush(&self) -> Brush {
        let set_aside = self.other_size.filter(|_| self.draws_lines);
        Brush {
            size_px: set_aside.unwrap_or(self.brush.size_px),
            ..self.brush
        }
    }

    pub(super) fn paint_context<'a>(
        &self,
        before: &'a Landscape,
        start: Point,
    ) -> PaintContext<'a> {
        PaintContext {
            before,
            start: start.pixel(),
            guard: self.guard,
            symmetry: self.symmetry,
            is_beneath_covers: self.is_beneath_covers,
            stops_at_tracing: self.stops_at_tracing,
        }
    }

    /// Paints a shape on `base`, replacing the one that this gesture painted before.
    pub(super) fn paint_shape(
        &self,
        editor: &mut Editor,
        label: &str,
        base: &Landscape,
        start: Point,
        stencil: &Stencil,
    ) {
        let paint_context = self.paint_context(base, start);
        let id = self.terrain(&base.description);
        editor.edit_from(label, base, |landscape| {
            paint_context.paint(stencil, landscape, id);
        });
    }
}
