//! Distance fields: each grid node's distance to a set of points, and a blend of their values.

use super::{Grid, Region};

/// A point near a node.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub node: (i32, i32),
    /// From the node to the point, east and south, in node spacings. Neither is more than 1.
    pub offset: [f32; 2],
    pub value: f32,
}

impl Source {
    /// The rows of `near` within `radius`, each with its squared north-south distance.
    fn rows(self, near: Region, radius: f32) -> impl Iterator<Item = (i32, f32)> {
        let south = move |row: i32| (row - self.node.1) as f32 - self.offset[1];
        near.rows()
            .map(move |row| (row, south(row) * south(row)))
            .filter(move |(_, square)| !near.is_empty() && *square < radius * radius)
    }

    /// The box of `nodes` that `radius` may reach. `easts` gets each column's squared distance.
    fn near(self, radius: f32, nodes: Region, easts: &mut Vec<f32>) -> Region {
        let near = Region::square(self.node.0, self.node.1, 1)
            .expanded(radius as i32 + 2)
            .intersection(nodes);
        easts.clear();
        easts.extend(
            near.columns()
                .map(|x| (x - self.node.0) as f32 - self.offset[0])
                .map(|east| east * east),
        );
        near
    }
}

/// Each node's distance to the nearest source, or `radius` if that is less.
pub fn distances(sources: &[Source], radius: f32, nodes: Region) -> Grid<f32> {
    let mut squares = Grid::filled(nodes, radius * radius);
    let mut easts = Vec::new();
    for source in sources {
        let near = source.near(radius, nodes, &mut easts);
        for (y, south) in source.rows(near, radius) {
            for (least, east) in squares.span_mut(y, near.columns()).iter_mut().zip(&easts) {
                let square = south + east;
                *least = if square < *least { square } else { *least };
            }
        }
    }
    squares.map(f32::sqrt)
}

/// An inverse-distance weighted mean of the values within `radius`, with no steps or creases.
pub fn blended(sources: &[Source], radius: f32, nodes: Region) -> Grid<f32> {
    let (mut sums, mut totals) = (Grid::filled(nodes, 0.0), Grid::filled(nodes, 0.0_f32));
    let mut easts = Vec::new();
    for source in sources {
        let near = source.near(radius, nodes, &mut easts);
        for (y, south) in source.rows(near, radius) {
            let sums = sums.span_mut(y, near.columns());
            let totals = totals.span_mut(y, near.columns());
            for ((sum, total), east) in sums.iter_mut().zip(totals).zip(&easts) {
                let square = south + east;
                let closeness = (radius * radius - square).max(0.0) / (square + 0.5);
                *sum += closeness * closeness * source.value;
                *total += closeness * closeness;
            }
        }
    }
    let mean = |sum: f32, total: f32| if total > 0.0 { sum / total } else { 0.0 };
    sums.zip_map(&totals, mean)
}
