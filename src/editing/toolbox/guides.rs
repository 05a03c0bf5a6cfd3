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
    /// The line whose heights are plotted.
    pub profile: Option<[Point; 2]>,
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
