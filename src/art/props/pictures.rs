//! The pictures that the models wear.

use glam::{Vec2, Vec3};
use image::RgbaImage;

use crate::art::dice::{Dice, heading};
use crate::art::noise::{Cell, fractal, gradient, speckle};
use crate::art::sheet::{Sheet, Texel, rgb};
use crate::foundation::curve::smoothstep;
use crate::foundation::noise::{scramble, signed};

const SIDE: u32 = 256;
const TWIG: u32 = 0x4e_4232;

fn opaque(colour: impl Fn(Vec2) -> Vec3 + Sync) -> RgbaImage {
    Sheet::from_fn(SIDE, |at| Texel::matt(colour(at), 0.0)).picture()
}

fn twig(sheet: &mut Sheet, from: Vec2, length: Vec2, width: f32) {
    sheet.stroke(from, length, width, |_, _| {
        Some(Texel::matt(rgb(TWIG), 0.2))
    });
}

pub fn bark(colour: u32) -> RgbaImage {
    opaque(|at| {
        let furrows = smoothstep(3.0 * fractal(at, [12, 2], 3, 40).abs());
        let stone = rgb(colour).lerp(rgb(0x6f_7a58), smoothstep(fractal(at, [2, 2], 3, 41)));
        stone * (0.62 + 0.45 * furrows + 0.16 * fractal(at, [24, 16], 2, 42))
    })
}

pub fn birch_bark(colour: u32) -> RgbaImage {
    opaque(|at| {
        let scars = smoothstep(6.0 * (fractal(at, [3, 9], 4, 43) - 0.28));
        rgb(colour).lerp(rgb(0x3a_3632), scars) * (0.95 + 0.1 * gradient(at, [6, 60], 44))
    })
}

/// Twigs that spread from the middle, with leaves of `length` along them.
pub fn leaves(colour: u32, length: f32) -> RgbaImage {
    let (mut sheet, mut dice) = (Sheet::clear(2 * SIDE, rgb(colour) * 0.9), Dice(45));
    for spoke in 0..11 {
        let out = heading((spoke as f32 + 0.4 * dice.signed()) / 11.0);
        let reach = (0.44 - length) * dice.within(0.65, 1.0);
        twig(&mut sheet, Vec2::splat(0.5), out * reach, 0.006);
        for _ in 0..(1.7 / length) as u32 {
            let stalk = 0.5 + out * reach * dice.unit().sqrt() + 0.045 * dice.heading();
            let (height, way) = (dice.unit(), (out + 1.3 * dice.heading()).normalize_or(out));
            let own = rgb(colour).lerp(rgb(0x9a_a850), 0.35 * dice.unit() * height)
                * (0.74 + 0.42 * height);
            sheet.leaf(
                stalk,
                way * length * dice.within(0.7, 1.0),
                0.55 * length,
                |along, across| {
                    Texel::matt(own * (0.92 + 0.12 * along + 0.06 * across.signum()), height)
                },
            );
        }
    }
    sheet.picture()
}

fn shoot(sheet: &mut Sheet, dice: &mut Dice, colour: Vec3, from: Vec2, length: Vec2, needle: f32) {
    let height = dice.unit();
    for _ in 0..(420.0 * length.length()) as u32 {
        let along = dice.unit();
        let way = length.normalize().rotate(heading(0.16 * dice.signed()));
        let own = colour.lerp(rgb(0x7c_9450), 0.4 * along * along)
            * (0.7 + 0.3 * height + 0.2 * dice.unit());
        sheet.stroke(from + length * along, way * needle, 0.005, |_, _| {
            Some(Texel::matt(own, height))
        });
    }
}

/// A conifer's branch, from the bottom of the picture to the top.
pub fn spray(colour: u32) -> RgbaImage {
    let (mut sheet, mut dice) = (Sheet::clear(2 * SIDE, rgb(colour) * 0.9), Dice(46));
    let mut add = |dice: &mut Dice, from, length| {
        twig(&mut sheet, from, length, 0.005);
        shoot(&mut sheet, dice, rgb(colour), from, length, 0.024);
    };
    add(&mut dice, Vec2::new(0.5, 0.97), Vec2::new(0.0, -0.92));
    for step in 0..30 {
        let (along, side) = (step as f32 / 30.0, if step % 2 == 0 { 1.0 } else { -1.0 });
        let from = Vec2::new(0.5, 0.94 - 0.8 * along);
        let reach = (0.2 + 1.3 * along).min(0.72 * (1.08 - along)) * dice.within(0.8, 1.05);
        let length = Vec2::new(0.82 * side, -0.57) * reach;
        add(&mut dice, from, length);
        for fork in 1..6 {
            let turn = heading(if fork % 2 == 0 { 0.11 } else { -0.11 });
            let share = fork as f32 / 7.0;
            add(
                &mut dice,
                from + length * share,
                0.33 * (1.1 - share) * length.rotate(turn),
            );
        }
    }
    sheet.picture()
}

/// Tufts of long needles, `length` each.
pub fn tufts(colour: u32, length: f32) -> RgbaImage {
    let (mut sheet, mut dice) = (Sheet::clear(2 * SIDE, rgb(colour) * 0.9), Dice(47));
    for _ in 0..46 {
        let out = dice.heading() * (0.47 - length) * dice.within(0.1, 1.0).sqrt();
        twig(&mut sheet, Vec2::splat(0.5), 0.8 * out, 0.004);
        shoot(
            &mut sheet,
            &mut dice,
            rgb(colour),
            0.5 + 0.62 * out,
            0.38 * out,
            length,
        );
    }
    sheet.picture()
}

pub fn reeds() -> RgbaImage {
    let (mut sheet, mut dice) = (Sheet::clear(SIDE, rgb(0x78_8446)), Dice(48));
    for stalk in 0..60 {
        let (root, height) = (Vec2::new(dice.within(0.25, 0.75), 0.99), dice.unit());
        let length = Vec2::new(
            0.5 * (root.x - 0.5) + 0.1 * dice.signed(),
            -dice.within(0.45, 0.95),
        );
        let colour = rgb(0x5c_7a3a).lerp(rgb(0xa8_a462), dice.unit());
        sheet.stroke(root, length, 0.016, |along, across| {
            (across.abs() < 1.1 - along).then(|| Texel::matt(colour * (0.7 + 0.4 * along), height))
        });
        if stalk % 6 == 0 {
            sheet.leaf(root + 0.8 * length, 0.14 * length, 0.022, |_, _| {
                Texel::matt(rgb(0x5e_4630), 2.0)
            });
        }
    }
    sheet.picture()
}

pub fn plaster() -> RgbaImage {
    opaque(|at| {
        let stains = 0.05 * fractal(at, [5, 2], 4, 49) + 0.03 * fractal(at, [20, 20], 3, 50);
        rgb(0xe8_e4dc) * (1.0 + stains + 0.02 * speckle(at, 51))
    })
}

/// Rough stones in mortar.
pub fn masonry() -> RgbaImage {
    opaque(|at| {
        let stone = Cell::at(at, [6, 11], 52);
        let own = rgb(0xa0_988a)
            * (1.0
                + 0.14 * stone.shade()
                + 0.15 * stone.facet()
                + 0.1 * fractal(at, [24, 24], 3, 53));
        rgb(0x6c_665c).lerp(own, smoothstep(stone.to_edge / 0.12))
    })
}

/// Overlapping rows of tiles or boards, `columns` by `rows` of them, in a pale grey.
pub fn courses([columns, rows]: [u32; 2]) -> RgbaImage {
    opaque(|at| {
        let down = at.y * rows as f32;
        let across = at.x * columns as f32 + 0.5 * (down as u32 % 2) as f32;
        let own = signed(scramble(u64::from(
            down as u32 * 64 + across as u32 % columns,
        )));
        let gap =
            smoothstep(60.0 * across.fract() / columns as f32) * smoothstep(3.5 * down.fract());
        let weather = fractal(at, [3, 3], 4, 54);
        rgb(0xdc_dcdc).lerp(rgb(0xb8_d0b0), smoothstep(weather))
            * (0.55 + 0.45 * gap)
            * (1.0 + 0.1 * own)
    })
}
