use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use super::invalidation::Invalidation;
use super::land::{Channels, Land};
use super::masks::bleed::Bleed;
use super::pipeline::{Pipeline, STAGES};
use super::solution::Solution;
use super::stage::Request;
use crate::foundation::{Grid, Heightfield, Region, Sampling, ScaleOffset, Size};
use crate::model::{Landscape, Terrain};

/// Makes the land of one landscape at one output size, any region at a time.
///
/// A sample comes out the same, bit for bit, whichever region it is asked for in.
pub struct Generator {
    solution: Solution,
    sampling: Sampling,
    stride_px: i32,
    /// Set up when first needed, so that making a generator costs nothing.
    pipeline: OnceLock<Pipeline>,
    on_map: OnceLock<Box<Self>>,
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

impl SizeError {
    pub(crate) fn check(map: Size, size: Size) -> Result<(), Self> {
        if size != map && (!size.is_within(Size::MAX_OUTPUT_SIDE) || size.longer_side() < 2) {
            return Err(Self::OutOfRange { asked: size });
        }
        let nearest = map.with_longer_side(size.longer_side());
        if size != nearest {
            return Err(Self::Stretched {
                asked: size,
                map,
                nearest,
            });
        }
        Ok(())
    }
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
        Self::of(&Solution::new(landscape), size)
    }

    /// The same, with whatever has been solved already.
    pub(crate) fn of(solution: &Solution, size: Size) -> Result<Self, SizeError> {
        let map = solution.landscape.size();
        SizeError::check(map, size)?;
        Ok(Self::sampled(
            solution.clone(),
            Sampling::stretched(map, size),
            1,
        ))
    }

    /// It reads every `stride_px`th map pixel. Above 1, the land is only approximate, but its cost
    /// follows the samples and not the map.
    pub(crate) fn sampled(solution: Solution, sampling: Sampling, stride_px: i32) -> Self {
        Self {
            solution,
            sampling,
            stride_px,
            pipeline: OnceLock::new(),
            on_map: OnceLock::new(),
        }
    }

    /// A generator with the same sampling for an edited landscape. It reuses the cached work that `invalidation` leaves valid.
    pub(crate) fn after(self, solution: Solution, invalidation: &Invalidation) -> Self {
        let mut next = Self::sampled(solution, self.sampling, self.stride_px);
        if invalidation.keeps_borders()
            && let Some(old) = self.pipeline.into_inner()
        {
            let mut pipeline = next.new_pipeline();
            pipeline.inherit(old, invalidation);
            next.pipeline = pipeline.into();
        }
        next
    }

    fn new_pipeline(&self) -> Pipeline {
        Pipeline::new(
            STAGES,
            self.landscape(),
            Some(self.solution.solved()),
            self.stride_px,
        )
    }

    fn pipeline(&self) -> &Pipeline {
        self.pipeline.get_or_init(|| self.new_pipeline())
    }

    /// The land in the part of `region` that is inside the output, made on rayon's threads.
    ///
    /// It takes 7 bytes a sample, or 19 with water, so ask for a large output a band at a time.
    #[must_use]
    pub fn generate(&self, region: Region) -> Land {
        self.generate_with(region, Channels::PICTURE)
    }

    pub(crate) fn generate_with(&self, region: Region, channels: Channels) -> Land {
        let region = region.intersection(self.sampling.bounds());
        // A piece's memory grows with the map pixels under it, so coarse outputs use smaller pieces.
        let side = ((1024.0 / self.sampling.spacing_px()) as i32).clamp(1, Self::PIECE_SIDE);
        let pieces: Vec<Region> = (region.squares(side).points())
            .map(|(column, row)| Region::square(column, row, side).intersection(region))
            .collect();
        let land = Mutex::new(Land::blank(region, channels));
        pieces.into_par_iter().with_max_len(1).for_each(|piece| {
            let piece = self.generate_piece(piece, channels);
            let mut land = land.lock().unwrap_or_else(PoisonError::into_inner);
            land.paste(&piece);
        });
        land.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// All of its heights in metres, for meshes and for finding the ground. Under water, they are its bed.
    ///
    /// It keeps 4 bytes a sample.
    #[must_use]
    pub fn heightfield(&self) -> Heightfield {
        let bounds = self.sampling.bounds();
        let mut heights = Grid::filled(bounds, 0.0);
        for top in bounds.rows().step_by(Self::PIECE_SIDE as usize) {
            let band = Region::new(bounds.columns(), top..top + Self::PIECE_SIDE);
            heights.paste(&self.generate_with(band, Channels::default()).heights);
        }
        self.in_metres(heights)
    }

    /// Attaches the scale in metres to `heights`, which cover the whole output.
    pub(crate) fn in_metres(&self, heights: Grid<f32>) -> Heightfield {
        let description = &self.landscape().description;
        let extent_m = self.landscape().size().extent_m(description.cell_size_m);
        let spans = heights.region().size().extent_m(1.0);
        // Rounding the shorter side can leave its samples a little further apart or closer.
        let spacing_m = [0, 1].map(|axis| {
            Some(extent_m[axis] / spans[axis])
                .filter(|metres| metres.is_normal())
                .unwrap_or(description.cell_size_m)
        });
        Heightfield {
            values: heights,
            scale_offset: ScaleOffset::across(description.span, 1.0),
            spacing_m,
        }
    }

    /// Runs every stage on this thread. `region` is inside the output, and not empty.
    pub(crate) fn generate_piece(&self, region: Region, channels: Channels) -> Land {
        self.pipeline().run(Request {
            channels,
            ..Request::heights(&self.sampling, region)
        })
    }

    /// A generator with a sample on each map pixel, which is where objects are placed.
    pub(crate) fn on_map(&self) -> &Self {
        let sampling = Sampling::anchored(self.landscape().size(), 1.0);
        if sampling == self.sampling {
            return self;
        }
        self.on_map
            .get_or_init(|| Self::sampled(self.solution.clone(), sampling, 1).into())
    }

    /// The terrains that may show in `region`.
    pub(crate) fn terrains_near(&self, region: Region) -> Vec<&Terrain> {
        Bleed::new(&self.pipeline().inputs.shown, &self.sampling).terrains_near(region)
    }

    pub(crate) fn landscape(&self) -> &Landscape {
        &self.solution.landscape
    }

    pub(crate) fn solution(&self) -> &Solution {
        &self.solution
    }

    pub(crate) fn sampling(&self) -> &Sampling {
        &self.sampling
    }
}
