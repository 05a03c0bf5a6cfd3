//! Trees and bushes whose limbs carry clumps of leaves.

use glam::{Vec2, Vec3};
use image::RgbaImage;

use super::pictures::{bark, birch_bark, leaves, tufts};
use crate::art::dice::{Dice, level};
use crate::art::prop::{Part, Vertex};
use crate::foundation::curve::smoothstep;

/// Lengths are in metres.
pub struct Crown {
    /// The heights that the leaves start and end at.
    span: [f32; 2],
    radius: f32,
    trunk_radius: f32,
    clumps: u32,
    clump_radius: f32,
    /// The side of one card of leaves.
    card: f32,
    bark: fn() -> RgbaImage,
    foliage: fn() -> RgbaImage,
}

impl Crown {
    pub const OAK: Self = Self {
        span: [3.2, 14.0],
        radius: 6.6,
        trunk_radius: 0.46,
        clumps: 34,
        clump_radius: 1.7,
        card: 2.1,
        bark: || bark(0x6a_5c4c),
        foliage: || leaves(0x4f_7034, 0.07),
    };
    pub const BEECH: Self = Self {
        span: [3.6, 17.5],
        radius: 5.4,
        trunk_radius: 0.38,
        clumps: 36,
        clump_radius: 1.7,
        card: 2.1,
        bark: || bark(0x7e_786c),
        foliage: || leaves(0x56_7a36, 0.06),
    };
    pub const BIRCH: Self = Self {
        span: [3.4, 14.5],
        radius: 3.6,
        trunk_radius: 0.19,
        clumps: 24,
        clump_radius: 1.25,
        card: 1.6,
        bark: || birch_bark(0xd8_d4c8),
        foliage: || leaves(0x6a_8a40, 0.05),
    };
    pub const PINE: Self = Self {
        span: [10.0, 19.5],
        radius: 4.3,
        trunk_radius: 0.3,
        clumps: 22,
        clump_radius: 1.25,
        card: 1.8,
        bark: || bark(0x86_6448),
        foliage: || tufts(0x46_6640, 0.06),
    };
    pub const HAZEL: Self = Self {
        span: [-0.3, 2.5],
        radius: 1.7,
        trunk_radius: 0.05,
        clumps: 12,
        clump_radius: 0.55,
        card: 0.95,
        bark: || bark(0x6a_5c4c),
        foliage: || leaves(0x56_783a, 0.08),
    };
    pub const GORSE: Self = Self {
        span: [-0.4, 1.5],
        radius: 1.8,
        trunk_radius: 0.04,
        clumps: 12,
        clump_radius: 0.45,
        card: 0.85,
        bark: || bark(0x6a_5c4c),
        foliage: || leaves(0x5e_7238, 0.045),
    };

    pub fn grow(&self, dice: &mut Dice, is_fine: bool) -> Vec<Part> {
        let (mut wood, mut foliage) = (
            Part::solid("bark", (self.bark)()),
            Part::foliage((self.foliage)()),
        );
        let [bottom, top] = self.span;
        let (middle, half) = (Vec3::Y * f32::midpoint(bottom, top), (top - bottom) / 2.0);
        let bend = level(dice.unit()) * 0.03 * top;
        let trunk = |height: f32| {
            let share = (height / top).max(0.0);
            let flare = 0.55 * (1.0 - smoothstep((height + 0.2) / 1.3));
            (
                Vec3::Y * height + bend * libm::sinf(5.0 * share),
                self.trunk_radius * (1.0 - 1.08 * share + flare),
            )
        };
        let shares: &[f32] = if is_fine {
            &[-0.05, 0.01, 0.04, 0.09, 0.2, 0.35, 0.5, 0.68, 0.86]
        } else {
            &[-0.05, 0.09, 0.35, 0.86]
        };
        let line: Vec<_> = shares.iter().map(|share| trunk(share * top)).collect();
        wood.tube(&line, if is_fine { 10 } else { 5 }, Vec3::ONE, 1.2);

        let reach = Vec3::new(self.radius, half, self.radius) - self.clump_radius;
        for clump in 0..self.clumps {
            // A golden spiral spreads the clumps evenly over the crown.
            let up = 1.0 - 1.85 * (clump as f32 + 0.3) / self.clumps as f32;
            let out = level(0.382 * clump as f32 + 0.06 * dice.signed()) * (1.0 - up * up).sqrt()
                + Vec3::Y * up;
            let depth = if clump % 4 == 3 {
                0.45
            } else {
                dice.within(0.78, 1.12)
            };
            let centre = middle + out * reach * depth;
            let aside = centre.with_y(0.0).length();
            let (fork, girth) =
                trunk((centre.y - 0.75 * aside).clamp(0.8 * bottom.max(0.0), 0.8 * top));
            let elbow = fork.lerp(centre, 0.5) + aside * (0.08 * dice.direction() - 0.07 * Vec3::Y);
            if is_fine || clump % 3 == 0 {
                let limb = [
                    (fork, 0.45 * girth),
                    (elbow, 0.28 * girth),
                    (centre, 0.07 * girth),
                ];
                wood.tube(&limb, if is_fine { 5 } else { 3 }, Vec3::splat(0.85), 1.2);
            }
            let (mut own, tone) = (Dice(dice.0), dice.within(0.88, 1.0));
            let (cards, card) = if is_fine {
                (24, self.card)
            } else {
                (8, 1.6 * self.card)
            };
            for _ in 0..cards {
                let spread = self.clump_radius * if is_fine { 1.0 } else { 0.7 };
                let offset =
                    own.direction() * Vec3::new(1.0, 0.7, 1.0) * spread * own.unit().sqrt();
                let facing =
                    (offset / spread + 0.4 * Vec3::Y + 0.9 * own.direction()).normalize_or(Vec3::Y);
                let right = facing.cross(own.direction()).normalize_or(Vec3::X);
                foliage.grid([1, 1], |column, row| {
                    let corner = Vec2::new(column as f32, row as f32);
                    let at = centre
                        + offset
                        + card
                            * (right * (corner.x - 0.5) + facing.cross(right) * (corner.y - 0.5));
                    // Normals and shade follow the crown and the clump, so that the cards do not show.
                    let (in_crown, in_clump) = (
                        (at - middle) / (reach + self.clump_radius),
                        (at - centre) / self.clump_radius,
                    );
                    let open = 0.5
                        + 0.42 * smoothstep(in_crown.length())
                        + 0.08 * in_crown.y
                        + 0.09 * in_clump.y;
                    Vertex::new(
                        at,
                        in_crown + 0.55 * in_clump + 0.35 * Vec3::Y,
                        corner,
                        Vec3::splat(tone * open),
                    )
                });
            }
        }
        vec![wood, foliage]
    }
}
