//! A square picture with heights, which wraps at its edges. Positions and heights are shares of its side.

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;

use crate::foundation::Rgb;

#[derive(Clone, Copy)]
pub struct Texel {
    /// In sRGB, from 0 to 255.
    pub colour: Vec3,
    pub height: f32,
    pub roughness: f32,
}

impl Texel {
    /// It is transparent until something is drawn over it.
    const CLEAR: f32 = f32::MIN;

    pub fn matt(colour: Vec3, height: f32) -> Self {
        Self {
            colour,
            height,
            roughness: 0.9,
        }
    }
}

pub fn rgb(hex: u32) -> Vec3 {
    let [_, channels @ ..] = hex.to_be_bytes();
    Rgb(channels).channels().into()
}

pub struct Sheet {
    pub side: u32,
    pub texels: Vec<Texel>,
}

impl Sheet {
    pub fn from_fn(side: u32, texel: impl Fn(Vec2) -> Texel + Sync) -> Self {
        let middle = |index: u32| {
            (Vec2::new((index % side) as f32, (index / side) as f32) + 0.5) / side as f32
        };
        let texels = (0..side * side)
            .into_par_iter()
            .map(|index| texel(middle(index)));
        Self {
            side,
            texels: texels.collect(),
        }
    }

    /// `colour` is what filtering mixes into the edges of what is drawn.
    pub fn clear(side: u32, colour: Vec3) -> Self {
        Self::from_fn(side, |_| Texel::matt(colour, Texel::CLEAR))
    }

    fn index(&self, x: i32, y: i32) -> usize {
        let side = self.side as i32;
        (y.rem_euclid(side) * side + x.rem_euclid(side)) as usize
    }

    pub fn at(&self, x: i32, y: i32) -> Texel {
        self.texels[self.index(x, y)]
    }

    pub fn height_at(&self, place: Vec2) -> f32 {
        let pixel = (place * self.side as f32).as_ivec2();
        self.at(pixel.x, pixel.y).height
    }

    /// Draws a pointed oval from `from` along `length`, wherever it is higher than what is there.
    /// `texel` gets the share along it, from 0 to 1, and across it, from -1 to 1.
    pub fn leaf(
        &mut self,
        from: Vec2,
        length: Vec2,
        width: f32,
        texel: impl Fn(f32, f32) -> Texel,
    ) {
        self.stroke(from, length, width, |along, across| {
            let share = across / (4.0 * along * (1.0 - along)).max(1e-6);
            (share.abs() < 1.0).then(|| texel(along, share))
        });
    }

    /// The same for a rectangle, in which `texel` may leave gaps.
    pub fn stroke(
        &mut self,
        from: Vec2,
        length: Vec2,
        width: f32,
        texel: impl Fn(f32, f32) -> Option<Texel>,
    ) {
        let (from, length) = (from * self.side as f32, length * self.side as f32);
        let half = (width * self.side as f32 / 2.0).max(0.6);
        let low = (from.min(from + length) - half).floor().as_ivec2();
        let high = (from.max(from + length) + half).ceil().as_ivec2();
        let axes = [
            length / length.length_squared(),
            length.normalize().perp() / half,
        ];
        for y in low.y..high.y {
            for x in low.x..high.x {
                let offset = Vec2::new(x as f32, y as f32) + 0.5 - from;
                let [along, across] = axes.map(|axis| axis.dot(offset));
                if (0.0..=1.0).contains(&along)
                    && across.abs() <= 1.0
                    && let Some(new) = texel(along, across)
                {
                    let index = self.index(x, y);
                    if new.height > self.texels[index].height {
                        self.texels[index] = new;
                    }
                }
            }
        }
    }

    pub fn picture(&self) -> RgbaImage {
        RgbaImage::from_fn(self.side, self.side, |x, y| {
            let texel = self.at(x as i32, y as i32);
            let [red, green, blue] = Rgb::from_channels(texel.colour.into()).0;
            Rgba([
                red,
                green,
                blue,
                if texel.height > Texel::CLEAR { 255 } else { 0 },
            ])
        })
    }
}
