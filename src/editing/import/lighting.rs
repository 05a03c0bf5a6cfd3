//! Flat-field correction: removes uneven lighting from a scanned or photographed drawing.
//!
//! Within a patch of one colour, only the lighting changes the brightness. A quadratic is fitted to those gradients.

use glam::{DMat3, DVec3, dvec3};

use super::tone::{self, Tone};
use crate::foundation::{Grid, Picture};

/// Log brightness as a quadratic: the coefficients of x, y, xx, yy and xy, with x and y from -1 to 1.
pub struct Lighting([f64; 5]);

impl Lighting {
    /// Neighbours that differ by more in any channel are on a border.
    const SAME_COLOUR: u8 = 5;
    /// Darker pixels are too noisy to use.
    const LEAST_BRIGHTNESS: f64 = 90.0;
    /// Light that varies by a smaller share is left alone.
    const UNEVEN_FROM: f64 = 0.05;

    /// Fits the lighting of a downsampled picture. It is flat if it is even, or cannot be estimated.
    pub fn of(picture: &Picture) -> Self {
        let [east, south] = [(1, 0), (0, 1)].map(|step| Self::slopes(picture, step));
        let (east, south) = east.zip(south).unwrap_or_default();
        let lighting = Self([
            east.x,
            south.x,
            east.y / 2.0,
            south.z / 2.0,
            f64::midpoint(east.z, south.y),
        ]);
        let [least, most] = lighting.extremes();
        if most - least > Self::UNEVEN_FROM {
            lighting
        } else {
            Self([0.0; 5])
        }
    }

    /// The tones of a picture, all brought up to the brightest lighting.
    pub fn evened(&self, picture: &Picture) -> Grid<Tone> {
        let (most, [width, height]) = (
            self.extremes()[1],
            picture.region().size().sides().map(f64::from),
        );
        Grid::in_parallel(picture.region(), |x, y| {
            let light = self.at(
                2.0 * f64::from(x) / width - 1.0,
                2.0 * f64::from(y) / height - 1.0,
            );
            let tone = tone::of(picture[(x, y)]);
            (tone * libm::expf((most - light).clamp(0.0, 1.0) as f32)).with_w(tone.w)
        })
    }

    /// The least-squares plane through the slopes along one axis: its mean, and its change with x and with y.
    fn slopes(picture: &Picture, (east, south): (i32, i32)) -> Option<DVec3> {
        let region = picture.region();
        let [width, height] = region.size().sides().map(f64::from);
        let step = 2.0 / if east > 0 { width } else { height };
        let brightness = |pixel: [u8; 4]| pixel[..3].iter().copied().map(f64::from).sum::<f64>();
        let (mut squares, mut sums, mut count) = (DMat3::ZERO, DVec3::ZERO, 0);
        for (x, y) in region.expanded(-1).points() {
            let (here, next) = (picture[(x, y)], picture[(x + east, y + south)]);
            if here[3] == 255
                && brightness(here) > Self::LEAST_BRIGHTNESS
                && (0..4).all(|i| here[i].abs_diff(next[i]) <= Self::SAME_COLOUR)
                && keeps_hue(here, next)
            {
                let place = dvec3(
                    1.0,
                    2.0 * f64::from(x) / width - 1.0,
                    2.0 * f64::from(y) / height - 1.0,
                );
                squares += DMat3::from_cols(place, place * place.y, place * place.z);
                sums += place * libm::log(brightness(next) / brightness(here)) / step;
                count += 1;
            }
        }
        let inverse = squares
            .try_inverse()
            .filter(|_| 3 * count > region.area())?;
        Some(inverse * sums)
    }

    fn at(&self, x: f64, y: f64) -> f64 {
        let terms = self.0.iter().zip([x, y, x * x, y * y, x * y]);
        terms.map(|(factor, term)| factor * term).sum()
    }

    fn extremes(&self) -> [f64; 2] {
        let steps = [-1.0, -0.5, 0.0, 0.5, 1.0];
        let all = steps.iter().flat_map(|x| steps.map(|y| self.at(*x, y)));
        all.fold([0.0; 2], |[least, most], light| {
            [light.min(least), light.max(most)]
        })
    }
}

/// Light changes every channel by the same factor. The shading of a sea does not.
fn keeps_hue(one: [u8; 4], other: [u8; 4]) -> bool {
    let [one, other] =
        [one, other].map(|[red, green, blue, _]| dvec3(red.into(), green.into(), blue.into()));
    one.reject_from(other).length() < 1.6
}
