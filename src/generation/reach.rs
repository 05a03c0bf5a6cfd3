//! Which land an edit changes: what each sample reads, and what the edit did to that.

use super::bleed::Bleed;
use super::colour::shares::MOUTH_PX;
use super::erosion::Erosion;
use super::follow::Follower;
use super::rise::Rises;
use super::shore::ShoreGrid;
use super::water::Waters;
use crate::foundation::Region;
use crate::model::{Change, Landscape, Terrain, TerrainId};

/// How far a terrain's weight or its bank spreads from its cells.
pub fn spread_px(terrain: &Terrain, spacing_px: f64, stride_px: i32) -> f64 {
    let bleed_px = terrain.edge.bleed_px;
    if terrain.kind.keeps_outline() {
        ShoreGrid::new(bleed_px, stride_px)
            .reach_px()
            .max(Bleed::reach_px(MOUTH_PX, spacing_px, stride_px))
    } else {
        Bleed::reach_px(bleed_px, spacing_px, stride_px)
    }
}

/// The pixels that some samples depend on, by the way in which they do.
#[derive(Clone, Copy)]
pub struct Reads {
    /// For the weights of terrains.
    cells: Region,
    /// For where water and roads end, and at what level.
    shores: Region,
    /// For the lift of a `rise`, which itself reads further.
    lifts: Region,
    /// All of it.
    pub pixels: Region,
}

impl Reads {
    /// Of the finished land on `pixels`. It follows the steps backwards, and counts each only where
    /// its terrains are near.
    pub fn of_land(landscape: &Landscape, pixels: Region, stride_px: i32) -> Self {
        let reader = Reader {
            landscape,
            stride_px,
        };
        let mut read = Read {
            pixels: pixels.expanded(stride_px),
            spacing_px: f64::from(stride_px),
        };
        let shelves = reader.widened(read, |terrain| Waters::shelf_reach_px(terrain, stride_px));
        read = reader.through(read, |terrain| Follower::reach_px(terrain, stride_px));
        read = reader.through(read, |terrain| {
            Erosion::reach_px(&terrain.height, stride_px)
        });
        let (ground, shelves) = (
            reader.ground(read),
            shelves.expanded(furthest_crumble_px(landscape)),
        );
        Self {
            shores: ground.shores.union(shelves),
            pixels: ground.pixels.union(shelves),
            ..ground
        }
    }

    /// Of the uneroded ground on `pixels`.
    pub fn of_ground(landscape: &Landscape, pixels: Region) -> Self {
        Reader {
            landscape,
            stride_px: 1,
        }
        .ground(Read {
            pixels,
            spacing_px: 1.0,
        })
    }
}

/// What an edit, or a change in the water's levels, has done to what samples read.
pub struct Effect<'a> {
    states: [&'a Landscape; 2],
    change: Change,
    shores: Vec<Region>,
    /// Where each terrain's lift is not what it was, and the stride that this holds for.
    lifts: Option<(i32, Vec<(TerrainId, Region)>)>,
}

impl<'a> Effect<'a> {
    /// Comparing the lifts around more paint than this would take longer than it saves.
    const MOST_COMPARED_PX: usize = 700 * 700;

    /// It is narrowest for samples `stride_px` apart. A rise reaches far, but a stroke seldom changes
    /// much of it, so for those it is worked out before and after.
    pub fn of_edit(old: &'a Landscape, new: &'a Landscape, stride_px: i32) -> Self {
        let effect = Self::between(old, new);
        let painted = (effect.change.repainted().iter().copied())
            .reduce(Region::union)
            .unwrap_or_default();
        let is_stroke = old.description == new.description
            && old.size() == new.size()
            && painted.area() <= Self::MOST_COMPARED_PX;
        Self {
            lifts: is_stroke.then(|| {
                (
                    stride_px,
                    Rises::differences([old, new], painted, stride_px),
                )
            }),
            ..effect
        }
    }

    /// It takes every lift within reach of the paint as changed.
    pub fn between(old: &'a Landscape, new: &'a Landscape) -> Self {
        let change = Change::between(old, new);
        let outlined = new
            .description
            .those(|terrain| terrain.kind.keeps_outline());
        let is_by_shore = |area: &&Region| {
            [old, new].iter().any(|state| {
                state
                    .map
                    .terrains_near(area.expanded(furthest_crumble_px(state) + 1))
                    .overlaps(outlined)
            })
        };
        Self {
            states: [old, new],
            shores: change
                .repainted()
                .iter()
                .filter(is_by_shore)
                .copied()
                .collect(),
            lifts: None,
            change,
        }
    }

    pub fn of_levels(landscape: &'a Landscape, changed: Vec<Region>, stride_px: i32) -> Self {
        Self {
            states: [landscape; 2],
            change: Change::default(),
            shores: changed,
            lifts: Some((stride_px, Vec::new())),
        }
    }

    /// Whether anything at all differs in `pixels`.
    pub fn touches(&self, pixels: Region) -> bool {
        self.change.touches(pixels, self.states[1]) || self.moves_shore(pixels)
    }

    /// Whether the work on borders and shores holds, away from the paint. Only then can a stage inherit any.
    pub fn keeps_borders(&self) -> bool {
        self.change.keeps_borders()
    }

    pub fn repaints(&self, pixels: Region) -> bool {
        self.change.repaints(pixels)
    }

    pub fn moves_shore(&self, pixels: Region) -> bool {
        self.shores.iter().any(|area| area.overlaps(pixels))
    }

    /// Whether it may change samples `stride_px` apart that read what `reads` gives for a state.
    pub fn reaches(&self, stride_px: i32, reads: impl Fn(&Landscape) -> Reads) -> bool {
        self.states.iter().any(|state| {
            let reads = reads(state);
            let Some((_, lifts)) = self
                .lifts
                .as_ref()
                .filter(|(known_at, _)| *known_at == stride_px)
            else {
                return self.touches(reads.pixels);
            };
            let lifts_any = |(id, area): &(TerrainId, Region)| {
                area.overlaps(reads.lifts) && state.ground.holds(*id, reads.cells)
            };
            self.repaints(reads.cells)
                || self.moves_shore(reads.shores)
                || lifts.iter().any(lifts_any)
        })
    }

    pub fn furthest_crumble_px(&self) -> i32 {
        furthest_crumble_px(self.states[1])
    }

    /// No sample reads further than this.
    pub fn furthest_read_px(&self, stride_px: i32) -> i32 {
        let margin = |state: &&Landscape| {
            -Reads::of_land(state, state.map.bounds(), stride_px)
                .pixels
                .left
        };
        self.states.iter().map(margin).max().unwrap_or(0)
    }
}

fn furthest_crumble_px(landscape: &Landscape) -> i32 {
    let terrains = landscape.description.terrains.iter();
    terrains
        .map(|terrain| terrain.edge.crumble_px)
        .fold(0.0, f64::max)
        .ceil() as i32
}

/// Where a step is asked for heights, and the widest spacing that it is asked at.
#[derive(Clone, Copy)]
struct Read {
    pixels: Region,
    spacing_px: f64,
}

struct Reader<'a> {
    landscape: &'a Landscape,
    stride_px: i32,
}

impl Reader<'_> {
    /// The terrains that may have a part in `read`.
    fn present(&self, read: Read) -> impl Iterator<Item = &Terrain> {
        self.landscape
            .description
            .terrains
            .iter()
            .filter(move |terrain| {
                let reach_px =
                    spread_px(terrain, read.spacing_px, self.stride_px) + terrain.edge.crumble_px;
                let around = read.pixels.expanded(reach_px.ceil() as i32);
                self.landscape
                    .planes()
                    .iter()
                    .any(|map| map.holds(terrain.id, around))
            })
    }

    /// The pixels of `read`, and as far around as any terrain there reaches.
    fn widened(&self, read: Read, reach_px: impl Fn(&Terrain) -> f64) -> Region {
        read.pixels
            .expanded(self.present(read).map(reach_px).fold(0.0, f64::max).ceil() as i32)
    }

    /// What a step reads of the one before, given each terrain's reach and spacing in it.
    fn through(&self, read: Read, step: impl Fn(&Terrain) -> Option<(f64, f64)>) -> Read {
        let steps = self.present(read).filter_map(step);
        let (reach_px, spacing_px) = steps.fold((0.0_f64, read.spacing_px), |most, each| {
            (most.0.max(each.0), most.1.max(each.1))
        });
        Read {
            pixels: read.pixels.expanded(reach_px.ceil() as i32),
            spacing_px,
        }
    }

    fn ground(&self, mut read: Read) -> Reads {
        read.pixels = read
            .pixels
            .expanded(self.landscape.description.smoothing_px.ceil() as i32);
        let spread = |terrain: &Terrain| spread_px(terrain, read.spacing_px, self.stride_px);
        let crumble_px = furthest_crumble_px(self.landscape);
        let cells = self
            .widened(read, |terrain| {
                if terrain.kind.keeps_outline() {
                    0.0
                } else {
                    spread(terrain)
                }
            })
            .expanded(crumble_px);
        let shores = self.widened(read, spread).expanded(crumble_px);
        let rises = self.widened(read, |terrain| Rises::reach_px(terrain, self.stride_px));
        Reads {
            cells,
            shores,
            lifts: read.pixels,
            pixels: shores.union(rises),
        }
    }
}
