//! Edits to a texture's structure. Each keeps as much of its look as it can.

use crate::foundation::Rgb;
use crate::model::{ColourRange, HeightBased, Markup, Noisy, Texture};

const WHITE: Rgb = Rgb([255; 3]);

pub fn to_plain(texture: &Texture, height: f64) -> Texture {
    Texture::Plain(texture.mean_colour(height as f32).into())
}

pub fn to_noisy(texture: &Texture, height: f64) -> Texture {
    let colour = texture.mean_colour(height as f32);
    Texture::Noisy(Noisy {
        scale: 0.1,
        weight: 0.5,
        offset: 0.0,
        colours: [
            colour.mixed(Rgb([0; 3]), 0.2).into(),
            colour.mixed(WHITE, 0.12).into(),
        ],
        markup: Markup::default(),
    })
}

/// The texture below `split`, and a contrasting colour above it.
pub fn to_height_based(texture: &Texture, split: f64) -> Texture {
    let split = thousandths(split).clamp(0.05, 0.95);
    let lower = ColourRange {
        bottom: 0.0,
        top: split,
        texture: texture.clone(),
        markup: Markup::default(),
    };
    let upper = contrasting_range(&lower, split, 1.0);
    Texture::HeightBased(HeightBased {
        ranges: vec![lower, upper],
        markup: Markup::default(),
    })
}

/// Gives the upper half of range `index` to a new range, which follows it in the list.
pub fn split_range(by_height: &mut HeightBased, index: usize) {
    let Some(range) = by_height.ranges.get_mut(index) else {
        return;
    };
    let middle = thousandths(f64::midpoint(range.bottom, range.top)).clamp(range.bottom, range.top);
    let upper = contrasting_range(range, middle, range.top);
    range.top = middle;
    by_height.ranges.insert(index + 1, upper);
}

/// The middle of the line between two ranges.
pub fn boundary(by_height: &HeightBased, lower: usize, upper: usize) -> f64 {
    f64::midpoint(by_height.ranges[lower].top, by_height.ranges[upper].bottom)
}

/// Moves the line between two ranges so that its middle is at `height`, keeping its softness.
pub fn move_boundary(by_height: &mut HeightBased, lower: usize, upper: usize, height: f64) {
    let Ok([lower, upper]) = by_height.ranges.get_disjoint_mut([lower, upper]) else {
        return;
    };
    let half = (lower.top - upper.bottom) / 2.0;
    // Neither range may end up inside the other.
    let (least, most) = (
        lower.bottom + half.abs() + 0.001,
        upper.top - half.abs() - 0.001,
    );
    if least <= most {
        let middle = height.clamp(least, most);
        lower.top = thousandths(middle + half).clamp(lower.bottom, 1.0);
        upper.bottom = thousandths(middle - half).clamp(0.0, upper.top);
    }
}

/// Rounds a dragged height, to keep the saved file readable.
pub fn thousandths(height: f64) -> f64 {
    (height * 1000.0).round() / 1000.0
}

fn contrasting_range(below: &ColourRange, bottom: f64, top: f64) -> ColourRange {
    let colour = below.texture.mean_colour(0.0);
    let is_pale = colour.distance_squared(WHITE) < 120 * 120;
    let texture = Texture::Plain(
        colour
            .mixed(if is_pale { Rgb([90; 3]) } else { WHITE }, 0.4)
            .into(),
    );
    ColourRange {
        bottom,
        top,
        texture,
        markup: Markup::default(),
    }
}
