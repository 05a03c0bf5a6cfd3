use crate::editing::Symmetry;
use crate::foundation::Size;
use crate::model::Point;

/// What the views draw over the map for a tool.
#[derive(Default)]
pub struct Guides {
    pub lines: Vec<Vec<Point>>,
    /// The axes of symmetry.
    pub axes: Vec<[Point; 2]>,
    pub handles: Vec<Point>,
    /// The handle that the tool's panel edits.
    pub chosen: Option<Point>,
    pub names: Vec<(Point, String)>,
    /// Lines that mark something wrong.
    pub warnings: Vec<Vec<Point>>,
    pub readout: Option<Readout>,
    /// The line whose heights are plotted.
    pub profile: Option<[Point; 2]>,
}

/// What is shown beside the pointer during a drag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Readout {
    LengthPx(f64),
    SizePx([f64; 2]),
    /// A change of height.
    RiseM(f64),
    HeightM(f64),
    Slope {
        length_px: f64,
        rise_m: f64,
    },
}

pub fn circle(middle: Point, radius_px: f64) -> Vec<Point> {
    let point = |step: u32| {
        let (sin, cos) = (f64::from(step) / 64.0 * std::f64::consts::TAU).sin_cos();
        Point::new(middle.x + radius_px * cos, middle.y + radius_px * sin)
    };
    (0..=64).map(point).collect()
}

pub fn axes(symmetry: Symmetry, size: Size) -> Vec<[Point; 2]> {
    let [east, south] = size.extent_m(1.0);
    let vertical = [Point::new(east / 2.0, 0.0), Point::new(east / 2.0, south)];
    let horizontal = [Point::new(0.0, south / 2.0), Point::new(east, south / 2.0)];
    match symmetry {
        Symmetry::None => Vec::new(),
        Symmetry::WestEast => vec![vertical],
        Symmetry::NorthSouth => vec![horizontal],
        Symmetry::Quarters => vec![vertical, horizontal],
        Symmetry::HalfTurn => [vertical, horizontal]
            .map(|[a, b]| [a.towards(b, 0.47), a.towards(b, 0.53)])
            .into(),
    }
}
