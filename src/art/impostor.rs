//! Pictures of a model from all round, which stand in for it at a distance.

use glam::{Vec2, Vec3, Vec3Swizzles};
use image::{Rgba, RgbaImage};

use super::dice::heading;
use super::prop::{Part, Prop};
use crate::foundation::Rgb;

/// The views round the model, starting from its front and going towards x; and up from level. `objects.wgsl` picks among them.
const VIEWS: [u32; 2] = [8, 4];
const TURNS_A_ROW: f32 = 25.0 / 360.0;
const VIEW_SIDE: u32 = 64;
const SIZE: [u32; 2] = [VIEWS[0] * VIEW_SIDE, VIEWS[1] * VIEW_SIDE];
/// A view is drawn at twice its size, and then averaged.
const FINE_SIDE: usize = 2 * VIEW_SIDE as usize;

/// Each view frames the model's [`Prop::sphere`].
pub struct Impostor {
    /// Alpha is coverage.
    pub colours: RgbaImage,
    /// In the model's axes. Alpha is the share of foliage.
    pub normals: RgbaImage,
}

#[derive(Clone, Copy)]
struct Fragment {
    nearness: f32,
    colour: Vec3,
    normal: Vec3,
    is_foliage: bool,
}

impl Impostor {
    pub fn of(prop: &Prop) -> Self {
        let [mut colours, mut normals] = [(); 2].map(|()| RgbaImage::new(SIZE[0], SIZE[1]));
        let sphere = prop.sphere();
        for (column, row) in
            (0..VIEWS[1]).flat_map(|row| (0..VIEWS[0]).map(move |column| (column, row)))
        {
            let (round, up) = (
                heading(column as f32 / VIEWS[0] as f32),
                heading(row as f32 * TURNS_A_ROW),
            );
            let towards = Vec3::new(round.y * up.x, up.y, round.x * up.x);
            let mut view = vec![None; FINE_SIDE * FINE_SIDE];
            for part in &prop.parts {
                draw(&mut view, part, sphere, towards);
            }
            // Filtering mixes clear pixels into the outline, so they get the view's mean.
            let whole = mean(view.iter().flatten());
            for (x, y) in (0..VIEW_SIDE).flat_map(|y| (0..VIEW_SIDE).map(move |x| (x, y))) {
                let first = 2 * (y as usize * FINE_SIDE + x as usize);
                let four = [0, 1, FINE_SIDE, FINE_SIDE + 1].map(|offset| view[first + offset]);
                let covered = four.iter().flatten().count();
                let (colour, normal, foliage) = if covered == 0 {
                    whole
                } else {
                    mean(four.iter().flatten())
                };
                let at = (column * VIEW_SIDE + x, row * VIEW_SIDE + y);
                colours[at] = pixel(colour, covered as f32 / 4.0);
                normals[at] = pixel(127.5 * normal + 127.5, foliage);
            }
        }
        Self { colours, normals }
    }
}

fn pixel(channels: Vec3, alpha: f32) -> Rgba<u8> {
    let [red, green, blue] = Rgb::from_channels(channels.into()).0;
    Rgba([red, green, blue, (255.0 * alpha) as u8])
}

/// The mean colour, normal and share of foliage.
fn mean<'a>(fragments: impl Iterator<Item = &'a Fragment>) -> (Vec3, Vec3, f32) {
    let (mut colour, mut normal, mut foliage, mut count) = (Vec3::ZERO, Vec3::ZERO, 0.0, 1e-6);
    for fragment in fragments {
        colour += fragment.colour;
        normal += fragment.normal;
        foliage += f32::from(fragment.is_foliage);
        count += 1.0;
    }
    (
        colour / count,
        normal.normalize_or(Vec3::Y),
        foliage / count,
    )
}

/// Rasterises a part as it is seen from far off in the direction `towards`.
fn draw(view: &mut [Option<Fragment>], part: &Part, [middle, radius]: [f32; 2], towards: Vec3) {
    let right = Vec3::Y.cross(towards).normalize();
    let (down, side) = (right.cross(towards), FINE_SIDE as f32);
    let texels = Vec2::new(part.picture.width() as f32, part.picture.height() as f32);
    for triangle in &part.triangles {
        let corners = triangle.map(|index| &part.vertices[index as usize]);
        let [a, b, c] = corners.map(|corner| {
            let at = (Vec3::from(corner.position) - Vec3::Y * middle) / radius;
            (Vec3::new(at.dot(right), at.dot(down), at.dot(towards)) + 1.0) * side / 2.0
        });
        let area = (b - a).xy().perp_dot((c - a).xy());
        let low = a.min(b).min(c).xy().round().as_uvec2();
        let high = a
            .max(b)
            .max(c)
            .xy()
            .round()
            .min(Vec2::splat(side))
            .as_uvec2();
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let at = Vec2::new(x as f32, y as f32) + 0.5;
            let shares = Vec3::from(
                [(b, c), (c, a), (a, b)]
                    .map(|(from, to)| (from.xy() - at).perp_dot(to.xy() - at) / area),
            );
            let nearness = shares.dot(Vec3::new(a.z, b.z, c.z));
            let there = &mut view[y as usize * FINE_SIDE + x as usize];
            if !shares.cmpge(Vec3::ZERO).all()
                || there.is_some_and(|there| there.nearness > nearness)
            {
                continue;
            }
            let mixed = |values: [[f32; 3]; 3]| glam::Mat3::from_cols_array_2d(&values) * shares;
            let uv = mixed(corners.map(|corner| [corner.uv[0], corner.uv[1], 0.0])).xy();
            let texel = (uv.fract_gl() * texels).min(texels - 1.0).as_uvec2();
            let Rgba([red, green, blue, alpha]) = part.picture[(texel.x, texel.y)];
            if alpha >= 128 {
                let shade = mixed(corners.map(|corner| corner.colour))
                    .max(Vec3::ZERO)
                    .map(f32::sqrt);
                *there = Some(Fragment {
                    nearness,
                    colour: Vec3::from(Rgb([red, green, blue]).channels()) * shade,
                    normal: mixed(corners.map(|corner| corner.normal)),
                    is_foliage: part.is_foliage,
                });
            }
        }
    }
}
