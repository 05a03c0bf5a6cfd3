//! A smooth line through some points, which can taper.

use super::Brush;
use super::stencil::Stencil;
use crate::foundation::Region;
use crate::model::Point;

/// The pixels under the curve. Its width grows from `1 - taper` times the brush's size to that
/// size.
pub fn stencil(points: &[Point], brush: Brush, taper: f64, bounds: Region) -> Stencil {
    let path = path(points, (f64::from(brush.size_px) / 6.0).max(2.0));
    let length: f64 = path.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let mut travelled = 0.0;
    let sweep = |pair: &[Point]| {
        travelled += pair[0].distance(pair[1]);
        let share = if length > 0.0 {
            1.0 - taper * (1.0 - travelled / length)
        } else {
            1.0
        };
        let size_px = (f64::from(brush.size_px) * share).round().max(1.0) as u32;
        Brush { size_px, ..brush }.sweep(pair[0], pair[1], bounds)
    };
    match points {
        [only] => brush.sweep(*only, *only, bounds),
        // A single sweep keeps a straight line's edges exactly straight.
        [from, to] if taper <= 0.0 => brush.sweep(*from, *to, bounds),
        _ => Stencil::union(path.windows(2).map(sweep)),
    }
}

/// A spline through `points`, in steps of about `step_px`.
pub fn path(points: &[Point], step_px: f64) -> Vec<Point> {
    let mut path = Vec::from_iter(points.first().copied());
    for (index, pair) in points.windows(2).enumerate() {
        let (from, to) = (pair[0], pair[1]);
        let before = index.checked_sub(1).map(|index| points[index]);
        let before = before.unwrap_or(from.towards(to, -1.0));
        let after = *points.get(index + 2).unwrap_or(&to.towards(from, -1.0));
        let steps = (from.distance(to) / step_px).ceil().clamp(1.0, 512.0);
        let on_spline = |step| Point::on_spline([before, from, to, after], f64::from(step) / steps);
        path.extend((1..=steps as u32).map(on_spline));
    }
    path
}
