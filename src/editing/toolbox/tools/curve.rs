//! Each click adds a point and paints the whole curve again, as one step of undo.

use super::line::TAPER;
use crate::editing::toolbox::checkpoints::Checkpoints;
use crate::editing::toolbox::guides::Guides;
use crate::editing::toolbox::options::Options;
use crate::editing::toolbox::spec::{Context, Control, Spec, State, chosen_terrain};
use crate::editing::{Editor, curve};
use crate::model::{Landscape, Point, TerrainId};

pub const SPEC: Spec = Spec {
    label: "Curve",
    help: "Lays a smooth line through the points that you click, for rivers and roads. It can taper.",
    hint: "Click point after point, and drag any to move it. Enter or a double click ends the curve.",
    key: "C",
    icon: include_str!("../../../../assets/icons/curve.svg"),
    starts_group: false,
    verb: "Paint",
    subject: chosen_terrain,
    controls: &[
        Control::Brush,
        Control::Number(&TAPER),
        Control::Symmetry,
        Control::Guard,
    ],
    start: || Box::new(None::<Curve>),
};

/// A press within this many screen points of a control point grabs it.
const GRAB_RADIUS: f64 = 7.0;

#[derive(Debug)]
struct Curve {
    /// The landscape without the curve.
    base: Landscape,
    terrain: TerrainId,
    /// Its points after each click.
    checkpoints: Checkpoints<Vec<Point>>,
    grip: Option<Grip>,
}

/// The point that is being dragged.
#[derive(Debug)]
struct Grip {
    points: Vec<Point>,
    index: usize,
    is_new: bool,
    has_moved: bool,
}

impl State for Option<Curve> {
    fn press(&mut self, context: &mut Context) {
        let (before, terrain) = (context.before, context.terrain());
        self.take_if(|curve| curve.terrain != terrain || curve.checkpoints.at(before).is_none());
        let curve = self.get_or_insert_with(|| Curve {
            base: before.clone(),
            terrain,
            checkpoints: Checkpoints::new(),
            grip: None,
        });
        let mut points = curve.checkpoints.at(before).cloned().unwrap_or_default();
        let near = points
            .iter()
            .rposition(|point| point.distance(context.start) <= grab_px(context));
        points.extend(near.is_none().then_some(context.start));
        curve.grip = Some(Grip {
            index: near.unwrap_or(points.len() - 1),
            points,
            is_new: near.is_none(),
            has_moved: false,
        });
    }

    fn drag(&mut self, context: &mut Context, to: Point) {
        let Some(curve) = self else { return };
        let Some(grip) = &mut curve.grip else { return };
        let has_left = grip.points[grip.index].distance(to) > grab_px(context);
        grip.has_moved |= has_left;
        if grip.points.len() == 1 && grip.is_new && has_left {
            // Dragging from the first point draws the first segment.
            grip.points.push(to);
            grip.index = 1;
        } else if grip.has_moved {
            grip.points[grip.index] = to;
        }
        repaint(context.editor, context.options, &curve.base, &grip.points);
    }

    /// A click on the last point ends the curve, and so does a double click.
    fn release(&mut self, context: &mut Context) {
        let Some(curve) = self else { return };
        let Some(grip) = curve.grip.take() else {
            return;
        };
        if !grip.is_new && !grip.has_moved && grip.index + 1 == grip.points.len() {
            *self = None;
        } else {
            curve
                .checkpoints
                .push(grip.points, context.editor.landscape());
        }
    }

    fn cancel(&mut self, editor: &mut Editor) {
        if let Some(curve) =
            self.take_if(|curve| curve.checkpoints.at(editor.landscape()).is_some())
        {
            editor.edit_from("Cancel the curve", &curve.base, |_| ());
            editor.end_gesture();
        }
    }

    fn finish(&mut self) {
        *self = None;
    }

    fn refresh(&mut self, editor: &mut Editor, options: &Options) {
        if let Some(curve) = self
            && curve.terrain == options.terrain(&curve.base.description)
            && let Some(points) = curve.checkpoints.at(editor.landscape()).cloned()
        {
            repaint(editor, options, &curve.base, &points);
            curve.checkpoints.push(points, editor.landscape());
        }
    }

    fn guides(&self, guides: &mut Guides, landscape: &Landscape, pointer: Option<Point>) {
        let Some(curve) = self else { return };
        let dragged = curve.grip.as_ref().map(|grip| &grip.points);
        if let Some(points) = dragged.or_else(|| curve.checkpoints.at(landscape)) {
            guides.handles.extend(points);
            if let (Some(last), Some(pointer)) = (points.last(), pointer) {
                guides.lines.push(vec![*last, pointer]);
            }
        }
    }
}

fn grab_px(context: &Context) -> f64 {
    (GRAB_RADIUS * context.px_per_point).max(0.5)
}

fn repaint(editor: &mut Editor, options: &Options, base: &Landscape, points: &[Point]) {
    let taper = options.get(&TAPER) / 100.0;
    let stencil = curve::stencil(points, options.brush, taper, base.map.bounds());
    options.paint_shape(editor, "Curve", base, points[0], &stencil);
}
