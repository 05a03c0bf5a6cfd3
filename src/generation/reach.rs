//! How far from a sample the paint can change it.

use super::bleed::Bleed;
use super::colour::shares::MOUTH_PX;
use super::erosion::Erosion;
use super::follow::Follower;
use super::rise::Rises;
use super::shore::ShoreGrid;
use super::water::Waters;
use crate::foundation::Region;
use crate::model::{Landscape, Terrain};

/// The pixels that the samples on `pixels` depend on, given the water's levels.
///
/// It follows the steps backwards, and counts each only where its terrains are near.
pub fn pixels_read(landscape: &Landscape, pixels: Region, stride_px: i32) -> Region {
    let reader = Reader {
        landscape,
        stride_px,
    };
    let mut read = Read {
        pixels: pixels.expanded(stride_px),
        spacing_px: f64::from(stride_px),
    };
    let shelves = reader.widest(read, |terrain| Waters::shelf_reach_px(terrain, stride_px));
    read = reader.through(read, |terrain| Follower::reach_px(terrain, stride_px));
    read = reader.through(read, |terrain| {
        Erosion::reach_px(&terrain.height, stride_px)
    });
    reader
        .ground(read)
        .union(reader.crumbled(pixels.expanded(shelves)))
}

/// The pixels that the uneroded ground on `pixels` depends on.
pub fn pixels_under_ground(landscape: &Landscape, pixels: Region) -> Region {
    Reader {
        landscape,
        stride_px: 1,
    }
    .ground(Read {
        pixels,
        spacing_px: 1.0,
    })
}

/// How far a terrain's weight or its bank spreads from its cells.
pub fn spread_px(terrain: &Terrain, spacing_px: f64, stride_px: i32) -> f64 {
    let bleed_px = terrain.edge.bleed_px;
    if terrain.nature.keeps_outline() {
        ShoreGrid::new(bleed_px, stride_px)
            .reach_px()
            .max(Bleed::reach_px(MOUTH_PX, spacing_px))
    } else {
        Bleed::reach_px(bleed_px, spacing_px)
    }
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
                let around = read.pixels.expanded(
                    (spread_px(terrain, read.spacing_px, self.stride_px) + terrain.edge.crumble_px)
                        .ceil() as i32,
                );
                self.landscape
                    .planes()
                    .iter()
                    .any(|map| map.holds(terrain.id, around))
            })
    }

    fn widest(&self, read: Read, reach_px: impl Fn(&Terrain) -> f64) -> i32 {
        self.present(read).map(reach_px).fold(0.0, f64::max).ceil() as i32
    }

    /// What a step reads of the one before, given each terrain's reach and spacing in it.
    fn through(&self, read: Read, step: impl Fn(&Terrain) -> Option<(f64, f64)>) -> Read {
        let (reach_px, spacing_px) = self
            .present(read)
            .filter_map(step)
            .fold((0.0_f64, read.spacing_px), |most, each| {
                (most.0.max(each.0), most.1.max(each.1))
            });
        Read {
            pixels: read.pixels.expanded(reach_px.ceil() as i32),
            spacing_px,
        }
    }

    fn ground(&self, mut read: Read) -> Region {
        read.pixels = read
            .pixels
            .expanded(self.landscape.description.smoothing_px.ceil() as i32);
        let spread = self.widest(read, |terrain| {
            spread_px(terrain, read.spacing_px, self.stride_px)
        });
        let rise = self.widest(read, |terrain| Rises::reach_px(terrain, self.stride_px));
        self.crumbled(read.pixels.expanded(spread))
            .union(read.pixels.expanded(rise))
    }

    fn crumbled(&self, cells: Region) -> Region {
        let terrains = self.landscape.description.terrains.iter();
        cells.expanded(
            terrains
                .map(|terrain| terrain.edge.crumble_px)
                .fold(0.0, f64::max)
                .ceil() as i32,
        )
    }
}
