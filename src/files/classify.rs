//! Decides which terrain each pixel of a picture means.
//!
//! An exact map colour always wins. Other pixels are judged by *anchors*: pixels that plainly
//! show a terrain. The nearest anchors of different terrains are what lies around a stray pixel,
//! and if its colour is a blend of theirs, it goes to one of them.

use std::collections::{HashMap, VecDeque};
use std::fmt;

use super::picture::Pixels;
use crate::foundation::{Grid, Region, Rgb};
use crate::model::{Description, TerrainId, TerrainMap};

/// How far a lossy file or a colour profile may move a colour and leave it plainly itself.
const NEAR: f32 = 16.0;

/// The pixels that were no terrain's exact colour.
#[derive(Debug, PartialEq, Eq)]
pub struct Strays {
    pub count: usize,
    /// `None` is transparent.
    pub commonest: Option<Rgb>,
    pub commonest_count: usize,
    pub first_at: (i32, i32),
}

impl fmt::Display for Strays {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            count,
            commonest_count,
            first_at: (x, y),
            ..
        } = self;
        let colour = self
            .commonest
            .map_or("transparent".to_owned(), |colour| colour.to_string());
        if *count == 1 {
            return write!(
                f,
                "1 pixel has no terrain's map colour, and went to the likeliest terrain: {colour} at {x}, {y}"
            );
        }
        write!(
            f,
            "{count} pixels have no terrain's map colour, and went to the likeliest terrain; \
             the commonest is {colour} ({commonest_count} of them, as at {x}, {y})"
        )
    }
}

pub fn classify(pixels: &Pixels, description: &Description) -> (TerrainMap, Option<Strays>) {
    let mut matcher = Matcher::new(description);
    let mut is_exact = true;
    let nearest = TerrainMap::from_fn(pixels.size, |x, y| {
        let found = matcher.find(pixels.get(x, y));
        is_exact &= found.fit == Fit::Exact;
        found.id
    });
    if is_exact {
        return (nearest, None);
    }
    let around = surroundings(pixels, &mut matcher);
    let palette = description.palette();
    let map = TerrainMap::from_fn(pixels.size, |x, y| {
        let found = matcher.find(pixels.get(x, y));
        let blend = || blended_from(channels(pixels, x, y), around[(x, y)].terrains(), &palette);
        match found.fit {
            Fit::Near | Fit::Far => blend().unwrap_or(found.id),
            Fit::Exact | Fit::Faded | Fit::Transparent => found.id,
        }
    });
    (map, count_strays(pixels, &mut matcher))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Exact,
    /// An exact colour, partly see-through.
    Faded,
    Near,
    Far,
    Transparent,
}

#[derive(Clone, Copy)]
struct Match {
    id: TerrainId,
    fit: Fit,
}

/// Finds the nearest map colour, remembering recent answers.
struct Matcher<'a> {
    description: &'a Description,
    remembered: Vec<Option<([u8; 4], Match)>>,
}

impl<'a> Matcher<'a> {
    fn new(description: &'a Description) -> Self {
        Self {
            description,
            remembered: vec![None; 1 << 16],
        }
    }

    #[inline]
    fn find(&mut self, pixel: [u8; 4]) -> Match {
        let slot = (u32::from_le_bytes(pixel).wrapping_mul(0x9e37_79b1) >> 16) as usize;
        match self.remembered[slot] {
            Some((known, found)) if known == pixel => found,
            _ => {
                let found = self.search(pixel);
                self.remembered[slot] = Some((pixel, found));
                found
            }
        }
    }

    #[cold]
    fn search(&self, [red, green, blue, alpha]: [u8; 4]) -> Match {
        let background = self.description.background();
        if alpha < 128 {
            return Match {
                id: background.id,
                fit: Fit::Transparent,
            };
        }
        let colour = Rgb([red, green, blue]);
        let terrains = self.description.terrains.iter();
        let nearest = terrains
            .min_by_key(|t| t.map_colour.distance_squared(colour))
            .unwrap_or(background);
        let fit = match nearest.map_colour.distance_squared(colour) {
            0 if alpha == 255 => Fit::Exact,
            0 => Fit::Faded,
            squared if squared as f32 <= NEAR * NEAR => Fit::Near,
            _ => Fit::Far,
        };
        Match {
            id: nearest.id,
            fit,
        }
    }
}

/// Up to three terrains around a pixel, nearest first.
#[derive(Clone, Copy, Default)]
struct Around {
    ids: [TerrainId; 3],
    count: u8,
}

impl Around {
    fn terrains(&self) -> &[TerrainId] {
        &self.ids[..usize::from(self.count)]
    }

    fn add(&mut self, id: TerrainId) -> bool {
        let is_new = usize::from(self.count) < self.ids.len() && !self.terrains().contains(&id);
        if is_new {
            self.ids[usize::from(self.count)] = id;
            self.count += 1;
        }
        is_new
    }
}

/// Spreads each anchor's terrain outward through the pixels that are not anchors.
fn surroundings(pixels: &Pixels, matcher: &mut Matcher) -> Grid<Around> {
    let bounds = Region::from(pixels.size);
    let anchors = Grid::from_fn(bounds, |x, y| {
        let Match { id, fit } = matcher.find(pixels.get(x, y));
        (fit != Fit::Far && (fit == Fit::Transparent || !is_on_a_ramp(pixels, x, y))).then_some(id)
    });
    let mut around = Grid::filled(bounds, Around::default());
    let mut front = VecDeque::new();
    let mut spread =
        |x: i32, y: i32, id: TerrainId, front: &mut VecDeque<(u16, u16, TerrainId)>| {
            for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                if bounds.contains(x, y) && anchors[(x, y)].is_none() && around[(x, y)].add(id) {
                    front.push_back((x as u16, y as u16, id));
                }
            }
        };
    for (x, y) in bounds.points() {
        if let Some(id) = anchors[(x, y)] {
            spread(x, y, id, &mut front);
        }
    }
    while let Some((x, y, id)) = front.pop_front() {
        spread(x.into(), y.into(), id, &mut front);
    }
    around
}

/// Whether the colour is only passing through this value, as it does across a soft edge.
fn is_on_a_ramp(pixels: &Pixels, x: i32, y: i32) -> bool {
    let bounds = Region::from(pixels.size);
    let here = pixels.get(x, y);
    let step = |dx: i32, dy: i32| {
        let (x, y) = bounds.nearest(x + dx, y + dy);
        let there = pixels.get(x, y);
        [0, 1, 2].map(|i| i32::from(there[i]) - i32::from(here[i]))
    };
    [(1, 0), (0, 1), (2, 0), (0, 2)]
        .into_iter()
        .any(|(dx, dy)| {
            let (before, after) = (step(-dx, -dy), step(dx, dy));
            (0..3).map(|i| before[i] * after[i]).sum::<i32>() < 0
        })
}

/// The terrain that `colour` is most like, if it is a blend of the nearest one, two or three.
fn blended_from(colour: [f32; 3], around: &[TerrainId], palette: &[Rgb; 256]) -> Option<TerrainId> {
    let of = |id: &TerrainId| palette[id.index()].channels();
    let first = of(around.first()?);
    let (mut blend, mut contrast) = (first, 0.0_f32);
    for count in 1..=around.len() {
        let mixed = &around[..count];
        contrast = contrast.max(distance(first, of(&mixed[count - 1])));
        // Twice round, because adding a third colour upsets the balance of the first two.
        for id in mixed.iter().chain(mixed) {
            blend = nearest_on_line(colour, blend, of(id));
        }
        // Programs that blend in linear light leave the straight line by a share of its length.
        if distance(colour, blend) <= NEAR.max(0.2 * contrast) && (count > 1 || around.len() == 1) {
            let likeness = |id: &&TerrainId| distance(colour, of(id)).to_bits();
            return mixed.iter().min_by_key(likeness).copied();
        }
    }
    None
}

fn nearest_on_line(colour: [f32; 3], from: [f32; 3], to: [f32; 3]) -> [f32; 3] {
    let along: f32 = (0..3)
        .map(|i| (colour[i] - from[i]) * (to[i] - from[i]))
        .sum();
    let length = distance(from, to);
    let share = (along / (length * length).max(1e-6)).clamp(0.0, 1.0);
    [0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * share)
}

fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    (0..3)
        .map(|i| (a[i] - b[i]) * (a[i] - b[i]))
        .sum::<f32>()
        .sqrt()
}

fn channels(pixels: &Pixels, x: i32, y: i32) -> [f32; 3] {
    let [red, green, blue, _] = pixels.get(x, y);
    Rgb([red, green, blue]).channels()
}

fn count_strays(pixels: &Pixels, matcher: &mut Matcher) -> Option<Strays> {
    let mut tally: HashMap<Option<Rgb>, (usize, (u16, u16))> = HashMap::new();
    for (x, y) in Region::from(pixels.size).points() {
        let pixel @ [red, green, blue, _] = pixels.get(x, y);
        let colour = match matcher.find(pixel).fit {
            Fit::Exact => continue,
            Fit::Transparent => None,
            _ => Some(Rgb([red, green, blue])),
        };
        tally.entry(colour).or_insert((0, (x as u16, y as u16))).0 += 1;
    }
    let (&commonest, &(commonest_count, (x, y))) = tally
        .iter()
        .max_by_key(|(colour, (count, _))| (*count, **colour))?;
    let count = tally.values().map(|(count, _)| count).sum();
    Some(Strays {
        count,
        commonest,
        commonest_count,
        first_at: (x.into(), y.into()),
    })
}
