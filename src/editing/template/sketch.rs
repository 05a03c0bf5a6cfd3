//! Paints strokes and patches that wobble by a seed, as a hand would.

use crate::editing::stencil::Stencil;
use crate::editing::{Brush, Scale, Shape};
use crate::foundation::noise::{scramble, signed};
use crate::foundation::{Region, Size};
use crate::model::parameter::place::PATH_WIDTH;
use crate::model::{
    Description, Landscape, Path, PathPoint, PlacedObject, Point, TerrainId, TerrainMap,
};

/// East and south in hundredths of the map, and a width in the same unit.
pub type Knot = [f64; 3];

pub struct Sketch {
    landscape: Landscape,
    random: u64,
    /// How many pixels wide a line of width 1 is.
    line_px: f64,
}

impl Sketch {
    pub fn new(description: Description, size: Size, line_px: f64) -> Self {
        let map = TerrainMap::filled(size, description.background().id);
        Self {
            random: description.seed as u64,
            landscape: Landscape::new(description, map),
            line_px,
        }
    }

    pub fn finish(self) -> Landscape {
        self.landscape
    }

    /// A band along a curve.
    pub fn stroke(&mut self, terrain: &str, knots: &[Knot]) {
        let size = self.landscape.size();
        let unit_px = (size.area() as f64).sqrt() / 100.0;
        let knots = self.wobbled(knots.to_vec(), 0.14, 2);
        self.sweep(terrain, &rounded(knots), unit_px);
    }

    /// A river or a road, whose widths are in pixels at the library's scale. It winds by `winding`.
    pub fn line(&mut self, terrain: &str, winding: f64, knots: &[Knot]) {
        let knots = self.wobbled(knots.to_vec(), winding, 3);
        self.sweep(terrain, &rounded(knots), self.line_px);
    }

    /// The inside of a ragged outline.
    pub fn patch(&mut self, terrain: &str, corners: &[[f64; 2]]) {
        let stencil = self.inside(corners);
        self.paint(terrain, &[stencil]);
    }

    /// Everything but the inside of some ragged outlines, as a sea lies around islands.
    pub fn around(&mut self, terrain: &str, outlines: &[&[[f64; 2]]]) {
        let (shown, bounds) = (self.landscape.map.clone(), self.landscape.map.bounds());
        self.paint(terrain, &[Stencil::rectangle(bounds, bounds)]);
        for corners in outlines {
            self.inside(corners)
                .repaint(&mut self.landscape.map, |(x, y), _| shown.get(x, y));
        }
    }

    /// A rectangle with straight sides, between two corners.
    pub fn rectangle(&mut self, terrain: &str, corners: [[f64; 2]; 2]) {
        let [first, last] = corners.map(|[x, y]| self.point([x, y, 0.0]).pixel());
        let area = Region::new(first.0..last.0 + 1, first.1..last.1 + 1);
        self.paint(
            terrain,
            &[Stencil::rectangle(area, self.landscape.map.bounds())],
        );
    }

    /// Each point is east and south in hundredths of the map, a height and a bank. Metres are those of a
    /// world 250 m wide and 25 m high.
    pub fn path(
        &mut self,
        name: &str,
        terrain: &str,
        width_m: f64,
        is_closed: bool,
        points: &[[f64; 4]],
    ) {
        let description = &self.landscape.description;
        let scale = Scale::of(description, self.landscape.size());
        let point = |&[x, y, height_m, bank_degrees]: &[f64; 4]| PathPoint {
            height_m: Some(height_m * scale.peak_m / 25.0),
            bank_degrees,
            ..self.point([x, y, 0.0]).tidied().into()
        };
        let width_m = PATH_WIDTH.clamp((width_m * scale.width_m / 2.5).round() / 100.0);
        let path = Path {
            name: name.to_owned(),
            is_closed,
            points: points.iter().map(point).collect(),
            ..Path::new(self.id(terrain), width_m, &[])
        };
        self.landscape.description_mut().paths_mut().push(path);
    }

    /// A road of a real width in any world, which follows the ground.
    pub fn lane(&mut self, name: &str, width_m: f64, points: &[[f64; 2]]) {
        let points: Vec<_> = points
            .iter()
            .map(|&[x, y]| self.point([x, y, 0.0]).tidied())
            .collect();
        let path = Path {
            name: name.to_owned(),
            ..Path::new(self.id("Road"), width_m, &points)
        };
        self.landscape.description_mut().paths_mut().push(path);
    }

    pub fn object(&mut self, name: &str, [x, y]: [f64; 2]) {
        let object = PlacedObject::new(name, self.point([x, y, 0.0]).tidied());
        self.landscape.description_mut().objects_mut().push(object);
    }

    fn id(&self, name: &str) -> TerrainId {
        let terrain = self.landscape.description.with_name(name);
        terrain
            .expect("a scene paints only with its own terrains")
            .id
    }

    fn inside(&mut self, corners: &[[f64; 2]]) -> Stencil {
        let closed = corners.iter().chain(corners.first());
        let knots = closed.map(|[x, y]| [*x, *y, 0.0]).collect();
        let knots = rounded(self.wobbled(knots, 0.26, 4));
        let outline: Vec<Point> = knots.into_iter().map(|knot| self.point(knot)).collect();
        Stencil::within(&outline, self.landscape.map.bounds())
    }

    fn sweep(&mut self, terrain: &str, knots: &[Knot], unit_px: f64) {
        let sweep = |pair: &[Knot]| {
            let brush = Brush {
                shape: Shape::Round,
                size_px: (pair[0][2] * unit_px).round().max(2.0) as u32,
            };
            let bounds = self.landscape.map.bounds();
            brush.sweep(self.point(pair[0]), self.point(pair[1]), bounds)
        };
        let stencils: Vec<Stencil> = knots.windows(2).map(sweep).collect();
        self.paint(terrain, &stencils);
    }

    fn paint(&mut self, name: &str, stencils: &[Stencil]) {
        let (before, id) = (self.landscape.clone(), self.id(name));
        for stencil in stencils {
            stencil.paint(&mut self.landscape.map, id);
        }
        self.landscape.settle_ground(&before);
    }

    fn point(&self, [x, y, _]: Knot) -> Point {
        let size = self.landscape.size();
        Point::new(
            x / 100.0 * f64::from(size.width - 1),
            y / 100.0 * f64::from(size.height - 1),
        )
    }

    /// Midpoint displacement, repeated `times` times. The given knots stay, so that a river still
    /// starts in its lake.
    fn wobbled(&mut self, mut knots: Vec<Knot>, by: f64, times: u32) -> Vec<Knot> {
        for _ in 0..times {
            let mut finer = knots[..1].to_vec();
            for pair in knots.windows(2) {
                self.random = scramble(self.random);
                let [aside, swell] =
                    [self.random, self.random >> 16].map(|bits| by * f64::from(signed(bits)));
                let [x, y, width] = between(pair[0], pair[1], 0.5);
                let (east, south) = (pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]);
                // A long side must not swing far across the map.
                let aside = aside * (18.0 / (east * east + south * south).sqrt()).min(1.0);
                let width = width * (1.0 + 0.6 * swell);
                finer.extend([[x + aside * south, y - aside * east, width], pair[1]]);
            }
            knots = finer;
        }
        knots
    }
}

fn between(from: Knot, to: Knot, share: f64) -> Knot {
    std::array::from_fn(|i| from[i] + (to[i] - from[i]) * share)
}

/// Two rounds of Chaikin's corner cutting.
fn rounded(mut knots: Vec<Knot>) -> Vec<Knot> {
    for _ in 0..2 {
        let cut = knots
            .windows(2)
            .flat_map(|pair| [0.25, 0.75].map(|share| between(pair[0], pair[1], share)));
        let (first, last) = (knots.first().copied(), knots.last().copied());
        knots = first.into_iter().chain(cut).chain(last).collect();
    }
    knots
}
