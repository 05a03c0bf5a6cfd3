//! Trees with whorls of branches on one stem.

use glam::{Vec2, Vec3};

use super::pictures::{bark, spray};
use crate::art::dice::{Dice, level};
use crate::art::prop::{Part, Vertex};

/// `droop` is how far the lowest branches fall for each metre of their length.
pub fn grow(
    dice: &mut Dice,
    [height, radius]: [f32; 2],
    droop: f32,
    colour: u32,
    is_fine: bool,
) -> Vec<Part> {
    let (mut wood, mut foliage) = (
        Part::solid("bark", bark(0x66_5444)),
        Part::foliage(spray(colour)),
    );
    let stem = [
        (-0.9, 0.5),
        (0.1, 0.38),
        (0.9, 0.29),
        (0.5 * height, 0.17),
        (0.97 * height, 0.01),
    ];
    wood.tube(
        &stem.map(|(y, girth)| (Vec3::Y * y, girth)),
        if is_fine { 9 } else { 4 },
        Vec3::ONE,
        1.2,
    );
    let (branches, segments, breadth) = if is_fine {
        (230, 3, 0.36)
    } else {
        (90, 1, 0.55)
    };
    for branch in 0..branches {
        let up = branch as f32 / branches as f32;
        let length =
            (radius * (1.0 - up) * (0.8 + 2.0 * up).min(1.0) + 0.45) * dice.within(0.72, 1.1);
        let (root, out) = (
            Vec3::Y * height * (0.17 + 0.8 * up),
            level(0.382 * branch as f32 + 0.05 * dice.signed()),
        );
        let (sag, tone) = (
            droop * (1.0 - up) - 0.9 * up * up * up + 0.12 * dice.signed(),
            dice.within(0.88, 1.0),
        );
        let sideways = out.cross(Vec3::Y) + 0.25 * dice.signed() * Vec3::Y;
        foliage.grid([2, segments], |column, row| {
            let (across, along) = (column as f32 - 1.0, row as f32 / segments as f32);
            // The tip turns up again, and the sides hang down, so that it has some depth from every side.
            let fall = sag * along + 0.22 * along * (1.0 - along) + 0.6 * breadth * across.abs();
            let at = root + length * (out * along + sideways * across * breadth - Vec3::Y * fall);
            let open = (0.5 + 0.5 * along) * (0.88 + 0.12 * up) + 0.25 * up * (1.0 - along);
            let uv = Vec2::new(f32::midpoint(across, 1.0), 1.0 - along);
            Vertex::new(
                at,
                out + 0.4 * across * sideways + 0.75 * Vec3::Y,
                uv,
                Vec3::splat(tone * open),
            )
        });
    }
    vec![wood, foliage]
}
