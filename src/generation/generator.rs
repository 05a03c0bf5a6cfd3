use std::sync::{Arc, Mutex, OnceLock};

use rayon::prelude::*;

use super::colour::{self, Surface, shares};
use super::reach::Effect;
use super::relief::Relief;
use super::water::{self, Levels};
use super::{Channels, Land, scatter};
use crate::foundation::{Grid, Heightfield, Region, Sampling, ScaleOffset, Size, TileKey};
use crate::model::{Landscape, Terrain};

/// Makes the land of one landscape at one output size, any region at a time.
///
/// A sample comes out the same, bit for bit, whichever region it is asked for in.
pub struct Generator {
    landscape: Landscape,
    sampling: Sampling,
    stride_px: i32,
    /// Solved when first needed, so that making a generator costs nothing.
    levels: OnceLock<Arc<Levels>>,
    relief: OnceLock<Relief>,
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
        SizeError::check(landscape.size(), size)?;
        Ok(Self::stretched(landscape, size))
    }

    /// `size` suits the map.
    pub(super) fn stretched(landscape: &Landscape, size: Size) -> Self {
        Self::sampled(landscape, Sampling::stretched(landscape.size(), size))
    }

    pub(crate) fn sampled(landscape: &Landscape, sampling: Sampling) -> Self {
        Self::with(landscape, sampling, 1, OnceLock::new())
    }

    /// The same land on other samples. The two share the work on the water, which is done now.
    pub(crate) fn resampled(&self, sampling: Sampling) -> Self {
        if self.levels.get().is_none() {
            // Outside the lock, which a job that this thread takes up meanwhile could want.
            let _ = (self.levels).set(Arc::new(water::solve_in_parallel(&self.landscape)));
        }
        Self::with(&self.landscape, sampling, 1, self.levels().clone().into())
    }

    /// A generator for the preview's tiles at the level of `key`.
    ///
    /// Above level 0 it skips map pixels, so that its cost follows the samples and not the map.
    pub(super) fn for_level(landscape: &Landscape, key: TileKey, levels: Arc<Levels>) -> Self {
        Self::with(
            landscape,
            TileKey::sampling(landscape.size(), key.level),
            key.stride_px(),
            levels.into(),
        )
    }

    /// The same level of a later state, with what is still true of this one's work.
    pub(super) fn after(self, landscape: &Landscape, levels: Arc<Levels>, effect: &Effect) -> Self {
        let mut next = Self::with(landscape, self.sampling, self.stride_px, levels.into());
        if let Some(old) = self.relief.into_inner().filter(|_| effect.keeps_borders()) {
            let mut relief = next.new_relief();
            relief.inherit(old, effect);
            next.relief = relief.into();
        }
        next
    }

    fn new_relief(&self) -> Relief {
        Relief::new(
            &self.landscape,
            self.levels().clone(),
            self.sampling,
            self.stride_px,
        )
    }

    fn with(
        landscape: &Landscape,
        sampling: Sampling,
        stride_px: i32,
        levels: OnceLock<Arc<Levels>>,
    ) -> Self {
        Self {
            landscape: landscape.clone(),
            sampling,
            stride_px,
            levels,
            relief: OnceLock::new(),
        }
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
        // The nodes that a piece needs follow the pixels beneath it, and not its samples.
        let side = ((1024.0 / self.sampling.spacing_px()) as i32).clamp(1, Self::PIECE_SIDE);
        let pieces: Vec<Region> = (region.squares(side).points())
            .map(|(column, row)| Region::square(column, row, side).intersection(region))
            .collect();
        let land = Mutex::new(Land::blank(region, channels));
        pieces.into_par_iter().with_max_len(1).for_each(|piece| {
            let piece = self.generate_piece(piece, channels);
            land.lock()
                .unwrap_or_else(std::sync::PoisonError::into_inner)
                .paste(&piece);
        });
        land.into_inner()
            .unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// All of its heights in metres, for meshes and for finding the ground. Under water, they are its bed.
    ///
    /// It keeps 4 bytes a sample.
    #[must_use]
    pub fn heightfield(&self) -> Heightfield {
        let bounds = self.sampling.bounds();
        let mut heights = Grid::filled(bounds, 0.0);
        for top in bounds.rows().step_by(Self::PIECE_SIDE as usize) {
            heights.paste(
                &self
                    .generate_with(
                        Region::new(bounds.columns(), top..top + Self::PIECE_SIDE),
                        Channels::default(),
                    )
                    .heights,
            );
        }
        self.in_metres(heights)
    }

    /// `heights` are all of this generator's.
    pub(crate) fn in_metres(&self, heights: Grid<f32>) -> Heightfield {
        let description = &self.landscape.description;
        let (extent_m, spans) = (
            self.landscape.size().extent_m(description.cell_size_m),
            heights.region().size().extent_m(1.0),
        );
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
        let (description, sampling) = (&self.landscape.description, &self.sampling);
        let relief = self.relief.get_or_init(|| self.new_relief());
        // Colours can go by slope, which takes one more sample on each side.
        let around = region.expanded(1).intersection(sampling.bounds());
        let shaped = relief.shape(around);
        let mut land = Land {
            heights: shaped.heights.reframed(region),
            water: shaped
                .water
                .filter(|_| channels.water)
                .map(|water| water.reframed(region)),
            ..Land::blank(Region::default(), channels)
        }
        .without_dry_water();
        if !(channels.colours
            || channels.weights.is_some()
            || channels.types
            || channels.objects.is_some())
        {
            return land;
        }
        let is_classic = (description.terrains.iter())
            .all(|terrain| terrain.kind.is_ground() && terrain.edge.interlock == 0.0);
        let shown = if is_classic {
            shaped.ground
        } else {
            shares::with_land(&relief.shown(), description, shaped.outlines, around)
        };
        let surface = Surface {
            heights: &shaped.heights,
            gullies: shaped.gullies.as_ref(),
        };
        (land.colours, land.weights) =
            colour::mix(&shown, description, sampling, surface, region, channels);
        land.types = channels.types.then(|| shares::largest(&shown, region));
        if let Some(thinning) = channels.objects {
            let site = scatter::Site {
                description,
                sampling,
                shown: &shown,
                heights: &shaped.heights,
                region,
            };
            land.objects = site.objects(thinning);
        }
        land
    }

    /// Those that may show in `region`.
    pub(crate) fn terrains_near(&self, region: Region) -> Vec<&Terrain> {
        self.relief
            .get_or_init(|| self.new_relief())
            .shown()
            .terrains_near(region)
    }

    fn levels(&self) -> &Arc<Levels> {
        self.levels
            .get_or_init(|| Arc::new(water::solve(&self.landscape)))
    }

    pub(crate) fn landscape(&self) -> &Landscape {
        &self.landscape
    }

    pub(crate) fn sampling(&self) -> &Sampling {
        &self.sampling
    }
}
