//! Each terrain's texture is mixed by weight.

use std::cell::OnceCell;

use super::cells::Cells;
use super::materials::MaterialSums;
use super::measures::Measures;
use crate::foundation::simd::{LANES, vectorised};
use crate::foundation::{Grid, Region, Rgb, Sampling};
use crate::generation::masks::bleed::{Span, Weights, trim};
use crate::generation::{Channels, Land, noises};
use crate::model::{
    ColourRange, Description, Measure, Noisy, Pattern, ProxyShape, Ranged, Terrain, Texture,
    Weighted,
};

/// What lies under water, in place of the water's own colour.
const BED: [f32; 3] = [150.0, 138.0, 108.0];

/// Gives `land` those of the colours, the floor and the materials' weights that `channels` asks for.
pub fn mix(
    land: &mut Land,
    all: &[Weights],
    description: &Description,
    sampling: &Sampling,
    measures: &Measures,
    channels: Channels,
) {
    let region = land.region();
    let coloured = if channels.colours {
        region
    } else {
        Region::default()
    };
    let mut canvas = Canvas {
        description,
        sampling,
        measures,
        region,
        ragged: OnceCell::new(),
        channels: [(); 3].map(|()| Grid::filled(coloured, 0.0)),
        to_floor: channels
            .floor
            .then(|| [(); 3].map(|()| Grid::filled(region, 0.0))),
        has_houses: false,
        materials: channels.weights.map(|all| MaterialSums::new(all, region)),
    };
    if channels.is_textured() {
        for weights @ Weights { terrain, .. } in all {
            let spans: Vec<Span> = weights.spans(region).collect();
            canvas.add_terrain(terrain, &spans);
        }
    }
    let weights = canvas.materials.map(MaterialSums::into_weights);
    (land.colours, land.weights) = (interleaved(&canvas.channels), weights.unwrap_or_default());
    land.floor = canvas.to_floor.map(|mut floor| {
        for (floor, colours) in floor.iter_mut().zip(&canvas.channels) {
            floor.update(colours, |change, colour| colour + change);
        }
        interleaved(&floor)
    });
}

/// Rounds a red, a green and a blue grid of one region to 8-bit colours.
fn interleaved(channels: &[Grid<f32>; 3]) -> Grid<[u8; 3]> {
    let [red, green, blue] = channels.each_ref().map(Grid::cells);
    let mut colours = Grid::filled(channels[0].region(), [0; 3]);
    let values = red.iter().zip(green).zip(blue);
    vectorised!(
        for (colour, ((r, g), b)) in colours.cells_mut().iter_mut().zip(values) {
            *colour = Rgb::from_channels([*r, *g, *b]).0;
        }
    );
    colours
}

struct Canvas<'a> {
    description: &'a Description,
    sampling: &'a Sampling,
    measures: &'a Measures<'a>,
    region: Region,
    ragged: OnceCell<Grid<f32>>,
    /// Red, green and blue. Empty if no colours were asked for.
    channels: [Grid<f32>; 3],
    /// What turns those into the floor's colours, if they were asked for.
    to_floor: Option<[Grid<f32>; 3]>,
    /// Whether houses stand on the terrain that is being added, so that its cells are their roofs.
    has_houses: bool,
    materials: Option<MaterialSums<'a>>,
}

impl Canvas<'_> {
    fn add_terrain(&mut self, terrain: &Terrain, spans: &[Span]) {
        self.has_houses = terrain
            .scatters
            .iter()
            .any(|scatter| scatter.shown_shape() == ProxyShape::House);
        let under_water = self.to_floor.take_if(|_| terrain.kind.water().is_some());
        let under_water = under_water.map(|to_floor| (to_floor, self.channels.clone()));
        self.add(&terrain.shown_texture(), terrain.material_name(), spans);
        if let Some((mut to_floor, before)) = under_water {
            for (index, changes) in to_floor.iter_mut().enumerate() {
                for (y, columns, weights) in spans {
                    for (at, weight) in columns.clone().map(|x| (x, *y)).zip(*weights) {
                        changes[at] +=
                            weight * BED[index] + before[index][at] - self.channels[index][at];
                    }
                }
            }
            self.to_floor = Some(to_floor);
        }
    }

    fn add(&mut self, texture: &Texture, material: &str, spans: &[Span]) {
        let row = |(y, columns, _): &Span| Region::new(columns.clone(), *y..y + 1);
        let Some(bounds) = spans.iter().map(row).reduce(Region::union) else {
            return;
        };
        if let Some(sums) = &mut self.materials
            && !matches!(texture, Texture::Ranged(_))
        {
            sums.add(material, spans);
        }
        match texture {
            Texture::Ranged(ranged) => {
                vectorised!(self.add_ranges(ranged, material, spans, bounds));
            }
            _ if self.channels[0].region().is_empty() => {}
            Texture::Plain(colour) => vectorised!(self.add_plain(colour.value, spans)),
            Texture::Noisy(noisy) => vectorised!(self.add_noisy(noisy, spans, bounds)),
            Texture::Weighted(cells) => vectorised!(self.add_cells(cells, spans, bounds)),
        }
    }

    #[inline(always)]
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

    #[inline(always)]
    fn add_noisy(&mut self, texture: &Noisy, spans: &[Span], bounds: Region) {
        let [first, second] = texture
            .colours
            .each_ref()
            .map(|colour| colour.value.channels());
        // The noise swings as far as it can both ways, so that the mean share is the weight.
        let mean_share = texture.weight as f32;
        let swing_share = mean_share.min(1.0 - mean_share);
        let patches = noises::patches(
            noises::Anchor::of(self.description),
            texture.scale,
            texture.offset,
        );
        let mut rows = patches.rows(self.sampling, bounds.columns());
        for (y, columns, weights) in spans {
            let noise = rows.row(*y, columns.clone());
            for (index, channel) in self.channels.iter_mut().enumerate() {
                let difference = second[index] - first[index];
                let mean = first[index] + difference * mean_share;
                let swing = difference * swing_share;
                let sums = channel.span_mut(*y, columns.clone());
                for ((sum, weight), noise) in sums.iter_mut().zip(*weights).zip(noise) {
                    *sum += weight * (mean + swing * noise);
                }
            }
        }
    }

    #[inline(always)]
    fn add_cells(&mut self, texture: &Weighted, spans: &[Span], bounds: Region) {
        let anchor = noises::Anchor::of(self.description);
        let cells = Cells::new(texture, anchor, self.sampling.spacing_px());
        let mut to_floor = self
            .to_floor
            .as_mut()
            .filter(|_| texture.pattern == Pattern::Crowns || self.has_houses);
        let padded = bounds.left..bounds.right + LANES as i32;
        let xs_px: Vec<f64> = padded.map(|x| self.sampling.x_px(x)).collect();
        for (y, columns, weights) in spans {
            let y_px = self.sampling.y_px(*y);
            let blocks = xs_px[(columns.start - bounds.left) as usize..]
                .as_chunks()
                .0;
            let lefts = columns.clone().step_by(LANES);
            for ((left, weights), xs_px) in lefts.zip(weights.chunks(LANES)).zip(blocks) {
                // Weights are never negative, so a zero among others adds nothing.
                if weights.iter().all(|weight| *weight <= 0.0) {
                    continue;
                }
                let (draws, shades) = cells.draws(xs_px, y_px);
                let mut colours = [[0.0; LANES]; 3];
                for (lane, (draw, shade)) in draws.into_iter().zip(shades).enumerate() {
                    [colours[0][lane], colours[1][lane], colours[2][lane]] =
                        cells.colour(draw, shade);
                }
                let columns = left..left + weights.len() as i32;
                for (channel, colours) in colours.iter().enumerate() {
                    let samples = || weights.iter().zip(colours);
                    let sums = self.channels[channel].span_mut(*y, columns.clone());
                    for (sum, (weight, colour)) in sums.iter_mut().zip(samples()) {
                        *sum += weight * colour;
                    }
                    if let Some(to_floor) = &mut to_floor {
                        let changes = to_floor[channel].span_mut(*y, columns.clone());
                        for (change, (weight, colour)) in changes.iter_mut().zip(samples()) {
                            *change += weight * (cells.mean()[channel] - colour);
                        }
                    }
                }
            }
        }
    }

    /// Fills `values` with a measure along a span, moved by the range's `gullies`, `ragged` and `shade`.
    #[inline(always)]
    fn measure(
        &self,
        measure: Measure,
        range: &ColourRange,
        (y, columns, _): &Span,
        values: &mut Vec<f32>,
    ) {
        let (measured, furthest_move) =
            (self.measures.of(measure), Measures::furthest_move(measure));
        values.clear();
        values.extend_from_slice(measured.span(*y, columns.clone()));
        let noise = (range.ragged > 0.0).then(|| {
            self.ragged.get_or_init(|| {
                noises::ragged(noises::Anchor::of(self.description))
                    .grid(self.sampling, self.region)
            })
        });
        for (moves, strength) in [
            (self.measures.gullies, range.gullies),
            (noise, range.ragged),
        ] {
            let moves = moves
                .filter(|_| strength != 0.0)
                .map_or(&[][..], |moves| moves.span(*y, columns.clone()));
            values
                .iter_mut()
                .zip(moves)
                .for_each(|(value, by)| *value += by * furthest_move * strength as f32);
        }
        if range.shade != 0.0 {
            let (aspects, most) = (
                self.measures.of(Measure::Aspect).span(*y, columns.clone()),
                furthest_move * range.shade as f32,
            );
            values
                .iter_mut()
                .zip(aspects)
                .for_each(|(value, aspect)| *value += (2.0 * aspect - 1.0) * most);
        }
    }

    /// From the top down, each range takes its part of the weight that is still uncovered.
    #[inline(always)]
    fn add_ranges(&mut self, ranged: &Ranged, material: &str, spans: &[Span], bounds: Region) {
        let mut uncovered = Grid::filled(bounds, 0.0);
        for (y, columns, weights) in spans {
            uncovered
                .span_mut(*y, columns.clone())
                .copy_from_slice(weights);
        }
        let (mut taken, mut values) = (Grid::filled(bounds, 0.0), Vec::new());
        for (range, fade) in ranged.layers().into_iter().rev() {
            for span @ (y, columns, _) in spans {
                self.measure(ranged.measure, range, span, &mut values);
                let uncovered = uncovered.span_mut(*y, columns.clone());
                let taken = taken.span_mut(*y, columns.clone());
                for ((taken, uncovered), value) in taken.iter_mut().zip(uncovered).zip(&values) {
                    *taken = *uncovered * fade.cover(*value);
                    *uncovered -= *taken;
                }
            }
            let taken_spans = spans.iter().filter_map(|(y, columns, _)| {
                let (columns, weights) = trim(columns.start, taken.span(*y, columns.clone()))?;
                Some((*y, columns, weights))
            });
            self.add(
                &range.texture,
                range.material.as_deref().unwrap_or(material),
                &taken_spans.collect::<Vec<_>>(),
            );
        }
    }
}
