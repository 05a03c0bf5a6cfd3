//! What a tool's file declares: a [`Spec`] for the window, and a [`State`] that follows the pointer.

use std::any::Any;
use std::fmt::Debug;

use super::guides::Guides;
use super::options::Options;
use super::setting::Setting;
use crate::editing::Editor;
use crate::editing::paint_context::PaintContext;
use crate::editing::stencil::Stencil;
use crate::foundation::Region;
use crate::model::{Description, Landscape, Point, TerrainId};

pub struct Spec {
    pub label: &'static str,
    /// For its tooltip.
    pub help: &'static str,
    /// For the status bar, while it is chosen.
    pub hint: &'static str,
    pub key: &'static str,
    /// An SVG picture, drawn in white.
    pub icon: &'static str,
    /// Whether the tool strip has a separator before it.
    pub starts_group: bool,
    /// The options bar opens with these words, and then the terrain that `subject` gives.
    pub verb: &'static str,
    pub subject: fn(&Options, &Description) -> Option<TerrainId>,
    /// The options that it uses. With [`Control::Brush`], its cursor is the brush's outline.
    pub controls: &'static [Control],
    pub(super) start: fn() -> Box<dyn State>,
}

/// A control of the options bar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Brush,
    Mix,
    Number(&'static Setting),
    Symmetry,
    Guard,
}

/// The usual [`Spec::subject`].
#[expect(clippy::unnecessary_wraps, reason = "it has the field's signature")]
pub fn chosen_terrain(options: &Options, description: &Description) -> Option<TerrainId> {
    Some(options.terrain(description))
}

/// What a tool does with the pointer, and what it remembers while it is chosen.
pub trait State: Any + Debug {
    /// The button went down. A drag to the same point follows.
    fn press(&mut self, _: &mut Context) {}

    fn drag(&mut self, _: &mut Context, _to: Point) {}

    fn release(&mut self, _: &mut Context) {}

    /// Esc was pressed. Any gesture has been taken back, and the state is dropped next.
    fn cancel(&mut self, _: &mut Editor) {}

    /// Enter was pressed, between gestures.
    fn finish(&mut self) {}

    /// The options changed, between gestures.
    fn refresh(&mut self, _: &mut Editor, _: &Options) {}

    /// Adds what the views draw for it. `pointer` is given only between gestures.
    fn guides(&self, _: &mut Guides, _: &Landscape, _pointer: Option<Point>) {}
}

/// What a tool works with during a gesture.
pub struct Context<'a> {
    pub editor: &'a mut Editor,
    pub options: &'a mut Options,
    /// The landscape at the start of the gesture.
    pub before: &'a Landscape,
    pub start: Point,
    /// The last point of the freehand stroke, or `None` if a new one starts.
    pub stroke_end: Option<Point>,
    pub is_shifted: bool,
    /// Map pixels for each screen point, in the view that is being worked in.
    pub px_per_point: f64,
}

impl<'a> Context<'a> {
    pub fn terrain(&self) -> TerrainId {
        self.options.terrain(&self.before.description)
    }

    pub fn bounds(&self) -> Region {
        self.before.map.bounds()
    }

    pub fn paint_context(&self) -> PaintContext<'a> {
        self.options.paint_context(self.before, self.start)
    }

    /// The pixels that the brush passes over on its way to a point.
    pub fn sweep(&self, to: Point) -> Stencil {
        let from = self.stroke_end.unwrap_or(to);
        self.options.brush.sweep(from, to, self.bounds())
    }

    /// Paints a shape, replacing the one that this gesture painted before.
    pub fn paint_shape(&mut self, label: &str, stencil: &Stencil) {
        self.options
            .paint_shape(self.editor, label, self.before, self.start, stencil);
    }

    /// The rectangle whose opposite corners are the gesture's start and `to`. Shift makes it a square.
    pub fn area_to(&self, to: Point) -> Region {
        let ((x, y), (far_x, far_y)) = (self.start.pixel(), to.pixel());
        let mut reach = [far_x - x, far_y - y];
        if self.is_shifted {
            reach = reach
                .map(|along| reach[0].abs().max(reach[1].abs()) * if along < 0 { -1 } else { 1 });
        }
        Region::square(x, y, 1).union(Region::square(x + reach[0], y + reach[1], 1))
    }
}
