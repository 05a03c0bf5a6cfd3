//! The order of the steps that make the heights.

use std::sync::Arc;

use super::banks::Banked;
use super::bleed::{Bleed, Weights};
use super::colour::shares;
use super::crumble::CrumbledMap;
use super::erosion::Erosion;
use super::follow::{self, Follower};
use super::ground::{Ground, Lattice};
use super::land::Wet;
use super::reach::Effect;
use super::water::{Levels, Waters};
use crate::foundation::curve::ease_out;
use crate::foundation::{Grid, Region, Sampling};
use crate::model::{Landscape, WaterKind};

pub struct Relief {
    ground: Ground,
    shown: CrumbledMap,
    waters: Waters,
    erosion: Erosion,
    followers: Vec<Follower>,
    output: Lattice,
}

/// The finished heights of a region, with what the colours need to know about them.
pub struct Shaped<'a> {
    pub heights: Grid<f32>,
    pub gullies: Option<Grid<f32>>,
    pub water: Option<Grid<Wet>>,
    pub ground: Vec<Weights<'a>>,
    pub outlines: Vec<Weights<'a>>,
}

/// Eroded heights, with what the banks of water have done to them.
struct Eroded<'a> {
    heights: Grid<f32>,
    shores: Option<Banked>,
    gullies: Option<Grid<f32>>,
    ground: Vec<Weights<'a>>,
}

impl Relief {
    pub fn new(
        landscape: &Landscape,
        levels: Arc<Levels>,
        output: Sampling,
        stride_px: i32,
    ) -> Self {
        let ground = Ground::new(landscape, stride_px);
        let terrains = landscape.description.terrains.iter();
        Self {
            shown: CrumbledMap::new(landscape, &landscape.map, stride_px),
            waters: Waters::new(&landscape.description, levels, stride_px),
            erosion: Erosion::new(&ground, stride_px),
            followers: terrains
                .filter_map(|terrain| Follower::new(terrain, &ground, stride_px))
                .collect(),
            output: ground.lattice(output),
            ground,
        }
    }

    /// Takes over what `old` worked out and `effect`, which keeps the borders, leaves true.
    pub fn inherit(&mut self, old: Self, effect: &Effect) {
        self.ground.inherit(old.ground, effect);
        self.shown.inherit(old.shown, effect);
        self.waters.inherit(old.waters, effect);
    }

    /// Blurs the terrains that show.
    pub fn shown(&self) -> Bleed<'_, '_> {
        Bleed::new(&self.shown, &self.output.sampling)
    }

    /// `region` is inside the output, and not empty.
    pub fn shape(&self, region: Region) -> Shaped<'_> {
        let (map, sampling) = (&self.shown, &self.output.sampling);
        let outlines = shares::outlines(&self.shown(), region);
        // Where a sea has all of a sample, the ground beneath does not matter.
        let sea = outlines
            .iter()
            .find(|outline| outline.terrain.kind.water_kind() == Some(WaterKind::Sea))
            .map(|outline| &outline.grid);
        let is_open_sea = sea.is_some_and(|sea| sea.region() == region && sea.extremes()[0] >= 1.0);
        let Eroded {
            mut heights,
            shores,
            mut gullies,
            ground,
        } = if is_open_sea {
            Eroded {
                heights: Grid::filled(region, 0.0),
                shores: None,
                gullies: None,
                ground: Vec::new(),
            }
        } else {
            self.eroded(&self.output, region, sea)
        };
        let followers: Vec<_> = (self.followers.iter())
            .filter(|follower| map.bleeds_into(follower.id, sampling, region))
            .collect();
        if !followers.is_empty() {
            let uneven = |nodes: &Lattice, region| self.eroded(nodes, region, None).heights;
            follow::even_out(
                &followers,
                map,
                sampling,
                &mut heights,
                shores.as_ref(),
                &uneven,
            );
        }
        let mut blended = shares::blended(&self.shown(), &outlines, region);
        let mut water = self
            .waters
            .flood(map, sampling, [&outlines, &blended], &mut heights);
        if let Some(water) = water
            .as_mut()
            .filter(|_| !followers.is_empty() && sampling.spacing_px() < 1.0)
        {
            let description = self.ground.description();
            let ripple = 0.02 * description.cell_size_m / description.span.length_m();
            follow::dry_walls(&mut blended, water, &heights, ripple as f32);
        }
        if let (Some(gullies), Some(water)) = (&mut gullies, &water) {
            gullies.update(water, |gully, wet| gully * (1.0 - wet.share));
        }
        // Rounding can stray past either end.
        for height in heights.cells_mut() {
            *height = height.clamp(0.0, 1.0);
        }
        Shaped {
            heights,
            gullies,
            water,
            ground,
            outlines: blended,
        }
    }

    /// The banks are shaped first, so that gullies run down into the valleys of rivers.
    fn banked(&self, lattice: &Lattice, region: Region) -> Eroded<'_> {
        let (mut heights, ground) = self.ground.heights(lattice, region);
        let shores = self
            .waters
            .shape_banks(&self.shown, &lattice.sampling, &mut heights);
        Eroded {
            heights,
            shores,
            gullies: None,
            ground,
        }
    }

    /// It leaves out the samples of which `sea` has all.
    fn eroded(&self, lattice: &Lattice, region: Region, sea: Option<&Grid<f32>>) -> Eroded<'_> {
        let mut land = self.banked(lattice, region);
        if let Some(sea) = sea {
            for weights in &mut land.ground {
                weights
                    .grid
                    .update(sea, |weight, sea| if sea >= 1.0 { 0.0 } else { weight });
            }
        }
        let uneroded = |nodes: &Lattice, region| self.banked(nodes, region).heights;
        if let Some(mut cut) = self
            .erosion
            .cut(&land.ground, &lattice.sampling, region, &uneroded)
        {
            if let Some(shores) = &land.shores {
                cut.heights
                    .update(&shores.kept, |cut, dry| cut * ease_out(1.2 * dry));
            }
            let description = self.ground.description();
            let sea = description.span.height(description.sea_level_m()) as f32;
            land.heights.update(&cut.heights, move |height, change| {
                within_range(height, change, sea)
            });
            land.gullies = Some(cut.gullies);
        }
        land
    }
}

/// A height after a change, which eases off so as to clip no peak flat, and dig no pit below the sea.
#[inline]
fn within_range(height: f32, change: f32, sea: f32) -> f32 {
    let room = if change > 0.0 {
        1.0 - height
    } else {
        height.min((height - sea).abs())
    }
    .max(0.0);
    height + change * room / (room * room + change * change + 1e-20).sqrt()
}
