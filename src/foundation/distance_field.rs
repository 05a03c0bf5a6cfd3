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
    /// Each row of `near`, and its squared distance to the south.
    fn rows(self, near: Region) -> impl Iterator<Item = (i32, f32)> {
        near.rows()
            .filter(move |_| !near.is_empty())
            .map(move |row| {
                let south = (row - self.node.1) as f32 - self.offset[1];
                (row, south * south)
            })
    }

    /// The part of `nodes` within `radius`. `easts` gets its columns' squared distances to the east.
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
        // Rows that far off change nothing.
        for (y, south) in source
            .rows(near)
            .filter(|(_, south)| *south < radius * radius)
        {
            for (least, east) in squares.span_mut(y, near.columns()).iter_mut().zip(&easts) {
                let square = south + east;
                *least = if square < *least { square } else { *least };
            }
        }
    }
    squares.map(f32::sqrt)
}

/// A mean of the values within `radius`, in which the nearest count most. It has no steps or creases.
pub fn blended(sources: &[Source], radius: f32, nodes: Region) -> Grid<f32> {
    let (mut sums, mut totals) = (Grid::filled(nodes, 0.0), Grid::filled(nodes, 0.0_f32));
    let mut easts = Vec::new();
    for source in sources {
        let near = source.near(radius, nodes, &mut easts);
        for (y, south) in source
            .rows(near)
            .filter(|(_, south)| *south < radius * radius)
        {
            let (sums, totals) = (
                sums.span_mut(y, near.columns()),
                totals.span_mut(y, near.columns()),
            );
            for ((sum, total), east) in sums.iter_mut().zip(totals).zip(&easts) {
                let square = south + east;
                let distance_field = (radius * radius - square).max(0.0) / (square + 0.5);
                *sum += distance_field * distance_field * source.value;
                *total += distance_field * distance_field;
            }
        }
    }
    sums.zip_map(
        &totals,
        |sum, total| if total > 0.0 { sum / total } else { 0.0 },
    )
}
