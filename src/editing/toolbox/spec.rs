//! What a tool's file declares: a [`Spec`] for the window, and a [`State`] that follows the pointer.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use super::guides::{Guides, Readout};
use super::options::Options;
use super::setting::Setting;
use crate::editing::Editor;
use crate::editing::paint_context::PaintContext;
use crate::editing::stencil::Stencil;
use crate::foundation::Region;
use crate::model::{Description, Landscape, Point, Sounding, Survey, TerrainId};

pub struct Spec {
    pub label: &'static str,
    /// For its tooltip.
    pub help: &'static str,
    /// For the status bar, while it is chosen.
    pub hint: &'static str,
    /// Empty if it has none.
    pub key: &'static str,
    pub family: Family,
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

/// Tools of a family share a panel. All but [`Family::Paint`] also share one button of the tool strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Paint,
    Sculpt,
    Object,
}

/// A control of the options bar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Brush,
    /// The brush's size alone. It is round.
    Size,
    /// A number in the tool's panel, and not in the bar.
    Slider(&'static Setting),
    /// [`Options::level_m`], in the tool's panel.
    Level,
    Mix,
    Number(&'static Setting),
    Symmetry,
    Guard,
    /// Shown only while there is a tracing.
    StopAtTracing,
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
    fn refresh(&mut self, _: &mut Editor, _: &mut Options) {}

    /// Adds what the views draw for it. `pointer` is given only between gestures.
    fn guides(&self, _: &mut Guides, _: &Landscape, _: &Options, _pointer: Option<Point>) {}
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
    /// Whether Ctrl or Alt was held, for a tool with which that does not pick a terrain.
    pub is_inverted: bool,
    pub aids: &'a Aids,
    pub readout: &'a mut Option<Readout>,
    /// Why the tool could not do what was asked.
    pub complaint: &'a mut Option<String>,
}

/// What the window knows that tools need.
#[derive(Debug, Default)]
pub struct Aids {
    /// Map pixels for each screen point, in the view that is being worked in.
    pub px_per_point: f64,
    /// A pen's pressure, from 0 to 1.
    pub pressure: Option<f64>,
    /// The spacing of the grid that points snap to.
    pub grid_px: Option<f64>,
    pub survey: Option<Arc<dyn Survey>>,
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

    /// A press within this many map pixels of a handle grabs it.
    pub fn grab_px(&self) -> f64 {
        (7.0 * self.aids.px_per_point).max(0.5)
    }

    /// The nearest point of the grid, if there is one.
    pub fn snap(&self, at: Point) -> Point {
        let snap = |px: f64| {
            self.aids
                .grid_px
                .map_or(px, |grid_px| (px / grid_px).round() * grid_px)
        };
        Point::new(snap(at.x), snap(at.y))
    }

    /// The land at a point, as it was before the gesture.
    pub fn sounding(&self, at: Point) -> Option<Sounding> {
        Some(self.aids.survey.as_ref()?.sounding(self.before, at))
    }

    /// Changes the description that the gesture began with, unless that would make a list too long.
    pub fn describe(&mut self, label: &str, change: impl FnOnce(&mut Description)) {
        let mut description = Description::clone(&self.before.description);
        change(&mut description);
        match description.check_lists() {
            Ok(()) => self.editor.edit(label, |landscape| {
                landscape.description = description.into();
            }),
            Err(reason) => *self.complaint = Some(reason),
        }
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
    pub fn area_to(&mut self, to: Point) -> Region {
        let ((x, y), (far_x, far_y)) = (self.snap(self.start).pixel(), self.snap(to).pixel());
        let mut reach = [far_x - x, far_y - y];
        if self.is_shifted {
            reach = reach
                .map(|along| reach[0].abs().max(reach[1].abs()) * if along < 0 { -1 } else { 1 });
        }
        *self.readout = Some(Readout::SizePx(reach.map(|px| f64::from(px.abs()))));
        Region::square(x, y, 1).union(Region::square(x + reach[0], y + reach[1], 1))
    }
}
