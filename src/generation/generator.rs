use std::sync::Mutex;

use rayon::prelude::*;

use super::bleed::Bleed;
use super::crumble::CrumbledMap;
use super::smooth::Smoothing;
use super::{Land, colour, height};
use crate::foundation::{Region, Sampling, Size, TileKey};
use crate::model::{Description, Landscape};

/// Makes the land of one landscape at one output size, any region at a time.
///
/// A sample comes out the same, bit for bit, whichever region it is asked for in.
pub struct Generator {
    map: CrumbledMap,
    sampling: Sampling,
    smoothing: Smoothing,
}

/// An output size that a landscape cannot be built at.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// Too large or too small.
    #[error("an output of {asked} is not possible: its longer side must be from 2 to 65537")]
    #[non_exhaustive]
    OutOfRange {
        /// The size asked for.
        asked: Size,
    },
    /// It would stretch the land.
    #[error(
        "{asked} is not in the proportions of the {map} map; the nearest that is, is {nearest}"
    )]
    #[non_exhaustive]
    Stretched {
        /// The size asked for.
        asked: Size,
        /// The size of the map.
        map: Size,
        /// The size in the map's proportions with the same longer side.
        nearest: Size,
    },
}

impl std::fmt::Debug for Generator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Generator")
            .field("sampling", &self.sampling)
            .finish_non_exhaustive()
    }
}

impl Generator {
    /// Large enough that margins cost little, and small enough to stay in the processor's cache.
    pub(crate) const PIECE_SIDE: i32 = 256;

    /// A generator for an output of `size` samples, whose corners are the map's.
    ///
    /// # Errors
    /// If `size` is past the limit, or not in the map's proportions: see [`Size::with_longer_side`].
    pub fn new(landscape: &Landscape, size: Size) -> Result<Self, SizeError> {
        let map = landscape.size();
        if size != map && (!size.is_within(Size::MAX_OUTPUT_SIDE) || size.longer_side() < 2) {
            return Err(SizeError::OutOfRange { asked: size });
        }
        let nearest = map.with_longer_side(size.longer_side());
        if size != nearest {
            return Err(SizeError::Stretched {
                asked: size,
                map,
                nearest,
            });
        }
        Ok(Self::with(landscape, Sampling::stretched(map, size), 1))
    }

    /// A generator for one level of the preview.
    ///
    /// Above level 0 it skips map pixels, so that its cost follows the samples and not the map.
    pub(crate) fn for_level(landscape: &Landscape, level: u8) -> Self {
        Self::with(
            landscape,
            TileKey::sampling(landscape.size(), level),
            1 << level,
        )
    }

    fn with(landscape: &Landscape, sampling: Sampling, stride_px: i32) -> Self {
        Self {
            map: CrumbledMap::new(landscape.clone(), stride_px),
            sampling,
            smoothing: Smoothing::new(landscape.description.smoothing_px, &sampling, stride_px),
        }
    }

    /// The land in the part of `region` that is inside the output, made on rayon's threads.
    ///
    /// It takes 7 bytes a sample, so ask for a large output a band at a time.
    #[must_use]
    pub fn generate(&self, region: Region) -> Land {
        let region = region.intersection(self.sampling.bounds());
        let pieces: Vec<Region> = (region.squares(Self::PIECE_SIDE).points())
            .map(|(column, row)| Region::square(column, row, Self::PIECE_SIDE).intersection(region))
            .collect();
        let land = Mutex::new(Land::blank(region));
        pieces.into_par_iter().with_max_len(1).for_each(|piece| {
            let piece = self.generate_piece(piece);
            land.lock()
                .unwrap_or_else(std::sync::PoisonError::into_inner)
                .paste(&piece);
        });
        land.into_inner()
            .unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// Runs every stage on this thread. `region` is inside the output, and not empty.
    pub(crate) fn generate_piece(&self, region: Region) -> Land {
        let (seed, sampling) = (self.landscape().description.seed, &self.sampling);
        let bleed = Bleed::new(&self.map, sampling);
        let (weights, mut heights) = match &self.smoothing {
            Smoothing::Narrow(kernel) => {
                let needed = region.expanded(kernel.reach());
                let on_map = needed.intersection(sampling.bounds());
                let weights = bleed.weights(on_map);
                let mixed = height::mix(&weights, seed, sampling, on_map);
                (weights, kernel.blur(&mixed.reframed(needed), region))
            }
            Smoothing::Wide(wide) => (
                bleed.weights(region),
                wide.heights(&self.map, sampling, region),
            ),
        };
        // Rounding can stray past either end.
        for height in heights.cells_mut() {
            *height = height.clamp(0.0, 1.0);
        }
        let colours = colour::mix(&weights, seed, sampling, &heights);
        Land { heights, colours }
    }

    pub(crate) fn landscape(&self) -> &Landscape {
        self.map.landscape()
    }

    pub(crate) fn sampling(&self) -> &Sampling {
        &self.sampling
    }

    /// No sample depends on a map pixel further from it than this.
    pub(crate) fn reach_px(description: &Description, spacing_px: f64) -> i32 {
        let edges = || description.terrains.iter().map(|terrain| &terrain.edge);
        let crumble_px = edges().map(|edge| edge.crumble_px).fold(0.0, f64::max);
        let bleed_px = edges().map(|edge| edge.bleed_px).fold(0.0, f64::max);
        let reach_px = crumble_px + Bleed::reach_px(bleed_px, spacing_px);
        (reach_px + description.smoothing_px).ceil() as i32
    }
}
