use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use image::RgbaImage;

/// A model in metres, standing on its origin, with y up and its front towards z.
#[derive(Clone)]
pub struct Prop {
    pub parts: Vec<Part>,
}

/// The triangles that share one picture.
#[derive(Clone)]
pub struct Part {
    pub name: &'static str,
    pub picture: Arc<RgbaImage>,
    /// Foliage sways and lets light through, and both of its sides have the same normals.
    pub is_foliage: bool,
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub uv: [f32; 2],
    /// In linear light. It multiplies the picture.
    pub colour: [f32; 3],
}

impl Vertex {
    /// `shade` is roughly in sRGB, from 0 to 1.
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2, shade: Vec3) -> Self {
        Self {
            position: position.into(),
            normal: normal.normalize_or(Vec3::Y).into(),
            uv: uv.into(),
            colour: (shade * shade).min(Vec3::ONE).into(),
        }
    }
}

impl Prop {
    pub fn triangles(&self) -> usize {
        self.parts.iter().map(|part| part.triangles.len()).sum()
    }

    /// A sphere around it, on its vertical axis: the height of the middle, and the radius.
    pub fn sphere(&self) -> [f32; 2] {
        let points = || {
            self.parts
                .iter()
                .flat_map(|part| &part.vertices)
                .map(|vertex| Vec3::from(vertex.position))
        };
        let [low, high] =
            [f32::min, f32::max].map(|pick| points().map(|at| at.y).reduce(pick).unwrap_or(0.0));
        let middle = f32::midpoint(low, high);
        [
            middle,
            points()
                .map(|at| at.distance(Vec3::Y * middle))
                .fold(1e-3, f32::max),
        ]
    }
}

impl Part {
    pub fn solid(name: &'static str, picture: impl Into<Arc<RgbaImage>>) -> Self {
        Self {
            name,
            picture: picture.into(),
            is_foliage: false,
            vertices: Vec::new(),
            triangles: Vec::new(),
        }
    }

    pub(super) fn foliage(picture: RgbaImage) -> Self {
        Self {
            is_foliage: true,
            ..Self::solid("foliage", picture)
        }
    }

    /// Whether the picture's alpha cuts holes in it.
    pub fn is_cut_out(&self) -> bool {
        self.picture.pixels().any(|pixel| pixel[3] < 128)
    }

    /// For parts that only their vertices colour.
    pub fn plain(name: &'static str) -> Self {
        Self::solid(name, RgbaImage::from_pixel(4, 4, [255; 4].into()))
    }

    /// Adds `columns` by `rows` quads. From the front, columns run right and rows run up.
    pub(super) fn grid(
        &mut self,
        [columns, rows]: [u32; 2],
        mut vertex: impl FnMut(u32, u32) -> Vertex,
    ) {
        let first = self.vertices.len() as u32;
        for row in 0..=rows {
            for column in 0..=columns {
                self.vertices.push(vertex(column, row));
                if row < rows && column < columns {
                    let own = first + row * (columns + 1) + column;
                    let above = own + columns + 1;
                    self.triangles
                        .extend([[own, own + 1, above], [own + 1, above + 1, above]]);
                }
            }
        }
    }

    /// Adds a flat, convex face, whose corners go anticlockwise. The picture lies upright on it, `size_m` wide.
    pub fn face(&mut self, corners: &[Vec3], shade: Vec3, size_m: f32) {
        let normal = (corners[1] - corners[0])
            .cross(corners[2] - corners[0])
            .normalize_or(Vec3::Y);
        let right = Vec3::Y.cross(normal).normalize_or(Vec3::X);
        let (down, first) = (right.cross(normal), self.vertices.len() as u32);
        let vertex = |at: &Vec3| {
            Vertex::new(
                *at,
                normal,
                Vec2::new(at.dot(right), at.dot(down)) / size_m,
                shade,
            )
        };
        self.vertices.extend(corners.iter().map(vertex));
        let fan = (2..corners.len() as u32).map(|last| [first, first + last - 1, first + last]);
        self.triangles.extend(fan);
    }

    /// Adds a box, from its middle and its three half edges, which are right-handed.
    pub(super) fn block(&mut self, middle: Vec3, [x, y, z]: [Vec3; 3], shade: Vec3, size_m: f32) {
        for [out, right, up] in [
            [z, x, y],
            [-z, -x, y],
            [x, -z, y],
            [-x, z, y],
            [y, x, -z],
            [-y, x, z],
        ] {
            let corners = [-right - up, right - up, right + up, up - right];
            self.face(&corners.map(|corner| middle + out + corner), shade, size_m);
        }
    }

    /// Adds a tube through points with their radii. The picture is about `size_m` high on it.
    pub(super) fn tube(&mut self, line: &[(Vec3, f32)], sides: u32, shade: Vec3, size_m: f32) {
        let last = line.len() - 1;
        let whole = (line[last].0 - line[0].0).normalize_or(Vec3::Y);
        let aside = whole.any_orthonormal_vector();
        let wraps = (6.0 * line[0].1 / size_m).ceil();
        self.grid([sides, last as u32], |side, ring| {
            let ring = ring as usize;
            let ((middle, radius), before, after) = (
                line[ring],
                line[ring.saturating_sub(1)],
                line[last.min(ring + 1)],
            );
            let step = after.0 - before.0;
            let along = step.normalize_or(whole);
            let x = aside.reject_from_normalized(along).normalize_or(aside);
            let turns = side as f32 / sides as f32;
            let round = super::dice::heading(turns);
            let out = x * round.x + along.cross(x) * round.y;
            let normal = out * step.length() + along * (before.1 - after.1);
            let uv = Vec2::new(turns * wraps, -middle.distance(line[0].0) / size_m);
            Vertex::new(middle + out * radius, normal, uv, shade)
        });
    }
}
