//! Watertight meshes, for 3D printing.

use super::{GoOn, MeshDetail, MeshError, Rim, Watertight, bounds};
use crate::foundation::Heightfield;

/// A surface, closed with walls and a floor.
pub struct Solid {
    faces: Vec<[[f32; 3]; 3]>,
}

impl Solid {
    /// The triangles that a boundary edge adds: two for its wall, and one for the floor.
    pub const TRIANGLES_A_RIM_EDGE: usize = 3;
    /// The triangle count of a box.
    pub const FEWEST_TRIANGLES: usize = 2 + 4 * Self::TRIANGLES_A_RIM_EDGE;

    /// The surface, closed with walls and a floor, which count against a triangle budget too.
    pub fn under(field: &Heightfield, detail: MeshDetail, go_on: GoOn) -> Result<Self, MeshError> {
        Self::down_to(field.base_m(), field, detail, false, go_on)
    }

    /// Like [`Self::under`], with the floor at `base_m`, which is below all of the surface.
    pub fn down_to(
        base_m: f64,
        field: &Heightfield,
        detail: MeshDetail,
        has_whole_rim: bool,
        go_on: GoOn,
    ) -> Result<Self, MeshError> {
        let rim = Rim {
            is_whole: has_whole_rim,
            triangles_an_edge: Self::TRIANGLES_A_RIM_EDGE,
        };
        let mesh = field.mesh_while(detail, rim, go_on)?;
        let size = field.size();
        let far = field.position((size.width as i32 - 1, size.height as i32 - 1), 0.0);
        let is_on_rim = |[from, to]: &[[f32; 3]; 2]| {
            [0, 2].into_iter().any(|axis| {
                from[axis].max(to[axis]) <= 0.0 || from[axis].min(to[axis]) >= far[axis]
            })
        };
        let base_m = base_m as f32;
        let (mut faces, mut rim): (Vec<_>, Vec<_>) = (mesh.corners().collect(), Vec::new());
        let edges = mesh
            .corners()
            .flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
        for [left, right] in edges.filter(is_on_rim) {
            let feet = [left, right].map(|[x, _, z]| [x, base_m, z]);
            faces.extend([[feet[0], feet[1], right], [feet[0], right, left]]);
            rim.push(feet);
        }
        faces.extend(floor(rim));
        Ok(Self { faces })
    }
}

impl Watertight for Solid {
    fn faces(&self) -> impl Iterator<Item = [[f32; 3]; 3]> {
        self.faces.iter().copied()
    }
}

/// A triangle fan. `rim` has each outer wall's bottom edge, left to right as seen from outside.
pub(super) fn floor(rim: Vec<[[f32; 3]; 2]>) -> impl Iterator<Item = [[f32; 3]; 3]> {
    let [low, high] = bounds(rim.iter().flatten().copied());
    let middle = low.midpoint(high).to_array();
    rim.into_iter()
        .map(move |[left, right]| [right, left, middle])
}
