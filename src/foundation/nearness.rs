//! How far the nodes of a grid are from a line of points, and what value the points near them have.

use super::{Grid, Region};

/// A point near a node.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub node: (i32, i32),
    /// East and south of the node, in nodes. Neither is more than 1.
    pub offset: [f32; 2],
    pub value: f32,
}

impl Source {
    /// Each row of `nodes` within `radius`: that part of it, and its squared distance to the south.
    fn rows(self, radius: f32, nodes: Region) -> impl Iterator<Item = (Region, f32)> {
        let (x, y) = self.node;
        let near = Region::square(x, y, 1)
            .expanded(radius as i32 + 2)
            .intersection(nodes);
        near.rows()
            .filter(move |_| !near.is_empty())
            .map(move |row| {
                let south = (row - y) as f32 - self.offset[1];
                (Region::new(near.columns(), row..row + 1), south * south)
            })
    }

    fn east_squared(self, x: i32) -> f32 {
        let east = (x - self.node.0) as f32 - self.offset[0];
        east * east
    }
}

/// Each node's distance to the nearest source, or `radius` if that is less.
pub fn distances(sources: &[Source], radius: f32, nodes: Region) -> Grid<f32> {
    let mut squares = Grid::filled(nodes, radius * radius);
    for source in sources {
        for (row, south) in source.rows(radius, nodes) {
            for (least, x) in squares
                .span_mut(row.top, row.columns())
                .iter_mut()
                .zip(row.columns())
            {
                let square = south + source.east_squared(x);
                *least = if square < *least { square } else { *least };
            }
        }
    }
    squares.map(f32::sqrt)
}

/// A mean of the values within `radius`, in which the nearest count most. It has no steps or creases.
pub fn blended(sources: &[Source], radius: f32, nodes: Region) -> Grid<f32> {
    let (mut sums, mut totals) = (Grid::filled(nodes, 0.0), Grid::filled(nodes, 0.0_f32));
    for source in sources {
        for (row, south) in source.rows(radius, nodes) {
            let sums = sums.span_mut(row.top, row.columns());
            let totals = totals.span_mut(row.top, row.columns());
            for ((sum, total), x) in sums.iter_mut().zip(totals).zip(row.columns()) {
                let square = south + source.east_squared(x);
                let nearness = (radius * radius - square).max(0.0) / (square + 0.5);
                *sum += nearness * nearness * source.value;
                *total += nearness * nearness;
            }
        }
    }
    sums.zip_map(
        &totals,
        |sum, total| if total > 0.0 { sum / total } else { 0.0 },
    )
}
