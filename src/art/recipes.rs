//! How each of the library's eight materials is drawn.

use glam::{Vec2, Vec3};
use strum::VariantArray;

use super::dice::{Dice, heading};
use super::material::MaterialPictures;
use super::noise::{Cell, fractal, gradient, speckle};
use super::sheet::{Sheet, Texel, rgb};
use crate::foundation::Rgb;
use crate::foundation::curve::{lerp, smoothstep};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Recipe {
    Grass,
    Rock,
    Sand,
    Snow,
    Dirt,
    Forest,
    Mud,
    Field,
}

impl Recipe {
    /// The side of the pictures that are exported.
    pub const SIDE: u32 = 1024;

    /// The one of that name, else one that a word in the name suggests, else the one nearest in colour.
    pub fn like(name: &str, colour: Rgb) -> Self {
        let name = name.to_lowercase();
        let suggested = |recipe: &Self| recipe.words().iter().any(|word| name.contains(word));
        let mut all = Self::VARIANTS.iter().copied();
        all.find(suggested).unwrap_or_else(|| {
            let [red, green, blue] = colour.channels();
            match (red.max(green).max(blue), red.min(green).min(blue)) {
                (_, least) if least > 200.0 => Self::Snow,
                (most, least) if most - least < 0.16 * most => Self::Rock,
                _ if green > red && green > blue => Self::Grass,
                (most, _) if most > 170.0 || blue > red => Self::Sand,
                _ => Self::Dirt,
            }
        })
    }

    fn words(self) -> &'static [&'static str] {
        match self {
            Self::Grass => &["grass", "meadow", "turf", "lawn"],
            Self::Rock => &["rock", "stone", "cliff", "granite", "scree"],
            Self::Sand => &["sand", "beach", "dune", "desert"],
            Self::Snow => &["snow", "glacier"],
            Self::Dirt => &["dirt", "road", "gravel", "soil"],
            Self::Forest => &["forest", "wood"],
            Self::Mud => &["mud", "marsh", "swamp"],
            Self::Field => &["field", "farm"],
        }
    }

    /// The ground that one picture covers.
    pub fn size_m(self) -> f64 {
        match self {
            Self::Grass | Self::Dirt | Self::Forest => 2.5,
            Self::Sand | Self::Mud => 3.0,
            Self::Snow | Self::Field => 4.0,
            Self::Rock => 6.0,
        }
    }

    /// The share of its ground that blades stand on, and their height in metres.
    pub fn blades(self) -> [f32; 2] {
        match self {
            Self::Grass => [1.0, 0.3],
            Self::Field => [0.8, 0.55],
            Self::Forest => [0.42, 0.3],
            Self::Mud => [0.12, 0.5],
            Self::Rock | Self::Sand | Self::Snow | Self::Dirt => [0.0; 2],
        }
    }

    /// How much of its own colour it keeps near the eye. The world texture of a forest shows its crowns, not its floor.
    pub fn own_colour(self) -> f32 {
        if self == Self::Forest { 0.6 } else { 0.0 }
    }

    pub fn pictures(self, side: u32) -> MaterialPictures {
        MaterialPictures::of(&self.sheet(side))
    }

    pub(super) fn sheet(self, side: u32) -> Sheet {
        let dice = &mut Dice(self as u64);
        match self {
            Self::Grass => grass(side, dice),
            Self::Rock => Sheet::from_fn(side, rock),
            Self::Sand => sand(side, dice),
            Self::Snow => Sheet::from_fn(side, snow),
            Self::Dirt => dirt(side, dice),
            Self::Forest => forest(side, dice),
            Self::Mud => mud(side, dice),
            Self::Field => field(side, dice),
        }
    }
}

fn soil(at: Vec2, colour: Vec3) -> Texel {
    let (lumps, crumbs) = (fractal(at, [7, 7], 3, 1), fractal(at, [70, 70], 3, 2));
    let shade = 1.0 + 0.08 * lumps + 0.13 * crumbs + 0.06 * speckle(at, 3);
    Texel::matt(colour * shade, 0.005 * lumps + 0.0013 * crumbs)
}

fn blade(sheet: &mut Sheet, dice: &mut Dice, root: Vec2, colour: Vec3, length: f32) {
    let lean = heading(gradient(root, [9, 9], 4)) * 0.6 + dice.heading();
    let (base, rise) = (sheet.height_at(root).min(0.006), dice.within(0.002, 0.012));
    let length = lean.normalize_or(Vec2::X) * length * dice.within(0.5, 1.2);
    sheet.leaf(root, length, 0.0032, |along, _| Texel {
        colour: colour * (0.68 + 0.3 * along + 22.0 * rise * along),
        height: base + 0.001 + rise * along,
        roughness: 0.7,
    });
}

/// Mostly small ones, with a few of up to `largest` across.
fn pebbles(sheet: &mut Sheet, dice: &mut Dice, count: u32, largest: f32, colours: [Vec3; 2]) {
    for _ in 0..count {
        let (place, rare) = (dice.place(), dice.unit() * dice.unit() * dice.unit());
        if gradient(place, [5, 5], 5) < dice.signed() - 0.2 {
            continue;
        }
        let (size, width) = (largest * (0.13 + rare), dice.within(0.55, 0.9));
        let colour = colours[0].lerp(colours[1], dice.unit());
        let (base, tilt, skew) = (sheet.height_at(place), dice.signed(), 0.5 * dice.signed());
        sheet.stroke(
            place,
            dice.heading() * size,
            size * width,
            |along, across| {
                let along = 2.0 * along - 1.0;
                let inside = 1.0 - along * along - across * across * (1.0 + skew * along);
                (inside > 0.0).then(|| Texel {
                    colour: colour * (0.72 + 0.33 * smoothstep(2.5 * inside) + 0.06 * tilt * along),
                    height: base + size * (0.25 * inside.sqrt().min(0.8) + 0.05 * tilt * along),
                    roughness: 0.75,
                })
            },
        );
    }
}

fn grass(side: u32, dice: &mut Dice) -> Sheet {
    let bare = |at| smoothstep(3.5 * (fractal(at, [5, 5], 3, 6) - 0.22));
    let mut sheet = Sheet::from_fn(side, |at| {
        soil(at, rgb(0x42_4a2a).lerp(rgb(0x70_6c46), bare(at)))
    });
    for _ in 0..60_000 {
        let root = dice.place();
        let dry = smoothstep(gradient(root, [7, 7], 7) + 1.5 * dice.unit() - 0.85);
        if dice.unit() > 0.93 * bare(root) {
            let colour = rgb(0x6c_8642).lerp(rgb(0xa5_a565), dry) * dice.within(0.85, 1.15);
            blade(&mut sheet, dice, root, colour, 0.04);
        }
    }
    sheet
}

/// Beds run across the picture, so they lie level on a cliff.
fn rock(at: Vec2) -> Texel {
    let warp = Vec2::new(fractal(at, [5, 5], 4, 8), fractal(at, [4, 4], 4, 9));
    let bent = at + warp * Vec2::new(0.02, 0.016);
    let [blocks, chips] =
        [([4, 9], 10), ([13, 22], 11)].map(|(cells, seed)| Cell::at(bent, cells, seed));
    let beds = fractal(bent, [1, 14], 3, 12);
    let (rough, weathered) = (fractal(at, [24, 30], 5, 13), fractal(at, [4, 3], 3, 14));
    // Joints open in some places and close in others.
    let open = smoothstep(0.5 + 1.6 * gradient(at, [6, 6], 15));
    let crack = open * (1.0 - smoothstep(blocks.to_edge / 0.05));
    let hairline = (1.0 - open) * (1.0 - smoothstep(chips.to_edge / 0.06));
    let parting = (1.0 - smoothstep(beds.abs() / 0.05)) * smoothstep(0.5 + weathered);
    let lichen = smoothstep(5.0 * (0.6 * rough + gradient(at, [11, 11], 16) - 0.62));
    let shade = 1.0
        + 0.05 * blocks.shade()
        + 0.035 * chips.shade()
        + 0.11 * beds
        + 0.15 * rough
        + 0.05 * speckle(at, 17);
    let stone = rgb(0x86_8380).lerp(rgb(0x92_8573), smoothstep(0.4 + weathered));
    Texel {
        colour: stone.lerp(rgb(0xa6_aa8c), 0.7 * lichen)
            * shade
            * (1.0 - 0.5 * crack - 0.16 * hairline - 0.2 * parting),
        height: (0.02 * blocks.facet() + 0.005 * blocks.shade())
            * smoothstep(blocks.to_edge / 0.12)
            + 0.006 * chips.facet() * smoothstep(chips.to_edge / 0.15)
            + 0.004 * smoothstep(0.5 + 6.0 * beds)
            + 0.0028 * rough
            - 0.005 * crack,
        roughness: 0.8 + 0.1 * rough,
    }
}

fn sand(side: u32, dice: &mut Dice) -> Sheet {
    let mut sheet = Sheet::from_fn(side, |at| {
        // Two trains of ripples take turns, so that crests fork and end.
        let ripple = |count: Vec2, seed| {
            let phase = count.dot(at) + 1.3 * fractal(at, [4, 3], 3, seed);
            heading(phase + 0.09 * heading(phase).x).y
        };
        let turn = smoothstep(0.5 + 2.0 * gradient(at, [4, 5], 18));
        let ripples = lerp(
            ripple(Vec2::new(4.0, 21.0), 19),
            ripple(Vec2::new(7.0, 24.0), 20),
            turn,
        ) * smoothstep(0.75 + gradient(at, [3, 3], 21));
        let (swell, grain) = (fractal(at, [4, 4], 3, 22), speckle(at, 23));
        let shade = 1.0 + 0.025 * ripples + 0.03 * swell + 0.06 * grain;
        Texel::matt(
            rgb(0xd6_c7a0) * shade,
            0.0017 * ripples + 0.006 * swell + 0.000_12 * grain,
        )
    });
    pebbles(
        &mut sheet,
        dice,
        500,
        0.011,
        [rgb(0x8f_8574), rgb(0xf2_ead8)],
    );
    sheet
}

fn snow(at: Vec2) -> Texel {
    let bent = at + 0.03 * fractal(at, [4, 4], 2, 24);
    let (drifts, crust) = (fractal(bent, [3, 6], 3, 25), fractal(at, [60, 60], 3, 26));
    let ridges = smoothstep(0.5 + 2.5 * fractal(bent, [5, 16], 3, 27));
    Texel {
        colour: rgb(0xe0_e7f2).lerp(
            rgb(0xf2_f4f8),
            smoothstep(0.4 + 0.5 * drifts + 0.2 * ridges + 0.3 * crust),
        ),
        height: 0.012 * drifts + 0.0022 * ridges + 0.0005 * crust,
        roughness: 0.55 + 0.25 * speckle(at, 28),
    }
}

fn dirt(side: u32, dice: &mut Dice) -> Sheet {
    let mut sheet = Sheet::from_fn(side, |at| soil(at, rgb(0x8f_7c62)));
    pebbles(
        &mut sheet,
        dice,
        9000,
        0.03,
        [rgb(0x76_6a5a), rgb(0xb5_aa98)],
    );
    sheet
}

fn forest(side: u32, dice: &mut Dice) -> Sheet {
    let moss = |at| smoothstep(3.0 * (fractal(at, [4, 4], 3, 29) + 0.05));
    let mut sheet = Sheet::from_fn(side, |at| {
        soil(at, rgb(0x3f_3526).lerp(rgb(0x52_6832), moss(at)))
    });
    for index in 0..14_000 {
        let (place, lift, tilt) = (
            dice.place(),
            dice.within(0.001, 0.004),
            0.002 * dice.signed(),
        );
        let base = sheet.height_at(place).min(0.005) + lift;
        let colour =
            rgb(0x5c_472e).lerp(rgb(0x96_7a48), dice.unit() * dice.unit()) * (0.75 + 120.0 * lift);
        if index % 120 == 0 {
            sheet.stroke(
                place,
                dice.heading() * dice.within(0.04, 0.15),
                0.004,
                |_, across| {
                    Some(Texel::matt(
                        rgb(0x6a_5c4a) * (1.0 - 0.4 * across * across),
                        base + 0.003 * (1.0 - across * across),
                    ))
                },
            );
        } else if dice.unit() > 0.92 * moss(place) {
            let length = dice.within(0.018, 0.036);
            sheet.leaf(
                place,
                dice.heading() * length,
                0.55 * length,
                |along, across| {
                    Texel::matt(
                        colour * (1.05 - 0.2 * across * across),
                        base + tilt * (along + across),
                    )
                },
            );
        } else {
            blade(&mut sheet, dice, place, rgb(0x66_8240), 0.02);
        }
    }
    sheet
}

/// It is also the bed of rivers and lakes.
fn mud(side: u32, dice: &mut Dice) -> Sheet {
    let mut sheet = Sheet::from_fn(side, |at| {
        let (ground, hollows) = (soil(at, rgb(0x6b_5c48)), fractal(at, [4, 4], 4, 30));
        let wet = smoothstep(-4.0 * hollows - 0.2);
        Texel {
            colour: ground.colour.lerp(rgb(0x55_4b3d), wet),
            height: lerp(0.6 * ground.height + 0.01 * hollows, -0.004, wet),
            roughness: lerp(0.8, 0.25, wet),
        }
    });
    pebbles(
        &mut sheet,
        dice,
        2200,
        0.06,
        [rgb(0x5a_5448), rgb(0x9c_9482)],
    );
    sheet
}

fn field(side: u32, dice: &mut Dice) -> Sheet {
    let ridge = |at: Vec2| heading(10.0 * at.y + 0.1 * gradient(at, [4, 6], 33)).x;
    let mut sheet = Sheet::from_fn(side, |at| {
        let ground = soil(at, rgb(0x7a_6b48) * (1.0 + 0.08 * ridge(at)));
        Texel {
            height: 0.6 * ground.height + 0.005 * ridge(at),
            ..ground
        }
    });
    pebbles(
        &mut sheet,
        dice,
        3000,
        0.016,
        [rgb(0x66_583c), rgb(0x8c_7c58)],
    );
    for _ in 0..36_000 {
        let root = dice.place();
        if ridge(root) > dice.within(-0.7, 1.0) {
            let colour = rgb(0x8f_9a50).lerp(rgb(0xbf_b070), dice.unit());
            blade(&mut sheet, dice, root, colour, 0.022);
        }
    }
    sheet
}
