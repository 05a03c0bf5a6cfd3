//! Rocks, reeds, the marker and the figure of a person.

use glam::{Vec2, Vec3};

use super::pictures;
use crate::art::dice::{Dice, level};
use crate::art::prop::{Part, Vertex};
use crate::art::recipes::Recipe;
use crate::art::sheet::rgb;
use crate::foundation::curve::smoothstep;

/// A ball that planes have been cut from, stretched to `radii`.
pub fn rock(dice: &mut Dice, radii: [f32; 3], is_fine: bool) -> Vec<Part> {
    let cuts: Vec<_> = (0..26)
        .map(|_| dice.direction() / dice.within(0.62, 0.95))
        .collect();
    let radii = Vec3::from(radii);
    let surface = |towards: Vec3| {
        let towards = towards.normalize();
        // A soft maximum wears the edges round.
        let nearness: f32 = cuts
            .iter()
            .map(|cut| libm::powf(cut.dot(towards).max(0.0), 32.0))
            .sum();
        (towards / libm::powf(nearness + 1.0, 1.0 / 32.0) + 0.3 * Vec3::Y) * radii
    };
    let mut part = Part::solid("stone", Recipe::Rock.sheet(512).picture());
    let (cells, [x, y, z]) = (if is_fine { 10 } else { 3 }, Vec3::AXES);
    for [out, right, up] in [
        [z, x, y],
        [-z, -x, y],
        [x, -z, y],
        [-x, z, y],
        [y, x, -z],
        [-y, x, z],
    ] {
        part.grid([cells; 2], |column, row| {
            let on_face = 2.0 * Vec2::new(column as f32, row as f32) / cells as f32 - 1.0;
            let towards = out + right * on_face.x + up * on_face.y;
            let slope =
                |along: Vec3| surface(towards + 0.06 * along) - surface(towards - 0.06 * along);
            let (at, normal) = (surface(towards), slope(right).cross(slope(up)));
            let shade = rgb(0xa8_b496).lerp(Vec3::splat(255.0), smoothstep(at.y / 0.6)) / 255.0;
            let uv = on_face * Vec2::new(right.dot(radii).abs(), -up.dot(radii).abs()) / 6.0;
            Vertex::new(at, normal, uv + 0.3 * out.x, shade)
        });
    }
    vec![part]
}

pub fn reeds(dice: &mut Dice, is_fine: bool) -> Vec<Part> {
    let mut part = Part::foliage(pictures::reeds());
    for _ in 0..if is_fine { 22 } else { 9 } {
        let (root, right) = (
            level(dice.unit()) * 1.6 * dice.unit().sqrt(),
            level(dice.unit()),
        );
        let up = (Vec3::Y + 0.12 * root) * dice.within(1.7, 2.5);
        part.grid([1, 1], |column, row| {
            let (across, along) = (column as f32, row as f32);
            let at = root + right * (1.8 * across - 0.9) + up * along - 0.2 * Vec3::Y;
            Vertex::new(
                at,
                Vec3::Y + 0.3 * root,
                Vec2::new(across, 1.0 - along),
                Vec3::ONE,
            )
        });
    }
    vec![part]
}

pub fn marker() -> Vec<Part> {
    let mut part = Part::plain("paint");
    let pole = [(-0.5, 0.05), (4.0, 0.04), (4.05, 0.01)].map(|(y, radius)| (Vec3::Y * y, radius));
    part.tube(&pole, 8, Vec3::splat(0.9), 1.0);
    let halves = [0.65 * Vec3::X, 0.42 * Vec3::Y, 0.01 * Vec3::Z];
    part.block(
        Vec3::new(0.68, 3.5, 0.0),
        halves,
        rgb(0xf0_9628) / 255.0,
        1.0,
    );
    vec![part]
}

/// 1.8 m tall.
pub fn person() -> Vec<Part> {
    let mut part = Part::plain("paint");
    let [coat, trousers, skin, dark] = [0xc8_4a32, 0x3a_4660, 0xd8_a888, 0x40_3028];
    let mut limb = |colour, joints: &[[f32; 4]]| {
        let line: Vec<_> = joints
            .iter()
            .map(|&[x, y, z, radius]| (Vec3::new(x, y, z), radius))
            .collect();
        part.tube(&line, 10, rgb(colour) / 255.0, 1.0);
    };
    for side in [-1.0, 1.0] {
        limb(
            dark,
            &[
                [0.11 * side, 0.04, -0.08, 0.01],
                [0.11 * side, 0.04, -0.04, 0.055],
                [0.13 * side, 0.03, 0.14, 0.045],
                [0.13 * side, 0.03, 0.18, 0.01],
            ],
        );
        limb(
            trousers,
            &[
                [0.11 * side, 0.05, 0.0, 0.055],
                [0.1 * side, 0.5, 0.02, 0.07],
                [0.08 * side, 0.95, 0.0, 0.095],
            ],
        );
        limb(
            coat,
            &[
                [0.26 * side, 0.88, 0.04, 0.04],
                [0.25 * side, 1.15, -0.02, 0.052],
                [0.2 * side, 1.43, 0.0, 0.065],
                [0.12 * side, 1.5, 0.0, 0.03],
            ],
        );
        limb(
            skin,
            &[
                [0.26 * side, 0.74, 0.06, 0.01],
                [0.26 * side, 0.8, 0.05, 0.038],
                [0.26 * side, 0.89, 0.04, 0.03],
            ],
        );
    }
    let upright = |rings: &[[f32; 2]]| {
        rings
            .iter()
            .map(|&[y, radius]| [0.0, y, 0.0, radius])
            .collect::<Vec<_>>()
    };
    limb(
        coat,
        &upright(&[
            [0.86, 0.175],
            [1.1, 0.155],
            [1.38, 0.175],
            [1.49, 0.13],
            [1.53, 0.05],
        ]),
    );
    limb(
        skin,
        &upright(&[[1.5, 0.05], [1.57, 0.05], [1.61, 0.08], [1.7, 0.095]]),
    );
    limb(
        dark,
        &upright(&[[1.69, 0.1], [1.75, 0.092], [1.79, 0.05], [1.8, 0.005]]),
    );
    vec![part]
}
