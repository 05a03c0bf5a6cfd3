//! Cuts and fills the ground for a route's earthworks.

use fearless_simd::prelude::*;

use super::trace::{LEAST_BED, MORE_REACH};
use crate::foundation::simd::{LANES, between, eased, load, vectorised};
use crate::foundation::{Grid, Region, Sampling};
use crate::generation::routes::{Earthwork, Route};
use crate::model::{Crossing, Point};

/// The side of a block of samples. A block is skipped if no slope can meet its ground.
const SIDE: usize = LANES;

type Row = [f32; SIDE];

/// Finds the earthworks of `route` near `pixels` on `ground`. Each item is a part of a row, with the height that each of its samples gains.
pub fn dig(
    route: &Route,
    sampling: &Sampling,
    pixels: Region,
    ground: &Grid<f32>,
) -> Vec<(Region, Row)> {
    let slope = |ends| Slope::new(ends, route, sampling.spacing_px() as f32);
    let slopes: Vec<_> = route.earthworks_near(pixels).map(slope).collect();
    let samples = |slope: &Slope| slope.samples(sampling).intersection(ground.region());
    let all = slopes
        .iter()
        .map(samples)
        .filter(|area| area.area() > 0)
        .reduce(Region::union);
    let mut moved = Vec::new();
    for (column, row) in all
        .into_iter()
        .flat_map(|all| all.squares(SIDE as i32).points())
    {
        let block = Region::square(column, row, SIDE as i32).intersection(ground.region());
        let [first, last] = [(block.left, block.top), (block.right, block.bottom)]
            .map(|(x, y)| Point::new(sampling.x_px(x), sampling.y_px(y)));
        let apart_px = |slope: &Slope| {
            (first.towards(last, 0.5).distance_to_segment(slope.ends) - first.distance(last) / 2.0)
                as f32
        };
        // The margins are for rounding, which must never decide.
        let mut near = slopes
            .iter()
            .map(|slope| (slope, apart_px(slope) - 0.1))
            .filter(|(slope, apart_px)| *apart_px < slope.radius_px())
            .peekable();
        if near.peek().is_none() {
            continue;
        }
        let mut naturals = [[ground[(block.left, block.top)]; SIDE]; SIDE];
        for (own, y) in naturals.iter_mut().zip(block.rows()) {
            match ground.span(y, block.columns()) {
                // A copy of a known length needs no call.
                span if span.len() == SIDE => own.copy_from_slice(span),
                span => own[..span.len()].copy_from_slice(span),
            }
        }
        let extremes = extremes(&naturals);
        let xs_px: [f64; SIDE] = std::array::from_fn(|x| sampling.x_px(block.left + x as i32));
        let ys_px: [f64; SIDE] = std::array::from_fn(|y| sampling.y_px(block.top + y as i32));
        let mut depths = None;
        for (slope, _) in
            near.filter(|(slope, apart_px)| *apart_px < slope.meets_within_px(extremes))
        {
            let [easts, souths] = [(xs_px, slope.ends[0].x), (ys_px, slope.ends[0].y)]
                .map(|(all, start)| all.map(|px| (px - start) as f32));
            slope.deepen(
                depths.get_or_insert([[[0.0; SIDE]; 2]; SIDE]),
                [easts, souths],
                &naturals,
            );
        }
        for ([cuts, fills], y) in depths.iter().flatten().zip(block.rows()) {
            let gains: Row = std::array::from_fn(|x| fills[x] - cuts[x]);
            if gains.iter().any(|gain| *gain != 0.0) {
                moved.push((Region::new(block.columns(), y..y + 1), gains));
            }
        }
    }
    moved
}

fn extremes(block: &[Row; SIDE]) -> [f32; 2] {
    let [lows, highs]: [Row; 2] = vectorised!(simd => {
        let mut both = [load(simd, &block[0]); 2];
        for row in block {
            both = [both[0].min(load(simd, row)), both[1].max(load(simd, row))];
        }
        [both[0].into(), both[1].into()]
    });
    [
        lows.into_iter().fold(f32::MAX, f32::min),
        highs.into_iter().fold(f32::MIN, f32::max),
    ]
}

/// One earthwork, set up for samples of one spacing. Each pair is for its two ends.
#[derive(Clone, Copy)]
struct Slope {
    ends: [Point; 2],
    length_px: f32,
    /// The unit vector to its right.
    right: [f32; 2],
    heights: [f32; 2],
    tilts: [f32; 2],
    beds_px: [f32; 2],
    /// The height that it gains in a pixel.
    steepness: f32,
    reach_px: f32,
    /// 0 under a bridge, and otherwise 1.
    fill_share: f32,
}

impl Slope {
    fn new([from, to]: &Earthwork, route: &Route, spacing_px: f32) -> Self {
        let length_px = (from.at.distance(to.at) as f32).max(1e-3);
        Self {
            ends: [from.at, to.at],
            length_px,
            right: from.right(to).map(|part| part as f32),
            heights: [from.height, to.height],
            tilts: [from.tilt, to.tilt],
            beds_px: [from, to].map(|end| end.half_width_px.max(LEAST_BED * spacing_px)),
            steepness: route.steepness((to.height - from.height) / length_px),
            reach_px: from.reach_px + MORE_REACH * spacing_px,
            fill_share: f32::from(from.crossing != Some(Crossing::Bridge)),
        }
    }

    fn bed_px(&self) -> f32 {
        self.beds_px[0].max(self.beds_px[1])
    }

    fn radius_px(&self) -> f32 {
        self.bed_px() + self.reach_px
    }

    /// A box around the samples that it reaches.
    fn samples(&self, sampling: &Sampling) -> Region {
        let [step_x, step_y] = sampling.steps_px();
        let [from, to] = self.ends.map(|end| {
            Point::new(end.x / step_x, end.y / step_y)
                .surroundings(f64::from(self.radius_px()) / step_x.min(step_y))
        });
        from.union(to)
    }

    /// Beyond this distance, it moves no ground whose heights have these extremes.
    fn meets_within_px(&self, [lowest, highest]: [f32; 2]) -> f32 {
        let [from, to] = self.heights;
        let depth = (highest - from.min(to)).max(from.max(to) - lowest);
        self.bed_px()
            + (depth + self.bed_px() * self.tilts[0].abs().max(self.tilts[1].abs()))
                / self.steepness
    }

    /// Adds itself to the cuts and the fills of a block, whose columns and rows lie some pixels east and south of its start.
    fn deepen(
        self,
        depths: &mut [[Row; 2]; SIDE],
        [easts, souths]: [Row; 2],
        naturals: &[Row; SIDE],
    ) {
        let ([right_x, right_y], per_length, per_reach) =
            (self.right, self.length_px.recip(), 2.0 / self.reach_px);
        vectorised!(simd => {
            let easts = load(simd, &easts);
            for (([cuts, fills], naturals), south) in depths.iter_mut().zip(naturals).zip(souths) {
                let (along, aside) = (easts * right_y - south * right_x, easts * right_x + south * right_y);
                let within = along.max(0.0).min(self.length_px);
                let (beyond, share) = (along - within, within * per_length);
                let bed_px = between(share, self.beds_px);
                let out_px = ((beyond * beyond + aside * aside).sqrt() - bed_px).max(0.0);
                let above = load(simd, naturals) - between(share, self.heights) + aside.max(-bed_px).min(bed_px) * between(share, self.tilts);
                // Where a slope has not met the ground by half its reach, it bends to meet it.
                let (kept, rise) = (1.0 - eased(out_px * per_reach - 1.0), self.steepness * out_px);
                load(simd, cuts).max(kept * (above - rise)).store_array(cuts);
                load(simd, fills).max(kept * self.fill_share * (-above - rise)).store_array(fills);
            }
        });
    }
}
