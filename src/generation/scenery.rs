//! What a game needs besides heights and colours.

use rayon::prelude::*;

use super::{Channels, Diagonals, Generator, Land, PathLine, Stand, Standing};
use crate::foundation::{Grid, Region};
use crate::model::{Landscape, Materials};

/// The land of one region, with its materials, its terrains and its water.
///
/// Columns and rows are those of the whole output. Outside the region there is nothing.
#[derive(Clone, Debug)]
pub struct Scenery<'a> {
    landscape: &'a Landscape,
    materials: Materials,
    land: Land,
}

impl Scenery<'_> {
    /// Its heights and colours.
    #[must_use]
    pub fn land(&self) -> &Land {
        &self.land
    }

    /// Every material in the order of the splat maps: its name, and its weights in the order of the heights.
    ///
    /// At each sample they sum to 255. A material that is nowhere near may have none.
    pub fn weights(&self) -> impl Iterator<Item = (&str, Option<&[u8]>)> {
        let all = self.materials.list().iter().zip(&self.land.weights);
        all.map(|(material, weights)| (&*material.name, weights.as_ref().map(Grid::cells)))
    }

    /// The name of the terrain with the largest share of a sample.
    #[must_use]
    pub fn terrain_at(&self, column: i32, row: i32) -> Option<&str> {
        let types = self
            .land
            .types
            .as_ref()
            .filter(|types| types.region().contains(column, row))?;
        Some(
            &self
                .landscape
                .description
                .terrain(types[(column, row)])?
                .name,
        )
    }

    /// The height in metres of the water's surface at a sample, unless that is mostly dry.
    #[must_use]
    pub fn water_at(&self, column: i32, row: i32) -> Option<f64> {
        let water = self
            .land
            .water
            .as_ref()
            .filter(|water| water.region().contains(column, row))?;
        let wet = water[(column, row)];
        (wet.share >= 0.5).then(|| self.landscape.metres(wet.level))
    }
}

impl Generator {
    /// Like [`Self::generate`], with all that a sample can tell. It takes a byte more for each material.
    #[must_use]
    pub fn scenery(&self, region: Region) -> Scenery<'_> {
        let landscape = self.landscape();
        let materials = Materials::of(&landscape.description, Materials::MOST);
        let channels = Channels {
            weights: Some(&materials),
            types: true,
            ..Channels::PICTURE
        };
        Scenery {
            land: self.generate_with(region, channels),
            landscape,
            materials,
        }
    }

    /// The placed objects and then the scattered ones, on the ground of [`Self::heightfield`].
    ///
    /// An object belongs to the sample at the north-west corner of its cell, so regions that do not overlap share none.
    #[must_use]
    pub fn objects(&self, region: Region) -> Vec<Standing<'_>> {
        let region = region.intersection(self.sampling().bounds());
        if region.is_empty() {
            return Vec::new();
        }
        let stand = Stand {
            generator: self,
            diagonals: Diagonals::FromNorthEast,
        };
        let owns = |[x, y]: [f64; 2]| region.contains(x.floor() as i32, y.floor() as i32);
        let placed = self.landscape().description.objects.iter();
        let placed: Vec<_> = placed
            .filter(|own| owns(stand.among_samples([own.at.x, own.at.y])))
            .collect();
        let pixels = self
            .sampling()
            .pixels_under(region.expanded(1))
            .intersection(self.landscape().map.bounds());
        let piece =
            |(column, row)| Region::square(column, row, Self::PIECE_SIDE).intersection(pixels);
        let pieces: Vec<_> = pixels
            .squares(Self::PIECE_SIDE)
            .points()
            .map(piece)
            .collect();
        let mut objects = stand.placed(&placed);
        objects.par_extend(
            pieces
                .into_par_iter()
                .flat_map_iter(|piece| stand.scattered(piece, owns)),
        );
        objects
    }

    /// The author's paths, and then the streams. They are the same at every output size.
    #[must_use]
    pub fn paths(&self) -> Vec<PathLine<'_>> {
        PathLine::all(self.solution(), |_| true)
    }
}
