//! Finds the colours that a picture was drawn with, among those that blending, scanning and compression added.
//!
//! Only flat areas and the centres of lines are sampled, so blended borders add no colours.

use glam::Vec3;

use crate::files::codecs::picture::Pixels;
use crate::foundation::{Region, Rgb, Size};

/// A picture with up to this many colours is used as it is, without clustering.
const MOST_EXACT: usize = 32;
const USUAL_MOST: usize = 16;

/// Some pixels of much the same colour.
#[derive(Clone, Copy, Default)]
struct Cluster {
    colour: Vec3,
    count: f32,
    /// The share of nearby colours that lie close to its centre. It is low along a gradient.
    focus: f32,
    is_line: bool,
}

/// The opaque colours, and whether they are exactly the picture's.
pub fn find(pixels: &Pixels, most: Option<usize>) -> (Vec<Rgb>, bool) {
    let exact = exact(pixels, most.unwrap_or(0).max(MOST_EXACT));
    let count = exact.as_ref().map(Vec::len);
    let mut clusters = exact.unwrap_or_else(|| estimate(pixels, most));
    let usual = count.map_or(USUAL_MOST, |_| MOST_EXACT);
    let most = most.unwrap_or(usual).max(1);
    while clusters.len() > most {
        merge_cheapest(&mut clusters);
    }
    let mut colours: Vec<Rgb> = clusters
        .iter()
        .map(|cluster| Rgb::from_channels(cluster.colour.into()))
        .collect();
    colours.sort_unstable();
    colours.dedup();
    let is_exact = count == Some(colours.len());
    (colours, is_exact)
}

/// Whether the picture has so few colours that it needs no clustering.
pub fn is_exact(pixels: &Pixels, most: Option<usize>) -> bool {
    exact(pixels, most.unwrap_or(0).max(MOST_EXACT)).is_some()
}

/// About `count` of a picture's pixels, evenly spread.
pub fn places(size: Size, count: usize) -> impl Iterator<Item = (i32, i32)> {
    // Odd, to avoid aliasing with JPEG's 8 x 8 blocks.
    let step = (size.area() / count).isqrt() as i32 | 1;
    let cells = Region::from(size).squares(step).points();
    cells.map(move |(column, row)| (column * step, row * step))
}

fn exact(pixels: &Pixels, most: usize) -> Option<Vec<Cluster>> {
    let (mut counts, mut last) = (Vec::<(Rgb, usize)>::new(), 0);
    let all = Region::from(pixels.size)
        .points()
        .map(|(x, y)| pixels.get(x, y));
    for [red, green, blue, _] in all.filter(|pixel| pixel[3] >= 128) {
        let colour = Rgb([red, green, blue]);
        if counts.get(last).is_none_or(|(known, _)| *known != colour) {
            let index = counts.iter().position(|(known, _)| *known == colour);
            last = index.unwrap_or(counts.len());
            if last == most {
                return None;
            }
            counts.resize(counts.len().max(last + 1), (colour, 0));
        }
        counts[last].1 += 1;
    }
    let cluster = |(colour, count): (Rgb, usize)| Cluster {
        colour: colour.channels().into(),
        count: count as f32,
        focus: 1.0,
        is_line: false,
    };
    Some(counts.into_iter().map(cluster).collect())
}

fn estimate(pixels: &Pixels, requested: Option<usize>) -> Vec<Cluster> {
    let colour = |x, y| Vec3::from(pixels.colour(x, y).channels());
    let opaque = |count| places(pixels.size, count).filter(|(x, y)| pixels.get(*x, *y)[3] >= 128);
    let reach = 1 + i32::from(pixels.size.longer_side() > 300);
    let steps = [(-reach, 0), (reach, 0), (0, -reach), (0, reach)];
    let around = |x: i32, y: i32| steps.map(|(east, south)| colour(x + east, y + south));
    let unevenness = |(x, y)| {
        let distances = around(x, y).map(|other| other.distance(colour(x, y)));
        distances.into_iter().fold(0.0, f32::max)
    };
    let mut grain: Vec<f32> = opaque(20_000).map(unevenness).collect();
    grain.sort_by(f32::total_cmp);
    let median = grain.get(grain.len() / 2);
    let even = median.map_or(0.0, |median| 1.5 * median).max(14.0);

    let (mut areas, mut lines, mut total) = (Histogram::new(), Histogram::new(), 0.0);
    for (x, y) in opaque(1_000_000) {
        let here = colour(x, y);
        total += 1.0;
        if unevenness((x, y)) <= even {
            areas.add((around(x, y).into_iter().sum::<Vec3>() + here) / 5.0);
        } else if [(1, 0), (0, 1)].into_iter().any(|(east, south)| {
            let across = [-3, -1, 0, 1, 3].map(|step| colour(x + step * east, y + step * south));
            is_line(across, even)
        }) {
            lines.add(here);
        }
    }

    let mut found = areas.clusters(20.0, 6.0);
    let mut passed_over = Vec::new();
    let is_near = |cluster: &Cluster, others: &[Cluster], within: f32| {
        others
            .iter()
            .any(|other| other.colour.distance(cluster.colour) < within)
    };
    // A rare colour is kept only if it is compact and far from every other.
    drop_where(&mut found, &mut passed_over, |cluster, others| {
        cluster.count < 1e-4 * total && (cluster.focus < 0.8 || is_near(cluster, others, 80.0))
    });
    drop_where(&mut found, &mut passed_over, |cluster, others| {
        let is_fringe = others.iter().any(|other| {
            let is_dwarfed = other.count > 30.0 * cluster.count && cluster.focus < 0.7;
            let within = if is_dwarfed { 60.0 } else { 26.0 };
            other.colour.distance(cluster.colour) < within && other.count > cluster.count
        });
        is_fringe || (cluster.focus < 0.6 && is_blend(cluster.colour, others, 20.0))
    });
    let broad = found.len();
    let lines = lines.clusters(40.0, (2e-4_f32 * total).max(10.0));
    found.extend(lines.into_iter().map(|line| Cluster {
        is_line: true,
        ..line
    }));
    drop_where(&mut found, &mut passed_over, |cluster, others| {
        cluster.is_line
            && broad > 0
            && (is_near(cluster, others, 60.0) || is_blend(cluster.colour, others, 30.0))
    });
    // If more colours were requested than found, add the largest rejected clusters.
    passed_over.sort_by(|a, b| b.count.total_cmp(&a.count));
    let missing = requested.unwrap_or(0).saturating_sub(found.len());
    found.extend(passed_over.into_iter().take(missing));
    if found.is_empty() {
        found.push(Cluster {
            colour: colour(0, 0),
            ..Cluster::default()
        });
    }
    found
}

/// Whether the middle of five colours across a line stands out from both ends, and more than its neighbours do.
fn is_line([far_before, before, here, after, far_after]: [Vec3; 5], even: f32) -> bool {
    let sides = [far_before - here, far_after - here];
    let ground = far_before.midpoint(far_after);
    sides.iter().all(|side| side.length() > 2.0 * even + 30.0)
        && sides[0].normalize().dot(sides[1].normalize()) > 0.5
        && [before, after]
            .iter()
            .all(|other| other.distance(ground) <= here.distance(ground))
}

fn is_blend(colour: Vec3, others: &[Cluster], within: f32) -> bool {
    let pairs = others.iter().enumerate().flat_map(|(index, a)| {
        others[..index]
            .iter()
            .map(move |b| (a.colour, b.colour - a.colour))
    });
    pairs.into_iter().any(|(from, way)| {
        let share = (colour - from).dot(way) / way.length_squared();
        (0.0..=1.0).contains(&share) && colour.distance(from + way * share) < within
    })
}

/// Tests the rarest first, so that of two similar clusters the commoner stays.
fn drop_where(
    clusters: &mut Vec<Cluster>,
    dropped: &mut Vec<Cluster>,
    test: impl Fn(&Cluster, &[Cluster]) -> bool,
) {
    for index in (0..clusters.len()).rev() {
        let cluster = clusters.remove(index);
        if test(&cluster, clusters) {
            dropped.push(cluster);
        } else {
            clusters.insert(index, cluster);
        }
    }
}

/// Merges the cluster that is cheapest to lose into its neighbour. There must be at least two.
fn merge_cheapest(clusters: &mut Vec<Cluster>) {
    let pairs = (0..clusters.len())
        .flat_map(|a| (0..clusters.len()).map(move |b| (a, b)))
        .filter(|(a, b)| a != b);
    // The square root favours merging two common, similar colours over losing a rare, distinct one.
    let cost = |(lost, kept): &(usize, usize)| {
        let (lost, kept) = (clusters[*lost], clusters[*kept]);
        lost.count.sqrt() * lost.colour.distance_squared(kept.colour)
    };
    if let Some((lost, kept)) = pairs.min_by(|a, b| cost(a).total_cmp(&cost(b))) {
        clusters[kept].count += clusters[lost].count;
        clusters.remove(lost);
    }
}

/// The sum and the count of the colours in each 8 x 8 x 8 bin of RGB space.
struct Histogram(Vec<(glam::DVec3, f32)>);

impl Histogram {
    fn new() -> Self {
        Self(vec![Default::default(); 1 << 15])
    }

    fn add(&mut self, colour: Vec3) {
        let [red, green, blue] = colour.to_array().map(|value| value as usize / 8);
        let (sum, count) = &mut self.0[(red * 32 + green) * 32 + blue];
        (*sum, *count) = (*sum + colour.as_dvec3(), *count + 1.0);
    }

    /// Mean-shift clustering, seeded each time at the fullest remaining bin. The largest come first.
    fn clusters(self, radius: f32, least: f32) -> Vec<Cluster> {
        let all: Vec<Cluster> = self
            .0
            .into_iter()
            .filter(|(_, count)| *count > 0.0)
            .map(|(sum, count)| Cluster {
                colour: (sum / f64::from(count)).as_vec3(),
                count,
                ..Cluster::default()
            })
            .collect();
        let near = |cubes: &[Cluster], colour: Vec3, radius: f32| {
            cubes
                .iter()
                .filter(|cube| cube.colour.distance(colour) <= radius)
                .fold((Vec3::ZERO, 0.0), |(sum, count), cube| {
                    (sum + cube.colour * cube.count, count + cube.count)
                })
        };
        let (mut left, mut clusters) = (all.clone(), Vec::new());
        for _ in 0..200 {
            let fullest = left.iter().max_by(|a, b| a.count.total_cmp(&b.count));
            let Some(seed) = fullest.map(|cube| cube.colour) else {
                break;
            };
            let colour = (0..5).fold(seed, |colour, _| {
                let (sum, count) = near(&left, colour, 0.7 * radius);
                if count > 0.0 { sum / count } else { colour }
            });
            let count = near(&left, colour, radius).1;
            let focus = near(&all, colour, 0.6 * radius).1 / near(&all, colour, 1.5 * radius).1;
            clusters.extend((count >= least).then_some(Cluster {
                colour,
                count,
                focus,
                is_line: false,
            }));
            left.retain(|cube| cube.colour.distance(colour) > radius && cube.colour != seed);
        }
        clusters.sort_by(|a, b| b.count.total_cmp(&a.count));
        clusters
    }
}
