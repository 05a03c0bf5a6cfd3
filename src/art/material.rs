use glam::Vec3;
use image::{GrayImage, Luma, RgbImage};

use super::sheet::Sheet;
use crate::foundation::Rgb;

/// The pictures of one material. They tile.
#[derive(Clone)]
pub struct MaterialPictures {
    pub albedo: RgbImage,
    /// Red is right and green is up, as in OpenGL and glTF.
    pub normal: RgbImage,
    pub roughness: GrayImage,
    /// Where two materials meet, the higher one shows.
    pub height: GrayImage,
}

impl MaterialPictures {
    pub(super) fn of(sheet: &Sheet) -> Self {
        let side = sheet.side;
        let heights = || sheet.texels.iter().map(|texel| f64::from(texel.height));
        let mean = heights().sum::<f64>() / f64::from(side * side);
        let spread =
            heights().map(|height| (height - mean).abs()).sum::<f64>() / f64::from(side * side);
        let at = |x: u32, y: u32| sheet.at(x as i32, y as i32);
        Self {
            albedo: RgbImage::from_fn(side, side, |x, y| {
                Rgb::from_channels(at(x, y).colour.into()).0.into()
            }),
            normal: RgbImage::from_fn(side, side, |x, y| {
                let height = |east, south| sheet.at(x as i32 + east, y as i32 + south).height;
                // A step between two leaves is no slope of either, so steep ones are capped.
                let slope = |rise: f32| (rise * side as f32 / 2.0).clamp(-1.3, 1.3);
                let normal = Vec3::new(
                    slope(height(-1, 0) - height(1, 0)),
                    slope(height(0, 1) - height(0, -1)),
                    1.0,
                );
                Rgb::from_channels((127.5 * normal.normalize() + 127.5).into())
                    .0
                    .into()
            }),
            roughness: GrayImage::from_fn(side, side, |x, y| {
                Luma([(255.0 * at(x, y).roughness) as u8])
            }),
            height: GrayImage::from_fn(side, side, |x, y| {
                Luma([(127.5 + 50.0 * (f64::from(at(x, y).height) - mean) / spread) as u8])
            }),
        }
    }

    /// Flat and matt, with its bright parts taken to be the high ones.
    pub fn of_albedo(albedo: RgbImage) -> Self {
        Self {
            normal: RgbImage::from_pixel(4, 4, [128, 128, 255].into()),
            roughness: GrayImage::from_pixel(4, 4, Luma([230])),
            height: image::imageops::grayscale(&albedo),
            albedo,
        }
    }

    pub fn mean_colour(&self) -> Vec3 {
        let pixels = self.albedo.pixels();
        let count = pixels.len() as f64;
        let sum: glam::DVec3 = pixels
            .map(|pixel| glam::DVec3::from(pixel.0.map(f64::from)))
            .sum();
        (sum / count).as_vec3()
    }

    /// Scales the albedo so that its mean is about `colour`.
    pub fn tint(&mut self, colour: Vec3) {
        let gain = colour / self.mean_colour().max(Vec3::ONE);
        for pixel in self.albedo.pixels_mut() {
            pixel.0 = Rgb::from_channels((Vec3::from(Rgb(pixel.0).channels()) * gain).into()).0;
        }
    }
}
