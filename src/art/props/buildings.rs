//! Houses, with their doors towards z, and the lighthouse.

use glam::Vec3;
use image::RgbaImage;

use super::pictures::{courses, masonry, plaster};
use crate::art::prop::Part;
use crate::art::sheet::rgb;

/// Foundations go down this far, so that a building does not float on a slope.
const FOOTING_M: f32 = 1.6;
const STOREY_M: f32 = 2.7;

pub struct House {
    /// Half its length, and half its depth.
    half: [f32; 2],
    storeys: u8,
    /// How far the roof rises for each metre across.
    pitch: f32,
    /// Windows and the door, along the front.
    bays: u8,
    walls: fn() -> RgbaImage,
    wall_colour: u32,
    roof_colour: u32,
    wood_colour: u32,
}

fn shade(colour: u32) -> Vec3 {
    rgb(colour) / 255.0
}

fn upright(x: f32, y: f32, z: f32) -> [Vec3; 3] {
    [Vec3::X * x, Vec3::Y * y, Vec3::Z * z]
}

impl House {
    pub const COTTAGE: Self = Self {
        half: [4.8, 3.2],
        storeys: 1,
        pitch: 0.9,
        bays: 3,
        walls: plaster,
        wall_colour: 0xff_f8ea,
        roof_colour: 0xb4_6c50,
        wood_colour: 0x4a_6a5c,
    };
    pub const FARMHOUSE: Self = Self {
        half: [5.6, 3.6],
        storeys: 2,
        pitch: 0.7,
        bays: 5,
        walls: plaster,
        wall_colour: 0xf4_deb4,
        roof_colour: 0x96_6450,
        wood_colour: 0x6a_4430,
    };
    pub const BARN: Self = Self {
        half: [5.4, 3.4],
        storeys: 1,
        pitch: 0.8,
        bays: 3,
        walls: masonry,
        wall_colour: 0xff_faf0,
        roof_colour: 0x74_767e,
        wood_colour: 0x7a_3c30,
    };

    pub fn build(&self, is_fine: bool) -> Vec<Part> {
        let mut walls = Part::solid("walls", (self.walls)());
        let (mut stone, mut roof) = (
            Part::solid("stone", masonry()),
            Part::solid("roof", courses([10, 10])),
        );
        let mut trim = Part::plain("trim");
        let ([long, deep], eaves) = (self.half, 0.6 + STOREY_M * f32::from(self.storeys));
        let (ridge, paint) = (eaves + self.pitch * deep, shade(self.wall_colour));
        let plinth = upright(long + 0.06, f32::midpoint(FOOTING_M, 0.5), deep + 0.06);
        stone.block(
            Vec3::Y * (0.5 - FOOTING_M) / 2.0,
            plinth,
            Vec3::splat(0.85),
            2.2,
        );
        walls.block(
            Vec3::Y * eaves / 2.0,
            upright(long, eaves / 2.0, deep),
            paint,
            2.6,
        );
        let chimney = Vec3::new(0.6 * long, ridge, -0.5);
        stone.block(chimney, upright(0.42, 1.0, 0.34), Vec3::ONE, 2.2);
        trim.block(
            chimney + Vec3::Y,
            upright(0.5, 0.06, 0.42),
            shade(0x5a_5650),
            1.0,
        );
        roof.block(
            Vec3::Y * (ridge + 0.17),
            upright(long + 0.42, 0.07, 0.13),
            0.85 * shade(self.roof_colour),
            2.8,
        );
        for side in [-1.0, 1.0] {
            let gable = [(eaves, side * deep), (eaves, -side * deep), (ridge, 0.0)];
            walls.face(
                &gable.map(|(y, z)| Vec3::new(side * long, y, z)),
                paint,
                2.6,
            );
            let down = Vec3::new(0.0, -self.pitch, side) * (deep + 0.5) / 2.0;
            let (along, middle) = (
                Vec3::X * side * (long + 0.4),
                Vec3::Y * (ridge + 0.08) + down,
            );
            let out = down.cross(along).normalize();
            roof.block(
                middle,
                [along, 0.07 * out, down],
                shade(self.roof_colour),
                2.8,
            );
            trim.block(
                middle - 0.1 * out,
                [1.005 * along, 0.06 * out, 0.99 * down],
                shade(0x4c_3c30),
                1.0,
            );
            for storey in 0..self.storeys {
                let sill = Vec3::Y * (1.95 + STOREY_M * f32::from(storey));
                self.window(
                    &mut trim,
                    sill + Vec3::X * side * long,
                    Vec3::X * side,
                    is_fine,
                );
                for bay in 0..self.bays {
                    let x = long * ((2.0 * f32::from(bay) + 1.0) / f32::from(self.bays) - 1.0);
                    if side < 0.0 || storey > 0 || bay != self.bays / 2 {
                        self.window(
                            &mut trim,
                            sill + Vec3::new(x, 0.0, side * deep),
                            Vec3::Z * side,
                            is_fine,
                        );
                    }
                }
            }
        }
        let door = Vec3::new(0.0, 1.4, deep);
        trim.block(door, upright(0.66, 1.16, 0.07), shade(0xd8_d2c4), 1.0);
        trim.block(
            door - 0.05 * Vec3::Y,
            upright(0.52, 1.06, 0.09),
            shade(self.wood_colour),
            1.0,
        );
        stone.block(
            Vec3::new(0.0, -0.6, deep + 0.4),
            upright(0.9, 0.85, 0.45),
            Vec3::ONE,
            2.2,
        );
        vec![walls, stone, roof, trim]
    }

    fn window(&self, trim: &mut Part, middle: Vec3, out: Vec3, is_fine: bool) {
        let right = Vec3::Y.cross(out);
        let mut piece = |[x, y]: [f32; 2], [wide, high, proud]: [f32; 3], colour| {
            let (at, [across, up]) = (
                middle + right * x + Vec3::Y * y,
                [right * wide, Vec3::Y * high],
            );
            if is_fine {
                trim.block(at, [across, up, out * proud], shade(colour), 1.0);
            } else {
                let corners = [-across - up, across - up, across + up, up - across];
                trim.face(
                    &corners.map(|corner| at + out * proud + corner),
                    shade(colour),
                    1.0,
                );
            }
        };
        piece([0.0, 0.0], [0.46, 0.6, 0.03], 0xe4_e0d6);
        piece([0.0, 0.0], [0.38, 0.52, 0.04], 0x2c_3844);
        for side in [-1.0, 1.0] {
            piece([0.67 * side, 0.0], [0.2, 0.58, 0.05], self.wood_colour);
        }
        if is_fine {
            piece([0.0, 0.0], [0.022, 0.52, 0.06], 0xe4_e0d6);
            piece([0.0, 0.14], [0.38, 0.02, 0.055], 0xe4_e0d6);
            piece([0.0, -0.64], [0.54, 0.04, 0.13], 0xa8_a296);
        }
    }
}

pub fn lighthouse() -> Vec<Part> {
    let (mut walls, mut stone, mut trim) = (
        Part::solid("walls", plaster()),
        Part::solid("stone", masonry()),
        Part::plain("trim"),
    );
    let (red, iron) = (0xb8_3a30, 0x34_3438);
    let ring = |part: &mut Part, rings: [[f32; 2]; 2], colour| {
        part.tube(
            &rings.map(|[y, radius]| (Vec3::Y * y, radius)),
            20,
            shade(colour),
            3.0,
        );
    };
    ring(&mut stone, [[-2.0 * FOOTING_M, 4.1], [1.2, 3.9]], 0xff_ffff);
    ring(&mut stone, [[1.2, 3.9], [1.5, 3.4]], 0xff_ffff);
    let shaft = |y: f32| [y, 3.55 - 0.055 * y];
    for band in 0..5_u8 {
        let foot = 1.3 + 4.0 * f32::from(band);
        ring(
            &mut walls,
            [shaft(foot), shaft(foot + 4.0)],
            if band % 2 == 0 { 0xff_ffff } else { red },
        );
        let [y, radius] = shaft(foot + if band == 0 { 1.2 } else { 2.0 });
        let opening = if band == 0 {
            upright(0.6, 1.1, 0.15)
        } else {
            upright(0.3, 0.55, 0.08)
        };
        trim.block(Vec3::new(0.0, y, radius), opening, shade(0x2c_3844), 1.0);
    }
    for (rings, colour) in [
        ([[20.7, 2.4], [21.5, 3.4]], 0xe4_e0d6),
        ([[21.5, 3.4], [21.7, 1.9]], iron),
        ([[22.6, 3.3], [22.7, 3.3]], iron),
        ([[21.6, 1.9], [22.9, 1.9]], red),
        ([[22.9, 1.8], [25.2, 1.8]], 0x9c_b8c0),
        ([[25.1, 1.8], [25.2, 2.3]], iron),
        ([[25.2, 2.3], [27.0, 0.15]], red),
        ([[27.0, 0.15], [28.0, 0.02]], iron),
    ] {
        ring(&mut trim, rings, colour);
    }
    for post in 0..10_u8 {
        let out = crate::art::dice::level(f32::from(post) / 10.0);
        trim.block(
            3.25 * out + 22.1 * Vec3::Y,
            upright(0.04, 0.6, 0.04),
            shade(iron),
            1.0,
        );
        trim.block(
            1.8 * out + 24.0 * Vec3::Y,
            upright(0.06, 1.2, 0.06),
            shade(iron),
            1.0,
        );
    }
    vec![walls, stone, trim]
}
