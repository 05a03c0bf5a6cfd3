//! `weightedcolour`: cells that each take one colour at random.

use crate::foundation::curve::{lerp, smoothstep, whole_below};
use crate::foundation::noise::{scramble, signed};
use crate::generation::noises;
use crate::model::{Pattern, Weighted};

pub struct Cells<'a> {
    texture: &'a Weighted,
    key: u64,
    origin_px: [f64; 2],
    /// The colours' cumulative probabilities.
    odds: Vec<f64>,
    mean: [f32; 3],
    /// A sample's width, in cells.
    sample: f32,
    /// Cells too small for the output fade to their mean.
    shown: f32,
}

impl<'a> Cells<'a> {
    pub fn new(texture: &'a Weighted, anchor: noises::Anchor, spacing_px: f64) -> Self {
        let total: f64 = texture.colours.iter().map(|entry| entry.weight).sum();
        let odds = texture.colours.iter().scan(0.0, |sum, entry| {
            *sum += entry.weight;
            Some(*sum / total)
        });
        // A treetop takes several samples to draw.
        let is_crowns = texture.pattern == Pattern::Crowns;
        let clear_from = if is_crowns { 0.24 } else { 1.0 };
        let sample = (spacing_px / texture.size_px) as f32;
        Self {
            texture,
            key: noises::cells_key(anchor, texture.offset),
            origin_px: anchor.origin_px,
            odds: odds.collect(),
            mean: texture.mean_colour().channels(),
            sample,
            shown: (clear_from / sample).min(1.0),
        }
    }

    #[inline]
    pub fn colour(&self, x_px: f64, y_px: f64) -> [f32; 3] {
        // The half pixel puts each pixel in the middle of its cell when cells are one pixel wide.
        let position = [x_px + self.origin_px[0], y_px + self.origin_px[1]]
            .map(|px| (px + 0.5) / self.texture.size_px);
        let (draw, shade) = match self.texture.pattern {
            Pattern::Squares => (self.random(position.map(whole_below)), 1.0),
            Pattern::Fields => self.field(position),
            Pattern::Crowns => self.crown(position),
        };
        let draw = (draw >> 11) as f64 / (1_u64 << 53) as f64;
        let last = self.odds.len() - 1;
        let drawn = self.odds.partition_point(|end| *end <= draw).min(last);
        let colour = self.texture.colours[drawn].colour.value.channels();
        std::array::from_fn(|i| lerp(self.mean[i], colour[i] * shade, self.shown))
    }

    pub fn mean(&self) -> [f32; 3] {
        self.mean
    }

    fn random(&self, [column, row]: [i64; 2]) -> u64 {
        scramble(self.key ^ (column as u64 & 0xffff_ffff) ^ ((row as u64) << 32))
    }

    /// Worley noise: the nearest point's random bits, and the squared distances to it and to the second nearest.
    #[inline]
    fn nearest(&self, position: [f64; 2]) -> (u64, [f32; 2]) {
        let cell = position.map(whole_below);
        let within = [0, 1].map(|axis| (position[axis] - cell[axis] as f64) as f32);
        let (mut bits, mut squares) = (0, [f32::MAX; 2]);
        for (east, south) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let random = self.random([cell[0] + east, cell[1] + south]);
            let away =
                |within: f32, step: i64, bits: u64| within - step as f32 - 0.42 * signed(bits);
            let east = away(within[0], east, random);
            let south = away(within[1], south, random >> 16);
            let square = east * east + south * south;
            bits = if square < squares[0] { random } else { bits };
            let [nearest, second] = squares;
            squares = [nearest.min(square), second.min(nearest.max(square))];
        }
        (bits, squares)
    }

    fn crown(&self, [x, y]: [f64; 2]) -> (u64, f32) {
        // Rotated, so that rows of trees do not alias with rows of samples.
        let (bits, [square, _]) = self.nearest([0.89 * x + 0.456 * y, 0.89 * y - 0.456 * x + 1e6]);
        let girth = 0.4 + 0.12 * signed(bits >> 32);
        (scramble(bits), lerp(1.2, 0.55, smoothstep(square / girth)))
    }

    /// Farms of a few fields across, each with strips at its own angle, cut to uneven lengths.
    fn field(&self, position: [f64; 2]) -> (u64, f32) {
        const FARM_FIELDS: f64 = 4.5;
        let (farm, [own, next]) = self.nearest(position.map(|at| at / FARM_FIELDS));
        let turn = f64::from(signed(farm >> 32));
        let cos = (1.0 - turn * turn) / (1.0 + turn * turn);
        let sin = 2.0 * turn / (1.0 + turn * turn);
        let across = position[0] * cos + position[1] * sin;
        let strip = scramble(farm ^ across.floor() as i64 as u64);
        let length = 1.5 + 0.7 * f64::from(signed(strip));
        let along =
            (position[1] * cos - position[0] * sin) / length + f64::from(signed(strip >> 16));
        let inset = |at: f64| (0.5 - (at - at.floor() - 0.5).abs()) as f32;
        let to_hedge = (inset(across).min(inset(along) * length as f32))
            .min((next.sqrt() - own.sqrt()) * FARM_FIELDS as f32 / 2.0);
        let hedge = smoothstep(1.0 - to_hedge / (0.035 + 0.6 * self.sample));
        let field = scramble(strip ^ along.floor() as i64 as u64);
        (field, (1.0 + 0.05 * signed(field)) * (1.0 - 0.3 * hedge))
    }
}
