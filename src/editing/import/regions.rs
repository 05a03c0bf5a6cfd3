//! Finds the broad areas of a picture, and groups them by colour.
//!
//! Each node of a lattice takes the colour of most of the pixels around it, which ink and grain do not change.
//! Nodes merge into regions wherever no edge runs between them, so shading and stains part nothing.

use std::collections::BTreeMap;

use super::tone::{self, Hsv, Tone};
use crate::foundation::Forest;
use crate::foundation::areas::flood;
use crate::foundation::{Grid, Region};

pub struct Regions {
    /// Pixels from one node to the next.
    pub spacing: i32,
    pub nodes: Grid<Node>,
    pub colours: Vec<Tone>,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub tone: Tone,
    /// How far the pixels around it stray from its tone.
    pub grain: f32,
    /// An index into the colours.
    pub colour: u8,
}

/// Blurs a picture as much as its grain or its dither needs.
pub fn without_grain(mut tones: Grid<Tone>) -> Grid<Tone> {
    let region = tones.region();
    for _ in 0..3 {
        let pairs = tones
            .cells()
            .windows(2)
            .step_by((region.area() / 20_000) | 1);
        if percentile(pairs.map(|pair| pair[0].distance(pair[1])).collect(), 75) < 9.0 {
            break;
        }
        for (east, south) in [(1, 0), (0, 1)] {
            tones = Grid::in_parallel(region, |x, y| {
                (tones[region.nearest(x - east, y - south)]
                    + 2.0 * tones[(x, y)]
                    + tones[region.nearest(x + east, y + south)])
                    / 4.0
            });
        }
    }
    tones
}

/// A `tolerance` below 1 tells closer colours apart.
pub fn find(tones: &Grid<Tone>, tolerance: f32) -> Regions {
    let side = tones.region().size().longer_side() as i32;
    let (spacing, radius) = ((side / 120).max(2), (side / 130).max(2));
    let lattice = tones.region().squares(spacing);
    let mut nodes = Grid::in_parallel(lattice, |x, y| {
        node(
            tones,
            (x * spacing + spacing / 2, y * spacing + spacing / 2),
            radius,
        )
    });
    // A node on an edge has no colour of its own.
    let most_grain =
        (2.5 * percentile(nodes.cells().iter().map(|node| node.grain).collect(), 60)).max(14.0);
    let is_sure = nodes.map(|node| node.grain <= most_grain);

    let mut colours: Vec<Tone> = Vec::new();
    for patch in merged(&nodes, &is_sure, tolerance) {
        let mean = patch.iter().map(|at| nodes[*at].tone).sum::<Tone>() / patch.len() as f32;
        let nearest = (0..colours.len())
            .map(|index| (colours[index].distance(mean), index))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let is_thin = is_thin(&patch);
        let pairs = || {
            colours
                .iter()
                .flat_map(|a| colours.iter().map(|b| [*a, *b]))
        };
        let is_blend =
            is_thin && pairs().any(|ends| tone::from_blend(mean, ends) < 16.0 * tolerance);
        let within = tolerance * if is_thin { 36.0 } else { 17.0 };
        let colour = match nearest {
            Some((distance, index)) if distance < within || is_blend || colours.len() >= 100 => {
                index
            }
            _ => {
                colours.push(mean);
                colours.len() - 1
            }
        };
        for at in patch {
            nodes[at].colour = colour as u8;
        }
    }

    let mut sources = Grid::from_fn(lattice, |x, y| is_sure[(x, y)].then_some((x, y)));
    flood(&mut sources, None, |_, _| Some(1));
    let nodes = Grid::from_fn(lattice, |x, y| nodes[sources[(x, y)].unwrap_or((x, y))]);
    Regions {
        spacing,
        nodes,
        colours,
    }
}

/// The mean of the three fifths of the pixels that are nearest to their median.
fn node(tones: &Grid<Tone>, (x, y): (i32, i32), radius: i32) -> Node {
    let (stride, reach) = ((radius + 4) / 5, radius / ((radius + 4) / 5));
    let around = Region::square(0, 0, 1).expanded(reach).points();
    let mut samples: Vec<Tone> = around
        .map(|(east, south)| {
            tones[tones
                .region()
                .nearest(x + east * stride, y + south * stride)]
        })
        .collect();
    let median = Tone::from_array(
        [0, 1, 2, 3].map(|axis| percentile(samples.iter().map(|tone| tone[axis]).collect(), 50)),
    );
    let kept = samples.len() * 3 / 5;
    let (nearest, last, _) = samples.select_nth_unstable_by(kept, |a, b| {
        a.distance_squared(median)
            .total_cmp(&b.distance_squared(median))
    });
    Node {
        tone: nearest.iter().sum::<Tone>() / kept as f32,
        grain: last.distance(median),
        colour: 0,
    }
}

/// The regions of the nodes that are sure, the largest first. The weakest borders go first.
fn merged(nodes: &Grid<Node>, is_sure: &Grid<bool>, tolerance: f32) -> Vec<Vec<(i32, i32)>> {
    let lattice = nodes.region();
    let index = |(x, y)| nodes.offset(x, y) as u32;
    let (mut forest, mut sums) = (
        Forest::new(lattice.area()),
        nodes.map(|node| (node.tone, 1.0_f32)).cells().to_vec(),
    );
    let links = lattice
        .points()
        .flat_map(|(x, y)| [[(x, y), (x + 1, y)], [(x, y), (x, y + 1)]]);
    let links: Vec<_> = links
        .filter(|ends| {
            ends.iter()
                .all(|&(x, y)| lattice.contains(x, y) && is_sure[(x, y)])
        })
        .collect();
    for faintest in [2.0, 4.0, 6.0, 8.0, 10.0, 12.0, 12.0] {
        let mut borders = BTreeMap::<[u32; 2], (f32, f32)>::new();
        for ends in &links {
            let [one, other] = ends.map(|at| forest.root(index(at)));
            if one != other {
                let (contrast, length) =
                    borders.entry([one.min(other), one.max(other)]).or_default();
                (*contrast, *length) = (
                    *contrast + nodes[ends[0]].tone.distance(nodes[ends[1]].tone),
                    *length + 1.0,
                );
            }
        }
        let mut borders: Vec<_> = borders
            .into_iter()
            .map(|(ends, (contrast, length))| (contrast / length, ends))
            .collect();
        borders.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (contrast, ends) in borders {
            let roots = ends.map(|end| forest.root(end));
            let [one, other] = roots.map(|root| sums[root as usize]);
            let means = [one, other].map(|(sum, count)| sum / count);
            // A sea is often shaded from navy to almost white. Land that changes as much is two terrains with a soft border.
            let is_water = means
                .iter()
                .all(|mean| Hsv::of(tone::colour(*mean)).is_blue());
            let (faintest, furthest) = if is_water {
                (1.5 * faintest, f32::MAX)
            } else {
                (faintest, 32.0)
            };
            if roots[0] != roots[1]
                && contrast < faintest * tolerance
                && means[0].distance(means[1]) < furthest * tolerance
            {
                sums[forest.join(roots[0], roots[1]) as usize] = (one.0 + other.0, one.1 + other.1);
            }
        }
    }
    let mut patches = BTreeMap::<u32, Vec<_>>::new();
    for at in lattice.points().filter(|at| is_sure[*at]) {
        patches.entry(forest.root(index(at))).or_default().push(at);
    }
    let mut patches: Vec<_> = patches.into_values().collect();
    patches.sort_by_key(|patch| std::cmp::Reverse(patch.len()));
    patches
}

/// Whether most of its nodes, which are in row order, lie on its border.
fn is_thin(patch: &[(i32, i32)]) -> bool {
    let holds = |x, y| {
        patch
            .binary_search_by_key(&(y, x), |&(x, y)| (y, x))
            .is_ok()
    };
    let inner = patch.iter().filter(|&&(x, y)| {
        holds(x - 1, y) && holds(x + 1, y) && holds(x, y - 1) && holds(x, y + 1)
    });
    4 * inner.count() < patch.len()
}

fn percentile(mut values: Vec<f32>, rank: usize) -> f32 {
    let index = values.len() * rank / 100;
    if values.is_empty() {
        0.0
    } else {
        *values.select_nth_unstable_by(index, f32::total_cmp).1
    }
}
