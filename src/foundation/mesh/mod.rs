//! Triangles for a heightfield.

mod blocks;
mod bridge;
mod delaunay;
mod draped;
mod geometry;
mod queue;
mod refine;
mod solid;
#[cfg(test)]
mod tests;
mod water;

use std::ops::ControlFlow;

use glam::{DVec3, Vec3};

pub use self::blocks::Blocks;
pub use self::draped::Drape;
pub use self::geometry::{Geometry, Watertight, bounds};
pub use self::solid::Solid;
pub use self::water::WaterSheet;
use super::{Heightfield, Region, Size};

/// Polled during long work, which stops if it returns `Break`.
pub type GoOn<'a> = &'a mut dyn FnMut() -> ControlFlow<()>;

/// How many triangles a mesh gets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum MeshDetail {
    /// A vertex for each sample, and two triangles for each cell.
    #[default]
    Full,
    /// An adaptive mesh that is within this many metres of every sample, vertically.
    Error(f64),
    /// An adaptive mesh of at most this many triangles, and at least two, refined where the error
    /// is largest.
    Triangles(usize),
}

/// How an adaptive mesh treats its outer edges.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rim {
    /// Whether every sample on it is a vertex, so that tiles meet with no cracks.
    pub is_whole: bool,
    /// The triangles that each boundary edge counts for in a budget.
    pub triangles_an_edge: usize,
}

/// The kind of mesh to build from a heightfield.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MeshShape {
    Surface(MeshDetail),
    /// Columns this many samples wide.
    Blocks(u16),
}

impl MeshShape {
    /// About how many triangles it gives `size` samples, if their heights do not decide that.
    pub fn triangles(self, size: Size) -> Option<usize> {
        match self {
            Self::Surface(MeshDetail::Full) => Some(
                2 * (size.width as usize).saturating_sub(1)
                    * (size.height as usize).saturating_sub(1),
            ),
            Self::Surface(_) => None,
            // A top, and on average two walls.
            Self::Blocks(across) => {
                Some(6 * Region::from(size).squares(i32::from(across.max(1))).area())
            }
        }
    }

    /// Reports the errors that follow from the size alone.
    pub fn check(self, size: Size) -> Result<(), MeshError> {
        if !size.is_within(Size::MAX_MAP_SIDE) {
            Err(MeshError::TooManySamples)
        } else if matches!(self, Self::Surface(_)) && size.width.min(size.height) < 2 {
            Err(MeshError::NoArea)
        } else if self.triangles(size) > Some(Mesh::MAX_TRIANGLES) {
            Err(MeshError::TooManyTriangles)
        } else {
            Ok(())
        }
    }
}

/// Why a heightfield has no such mesh.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// It is one sample wide or deep.
    #[error("a mesh needs at least 2 x 2 samples")]
    NoArea,
    /// It has over 16,385 samples along a side.
    #[error("a mesh is made of at most {} samples a side", Size::MAX_MAP_SIDE)]
    TooManySamples,
    /// The mesh would take gigabytes.
    #[error("that mesh would have over {} million triangles; allow a larger error, set a budget of triangles, or use larger blocks", Mesh::MAX_TRIANGLES / 1_000_000)]
    TooManyTriangles,
}

/// Indexed triangles, in metres: x east, y up and z south.
#[derive(Clone, Default, PartialEq)]
pub struct Mesh {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    triangles: Vec<[u32; 3]>,
}

impl std::fmt::Debug for Mesh {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Mesh")
            .field("triangles", &self.triangles.len())
            .finish_non_exhaustive()
    }
}

impl Mesh {
    /// Enough for the full mesh of 4097 x 4097 samples.
    pub(crate) const MAX_TRIANGLES: usize = 34_000_000;

    /// The vertices.
    #[must_use]
    pub fn positions(&self) -> &[[f32; 3]] {
        &self.positions
    }

    /// For each vertex, the normalised sum of its faces' unit normals.
    #[must_use]
    pub fn normals(&self) -> &[[f32; 3]] {
        &self.normals
    }

    /// For each vertex, the middle of its texel in a texture with one for each sample. 0, 0 is north-west.
    #[must_use]
    pub fn uvs(&self) -> &[[f32; 2]] {
        &self.uvs
    }

    /// Indices of vertices, counter-clockwise as seen from above.
    #[must_use]
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = [[f32; 3]; 3]> {
        self.triangles
            .iter()
            .map(|triangle| triangle.map(|vertex| self.positions[vertex as usize]))
    }

    fn over(
        field: &Heightfield,
        samples: impl Iterator<Item = (i32, i32)>,
        triangles: Vec<[u32; 3]>,
    ) -> Self {
        let (positions, uvs): (Vec<_>, _) = samples
            .map(|at| (field.position(at, field.metres(at)), field.uv(at)))
            .unzip();
        Self::with_normals(positions, uvs, triangles)
    }

    fn with_normals(
        positions: Vec<[f32; 3]>,
        uvs: Vec<[f32; 2]>,
        triangles: Vec<[u32; 3]>,
    ) -> Self {
        let mut mesh = Self {
            normals: Vec::new(),
            positions,
            uvs,
            triangles,
        };
        let mut sums = vec![Vec3::ZERO; mesh.positions.len()];
        for (triangle, corners) in mesh.triangles.iter().zip(mesh.corners()) {
            let normal = unit_normal(corners);
            for vertex in triangle {
                sums[*vertex as usize] += normal;
            }
        }
        mesh.normals = sums
            .into_iter()
            .map(|sum| sum.as_dvec3().normalize_or(DVec3::Y).as_vec3().to_array())
            .collect();
        mesh
    }

    /// Each vertex's position, normal and texture coordinates.
    pub(crate) fn vertices_mut(
        &mut self,
    ) -> impl Iterator<Item = (&mut [f32; 3], &mut [f32; 3], &mut [f32; 2])> {
        self.positions
            .iter_mut()
            .zip(&mut self.normals)
            .zip(&mut self.uvs)
            .map(|((position, normal), uv)| (position, normal, uv))
    }
}

/// The face normal of a counter-clockwise triangle.
pub fn unit_normal(corners: [[f32; 3]; 3]) -> Vec3 {
    let [a, b, c] = corners.map(|corner| Vec3::from(corner).as_dvec3());
    (b - a).cross(c - a).normalize_or_zero().as_vec3()
}

impl Heightfield {
    /// Its surface as triangles.
    ///
    /// # Errors
    /// If it has no area or over 16,385 samples a side, or the mesh would have over 34 million triangles.
    pub fn mesh(&self, detail: MeshDetail) -> Result<Mesh, MeshError> {
        self.mesh_while(detail, Rim::default(), &mut || ControlFlow::Continue(()))
    }

    /// If `go_on` breaks, the mesh is left coarse.
    pub(crate) fn mesh_while(
        &self,
        detail: MeshDetail,
        rim: Rim,
        go_on: GoOn,
    ) -> Result<Mesh, MeshError> {
        MeshShape::Surface(detail).check(self.size())?;
        let triangulation = match detail {
            MeshDetail::Full => return Ok(self.full_mesh()),
            MeshDetail::Error(metres) => {
                let tolerance = metres / self.scale_offset.step_m();
                refine::to_error(&self.values, tolerance, rim, go_on)
                    .ok_or(MeshError::TooManyTriangles)?
            }
            MeshDetail::Triangles(budget) => {
                refine::to_budget(&self.values, budget.min(Mesh::MAX_TRIANGLES), rim, go_on)
            }
        };
        let triangles = triangulation.triangles();
        Ok(Mesh::over(self, triangulation.points(), triangles))
    }

    fn full_mesh(&self) -> Mesh {
        let (width, height) = (self.size().width, self.size().height);
        let mut triangles = Vec::with_capacity(2 * self.size().area());
        for north_west in (0..height - 1).flat_map(|row| row * width..(row + 1) * width - 1) {
            let south_west = north_west + width;
            triangles.push([north_west, south_west, north_west + 1]);
            triangles.push([north_west + 1, south_west, south_west + 1]);
        }
        Mesh::over(self, self.values.region().points(), triangles)
    }

    fn position(&self, (x, y): (i32, i32), height_m: f64) -> [f32; 3] {
        let x_m = f64::from(x) * self.spacing_m[0];
        let z_m = f64::from(y) * self.spacing_m[1];
        [x_m as f32, height_m as f32, z_m as f32]
    }

    fn uv(&self, (x, y): (i32, i32)) -> [f32; 2] {
        let [width, height] = self.size().sides().map(|side| side as f32);
        [(x as f32 + 0.5) / width, (y as f32 + 0.5) / height]
    }

    /// Where walls end: far enough below the lowest point for a print to hold together.
    fn base_m(&self) -> f64 {
        let size = self.size();
        let longer_m = (f64::from(size.width) * self.spacing_m[0])
            .max(f64::from(size.height) * self.spacing_m[1]);
        let lowest_m = self.extremes().min_m;
        // The second term keeps the base distinct from the lowest point in `f32`.
        lowest_m - (0.02 * longer_m).max(1e-5 * lowest_m.abs())
    }
}
