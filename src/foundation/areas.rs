//! Splits a picture into the areas that its colours and its ink lines enclose, even where a line has small gaps.
//!
//! It is a watershed of the distance from the ink. Two basins stay apart only if the neck between them is both
//! narrow, and much narrower than either of them. So a gap closes, but a long channel stays in one piece.

use super::{Forest, Grid, Region};

/// What it costs to cross a pixel of ink, against 1 for any other.
const INK_COST: usize = 10;
const NONE: u32 = u32::MAX;
/// A step to a side, and to a corner, in the units of [`clearance`].
const STEPS: [((i32, i32), u16); 8] = [
    ((-1, 0), 5),
    ((0, -1), 5),
    ((-1, -1), 7),
    ((1, -1), 7),
    ((1, 0), 5),
    ((0, 1), 5),
    ((1, 1), 7),
    ((-1, 1), 7),
];
/// Those units in one pixel.
pub const PIXEL: u16 = 5;

#[derive(Debug)]
pub struct Areas {
    /// Each pixel's area. Ink belongs to the nearest.
    pub ids: Grid<u32>,
    /// The same, but a narrow area goes to the wide one behind the least ink, as the band inside a shoreline does to its lake.
    pub hosts: Grid<u32>,
    /// The distance from the ink.
    pub clearance: Grid<u16>,
    pub all: Vec<Area>,
}

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub colour: u8,
    pub pixels: usize,
    /// The length of its outline.
    pub border: usize,
    /// The same for areas that only ink parts.
    pub group: u32,
}

impl Areas {
    /// `colours` has None where there is ink.
    pub fn new(colours: &Grid<Option<u8>>) -> Self {
        let (region, side) = (
            colours.region(),
            colours.region().size().longer_side() as usize,
        );
        let clearance = clearance(&colours.map(|colour| colour.is_none()));
        let mut basins = basins(colours, &clearance, (side / 250).max(2) as u16 * PIXEL);
        let mut ids = Grid::from_fn(region, |x, y| basins.root(colours.offset(x, y) as u32));
        let mut sizes = vec![0_u32; region.area()];
        ids.cells()
            .iter()
            .for_each(|root| sizes[*root as usize] += 1);

        // The insides of letters and of hatching are no areas: they go to the neighbour behind the least ink.
        let (mut all, mut numbers) = (Vec::new(), vec![NONE; region.area()]);
        let mut number = |all: &mut Vec<Area>, root: u32, colour: u8| {
            if numbers[root as usize] == NONE {
                numbers[root as usize] = all.len() as u32;
                all.push(Area {
                    colour,
                    pixels: 0,
                    border: 0,
                    group: 0,
                });
            }
            numbers[root as usize]
        };
        let (roots, least) = (ids.clone(), (side / 45).pow(2) as u32);
        for (id, colour) in ids.cells_mut().iter_mut().zip(colours.cells()) {
            *id = colour
                .filter(|_| sizes[*id as usize] >= least)
                .map_or(NONE, |colour| number(&mut all, *id, colour));
        }
        let cost = |all: &[Area], id: u32, at| {
            colours[at].map_or(Some(INK_COST), |colour| {
                (colour == all[id as usize].colour).then_some(1)
            })
        };
        flood(&mut ids, NONE, |id, at| cost(&all, id, at));
        for ((id, root), colour) in ids
            .cells_mut()
            .iter_mut()
            .zip(roots.cells())
            .zip(colours.cells())
            .filter(|((id, _), _)| **id == NONE)
        {
            *id = number(
                &mut all,
                if colour.is_some() { *root } else { 0 },
                colour.unwrap_or(u8::MAX),
            );
        }

        let (mut groups, mut is_wide) = (Forest::new(all.len()), vec![false; all.len()]);
        for (x, y) in region.points() {
            let own = ids[(x, y)];
            all[own as usize].pixels += 1;
            is_wide[own as usize] |= usize::from(clearance[(x, y)] / PIXEL) > side / 70;
            for other in [(x + 1, y), (x, y + 1)].map(|(x, y)| ids[region.nearest(x, y)]) {
                all[own as usize].border += usize::from(other != own);
                all[other as usize].border += usize::from(other != own);
                if other != own && all[other as usize].colour == all[own as usize].colour {
                    groups.join(own, other);
                }
            }
        }
        (0..)
            .zip(&mut all)
            .for_each(|(id, area)| area.group = groups.root(id));
        let mut hosts = ids.zip_map(colours, |id, colour| {
            if is_wide[id as usize] && colour.is_some() {
                id
            } else {
                NONE
            }
        });
        flood(&mut hosts, NONE, |id, at| cost(&all, id, at));
        hosts.update(&ids, |host, own| {
            if host == NONE || is_wide[own as usize] {
                own
            } else {
                host
            }
        });
        Self {
            ids,
            hosts,
            clearance,
            all,
        }
    }

    /// The pixel at a position that is given in shares of the width and the height.
    pub fn pixel_at(&self, shares: [f64; 2]) -> (i32, i32) {
        let region = self.ids.region();
        region.nearest(
            (shares[0] * region.width() as f64) as i32,
            (shares[1] * region.height() as f64) as i32,
        )
    }
}

fn basins(colours: &Grid<Option<u8>>, clearance: &Grid<u16>, gap: u16) -> Forest {
    let (region, depths) = (colours.region(), clearance.cells());
    let mut order: Vec<u32> = (0..region.area() as u32)
        .filter(|index| colours.cells()[*index as usize].is_some())
        .collect();
    // Whatever is further from the ink than a gap is wide joins up in any order.
    order.sort_by_key(|index| std::cmp::Reverse(depths[*index as usize].min(gap + 1)));
    let (mut forest, mut peaks) = (Forest::new(region.area()), vec![0_u16; region.area()]);
    for index in order {
        let (x, y) = (
            (index as usize % region.width()) as i32,
            (index as usize / region.width()) as i32,
        );
        let (depth, mut own) = (depths[index as usize], index);
        peaks[index as usize] = depth;
        for ((east, south), _) in STEPS {
            if region.contains(x + east, y + south)
                && colours[(x + east, y + south)] == colours[(x, y)]
            {
                let other = forest.root(colours.offset(x + east, y + south) as u32);
                let [ours, theirs] = [own, other].map(|root| peaks[root as usize]);
                if theirs > 0
                    && other != own
                    && (depth > gap || 5 * u32::from(depth) >= 3 * u32::from(ours.min(theirs)))
                {
                    own = forest.join(own, other);
                    peaks[own as usize] = ours.max(theirs);
                }
            }
        }
    }
    forest
}

/// The chamfer distance from the nearest pixel that is set.
pub fn clearance(mask: &Grid<bool>) -> Grid<u16> {
    let region = mask.region();
    let mut distances = Grid::filled(region.expanded(1), u16::MAX);
    distances.paste(&mask.map(|is_set| if is_set { 0 } else { u16::MAX }));
    let mut relax = |x: i32, y: i32, steps: &[((i32, i32), u16)]| {
        let around = steps.iter().map(|((east, south), length)| {
            distances[(x + east, y + south)].saturating_add(*length)
        });
        distances[(x, y)] = around.fold(distances[(x, y)], u16::min);
    };
    region.points().for_each(|(x, y)| relax(x, y, &STEPS[..4]));
    region.rows().rev().for_each(|y| {
        region
            .columns()
            .rev()
            .for_each(|x| relax(x, y, &STEPS[4..]));
    });
    distances.reframed(region)
}

/// Gives each `open` pixel the label that reaches it most cheaply (Dial's algorithm). `cost` is that of a label's
/// entering a pixel, from 1 to 32, or None if it may not.
pub fn flood<T: Copy + PartialEq>(
    labels: &mut Grid<T>,
    open: T,
    cost: impl Fn(T, (i32, i32)) -> Option<usize>,
) {
    const BUCKETS: usize = 256;
    let region = labels.region();
    let mut buckets: Vec<Vec<(i32, i32)>> = vec![Vec::new(); BUCKETS];
    let borders_open = |&(x, y): &(i32, i32)| {
        labels[(x, y)] != open
            && [(-1, 0), (1, 0), (0, -1), (0, 1)]
                .iter()
                .any(|(east, south)| labels[region.nearest(x + east, y + south)] == open)
    };
    buckets[0] = region.points().filter(borders_open).collect();
    let (mut waiting, mut time) = (buckets[0].len(), 0);
    while waiting > 0 {
        while let Some((x, y)) = buckets[time % BUCKETS].pop() {
            waiting -= 1;
            let label = labels[(x, y)];
            for ((east, south), length) in STEPS {
                let at = (x + east, y + south);
                if region.contains(at.0, at.1)
                    && labels[at] == open
                    && let Some(cost) = cost(label, at)
                {
                    labels[at] = label;
                    buckets[(time + cost * usize::from(length)) % BUCKETS].push(at);
                    waiting += 1;
                }
            }
        }
        time += 1;
    }
}

/// The smallest region that holds some points.
pub fn bounds(points: &[(i32, i32)]) -> Region {
    points
        .iter()
        .map(|&(x, y)| Region::square(x, y, 1))
        .reduce(Region::union)
        .unwrap_or_default()
}
