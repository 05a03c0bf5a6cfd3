//! Edits to a texture's structure. Each keeps as much of its look as it can.

use crate::foundation::Rgb;
use crate::model::{
    ColourRange, Markup, Measure, Noisy, Pattern, Ranged, Texture, Weighted, WeightedColour,
};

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

pub fn to_weighted(texture: &Texture, height: f64) -> Texture {
    let colour = texture.mean_colour(height as f32);
    let shades = [
        colour,
        colour.mixed(Rgb([0; 3]), 0.2),
        colour.mixed(WHITE, 0.15),
    ];
    Texture::Weighted(Weighted {
        pattern: Pattern::Fields,
        size_px: 12.0,
        offset: 0.0,
        colours: shades
            .map(|shade| WeightedColour {
                colour: shade.into(),
                weight: 1.0,
            })
            .into(),
        markup: Markup::default(),
    })
}

/// The texture on gentle slopes or below `height`, and a contrasting colour beyond.
pub fn to_ranged(texture: &Texture, measure: Measure, height: f64) -> Texture {
    // Ranges keep their colours, and their places along the scale.
    if let Texture::Ranged(old) = texture {
        let (mut new, factor) = (
            Ranged {
                measure,
                ..old.clone()
            },
            measure.most() / old.measure.most(),
        );
        for range in &mut new.ranges {
            [range.bottom, range.top] =
                [range.bottom, range.top].map(|end| thousandths(end * factor));
        }
        return Texture::Ranged(new);
    }
    let split = match measure {
        Measure::Height => thousandths(height).clamp(0.05, 0.95),
        Measure::Slope => 30.0,
        Measure::Wetness | Measure::Sediment | Measure::Aspect => 0.55,
    };
    let mut lower = ColourRange::new(0.0, split, texture.clone());
    // Its comments stay with the texture that takes its place.
    *lower.texture.markup_mut() = Markup::default();
    let upper = contrasting_range(&lower, split, measure.most());
    Texture::Ranged(Ranged {
        measure,
        ranges: vec![lower, upper],
        markup: Markup::default(),
    })
}

/// Gives the upper half of range `index` to a new range, which follows it in the list.
pub fn split_range(ranged: &mut Ranged, index: usize) {
    let Some(range) = ranged.ranges.get_mut(index) else {
        return;
    };
    let middle = thousandths(f64::midpoint(range.bottom, range.top)).clamp(range.bottom, range.top);
    let upper = contrasting_range(range, middle, range.top);
    range.top = middle;
    ranged.ranges.insert(index + 1, upper);
}

/// The middle of the transition between two ranges.
pub fn boundary(ranged: &Ranged, lower: usize, upper: usize) -> f64 {
    f64::midpoint(ranged.ranges[lower].top, ranged.ranges[upper].bottom)
}

/// Centres the transition between two ranges at `height`, keeping its width.
pub fn move_boundary(ranged: &mut Ranged, lower: usize, upper: usize, height: f64) {
    let most_measured = ranged.measure.most();
    let Ok([lower, upper]) = ranged.ranges.get_disjoint_mut([lower, upper]) else {
        return;
    };
    let half = (lower.top - upper.bottom) / 2.0;
    // Neither range may end up inside the other.
    let least = lower.bottom + half.abs() + 0.001;
    let most = upper.top - half.abs() - 0.001;
    if least <= most {
        let middle = height.clamp(least, most);
        lower.top = thousandths(middle + half).clamp(lower.bottom, most_measured);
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
    let contrast = if is_pale { Rgb([90; 3]) } else { WHITE };
    let texture = Texture::Plain(colour.mixed(contrast, 0.4).into());
    ColourRange {
        material: below.material.clone(),
        ..ColourRange::new(bottom, top, texture)
    }
}
