//! Triangulates the water surface from a stream of sample rows.

use std::collections::{BTreeMap, HashMap};

use super::{Mesh, MeshError};
use crate::foundation::Size;

/// Covers each cell that has a wet sample inside or on its border, so the mesh ends under the
/// shore. Cells at one level are merged into rectangles.
pub struct WaterSheet {
    size: Size,
    /// Samples from one vertex to the next.
    stride: usize,
    rows_seen: usize,
    /// The row of cells that is being filled, and the two before it.
    rows: [CellRow; 3],
    /// The top row of each flat rectangle that may still grow south, keyed by columns and level
    /// bits.
    open: BTreeMap<(usize, usize, u32), usize>,
    indices: HashMap<(usize, usize, u32), u32>,
    /// A column, a level and a row.
    vertices: Vec<(usize, f32, usize)>,
    triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Default)]
struct CellRow {
    /// The rows of samples on its north and south sides.
    ends: [usize; 2],
    /// The lowest level in each cell.
    cells: Vec<Option<f32>>,
    /// For the north and the south side: the water's level and the ground's height at each cell corner.
    corners: [Vec<(Option<f32>, f32)>; 2],
}

impl WaterSheet {
    pub fn new(size: Size, stride: usize) -> Self {
        Self {
            size,
            stride,
            rows_seen: 0,
            rows: Default::default(),
            open: BTreeMap::new(),
            indices: HashMap::new(),
            vertices: Vec::new(),
            triangles: Vec::new(),
        }
    }

    /// Adds the next row: each sample's water level (`None` if dry) and ground height.
    pub fn push_row(&mut self, levels: &[Option<f32>], ground: &[f32]) -> Result<(), MeshError> {
        let (y, count) = (self.rows_seen, (levels.len() - 1).div_ceil(self.stride));
        self.rows_seen += 1;
        let cells: Vec<_> = (0..count)
            .map(|cell| &levels[self.column(cell)..=self.column(cell + 1)])
            .map(|levels| lowest(levels.iter().copied()))
            .collect();
        for (cell, level) in self.rows[0].cells.iter_mut().zip(&cells) {
            *cell = lowest([*cell, *level]);
        }
        if y.is_multiple_of(self.stride) || self.rows_seen == self.size.height as usize {
            let corners: Vec<_> = (0..=count)
                .map(|corner| (levels[self.column(corner)], ground[self.column(corner)]))
                .collect();
            (self.rows[0].ends[1], self.rows[0].corners[1]) = (y, corners.clone());
            self.advance(CellRow {
                ends: [y; 2],
                cells,
                corners: [corners, Vec::new()],
            });
        }
        if self.triangles.len() > Mesh::MAX_TRIANGLES {
            return Err(MeshError::TooManyTriangles);
        }
        Ok(())
    }

    /// `place` maps a column, a water level and a row to a position and texture coordinates.
    pub fn finish(mut self, place: impl Fn(usize, f32, usize) -> ([f32; 3], [f32; 2])) -> Mesh {
        let last = self.size.height as usize - 1;
        self.rows[0] = CellRow::default();
        self.advance(CellRow::default());
        self.close_all(last);
        let vertices = self.vertices.iter();
        let (positions, uvs) = vertices.map(|&(x, level, y)| place(x, level, y)).unzip();
        Mesh::with_normals(positions, uvs, self.triangles)
    }

    fn column(&self, corner: usize) -> usize {
        (corner * self.stride).min(self.size.width as usize - 1)
    }

    /// Triangulates the middle row of cells, now that both neighbours are complete, and starts
    /// `next`.
    fn advance(&mut self, next: CellRow) {
        let [below, row, above] = std::mem::take(&mut self.rows);
        // A dry corner takes the lowest water level around it, or the ground's height if that is
        // lower.
        let level = |side: usize, corner: usize| {
            let rows = [[&above, &below][side], &row].into_iter();
            let first = corner.saturating_sub(1);
            let around = rows.flat_map(|row| row.cells.iter().take(corner + 1).skip(first));
            let (own, ground) = row.corners[side][corner];
            own.or_else(|| lowest(around.copied().chain([Some(ground)])))
                .unwrap_or(ground)
        };
        let mut runs: Vec<(usize, usize, u32)> = Vec::new();
        for cell in (0..row.cells.len()).filter(|cell| row.cells[*cell].is_some()) {
            let levels = [(0, 0), (0, 1), (1, 0), (1, 1)]
                .map(|(side, east)| level(side, cell + east).to_bits());
            let columns = [self.column(cell), self.column(cell + 1)];
            match runs.last_mut() {
                _ if levels != [levels[0]; 4] => self.add_quad(columns, row.ends, levels),
                Some((_, right, bits)) if *right == columns[0] && *bits == levels[0] => {
                    *right = columns[1];
                }
                _ => runs.push((columns[0], columns[1], levels[0])),
            }
        }
        let open = runs
            .into_iter()
            .map(|run| (run, self.open.remove(&run).unwrap_or(row.ends[0])))
            .collect();
        self.close_all(row.ends[0]);
        (self.open, self.rows) = (open, [next, below, row]);
    }

    fn close_all(&mut self, bottom: usize) {
        for ((left, right, bits), top) in std::mem::take(&mut self.open) {
            self.add_quad([left, right], [top, bottom], [bits; 4]);
        }
    }

    /// `levels` are the corners' `f32` bits: north-west, north-east, south-west, south-east.
    fn add_quad(&mut self, columns: [usize; 2], rows: [usize; 2], levels: [u32; 4]) {
        let [nw, ne, sw, se] = [0, 1, 2, 3].map(|corner| {
            let (x, y, bits) = (columns[corner % 2], rows[corner / 2], levels[corner]);
            *self.indices.entry((x, y, bits)).or_insert_with(|| {
                self.vertices.push((x, f32::from_bits(bits), y));
                self.vertices.len() as u32 - 1
            })
        });
        self.triangles.extend([[nw, sw, ne], [ne, sw, se]]);
    }
}

fn lowest(levels: impl IntoIterator<Item = Option<f32>>) -> Option<f32> {
    levels.into_iter().flatten().reduce(f32::min)
}
