//! Colours as the eye tells areas apart.

use glam::{Vec3, Vec4};

use crate::foundation::Rgb;

/// Luma, two opponent colours, and transparency. Luma counts for least, because grain and light change it most.
pub type Tone = Vec4;

const LUMA: f32 = 0.8;
pub const BLACK: Tone = Vec4::ZERO;
pub const WHITE: Tone = Vec4::new(255.0 * LUMA, 0.0, 0.0, 0.0);

/// What is transparent lies on white.
pub fn of(pixel: [u8; 4]) -> Tone {
    let pixel = Vec4::from(pixel.map(f32::from));
    let [red, green, blue] = Vec3::splat(255.0)
        .lerp(pixel.truncate(), pixel.w / 255.0)
        .to_array();
    Vec4::new(
        LUMA * (0.3 * red + 0.6 * green + 0.1 * blue),
        red - green,
        0.8 * (red.midpoint(green) - blue),
        0.5 * (255.0 - pixel.w),
    )
}

/// None if it is transparent.
pub fn colour(tone: Tone) -> Option<Rgb> {
    let yellow = tone.z / 0.8;
    let green = tone.x / LUMA - 0.35 * tone.y + 0.1 * yellow;
    (tone.w < 64.0)
        .then(|| Rgb::from_channels([green + tone.y, green, green + 0.5 * tone.y - yellow]))
}

/// The distance from the nearest blend of two others.
pub fn from_blend(tone: Tone, [from, to]: [Tone; 2]) -> f32 {
    let share = (tone - from).dot(to - from) / from.distance_squared(to).max(1.0);
    tone.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

#[derive(Clone, Copy)]
pub struct Hsv {
    /// In degrees.
    pub hue: f32,
    pub saturation: f32,
    pub value: f32,
}

impl Hsv {
    /// What is transparent counts as white.
    pub fn of(colour: Option<Rgb>) -> Self {
        let [red, green, blue] = colour.map_or([255.0; 3], Rgb::channels);
        let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
        let hue = libm::atan2f(3.0_f32.sqrt() * (green - blue), 2.0 * red - green - blue);
        Self {
            hue: hue.to_degrees().rem_euclid(360.0),
            saturation: (most - least) / most.max(1.0),
            value: most / 255.0,
        }
    }

    pub fn is_grey(self) -> bool {
        self.saturation < 0.14 || self.value < 0.16
    }

    pub fn is_blue(self) -> bool {
        (170.0..250.0).contains(&self.hue)
            && self.saturation > 0.1
            && self.value > 0.12
            && self.saturation * self.value > 0.065
    }

    pub fn is_green(self) -> bool {
        (62.0..170.0).contains(&self.hue) && !self.is_grey()
    }

    /// White, cream or buff.
    pub fn is_paper(self) -> bool {
        self.value > 0.6
            && !self.is_blue()
            && (self.is_grey() || (self.saturation < 0.3 && (20.0..62.0).contains(&self.hue)))
    }
}
