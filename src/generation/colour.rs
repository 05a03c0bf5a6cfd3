//! The last step: each terrain's texture is mixed by weight.

use std::ops::Range;

use super::bleed::{Weights, trim};
use super::noises::{self, Role};
use crate::foundation::{Grid, Region, Rgb, Sampling};
use crate::model::{HeightBased, Noisy, Texture};

pub fn mix(all: &[Weights], seed: i64, sampling: &Sampling, heights: &Grid<f32>) -> Grid<[u8; 3]> {
    let region = heights.region();
    let channels = [(); 3].map(|()| Grid::filled(region, 0.0));
    let mut canvas = Canvas {
        seed,
        sampling,
        heights,
        channels,
    };
    for weights in all {
        let spans: Vec<Span> = weights.spans(region).collect();
        canvas.add(&weights.terrain.shown_texture(), &spans);
    }
    let [red, green, blue] = canvas.channels.each_ref().map(Grid::cells);
    let colours = red.iter().zip(green).zip(blue);
    Grid::from_cells(
        region,
        colours
            .map(|((r, g), b)| Rgb::from_channels([*r, *g, *b]).0)
            .collect(),
    )
}

/// A row's y, some of its columns, and their weights.
type Span<'a> = (i32, Range<i32>, &'a [f32]);

struct Canvas<'a> {
    seed: i64,
    sampling: &'a Sampling,
    heights: &'a Grid<f32>,
    channels: [Grid<f32>; 3],
}

impl Canvas<'_> {
    fn add(&mut self, texture: &Texture, spans: &[Span]) {
        let boxes = spans
            .iter()
            .map(|(y, columns, _)| Region::new(columns.clone(), *y..y + 1));
        let Some(bounds) = boxes.reduce(Region::union) else {
            return;
        };
        match texture {
            Texture::Plain(colour) => self.add_plain(colour.value, spans),
            Texture::Noisy(noisy) => self.add_noisy(noisy, spans, bounds),
            Texture::HeightBased(by_height) => self.add_ranges(by_height, spans, bounds),
        }
    }

    fn add_plain(&mut self, colour: Rgb, spans: &[Span]) {
        for (channel, value) in self.channels.iter_mut().zip(colour.channels()) {
            for (y, columns, weights) in spans {
                for (sum, weight) in channel
                    .span_mut(*y, columns.clone())
                    .iter_mut()
                    .zip(*weights)
                {
                    *sum += weight * value;
                }
            }
        }
    }

    fn add_noisy(&mut self, texture: &Noisy, spans: &[Span], bounds: Region) {
        let [first, second] = texture
            .colours
            .each_ref()
            .map(|colour| colour.value.channels());
        // The noise swings as far as it can both ways, so that the mean share is the weight.
        let mean_share = texture.weight as f32;
        let swing_share = mean_share.min(1.0 - mean_share);
        let patches = noises::scaled(self.seed, Role::Colour, texture.scale, texture.offset);
        let mut rows = patches.rows(self.sampling, bounds.columns());
        for (y, columns, weights) in spans {
            let noise = rows.row(*y, columns.clone());
            for (index, channel) in self.channels.iter_mut().enumerate() {
                let difference = second[index] - first[index];
                let (mean, swing) = (
                    first[index] + difference * mean_share,
                    difference * swing_share,
                );
                let sums = channel.span_mut(*y, columns.clone());
                for ((sum, weight), noise) in sums.iter_mut().zip(*weights).zip(noise) {
                    *sum += weight * (mean + swing * noise);
                }
            }
        }
    }

    /// From the top down, each range takes its part of the weight that is still uncovered.
    fn add_ranges(&mut self, by_height: &HeightBased, spans: &[Span], bounds: Region) {
        let mut uncovered = Grid::filled(bounds, 0.0);
        for (y, columns, weights) in spans {
            uncovered
                .span_mut(*y, columns.clone())
                .copy_from_slice(weights);
        }
        let mut taken = Grid::filled(bounds, 0.0);
        for (range, fade) in by_height.layers().into_iter().rev() {
            for (y, columns, _) in spans {
                let heights = self.heights.span(*y, columns.clone());
                let uncovered = uncovered.span_mut(*y, columns.clone());
                let taken = taken.span_mut(*y, columns.clone());
                for ((taken, uncovered), height) in taken.iter_mut().zip(uncovered).zip(heights) {
                    *taken = *uncovered * fade.cover(*height);
                    *uncovered -= *taken;
                }
            }
            let taken_spans = spans.iter().filter_map(|(y, columns, _)| {
                let (columns, weights) = trim(columns.start, taken.span(*y, columns.clone()))?;
                Some((*y, columns, weights))
            });
            self.add(&range.texture, &taken_spans.collect::<Vec<_>>());
        }
    }
}
