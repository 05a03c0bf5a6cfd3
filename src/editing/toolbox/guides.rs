//! What the views draw over the map for the tools.

use super::{Tool, Toolbox};
use crate::editing::{Point, Symmetry};
use crate::model::Landscape;

#[derive(Default)]
pub struct Guides {
    pub lines: Vec<Vec<Point>>,
    /// Of the symmetry.
    pub axes: Vec<[Point; 2]>,
    pub handles: Vec<Point>,
}

impl Toolbox {
    /// `pointer` is where on the map the pointer is.
    #[must_use]
    pub fn guides(&self, landscape: &Landscape, pointer: Option<Point>) -> Guides {
        let mut guides = Guides::default();
        if let Some(area) = self
            .selection
            .as_ref()
            .map(|selection| selection.area(landscape))
        {
            let corners = [
                (area.left, area.top),
                (area.right, area.top),
                (area.right, area.bottom),
                (area.left, area.bottom),
                (area.left, area.top),
            ];
            guides.lines.push(
                corners
                    .map(|(x, y)| Point::new(f64::from(x) - 0.5, f64::from(y) - 0.5))
                    .into(),
            );
        }
        if let Some(ruler) = self.ruler {
            guides.lines.push(ruler.into());
            guides.handles.extend(ruler);
        }
        if let Some(points) = self
            .curve
            .as_ref()
            .and_then(|curve| curve.points(landscape))
        {
            guides.handles.extend(points);
            guides.lines.extend(
                points
                    .last()
                    .zip(pointer)
                    .filter(|_| !self.is_held())
                    .map(|(last, pointer)| vec![*last, pointer]),
            );
        }
        match &self.gesture {
            Some(gesture) if gesture.tool == Tool::Lasso => guides
                .lines
                .push([&gesture.trail[..], &gesture.trail[..1]].concat()),
            // The string that the brush is pulled by.
            Some(gesture) if gesture.tool.is_freehand() && self.steadiness > 0.0 => {
                guides.lines.extend(
                    self.stroke_end
                        .zip(pointer)
                        .map(|(tip, pointer)| vec![tip, pointer]),
                );
            }
            _ => {}
        }
        let [east, south] = landscape.size().extent_m(1.0);
        if self.tool.changes_the_map() {
            let (upright, level) = (
                [Point::new(east / 2.0, 0.0), Point::new(east / 2.0, south)],
                [Point::new(0.0, south / 2.0), Point::new(east, south / 2.0)],
            );
            guides.axes = match self.symmetry {
                Symmetry::None => Vec::new(),
                Symmetry::WestEast => vec![upright],
                Symmetry::NorthSouth => vec![level],
                Symmetry::Quarters => vec![upright, level],
                Symmetry::HalfTurn => [upright, level]
                    .map(|[a, b]| [a.towards(b, 0.47), a.towards(b, 0.53)])
                    .into(),
            };
        }
        guides
    }

    /// Where the brush is while the pointer is at a point.
    #[must_use]
    pub fn tip(&self, pointer: Point) -> Point {
        self.stroke_end
            .filter(|_| self.is_held() && self.tool.is_freehand())
            .unwrap_or(pointer)
    }
}
