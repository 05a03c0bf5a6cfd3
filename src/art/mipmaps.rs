//! Ever smaller copies of a picture, for drawing it from afar.

use image::{Rgba, RgbaImage};

/// `picture` and its halvings, down to one pixel.
pub fn plain(picture: RgbaImage) -> Vec<RgbaImage> {
    std::iter::successors(Some(picture), halved).collect()
}

/// The same for a picture that is cut out at half alpha. Each copy covers as much as the first, or crowns would thin with distance.
pub fn cut_out(picture: RgbaImage) -> Vec<RgbaImage> {
    let covered = picture.pixels().filter(|pixel| pixel[3] >= 128).count() as f64
        / picture.pixels().len() as f64;
    let mut levels = plain(picture);
    for level in &mut levels[1..] {
        let mut alphas: Vec<u8> = level.pixels().map(|pixel| pixel[3]).collect();
        let clear = (((1.0 - covered) * alphas.len() as f64) as usize).min(alphas.len() - 1);
        let gain = (140.0 / f32::from(*alphas.select_nth_unstable(clear).1)).clamp(1.0, 4.0);
        for pixel in level.pixels_mut() {
            pixel[3] = (f32::from(pixel[3]) * gain) as u8;
        }
    }
    levels
}

fn halved(picture: &RgbaImage) -> Option<RgbaImage> {
    let (width, height) = picture.dimensions();
    let mean = |x: u32, y: u32| {
        let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, south)| {
            picture[(
                (2 * x + east).min(width - 1),
                (2 * y + south).min(height - 1),
            )]
        });
        Rgba([0, 1, 2, 3].map(|channel| {
            ((four
                .iter()
                .map(|pixel| u16::from(pixel[channel]))
                .sum::<u16>()
                + 2)
                / 4) as u8
        }))
    };
    (width.max(height) > 1)
        .then(|| RgbaImage::from_fn((width / 2).max(1), (height / 2).max(1), mean))
}
