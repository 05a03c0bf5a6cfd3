//! Corrections to a drawing: each gives a terrain to the areas that it touches.

use std::collections::{BTreeMap, VecDeque};

use glam::{DMat3, DVec2};

use super::{Import, Meaning};
use crate::editing::library;
use crate::foundation::areas::{Areas, PIXEL, clearance};
use crate::foundation::{Grid, Picture, Region, Rgb, homography};
use crate::model::Terrain;

#[derive(Clone, Debug, PartialEq)]
pub struct Scribble {
    /// The index of a terrain in the library.
    pub kind: u8,
    /// At least one, in shares of the picture's sides.
    pub points: Vec<[f64; 2]>,
    pub reach: Reach,
}

/// How far a scribble spreads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    ToInk,
    AcrossInk,
    /// It is a brush stroke.
    Nowhere,
}

impl Scribble {
    /// The same place on another crop of the picture. Corners are in shares of the whole picture's sides.
    pub fn recropped(mut self, [from, to]: [Option<[[f64; 2]; 4]>; 2]) -> Option<Self> {
        let [from, to] = [from, to].map(|corners| {
            corners.map_or(Some(DMat3::IDENTITY), |corners| {
                homography(corners.map(DVec2::from))
            })
        });
        let onto = to?.inverse() * from?;
        let moved = self
            .points
            .iter()
            .map(|point| onto * DVec2::from(*point).extend(1.0));
        self.points = moved
            .map(|place| (place.truncate() / place.z).to_array())
            .filter(|point| point.iter().all(|share| (0.0..=1.0).contains(share)))
            .collect();
        (!self.points.is_empty()).then_some(self)
    }

    fn is_line(&self) -> bool {
        Meaning::Terrain(self.kind)
            .terrain()
            .is_some_and(Terrain::is_drawn_as_line)
    }

    /// Paints it as a stroke, which is thin for a river or a road.
    fn draw(&self, pixels: &[(i32, i32)], kinds: &mut Grid<Option<u8>>) {
        let radius = (kinds.region().size().longer_side() as i32
            / if self.is_line() { 450 } else { 40 })
        .max(1);
        for &(x, y) in pixels.iter().step_by(radius as usize / 4 + 1) {
            for south in -radius..=radius {
                let east = (radius * radius - south * south).isqrt();
                kinds.fill(
                    Region::new(x - east..x + east + 1, y + south..y + south + 1),
                    Some(self.kind),
                );
            }
        }
    }

    /// Whether it lies so close along `earlier` that it is a change of mind, and not a rival.
    fn replaces(&self, earlier: &Self, areas: &Areas) -> bool {
        let area = |point: &[f64; 2]| areas.ids[areas.pixel_at(*point)];
        let is_near = |old: &[f64; 2]| {
            self.points.iter().any(|new| {
                area(new) == area(old) && DVec2::from(*new).distance((*old).into()) < 0.025
            })
        };
        self.reach != Reach::Nowhere
            && !self.is_line()
            && 2 * earlier.points.iter().filter(|old| is_near(old)).count() > earlier.points.len()
    }

    fn pixels(&self, areas: &Areas) -> Vec<(i32, i32)> {
        let ends: Vec<glam::IVec2> = self
            .points
            .iter()
            .map(|point| areas.pixel_at(*point).into())
            .collect();
        let between = ends.windows(2).flat_map(|ends| {
            let steps = (ends[1] - ends[0]).abs().max_element();
            (0..steps).map(move |step| ends[0] + (ends[1] - ends[0]) * step / steps)
        });
        between
            .chain(ends.last().copied())
            .map(Into::into)
            .collect()
    }
}

/// `picture`, tinted with the map colour of what each place becomes. `kinds` are those before any scribble.
pub fn tinted(
    picture: &Picture,
    kinds: &Grid<u8>,
    import: &Import,
    areas: &Areas,
) -> Grid<[u8; 3]> {
    let (corrected, palette) = (spread(import, areas), library::description().palette());
    let [width, height] = picture.region().size().sides().map(f64::from);
    Grid::in_parallel(picture.region(), |x, y| {
        let at = areas.pixel_at([(f64::from(x) + 0.5) / width, (f64::from(y) + 0.5) / height]);
        let ([red, green, blue, alpha], tint) = (
            picture[(x, y)],
            palette[usize::from(corrected[at].unwrap_or(kinds[at]))],
        );
        let showing = if areas.clearance[at] <= PIXEL {
            0.6
        } else {
            0.2
        };
        tint.mixed(Rgb([red, green, blue]), showing * f32::from(alpha) / 255.0)
            .0
    })
}

/// The kind that the scribbles give each pixel of `areas`. Those of different kinds share an area, and meet where it is narrowest.
pub fn spread(import: &Import, areas: &Areas) -> Grid<Option<u8>> {
    let (scribbles, side, mut strokes) = (
        &import.scribbles,
        areas.ids.region().size().longer_side() as usize,
        Vec::new(),
    );
    // A river or a road takes only water, or what is itself a line. Across open land it is drawn.
    let suits_line = |id: usize| {
        let (area, kind) = (
            areas.all[id],
            import
                .meanings
                .get(usize::from(areas.all[id].colour))
                .and_then(|meaning| meaning.terrain()),
        );
        2 * area.pixels < area.border * side / 60
            || kind.is_some_and(|kind| kind.kind.water().is_some())
    };
    let mut claims = vec![Claim::Free; areas.all.len()];
    let mut seeds = Vec::new();
    for (index, scribble) in scribbles.iter().enumerate() {
        if scribbles[index + 1..]
            .iter()
            .any(|later| later.replaces(scribble, areas))
        {
            continue;
        }
        let pixels = scribble.pixels(areas);
        let mut touched = touched(&pixels, areas);
        touched.retain(|id| {
            scribble.reach != Reach::Nowhere && (!scribble.is_line() || suits_line(*id))
        });
        if scribble.reach == Reach::Nowhere || scribble.is_line() {
            let is_drawn = |at: &(i32, i32)| {
                scribble.reach == Reach::Nowhere || !suits_line(areas.ids[*at] as usize)
            };
            strokes.push((
                scribble,
                pixels.iter().copied().filter(is_drawn).collect::<Vec<_>>(),
            ));
        }
        if scribble.reach == Reach::AcrossInk {
            let groups: Vec<u32> = touched.iter().map(|id| areas.all[*id].group).collect();
            for (claim, _) in claims
                .iter_mut()
                .zip(&areas.all)
                .filter(|(_, area)| groups.contains(&area.group))
            {
                *claim = Claim::Won(scribble.kind);
            }
            seeds.retain(|(at, _): &((i32, i32), u8)| {
                !groups.contains(&areas.all[areas.ids[*at] as usize].group)
            });
        }
        for id in &touched {
            let is_seeded = seeds
                .iter()
                .any(|(at, kind)| areas.ids[*at] as usize == *id && *kind != scribble.kind);
            claims[*id] = if is_seeded {
                Claim::Shared
            } else {
                Claim::Won(scribble.kind)
            };
        }
        seeds.extend(
            pixels
                .into_iter()
                .filter(|at| touched.contains(&(areas.ids[*at] as usize)))
                .map(|at| (at, scribble.kind)),
        );
    }
    let owner = |own: u32, host: u32| {
        if claims[own as usize] == Claim::Free {
            host
        } else {
            own
        }
    };
    let owners = areas.ids.zip_map(&areas.hosts, owner);
    let mut kinds = owners.map(|id| {
        if let Claim::Won(kind) = claims[id as usize] {
            Some(kind)
        } else {
            None
        }
    });
    for id in (0..)
        .zip(&claims)
        .filter(|(_, claim)| **claim == Claim::Shared)
        .map(|(id, _)| id)
    {
        share(id, &seeds, areas, &owners, &mut kinds);
    }
    for (scribble, pixels) in strokes {
        scribble.draw(&pixels, &mut kinds);
    }
    kinds
}

/// The areas under a stroke. One that slips over a line does not take a larger area beyond it.
fn touched(pixels: &[(i32, i32)], areas: &Areas) -> Vec<usize> {
    let mut lengths = BTreeMap::<usize, usize>::new();
    for at in pixels {
        *lengths.entry(areas.ids[*at] as usize).or_default() += 1;
    }
    let main = lengths
        .iter()
        .max_by_key(|(_, length)| **length)
        .map_or(0, |(id, _)| areas.all[*id].pixels);
    lengths.retain(|id, length| areas.all[*id].pixels <= main || 5 * *length > pixels.len());
    lengths.into_keys().collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Free,
    Won(u8),
    Shared,
}

/// Shares one area among its seeds by a watershed: they flood its wide parts first, and so meet where it is narrowest.
fn share(
    id: u32,
    seeds: &[((i32, i32), u8)],
    areas: &Areas,
    owners: &Grid<u32>,
    kinds: &mut Grid<Option<u8>>,
) {
    /// It runs on a coarser grid, which is quick enough to follow the pointer.
    const STEP: i32 = 4;
    let (region, coarse) = (areas.ids.region(), areas.ids.region().squares(STEP));
    let fine = |x, y| (x * STEP, y * STEP);
    let from_edge = clearance(&Grid::from_fn(coarse, |x, y| areas.ids[fine(x, y)] != id));
    // In the open, the seeds meet halfway.
    let widest = (region.size().longer_side() / 25).max(1) as u16;
    let widths = Grid::from_fn(coarse, |x, y| {
        (from_edge[(x, y)]
            .saturating_mul(STEP as u16)
            .min(areas.clearance[fine(x, y)])
            / PIXEL)
            .min(widest)
    });
    let around = |(x, y): (i32, i32)| {
        [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(|(x, y)| coarse.nearest(x, y))
    };

    let (mut labels, mut fronts) = (
        Grid::filled(coarse, None),
        vec![VecDeque::new(); usize::from(widest) + 1],
    );
    let mut level = usize::from(widest);
    for ((x, y), kind) in seeds.iter().rev().filter(|(at, _)| areas.ids[*at] == id) {
        // A seed by a line climbs away from it, or it would start last.
        let wider = |at: &(i32, i32)| {
            around(*at)
                .into_iter()
                .max_by_key(|next| widths[*next])
                .filter(|next| widths[*next] > widths[*at])
        };
        for at in std::iter::successors(Some((x / STEP, y / STEP)), wider) {
            if labels[at].is_some() {
                break;
            }
            labels[at] = Some(*kind);
            fronts[level].push_back(at);
        }
    }
    loop {
        match fronts[level].pop_front() {
            Some(at) => {
                for next in around(at) {
                    if labels[next].is_none() {
                        labels[next] = labels[at];
                        fronts[usize::from(widths[next])].push_back(next);
                        level = level.max(widths[next].into());
                    }
                }
            }
            None if level == 0 => break,
            None => level -= 1,
        }
    }
    for y in region.rows() {
        let row = labels.row(y / STEP);
        for (x, (kind, own)) in kinds.row_mut(y).iter_mut().zip(owners.row(y)).enumerate() {
            if *own == id {
                *kind = row[x / STEP as usize];
            }
        }
    }
}
