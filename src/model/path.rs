use serde::{Deserialize, Serialize};

use super::{Markup, Point, TerrainId};
use crate::foundation::Region;
use crate::foundation::curve::smoothstep;

/// A road or a river that stays editable: a smooth curve through some points.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// It may be empty.
    pub name: String,
    pub terrain: TerrainId,
    pub width_m: f64,
    pub is_closed: bool,
    pub max_grade_percent: Option<f64>,
    pub crossing: Crossing,
    /// At least two.
    pub points: Vec<PathPoint>,
    pub markup: Markup,
}

// With `Eq`, an `Arc` compares pointers first, so an untouched list costs nothing to compare.
impl Eq for Path {}

#[derive(Clone, Debug, PartialEq)]
pub struct PathPoint {
    pub at: Point,
    /// With none, it follows the ground.
    pub height_m: Option<f64>,
    /// With none, it has the path's.
    pub width_m: Option<f64>,
    /// Positive with the right side down, as seen from the first point.
    pub bank_degrees: f64,
    pub markup: Markup,
}

/// What a road does at water.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::VariantArray,
    strum::IntoStaticStr,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Crossing {
    /// The water runs on under a deck.
    #[default]
    Bridge,
    /// The road dips under the water.
    Ford,
    /// The road runs on an embankment.
    Causeway,
}

/// A point of a path's curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OnCurve {
    pub at: Point,
    /// The span from the point with this index to the next.
    pub span: usize,
    /// How far along that span it is, from 0 to 1.
    pub share: f64,
}

impl From<Point> for PathPoint {
    fn from(at: Point) -> Self {
        Self {
            at,
            height_m: None,
            width_m: None,
            bank_degrees: 0.0,
            markup: Markup::default(),
        }
    }
}

impl Path {
    pub const MOST: usize = 2000;
    /// Of all paths together.
    pub const MOST_POINTS: usize = 20_000;

    pub fn new(terrain: TerrainId, width_m: f64, points: &[Point]) -> Self {
        Self {
            name: String::new(),
            terrain,
            width_m,
            is_closed: false,
            max_grade_percent: None,
            crossing: Crossing::default(),
            points: points.iter().copied().map(PathPoint::from).collect(),
            markup: Markup::default(),
        }
    }

    /// How messages name it, given its index in the list.
    pub fn title(&self, index: usize) -> String {
        match self.name.replace(char::is_control, " ").trim() {
            "" => format!("path {}", index + 1),
            name => format!("path \"{name}\""),
        }
    }

    pub fn span_count(&self) -> usize {
        self.points.len() - usize::from(!self.is_closed)
    }

    pub fn ends_of(&self, span: usize) -> [&PathPoint; 2] {
        [span, (span + 1) % self.points.len()].map(|index| &self.points[index])
    }

    /// A value of its points, eased from each to the next.
    pub fn blend(&self, on: OnCurve, value: impl Fn(&PathPoint) -> f64) -> f64 {
        let [from, to] = self.ends_of(on.span).map(value);
        from + (to - from) * f64::from(smoothstep(on.share as f32))
    }

    /// The width that it was given there. A river with no widths of its own is narrower upstream.
    pub fn width_at_m(&self, on: OnCurve) -> f64 {
        self.blend(on, |point| point.width_m.unwrap_or(self.width_m))
    }

    pub fn widest_m(&self) -> f64 {
        let widths = self.points.iter().filter_map(|point| point.width_m);
        widths.fold(self.width_m, f64::max)
    }

    /// Points of the curve at most about `step_px` apart, and closer in bends. Each of its own points
    /// is among them, and a closed path ends with its first again.
    pub fn curve(&self, step_px: f64) -> Vec<OnCurve> {
        let mut curve = Vec::new();
        for span in 0..self.span_count() {
            let controls = self.controls(span);
            let on_curve = |share| OnCurve {
                at: Point::on_spline(controls, share),
                span,
                share,
            };
            let steps = (controls[1].distance(controls[2]) / step_px)
                .ceil()
                .max(2.0);
            if span == 0 {
                curve.push(on_curve(0.0));
            }
            for step in 0..steps as u32 {
                let [from, to] = [step, step + 1].map(|step| f64::from(step) / steps);
                let [a, middle, b] = [from, from.midpoint(to), to].map(|share| on_curve(share).at);
                // An arc that turns by 6 degrees bulges by 1/76 of its chord.
                let bulge = middle.distance_to_segment([a, b]) / a.distance(b).max(1e-6);
                let parts = (76.0 * bulge).ceil().clamp(1.0, 16.0);
                let share = |part| (f64::from(step) + f64::from(part) / parts) / steps;
                curve.extend((1..=parts as u32).map(share).map(on_curve));
            }
        }
        curve
    }

    /// For each span, a box that holds its curve and its width.
    pub fn boxes(&self, cell_size_m: f64) -> impl Iterator<Item = Region> {
        let half_px = (self.widest_m() / cell_size_m / 2.0).min(1e5);
        (0..self.span_count()).map(move |span| {
            let [from, to] = self.ends_of(span).map(|point| point.at);
            // A centripetal spline strays from its chord by at most a quarter of that.
            let margin_px = half_px + 0.3 * from.distance(to);
            from.surroundings(margin_px)
                .union(to.surroundings(margin_px))
        })
    }

    /// A span's ends, with the points before and after them.
    fn controls(&self, span: usize) -> [Point; 4] {
        let ([from, to], count) = (self.ends_of(span).map(|point| point.at), self.points.len());
        let neighbour = |index: usize, exists: bool, otherwise: Point| {
            if exists || self.is_closed {
                self.points[index % count].at
            } else {
                otherwise
            }
        };
        [
            neighbour(span + count - 1, span > 0, from.towards(to, -1.0)),
            from,
            to,
            neighbour(span + 2, span + 2 < count, to.towards(from, -1.0)),
        ]
    }
}
