//! Selecting a path, and moving and adding its points. The Curve and Route tools share this.

use super::focus::Focus;
use super::guides::Guides;
use super::spec::Context;
use crate::editing::places;
use crate::foundation::curve::to_hundredths;
use crate::model::{Description, PathPoint, Point};

/// A press on a path.
#[derive(Debug)]
pub enum PathGrip {
    /// It only selected the path.
    Selected,
    Point {
        path: usize,
        index: usize,
        /// The point to insert at `index`, if it is a new one.
        new: Option<Box<PathPoint>>,
        has_moved: bool,
    },
}

impl PathGrip {
    /// `None` if the press is not for an existing path.
    pub fn press(context: &mut Context) -> Option<Self> {
        let (description, at, grab_px) = (
            &context.before.description,
            context.start,
            context.grab_px(),
        );
        let grip = |path, index, new: Option<PathPoint>| Self::Point {
            path,
            index,
            new: new.map(Box::new),
            has_moved: false,
        };
        let focus = context.options.focus.within(description);
        if let Focus::Path(index, chosen) = focus {
            let points = &description.paths[index].points;
            let apart = |point: &usize| points[*point].at.distance(at);
            let nearest = (0..points.len()).min_by(|a, b| apart(a).total_cmp(&apart(b)));
            if context.is_shifted {
                let is_open = !description.paths[index].is_closed;
                let end =
                    chosen.filter(|point| is_open && [0, points.len() - 1].contains(point))?;
                return Some(grip(
                    index,
                    if end == 0 { 0 } else { points.len() },
                    Some(context.snap(at).tidied().into()),
                ));
            } else if let Some(point) = nearest.filter(|point| apart(point) <= grab_px) {
                return Some(grip(index, point, None));
            }
        }
        let (index, on) =
            places::path_at(description, at, grab_px).filter(|_| !context.is_shifted)?;
        if matches!(focus, Focus::Path(chosen, _) if chosen == index) {
            // The new point keeps what its span had there, so that adding it changes little.
            let [from, to] = description.paths[index].ends_of(on.span);
            let between = |a: f64, b: f64| to_hundredths(a + (b - a) * on.share);
            let point = PathPoint {
                height_m: from.height_m.zip(to.height_m).map(|(a, b)| between(a, b)),
                width_m: from
                    .width_m
                    .zip(to.width_m)
                    .map(|(a, b)| between(a, b).max(0.01)),
                bank_degrees: between(from.bank_degrees, to.bank_degrees),
                ..on.at.tidied().into()
            };
            return Some(grip(index, on.span + 1, Some(point)));
        }
        context.options.choose(description.paths[index].terrain);
        context.options.focus = Focus::Path(index, None);
        Some(Self::Selected)
    }

    pub fn drag(&mut self, context: &mut Context, to: Point) {
        let Self::Point {
            path,
            index,
            new,
            has_moved,
        } = self
        else {
            return;
        };
        *has_moved |= context.start.distance(to) > 0.5 * context.grab_px();
        context.options.focus = Focus::Path(*path, Some(*index));
        let moved = has_moved.then(|| context.snap(to).tidied());
        if moved.is_some() || new.is_some() {
            context.describe(
                if new.is_some() {
                    "Add point"
                } else {
                    "Move point"
                },
                |description| {
                    let points = &mut description.paths_mut()[*path].points;
                    if let Some(new) = new {
                        points.insert(*index, (**new).clone());
                    }
                    points[*index].at = moved.unwrap_or(points[*index].at);
                },
            );
        }
    }
}

/// A point for a new path: on the middle of any path that it is near, so that the two meet.
pub fn joined(context: &Context, description: &Description, at: Point) -> Point {
    places::path_at(description, at, context.grab_px())
        .map_or_else(|| context.snap(at), |(_, on)| on.at)
}

/// The selected path's line and handles.
pub fn guides(guides: &mut Guides, description: &Description, focus: Focus) {
    if let Focus::Path(index, point) = focus.within(description) {
        let path = &description.paths[index];
        guides
            .lines
            .push(path.curve(16.0).iter().map(|on| on.at).collect());
        guides
            .handles
            .extend(path.points.iter().map(|point| point.at));
        guides.chosen = point.map(|point| path.points[point].at);
    }
}
