//! Each click adds a point and lays the whole curve again, as one step of undo. A road or a river
//! becomes a path, which stays editable. Any other terrain is painted.

use super::line::TAPER;
use crate::editing::toolbox::checkpoints::Checkpoints;
use crate::editing::toolbox::focus::Focus;
use crate::editing::toolbox::guides::Guides;
use crate::editing::toolbox::options::Options;
use crate::editing::toolbox::path_grip::{self, PathGrip};
use crate::editing::toolbox::spec::{Context, Control, Family, Spec, State, chosen_terrain};
use crate::editing::{Editor, curve, places};
use crate::model::{Landscape, Point, Terrain, TerrainId};

pub const SPEC: Spec = Spec {
    label: "Curve",
    help: "Lays a smooth line through the points that you click. A road or a river stays editable: click it again.",
    hint: "Click point after point, and drag any to move it. Enter ends the curve. Click a road or a river to edit it.",
    key: "C",
    family: Family::Paint,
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
    start: || Box::new(CurveTool::default()),
};

#[derive(Debug, Default)]
struct CurveTool {
    drawn: Option<Curve>,
    edited: Option<PathGrip>,
}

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

impl State for CurveTool {
    fn press(&mut self, context: &mut Context) {
        let (before, terrain) = (context.before, context.terrain());
        self.drawn
            .take_if(|curve| curve.terrain != terrain || curve.checkpoints.at(before).is_none());
        self.edited = self
            .drawn
            .is_none()
            .then(|| PathGrip::press(context))
            .flatten();
        if self.edited.is_some() {
            return;
        }
        let curve = self.drawn.get_or_insert_with(|| Curve {
            base: before.clone(),
            terrain,
            checkpoints: Checkpoints::new(),
            grip: None,
        });
        let mut points = curve.checkpoints.at(before).cloned().unwrap_or_default();
        let near = points
            .iter()
            .rposition(|point| point.distance(context.start) <= context.grab_px());
        points.extend(near.is_none().then(|| curve.place(context, context.start)));
        curve.grip = Some(Grip {
            index: near.unwrap_or(points.len() - 1),
            points,
            is_new: near.is_none(),
            has_moved: false,
        });
    }

    fn drag(&mut self, context: &mut Context, to: Point) {
        if let Some(grip) = &mut self.edited {
            return grip.drag(context, to);
        }
        let Some(curve) = &mut self.drawn else { return };
        let Some(mut grip) = curve.grip.take() else {
            return;
        };
        let has_left = context.start.distance(to) > context.grab_px();
        grip.has_moved |= has_left;
        if grip.points.len() == 1 && grip.is_new && has_left {
            // Dragging from the first point draws the first segment.
            grip.points.push(curve.place(context, to));
            grip.index = 1;
        } else if grip.has_moved {
            grip.points[grip.index] = curve.place(context, to);
        }
        *context.complaint = curve
            .lay(context.editor, context.options, &grip.points, false)
            .err();
        curve.grip = Some(grip);
    }

    /// A click on the last point ends the curve, and so does a double click. One on a path's first point closes it.
    fn release(&mut self, context: &mut Context) {
        self.edited = None;
        let Some(curve) = &mut self.drawn else { return };
        let Some(grip) = curve.grip.take() else {
            return;
        };
        let is_click = !grip.is_new && !grip.has_moved;
        if is_click && grip.index == 0 && grip.points.len() > 2 && curve.is_path() {
            *context.complaint = curve
                .lay(context.editor, context.options, &grip.points, true)
                .err();
            self.drawn = None;
        } else if is_click && grip.index + 1 == grip.points.len() {
            self.drawn = None;
        } else {
            curve
                .checkpoints
                .push(grip.points, context.editor.landscape());
        }
    }

    fn cancel(&mut self, editor: &mut Editor) {
        if let Some(curve) = self
            .drawn
            .take_if(|curve| curve.checkpoints.at(editor.landscape()).is_some())
        {
            editor.edit_from("Cancel the curve", &curve.base, |_| ());
            editor.end_gesture();
        }
    }

    fn finish(&mut self) {
        self.drawn = None;
    }

    fn refresh(&mut self, editor: &mut Editor, options: &mut Options) {
        if let Some(curve) = &mut self.drawn
            && curve.terrain == options.terrain(&curve.base.description)
            && let Some(points) = curve.checkpoints.at(editor.landscape()).cloned()
            && curve.lay(editor, options, &points, false).is_ok()
        {
            curve.checkpoints.push(points, editor.landscape());
        }
    }

    fn guides(
        &self,
        guides: &mut Guides,
        landscape: &Landscape,
        options: &Options,
        pointer: Option<Point>,
    ) {
        path_grip::guides(guides, &landscape.description, options.focus);
        let Some(curve) = &self.drawn else { return };
        let dragged = curve.grip.as_ref().map(|grip| &grip.points);
        if let Some(points) = dragged.or_else(|| curve.checkpoints.at(landscape)) {
            guides.handles.clone_from(points);
            if let (Some(last), Some(pointer)) = (points.last(), pointer) {
                guides.lines.push(vec![*last, pointer]);
            }
        }
    }
}

impl Curve {
    fn is_path(&self) -> bool {
        self.base
            .description
            .terrain(self.terrain)
            .is_some_and(Terrain::is_drawn_as_line)
    }

    fn place(&self, context: &Context, at: Point) -> Point {
        if self.is_path() {
            path_grip::joined(context, &self.base.description, at)
        } else {
            context.snap(at)
        }
    }

    /// The error says which list would be too long.
    fn lay(
        &self,
        editor: &mut Editor,
        options: &mut Options,
        points: &[Point],
        is_closed: bool,
    ) -> Result<(), String> {
        let base = &self.base;
        options.focus = Focus::Nothing;
        if !self.is_path() {
            let taper = options.get(&TAPER) / 100.0;
            let stencil = curve::stencil(points, options.brush, taper, base.map.bounds());
            options.paint_shape(editor, "Curve", base, points[0], &stencil);
        } else if points.len() > 1 {
            let mut laid = base.clone();
            for &mirror in options.symmetry.mirrors() {
                let points: Vec<_> = points
                    .iter()
                    .map(|at| at.mirrored(mirror, base.size()).tidied())
                    .collect();
                let mut path = places::new_path(&base.description, self.terrain, &points);
                path.is_closed = is_closed;
                places::add_path(laid.description_mut(), path);
            }
            laid.description.check_lists()?;
            editor.edit_from("Curve", &laid, |_| ());
            options.focus = Focus::Path(base.description.paths.len(), None);
        }
        Ok(())
    }
}
