use glam::{DVec2, Vec3, Vec3Swizzles};

use super::{Mesh, bounds};
use crate::foundation::{Grid, Region};

/// Looks up heights on a mesh that has no overhangs, through a uniform grid of its triangles.
pub struct Drape {
    mesh: Mesh,
    corner: DVec2,
    squares_a_metre: DVec2,
    /// The triangles that may reach into each square.
    squares: Grid<Vec<u32>>,
}

impl Drape {
    pub fn new(mesh: Mesh) -> Self {
        let [low, high] =
            bounds(mesh.positions.iter().copied()).map(|corner| corner.xz().as_dvec2());
        let count = (mesh.triangles().len() / 4).isqrt().max(1) as i32;
        let mut drape = Self {
            mesh,
            corner: low,
            squares_a_metre: f64::from(count) / (high - low),
            squares: Grid::from_fn(Region::square(0, 0, count), |_, _| Vec::new()),
        };
        for (index, corners) in (0..).zip(drape.mesh.corners()) {
            let [first, last] =
                bounds(corners).map(|corner| drape.square_of(corner.xz().as_dvec2()));
            for square in Region::new(first.0..last.0 + 1, first.1..last.1 + 1).points() {
                drape.squares[square].push(index);
            }
        }
        drape
    }

    /// Uses the triangle that the point is deepest inside, so rounding cannot drop it between two.
    pub fn height_at(&self, x_m: f64, z_m: f64) -> Option<f64> {
        let place = DVec2::new(x_m, z_m);
        let on_triangle = |index: &u32| {
            let corners = self.mesh.triangles()[*index as usize]
                .map(|vertex| Vec3::from(self.mesh.positions()[vertex as usize]).as_dvec3());
            let areas = [0, 1, 2].map(|corner| {
                (corners[(corner + 1) % 3].xz() - place)
                    .perp_dot(corners[(corner + 2) % 3].xz() - place)
            });
            let barycentric = areas.map(|area| area / areas.iter().sum::<f64>());
            let parts = (0..3).map(|corner| barycentric[corner] * corners[corner].y);
            (
                barycentric.into_iter().fold(1.0, f64::min),
                parts.sum::<f64>(),
            )
        };
        let triangles = self.squares[self.square_of(place)].iter();
        let found = triangles.map(on_triangle).filter(|(_, y)| y.is_finite());
        Some(found.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    fn square_of(&self, place: DVec2) -> (i32, i32) {
        let at = (place - self.corner) * self.squares_a_metre;
        self.squares.region().nearest(at.x as i32, at.y as i32)
    }
}
