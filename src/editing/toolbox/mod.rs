//! The chosen tool and its options, and what the pointer is doing with them.

mod curving;
mod guides;
mod selecting;
mod stages;

use self::curving::Curve;
pub use self::guides::Guides;
use self::selecting::Selection;
use super::paint_context::{Guard, Mix, PaintContext, Symmetry};
use super::selection::Clip;
use super::stencil::Stencil;
use super::{Brush, Editor, Point, curve};
use crate::foundation::Region;
use crate::model::{Description, Landscape, Terrain, TerrainId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum Tool {
    #[default]
    Brush,
    Mix,
    /// Lifts covers off the ground, and turns bare ground into the first terrain of the list.
    Eraser,
    Line,
    Curve,
    Rectangle,
    Ellipse,
    Lasso,
    Fill,
    Select,
    Picker,
    Measure,
}

impl Tool {
    pub fn uses_brush(self) -> bool {
        matches!(
            self,
            Self::Brush | Self::Mix | Self::Eraser | Self::Line | Self::Curve
        )
    }

    pub fn is_freehand(self) -> bool {
        matches!(self, Self::Brush | Self::Mix | Self::Eraser | Self::Lasso)
    }

    pub fn changes_the_map(self) -> bool {
        !matches!(self, Self::Picker | Self::Measure)
    }
}

/// How the button went down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Plain,
    /// A brush draws a line from where it ended last, a shape is regular, and a fill goes everywhere.
    Shifted,
    /// Picks a terrain, whatever the tool.
    Pick,
}

#[derive(Debug, Default)]
pub struct Toolbox {
    pub tool: Tool,
    pub brush: Brush,
    pub mix: Mix,
    pub guard: Guard,
    pub symmetry: Symmetry,
    /// How much thinner a line or a curve starts than it ends, from 0 to 1.
    pub taper: f64,
    /// The length in screen points of a string that the pointer pulls the brush by.
    pub steadiness: f64,
    /// Map pixels for each screen point, in the view that is being worked in.
    pub px_per_point: f64,
    /// The line that was measured last.
    pub ruler: Option<[Point; 2]>,
    /// The size for areas while a line is being drawn, and the other way about.
    other_size: Option<u32>,
    draws_lines: bool,
    terrain: TerrainId,
    previous_terrain: TerrainId,
    gesture: Option<Gesture>,
    stroke_end: Option<Point>,
    curve: Option<Curve>,
    selection: Option<Selection>,
    clipboard: Option<Clip>,
}

/// What is going on while the button is down.
#[derive(Debug)]
struct Gesture {
    tool: Tool,
    is_shifted: bool,
    found: Landscape,
    /// Where it began, and for a lasso all the way since.
    trail: Vec<Point>,
}

impl Toolbox {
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

    /// Rivers and roads have a brush size of their own, since nobody draws them as wide as a range.
    /// The mix brush starts with the two terrains that were chosen last.
    pub fn suit_brush(&mut self, description: &Description) {
        if self.tool == Tool::Mix && self.mix.weights.is_empty() {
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
            .filter(|_| self.tool != Tool::Mix);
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

    pub fn swap_terrains(&mut self) {
        self.choose(self.previous_terrain);
    }

    #[must_use]
    pub fn is_held(&self) -> bool {
        self.gesture.is_some()
    }

    /// Where a line would start.
    #[must_use]
    pub fn stroke_end(&self) -> Option<Point> {
        self.stroke_end
    }

    /// For another landscape: it keeps what does not depend on one.
    pub fn start_afresh(&mut self) {
        *self = Self {
            tool: self.tool,
            brush: self.area_brush(),
            taper: self.taper,
            steadiness: self.steadiness,
            clipboard: self.clipboard.take(),
            ..Self::default()
        };
    }

    /// Drops all that stands at some place on the map.
    pub fn forget_places(&mut self) {
        (self.stroke_end, self.curve, self.selection, self.ruler) = (None, None, None, None);
    }

    pub fn take_up(&mut self, tool: Tool) {
        if std::mem::replace(&mut self.tool, tool) != tool && self.gesture.is_none() {
            (self.curve, self.selection, self.ruler) = (None, None, None);
        }
    }

    pub fn press(&mut self, editor: &mut Editor, at: Point, press: Press) {
        editor.end_gesture();
        let (tool, at) = (
            if press == Press::Pick {
                Tool::Picker
            } else {
                self.tool
            },
            within_reach(at),
        );
        let gesture = Gesture {
            tool,
            is_shifted: press == Press::Shifted,
            found: editor.landscape().clone(),
            trail: vec![at],
        };
        let from = self.stroke_end.filter(|_| gesture.is_shifted);
        match tool {
            Tool::Fill => {
                let (id, paint_context) = (
                    self.terrain(&gesture.found.description),
                    self.paint_context(&gesture.found, at),
                );
                editor.edit("Fill", |landscape| {
                    paint_context.fill(landscape, id, gesture.is_shifted);
                });
            }
            Tool::Curve => self.start_curving(&gesture.found, at),
            Tool::Select => self.start_selecting(&gesture.found, at),
            _ if tool.is_freehand() => self.stroke_end = from,
            _ => {}
        }
        self.gesture = Some(gesture);
        self.reach(editor, at);
    }

    pub fn drag(&mut self, editor: &mut Editor, to: Point) {
        let (to, string_px) = (within_reach(to), self.steadiness * self.px_per_point);
        let is_pulled = string_px > 0.0
            && self
                .gesture
                .as_ref()
                .is_some_and(|gesture| gesture.tool.is_freehand());
        match self.stroke_end.filter(|_| is_pulled) {
            Some(tip) if tip.distance(to) <= string_px => {}
            Some(tip) => self.reach(editor, to.towards(tip, string_px / tip.distance(to))),
            None => self.reach(editor, to),
        }
    }

    /// Breaks the stroke, so that it goes on from wherever it is dragged to next.
    pub fn break_stroke(&mut self) {
        self.stroke_end = None;
    }

    pub fn release(&mut self, editor: &mut Editor) {
        let Some(gesture) = self.gesture.take() else {
            return;
        };
        match gesture.tool {
            Tool::Lasso => self.lay(
                editor,
                "Lasso",
                &gesture.found,
                gesture.trail[0],
                &Stencil::within(&gesture.trail, gesture.found.map.bounds()),
            ),
            Tool::Curve => self.stop_curving(editor.landscape()),
            Tool::Select => self.stop_selecting(editor.landscape()),
            _ => {}
        }
        editor.end_gesture();
    }

    /// Takes back the gesture and the curve, and ends the selection and the measuring.
    pub fn cancel(&mut self, editor: &mut Editor) {
        if self.gesture.take().is_some() {
            editor.cancel_gesture();
        }
        self.drop_curve(editor);
        self.forget_places();
    }

    /// Carries the gesture on to a point.
    fn reach(&mut self, editor: &mut Editor, to: Point) {
        let Some(mut gesture) = self.gesture.take() else {
            return;
        };
        let (found, start, bounds) = (&gesture.found, gesture.trail[0], gesture.found.map.bounds());
        match gesture.tool {
            Tool::Brush | Tool::Mix | Tool::Eraser => {
                let stencil =
                    self.brush
                        .sweep(self.stroke_end.replace(to).unwrap_or(to), to, bounds);
                let (paint_context, id) = (
                    self.paint_context(found, start),
                    self.terrain(&found.description),
                );
                match gesture.tool {
                    Tool::Mix => editor.edit("Mix", |landscape| {
                        paint_context.mix(&stencil, &mut landscape.map, &self.mix);
                    }),
                    Tool::Eraser => editor.edit("Erase", |landscape| {
                        paint_context.erase(&stencil, &mut landscape.map);
                    }),
                    _ => editor.edit("Paint", |landscape| {
                        paint_context.paint(&stencil, &mut landscape.map, id);
                    }),
                }
            }
            Tool::Line => {
                let to = if gesture.is_shifted {
                    along_an_eighth(start, to)
                } else {
                    to
                };
                self.lay(
                    editor,
                    "Line",
                    found,
                    start,
                    &curve::stencil(&[start, to], self.brush, self.taper, bounds),
                );
            }
            Tool::Rectangle => self.lay(
                editor,
                "Rectangle",
                found,
                start,
                &Stencil::rectangle(gesture.area_to(to), bounds),
            ),
            Tool::Ellipse => self.lay(
                editor,
                "Ellipse",
                found,
                start,
                &Stencil::ellipse(gesture.area_to(to), bounds),
            ),
            Tool::Lasso => {
                gesture.trail.push(to);
                self.stroke_end = Some(to);
            }
            Tool::Curve => self.bend_curve(editor, to),
            Tool::Select => self.go_on_selecting(editor, &gesture, to),
            Tool::Measure => self.ruler = Some([start, to]),
            Tool::Picker if bounds.contains(to.pixel().0, to.pixel().1) => {
                self.choose(found.map.get(to.pixel().0, to.pixel().1));
            }
            Tool::Picker | Tool::Fill => {}
        }
        self.gesture = Some(gesture);
    }

    fn paint_context<'a>(&self, found: &'a Landscape, start: Point) -> PaintContext<'a> {
        PaintContext {
            found,
            start: start.pixel(),
            guard: self.guard,
            symmetry: self.symmetry,
        }
    }

    /// Paints a shape on `base`, in place of the one that was painted a moment ago.
    fn lay(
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
        redo_on(editor, label, base, |landscape| {
            paint_context.paint(stencil, &mut landscape.map, id);
        });
    }
}

impl Gesture {
    /// The pixels from its start to a point.
    fn area_to(&self, to: Point) -> Region {
        let ((x, y), (far_x, far_y)) = (self.trail[0].pixel(), to.pixel());
        let mut reach = [far_x - x, far_y - y];
        if self.is_shifted {
            reach = reach
                .map(|along| reach[0].abs().max(reach[1].abs()) * if along < 0 { -1 } else { 1 });
        }
        Region::square(x, y, 1).union(Region::square(x + reach[0], y + reach[1], 1))
    }
}

/// Goes back to `base` and changes that, as part of the gesture called `label`.
fn redo_on(
    editor: &mut Editor,
    label: &str,
    base: &Landscape,
    change: impl FnOnce(&mut Landscape),
) {
    editor.edit(label, |landscape| {
        landscape.clone_from(base);
        change(landscape);
        landscape.settle_ground(base);
    });
}

/// A ray near the horizon can meet the ground's plane very far off.
fn within_reach(at: Point) -> Point {
    const FURTHEST_PX: f64 = 1e6;
    Point::new(
        at.x.clamp(-FURTHEST_PX, FURTHEST_PX),
        at.y.clamp(-FURTHEST_PX, FURTHEST_PX),
    )
}

/// The point as far from `from` as `to` is, in the nearest of eight directions.
fn along_an_eighth(from: Point, to: Point) -> Point {
    use std::f64::consts::FRAC_PI_4;
    let (sin, cos) =
        (((to.y - from.y).atan2(to.x - from.x) / FRAC_PI_4).round() * FRAC_PI_4).sin_cos();
    Point::new(
        from.x + cos * from.distance(to),
        from.y + sin * from.distance(to),
    )
}
