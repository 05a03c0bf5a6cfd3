//! A plain bridge: a slab with two parapets, on piers.

use glam::DVec3;

use super::Mesh;

impl Mesh {
    /// How far the top of a bridge's slab lies above its given line, so that it never flickers against the ground at its ends.
    pub(crate) const DECK_LIFT_M: f64 = 0.03;

    /// `deck` has two or more cross-sections, each as its middle and its right edge. `grounds_m` is the height beneath each.
    pub(crate) fn bridge(deck: &[[[f64; 3]; 2]], grounds_m: &[f64]) -> Self {
        let half_m = DVec3::from(deck[0][0]).distance(deck[0][1].into());
        let (thickness, parapet) = (
            (0.3 * half_m).clamp(0.3, 3.0),
            (0.3 * half_m).clamp(0.3, 1.0),
        );
        // A point of a cross-section, from -1 at its left edge to 1 at its right.
        let point = |index: usize, aside: f64, up_m: f64| {
            DVec3::from(deck[index][0]).lerp(deck[index][1].into(), aside)
                + DVec3::Y * (up_m + Self::DECK_LIFT_M)
        };
        let mut mesh = Self::default();
        let beams = [
            (-1.0, 1.0, -thickness, 0.0),
            (-1.1, -1.0, -thickness, parapet),
            (1.0, 1.1, -thickness, parapet),
        ];
        for (left, right, bottom, top) in beams {
            let ring = |index| {
                [(left, bottom), (left, top), (right, top), (right, bottom)]
                    .map(|(aside, up)| point(index, aside, up))
            };
            mesh.add_tube(&(0..deck.len()).map(ring).collect::<Vec<_>>());
        }
        let mut since_pier_m = 0.0;
        for index in 1..deck.len() - 1 {
            let along = point(index, 0.0, 0.0) - point(index - 1, 0.0, 0.0);
            since_pier_m += along.length();
            let drop_m = deck[index][0][1] - grounds_m[index];
            if since_pier_m >= (4.0 * half_m).max(0.6 * drop_m) && drop_m > 1.5 * thickness {
                since_pier_m = 0.0;
                let ahead =
                    along.with_y(0.0).normalize_or_zero() * (0.6 * thickness + 0.015 * drop_m);
                // It goes well into the ground, which is only known beneath its middle.
                let (bottom, top) = (-1.2 * drop_m - half_m, -thickness);
                let ring = |shift: DVec3| {
                    [(-0.7, bottom), (-0.7, top), (0.7, top), (0.7, bottom)]
                        .map(|(aside, up)| point(index, aside, up) + shift)
                };
                mesh.add_tube(&[ring(-ahead), ring(ahead)]);
            }
        }
        mesh
    }

    /// Adds another mesh's triangles, with each position and normal put through `mirror`, which is 1 or -1 on each axis.
    pub(crate) fn append(&mut self, other: &Self, mirror: [f32; 3], shift: [f32; 3]) {
        let first = self.positions.len() as u32;
        let mirrored = |vector: &[f32; 3]| glam::Vec3::from(*vector) * glam::Vec3::from(mirror);
        self.positions.extend(
            other
                .positions
                .iter()
                .map(|at| (mirrored(at) + glam::Vec3::from(shift)).to_array()),
        );
        self.normals.extend(
            other
                .normals
                .iter()
                .map(|normal| mirrored(normal).to_array()),
        );
        self.uvs.extend(&other.uvs);
        let is_inside_out = mirror.iter().product::<f32>() < 0.0;
        let triangle = |&[a, b, c]: &[u32; 3]| {
            if is_inside_out { [a, c, b] } else { [a, b, c] }.map(|vertex| vertex + first)
        };
        self.triangles.extend(other.triangles.iter().map(triangle));
    }

    /// A closed tube through rings, whose corners go clockwise as seen from the first.
    fn add_tube(&mut self, rings: &[[DVec3; 4]]) {
        for pair in rings.windows(2) {
            for (own, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
                self.add_quad([pair[0][own], pair[0][next], pair[1][next], pair[1][own]]);
            }
        }
        let [a, b, c, d] = rings[0];
        self.add_quad([d, c, b, a]);
        self.add_quad(rings[rings.len() - 1]);
    }

    /// A flat face with its corners counter-clockwise.
    fn add_quad(&mut self, corners: [DVec3; 4]) {
        let first = self.positions.len() as u32;
        let normal = (corners[2] - corners[0])
            .cross(corners[3] - corners[1])
            .normalize_or(DVec3::Y);
        self.positions
            .extend(corners.map(|corner| corner.as_vec3().to_array()));
        self.normals.extend([normal.as_vec3().to_array(); 4]);
        self.uvs
            .extend([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]);
        self.triangles
            .extend([[0, 1, 2], [0, 2, 3]].map(|triangle| triangle.map(|vertex| vertex + first)));
    }
}
