//! The surface of one river, which never rises on its way to its outlet.
//!
//! Downstream is the direction in which the distance along the river to the outlet shrinks, so
//! branches, loops and deltas need no special cases.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::runs::Area;
use crate::foundation::Region;
use crate::foundation::curve::lerp;

/// The solver's inputs at one river pixel. Heights are from 0 to 1.
#[derive(Clone, Copy)]
pub struct Pixel {
    pub ground: f32,
    pub depth: f32,
    /// The lowest held ground beside it, or 1.
    pub ceiling: f32,
    /// The lowest standing water beside it.
    pub contact: Option<Contact>,
    /// Whether it is beside dry land or the map's edge.
    pub is_on_rim: bool,
}

impl Pixel {
    /// Combines two pixels, for a river that is solved on a coarser grid.
    pub fn merged(self, other: Self) -> Self {
        let contacts = self.contact.into_iter().chain(other.contact);
        Self {
            ground: self.ground.min(other.ground),
            depth: self.depth.max(other.depth),
            ceiling: self.ceiling.min(other.ceiling),
            contact: contacts.min_by(|a, b| a.level.total_cmp(&b.level)),
            is_on_rim: self.is_on_rim || other.is_on_rim,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Contact {
    pub level: f32,
    pub is_sea: bool,
}

/// Distances are in fifths of a pixel, so that a diagonal step is a whole number too.
const PIXEL: u32 = 5;
const DIAGONAL: u32 = 7;
/// The share of the ground's height above the outlet that a river has cut away, to make its valley.
const INCISION: f32 = 0.25;
/// The distance over which a drop in level is spread at a mouth, a junction or a lake.
const EASING_PX: f32 = 50.0;

/// A level for each of `pixels`, which are those of `area`.
pub fn levels(area: &Area, pixels: &[Pixel]) -> Vec<f32> {
    let network = Network::new(area);
    let (outlets, base) = outlets(&network, pixels);
    let course = Course::new(&network, &outlets);

    // It must meet each lake at its level, and cannot climb again once it has met one.
    let ceilings = course.lowest_upstream(|i| {
        if course.distances[i] == 0 {
            base
        } else {
            pixels[i]
                .contact
                .map_or(1.0, |c| c.level)
                .min(pixels[i].ceiling)
                .max(base)
        }
    });
    let floors = course.highest_downstream(|i| pixels[i].contact.map_or(base, |_| ceilings[i]));
    let targets = course.targets(pixels, &floors, base);
    let limits = course.lowest_upstream(|i| targets[i].min(ceilings[i]));

    // Where the level is forced below its target, the cut fades out upstream, to avoid a waterfall.
    let mut levels = limits.clone();
    for &index in &course.order {
        let steps = course.downstream(index);
        if let Some((below, step_px)) = steps.min_by_key(|(other, _)| course.distances[*other]) {
            let cut = (targets[below] - levels[below]) * (1.0 - step_px / EASING_PX);
            levels[index] = (targets[index] - cut).max(levels[below]).min(limits[index]);
        }
    }
    for _ in 0..12 {
        let smoothed = |i| f32::min(network.mean_around(i, &levels), ceilings[i]).max(floors[i]);
        levels = (0..levels.len()).map(smoothed).collect();
    }
    course.highest_downstream(|index| levels[index])
}

/// The pixels that it drains through, and their level.
fn outlets(network: &Network, pixels: &[Pixel]) -> (Vec<usize>, f32) {
    let contact = |(index, pixel): (usize, &Pixel)| Some((index, pixel.contact?));
    let contacts = || pixels.iter().enumerate().filter_map(contact);
    let lowest = contacts().fold(f32::INFINITY, |lowest, (_, c)| lowest.min(c.level));
    if !contacts().any(|(_, contact)| contact.is_sea) {
        // If one of its ends lies below every lake it touches, that end is the outlet.
        let touching: Vec<usize> = contacts().map(|(index, _)| index).collect();
        let can_drain = |&end: &usize| touching.is_empty() || pixels[end].is_on_rim;
        let ends = network.ends(&touching).into_iter().filter(can_drain);
        let end = ends.min_by(|&a, &b| pixels[a].ground.total_cmp(&pixels[b].ground));
        if let Some(end) = end.filter(|&end| pixels[end].ground < lowest) {
            return (vec![end], (pixels[end].ground - pixels[end].depth).max(0.0));
        }
    }
    let outlets = contacts().filter(|(_, contact)| contact.level <= lowest);
    (outlets.map(|(index, _)| index).collect(), lowest)
}

/// The adjacency graph of a river's pixels, indexed in the order of [`Area::pixels`].
struct Network<'a> {
    area: &'a Area,
    /// In the order of [`Self::STEPS`]. A pixel's own index stands for none.
    neighbours: Vec<[u32; 8]>,
}

impl<'a> Network<'a> {
    const STEPS: [(i32, i32, u32); 8] = [
        (-1, 0, PIXEL),
        (1, 0, PIXEL),
        (0, -1, PIXEL),
        (0, 1, PIXEL),
        (-1, -1, DIAGONAL),
        (1, -1, DIAGONAL),
        (-1, 1, DIAGONAL),
        (1, 1, DIAGONAL),
    ];

    fn new(area: &'a Area) -> Self {
        let index_at = area.numbering();
        let mut neighbours = Vec::with_capacity(area.pixel_count());
        let (mut window, mut last) = ([[None; 3]; 3], None);
        for (own, (x, y)) in area.pixels().enumerate() {
            let column = |x| [-1, 0, 1].map(|south| index_at(x, y + south));
            // Along a run, two of the three columns around a pixel are known from the one before.
            window = if last.replace((x, y)) == Some((x - 1, y)) {
                [window[1], window[2], column(x + 1)]
            } else {
                [x - 1, x, x + 1].map(column)
            };
            neighbours.push(Self::STEPS.map(|(east, south, _)| {
                window[(east + 1) as usize][(south + 1) as usize].unwrap_or(own) as u32
            }));
        }
        Self { area, neighbours }
    }

    /// Each neighbour, and the distance to it.
    fn around(&self, index: usize) -> impl Iterator<Item = (usize, u32)> + use<> {
        (self.neighbours[index].into_iter().zip(Self::STEPS))
            .map(|(other, step)| (other as usize, step.2))
            .filter(move |(other, _)| *other != index)
    }

    fn mean_around(&self, index: usize, values: &[f32]) -> f32 {
        // Averaging differences, not values, keeps rounding from tilting a level stretch.
        let (mut sum, mut count) = (0.0, 1.0);
        for (other, _) in self.around(index) {
            sum += values[other] - values[index];
            count += 1.0;
        }
        values[index] + sum / count
    }

    /// Each pixel's distance along the river from the nearest of `starts`.
    fn distances(&self, starts: &[usize]) -> Vec<u32> {
        let mut distances = vec![u32::MAX; self.neighbours.len()];
        let mut waiting: BinaryHeap<_> = starts.iter().map(|&start| Reverse((0, start))).collect();
        for &start in starts {
            distances[start] = 0;
        }
        while let Some(Reverse((distance, index))) = waiting.pop() {
            for (other, step) in self.around(index) {
                if distance + step < distances[other] {
                    distances[other] = distance + step;
                    waiting.push(Reverse((distance + step, other)));
                }
            }
        }
        distances
    }

    /// The tips of its branches away from `starts`. With no starts there is at least one.
    fn ends(&self, starts: &[usize]) -> Vec<usize> {
        /// A bump in a bank is not a tip, because the river goes further within this many pixels of it.
        const LOOK_PX: i32 = 6;
        let (mut ends, index_at) = (Vec::new(), self.area.numbering());
        if starts.is_empty() {
            let from_any = self.distances(&[0]);
            ends.extend((0..from_any.len()).max_by_key(|&index| from_any[index]));
        }
        let distances = self.distances(if starts.is_empty() { &ends } else { starts });
        for (index, (x, y)) in self.area.pixels().enumerate() {
            let is_nearer = |other: usize| distances[other] <= distances[index];
            if distances[index] > LOOK_PX as u32 * PIXEL
                && self.around(index).all(|(other, _)| is_nearer(other))
                && (Region::square(x, y, 1).expanded(LOOK_PX).points())
                    .filter_map(|(x, y)| index_at(x, y))
                    .all(is_nearer)
            {
                ends.push(index);
            }
        }
        ends
    }
}

/// A network with each pixel's distance to the outlet.
struct Course<'a> {
    network: &'a Network<'a>,
    distances: Vec<u32>,
    /// Pixel indices, sorted from the outlet upstream.
    order: Vec<usize>,
}

impl<'a> Course<'a> {
    fn new(network: &'a Network, outlets: &[usize]) -> Self {
        let distances = network.distances(outlets);
        let mut order: Vec<usize> = (0..distances.len()).collect();
        order.sort_by_key(|&index| distances[index]);
        Self {
            network,
            distances,
            order,
        }
    }

    /// The neighbours nearer the outlet, and how many pixels nearer they are.
    fn downstream(&self, index: usize) -> impl Iterator<Item = (usize, f32)> {
        let own = self.distances[index];
        (self.network.around(index))
            .filter(move |&(other, _)| self.distances[other] < own)
            .map(move |(other, _)| (other, (own - self.distances[other]) as f32 / PIXEL as f32))
    }

    /// For each pixel, the least `value` there or anywhere upstream.
    fn lowest_upstream(&self, value: impl Fn(usize) -> f32) -> Vec<f32> {
        let mut values: Vec<f32> = (0..self.order.len()).map(value).collect();
        for &index in self.order.iter().rev() {
            for (below, _) in self.downstream(index) {
                values[below] = values[below].min(values[index]);
            }
        }
        values
    }

    /// For each pixel, the greatest `value` there or anywhere downstream.
    fn highest_downstream(&self, value: impl Fn(usize) -> f32) -> Vec<f32> {
        let mut values: Vec<f32> = (0..self.order.len()).map(value).collect();
        for &index in &self.order {
            for (below, _) in self.downstream(index) {
                values[index] = values[index].max(values[below]);
            }
        }
        values
    }

    /// Each pixel's target level: incised into the ground, except just downstream of a lake.
    fn targets(&self, pixels: &[Pixel], floors: &[f32], base: f32) -> Vec<f32> {
        let mut spills = floors.to_vec();
        for &index in self.order.iter().rev() {
            for (below, step_px) in self.downstream(index) {
                spills[below] = spills[below].max(lerp(spills[index], base, step_px / EASING_PX));
            }
        }
        let target = |(index, ground): (usize, f32)| {
            let cut = lerp(ground, floors[index], INCISION) - pixels[index].depth;
            cut.max(spills[index].min(ground)).max(floors[index])
        };
        let grounds = self.lowest_across(pixels);
        grounds.into_iter().enumerate().map(target).collect()
    }

    /// For each pixel, the lowest ground from bank to bank, so that a wide river does not tilt.
    fn lowest_across(&self, pixels: &[Pixel]) -> Vec<f32> {
        let band = |index: usize| self.distances[index] / (2 * PIXEL);
        let mut by_ground = self.order.clone();
        by_ground.sort_by(|&a, &b| pixels[a].ground.total_cmp(&pixels[b].ground));
        let mut lowest = vec![None; pixels.len()];
        for start in by_ground {
            let mut waiting = vec![start];
            while let Some(index) = waiting.pop() {
                if lowest[index].is_none() && band(index) == band(start) {
                    lowest[index] = Some(pixels[start].ground);
                    waiting.extend(self.network.around(index).map(|(other, _)| other));
                }
            }
        }
        lowest.into_iter().flatten().collect()
    }
}
