//! A flat-topped column for each cell, with only the faces that can be seen.

use super::solid::floor;
use super::{Geometry, MeshError, MeshShape, Watertight, unit_normal};
use crate::foundation::{Grid, Heightfield, Region};

type Cell = (i32, i32);

/// A heightfield as columns. Each has the height and the colour of the sample in its middle.
/// Its faces are made as they are read, because all of them would take gigabytes.
pub struct Blocks<'a> {
    field: &'a Heightfield,
    /// Samples along a column's side.
    side: i32,
    /// The samples that the columns cover. The last row and column are clipped to it.
    area: Region,
    tops_m: Grid<f32>,
    base_m: f32,
}

/// Each side of a cell: its neighbour, and its left and right corner as seen from there.
const SIDES: [(Cell, Cell, Cell); 4] = [
    ((0, 1), (0, 1), (1, 1)),
    ((1, 0), (1, 1), (1, 0)),
    ((0, -1), (1, 0), (0, 0)),
    ((-1, 0), (0, 0), (0, 1)),
];

impl<'a> Blocks<'a> {
    pub fn new(field: &'a Heightfield, side: u16) -> Result<Self, MeshError> {
        MeshShape::Blocks(side).check(field.size())?;
        let side = i32::from(side.max(1));
        // The last row of a map of 2ⁿ + 1 samples is its edge, and not one more row of thin blocks.
        let length =
            |samples: u32| samples as i32 - i32::from(samples > 1 && samples as i32 % side == 1);
        let [width, height] = field.size().sides().map(length);
        let area = Region::new(0..width, 0..height);
        let top_m = |x, y| field.metres(middle(field, side, (x, y))) as f32;
        Ok(Self {
            field,
            side,
            area,
            tops_m: Grid::from_fn(area.squares(side), top_m),
            base_m: field.base_m() as f32,
        })
    }

    /// Each cell's walls, and then its top.
    fn quads(&self) -> impl Iterator<Item = (Cell, [[f32; 3]; 4])> {
        self.tops_m.region().points().flat_map(move |cell| {
            let walls = self.walls(cell).map(|([left, right], low, high)| {
                [(left, low), (right, low), (right, high), (left, high)]
                    .map(|(corner, metres)| self.position(corner, metres))
            });
            walls.chain([self.top(cell)]).map(move |quad| (cell, quad))
        })
    }

    /// Walls are split at T-junctions, so that every edge has exactly two faces.
    fn faces_of(&self, cell: Cell) -> Vec<[[f32; 3]; 3]> {
        let top = self.top(cell);
        let mut faces = vec![[top[0], top[1], top[2]], [top[0], top[2], top[3]]];
        for (corners, low, high) in self.walls(cell) {
            let [left, right] = corners.map(|corner| self.vertical_edge(cell, corner, low, high));
            faces.extend(right.windows(2).map(|pair| [left[0], pair[0], pair[1]]));
            let top_right = right[right.len() - 1];
            faces.extend(left.windows(2).map(|pair| [pair[0], top_right, pair[1]]));
        }
        faces
    }

    fn top(&self, (x, y): Cell) -> [[f32; 3]; 4] {
        SIDES.map(|(_, (east, south), _)| self.position((x + east, y + south), self.tops_m[(x, y)]))
    }

    /// Where a column stands above its neighbour: the left and right corner, the foot and the top.
    fn walls(&self, (x, y): Cell) -> impl Iterator<Item = ([Cell; 2], f32, f32)> {
        let moved = move |(east, south): Cell| (x + east, y + south);
        let walls = SIDES.into_iter().map(move |(beyond, left, right)| {
            let foot = self.height(moved(beyond));
            ([left, right].map(moved), foot, self.tops_m[(x, y)])
        });
        walls.filter(|(_, low, high)| low < high)
    }

    /// The vertices from `low` to `high` on the vertical edge of `cell` at `corner`.
    fn vertical_edge(
        &self,
        cell: Cell,
        corner @ (x, y): Cell,
        low: f32,
        high: f32,
    ) -> Vec<[f32; 3]> {
        let [nw, ne, sw, se] =
            [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)].map(|cell| self.height(cell));
        let mut heights = vec![nw, ne, sw, se];
        // Diagonal columns that touch only along this edge would give it four faces, so one splits
        // it.
        let (gap, touch) = (nw.max(se).min(ne.max(sw)), nw.min(se).max(ne.min(sw)));
        if gap < touch && cell.1 == y {
            heights.push(f32::midpoint(gap, touch));
        }
        heights.retain(|height| (low..=high).contains(height));
        heights.sort_by(f32::total_cmp);
        heights.dedup();
        let position = |height| self.position(corner, height);
        heights.into_iter().map(position).collect()
    }

    fn height(&self, (x, y): Cell) -> f32 {
        if self.tops_m.region().contains(x, y) {
            self.tops_m[(x, y)]
        } else {
            self.base_m
        }
    }

    fn position(&self, (x, y): Cell, height_m: f32) -> [f32; 3] {
        let x = (x * self.side).min(self.area.right);
        let y = (y * self.side).min(self.area.bottom);
        self.field.position((x, y), f64::from(height_m))
    }
}

impl Geometry for Blocks<'_> {
    fn positions(&self) -> impl Iterator<Item = [f32; 3]> {
        self.quads().flat_map(|(_, quad)| quad)
    }

    fn normals(&self) -> impl Iterator<Item = [f32; 3]> {
        self.quads()
            .flat_map(|(_, [a, b, c, _])| [unit_normal([a, b, c]).to_array(); 4])
    }

    fn uvs(&self) -> impl Iterator<Item = [f32; 2]> {
        self.quads()
            .flat_map(|(cell, _)| [self.field.uv(middle(self.field, self.side, cell)); 4])
    }

    fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        (0..)
            .step_by(4)
            .zip(self.quads())
            .flat_map(|(first, _)| [[first, first + 1, first + 2], [first, first + 2, first + 3]])
    }
}

impl Watertight for Blocks<'_> {
    fn faces(&self) -> impl Iterator<Item = [[f32; 3]; 3]> {
        let cells = || self.tops_m.region().points();
        let rim = cells()
            .flat_map(|cell| self.walls(cell))
            .filter(|(_, low, _)| *low <= self.base_m)
            .map(|(corners, low, _)| corners.map(|corner| self.position(corner, low)));
        cells()
            .flat_map(|cell| self.faces_of(cell))
            .chain(floor(rim.collect()))
    }
}

fn middle(field: &Heightfield, side: i32, (x, y): Cell) -> (i32, i32) {
    let samples = field.values.region();
    samples.nearest(x * side + side / 2, y * side + side / 2)
}
