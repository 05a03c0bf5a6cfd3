//! The curve tool. Each click adds a point and lays the whole curve anew, and is one step of undo.

use super::stages::Stages;
use super::{Toolbox, redo_on};
use crate::editing::{Editor, Point, curve};
use crate::model::{Landscape, TerrainId};

#[derive(Debug)]
pub struct Curve {
    /// Without any of it.
    base: Landscape,
    terrain: TerrainId,
    /// Its points after each click.
    stages: Stages<Vec<Point>>,
    grip: Option<Grip>,
}

/// The point that is being dragged.
#[derive(Debug)]
struct Grip {
    points: Vec<Point>,
    index: usize,
    /// Where it was, if it was there before the button went down.
    origin: Option<Point>,
    has_moved: bool,
}

impl Curve {
    pub fn points(&self, landscape: &Landscape) -> Option<&[Point]> {
        let laid = || self.stages.at(landscape).map(Vec::as_slice);
        self.grip
            .as_ref()
            .map(|grip| &grip.points[..])
            .or_else(laid)
    }
}

impl Toolbox {
    /// In screen points.
    const GRAB_RADIUS: f64 = 7.0;

    pub fn end_curve(&mut self) {
        if self.gesture.is_none() {
            self.curve = None;
        }
    }

    /// All that a curve depends on besides its points.
    #[must_use]
    pub fn curve_options(&self) -> impl PartialEq + use<> {
        (self.brush, self.taper, self.guard, self.symmetry)
    }

    /// Lays the curve again, after its options have changed.
    pub fn refresh_curve(&mut self, editor: &mut Editor) {
        let Some(curve) = self.curve.as_ref().filter(|_| self.gesture.is_none()) else {
            return;
        };
        if let Some(points) = curve
            .stages
            .at(editor.landscape())
            .filter(|_| curve.terrain == self.terrain(&curve.base.description))
            .cloned()
        {
            self.lay_curve(editor, &curve.base, &points);
            if let Some(curve) = &mut self.curve {
                curve.stages.push(points, editor.landscape());
            }
        }
    }

    /// Takes all of the curve that is being laid off the map again.
    pub(super) fn drop_curve(&mut self, editor: &mut Editor) {
        if let Some(curve) = self
            .curve
            .take()
            .filter(|curve| curve.stages.at(editor.landscape()).is_some())
        {
            redo_on(editor, "Cancel the curve", &curve.base, |_| ());
            editor.end_gesture();
        }
    }

    pub(super) fn start_curving(&mut self, found: &Landscape, at: Point) {
        let (terrain, grab_px) = (self.terrain(&found.description), self.grab_px());
        let going_on = self
            .curve
            .take()
            .filter(|curve| curve.terrain == terrain && curve.stages.at(found).is_some());
        let mut curve = going_on.unwrap_or_else(|| Curve {
            base: found.clone(),
            terrain,
            stages: Stages::new(),
            grip: None,
        });
        let mut points = curve.stages.at(found).cloned().unwrap_or_default();
        let near = points
            .iter()
            .rposition(|point| point.distance(at) <= grab_px);
        points.extend(near.is_none().then_some(at));
        curve.grip = Some(Grip {
            index: near.unwrap_or(points.len() - 1),
            origin: near.map(|index| points[index]),
            points,
            has_moved: false,
        });
        self.curve = Some(curve);
    }

    pub(super) fn bend_curve(&mut self, editor: &mut Editor, to: Point) {
        let grab_px = self.grab_px();
        let Some(grip) = self.curve.as_mut().and_then(|curve| curve.grip.as_mut()) else {
            return;
        };
        let has_left = grip.points[grip.index].distance(to) > grab_px;
        grip.has_moved |= has_left;
        if grip.points.len() == 1 && grip.origin.is_none() && has_left {
            // A first drag draws the first stretch.
            grip.points.push(to);
            grip.index = 1;
        } else if grip.has_moved {
            grip.points[grip.index] = to;
        }
        if let Some(Curve {
            base,
            grip: Some(grip),
            ..
        }) = &self.curve
        {
            self.lay_curve(editor, base, &grip.points);
        }
    }

    /// A click on its last point ends it, and so a double click does.
    pub(super) fn stop_curving(&mut self, landscape: &Landscape) {
        let Some((grip, curve)) = self
            .curve
            .as_mut()
            .and_then(|curve| Some((curve.grip.take()?, curve)))
        else {
            return;
        };
        if grip.origin.is_some() && !grip.has_moved && grip.index + 1 == grip.points.len() {
            self.curve = None;
        } else {
            curve.stages.push(grip.points, landscape);
        }
    }

    fn grab_px(&self) -> f64 {
        (Self::GRAB_RADIUS * self.px_per_point).max(0.5)
    }

    fn lay_curve(&self, editor: &mut Editor, base: &Landscape, points: &[Point]) {
        self.lay(
            editor,
            "Curve",
            base,
            points[0],
            &curve::stencil(points, self.brush, self.taper, base.map.bounds()),
        );
    }
}
